// From a ragdoll's bodies to its owner's pose.
#include "anim/limbs/geometry.h"
#include "anim/limbs/ragdoll.h"
#include "asset/model.h"
#include "base/context.h"
#include "cirrate/animation.h"
#include "cirrate/joint.h"
#include "cirrate/limbs.h"
#include "cirrate/physics.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "world/state.h"

#define RELAX_SECONDS 0.3f

static float lowest_point(CirContext *context, CirEntity part, const CirCollider *capsule)
{
    const CirAffine matrix = cir_entity_matrix(context, part);
    const float radius = capsule->size.x / 2;
    const float rise = fabsf(matrix.rows[1].y) * (capsule->size.y / 2 - radius);
    return cir_affine_point(&matrix, capsule->offset).y - rise - radius;
}

// It keeps under the hips, and level with the lowest part, which is where it will stand up.
static void move_carrier(CirContext *context, CirEntity entity, const CirRagdoll *ragdoll)
{
    CirEntity hips = CIR_NO_ENTITY;
    float lowest = INFINITY;
    CirEntity part = CIR_NO_ENTITY;
    while (cir_ragdoll_next_part(context->world, entity, &part) != NULL) {
        const CirCollider *capsule = cir_component_get(context, &cir_collider_component, part);
        if (capsule != NULL) {
            hips = cir_entity_is_null(hips) ? part : hips;
            lowest = glm_min(lowest, lowest_point(context, part, capsule));
        }
    }
    if (cir_entity_is_null(hips) || !cir_entity_exists(context, ragdoll->carrier)) {
        return;
    }

    CirVec3 position = glms_vec3_sub(cir_entity_position(context, hips), ragdoll->hips);
    position.y = lowest;
    if (!glms_vec3_eqv(position, cir_entity_position(context, ragdoll->carrier))) {
        cir_entity_set_position(context, ragdoll->carrier, position);
    }
}

// NULL for the first part, and for one that a game has cut off.
static const CirRagdollPart *holder_of(CirContext *context, CirEntity entity,
                                       const CirRagdollPart *part)
{
    const CirJoint *joint = cir_component_get(context, &cir_joint_component, entity);
    if (!cir_entity_exists(context, part->parent) || (joint != NULL && joint->broken)) {
        return NULL;
    }
    return cir_component_get(context, &cir_ragdoll_part_component, part->parent);
}

static void read_part(CirContext *context, CirEntity entity, CirRagdollPart *part,
                      const CirAffine *to_model)
{
    const CirRagdollPart *holder = holder_of(context, entity, part);
    if (holder != NULL) {
        part->matrix = cir_affine_multiply(&holder->matrix, &part->attachment);
    }
    if (cir_component_get(context, &cir_body_component, entity) == NULL) {
        return;
    }

    const CirAffine to_world = cir_entity_matrix(context, entity);
    const CirAffine body = cir_affine_multiply(to_model, &to_world);
    const CirVec3 origin = cir_affine_origin(holder != NULL ? &part->matrix : &body);
    part->matrix = cir_affine_multiply(&body, &part->attachment);
    cir_affine_set_origin(&part->matrix, origin);
}

static void follow_bodies(CirContext *context, CirEntity entity, const CirRagdoll *ragdoll)
{
    const CirWorldId world = cir_entity_world(context, ragdoll->owner);
    if (cir_world_slot(world) != cir_world_slot(cir_entity_world(context, entity))) {
        cir_entity_set_world(context, entity, world);
    }
    move_carrier(context, entity, ragdoll);

    const CirAffine to_world = cir_entity_matrix(context, ragdoll->owner);
    const CirAffine to_model = cir_affine_inverse(&to_world);
    CirEntity at = CIR_NO_ENTITY;
    CirRagdollPart *part = NULL;
    while ((part = cir_ragdoll_next_part(context->world, entity, &at)) != NULL) {
        read_part(context, at, part, &to_model);
    }
}

// No script is there to blame for a failure, so it goes to the line that chose the skeleton.
static void start_as_written(CirContext *context, CirEntity entity)
{
    cir_call_report_errors(context, &context->world->reported);
    cir_component_remove(context, &cir_ragdoll_component, entity);
    cir_ragdoll_start(context, entity);

    CirError error;
    if (cir_call_take_error(context, &error)) {
        const CirAnimator *animator = cir_component_get(context, &cir_animator_component, entity);
        const bool has_file = animator != NULL && animator->file != 0;
        cir_levels_fail_field(context, entity, has_file ? "animator" : "mesh",
                              has_file ? "file" : "model", &error);
    }
}

