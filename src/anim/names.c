#include "anim/names.h"

#include "asset/model.h"
#include "base/name.h"

CirName cir_names_at(CirNames names, uint32_t index)
{
    return *(const CirName *)(names.first + index * names.stride);
}

uint32_t cir_names_find(CirNames names, CirName name)
{
    for (uint32_t i = 0; name != 0 && i < names.count; i++) {
        if (cir_names_at(names, i) == name) {
            return i;
        }
    }
    return CIR_MODEL_NONE;
}

void cir_names_offer(CirNames names, CirSuggestion *suggestion)
{
    for (uint32_t i = 0; i < names.count; i++) {
        if (cir_names_at(names, i) != 0) {
            cir_suggestion_offer(suggestion, cir_name_text(cir_names_at(names, i)));
        }
    }
}

static uint32_t find_or_fail(const CirAnimationSet *set, CirNames names, const char *kind,
                             const char *typed, CirError *error)
{
    const uint32_t index = cir_names_find(names, cir_name_hash(typed));
    if (index != CIR_MODEL_NONE) {
        return index;
    }

    CirSuggestion suggestion = {.typed = typed};
    cir_names_offer(names, &suggestion);
    cir_error_set(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "\"%s\" has no %s \"%s\"%s",
                  cir_name_text(set->model), kind, typed,
                  names.count == 0 ? ", nor any other" : cir_suggestion_hint(&suggestion));
    return CIR_MODEL_NONE;
}

uint32_t cir_find_clip(const CirAnimationSet *set, const char *name, CirError *error)
{
    return find_or_fail(set, CIR_NAMES_OF(set->clips), "clip", name, error);
}

uint32_t cir_find_weight_set(const CirAnimationSet *set, const char *name, CirError *error)
{
    return find_or_fail(set, CIR_NAMES_OF(set->weight_sets), "weight set", name, error);
}

uint32_t cir_find_joint(const CirAnimationSet *set, const char *name, CirError *error)
{
    return find_or_fail(set, CIR_NAMES_OF(set->skeleton.joints), "joint", name, error);
}

uint32_t cir_find_shape(const CirAnimationSet *set, const char *name, CirError *error)
{
    return find_or_fail(set, CIR_NAMES_OF(set->skeleton.shapes), "blend shape", name, error);
}

uint32_t cir_require_name(CirContext *context, const CirAnimationSet *set, CirNameSearch *search,
                          const char *name)
{
    if (set == NULL) {
        return CIR_MODEL_NONE;
    }

    CirError error;
    const uint32_t index = search(set, name, &error);
    if (index == CIR_MODEL_NONE) {
        cir_call_fail_with(context, &error);
    }
    return index;
}

bool cir_step_bind(CirNamedStep *step, const CirAnimationSet *set)
{
    const bool has_clip = step->step.operation == CIR_POSE_SAMPLE;
    const uint32_t clip = has_clip ? cir_animation_find_clip(set, step->clip) : 0;
    const bool has_mask = step->weight_set != 0;
    const uint32_t mask = has_mask ? cir_animation_find_weight_set(set, step->weight_set) : 0;

    step->step.clip = clip;
    step->step.weight_set = has_mask ? mask + 1 : 0;
    return clip != CIR_MODEL_NONE && mask != CIR_MODEL_NONE;
}

CirNamedStep cir_step_named(const CirPoseStep *step, const CirAnimationSet *set)
{
    CirNamedStep named = {*step};
    if (step->operation == CIR_POSE_SAMPLE) {
        named.clip = CIR_ITEMS(set->clips)[step->clip].name;
    }
    if (step->weight_set != 0) {
        named.weight_set = CIR_ITEMS(set->weight_sets)[step->weight_set - 1].name;
    }
    return named;
}
