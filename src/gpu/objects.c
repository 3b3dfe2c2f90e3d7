// The table behind every handle, and the queue of objects that wait to be freed.
#include <stdio.h>

#include "gpu/device.h"

static const char *const kind_names[CIR_GPU_KIND_COUNT] = {
    [CIR_GPU_KIND_TEXTURE] = "texture",
    [CIR_GPU_KIND_SAMPLER] = "sampler",
    [CIR_GPU_KIND_BUFFER] = "buffer",
    [CIR_GPU_KIND_PIPELINE] = "pipeline",
};

bool cir_gpu_add_entry(CirGpu *gpu, CirGpuObject *object, CirGpuHandle *handle)
{
    CirGpuObjects *objects = &gpu->objects;
    if (objects->first_free == 0) {
        CirGpuEntry *added = CIR_ARRAY_PUSH(gpu->heap, objects->entries);
        if (added == NULL) {
            return false;
        }
        added->generation = 1;
        objects->first_free = objects->entries.count;
    }

    const uint32_t index = objects->first_free - 1;
    CirGpuEntry *entry = &objects->entries.items[index];
    objects->first_free = entry->next_free;
    entry->object = object;
    *handle = (CirGpuHandle){index, entry->generation};
    return true;
}

void *cir_gpu_new_object(CirGpu *gpu, CirGpuKind kind, const char *name, CirGpuHandle *handle,
                         CirError *error)
{
    CirGpuObject *object = cir_heap_allocate(gpu->heap, gpu->backend->object_sizes[kind]);
    if (object == NULL || !cir_gpu_add_entry(gpu, object, handle)) {
        cir_heap_free(gpu->heap, object);
        cir_fail_memory(error);
        return NULL;
    }

    object->kind = kind;
    snprintf(object->name, sizeof object->name, "%s", name == NULL ? kind_names[kind] : name);
    gpu->objects.count++;
    return object;
}

void *cir_gpu_resolve(CirGpu *gpu, CirGpuKind kind, CirGpuHandle handle)
{
    if (handle.index < gpu->objects.entries.count) {
        const CirGpuEntry *entry = &gpu->objects.entries.items[handle.index];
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
    objects->entries.items[handle.index] = (CirGpuEntry){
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
}

static void free_object(CirGpu *gpu, CirGpuObject *object)
{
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

void cir_gpu_free_objects(CirGpu *gpu)
{
    cir_gpu_collect(gpu, UINT64_MAX);

    for (uint32_t i = 0; i < gpu->objects.entries.count; i++) {
        CirGpuObject *object = gpu->objects.entries.items[i].object;
        if (object != NULL && i != gpu->back_buffer.index) {
            free_object(gpu, object);
        }
    }
    CIR_ARRAY_FREE(gpu->heap, gpu->objects.entries);
}
