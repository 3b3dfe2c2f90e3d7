// asset/inquiry.h: what a tool asks of a game's own compiler, and waits for.
//
// Threads: the one that created the assets.
#pragma once

#include "asset/message.h"

typedef struct CirProblems {
    const CirError *items; // Valid until the next inquiry.
    uint32_t count;
} CirProblems;

// Has the compiler read `text` in place of the file at `path`, which need not exist; or for NULL,
// the file again. Waits until the file itself is compiled, whether or not it is in use, and so is
// all that is quickly made from it. The next update has the results. False when memory runs out.
bool cir_assets_override(CirAssets *assets, const char *path, const char *text,
                         CirProblems *problems);

// Compiles a file as it stands, for what is wrong with it.
CirProblems cir_assets_check(CirAssets *assets, const char *path);

// Appends a JSON object with what may be typed in each type of resource. False if the compiler
// gave no answer.
bool cir_assets_describe_sources(CirAssets *assets, CirBuffer *json);

// Has one resource load without what it names of some types, as an editor wants a project without
// its game. Call it before acquiring that. `types` is ended by NULL, and must outlive the assets.
void cir_assets_load_without(CirAssets *assets, CirName name, const CirResourceType *const *types);

const CirRegistry *cir_assets_registry(const CirAssets *assets);

// The rest is for the loading thread, which holds the lock.

// Whether a resource is to load without what it names of this type.
bool cir_inquiry_leaves_out(const CirAssets *assets, CirName name, const CirResourceType *type);

// Tells a new compiler of the overrides.
void cir_inquiry_resend_overrides(CirAssets *assets);

// Asks a new compiler what the last one had not answered.
void cir_inquiry_resend_question(CirAssets *assets);

// Keeps what a message says, if an inquiry is open.
void cir_inquiry_listen(CirAssets *assets, const CirMessage *message);
