// Notes what is bound. This is the one place where redundant state is filtered out.
#include "gpu/device.h"

enum {
    MAX_STRIDE = 2048 // The least that Vulkan lets a device offer.
};

void cir_gpu_bind_pipeline(CirGpuCommands *commands, CirGpuPipeline pipeline)
{
    CirGpuPipelineObject *next =
        cir_gpu_resolve(commands->gpu, CIR_GPU_KIND_PIPELINE, CIR_GPU_UNTYPED(pipeline));
    const CirGpuPipelineObject *previous = commands->bound.pipeline;
    if (next != NULL && next == previous) {
        commands->counts.filtered++;
        return;
    }

    // Slots outlive a change of pipeline only if the layout stays the same.
    if (next == NULL || previous == NULL || next->layout != previous->layout) {
        commands->changes.slot_mask = UINT32_MAX;
    }

    // A pipeline that reads no vertex buffers makes the device forget their strides.
    if (next != NULL && next->vertex_buffer_mask == 0) {
        commands->changes.vertex_buffer_mask = UINT32_MAX;
    }
    commands->bound.pipeline = next;
    commands->changes.pipeline = true;
}

static bool are_equal(const CirGpuBinding *a, const CirGpuBinding *b)
{
    return a->object == b->object && a->sampler == b->sampler && a->view == b->view &&
           a->offset == b->offset && a->size == b->size && a->format == b->format;
}

// A binding that could not be looked up empties the slot, so that no draw uses the old one.
static void bind_slot(CirGpuCommands *commands, uint32_t slot, CirGpuBinding binding)
{
    if (slot >= CIR_GPU_MAX_SLOTS) {
        cir_gpu_report(commands->gpu, "there is no slot %u", slot);
        return;
    }

    CirGpuBinding *bound = &commands->bound.slots[slot];
    if (are_equal(bound, &binding)) {
        commands->counts.filtered++;
        return;
    }
    *bound = binding;
    commands->changes.slot_mask |= 1U << slot;
}

void cir_gpu_bind_buffer(CirGpuCommands *commands, uint32_t slot, CirGpuRange range)
{
    CirGpuObject *buffer = (CirGpuObject *)cir_gpu_resolve_range(commands->gpu, &range);
    bind_slot(commands, slot, (CirGpuBinding){buffer, .offset = range.offset, .size = range.size});
}

void cir_gpu_bind_texel_buffer(CirGpuCommands *commands, uint32_t slot, CirGpuRange range,
                               CirPixelFormat format)
{
    CirGpu *gpu = commands->gpu;
    CirGpuObject *buffer = (CirGpuObject *)cir_gpu_resolve_range(gpu, &range);
    const CirPixelFormatInfo *info = cir_pixel_format_info(format);
    const bool is_known = cir_gpu_supports(gpu, format, CIR_GPU_TEXTURE_TEXELS);
    const size_t count = is_known ? range.size / info->block_bytes : 0;
    if (buffer != NULL && (count == 0 || count > gpu->info.max_texel_count)) {
        cir_gpu_report(gpu, "%zu bytes of '%s' cannot be texels of '%s'", range.size, buffer->name,
                       info->name);
        buffer = NULL;
    }

    const CirGpuBinding binding = {buffer, .offset = range.offset,
                                   .size = count * info->block_bytes, .format = format};
    bind_slot(commands, slot, binding);
}

static CirGpuBinding resolve_image(CirGpuCommands *commands, CirGpuTexture handle, CirGpuPart part,
                                   bool is_stencil)
{
    CirGpu *gpu = commands->gpu;
    CirGpuTextureObject *texture =
        cir_gpu_resolve(gpu, CIR_GPU_KIND_TEXTURE, CIR_GPU_UNTYPED(handle));
    CirGpuView wanted = {.texture = texture, .part = part, .is_stencil = is_stencil};
    if (texture == NULL || !cir_gpu_resolve_part(gpu, texture, &wanted.part)) {
        return (CirGpuBinding){0};
    }
    if (is_stencil && texture->format != CIR_PIXEL_D24S8) {
        cir_gpu_report(gpu, "'%s' has no stencil", texture->object.name);
        return (CirGpuBinding){0};
    }

    if (part.layer_count != 1) {
        const bool has_all = wanted.part.layer_count == texture->layer_count;
        wanted.shape = has_all ? texture->shape : CIR_TEXTURE_ARRAY;
    }
    CirGpuView *view = cir_gpu_view(gpu, &wanted, &commands->failure);
    return (CirGpuBinding){.object = view == NULL ? NULL : &texture->object, .view = view};
}

