// render/views.h: what the game has asked to have drawn in this frame.
#pragma once

#include "render/setup.h"

enum {
    CIR_MAX_VIEWS = 32,
    CIR_MAX_VIEW_SETTINGS = 256, // Of all a frame's views together.
};

#define CIR_ANY_INSTANCE UINT32_MAX

typedef struct CirView {
    CirEntity camera;
    CirName viewport; // 0: the default one.
    uint32_t instance;
    CirVec4 area;    // Left, top, width and height, as fractions of the back buffer.
    CirName texture; // In place of the back buffer.
    uint32_t first_setting;
    uint32_t setting_count;
} CirView;

typedef struct CirViews {
    const CirSetup *setup; // For checking viewports' names. NULL while there is no usable config.
    CirView items[CIR_MAX_VIEWS];
    uint32_t count;
    CirNamedLiteral settings[CIR_MAX_VIEW_SETTINGS];
    uint32_t setting_count;
    CirName asked_config; // Until the renderer's next update.
    CirBuffer answer;     // The text that render.show last gave.

    CirDiagnostics *diagnostics;
    CirMap lacking_settings; // Each config and setting that has been warned of.

    bool are_drawn;                 // There is a device.
    const CirCanvasPicture *canvas; // May be NULL.
    struct CirDynamicMeshes *dynamic_meshes;
} CirViews;

// The API of cirrate/render.h.
extern const struct CirApi cir_render_api;
