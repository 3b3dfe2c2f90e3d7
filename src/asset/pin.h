// asset/pin.h: keeps one version of a resource readable, whatever reloads or unloads meanwhile.
//
// Threads: pin and unpin on the one that owns the assets. Any may read the data in between.
#pragma once

#include "asset/assets.h"
#include "platform/files.h"

typedef struct CirPin {
    const void *data;
    const CirMapping *mapping; // The file that the data lies in, or NULL if it is on the heap.
    struct CirSharedFile *file;
} CirPin;

// The resource must have data. What that names is not kept.
CirPin cir_assets_pin(CirAssets *assets, const CirResource *resource);

// Accepts a zeroed pin.
void cir_assets_unpin(CirAssets *assets, CirPin *pin);
