// Binding, drawing and dispatching. This is the one place where redundant state is filtered out.
//
// A bind only notes what changed. A draw checks and sends the changes that its pipeline reads, and
// leaves the others for a later draw.
#include <string.h>

#include "gpu/device.h"

enum {
    MAX_STRIDE = 2048 // The least that Vulkan lets a device offer.
};

// Binding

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

// A binding that could not be looked up empties the slot, so that no draw uses the old one.
static void bind_slot(CirGpuCommands *commands, uint32_t slot, CirGpuBinding binding)
{
    if (slot >= CIR_GPU_MAX_SLOTS) {
        cir_gpu_report(commands->gpu, "there is no slot %u", slot);
        return;
    }

    CirGpuBinding *bound = &commands->bound.slots[slot];
    if (memcmp(bound, &binding, sizeof binding) == 0) {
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

void cir_gpu_bind_texture(CirGpuCommands *commands, uint32_t slot, CirGpuTexture texture,
                          CirGpuSampler sampler)
{
    const CirGpuBinding binding = {
        .object = cir_gpu_resolve(commands->gpu, CIR_GPU_KIND_TEXTURE, CIR_GPU_UNTYPED(texture)),
        .sampler = cir_gpu_resolve(commands->gpu, CIR_GPU_KIND_SAMPLER, CIR_GPU_UNTYPED(sampler)),
    };
    bind_slot(commands, slot, binding);
}

void cir_gpu_bind_storage_image(CirGpuCommands *commands, uint32_t slot, CirGpuTexture texture)
{
    const CirGpuBinding binding = {
        .object = cir_gpu_resolve(commands->gpu, CIR_GPU_KIND_TEXTURE, CIR_GPU_UNTYPED(texture)),
    };
    bind_slot(commands, slot, binding);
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

// Checking

static bool is_texture_for(const CirGpuBinding *binding, CirGpuTextureUsage usage)
{
    const CirGpuTextureObject *texture = (const CirGpuTextureObject *)binding->object;
    const bool needs_sampler = usage == CIR_GPU_TEXTURE_SAMPLED;
    return binding->object->kind == CIR_GPU_KIND_TEXTURE && (texture->usage & usage) != 0 &&
           (binding->sampler != NULL) == needs_sampler;
}

static bool is_buffer_for(const CirGpuBinding *binding, CirGpuBufferUsage usage)
{
    const CirGpuBufferObject *buffer = (const CirGpuBufferObject *)binding->object;
    return binding->object->kind == CIR_GPU_KIND_BUFFER && (buffer->usage & usage) != 0;
}

static bool suits_slot(const CirGpuBinding *binding, CirGpuSlotKind kind)
{
    switch (kind) {
    case CIR_GPU_SLOT_UNIFORM_BUFFER:
        return is_buffer_for(binding, CIR_GPU_BUFFER_UNIFORM);
    case CIR_GPU_SLOT_STORAGE_BUFFER:
        return is_buffer_for(binding, CIR_GPU_BUFFER_STORAGE);
    case CIR_GPU_SLOT_TEXTURE:
        return is_texture_for(binding, CIR_GPU_TEXTURE_SAMPLED);
    default:
        return is_texture_for(binding, CIR_GPU_TEXTURE_STORAGE);
    }
}

static bool check_slot(CirGpuCommands *commands, uint32_t slot)
{
    CirGpu *gpu = commands->gpu;
    const CirGpuPipelineObject *pipeline = commands->bound.pipeline;
    const CirGpuBinding *binding = &commands->bound.slots[slot];
    if (binding->object == NULL) {
        return cir_gpu_misuse(gpu, "slot %u of '%s' is empty", slot, pipeline->object.name);
    }
    if (!suits_slot(binding, pipeline->slots[slot])) {
        return cir_gpu_misuse(gpu, "'%s' does not suit slot %u of '%s'", binding->object->name,
                              slot, pipeline->object.name);
    }

    const bool is_uniform = pipeline->slots[slot] == CIR_GPU_SLOT_UNIFORM_BUFFER;
    const uint32_t most = is_uniform ? gpu->info.max_uniform_range : gpu->info.max_storage_range;
    if (binding->size > most || binding->offset % gpu->info.buffer_alignment != 0) {
        return cir_gpu_misuse(gpu, "slot %u of '%s' has %zu bytes at %zu: too many, or misaligned",
                              slot, pipeline->object.name, binding->size, binding->offset);
    }
    return true;
}

// Whether the stream's buffer holds `count` items, of which `size` bytes each are read.
static bool stream_holds(const CirGpuStream *stream, uint64_t count, uint32_t size)
{
    return stream->buffer != NULL && (stream->stride == 0 || stream->stride >= size) &&
           stream->offset + (count - 1) * stream->stride + size <= stream->buffer->size;
}

static bool check_streams(CirGpuCommands *commands, const CirGpuDraw *draw, bool is_indexed)
{
    const CirGpuBound *bound = &commands->bound;
    const CirGpuPipelineObject *pipeline = bound->pipeline;
    const uint64_t end = (uint64_t)draw->first + draw->count;
    if (is_indexed && !stream_holds(&bound->indices, end, bound->indices.stride)) {
        return cir_gpu_misuse(commands->gpu, "the index buffer of '%s' is missing or too short",
                              pipeline->object.name);
    }

    // Which vertices the indices name is known only to the device.
    const uint64_t vertex_end = is_indexed ? 1 : end;
    const uint64_t instance_end = (uint64_t)draw->first_instance + draw->instance_count;
    for (uint32_t mask = pipeline->vertex_buffer_mask; mask != 0;) {
        const uint32_t index = cir_gpu_take_bit(&mask);
        const bool per_instance = (pipeline->instance_buffer_mask >> index & 1) != 0;
        if (!stream_holds(&bound->vertices[index], per_instance ? instance_end : vertex_end,
                          pipeline->vertex_sizes[index])) {
            return cir_gpu_misuse(commands->gpu, "vertex buffer %u of '%s' is missing or too short",
                                  index, pipeline->object.name);
        }
    }
    return true;
}

static bool check_pipeline(CirGpuCommands *commands, bool is_compute)
{
    if (!cir_gpu_expect_pass(commands, !is_compute, is_compute ? "a dispatch" : "a draw")) {
        return false;
    }

    const CirGpuPipelineObject *pipeline = commands->bound.pipeline;
    if (pipeline == NULL || pipeline->is_compute != is_compute) {
        return cir_gpu_misuse(commands->gpu, "no %s pipeline is bound",
                              is_compute ? "compute" : "graphics");
    }
    if (!is_compute &&
        memcmp(pipeline->formats, commands->pass_formats, sizeof pipeline->formats) != 0) {
        return cir_gpu_misuse(commands->gpu, "'%s' was made for other targets than this pass has",
                              pipeline->object.name);
    }

    for (uint32_t mask = commands->changes.slot_mask & pipeline->slot_mask; mask != 0;) {
        if (!check_slot(commands, cir_gpu_take_bit(&mask))) {
            return false;
        }
    }
    return true;
}

// Drawing

static void send_changes(CirGpuCommands *commands, bool is_indexed)
{
    const CirGpuPipelineObject *pipeline = commands->bound.pipeline;
    CirGpuChanges *pending = &commands->changes;
    const CirGpuChanges sent = {
        .slot_mask = pending->slot_mask & pipeline->slot_mask,
        .vertex_buffer_mask = pending->vertex_buffer_mask & pipeline->vertex_buffer_mask,
        .pipeline = pending->pipeline,
        .indices = pending->indices && is_indexed,
        .cull = pending->cull && !pipeline->is_compute,
    };
    commands->gpu->backend->bind(commands, &commands->bound, sent);

    pending->slot_mask &= ~sent.slot_mask;
    pending->vertex_buffer_mask &= ~sent.vertex_buffer_mask;
    pending->pipeline = false;
    pending->indices &= !sent.indices;
    pending->cull &= !sent.cull;
}

static void record_draw(CirGpuCommands *commands, CirGpuDraw draw, bool is_indexed)
{
    draw.instance_count = CIR_MAX(draw.instance_count, 1);
    if (draw.count == 0 || !check_pipeline(commands, false) ||
        !check_streams(commands, &draw, is_indexed)) {
        return;
    }

    send_changes(commands, is_indexed);
    commands->gpu->backend->draw(commands, &draw, is_indexed);

    commands->counts.draws++;
    if (commands->bound.pipeline->topology == CIR_GPU_TRIANGLES) {
        commands->counts.triangles += (uint64_t)(draw.count / 3) * draw.instance_count;
    }
}

void cir_gpu_draw(CirGpuCommands *commands, const CirGpuDraw *draw)
{
    record_draw(commands, *draw, false);
}

void cir_gpu_draw_indexed(CirGpuCommands *commands, const CirGpuDraw *draw)
{
    record_draw(commands, *draw, true);
}

void cir_gpu_dispatch(CirGpuCommands *commands, uint32_t x, uint32_t y, uint32_t z)
{
    if (!check_pipeline(commands, true)) {
        return;
    }

    const uint32_t *most = commands->gpu->info.max_group_count;
    if (x > most[0] || y > most[1] || z > most[2]) {
        cir_gpu_report(commands->gpu, "'%s' cannot run in %ux%ux%u groups on this device",
                       commands->bound.pipeline->object.name, x, y, z);
        return;
    }

    send_changes(commands, false);
    commands->gpu->backend->dispatch(commands, x, y, z);
    commands->counts.dispatches++;
}
