// render/view/canvas.h: the canvas's picture on the device, for the passes of one frame.
#pragma once

#include "draw/canvas.h"
#include "render/device/device.h"

// Sets of parts have bit N for the CirCanvasPart N.
typedef struct CirDeviceCanvas {
    CirGpuRange quads[CIR_CANVAS_PART_COUNT];
    uint32_t parts;               // Those that have quads.
    _Atomic uint32_t drawn_parts; // Those that a pass has drawn, in any of the recording jobs.
    CirGpuTexture glyphs;         // The atlas, or a stand-in.
    CirQuadRange worlds[CIR_MAX_WORLDS];

    // Set for each view. Only the frame's last may draw the screen, so that it is drawn once.
    uint32_t world_slot;
    bool is_last_view;

    CirGpuTexture atlas; // Kept from frame to frame.
    uint32_t atlas_version;
} CirDeviceCanvas;

// Accepts NULL.
bool cir_canvas_picture_is_empty(const CirCanvasPicture *picture);

// Within a frame. An empty picture, or NULL, touches nothing on the device.
void cir_device_canvas_upload(CirDevice *device, CirDeviceCanvas *canvas,
                              const CirCanvasPicture *picture);

// Inside a pass, with its pipeline and slots bound.
void cir_device_canvas_draw(CirDeviceCanvas *canvas, CirGpuCommands *commands, CirCanvasPart part);
