#include "render/canvas/batches.h"

#include <math.h>

enum {
    VERTICES_IN_A_QUAD = 6,
    COSTLY_KINDS = CIR_QUAD_GLYPH | CIR_QUAD_DISTANCE_FIELD | CIR_QUAD_IMAGE | CIR_QUAD_BOX,
    LARGE_QUAD_PIXELS = 1 << 15,
    MOST_CUTS_FOR_SPEED = 3, // In one run of quads.
};

// What a quad's `image` holds on the device. canvas.glsl declares the same.
enum {
    IMAGE_LEVEL_COUNT = 0xff,
    IMAGE_ON_PAGE = 1 << 8,
    IMAGE_PREMULTIPLIED = 1 << 9,
};

static void release(CirKeptQuads *kept, CirDevice *device)
{
    cir_gpu_destroy_buffer(device->gpu, kept->buffer);
    kept->buffer = (CirGpuBuffer){0};
    kept->version = 0;
    kept->batches.count = 0;
}

bool cir_canvas_batcher_begin(CirCanvasBatcher *batcher, CirDevice *device,
                              CirGpuCommands *commands, const CirCanvasImages *images)
{
    const bool has_emptied = cir_canvas_page_begin(&batcher->page, device, commands, images);
    for (uint32_t i = 0; has_emptied && i < batcher->kept.count; i++) {
        release(&batcher->kept.items[i], device);
    }
    return has_emptied;
}

// NULL when memory runs out.
static CirCanvasBatch *start_batch(CirHeap *heap, CirCanvasBatches *batches,
                                   const CirCanvasBatch *place, uint32_t first)
{
    CirCanvasBatch *batch = CIR_ARRAY_PUSH(heap, *batches);
    if (batch != NULL) {
        *batch = *place;
        batch->range.first = first;
    }
    return batch;
}

static CirCanvasQuad move_home(CirCanvasQuad quad, const CirImageHome *home)
{
    quad.texel[0] += home->corner[0];
    quad.texel[1] += home->corner[1];
    quad.image = (home->level_count & IMAGE_LEVEL_COUNT) | (home->is_on_page ? IMAGE_ON_PAGE : 0) |
                 (home->is_drawn_on ? IMAGE_PREMULTIPLIED : 0);
    return quad;
}

static uint32_t pipeline_for(uint32_t kinds)
{
    switch (kinds) {
    case 0:
        return CIR_PLAIN_CANVAS_PIPELINE;
    case CIR_QUAD_BOX:
        return CIR_BOX_CANVAS_PIPELINE;
    case CIR_QUAD_IMAGE:
        return CIR_IMAGE_CANVAS_PIPELINE;
    default:
        return 0;
    }
}

static bool is_large(const CirCanvasQuad *quad)
{
    const CirVec4 extent = quad->extent;
    const float scale = (quad->flags & CIR_QUAD_TRANSFORMED) == 0
                            ? 1
                            : quad->right.x * quad->down.y - quad->right.y * quad->down.x;
    return (quad->flags & (CIR_QUAD_LINE | CIR_QUAD_IN_WORLD)) == 0 &&
           fabsf((extent.z - extent.x) * (extent.w - extent.y) * scale) >= LARGE_QUAD_PIXELS;
}

// Whether joining the two would give a large quad the shader for every kind.
static bool slows_large_quad(const CirCanvasBatch *batch, const CirCanvasQuad *quad)
{
    const uint32_t kind = quad->flags & COSTLY_KINDS;
    const bool batch_gains = batch->has_large_quad && pipeline_for(batch->kinds) != 0;
    const bool quad_gains = is_large(quad) && pipeline_for(kind) != 0;
    return batch->range.count > 0 && pipeline_for(batch->kinds | kind) == 0 &&
           (batch_gains || quad_gains);
}

static void add_to_batch(CirCanvasBatch *batch, const CirCanvasQuad *quad, const CirImageHome *own)
{
    batch->range.count++;
    batch->kinds |= quad->flags & COSTLY_KINDS;
    batch->has_large_quad |= is_large(quad);
    if (own != NULL) {
        batch->image = own->texture;
        batch->has_image = true;
        batch->shows_drawn_image = own->is_drawn_on;
    }
}

// Writes the quads as the shaders want them, and never reads `copies`, which may be uncached.
static bool cut(CirCanvasPage *page, const CirCanvasQuad *quads, uint32_t count,
                CirCanvasQuad *copies, const CirCanvasBatch *place, CirCanvasBatches *batches)
{
    CirHeap *heap = page->device->heap;
    uint32_t spare_cuts = cir_gpu_info(page->device->gpu)->is_cpu ? MOST_CUTS_FOR_SPEED : 0;
    CirCanvasBatch *batch = start_batch(heap, batches, place, 0);

    for (uint32_t i = 0; batch != NULL && i < count; i++) {
        const CirCanvasQuad *quad = &quads[i];
        const bool is_image = (quad->flags & CIR_QUAD_IMAGE) != 0;
        const CirImageHome home =
            is_image ? cir_canvas_page_find(page, quad->image) : (CirImageHome){0};
        const bool needs_slot = is_image && !home.is_on_page;

        if (needs_slot && batch->has_image && batch->image != home.texture) {
            batch = start_batch(heap, batches, place, i);
        } else if (spare_cuts > 0 && slows_large_quad(batch, quad)) {
            batch = start_batch(heap, batches, place, i);
            spare_cuts--;
        }
        if (batch != NULL) {
            add_to_batch(batch, quad, needs_slot ? &home : NULL);
            copies[i] = move_home(*quad, &home);
        }
    }
    return batch != NULL;
}

