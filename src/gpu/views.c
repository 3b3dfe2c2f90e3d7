// Views of parts of textures. Each is made when it is first needed, and lasts as its texture does.
#include <string.h>

#include "gpu/device.h"

static bool resolve_run(uint32_t first, uint32_t *count, uint32_t total)
{
    if (first >= total || *count > total - first) {
        return false;
    }
    if (*count == 0) {
        *count = total - first;
    }
    return true;
}

bool cir_gpu_resolve_part(CirGpu *gpu, const CirGpuTextureObject *texture, CirGpuPart *part)
{
    if (!resolve_run(part->mip, &part->mip_count, texture->mip_count) ||
        !resolve_run(part->layer, &part->layer_count, texture->layer_count)) {
        return cir_gpu_misuse(gpu, "'%s' has no such part at level %u, layer %u",
                              texture->object.name, part->mip, part->layer);
    }
    return true;
}

static CirGpuView *find_view(const CirGpuView *wanted)
{
    for (CirGpuView *view = wanted->texture->views; view != NULL; view = view->next) {
        if (view->shape == wanted->shape && view->has_stencil == wanted->has_stencil &&
            view->is_stencil == wanted->is_stencil &&
            memcmp(&view->part, &wanted->part, sizeof view->part) == 0) {
            return view;
        }
    }
    return NULL;
}

static CirGpuView *add_view(CirGpu *gpu, const CirGpuView *wanted, CirError *error)
{
    CirGpuView *view = cir_heap_allocate(gpu->heap, gpu->backend->object_sizes[CIR_GPU_KIND_VIEW]);
    if (view == NULL) {
        cir_fail_memory(error);
        return NULL;
    }

    *view = *wanted;
    view->object.kind = CIR_GPU_KIND_VIEW;
    if (!gpu->backend->create_view(gpu, view, error)) {
        cir_heap_free(gpu->heap, view);
        return NULL;
    }

    // Other threads walk the list with no lock, so a view joins it only when it is complete.
    view->next = wanted->texture->views;
    wanted->texture->views = view;
    return view;
}

CirGpuView *cir_gpu_view(CirGpu *gpu, const CirGpuView *wanted, CirError *error)
{
    CirGpuView *view = find_view(wanted);
    if (view != NULL) {
        return view;
    }

    cir_mutex_lock(&gpu->lock);
    view = find_view(wanted);
    if (view == NULL) {
        view = add_view(gpu, wanted, error);
    }
    cir_mutex_unlock(&gpu->lock);
    return view;
}

bool cir_gpu_add_whole_view(CirGpu *gpu, CirGpuTextureObject *texture, CirError *error)
{
    const CirGpuView whole = {
        .texture = texture,
        .part = cir_gpu_whole(texture),
        .shape = texture->shape,
    };
    return cir_gpu_view(gpu, &whole, error) != NULL;
}

void cir_gpu_free_views(CirGpu *gpu, CirGpuTextureObject *texture)
{
    while (texture->views != NULL) {
        CirGpuView *view = texture->views;
        texture->views = view->next;
        gpu->backend->destroy(gpu, &view->object);
        cir_heap_free(gpu->heap, view);
    }
}
