// world/api/resource.h: the paths of resources, as a running game gives them.
#pragma once

#include "base/context.h"
#include "base/path.h"

// Spells a path as the compiler would. A tick may not look at the disk, so only the text is judged:
// the loader reports a file that is missing. `wanted` may be NULL. False after failing the call.
bool cir_resource_clean_name(CirContext *context, const CirResourceType *wanted, const char *typed,
                             CirPath *name);

// The same, as far as the name, and with an error of its own.
bool cir_resource_make_name(const CirRegistry *registry, const CirResourceType *wanted,
                            const char *typed, CirName *name, CirError *error);
