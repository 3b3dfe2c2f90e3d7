// render/canvas/canvas.h: the canvas's picture on the device, for the passes of one frame.
#pragma once

#include "render/canvas/batches.h"

// A .view_texture that the canvas draws on, or did in the last frame.
typedef struct CirCanvasSurface {
    CirName texture;
    uint64_t hash;      // Of what is to be on it. 0: nothing.
    uint64_t last_hash; // Of what is.
    bool has_changed;
} CirCanvasSurface;

// Sets of parts have bit N for the CirCanvasPart N.
typedef struct CirDeviceCanvas {
    CirCanvasBatches batches; // In the order drawn.
    CIR_ARRAY(CirCanvasSurface) surfaces;
    uint32_t parts;               // Those that have quads, other than on a surface.
    _Atomic uint32_t drawn_parts; // Those that a pass has drawn, in any of the recording jobs.
    CirGpuTexture glyphs;         // The atlas, or a stand-in.
    CirGpuTexture shared_images;  // The page, or a stand-in.
    CirGpuTexture chequer;

    // Set for each view. Only the frame's last may draw the screen, so that it is drawn once.
    uint32_t world_slot;
    bool is_last_view;
    CirName surface; // While one is being drawn, in place of the screen.

    // Kept from frame to frame.
    CirCanvasBatcher batcher;
    CirGpuTexture atlas;
    uint32_t atlas_version;
} CirDeviceCanvas;

// Accepts NULL.
bool cir_canvas_picture_is_empty(const CirCanvasPicture *picture);

// Within a frame, outside any pass. An empty picture, or NULL, creates nothing on the device.
void cir_device_canvas_upload(CirDevice *device, CirDeviceCanvas *canvas,
                              const CirCanvasPicture *picture, CirGpuCommands *commands);

// Takes a layer out of the screen's part, for a pass of its own.
void cir_device_canvas_claim(CirDeviceCanvas *canvas, CirName layer);

// Whether a pass of that part, or layer, draws the batch in the present view.
bool cir_device_canvas_shows(const CirDeviceCanvas *canvas, const CirCanvasBatch *batch,
                             CirCanvasPart part, CirName layer);

// Ask as late as can be, since a view that draws on a texture replaces it.
CirGpuTexture cir_canvas_batch_image(const CirDevice *device, const CirDeviceCanvas *canvas,
                                     const CirCanvasBatch *batch);

void cir_device_canvas_free(CirDevice *device, CirDeviceCanvas *canvas);
