// Follows the state of each buffer, and of each layer of each mip level of each texture.
#include <stdio.h>

#include "gpu/null/null.h"

static bool discards(const CirGpuTransition *transition)
{
    return transition->discard || transition->before == CIR_GPU_STATE_NONE;
}

static bool allows(const CirNullState *present, CirGpuState needed)
{
    const bool is_sampling =
        needed == CIR_GPU_STATE_SAMPLED_GRAPHICS || needed == CIR_GPU_STATE_SAMPLED_COMPUTE;
    const bool is_sampled =
        present->state == CIR_GPU_STATE_SAMPLED || present->state == CIR_GPU_STATE_DEPTH_READ;
    return present->state == needed || (is_sampling && is_sampled);
}

// What is wrong with the use, or NULL.
static const char *fault_of(const CirNullState *present, const CirNullUse *use)
{
    const CirGpuTransition *transition = &use->transition;
    const bool is_barrier = use->action == CIR_NULL_BARRIER;
    if (present->is_displaced) {
        return is_barrier && discards(transition)
                   ? NULL
                   : "another texture has had its memory, and no barrier has discarded it since";
    }
    if (is_barrier) {
        const bool is_right = transition->before == CIR_GPU_STATE_NONE ||
                              transition->before == present->state || present->is_readable_anywhere;
        return is_right ? NULL : "the barrier starts from another state";
    }
    if (use->action == CIR_NULL_READ && present->is_readable_anywhere) {
        return NULL;
    }
    if (!allows(present, transition->after)) {
        return "a barrier is missing";
    }

    const bool follows_copy = present->is_copied_to && use->action != CIR_NULL_COPY_TO;
    if (use->action != CIR_NULL_READ && (present->is_written || follows_copy)) {
        return "it was written, with no barrier since";
    }
    return NULL;
}

static void report(CirGpu *gpu, const CirNullUse *use, const char *place, CirGpuState present,
                   const char *fault)
{
    const CirGpuTransition *transition = &use->transition;
    const bool is_barrier = use->action == CIR_NULL_BARRIER;
    cir_gpu_report(gpu, "'%s'%s is %s '%s', but was left as '%s': %s", transition->object->name,
                   place, is_barrier ? "taken from" : "used as",
                   cir_gpu_state_name(is_barrier ? transition->before : transition->after),
                   cir_gpu_state_name(present), fault);
}

static void apply(CirNullState *present, const CirNullUse *use)
{
    if (use->action == CIR_NULL_BARRIER) {
        *present = (CirNullState){.state = use->transition.after};
    } else if (use->action == CIR_NULL_WRITE || use->action == CIR_NULL_COPY_TO) {
        present->is_readable_anywhere = false;
        present->is_written |= use->action == CIR_NULL_WRITE;
        present->is_copied_to |= use->action == CIR_NULL_COPY_TO;
    }
}

static bool overlap(const CirNullTexture *a, const CirNullTexture *b)
{
    return a->texture.heap_offset < b->texture.heap_offset + b->size &&
           b->texture.heap_offset < a->texture.heap_offset + a->size;
}

static void displace_others(CirGpu *gpu, const CirNullTexture *texture)
{
    cir_mutex_lock(&gpu->lock);
    CirNullTexture *other = ((CirNullHeap *)texture->texture.heap)->textures;
    for (; other != NULL; other = other->next_in_heap) {
        if (other == texture || !overlap(other, texture)) {
            continue;
        }
        for (uint32_t i = 0; i < other->texture.mip_count * other->texture.layer_count; i++) {
            other->states[i].is_displaced = true;
        }
    }
    cir_mutex_unlock(&gpu->lock);
}

static void follow_texture(CirGpu *gpu, CirNullTexture *texture, const CirNullUse *use)
{
    const CirGpuPart part = use->transition.part;
    bool is_reported = false;

    for (uint32_t mip = part.mip; mip < part.mip + part.mip_count; mip++) {
        for (uint32_t layer = part.layer; layer < part.layer + part.layer_count; layer++) {
            CirNullState *present = &texture->states[mip * texture->texture.layer_count + layer];
            const char *fault = is_reported ? NULL : fault_of(present, use);
            if (fault != NULL) {
                char place[64];
                snprintf(place, sizeof place, " at level %u, layer %u", mip, layer);
                report(gpu, use, place, present->state, fault);
                is_reported = true;
            }
            apply(present, use);
        }
    }

    const bool takes_turn = use->action == CIR_NULL_BARRIER && discards(&use->transition);
    if (takes_turn && texture->texture.heap != NULL) {
        displace_others(gpu, texture);
    }
}

void cir_null_follow(CirGpu *gpu, const CirNullUse *use)
{
    CirGpuObject *object = use->transition.object;
    if (object->kind == CIR_GPU_KIND_TEXTURE) {
        follow_texture(gpu, (CirNullTexture *)object, use);
        return;
    }

    CirNullState *present = &((CirNullBuffer *)object)->state;
    const char *fault = fault_of(present, use);
    if (fault != NULL) {
        report(gpu, use, "", present->state, fault);
    }
    apply(present, use);
}
