// Checks descriptions of textures and heaps, and has the back end make them.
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
    if (desc.samples == 0) {
        desc.samples = 1;
    }
    desc.usage &= ~(CIR_GPU_TEXTURE_BLITTED | CIR_GPU_TEXTURE_TEXELS);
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
    return true;
}

static bool check_samples(const CirGpu *gpu, const CirGpuTextureDesc *desc, CirError *error)
{
    if (desc->samples == 1) {
        return true;
    }
    if (cir_gpu_sample_count(gpu, desc->samples) != desc->samples) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "'%s' cannot have %u samples on this device; use %u", desc->name,
                        desc->samples, cir_gpu_sample_count(gpu, desc->samples));
    }

    const uint32_t drawn = CIR_GPU_TEXTURE_COLOR_TARGET | CIR_GPU_TEXTURE_DEPTH_TARGET;
    if ((desc->usage & drawn) == 0 || (desc->usage & CIR_GPU_TEXTURE_STORAGE) != 0 ||
        desc->shape != CIR_TEXTURE_2D || desc->mip_count > 1 ||
        cir_pixel_format_info(desc->format)->pixel_class == CIR_PIXEL_CLASS_INTEGER) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "'%s' has several samples, so it must be a 2D target with one mip level, "
                        "and neither a storage image nor of integers",
                        desc->name);
    }
    return true;
}

static bool check_data(const CirGpuTextureDesc *desc, CirError *error)
{
    if (desc->data == NULL) {
        return true;
    }
    if ((desc->usage & CIR_GPU_TEXTURE_SAMPLED) == 0 || desc->samples > 1 ||
        desc->heap.generation != 0 || desc->format == CIR_PIXEL_D24S8) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "'%s' has initial data, so it must be a sampled texture with one "
                        "sample and no stencil, and in no heap",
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

static bool take_description(const CirGpu *gpu, CirGpuTextureObject *texture,
                             const CirGpuTextureDesc *desc, CirError *error)
{
    const CirGpuTextureDesc full = with_defaults(*desc);
    texture->shape = full.shape;
    texture->format = full.format;
    texture->width = full.width;
    texture->height = full.height;
    texture->layer_count = full.layer_count;
    texture->mip_count = full.mip_count;
    texture->usage = full.usage;
    texture->samples = full.samples;
    return check_size(gpu, &full, error) && check_usage(gpu, &full, error) &&
           check_samples(gpu, &full, error) && check_data(&full, error);
}

static bool take_heap(CirGpu *gpu, CirGpuTextureObject *texture, const CirGpuTextureDesc *desc,
                      CirError *error)
{
    if (desc->heap.generation == 0) {
        return true;
    }

    CirGpuHeapObject *heap = cir_gpu_resolve(gpu, CIR_GPU_KIND_HEAP, CIR_GPU_UNTYPED(desc->heap));
    if (heap == NULL) {
        return cir_fail(error, CIR_ERROR_HANDLE, CIR_NOWHERE, "the heap of '%s' is gone",
                        texture->object.name);
    }

    const CirGpuNeeds needs = gpu->backend->texture_needs(gpu, texture);
    const uint64_t offset = desc->heap_offset;
    if (offset > heap->needs.size || needs.size > heap->needs.size - offset ||
        offset % needs.alignment != 0 || heap->needs.alignment % needs.alignment != 0 ||
        (heap->needs.memory_kinds & ~needs.memory_kinds) != 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "'%s' does not fit at byte %llu of the heap '%s'", texture->object.name,
                        (unsigned long long)offset, heap->object.name);
    }

    texture->heap = heap;
    texture->heap_offset = offset;
    return true;
}

static bool build_texture(CirGpu *gpu, CirGpuTextureObject *texture, const void *data,
                          CirError *error)
{
    cir_mutex_lock(&gpu->lock);
    const bool is_made = gpu->backend->create_texture(gpu, texture, data, error);
    cir_mutex_unlock(&gpu->lock);
    return is_made && cir_gpu_add_whole_view(gpu, texture, error);
}

CirGpuTexture cir_gpu_create_texture(CirGpu *gpu, const CirGpuTextureDesc *desc, CirError *error)
{
    CirGpuHandle handle;
    CirGpuTextureObject *texture =
        cir_gpu_new_object(gpu, CIR_GPU_KIND_TEXTURE, desc->name, &handle, error);
    if (texture == NULL) {
        return (CirGpuTexture){0};
    }

    if (!take_description(gpu, texture, desc, error) || !take_heap(gpu, texture, desc, error) ||
        !build_texture(gpu, texture, desc->data, error)) {
        cir_gpu_retire(gpu, CIR_GPU_KIND_TEXTURE, handle);
        return (CirGpuTexture){0};
    }

    if (texture->heap != NULL) {
        texture->heap->texture_count++;
    }
    return (CirGpuTexture){handle.index, handle.generation};
}

void cir_gpu_destroy_texture(CirGpu *gpu, CirGpuTexture texture)
{
    if (texture.generation != 0 && texture.index == gpu->back_buffer.index) {
        cir_gpu_report(gpu, "the back buffer cannot be destroyed");
        return;
    }

    const CirGpuHandle handle = CIR_GPU_UNTYPED(texture);
    const CirGpuTextureObject *object =
        handle.generation == 0 ? NULL : cir_gpu_resolve(gpu, CIR_GPU_KIND_TEXTURE, handle);
    if (object == NULL) {
        return;
    }
    if (object->heap != NULL) {
        object->heap->texture_count--;
    }
    cir_gpu_retire(gpu, CIR_GPU_KIND_TEXTURE, handle);
}

bool cir_gpu_texture_needs(CirGpu *gpu, const CirGpuTextureDesc *desc, CirGpuNeeds *needs,
                           CirError *error)
{
    CirGpuTextureObject texture = {0};
    if (!take_description(gpu, &texture, desc, error)) {
        return false;
    }

    *needs = gpu->backend->texture_needs(gpu, &texture);
    return true;
}

CirGpuHeap cir_gpu_create_heap(CirGpu *gpu, const char *name, CirGpuNeeds needs, CirError *error)
{
    if (needs.size == 0 || needs.alignment == 0 || needs.memory_kinds == 0) {
        cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                 "a heap needs a size, an alignment and a kind of memory");
        return (CirGpuHeap){0};
    }

    CirGpuHandle handle;
    CirGpuHeapObject *heap = cir_gpu_new_object(gpu, CIR_GPU_KIND_HEAP, name, &handle, error);
    if (heap == NULL) {
        return (CirGpuHeap){0};
    }
    heap->needs = needs;

    cir_mutex_lock(&gpu->lock);
    const bool is_made = gpu->backend->create_heap(gpu, heap, error);
    cir_mutex_unlock(&gpu->lock);
    if (!is_made) {
        cir_gpu_retire(gpu, CIR_GPU_KIND_HEAP, handle);
        return (CirGpuHeap){0};
    }
    return (CirGpuHeap){handle.index, handle.generation};
}

void cir_gpu_destroy_heap(CirGpu *gpu, CirGpuHeap heap)
{
    const CirGpuHandle handle = CIR_GPU_UNTYPED(heap);
    const CirGpuHeapObject *object =
        handle.generation == 0 ? NULL : cir_gpu_resolve(gpu, CIR_GPU_KIND_HEAP, handle);
    if (object == NULL) {
        return;
    }
    if (object->texture_count > 0) {
        cir_gpu_report(gpu, "the heap '%s' still holds textures", object->object.name);
        return;
    }
    cir_gpu_retire(gpu, CIR_GPU_KIND_HEAP, handle);
}
