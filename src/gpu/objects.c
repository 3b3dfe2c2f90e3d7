// The table behind every handle, and the queue of objects that wait to be freed.
#include <stdio.h>

#include "gpu/device.h"

static const char *const kind_names[CIR_GPU_KIND_COUNT] = {
    [CIR_GPU_KIND_TEXTURE] = "texture", [CIR_GPU_KIND_SAMPLER] = "sampler",
    [CIR_GPU_KIND_BUFFER] = "buffer",   [CIR_GPU_KIND_PIPELINE] = "pipeline",
    [CIR_GPU_KIND_HEAP] = "heap",
};

static bool add_free_entry(CirGpu *gpu)
{
    CirGpuObjects *objects = &gpu->objects;
    const uint32_t index = objects->entry_count;
    const uint32_t page = index / CIR_GPU_PAGE_SIZE;
    if (page == CIR_GPU_MAX_PAGES) {
        return false;
    }
    if (objects->pages[page] == NULL) {
        objects->pages[page] =
            cir_heap_allocate(gpu->heap, CIR_GPU_PAGE_SIZE * sizeof(CirGpuEntry));
    }
    if (objects->pages[page] == NULL) {
        return false;
    }

    cir_gpu_entry(gpu, index)->generation = 1;
    objects->first_free = ++objects->entry_count;
    return true;
}

bool cir_gpu_add_entry(CirGpu *gpu, CirGpuObject *object, CirGpuHandle *handle)
{
    CirGpuObjects *objects = &gpu->objects;
    if (objects->first_free == 0 && !add_free_entry(gpu)) {
        return false;
    }

    const uint32_t index = objects->first_free - 1;
    CirGpuEntry *entry = cir_gpu_entry(gpu, index);
    objects->first_free = entry->next_free;
    entry->object = object;
    *handle = (CirGpuHandle){index, entry->generation};
    return true;
}

void *cir_gpu_new_object(CirGpu *gpu, CirGpuKind kind, const char *name, CirGpuHandle *handle,
                         CirError *error)
{
    CirGpuObject *object = cir_heap_allocate(gpu->heap, gpu->backend->object_sizes[kind]);
    if (object == NULL) {
        cir_fail_memory(error);
        return NULL;
    }
    object->kind = kind;
    snprintf(object->name, sizeof object->name, "%s", name == NULL ? kind_names[kind] : name);

    cir_mutex_lock(&gpu->lock);
    const bool is_added = cir_gpu_add_entry(gpu, object, handle);
    gpu->objects.count += is_added;
    cir_mutex_unlock(&gpu->lock);

    if (!is_added) {
        cir_heap_free(gpu->heap, object);
        cir_fail_memory(error);
        return NULL;
    }
    return object;
}

void *cir_gpu_resolve(CirGpu *gpu, CirGpuKind kind, CirGpuHandle handle)
{
    if (handle.index < gpu->objects.entry_count) {
        const CirGpuEntry *entry = cir_gpu_entry(gpu, handle.index);
        if (entry->generation == handle.generation && entry->object != NULL &&
            entry->object->kind == kind) {
            return entry->object;
        }
    }

    cir_gpu_report(gpu, "a %s handle is %s", kind_names[kind],
                   handle.generation == 0 ? "null" : "stale");
    return NULL;
}

void cir_gpu_retire(CirGpu *gpu, CirGpuKind kind, CirGpuHandle handle)
{
    CirGpuObject *object = handle.generation == 0 ? NULL : cir_gpu_resolve(gpu, kind, handle);
    if (object == NULL) {
        return;
    }

    CirGpuObjects *objects = &gpu->objects;
    cir_mutex_lock(&gpu->lock);
    *cir_gpu_entry(gpu, handle.index) = (CirGpuEntry){
        .generation = handle.generation == UINT32_MAX ? 1 : handle.generation + 1,
        .next_free = objects->first_free,
    };
    objects->first_free = handle.index + 1;

    // Between frames this is the next one, which is right: a pending upload goes out with it.
    object->last_frame = gpu->frame;
    if (objects->first_retired == NULL) {
        objects->first_retired = object;
    } else {
        objects->last_retired->next_retired = object;
    }
    objects->last_retired = object;
    cir_mutex_unlock(&gpu->lock);
}

static void free_object(CirGpu *gpu, CirGpuObject *object)
{
    if (object->kind == CIR_GPU_KIND_TEXTURE) {
        cir_gpu_free_views(gpu, (CirGpuTextureObject *)object);
    }
    gpu->backend->destroy(gpu, object);
    cir_heap_free(gpu->heap, object);
    gpu->objects.count--;
}

void cir_gpu_collect(CirGpu *gpu, uint64_t first_unfinished_frame)
{
    CirGpuObjects *objects = &gpu->objects;
    while (objects->first_retired != NULL &&
           objects->first_retired->last_frame < first_unfinished_frame) {
        CirGpuObject *object = objects->first_retired;
        objects->first_retired = object->next_retired;
        free_object(gpu, object);
    }
}

static void free_all_of_kind(CirGpu *gpu, CirGpuKind kind)
{
    for (uint32_t i = 0; i < gpu->objects.entry_count; i++) {
        CirGpuEntry *entry = cir_gpu_entry(gpu, i);
        if (entry->object != NULL && entry->object->kind == kind && i != gpu->back_buffer.index) {
            free_object(gpu, entry->object);
            entry->object = NULL;
        }
    }
}

void cir_gpu_free_objects(CirGpu *gpu)
{
    cir_gpu_collect(gpu, UINT64_MAX);

    // In this order, textures go before the heaps that they lie in.
    for (CirGpuKind kind = 0; kind < CIR_GPU_KIND_COUNT; kind++) {
        free_all_of_kind(gpu, kind);
    }
    for (uint32_t page = 0; page < CIR_GPU_MAX_PAGES; page++) {
        cir_heap_free(gpu->heap, gpu->objects.pages[page]);
    }
}
