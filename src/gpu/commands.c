// Barriers and clears, and the checks that all commands share.
#include "gpu/device.h"

typedef struct StateRule {
    const char *name;
    uint32_t texture_usage; // What a texture must have been made for.
    bool suits_buffers;
} StateRule;

static const StateRule state_rules[CIR_GPU_STATE_COUNT] = {
    [CIR_GPU_STATE_NONE] = {"none", 0, true},
    [CIR_GPU_STATE_COLOR_TARGET] = {"color_target", CIR_GPU_TEXTURE_COLOR_TARGET, false},
    [CIR_GPU_STATE_DEPTH_TARGET] = {"depth_target", CIR_GPU_TEXTURE_DEPTH_TARGET, false},
    [CIR_GPU_STATE_SAMPLED_GRAPHICS] = {"sampled_graphics", CIR_GPU_TEXTURE_SAMPLED, false},
    [CIR_GPU_STATE_SAMPLED_COMPUTE] = {"sampled_compute", CIR_GPU_TEXTURE_SAMPLED, false},
    [CIR_GPU_STATE_SAMPLED] = {"sampled", CIR_GPU_TEXTURE_SAMPLED, false},
    [CIR_GPU_STATE_STORAGE_COMPUTE] = {"storage_compute", CIR_GPU_TEXTURE_STORAGE, true},
    [CIR_GPU_STATE_STORAGE_GRAPHICS] = {"storage_graphics", CIR_GPU_TEXTURE_STORAGE, true},
    [CIR_GPU_STATE_COPY_SOURCE] = {"copy_source", 0, true},
    [CIR_GPU_STATE_COPY_TARGET] = {"copy_target", 0, true},
    [CIR_GPU_STATE_DEPTH_READ] = {"depth_read", CIR_GPU_TEXTURE_DEPTH_TARGET, false},
};

const char *cir_gpu_state_name(CirGpuState state)
{
    return state < CIR_GPU_STATE_COUNT ? state_rules[state].name : "?";
}

bool cir_gpu_expect_recording(CirGpuCommands *commands, const char *call)
{
    return commands->is_recording || cir_gpu_misuse(commands->gpu, "%s outside a frame", call);
}

bool cir_gpu_expect_pass(CirGpuCommands *commands, bool in_pass, const char *call)
{
    if (!cir_gpu_expect_recording(commands, call)) {
        return false;
    }
    return commands->in_pass == in_pass ||
           cir_gpu_misuse(commands->gpu, "%s %s a pass", call, in_pass ? "outside" : "inside");
}

bool cir_gpu_resolve_area(CirGpu *gpu, CirGpuArea bounds, CirGpuArea *area)
{
    if (area->width == 0 && area->height == 0) {
        *area = bounds;
    }

    const bool fits_across = area->width > 0 && area->x >= bounds.x &&
                             (uint64_t)area->x + area->width <= bounds.x + bounds.width;
    const bool fits_down = area->height > 0 && area->y >= bounds.y &&
                           (uint64_t)area->y + area->height <= bounds.y + bounds.height;
    if (!fits_across || !fits_down) {
        return cir_gpu_misuse(gpu, "an area of %ux%u at %u,%u does not fit in %ux%u at %u,%u",
                              area->width, area->height, area->x, area->y, bounds.width,
                              bounds.height, bounds.x, bounds.y);
    }
    return true;
}

// Barriers

bool cir_gpu_can_be_in(const CirGpuObject *object, CirGpuState state)
{
    if (state >= CIR_GPU_STATE_COUNT) {
        return false;
    }

    const StateRule *rule = &state_rules[state];
    if (object->kind == CIR_GPU_KIND_BUFFER) {
        return rule->suits_buffers;
    }
    const CirGpuTextureObject *texture = (const CirGpuTextureObject *)object;
    return (texture->usage & rule->texture_usage) == rule->texture_usage;
}

static bool touch_back_buffer(CirGpuCommands *commands, const CirGpuBarrier *barrier)
{
    const bool is_copy =
        barrier->after == CIR_GPU_STATE_COPY_SOURCE || barrier->after == CIR_GPU_STATE_COPY_TARGET;
    if (barrier->after != CIR_GPU_STATE_COLOR_TARGET &&
        (!is_copy || barrier->before == CIR_GPU_STATE_NONE)) {
        return cir_gpu_misuse(commands->gpu,
                              "the back buffer can only be a colour target, and later be copied");
    }

    // A later list cannot know what those before it will do.
    if (commands->index == 0 && !commands->touched_back_buffer &&
        barrier->before != CIR_GPU_STATE_NONE) {
        return cir_gpu_misuse(commands->gpu, "the back buffer starts each frame as 'none'");
    }

    commands->touched_back_buffer = true;
    return true;
}

