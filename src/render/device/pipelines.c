#include "render/device/device.h"

#include "base/name.h"

#include <string.h>

typedef struct SharedPipeline {
    CirGpuPipeline pipeline;
    uint32_t reference_count;
} SharedPipeline;

static uint64_t hash_shader(uint64_t hash, const CirGpuShader *shader)
{
    hash = cir_hash_more(hash, shader->code, shader->size);
    return cir_hash_more(hash, shader->constants, shader->constant_count * sizeof(CirGpuConstant));
}

// Covers all of the description, so that state added to it later cannot be forgotten here.
static uint64_t hash_pipeline(const CirGpuPipelineDesc *desc)
{
    CirGpuPipelineDesc state;
    memcpy(&state, desc, sizeof state);
    state.name = NULL;

    uint64_t hash = 0;
    CirGpuShader *shaders[] = {&state.compute, &state.vertex, &state.fragment,
                               &state.tessellation_control, &state.tessellation_evaluation};
    for (uint32_t i = 0; i < CIR_COUNT(shaders); i++) {
        hash = hash_shader(hash, shaders[i]);
        memset(shaders[i], 0, sizeof *shaders[i]);
    }

    // Padding that differs could only keep two equal pipelines from being shared.
    return cir_hash_more(hash, &state, sizeof state) | 1;
}

static SharedPipeline *add_pipeline(CirDevice *device, const CirGpuPipelineDesc *desc, uint64_t key,
                                    CirError *error)
{
    const CirGpuPipeline pipeline = cir_gpu_create_pipeline(device->gpu, desc, error);
    if (pipeline.generation == 0) {
        return NULL;
    }

    SharedPipeline *shared = cir_heap_allocate(device->heap, sizeof *shared);
    if (shared == NULL || !cir_map_put(&device->pipelines, key, (CirMapValue){.pointer = shared})) {
        cir_heap_free(device->heap, shared);
        cir_gpu_destroy_pipeline(device->gpu, pipeline);
        cir_fail_memory(error);
        return NULL;
    }
    shared->pipeline = pipeline;
    return shared;
}

CirGpuPipeline cir_device_acquire_pipeline(CirDevice *device, const CirGpuPipelineDesc *desc,
                                           uint64_t *key, CirError *error)
{
    const uint64_t hash = hash_pipeline(desc);
    SharedPipeline *shared = cir_map_pointer(&device->pipelines, hash);
    if (shared == NULL) {
        shared = add_pipeline(device, desc, hash, error);
    }
    if (shared == NULL) {
        return (CirGpuPipeline){0};
    }

    shared->reference_count++;
    *key = hash;
    return shared->pipeline;
}

void cir_device_release_pipeline(CirDevice *device, uint64_t key)
{
    SharedPipeline *shared = cir_map_pointer(&device->pipelines, key);
    if (shared == NULL) {
        return;
    }

    shared->reference_count--;
    if (shared->reference_count == 0) {
        cir_gpu_destroy_pipeline(device->gpu, shared->pipeline);
        cir_heap_free(device->heap, shared);
        cir_map_remove(&device->pipelines, key);
    }
}
