// The commands that give a frame its shape: barriers, clears, passes and scopes.
#include <stdio.h>
#include <string.h>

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

// Barriers

static bool can_be_in(const CirGpuObject *object, CirGpuState state)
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
    if (barrier->after != CIR_GPU_STATE_COLOR_TARGET) {
        return cir_gpu_misuse(commands->gpu, "the back buffer can only be a colour target");
    }
    if (!commands->touched_back_buffer && barrier->before != CIR_GPU_STATE_NONE) {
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
    if (barrier->after == CIR_GPU_STATE_NONE || !can_be_in(object, barrier->before) ||
        !can_be_in(object, barrier->after)) {
        return cir_gpu_misuse(gpu, "'%s' was not made to go from '%s' to '%s'", object->name,
                              cir_gpu_state_name(barrier->before),
                              cir_gpu_state_name(barrier->after));
    }

    *transition = (CirGpuTransition){object, barrier->before, barrier->after, barrier->discard};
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
    gpu->backend->clear(commands, &target->object, value);
}

void cir_gpu_clear_buffer(CirGpuCommands *commands, CirGpuBuffer buffer)
{
    CirGpu *gpu = commands->gpu;
    CirGpuObject *target = cir_gpu_resolve(gpu, CIR_GPU_KIND_BUFFER, CIR_GPU_UNTYPED(buffer));
    if (target != NULL && cir_gpu_expect_pass(commands, false, "a clear")) {
        gpu->backend->clear(commands, target, (CirVec4){0});
    }
}

// Passes

// Also shrinks `bounds` to fit within the target.
static CirGpuTextureObject *resolve_target(CirGpu *gpu, const CirGpuAttachment *attachment,
                                           CirGpuState state, CirGpuArea *bounds)
{
    CirGpuTextureObject *texture =
        cir_gpu_resolve(gpu, CIR_GPU_KIND_TEXTURE, CIR_GPU_UNTYPED(attachment->texture));
    if (texture == NULL) {
        return NULL;
    }
    if (!can_be_in(&texture->object, state)) {
        cir_gpu_report(gpu, "'%s' was not made to be a %s", texture->object.name,
                       cir_gpu_state_name(state));
        return NULL;
    }

    bounds->width = CIR_MIN(bounds->width, texture->width);
    bounds->height = CIR_MIN(bounds->height, texture->height);
    return texture;
}

static bool resolve_area(CirGpu *gpu, CirGpuArea bounds, CirGpuPass *pass)
{
    const CirGpuArea area = pass->desc->area;
    const bool is_whole = area.width == 0 && area.height == 0;
    pass->area = is_whole ? bounds : area;

    if (pass->area.width == 0 || (uint64_t)area.x + area.width > bounds.width ||
        pass->area.height == 0 || (uint64_t)area.y + area.height > bounds.height) {
        return cir_gpu_misuse(gpu, "an area of %ux%u at %u,%u does not fit targets of %ux%u",
                              area.width, area.height, area.x, area.y, bounds.width, bounds.height);
    }
    return true;
}

static bool resolve_pass(CirGpu *gpu, CirGpuPass *pass)
{
    const CirGpuPassDesc *desc = pass->desc;
    const bool has_depth = desc->depth.texture.generation != 0;
    if (desc->color_count > gpu->info.max_color_targets || (desc->color_count == 0 && !has_depth)) {
        return cir_gpu_misuse(gpu, "a pass cannot have %u colour targets", desc->color_count);
    }

    CirGpuArea bounds = {.width = UINT32_MAX, .height = UINT32_MAX};
    for (uint32_t i = 0; i < desc->color_count; i++) {
        pass->colors[i] =
            resolve_target(gpu, &desc->colors[i], CIR_GPU_STATE_COLOR_TARGET, &bounds);
        if (pass->colors[i] == NULL) {
            return false;
        }
    }
    if (has_depth) {
        pass->depth = resolve_target(gpu, &desc->depth, CIR_GPU_STATE_DEPTH_TARGET, &bounds);
        if (pass->depth == NULL) {
            return false;
        }
    }
    return resolve_area(gpu, bounds, pass);
}

void cir_gpu_begin_pass(CirGpuCommands *commands, const CirGpuPassDesc *desc)
{
    CirGpuPass pass = {.desc = desc};
    if (!cir_gpu_expect_pass(commands, false, "a pass") || !resolve_pass(commands->gpu, &pass)) {
        return;
    }

    memset(commands->pass_formats, 0, sizeof commands->pass_formats);
    for (uint32_t i = 0; i < desc->color_count; i++) {
        commands->pass_formats[i] = pass.colors[i]->format;
    }
    if (pass.depth != NULL) {
        commands->pass_formats[CIR_GPU_MAX_COLOR_TARGETS] = pass.depth->format;
    }

    commands->in_pass = true;
    commands->counts.passes++;
    commands->gpu->backend->begin_pass(commands, &pass);
}

void cir_gpu_end_pass(CirGpuCommands *commands)
{
    if (cir_gpu_expect_pass(commands, true, "the end of a pass")) {
        commands->in_pass = false;
        commands->gpu->backend->end_pass(commands);
    }
}

// Scopes

void cir_gpu_begin_scope(CirGpuCommands *commands, const char *name)
{
    if (!cir_gpu_expect_recording(commands, "a scope")) {
        return;
    }

    CirGpu *gpu = commands->gpu;
    CirGpuTimings *timings = &gpu->lanes[cir_gpu_lane(gpu)].timings;
    const uint32_t depth = commands->scope_depth++;
    uint32_t index = CIR_GPU_UNTIMED;

    if (depth < CIR_GPU_MAX_SCOPE_DEPTH) {
        if (timings->count < CIR_GPU_MAX_SCOPES) {
            index = timings->count++;
            timings->items[index] = (CirGpuTiming){.depth = depth};
            snprintf(timings->items[index].name, CIR_GPU_NAME_SIZE, "%s", name);
        }
        commands->open_timings[depth] = index;
    }
    gpu->backend->begin_scope(commands, name, index);
}

void cir_gpu_end_scope(CirGpuCommands *commands)
{
    if (commands->scope_depth == 0) {
        cir_gpu_report(commands->gpu, "the end of a scope that did not begin");
        return;
    }

    const uint32_t depth = --commands->scope_depth;
    const uint32_t index =
        depth < CIR_GPU_MAX_SCOPE_DEPTH ? commands->open_timings[depth] : CIR_GPU_UNTIMED;
    commands->gpu->backend->end_scope(commands, index);
}
