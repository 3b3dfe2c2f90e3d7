// The `animation` functions of cirrate/animation.h.
#include "anim/animator/animators.h"

#include "asset/model.h"
#include "base/math.h"
#include "base/name.h"
#include "cirrate/api_table.h"
#include "world/api/component.h"
#include "world/component_check.h"
#include "world/state.h"

#include <cglm/struct.h>

// NULL after failing the call.
static CirAnimator *animator_of(CirContext *context, CirEntity entity)
{
    return cir_component_require(context, &cir_animator_component, entity);
}

static void animation_play(CirContext *context, CirEntity entity, const char *name,
                           const CirPlayOptions *given)
{
    CirError error;
    const CirPlayOptions options = given == NULL ? (CirPlayOptions){0} : *given;
    if (!cir_component_check_value(&cir_type_play_options, &options, NULL, &error)) {
        cir_call_fail_with(context, &error);
        return;
    }

    CirPuppet *puppet = cir_puppet_require(context, entity);
    if (puppet == NULL) {
        return;
    }

    const uint32_t clip = cir_require_name(context, puppet->set, cir_find_clip, name);
    if (clip == CIR_MODEL_NONE) {
        return;
    }

    cir_playback_play(context, puppet, clip, &options);

    CirAnimator *animator = animator_of(context, entity);
    animator->clip = CIR_ITEMS(puppet->set->clips)[clip].name;
    animator->loop = options.loop;
    puppet->playback->started = animator->clip;
}

static void animation_stop(CirContext *context, CirEntity entity, float fade)
{
    CirPuppet *puppet = cir_puppet_require(context, entity);
    if (puppet != NULL) {
        cir_playback_stop(puppet->playback, fade);
        puppet->playback->started = 0;
        animator_of(context, entity)->clip = 0;
    }
}

static const char *animation_clip(CirContext *context, CirEntity entity)
{
    const CirAnimator *animator = animator_of(context, entity);
    return animator == NULL || animator->clip == 0 ? "" : cir_name_text(animator->clip);
}

// The entity's puppet, if that has begun to play the component's clip. It may fail the call.
static const CirPuppet *find_playing(CirContext *context, CirEntity entity)
{
    const CirAnimator *animator = animator_of(context, entity);
    const CirPuppet *puppet = animator == NULL ? NULL : cir_puppet_peek(context, entity);
    const CirNamedStep *current = puppet == NULL ? NULL : cir_playback_current(puppet->playback);
    return current != NULL && current->clip == animator->clip ? puppet : NULL;
}

static float animation_time(CirContext *context, CirEntity entity)
{
    const CirPuppet *puppet = find_playing(context, entity);
    if (puppet == NULL) {
        return 0;
    }

    const CirPoseStep *step = &cir_playback_current(puppet->playback)->step;
    return cir_pose_step_time(step, &CIR_ITEMS(puppet->set->clips)[step->clip]);
}

static bool animation_has_ended(CirContext *context, CirEntity entity)
{
    const CirPuppet *puppet = find_playing(context, entity);
    return puppet != NULL &&
           cir_playback_has_ended(cir_playback_current(puppet->playback), puppet->set);
}

// NULL after failing the call.
static CirNamedStep *require_current(CirContext *context, CirEntity entity)
{
    CirPuppet *puppet = cir_puppet_require(context, entity);
    if (puppet == NULL) {
        return NULL;
    }

    cir_playback_follow(context, puppet, animator_of(context, entity));
    CirNamedStep *current = cir_playback_current(puppet->playback);
    if (current == NULL) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"%s\" is playing no clip; call animation.play first",
                      cir_entity_name(context, entity));
    }
    return current;
}

static void animation_set_time(CirContext *context, CirEntity entity, float seconds)
{
    CirNamedStep *current = require_current(context, entity);
    if (current != NULL) {
        current->step.time = seconds;
    }
}

static void animation_set_speed(CirContext *context, CirEntity entity, float speed)
{
    CirNamedStep *current = require_current(context, entity);
    if (current != NULL) {
        current->speed = glm_clamp(speed, -CIR_MOST_CLIP_SPEED, CIR_MOST_CLIP_SPEED);
    }
}

static float animation_duration(CirContext *context, CirEntity entity, const char *name)
{
    const CirAnimationSet *set = cir_animator_require_set(context, entity);
    const uint32_t clip = cir_require_name(context, set, cir_find_clip, name);
    return clip == CIR_MODEL_NONE ? 0 : CIR_ITEMS(set->clips)[clip].duration;
}

static CirVec3 animation_root_motion(CirContext *context, CirEntity entity)
{
    const CirPuppet *puppet =
        animator_of(context, entity) == NULL ? NULL : cir_puppet_peek(context, entity);
    if (puppet == NULL) {
        return (CirVec3){0};
    }

    CirPoseProgram program;
    cir_puppet_program(puppet, &program);
    const CirRootMotion motion = cir_pose_program_root_motion(&program, puppet->set, &(float){0});
    const CirAffine matrix = cir_transforms_matrix(&context->world->transforms, entity.index);
    return cir_affine_direction(&matrix, motion.offset);
}

