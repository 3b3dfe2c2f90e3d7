// Checks descriptions of samplers and buffers, and has the back end make them.
#include "base/name.h"
#include "gpu/device.h"

static bool is_sampler(const CirSamplerDesc *desc)
{
    return desc->filter <= CIR_FILTER_NEAREST && desc->mip_filter <= CIR_MIP_FILTER_NONE &&
           desc->wrap_u <= CIR_WRAP_MIRROR && desc->wrap_v <= CIR_WRAP_MIRROR &&
           desc->compare <= CIR_COMPARE_NEVER;
}

static CirGpuSampler find_sampler(CirGpu *gpu, uint64_t key)
{
    CirGpuSampler sampler = {0};
    cir_mutex_lock(&gpu->lock);
    const CirMapValue *known = cir_map_find(&gpu->samplers, key);
    if (known != NULL) {
        sampler.index = (uint32_t)known->number;
        sampler.generation = cir_gpu_entry(gpu, sampler.index)->generation;
    }
    cir_mutex_unlock(&gpu->lock);
    return sampler;
}

CirGpuSampler cir_gpu_sampler(CirGpu *gpu, const CirSamplerDesc *desc, CirError *error)
{
    if (!is_sampler(desc)) {
        cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "a sampler has a setting out of range");
        return (CirGpuSampler){0};
    }

    // Drivers differ on whether anisotropy overrides a nearest filter, so the two never meet.
    CirSamplerDesc wanted = *desc;
    const uint32_t most = desc->filter == CIR_FILTER_NEAREST ? 1 : gpu->info.max_anisotropy;
    wanted.anisotropy = CIR_MAX(CIR_MIN(desc->anisotropy, most), 1);

    const uint64_t key = cir_hash(&wanted, sizeof wanted) | 1;
    const CirGpuSampler known = find_sampler(gpu, key);
    if (known.generation != 0) {
        return known;
    }

    CirGpuHandle handle;
    CirGpuObject *sampler = cir_gpu_new_object(gpu, CIR_GPU_KIND_SAMPLER, NULL, &handle, error);
    if (sampler == NULL) {
        return (CirGpuSampler){0};
    }

    cir_mutex_lock(&gpu->lock);
    bool is_made = gpu->backend->create_sampler(gpu, sampler, &wanted, error);
    if (is_made && !cir_map_put(&gpu->samplers, key, (CirMapValue){.number = handle.index})) {
        is_made = cir_fail_memory(error);
    }
    cir_mutex_unlock(&gpu->lock);

    if (!is_made) {
        cir_gpu_retire(gpu, CIR_GPU_KIND_SAMPLER, handle);
        return (CirGpuSampler){0};
    }
    return (CirGpuSampler){handle.index, handle.generation};
}

CirGpuBuffer cir_gpu_create_buffer_in(CirGpu *gpu, CirGpuMemory memory,
                                      const CirGpuBufferDesc *desc, CirError *error)
{
    if (desc->size == 0 || desc->size > UINT32_MAX) {
        cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                 "'%s' has %zu bytes; a buffer must hold something, and less than 4 GiB",
                 desc->name == NULL ? "buffer" : desc->name, desc->size);
        return (CirGpuBuffer){0};
    }

    CirGpuHandle handle;
    CirGpuBufferObject *buffer =
        cir_gpu_new_object(gpu, CIR_GPU_KIND_BUFFER, desc->name, &handle, error);
    if (buffer == NULL) {
        return (CirGpuBuffer){0};
    }

    buffer->size = desc->size;
    buffer->usage = desc->usage == 0 ? CIR_GPU_BUFFER_VERTEX | CIR_GPU_BUFFER_INDEX : desc->usage;
    buffer->memory = memory;

    cir_mutex_lock(&gpu->lock);
    const bool is_made = gpu->backend->create_buffer(gpu, buffer, desc->data, error);
    cir_mutex_unlock(&gpu->lock);
    if (!is_made) {
        cir_gpu_retire(gpu, CIR_GPU_KIND_BUFFER, handle);
        return (CirGpuBuffer){0};
    }
    return (CirGpuBuffer){handle.index, handle.generation};
}

CirGpuBuffer cir_gpu_create_buffer(CirGpu *gpu, const CirGpuBufferDesc *desc, CirError *error)
{
    return cir_gpu_create_buffer_in(gpu, CIR_GPU_MEMORY_DEVICE, desc, error);
}

void cir_gpu_destroy_buffer(CirGpu *gpu, CirGpuBuffer buffer)
{
    const CirGpuHandle handle = CIR_GPU_UNTYPED(buffer);
    const CirGpuBufferObject *object =
        handle.generation == 0 ? NULL : cir_gpu_resolve(gpu, CIR_GPU_KIND_BUFFER, handle);
    if (object == NULL) {
        return;
    }
    if (object->memory == CIR_GPU_MEMORY_TRANSIENT) {
        cir_gpu_report(gpu, "transient memory cannot be destroyed");
        return;
    }
    cir_gpu_retire(gpu, CIR_GPU_KIND_BUFFER, handle);
}

CirGpuBufferObject *cir_gpu_resolve_range(CirGpu *gpu, CirGpuRange *range)
{
    CirGpuBufferObject *buffer =
        cir_gpu_resolve(gpu, CIR_GPU_KIND_BUFFER, CIR_GPU_UNTYPED(range->buffer));
    if (buffer == NULL) {
        return NULL;
    }
    if (range->offset >= buffer->size || range->size > buffer->size - range->offset) {
        cir_gpu_report(gpu, "%zu bytes at %zu are outside '%s', which has %zu", range->size,
                       range->offset, buffer->object.name, buffer->size);
        return NULL;
    }

    if (range->size == 0) {
        range->size = buffer->size - range->offset;
    }
    return buffer;
}
