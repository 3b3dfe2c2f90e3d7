// render/views.h: what the game has asked to have drawn in this frame.
#pragma once

#include "render/setup.h"

enum {
    CIR_MAX_VIEWS = 32
};

typedef struct CirView {
    CirEntity camera;
    CirName viewport;
    uint32_t instance;
} CirView;

typedef struct CirViews {
    const CirSetup *setup; // For checking viewports' names. NULL while there is no usable config.
    CirView items[CIR_MAX_VIEWS];
    uint32_t count;

    bool are_drawn;                 // There is a device.
    const CirCanvasPicture *canvas; // May be NULL.
    struct CirDynamicMeshes *dynamic_meshes;
} CirViews;
