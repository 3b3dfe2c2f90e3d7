// render/canvas/page.h: one texture that holds a copy of each small image that the canvas shows.
//
// A draw can bind only a few textures, so this is what lets any number of images share one. Zero is
// empty, and the texture is made for the first image. Threads: the main one, inside a frame.
#pragma once

#include "draw/canvas.h"
#include "render/device/device.h"

// Where the texels of one of the canvas's images are.
typedef struct CirImageHome {
    CirName texture; // 0: it cannot be drawn.
    uint16_t corner[2];
    uint8_t level_count; // 0: it has not been given a home yet.
    bool is_on_page;
    bool is_drawn_on; // It may change in any frame, and its colours are multiplied by its alpha.
} CirImageHome;

typedef struct CirPageShelf {
    uint32_t top;
    uint32_t height;
    uint32_t used_width;
} CirPageShelf;

typedef struct CirCanvasPage {
    CirGpuTexture texture;
    CirGpuState state;
    CIR_ARRAY(CirImageHome) homes; // By image.
    CIR_ARRAY(CirPageShelf) shelves;
    uint32_t images_version;
    uint32_t age; // In frames, since it was last emptied.
    bool is_full;

    // For the frame in hand.
    CirDevice *device;
    CirGpuCommands *commands;
    const CirCanvasImages *images;
} CirCanvasPage;

// True if it has been emptied, so that homes given earlier no longer hold. `images` may be NULL.
bool cir_canvas_page_begin(CirCanvasPage *page, CirDevice *device, CirGpuCommands *commands,
                           const CirCanvasImages *images);

// Takes a quad's `image`, and copies that to the page if it is new and suits it.
CirImageHome cir_canvas_page_find(CirCanvasPage *page, uint32_t image);

// Makes the page ready to be sampled.
void cir_canvas_page_end(CirCanvasPage *page);

void cir_canvas_page_free(CirCanvasPage *page, CirDevice *device);

// Uploads a texture that has loaded too lately for the device to have heard of it. NULL if there is
// no such flat image.
const CirDeviceTexture *cir_canvas_texture(CirDevice *device, CirName name);
