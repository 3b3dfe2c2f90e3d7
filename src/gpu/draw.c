// Drawing and dispatching.
//
// A bind only notes what changed. A draw checks and sends the changes that its pipeline reads, and
// leaves the others for a later draw.
#include <string.h>

#include "gpu/device.h"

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
    return binding->object->kind == CIR_GPU_KIND_BUFFER && (buffer->usage & usage) != 0 &&
           (binding->format != CIR_PIXEL_NONE) == (usage == CIR_GPU_BUFFER_TEXELS);
}

static bool suits_slot(const CirGpuBinding *binding, CirGpuSlotKind kind)
{
    switch (kind) {
    case CIR_GPU_SLOT_UNIFORM_BUFFER:
        return is_buffer_for(binding, CIR_GPU_BUFFER_UNIFORM);
    case CIR_GPU_SLOT_STORAGE_BUFFER:
        return is_buffer_for(binding, CIR_GPU_BUFFER_STORAGE);
    case CIR_GPU_SLOT_TEXEL_BUFFER:
        return is_buffer_for(binding, CIR_GPU_BUFFER_TEXELS);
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

static bool check_targets(CirGpuCommands *commands, const CirGpuPipelineObject *pipeline)
{
    const CirGpuOpenPass *pass = &commands->pass;
    if (memcmp(pipeline->formats, pass->formats, sizeof pipeline->formats) != 0 ||
        pipeline->samples != pass->samples) {
        return cir_gpu_misuse(commands->gpu, "'%s' was made for other targets than this pass has",
                              pipeline->object.name);
    }
    if ((pipeline->writes_depth && pass->keeps_depth) ||
        (pipeline->writes_stencil && pass->keeps_stencil)) {
        return cir_gpu_misuse(commands->gpu, "'%s' writes depth or stencil that is read-only",
                              pipeline->object.name);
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
    if (!is_compute && !check_targets(commands, pipeline)) {
        return false;
    }

    for (uint32_t mask = commands->changes.slot_mask & pipeline->slot_mask; mask != 0;) {
        if (!check_slot(commands, cir_gpu_take_bit(&mask))) {
            return false;
        }
    }
    return true;
}

// Drawing

static bool send_changes(CirGpuCommands *commands, bool is_indexed)
{
    const CirGpuPipelineObject *pipeline = commands->bound.pipeline;
    CirGpuChanges *pending = &commands->changes;
    const CirGpuChanges sent = {
        .slot_mask = pending->slot_mask & pipeline->slot_mask,
        .vertex_buffer_mask = pending->vertex_buffer_mask & pipeline->vertex_buffer_mask,
        .pipeline = pending->pipeline,
        .indices = pending->indices && is_indexed,
        .cull = pending->cull && !pipeline->is_compute,
        .depth_bias = pending->depth_bias && !pipeline->is_compute,
        .stencil_reference = pending->stencil_reference && !pipeline->is_compute,
    };
    if (!commands->gpu->backend->bind(commands, &commands->bound, sent)) {
        return false;
    }

    pending->slot_mask &= ~sent.slot_mask;
    pending->vertex_buffer_mask &= ~sent.vertex_buffer_mask;
    pending->pipeline = false;
    pending->indices &= !sent.indices;
    pending->cull &= !sent.cull;
    pending->depth_bias &= !sent.depth_bias;
    pending->stencil_reference &= !sent.stencil_reference;
    return true;
}

static void record_draw(CirGpuCommands *commands, CirGpuDraw draw, bool is_indexed)
{
    draw.instance_count = CIR_MAX(draw.instance_count, 1);
    if (draw.count == 0 || !check_pipeline(commands, false) ||
        !check_streams(commands, &draw, is_indexed) || !send_changes(commands, is_indexed)) {
        return;
    }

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

    if (send_changes(commands, false)) {
        commands->gpu->backend->dispatch(commands, x, y, z);
        commands->counts.dispatches++;
    }
}
