// A back end that draws nothing. It follows the state of each resource, and can log its commands.
//
// Vulkan's synchronisation checks miss hazards on the targets of dynamic rendering, so this is
// where a missing barrier is caught.
#include "gpu/null/null.h"

enum {
    HEAP_ALIGNMENT = 256
};

// The device

// What a usual desktop GPU offers.
static uint32_t format_usage(const CirPixelFormatInfo *format)
{
    const uint32_t read = CIR_GPU_TEXTURE_SAMPLED | CIR_GPU_TEXTURE_FILTERED;
    const uint32_t drawn = CIR_GPU_TEXTURE_COLOR_TARGET | CIR_GPU_TEXTURE_BLENDED;
    const uint32_t raw = CIR_GPU_TEXTURE_STORAGE | CIR_GPU_TEXTURE_TEXELS;

    switch (format->pixel_class) {
    case CIR_PIXEL_CLASS_COLOR:
        return read | drawn | CIR_GPU_TEXTURE_BLITTED | (format->is_srgb ? 0 : raw);
    case CIR_PIXEL_CLASS_INTEGER:
        return CIR_GPU_TEXTURE_SAMPLED | CIR_GPU_TEXTURE_COLOR_TARGET | CIR_GPU_TEXTURE_BLITTED |
               raw;
    case CIR_PIXEL_CLASS_DEPTH:
        return read | CIR_GPU_TEXTURE_DEPTH_TARGET;
    default:
        return read;
    }
}

static bool open_device(CirGpu *gpu, const CirGpuDesc *desc, CirError *error)
{
    (void)error;
    ((CirNullDevice *)gpu)->log = desc->log;
    gpu->info = (CirGpuInfo){
        .name = "null",
        .has_block_compression = true,
        .has_tessellation = true,
        .has_depth_clamp = true,
        .back_buffer_format = CIR_PIXEL_R8G8B8A8_SRGB,
        .max_texture_side = 16384,
        .max_cube_side = 16384,
        .max_texture_layers = 2048,
        .max_color_targets = CIR_GPU_MAX_COLOR_TARGETS,
        .max_anisotropy = 16,
        .max_samples = 8,
        .sample_counts = 1 | 2 | 4 | 8,
        .max_texel_count = 1 << 27,
        .max_uniform_range = 1 << 16,
        .max_storage_range = 1 << 27,
        .buffer_alignment = 256,
        .max_group_count = {65535, 65535, 65535},
        .max_group_size = {1024, 1024, 64},
        .max_group_invocations = 1024,
    };
    for (CirPixelFormat format = 0; format < CIR_PIXEL_FORMAT_COUNT; format++) {
        gpu->format_usages[format] = format_usage(cir_pixel_format_info(format));
    }
    return true;
}

static void measure_memory(const CirGpu *gpu, CirGpuStats *stats)
{
    stats->used_bytes = ((const CirNullDevice *)gpu)->used_bytes;
    stats->reserved_bytes = stats->used_bytes;
}

// Resources

static uint64_t size_of(const CirGpuTextureObject *texture)
{
    return texture->samples * cir_pixel_texture_size(texture->format, texture->width,
                                                     texture->height, texture->layer_count,
                                                     texture->mip_count);
}

static CirGpuNeeds texture_needs(CirGpu *gpu, const CirGpuTextureObject *texture)
{
    (void)gpu;
    return (CirGpuNeeds){size_of(texture), HEAP_ALIGNMENT, 1};
}