static CirHeldShape *find_held(const CirPlayback *playback, CirName name)
{
    for (uint32_t i = 0; i < playback->shapes.count; i++) {
        if (playback->shapes.items[i].name == name) {
            return &playback->shapes.items[i];
        }
    }
    return NULL;
}

static float animation_shape(CirContext *context, CirEntity entity, const char *name)
{
    const CirAnimationSet *set = cir_animator_require_set(context, entity);
    const uint32_t index = cir_require_name(context, set, cir_find_shape, name);
    if (index == CIR_MODEL_NONE) {
        return 0;
    }

    const CirSkeletonShape *shape = &CIR_ITEMS(set->skeleton.shapes)[index];
    const CirPuppet *puppet = cir_puppet_peek(context, entity);
    const CirHeldShape *held = puppet == NULL ? NULL : find_held(puppet->playback, shape->name);
    if (held != NULL) {
        return held->weight;
    }

    const bool is_posed = puppet != NULL && puppet->set == set && puppet->joint_count > 0;
    return is_posed ? puppet->latest.shapes[index] : shape->rest;
}

// The playback of an entity that has such a shape. NULL after failing the call.
static CirPlayback *require_shape(CirContext *context, CirEntity entity, const char *name)
{
    const CirPuppet *puppet = cir_puppet_require(context, entity);
    const bool has_it = puppet != NULL && cir_require_name(context, puppet->set, cir_find_shape,
                                                           name) != CIR_MODEL_NONE;
    return has_it ? puppet->playback : NULL;
}

static void animation_set_shape(CirContext *context, CirEntity entity, const char *name,
                                float weight)
{
    CirPlayback *playback = require_shape(context, entity, name);
    if (playback == NULL) {
        return;
    }

    const CirName hash = cir_name_hash(name);
    CirHeldShape *held = find_held(playback, hash);
    held = held != NULL ? held : CIR_ARRAY_PUSH(context->heap, playback->shapes);
    if (held == NULL) {
        cir_call_fail_memory(context);
        return;
    }
    *held = (CirHeldShape){hash, weight};
}

static void animation_release_shape(CirContext *context, CirEntity entity, const char *name)
{
    CirPlayback *playback = require_shape(context, entity, name);
    CirHeldShape *held = playback == NULL ? NULL : find_held(playback, cir_name_hash(name));
    if (held != NULL) {
        *held = playback->shapes.items[--playback->shapes.count];
    }
}

// In the entity's space. False after failing the call.
static bool find_joint(CirContext *context, CirEntity entity, const char *name, CirAffine *matrix)
{
    const CirAnimationSet *set = cir_animator_require_set(context, entity);
    const uint32_t joint = cir_require_name(context, set, cir_find_joint, name);
    if (joint == CIR_MODEL_NONE) {
        return false;
    }

    *matrix = cir_puppet_joint(cir_puppet_find(context, entity), set, joint);
    return true;
}

static CirVec3 animation_joint_position(CirContext *context, CirEntity entity, const char *name)
{
    CirAffine joint;
    if (!find_joint(context, entity, name, &joint)) {
        return (CirVec3){0};
    }

    const CirAffine matrix = cir_transforms_matrix(&context->world->transforms, entity.index);
    return cir_affine_point(&matrix, cir_affine_column(&joint, 3));
}

static CirQuat animation_joint_rotation(CirContext *context, CirEntity entity, const char *name)
{
    CirAffine joint;
    if (!find_joint(context, entity, name, &joint)) {
        return (CirQuat){0};
    }

    CirQuat rotation;
    cir_affine_decompose(&joint, &(CirVec3){0}, &rotation, &(CirVec3){0});
    const CirQuat above = cir_transforms_rotation(&context->world->transforms, entity.index);
    return glms_quat_mul(above, rotation);
}

// Leaves out what has no name, and what has the name of an earlier one.
static CirSpan list_names(CirContext *context, CirNames names)
{
    CirAnimators *animators = cir_animators_of(context);
    if (!CIR_ARRAY_RESERVE(context->heap, animators->names, names.count)) {
        cir_call_fail_memory(context);
        return (CirSpan){0};
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        const CirName name = cir_names_at(names, i);
        if (cir_names_find(names, name) == i) {
            animators->names.items[count++] = name;
        }
    }
    return (CirSpan){.pointer = animators->names.items, .count = count};
}

static CirSpan animation_clips(CirContext *context, CirEntity entity)
{
    const CirAnimationSet *set = cir_animator_require_set(context, entity);
    return set == NULL ? (CirSpan){0} : list_names(context, CIR_NAMES_OF(set->clips));
}

static CirSpan animation_joints(CirContext *context, CirEntity entity)
{
    const CirAnimationSet *set = cir_animator_require_set(context, entity);
    return set == NULL ? (CirSpan){0} : list_names(context, CIR_NAMES_OF(set->skeleton.joints));
}

static CirSpan animation_shapes(CirContext *context, CirEntity entity)
{
    const CirAnimationSet *set = cir_animator_require_set(context, entity);
    return set == NULL ? (CirSpan){0} : list_names(context, CIR_NAMES_OF(set->skeleton.shapes));
}

CIR_API_DEFINE(cir_animation_api, CIR_ANIMATION_API);
