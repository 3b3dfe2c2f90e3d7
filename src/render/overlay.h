// render/overlay.h: the render_config that runs after a frame's views, for the parts of the canvas
// that they did not draw. So the console shows under any config, and with none that works.
//
// It and the canvas's shaders are loaded only once there is something to draw. Zero is unloaded.
#pragma once

#include "render/setup.h"

#define CIR_OVERLAY_CONFIG "core/pipelines/overlay.render_config"

typedef struct CirOverlay {
    CirResource *config;
    uint32_t config_version;
    CirSetup *setup; // NULL until it has loaded.
} CirOverlay;

// Waits for the config, and builds its passes and those of `game` that draw the canvas, so that the
// first picture with something on the canvas shows it. `game` may be NULL.
void cir_overlay_load(CirOverlay *overlay, CirDevice *device, const CirRegistry *registry,
                      CirSetup *game);

// Follows edits, and asks for its programs again.
void cir_overlay_refresh(CirOverlay *overlay, CirDevice *device, const CirRegistry *registry);

void cir_overlay_free(CirOverlay *overlay, CirDevice *device);
