// Checks descriptions of textures, samplers and buffers, and has the back end make them.
#include "base/name.h"
#include "gpu/device.h"

// In the order of CirGpuTextureUsage's bits.
static const char *const usage_words[] = {
    "sampled", "filtered", "a colour target", "blended", "a depth target", "a storage image",
};

static CirGpuTextureDesc with_defaults(CirGpuTextureDesc desc)
{
    if (desc.name == NULL) {
        desc.name = "texture";
    }
    if (desc.layer_count == 0) {
        desc.layer_count = desc.shape == CIR_TEXTURE_CUBE ? 6 : 1;
    }
    if (desc.mip_count == 0) {
        desc.mip_count = 1;
    }
    if (desc.usage == 0 || (desc.usage & CIR_GPU_TEXTURE_FILTERED) != 0) {
        desc.usage |= CIR_GPU_TEXTURE_SAMPLED;
    }
    return desc;
}

static bool check_size(const CirGpu *gpu, const CirGpuTextureDesc *desc, CirError *error)
{
    const bool is_cube = desc->shape == CIR_TEXTURE_CUBE;
    const uint32_t max_side = is_cube ? gpu->info.max_cube_side : gpu->info.max_texture_side;
    if (CIR_MIN(desc->width, desc->height) == 0 || CIR_MAX(desc->width, desc->height) > max_side) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "'%s' is %ux%u; on this device each side must be from 1 to %u", desc->name,
                        desc->width, desc->height, max_side);
    }
    if (is_cube && (desc->width != desc->height || desc->layer_count != 6)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "'%s' is a cube, so it must have six square faces", desc->name);
    }

    const uint32_t max_layers = desc->shape == CIR_TEXTURE_2D ? 1 : gpu->info.max_texture_layers;
    if (desc->layer_count > max_layers) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "'%s' has %u layers; it may have at most %u", desc->name, desc->layer_count,
                        max_layers);
    }

    const uint32_t max_mips = cir_mip_count(desc->width, desc->height);
    if (desc->mip_count > max_mips) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "'%s' has %u mip levels; its size allows %u", desc->name, desc->mip_count,
                        max_mips);
    }
    return true;
}

static bool check_usage(const CirGpu *gpu, const CirGpuTextureDesc *desc, CirError *error)
{
    for (uint32_t bit = 0; bit < CIR_COUNT(usage_words); bit++) {
        if ((desc->usage >> bit & 1) != 0 && !cir_gpu_supports(gpu, desc->format, 1U << bit)) {
            return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                            "'%s' is '%s', which cannot be %s on this device; use another format",
                            desc->name, cir_pixel_format_info(desc->format)->name,
                            usage_words[bit]);
        }
    }

    const uint32_t written =
        CIR_GPU_TEXTURE_COLOR_TARGET | CIR_GPU_TEXTURE_DEPTH_TARGET | CIR_GPU_TEXTURE_STORAGE;
    if ((desc->usage & written) != 0 && (desc->shape != CIR_TEXTURE_2D || desc->mip_count > 1)) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "'%s' is drawn to, so it must be 2D with one mip level", desc->name);
    }
    return true;
}

static bool check_data(const CirGpuTextureDesc *desc, CirError *error)
{
    if (desc->data == NULL) {
        return true;
    }
    if ((desc->usage & CIR_GPU_TEXTURE_SAMPLED) == 0 ||
        cir_pixel_format_info(desc->format)->pixel_class == CIR_PIXEL_CLASS_DEPTH) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "'%s' has initial data, so it must be a sampled colour texture",
                        desc->name);
    }

    const size_t size = cir_pixel_texture_size(desc->format, desc->width, desc->height,
                                               desc->layer_count, desc->mip_count);
    if (desc->data_size != size) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "'%s' has %zu bytes of data, but its size and format need %zu", desc->name,
                        desc->data_size, size);
    }
    return true;
}

CirGpuTexture cir_gpu_create_texture(CirGpu *gpu, const CirGpuTextureDesc *desc, CirError *error)
{
    const CirGpuTextureDesc full = with_defaults(*desc);
    if (!check_size(gpu, &full, error) || !check_usage(gpu, &full, error) ||
        !check_data(&full, error)) {
        return (CirGpuTexture){0};
    }

    CirGpuHandle handle;
    CirGpuTextureObject *texture =
        cir_gpu_new_object(gpu, CIR_GPU_KIND_TEXTURE, full.name, &handle, error);
    if (texture == NULL) {
        return (CirGpuTexture){0};
    }

    texture->shape = full.shape;
    texture->format = full.format;
    texture->width = full.width;
    texture->height = full.height;
    texture->layer_count = full.layer_count;
    texture->mip_count = full.mip_count;
    texture->usage = full.usage;
    if (!gpu->backend->create_texture(gpu, texture, full.data, error)) {
        cir_gpu_retire(gpu, CIR_GPU_KIND_TEXTURE, handle);
        return (CirGpuTexture){0};
    }
    return (CirGpuTexture){handle.index, handle.generation};
}

void cir_gpu_destroy_texture(CirGpu *gpu, CirGpuTexture texture)
{
    if (texture.generation != 0 && texture.index == gpu->back_buffer.index) {
        cir_gpu_report(gpu, "the back buffer cannot be destroyed");
        return;
    }
    cir_gpu_retire(gpu, CIR_GPU_KIND_TEXTURE, CIR_GPU_UNTYPED(texture));
}

static bool is_sampler(const CirSamplerDesc *desc)
{
    return desc->filter <= CIR_FILTER_NEAREST && desc->mip_filter <= CIR_MIP_FILTER_NONE &&
           desc->wrap_u <= CIR_WRAP_MIRROR && desc->wrap_v <= CIR_WRAP_MIRROR &&
           desc->compare <= CIR_COMPARE_NEVER;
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
    const CirMapValue *known = cir_map_find(&gpu->samplers, key);
    if (known != NULL) {
        const uint32_t index = (uint32_t)known->number;
        return (CirGpuSampler){index, gpu->objects.entries.items[index].generation};
    }

    CirGpuHandle handle;
    CirGpuObject *sampler = cir_gpu_new_object(gpu, CIR_GPU_KIND_SAMPLER, NULL, &handle, error);
    if (sampler == NULL) {
        return (CirGpuSampler){0};
    }

    bool is_made = gpu->backend->create_sampler(gpu, sampler, &wanted, error);
    if (is_made && !cir_map_put(&gpu->samplers, key, (CirMapValue){.number = handle.index})) {
        is_made = cir_fail_memory(error);
    }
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
    if (!gpu->backend->create_buffer(gpu, buffer, desc->data, error)) {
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
