// asset/background.h: how far the resources that are made in the background have come.
//
// Such a resource has a type that `is_presentation`, and is no part of another file. Acquire it as
// any other. It has no data until its first draft, and updates then swap in each later version.
// Threads: the one that created the assets.
#pragma once

#include "asset/assets.h"

typedef struct CirBackgroundWork {
    CirName name;
    const CirResourceType *type;
    char step[48];    // What its compiler last said that it was doing, or "".
    float fraction;   // From 0 to 1.
    uint32_t version; // As cir_resource_version.
    bool has_begun;   // It was not in the cache, and its compiler has started.
    bool has_draft;   // The version in use is a draft.
    bool is_done;     // The version in use is final, or there will be none.
    bool has_failed;
} CirBackgroundWork;

// Describes one of those that are in use, done or not, in the order that they were first acquired.
// False once `index` is past the last.
bool cir_assets_background_work(CirAssets *assets, uint32_t index, CirBackgroundWork *work);

// Waits until the next update has the final version of each, or for this many seconds. True if it
// has. Shows progress on a terminal.
bool cir_assets_wait_for_background(CirAssets *assets, double seconds);

// For one that changes no picture: the two functions above pass over it from now on.
void cir_assets_set_apart(CirAssets *assets, CirResource *resource);

// Waits until no result for this one is on its way, or for this many seconds. True if none is. It
// then has its first version, if there is one; a later version still comes with the next update.
bool cir_assets_wait_for_work(CirAssets *assets, CirResource *resource, double seconds);
