#include "render/view/canvas.h"

#include <string.h>

enum {
    VERTICES_IN_A_QUAD = 6
};

bool cir_canvas_picture_is_empty(const CirCanvasPicture *picture)
{
    return picture == NULL || (picture->parts[CIR_CANVAS_WORLD].count == 0 &&
                               picture->parts[CIR_CANVAS_SCREEN].count == 0);
}

// New glyphs are rare, and a new texture needs no barrier against the frames still in flight.
static void upload_glyphs(CirDevice *device, CirDeviceCanvas *canvas, const CirGlyphImage *image)
{
    if (image == NULL || image->version == canvas->atlas_version) {
        return;
    }

    const CirGpuTextureDesc desc = {
        .name = "glyphs",
        .format = CIR_PIXEL_R8,
        .width = image->width,
        .height = image->height,
        .data = image->texels,
        .data_size = (size_t)image->width * image->height,
    };
    CirError error;
    cir_gpu_destroy_texture(device->gpu, canvas->atlas);
    canvas->atlas = cir_gpu_create_texture(device->gpu, &desc, &error);
    canvas->atlas_version = image->version;
    if (canvas->atlas.generation == 0) {
        cir_device_report(device, CIR_NOWHERE, &error);
    }
}

void cir_device_canvas_upload(CirDevice *device, CirDeviceCanvas *canvas,
                              const CirCanvasPicture *picture)
{
    canvas->parts = 0;
    canvas->drawn_parts = 0;
    if (cir_canvas_picture_is_empty(picture)) {
        return;
    }

    memcpy(canvas->worlds, picture->worlds, sizeof canvas->worlds);
    upload_glyphs(device, canvas, picture->glyphs);
    canvas->glyphs = canvas->atlas.generation != 0
                         ? canvas->atlas
                         : cir_device_stand_in(device, CIR_TEXTURE_2D, CIR_STAND_IN_BLACK);

    for (uint32_t part = 0; canvas->glyphs.generation != 0 && part < CIR_CANVAS_PART_COUNT;
         part++) {
        const size_t size = picture->parts[part].count * sizeof(CirCanvasQuad);
        if (size == 0) {
            continue;
        }

        const CirGpuTransient upload = cir_gpu_transient(device->gpu, size);
        if (upload.memory == NULL) {
            cir_report_memory(&device->diagnostics);
            return;
        }
        memcpy(upload.memory, picture->parts[part].items, size);
        canvas->quads[part] = upload.range;
        canvas->parts |= 1u << part;
    }
}

void cir_device_canvas_draw(CirDeviceCanvas *canvas, CirGpuCommands *commands, CirCanvasPart part)
{
    if (part == CIR_CANVAS_SCREEN && !canvas->is_last_view) {
        return;
    }

    const CirQuadRange all = {0, (uint32_t)(canvas->quads[part].size / sizeof(CirCanvasQuad))};
    const CirQuadRange range = part == CIR_CANVAS_WORLD ? canvas->worlds[canvas->world_slot] : all;
    if (range.count > 0) {
        cir_gpu_set_cull(commands, CIR_GPU_CULL_NONE, false);
        cir_gpu_draw(commands, &(CirGpuDraw){.count = range.count * VERTICES_IN_A_QUAD,
                                             .first = range.first * VERTICES_IN_A_QUAD});
    }
    canvas->drawn_parts |= 1u << part;
}
