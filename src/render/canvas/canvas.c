#include "render/canvas/canvas.h"

#include "base/name.h"

bool cir_canvas_picture_is_empty(const CirCanvasPicture *picture)
{
    return picture == NULL ||
           (picture->parts[CIR_CANVAS_WORLD].count == 0 && picture->runs.count == 0);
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

// One that was cleared in the last frame is forgotten.
static void age_surfaces(CirDeviceCanvas *canvas)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < canvas->surfaces.count; i++) {
        const CirCanvasSurface surface = canvas->surfaces.items[i];
        if (surface.hash != 0) {
            canvas->surfaces.items[count++] =
                (CirCanvasSurface){surface.texture, .last_hash = surface.hash};
        }
    }
    canvas->surfaces.count = count;
}

// NULL when memory runs out.
static CirCanvasSurface *find_surface(CirDevice *device, CirDeviceCanvas *canvas, CirName texture)
{
    for (uint32_t i = 0; i < canvas->surfaces.count; i++) {
        if (canvas->surfaces.items[i].texture == texture) {
            return &canvas->surfaces.items[i];
        }
    }

    CirCanvasSurface *added = CIR_ARRAY_PUSH(device->heap, canvas->surfaces);
    if (added != NULL) {
        added->texture = texture;
        cir_canvas_texture(device, texture);
    }
    return added;
}

// Notes what the run, whose batches start at `first_batch`, puts on its surface.
static bool add_to_surface(CirDevice *device, CirDeviceCanvas *canvas, const CirCanvasRun *run,
                           const CirCanvasQuad *quads, uint32_t first_batch)
{
    CirCanvasSurface *surface = find_surface(device, canvas, run->target.surface);
    if (surface == NULL) {
        return false;
    }

    const uint64_t hash =
        run->list != NULL ? run->list->version : cir_hash(quads, run->range.count * sizeof *quads);
    surface->hash = cir_hash_more(surface->hash, &hash, sizeof hash) | 1;
    for (uint32_t i = first_batch; i < canvas->batches.count; i++) {
        surface->has_changed |= canvas->batches.items[i].shows_drawn_image;
    }
    return true;
}

static bool add_run(CirDevice *device, CirDeviceCanvas *canvas, const CirCanvasPicture *picture,
                    const CirCanvasRun *run)
{
    const CirCanvasBatch place = {.part = CIR_CANVAS_SCREEN, .target = run->target};
    const uint32_t first_batch = canvas->batches.count;
    const CirCanvasQuad *quads =
        run->list != NULL ? NULL : &picture->parts[CIR_CANVAS_SCREEN].items[run->range.first];

    CirCanvasBatcher *batcher = &canvas->batcher;
    const bool is_added =
        run->list != NULL
            ? cir_canvas_batch_list(batcher, run->list, &place, &canvas->batches)
            : cir_canvas_batch_quads(batcher, quads, run->range.count, &place, &canvas->batches);
    return is_added &&
           (run->target.surface == 0 || add_to_surface(device, canvas, run, quads, first_batch));
}

static bool add_picture(CirDevice *device, CirDeviceCanvas *canvas, const CirCanvasPicture *picture)
{
    bool is_whole = true;
    for (uint32_t slot = 0; slot < CIR_MAX_WORLDS; slot++) {
        const CirQuadRange range = picture->worlds[slot];
        if (range.count > 0) {
            const CirCanvasQuad *quads = &picture->parts[CIR_CANVAS_WORLD].items[range.first];
            const CirCanvasBatch place = {.part = CIR_CANVAS_WORLD, .world_slot = slot};
            is_whole &= cir_canvas_batch_quads(&canvas->batcher, quads, range.count, &place,
                                               &canvas->batches);
        }
    }

    for (uint32_t i = 0; i < picture->runs.count; i++) {
        is_whole &= add_run(device, canvas, picture, &picture->runs.items[i]);
    }
    return is_whole;
}

static void find_parts(CirDeviceCanvas *canvas)
{
    canvas->parts = 0;
    for (uint32_t i = 0; i < canvas->batches.count; i++) {
        const CirCanvasBatch *batch = &canvas->batches.items[i];
        canvas->parts |= batch->target.surface == 0 ? 1u << batch->part : 0;
    }
}

static CirGpuTexture or_chequer(const CirDeviceCanvas *canvas, CirGpuTexture texture)
{
    return texture.generation != 0 ? texture : canvas->chequer;
}

void cir_device_canvas_upload(CirDevice *device, CirDeviceCanvas *canvas,
                              const CirCanvasPicture *picture, CirGpuCommands *commands)
{
    canvas->batches.count = 0;
    canvas->drawn_parts = 0;
    age_surfaces(canvas);

    const CirCanvasImages *images = picture == NULL ? NULL : picture->images;
    const uint32_t last_glyphs = canvas->atlas_version;
    const bool has_new_images =
        cir_canvas_batcher_begin(&canvas->batcher, device, commands, images);
    if (!cir_canvas_picture_is_empty(picture)) {
        upload_glyphs(device, canvas, picture->glyphs);
        canvas->chequer = cir_device_stand_in(device, CIR_TEXTURE_2D, CIR_STAND_IN_MISSING);
        if (canvas->chequer.generation != 0 && !add_picture(device, canvas, picture)) {
            cir_report_memory(&device->diagnostics);
        }
    }
    cir_canvas_batcher_end(&canvas->batcher);

    canvas->glyphs = or_chequer(canvas, canvas->atlas);
    canvas->shared_images = or_chequer(canvas, canvas->batcher.page.texture);
    find_parts(canvas);

    const bool has_new_texels = has_new_images || canvas->atlas_version != last_glyphs;
    for (uint32_t i = 0; i < canvas->surfaces.count; i++) {
        CirCanvasSurface *surface = &canvas->surfaces.items[i];
        surface->has_changed |= has_new_texels || surface->hash != surface->last_hash;
    }
}

void cir_device_canvas_claim(CirDeviceCanvas *canvas, CirName layer)
{
    for (uint32_t i = 0; i < canvas->batches.count; i++) {
        CirCanvasBatch *batch = &canvas->batches.items[i];
        if (batch->target.layer == layer && batch->target.surface == 0) {
            batch->part = CIR_CANVAS_LAYERS;
        }
    }
    find_parts(canvas);
}

bool cir_device_canvas_shows(const CirDeviceCanvas *canvas, const CirCanvasBatch *batch,
                             CirCanvasPart part, CirName layer)
{
    if (batch->part != part || batch->target.surface != canvas->surface) {
        return false;
    }

    switch (part) {
    case CIR_CANVAS_WORLD:
        return batch->world_slot == canvas->world_slot;
    case CIR_CANVAS_SCREEN:
        return canvas->is_last_view || canvas->surface != 0;
    default:
        return batch->target.layer == layer;
    }
}

CirGpuTexture cir_canvas_batch_image(const CirDevice *device, const CirDeviceCanvas *canvas,
                                     const CirCanvasBatch *batch)
{
    const CirDeviceTexture *image =
        batch->image == 0 ? NULL : cir_map_pointer(&device->textures, batch->image);
    return image != NULL && image->shape == CIR_TEXTURE_2D ? image->texture : canvas->chequer;
}

void cir_device_canvas_free(CirDevice *device, CirDeviceCanvas *canvas)
{
    cir_gpu_destroy_texture(device->gpu, canvas->atlas);
    cir_canvas_batcher_free(&canvas->batcher, device);
    CIR_ARRAY_FREE(device->heap, canvas->batches);
    CIR_ARRAY_FREE(device->heap, canvas->surfaces);
}