static bool create_texture(CirGpu *gpu, CirGpuTextureObject *base, const void *data,
                           CirError *error)
{
    CirNullTexture *texture = (CirNullTexture *)base;
    const uint32_t count = base->mip_count * base->layer_count;
    texture->states = cir_heap_allocate(gpu->heap, count * sizeof *texture->states);
    if (texture->states == NULL) {
        return cir_fail_memory(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        texture->states[i].state = data == NULL ? CIR_GPU_STATE_NONE : CIR_GPU_STATE_SAMPLED;
    }

    texture->size = size_of(base);
    CirNullHeap *heap = (CirNullHeap *)base->heap;
    if (heap == NULL) {
        ((CirNullDevice *)gpu)->used_bytes += texture->size;
    } else {
        texture->next_in_heap = heap->textures;
        heap->textures = texture;
    }
    return true;
}

static void destroy_texture(CirGpu *gpu, CirNullTexture *texture)
{
    if (texture->states == NULL) {
        return;
    }
    cir_heap_free(gpu->heap, texture->states);

    CirNullHeap *heap = (CirNullHeap *)texture->texture.heap;
    if (heap == NULL) {
        ((CirNullDevice *)gpu)->used_bytes -= texture->size;
        return;
    }

    CirNullTexture **link = &heap->textures;
    while (*link != texture) {
        link = &(*link)->next_in_heap;
    }
    *link = texture->next_in_heap;
}

static bool create_heap(CirGpu *gpu, CirGpuHeapObject *heap, CirError *error)
{
    (void)error;
    ((CirNullDevice *)gpu)->used_bytes += heap->needs.size;
    return true;
}

static bool create_buffer(CirGpu *gpu, CirGpuBufferObject *buffer, const void *data,
                          CirError *error)
{
    const bool is_mapped = buffer->memory != CIR_GPU_MEMORY_DEVICE;
    ((CirNullBuffer *)buffer)->state.is_readable_anywhere = is_mapped || data != NULL;
    ((CirNullDevice *)gpu)->used_bytes += buffer->size;

    buffer->mapped = is_mapped ? cir_heap_allocate(gpu->heap, buffer->size) : NULL;
    return !is_mapped || buffer->mapped != NULL || cir_fail_memory(error);
}

static void destroy(CirGpu *gpu, CirGpuObject *object)
{
    CirNullDevice *device = (CirNullDevice *)gpu;
    if (object->kind == CIR_GPU_KIND_TEXTURE) {
        destroy_texture(gpu, (CirNullTexture *)object);
    } else if (object->kind == CIR_GPU_KIND_HEAP) {
        device->used_bytes -= ((CirGpuHeapObject *)object)->needs.size;
    } else if (object->kind == CIR_GPU_KIND_BUFFER) {
        device->used_bytes -= ((CirGpuBufferObject *)object)->size;
        cir_heap_free(gpu->heap, ((CirGpuBufferObject *)object)->mapped);
    }
}

// What is left has nothing to do without a device.

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

static void close_device(CirGpu *gpu)
{
}

static bool succeed(CirGpu *gpu, CirError *error)
{
    return true;
}

static bool create_view(CirGpu *gpu, CirGpuView *view, CirError *error)
{
    return true;
}

static bool create_sampler(CirGpu *gpu, CirGpuObject *sampler, const CirSamplerDesc *desc,
                           CirError *error)
{
    return true;
}

static bool create_pipeline(CirGpu *gpu, CirGpuPipelineObject *pipeline,
                            const CirGpuPipelineDesc *desc, CirError *error)
{
    return true;
}

static void read_timings(CirGpu *gpu, uint32_t lane, CirGpuTimings *timings)
{
}

static void begin_scope(CirGpuCommands *commands, const char *name, uint32_t timestamp)
{
}

static void end_scope(CirGpuCommands *commands, uint32_t timestamp)
{
}

static void read_texture(CirGpuCommands *commands, CirGpuTextureObject *texture, uint32_t mip,
                         uint32_t layer, CirGpuBufferObject *target)
{
}

static void read_buffer(CirGpuCommands *commands, CirGpuBufferObject *buffer, size_t offset,
                        CirGpuBufferObject *target)
{
}

static bool finish_read(CirGpu *gpu, CirGpuBufferObject *target, CirPixelFormat format,
                        CirError *error)
{
    return true;
}

// NOLINTEND(misc-unused-parameters)

const CirGpuBackend cir_gpu_null_backend = {
    .device_size = sizeof(CirNullDevice),
    .commands_size = sizeof(CirNullCommands),
    .object_sizes =
        {
            [CIR_GPU_KIND_TEXTURE] = sizeof(CirNullTexture),
            [CIR_GPU_KIND_SAMPLER] = sizeof(CirGpuObject),
            [CIR_GPU_KIND_BUFFER] = sizeof(CirNullBuffer),
            [CIR_GPU_KIND_PIPELINE] = sizeof(CirGpuPipelineObject),
            [CIR_GPU_KIND_HEAP] = sizeof(CirNullHeap),
            [CIR_GPU_KIND_VIEW] = sizeof(CirGpuView),
        },
    .open = open_device,
    .close = close_device,
    .save_pipeline_cache = succeed,
    .measure_memory = measure_memory,
    .create_texture = create_texture,
    .create_sampler = create_sampler,
    .create_buffer = create_buffer,
    .create_pipeline = create_pipeline,
    .create_heap = create_heap,
    .create_view = create_view,
    .texture_needs = texture_needs,
    .destroy = destroy,
    .wait_for_lane = succeed,
    .wait_idle = succeed,
    .read_timings = read_timings,
    .begin = cir_null_begin,
    .submit = cir_null_submit,
    .free_commands = cir_null_free_commands,
    .barriers = cir_null_barriers,
    .clear = cir_null_clear,
    .copy = cir_null_copy,
    .begin_pass = cir_null_begin_pass,
    .end_pass = cir_null_end_pass,
    .set_viewport = cir_null_set_viewport,
    .set_scissor = cir_null_set_scissor,
    .clear_area = cir_null_clear_area,
    .bind = cir_null_bind,
    .draw = cir_null_draw,
    .dispatch = cir_null_dispatch,
    .begin_scope = begin_scope,
    .end_scope = end_scope,
    .read_texture = read_texture,
    .read_buffer = read_buffer,
    .finish_read = finish_read,
};