static bool resolve_barrier(CirGpuCommands *commands, const CirGpuBarrier *barrier,
                            CirGpuTransition *transition)
{
    CirGpu *gpu = commands->gpu;
    const bool is_buffer = barrier->buffer.generation != 0;
    CirGpuObject *object =
        is_buffer ? cir_gpu_resolve(gpu, CIR_GPU_KIND_BUFFER, CIR_GPU_UNTYPED(barrier->buffer))
                  : cir_gpu_resolve(gpu, CIR_GPU_KIND_TEXTURE, CIR_GPU_UNTYPED(barrier->texture));
    if (object == NULL) {
        return false;
    }
    if (barrier->after == CIR_GPU_STATE_NONE || !cir_gpu_can_be_in(object, barrier->before) ||
        !cir_gpu_can_be_in(object, barrier->after)) {
        return cir_gpu_misuse(gpu, "'%s' was not made to go from '%s' to '%s'", object->name,
                              cir_gpu_state_name(barrier->before),
                              cir_gpu_state_name(barrier->after));
    }

    CirGpuPart part = barrier->part;
    if (!is_buffer && !cir_gpu_resolve_part(gpu, (CirGpuTextureObject *)object, &part)) {
        return false;
    }

    *transition =
        (CirGpuTransition){object, barrier->before, barrier->after, barrier->discard, part};
    const bool is_back_buffer = !is_buffer && barrier->texture.index == gpu->back_buffer.index;
    return !is_back_buffer || touch_back_buffer(commands, barrier);
}

void cir_gpu_barriers(CirGpuCommands *commands, const CirGpuBarrier *barriers, uint32_t count)
{
    if (!cir_gpu_expect_pass(commands, false, "a barrier")) {
        return;
    }

    CirGpuTransition batch[CIR_GPU_MAX_TRANSITIONS];
    uint32_t batch_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (resolve_barrier(commands, &barriers[i], &batch[batch_count])) {
            batch_count++;
        }
        if (batch_count == CIR_COUNT(batch) || (batch_count > 0 && i + 1 == count)) {
            commands->gpu->backend->barriers(commands, batch, batch_count);
            commands->counts.barriers += batch_count;
            batch_count = 0;
        }
    }
}

// Clears

void cir_gpu_clear_texture(CirGpuCommands *commands, CirGpuTexture texture, CirVec4 value)
{
    cir_gpu_clear_part(commands, texture, (CirGpuPart){0}, value);
}

void cir_gpu_clear_part(CirGpuCommands *commands, CirGpuTexture texture, CirGpuPart part,
                        CirVec4 value)
{
    CirGpu *gpu = commands->gpu;
    CirGpuTextureObject *target =
        cir_gpu_resolve(gpu, CIR_GPU_KIND_TEXTURE, CIR_GPU_UNTYPED(texture));
    if (target == NULL || !cir_gpu_expect_pass(commands, false, "a clear")) {
        return;
    }
    if (texture.index == gpu->back_buffer.index ||
        cir_pixel_format_info(target->format)->pixel_class == CIR_PIXEL_CLASS_COMPRESSED) {
        cir_gpu_report(gpu, "'%s' cannot be cleared outside a pass", target->object.name);
        return;
    }
    if (cir_gpu_resolve_part(gpu, target, &part)) {
        gpu->backend->clear(commands, &target->object, part, value);
    }
}

void cir_gpu_clear_buffer(CirGpuCommands *commands, CirGpuBuffer buffer)
{
    CirGpu *gpu = commands->gpu;
    CirGpuObject *target = cir_gpu_resolve(gpu, CIR_GPU_KIND_BUFFER, CIR_GPU_UNTYPED(buffer));
    if (target != NULL && cir_gpu_expect_pass(commands, false, "a clear")) {
        gpu->backend->clear(commands, target, (CirGpuPart){0}, (CirVec4){0});
    }
}