static void bind_sampled(CirGpuCommands *commands, uint32_t slot, CirGpuBinding binding,
                         CirGpuSampler sampler)
{
    binding.sampler =
        cir_gpu_resolve(commands->gpu, CIR_GPU_KIND_SAMPLER, CIR_GPU_UNTYPED(sampler));
    bind_slot(commands, slot, binding);
}

void cir_gpu_bind_texture_part(CirGpuCommands *commands, uint32_t slot, CirGpuTexture texture,
                               CirGpuPart part, CirGpuSampler sampler)
{
    bind_sampled(commands, slot, resolve_image(commands, texture, part, false), sampler);
}

void cir_gpu_bind_stencil_part(CirGpuCommands *commands, uint32_t slot, CirGpuTexture texture,
                               CirGpuPart part, CirGpuSampler sampler)
{
    bind_sampled(commands, slot, resolve_image(commands, texture, part, true), sampler);
}

void cir_gpu_bind_texture(CirGpuCommands *commands, uint32_t slot, CirGpuTexture texture,
                          CirGpuSampler sampler)
{
    cir_gpu_bind_texture_part(commands, slot, texture, (CirGpuPart){0}, sampler);
}

void cir_gpu_bind_storage_part(CirGpuCommands *commands, uint32_t slot, CirGpuTexture texture,
                               CirGpuPart part)
{
    part.mip_count = 1;
    bind_slot(commands, slot, resolve_image(commands, texture, part, false));
}

void cir_gpu_bind_storage_image(CirGpuCommands *commands, uint32_t slot, CirGpuTexture texture)
{
    cir_gpu_bind_storage_part(commands, slot, texture, (CirGpuPart){0});
}

// Gives whether the stream changed.
static bool bind_stream(CirGpuCommands *commands, CirGpuStream *stream, CirGpuRange range,
                        uint32_t stride, CirGpuBufferUsage usage)
{
    CirGpuBufferObject *buffer = cir_gpu_resolve_range(commands->gpu, &range);
    if (buffer != NULL && ((buffer->usage & usage) == 0 || stride > MAX_STRIDE)) {
        cir_gpu_report(commands->gpu, "'%s' cannot give %s of %u bytes", buffer->object.name,
                       usage == CIR_GPU_BUFFER_INDEX ? "indices" : "vertices", stride);
        buffer = NULL;
    }
    if (stream->buffer == buffer && stream->offset == range.offset && stream->stride == stride) {
        commands->counts.filtered++;
        return false;
    }

    *stream = (CirGpuStream){buffer, range.offset, stride};
    return true;
}

void cir_gpu_bind_vertex_buffer(CirGpuCommands *commands, uint32_t index, CirGpuBuffer buffer,
                                size_t offset, uint32_t stride)
{
    if (index >= CIR_GPU_MAX_VERTEX_BUFFERS) {
        cir_gpu_report(commands->gpu, "there is no vertex buffer %u", index);
        return;
    }
    if (bind_stream(commands, &commands->bound.vertices[index], (CirGpuRange){buffer, offset},
                    stride, CIR_GPU_BUFFER_VERTEX)) {
        commands->changes.vertex_buffer_mask |= 1U << index;
    }
}

void cir_gpu_bind_index_buffer(CirGpuCommands *commands, CirGpuBuffer buffer, size_t offset,
                               uint32_t index_size)
{
    if ((index_size != 2 && index_size != 4) || offset % index_size != 0) {
        cir_gpu_report(commands->gpu, "indices of %u bytes cannot start at %zu", index_size,
                       offset);
        commands->bound.indices = (CirGpuStream){0};
        return;
    }
    if (bind_stream(commands, &commands->bound.indices, (CirGpuRange){buffer, offset}, index_size,
                    CIR_GPU_BUFFER_INDEX)) {
        commands->changes.indices = true;
    }
}

void cir_gpu_set_cull(CirGpuCommands *commands, CirGpuCull cull, bool clockwise)
{
    if (commands->bound.cull == cull && commands->bound.clockwise == clockwise) {
        commands->counts.filtered++;
        return;
    }
    commands->bound.cull = cull;
    commands->bound.clockwise = clockwise;
    commands->changes.cull = true;
}

void cir_gpu_set_depth_bias(CirGpuCommands *commands, CirGpuDepthBias bias)
{
    CirGpuDepthBias *set = &commands->bound.depth_bias;
    if (set->constant == bias.constant && set->slope == bias.slope && set->limit == bias.limit) {
        commands->counts.filtered++;
        return;
    }
    *set = bias;
    commands->changes.depth_bias = true;
}

void cir_gpu_set_stencil_reference(CirGpuCommands *commands, uint32_t reference)
{
    if (commands->bound.stencil_reference == reference) {
        commands->counts.filtered++;
        return;
    }
    commands->bound.stencil_reference = reference;
    commands->changes.stencil_reference = true;
}
