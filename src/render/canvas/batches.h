// render/canvas/batches.h: puts quads on the device, and cuts them into draws.
//
// A draw has the glyphs, the page and one more image. So a new one starts only where the quads go
// from one image that is not on the page to another. On a software device a few large quads also
// get draws of their own, with simpler shaders.
#pragma once

#include "render/canvas/page.h"
#include "render/device/technique.h"

typedef struct CirCanvasBatch {
    CirGpuRange quads;
    CirQuadRange range; // Within those.
    CirName image;      // The texture that is not on the page. 0: a chequer.
    uint32_t kinds;     // The CirQuadFlag bits of what it has besides lines and rectangles.
    bool has_large_quad;
    bool has_image;
    bool shows_drawn_image; // So it may look different in each frame.

    CirCanvasPart part;
    CirCanvasTarget target;
    uint32_t world_slot;
} CirCanvasBatch;

typedef CIR_ARRAY(CirCanvasBatch) CirCanvasBatches;

// The device's side of a CirCanvasList. It gets a buffer once it has lasted for two frames.
typedef struct CirKeptQuads {
    uint64_t version; // 0: free.
    CirGpuBuffer buffer;
    CirCanvasBatches batches;
    bool is_used;
} CirKeptQuads;

// Zero is empty.
typedef struct CirCanvasBatcher {
    CirCanvasPage page;
    CIR_ARRAY(CirKeptQuads) kept;
} CirCanvasBatcher;

// True if the images have moved or changed since the last frame.
bool cir_canvas_batcher_begin(CirCanvasBatcher *batcher, CirDevice *device,
                              CirGpuCommands *commands, const CirCanvasImages *images);

// Both append batches that go where `place` does. False when memory runs out.
bool cir_canvas_batch_quads(CirCanvasBatcher *batcher, const CirCanvasQuad *quads, uint32_t count,
                            const CirCanvasBatch *place, CirCanvasBatches *batches);
bool cir_canvas_batch_list(CirCanvasBatcher *batcher, const CirCanvasList *list,
                           const CirCanvasBatch *place, CirCanvasBatches *batches);

// Frees the copies of lists that this frame did not show.
void cir_canvas_batcher_end(CirCanvasBatcher *batcher);

void cir_canvas_batcher_free(CirCanvasBatcher *batcher, CirDevice *device);

// Inside a pass, with its slots bound.
void cir_canvas_batch_draw(const CirCanvasBatch *batch, const CirTechnique *technique,
                           CirGpuCommands *commands);
