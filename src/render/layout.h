// render/layout.h: the views of one frame, in the order in which they are drawn, and where each
// goes.
//
// They come from the game's calls and from the scene's cameras. Those that draw to textures come
// first, so that the others see this frame's picture. Those with nothing to show are left out.
#pragma once

#include "draw/scene.h"
#include "render/views.h"

typedef struct CirPlacedView {
    const CirScene *scene;
    const CirSceneCamera *camera;
    uint32_t viewport;
    uint32_t instance;
    uint32_t scratch; // Views of one viewport and one size share their global resources.
    const CirNamedLiteral *settings;
    uint32_t setting_count;

    uint32_t width;
    uint32_t height;
    CirName texture;
    CirGpuArea shown;  // What lies on the back buffer, in its pixels.
    CirGpuArea source; // The same, in the view's own.
    bool is_whole;     // It is the back buffer, exactly.
    bool covers_earlier;
} CirPlacedView;

// Zero is empty.
typedef struct CirLayout {
    CirPlacedView views[CIR_MAX_VIEWS];
    uint32_t count;
    bool has_warned_of_camera;
} CirLayout;

// The result points into the scene and into `asked`.
void cir_layout_make(CirLayout *layout, CirDevice *device, CirSetup *setup, const CirViews *asked,
                     const CirScene *scene, const CirGpuFrame *frame);
