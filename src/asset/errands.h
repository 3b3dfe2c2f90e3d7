// asset/errands.h: has cirrate-compile do one thing and end, for the command line.
//
// Each reports to `desc->diagnostics`, each fault once, and shows progress on a terminal.
#pragma once

#include "asset/assets.h"
#include "asset/message.h"
#include "asset/uses.h"
#include "base/buffer.h"

// Of units: a file counts once for each set of options that it is compiled with.
typedef struct CirBuildCounts {
    uint32_t compiled; // With no error.
    uint32_t cached;
} CirBuildCounts;

// Compiles the whole project. False if that could not be tried to the end.
bool cir_errand_build(const CirAssetsDesc *desc, CirBuildCounts *counts);

// The same for one machine's part, with none of the checks that take the whole project.
bool cir_errand_build_shard(const CirAssetsDesc *desc, CirShard shard, CirBuildCounts *counts);

// Compiles the file that the user typed, and appends one JSON object that describes it.
bool cir_errand_inspect(const CirAssetsDesc *desc, const char *typed, CirBuffer *json);

// Which file of the project uses which. It lives in `storage`, which must be empty. May be NULL.
const CirUses *cir_errand_survey(const CirAssetsDesc *desc, CirBuffer *storage);