bool cir_canvas_batch_quads(CirCanvasBatcher *batcher, const CirCanvasQuad *quads, uint32_t count,
                            const CirCanvasBatch *place, CirCanvasBatches *batches)
{
    if (count == 0) {
        return true;
    }

    CirGpu *gpu = batcher->page.device->gpu;
    const CirGpuTransient upload = cir_gpu_transient(gpu, count * sizeof *quads);
    CirCanvasBatch placed = *place;
    placed.quads = upload.range;
    return upload.memory != NULL &&
           cut(&batcher->page, quads, count, upload.memory, &placed, batches);
}

// The one with that version, or else a free one. NULL when memory runs out.
static CirKeptQuads *find_kept(CirCanvasBatcher *batcher, uint64_t version)
{
    CirKeptQuads *spare = NULL;
    for (uint32_t i = 0; i < batcher->kept.count; i++) {
        CirKeptQuads *kept = &batcher->kept.items[i];
        if (kept->version == version) {
            return kept;
        }
        spare = kept->version == 0 ? kept : spare;
    }
    return spare != NULL ? spare : CIR_ARRAY_PUSH(batcher->page.device->heap, batcher->kept);
}

static bool keep(CirCanvasBatcher *batcher, CirKeptQuads *kept, const CirCanvasQuads *quads)
{
    CirDevice *device = batcher->page.device;
    const size_t size = quads->count * sizeof(CirCanvasQuad);
    CirCanvasQuad *copies = cir_heap_allocate(device->heap, size);

    kept->batches.count = 0;
    if (copies != NULL && cut(&batcher->page, quads->items, quads->count, copies,
                              &(CirCanvasBatch){0}, &kept->batches)) {
        const CirGpuBufferDesc desc = {"canvas list", size, CIR_GPU_BUFFER_STORAGE, copies};
        kept->buffer = cir_gpu_create_buffer(device->gpu, &desc, &(CirError){0});
    }
    cir_heap_free(device->heap, copies);
    return kept->buffer.generation != 0;
}

bool cir_canvas_batch_list(CirCanvasBatcher *batcher, const CirCanvasList *list,
                           const CirCanvasBatch *place, CirCanvasBatches *batches)
{
    CirKeptQuads *kept = find_kept(batcher, list->version);
    if (kept == NULL) {
        return false;
    }

    // A list that changes in every frame, as while it scrolls, would only churn buffers.
    const bool is_new = kept->version == 0;
    kept->version = list->version;
    kept->is_used = true;
    if (is_new || (kept->buffer.generation == 0 && !keep(batcher, kept, &list->quads))) {
        return cir_canvas_batch_quads(batcher, list->quads.items, list->quads.count, place,
                                      batches);
    }

    for (uint32_t i = 0; i < kept->batches.count; i++) {
        CirCanvasBatch *batch = CIR_ARRAY_PUSH(batcher->page.device->heap, *batches);
        if (batch == NULL) {
            return false;
        }
        *batch = kept->batches.items[i];
        batch->quads = (CirGpuRange){kept->buffer};
        batch->part = place->part;
        batch->target = place->target;
    }
    return true;
}

void cir_canvas_batcher_end(CirCanvasBatcher *batcher)
{
    for (uint32_t i = 0; i < batcher->kept.count; i++) {
        CirKeptQuads *kept = &batcher->kept.items[i];
        if (!kept->is_used) {
            release(kept, batcher->page.device);
        }
        kept->is_used = false;
    }
    cir_canvas_page_end(&batcher->page);
}

void cir_canvas_batcher_free(CirCanvasBatcher *batcher, CirDevice *device)
{
    for (uint32_t i = 0; i < batcher->kept.count; i++) {
        release(&batcher->kept.items[i], device);
        CIR_ARRAY_FREE(device->heap, batcher->kept.items[i].batches);
    }
    CIR_ARRAY_FREE(device->heap, batcher->kept);
    cir_canvas_page_free(&batcher->page, device);
}

void cir_canvas_batch_draw(const CirCanvasBatch *batch, const CirTechnique *technique,
                           CirGpuCommands *commands)
{
    const CirGpuPipeline simpler = technique->pipelines[pipeline_for(batch->kinds)];
    cir_gpu_bind_pipeline(commands, simpler.generation != 0 ? simpler : technique->pipelines[0]);
    cir_gpu_set_cull(commands, CIR_GPU_CULL_NONE, false);
    cir_gpu_draw(commands, &(CirGpuDraw){.count = batch->range.count * VERTICES_IN_A_QUAD,
                                         .first = batch->range.first * VERTICES_IN_A_QUAD});
}
