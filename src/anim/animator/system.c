// The animators' first system: it moves time on, raises events and applies root motion.
#include "anim/animator/animators.h"

#include "anim/animator/match.h"
#include "anim/limbs/carrier.h"
#include "asset/model.h"
#include "base/math.h"
#include "cirrate/transform.h"
#include "draw/sockets.h"
#include "play/character/character.h"
#include "world/state.h"

#include <cglm/struct.h>

enum {
    CACHE_LINE = 64,
    PREFETCH_DISTANCE = 2,
};

static float world_seconds(const CirWorld *world, CirEntity entity, float tick_seconds)
{
    const CirTraits traits = cir_partitions_traits(&world->partitions, entity.index);
    return tick_seconds * cir_partition_rate(&world->partitions.items[traits.partition]);
}

float cir_puppet_seconds(CirContext *context, const CirPuppet *puppet, float tick_seconds)
{
    const CirStore *store = cir_world_store(context->world, &cir_animator_component);
    const CirAnimator *animator = cir_store_find(store, puppet->entity.index);
    return world_seconds(context->world, puppet->entity, tick_seconds) * animator->speed;
}

typedef struct Raiser {
    CirContext *context;
    CirEntity entity;
} Raiser;

static void raise_crossing(void *data, const CirCrossing *crossing)
{
    const Raiser *raiser = data;
    const CirEntityEvent event = {
        cir_name(crossing->is_end ? "animation_end" : "animation"),
        raiser->entity,
        .amount = crossing->share,
        .label = crossing->name,
    };
    cir_event_raise(raiser->context, &event);
}

static void turn(CirContext *context, CirEntity entity, float radians)
{
    if (radians != 0) {
        const CirQuat rotation = cir_entity_local_rotation(context, entity);
        const CirQuat by = glms_quatv(radians, (CirVec3){{0, 1, 0}});
        cir_entity_set_local_rotation(context, entity, glms_quat_mul(rotation, by));
    }
}

static void apply_root_motion(CirContext *context, const CirPuppet *puppet,
                              const CirPoseProgram *program, float seconds)
{
    float share;
    const CirRootMotion motion = cir_pose_program_root_motion(program, puppet->set, &share);
    if (share == 0) {
        return;
    }

    CirWorld *world = context->world;
    const CirEntity character = cir_carrier_find(context, puppet->entity);
    if (cir_component_get(context, &cir_character_component, character) != NULL) {
        const CirAffine matrix = cir_transforms_matrix(&world->transforms, puppet->entity.index);
        const CirVec3 offset = cir_affine_direction(&matrix, motion.offset);
        cir_character_stride(context, character, glms_vec3_divs(offset, seconds), share);
        turn(context, character, motion.turn);
        return;
    }

    if (glms_vec3_norm2(motion.offset) > 0) {
        const CirPose *pose = &world->transforms.poses[puppet->entity.index];
        const CirAffine local = cir_affine_compose(pose->position, pose->rotation, pose->scale);
        const CirVec3 position = cir_affine_point(&local, motion.offset);
        cir_entity_set_local_position(context, puppet->entity, position);
    }
    turn(context, puppet->entity, motion.turn);
}

// Each puppet's lists lie apart, and the work on them is too short to hide the wait.
static void prefetch(CirPuppets puppets, uint32_t index)
{
    if (index + 2 * PREFETCH_DISTANCE >= puppets.count) {
        return;
    }

    const uint8_t *later = (const uint8_t *)puppets.items[index + 2 * PREFETCH_DISTANCE];
    for (size_t offset = 0; offset < sizeof(CirPuppet) + sizeof(CirPlayback);
         offset += CACHE_LINE) {
        __builtin_prefetch(later + offset);
    }

    const CirPlayback *playback = puppets.items[index + PREFETCH_DISTANCE]->playback;
    const CirNamedSteps *lists[] = {&playback->played, &playback->own, &playback->program};
    for (uint32_t list = 0; list < CIR_COUNT(lists); list++) {
        for (uint32_t i = 0; i < lists[list]->count; i++) {
            __builtin_prefetch(&lists[list]->items[i]);
        }
    }
}

static void check_meshes(CirContext *context, CirAnimators *animators, CirPuppets puppets)
{
    const CirAnimator *components = cir_component_array(context, &cir_animator_component).items;
    for (uint32_t i = 0; !animators->are_meshes_checked && i < puppets.count; i++) {
        cir_puppet_check_mesh(context, puppets.items[i], &components[i]);
        cir_call_report_errors(context, &context->world->reported);
    }
    animators->are_meshes_checked = true;
}

static void tick(CirContext *context, void *data, float tick_seconds)
{
    const CirPuppets puppets = cir_puppets(context);
    check_meshes(context, data, puppets);

    const CirAnimator *animators = cir_component_array(context, &cir_animator_component).items;

    for (uint32_t i = 0; i < puppets.count; i++) {
        prefetch(puppets, i);
        CirPuppet *puppet = puppets.items[i];
        if (puppet->set == NULL) {
            continue;
        }

        const float seconds = world_seconds(context->world, puppet->entity, tick_seconds);
        CirPoseProgram program;
        cir_playback_follow(context, puppet, &animators[i]);
        cir_playback_advance(context, puppet, seconds * animators[i].speed, seconds, &program);

        Raiser raiser = {context, puppet->entity};
        cir_pose_program_crossings(&program, puppet->set, raise_crossing, &raiser);
        if (animators[i].root_motion && seconds > 0) {
            apply_root_motion(context, puppet, &program, seconds);
        }

        // So that one entity's mistake does not hide another's.
        if (context->call_error.code != CIR_OK) {
            cir_call_report_errors(context, &context->world->reported);
        }
    }
}

static bool pose_node(CirContext *context, CirEntity entity, CirName name, CirAffine *matrix)
{
    const CirAnimationSet *set = cir_animator_find_set(context, entity);
    const uint32_t joint =
        set == NULL ? CIR_MODEL_NONE : cir_skeleton_find_joint(&set->skeleton, name);
    if (joint == CIR_MODEL_NONE) {
        return false;
    }

    *matrix = cir_puppet_joint(cir_puppet_find(context, entity), set, joint);
    return true;
}

static bool create(CirContext *context, void *data, CirError *error)
{
    (void)data;
    (void)error;
    cir_sockets_set_poser(context, pose_node);
    return true;
}

static void destroy(CirContext *context, void *data)
{
    CirAnimators *animators = data;
    for (uint32_t i = 0; i < animators->by_entity.count; i++) {
        cir_puppet_close(context, animators, i);
    }

    CIR_ARRAY_FREE(context->heap, animators->by_entity);
    CIR_ARRAY_FREE(context->heap, animators->listed);
    CIR_ARRAY_FREE(context->heap, animators->stacks);
    CIR_ARRAY_FREE(context->heap, animators->names);
}

const CirSystem cir_animators_system = {
    .name = "animators",
    .size = sizeof(CirAnimators),
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .save = cir_animators_save,
    .restore = cir_animators_restore,
    .rebuild = cir_animators_rebuild,
    .list = cir_animators_list,
};