// False once it is over.
static bool update(CirContext *context, CirEntity entity, CirRagdoll *ragdoll)
{
    // One with no owner has been put on an animator, to ask for that to go limp.
    if (cir_entity_is_null(ragdoll->owner)) {
        start_as_written(context, entity);
        return true;
    }

    if (!cir_entity_exists(context, ragdoll->owner) ||
        cir_component_get(context, &cir_animator_component, ragdoll->owner) == NULL) {
        cir_ragdoll_let_go(context, entity, 0);
        return false;
    }

    const float seconds = cir_time_delta_for(context, ragdoll->owner);
    if (ragdoll->is_limp) {
        ragdoll->limpness = glm_min(ragdoll->limpness + seconds / RELAX_SECONDS, 1);
        follow_bodies(context, entity, ragdoll);
    } else {
        ragdoll->weight -= ragdoll->fade > 0 ? seconds / ragdoll->fade : 1;
    }
    return ragdoll->weight > 0;
}

void cir_ragdolls_update(CirContext *context)
{
    // From the last, since removing one moves those after it.
    for (uint32_t i = cir_component_array(context, &cir_ragdoll_component).count; i-- > 0;) {
        const CirComponentArray all = cir_component_array(context, &cir_ragdoll_component);
        if (i < all.count && !update(context, all.entities[i], (CirRagdoll *)all.items + i)) {
            cir_entity_destroy(context, all.entities[i]);
        }
    }
}

static void blend_joint(CirLocalPose pose, uint32_t joint, const CirJointPose *other, float weight)
{
    CirJointPose value = cir_pose_joint(pose, joint);
    const CirVec3 spin = cir_turn_between(value.rotation, other->rotation);
    value.position = glms_vec3_lerp(value.position, other->position, weight);
    value.rotation = cir_turn_both(cir_turn_by(glms_vec3_scale(spin, weight)), value.rotation);
    value.scale = glms_vec3_lerp(value.scale, other->scale, weight);
    cir_pose_set_joint(pose, joint, &value);
}

// Fingers and tails that have no body would otherwise go on moving.
static void relax(const CirSkeleton *skeleton, CirLocalPose pose, uint32_t top, float weight)
{
    const CirLocalPose rest = {.groups = (CirJointGroup *)CIR_ITEMS(skeleton->rest)};
    for (uint32_t joint = top; joint < skeleton->joints.count; joint++) {
        if (cir_skeleton_is_within(skeleton, joint, top)) {
            const CirJointPose resting = cir_pose_joint(rest, joint);
            blend_joint(pose, joint, &resting, weight);
        }
    }
}

// A mirror can be put on any axis. To be blended, it must be on the one that `like` has it on.
static CirJointPose decompose_like(const CirAffine *matrix, CirVec3 like)
{
    const CirVec3 signs = {{copysignf(1, like.x), copysignf(1, like.y), copysignf(1, like.z)}};
    const CirAffine mirror = cir_affine_compose(GLMS_VEC3_ZERO, CIR_QUAT_IDENTITY, signs);
    const CirAffine plain = cir_affine_multiply(matrix, &mirror);

    CirJointPose pose;
    cir_affine_decompose(&plain, &pose.position, &pose.rotation, &pose.scale);
    pose.scale = glms_vec3_mul(pose.scale, signs);
    return pose;
}

// Blends a joint to where `matrices` has it. Its parent's must be final already.
static void take_joint(const CirSkeleton *skeleton, CirLocalPose pose, const CirAffine *matrices,
                       uint32_t joint, float weight)
{
    const uint32_t parent = CIR_ITEMS(skeleton->joints)[joint].parent;
    const CirAffine local = parent == CIR_MODEL_NONE
                                ? matrices[joint]
                                : cir_affine_within(&matrices[parent], &matrices[joint]);
    const CirJointPose limp = decompose_like(&local, cir_pose_joint(pose, joint).scale);
    blend_joint(pose, joint, &limp, weight);
}

void cir_ragdoll_apply(const CirWorld *world, CirEntity entity, const CirSkeleton *skeleton,
                       CirLocalPose pose, CirAffine *matrices)
{
    const CirRagdoll *ragdoll = cir_ragdoll_at(world, entity);
    const float weight = glm_smoothstep(0, 1, ragdoll->weight);

    bool is_first = true;
    CirEntity at = CIR_NO_ENTITY;
    const CirRagdollPart *part = NULL;
    while ((part = cir_ragdoll_next_part(world, entity, &at)) != NULL) {
        const uint32_t joint = cir_ragdoll_part_joint(part, skeleton);
        if (joint == CIR_MODEL_NONE) {
            continue;
        }
        if (is_first) {
            relax(skeleton, pose, joint, ragdoll->limpness * weight);
            is_first = false;
        }

        matrices[joint] = part->matrix;
        take_joint(skeleton, pose, matrices, joint, weight);
    }
    cir_pose_matrices(skeleton, pose, matrices);
}
