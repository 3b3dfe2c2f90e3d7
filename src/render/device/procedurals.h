// render/device/procedurals.h: makes the images of .procedural files, from their recipes.
//
// Objects are created when resources change. The next frame draws on them before anything else, so
// no view sees one unfinished. Nothing here points into a resource.
#pragma once

#include "render/device/device.h"

typedef struct CirProcedurals {
    CirMap sets; // By the name of their recipe.
    bool any_await_drawing;
} CirProcedurals;

// Follows an update, after the device has.
void cir_procedurals_update(CirProcedurals *procedurals, CirDevice *device, CirChanges changes);

// Outside a pass. Leaves each image ready to be sampled.
void cir_procedurals_draw(CirProcedurals *procedurals, CirDevice *device, CirGpuCommands *commands);

void cir_procedurals_free(CirProcedurals *procedurals, CirDevice *device);
