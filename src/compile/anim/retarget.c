#include "compile/anim/retarget.h"

#include <cglm/struct.h>

#include "base/math.h"
#include "compile/anim/keys.h"
#include "compile/anim/names.h"

#define SHORTEST 1e-4f // Metres, of a bone that has a direction.

// A joint in the model's space.
typedef struct Placed {
    CirAffine matrix;
    CirQuat rotation;
} Placed;

typedef struct Rig {
    const CirSkeleton *skeleton;
    Placed *rest;
    Placed *now;
} Rig;

// Of one of our joints. A bone runs from a paired joint to the nearest such joints below it.
typedef struct Link {
    uint32_t above; // The joint whose bone ends here, or CIR_MODEL_NONE.
    uint32_t bone_count;
    uint32_t bone_end;  // Of the last of those.
    bool carries;       // It is the hips or above, so it travels with its partner.
    CirQuat alignment;  // Points our bone at rest the way that theirs points.
    CirQuat correction; // From our joint's axes to its partner's.
} Link;

typedef struct Fit {
    Rig theirs;
    Rig ours;
    const uint32_t *partners;
    Link *links;
    bool is_same_rig; // The joints have the same axes, so the rest poses do not matter.
    CirQuat facing;   // Turns their model to face as ours does.
    float ratio;      // Of our size to theirs.
} Fit;

static void pair_equal(const uint64_t *their_keys, uint32_t their_count, uint64_t key,
                       bool *is_taken, uint32_t *partner)
{
    for (uint32_t i = 0; *partner == CIR_MODEL_NONE && i < their_count; i++) {
        if (their_keys[i] == key && !is_taken[i]) {
            is_taken[i] = true;
            *partner = i;
        }
    }
}

bool cir_retarget_pair_by_name(CirArena *arena, const CirSkeleton *theirs, const CirSkeleton *ours,
                               uint32_t *partners)
{
    const uint32_t count = theirs->joints.count;
    uint64_t *keys = CIR_ARENA_NEW(arena, uint64_t, count);
    bool *is_taken = CIR_ARENA_NEW(arena, bool, count);
    if (keys == NULL || is_taken == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < ours->joints.count; i++) {
        if (partners[i] != CIR_MODEL_NONE) {
            is_taken[partners[i]] = true;
        }
    }

    // Whole names go first, so that a looser match never takes the place of an exact one.
    for (uint32_t is_bare = 0; is_bare < 2; is_bare++) {
        for (uint32_t i = 0; i < count; i++) {
            const CirName name = CIR_ITEMS(theirs->joints)[i].name;
            keys[i] = is_bare ? cir_bare_joint_name(name) : name;
        }
        for (uint32_t i = 0; i < ours->joints.count; i++) {
            const CirName name = CIR_ITEMS(ours->joints)[i].name;
            const uint64_t key = is_bare ? cir_bare_joint_name(name) : name;
            pair_equal(keys, count, key, is_taken, &partners[i]);
        }
    }
    return true;
}

static uint32_t parent_of(const Rig *rig, uint32_t joint)
{
    return CIR_ITEMS(rig->skeleton->joints)[joint].parent;
}

static Placed placed_parent(const Rig *rig, const Placed *joints, uint32_t joint)
{
    const uint32_t parent = parent_of(rig, joint);
    return parent == CIR_MODEL_NONE ? (Placed){CIR_AFFINE_IDENTITY, CIR_QUAT_IDENTITY}
                                    : joints[parent];
}

static void place(const Rig *rig, Placed *joints, uint32_t joint, CirJointPose pose)
{
    const Placed parent = placed_parent(rig, joints, joint);
    const CirAffine local = cir_affine_compose(pose.position, pose.rotation, pose.scale);
    joints[joint].matrix = cir_affine_multiply(&parent.matrix, &local);
    joints[joint].rotation = glms_quat_normalize(glms_quat_mul(parent.rotation, pose.rotation));
}

static bool make_rig(CirArena *arena, const CirSkeleton *skeleton, Rig *rig)
{
    const uint32_t count = skeleton->joints.count;
    *rig =
        (Rig){skeleton, CIR_ARENA_NEW(arena, Placed, count), CIR_ARENA_NEW(arena, Placed, count)};
    if (rig->rest == NULL || rig->now == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        place(rig, rig->rest, i, cir_skeleton_rest(skeleton, i));
    }
    return true;
}

static CirVec3 position_of(const Placed *joint)
{
    return cir_affine_column(&joint->matrix, 3);
}

static CirVec3 rest_bone(const Rig *rig, uint32_t from, uint32_t to)
{
    return glms_vec3_sub(position_of(&rig->rest[to]), position_of(&rig->rest[from]));
}

static bool is_paired(const Fit *fit, uint32_t joint)
{
    return joint != CIR_MODEL_NONE && fit->partners[joint] != CIR_MODEL_NONE;
}

static void find_bones(const Fit *fit)
{
    for (uint32_t i = 0; i < fit->ours.skeleton->joints.count; i++) {
        const uint32_t parent = parent_of(&fit->ours, i);
        const uint32_t above =
            parent == CIR_MODEL_NONE || is_paired(fit, parent) ? parent : fit->links[parent].above;
        fit->links[i] = (Link){.above = above, .carries = above == CIR_MODEL_NONE};
        if (is_paired(fit, i) && above != CIR_MODEL_NONE) {
            fit->links[above].bone_count++;
            fit->links[above].bone_end = i;
        }
    }
}

// The first joint off the ground from which limbs branch; or else the first off the ground at all.
static uint32_t find_hips(const Fit *fit)
{
    uint32_t first_raised = CIR_MODEL_NONE;
    for (uint32_t i = 0; i < fit->ours.skeleton->joints.count; i++) {
        if (!is_paired(fit, i) || position_of(&fit->ours.rest[i]).y < SHORTEST ||
            position_of(&fit->theirs.rest[fit->partners[i]]).y < SHORTEST) {
            continue;
        }
        if (fit->links[i].bone_count > 1) {
            return i;
        }
        first_raised = CIR_MIN(first_raised, i);
    }
    return first_raised;
}

// A bone as the joint that it starts from sees it.
static CirVec3 local_direction(const Rig *rig, uint32_t from, uint32_t to)
{
    const CirQuat back = glms_quat_conjugate(rig->rest[from].rotation);
    return glms_vec3_normalize(glms_quat_rotatev(back, rest_bone(rig, from, to)));
}

// Compares the bones below the hips: their lengths, their axes and the way that they face.
static void compare_bones(Fit *fit)
{
    float our_length = 0;
    float their_length = 0;
    float along = 0;
    float across = 0;
    bool axes_agree = true;

    for (uint32_t i = 0; i < fit->ours.skeleton->joints.count; i++) {
        if (!is_paired(fit, i) || fit->links[i].carries) {
            continue;
        }

        const uint32_t from = fit->links[i].above;
        const CirVec3 ours = rest_bone(&fit->ours, from, i);
        const CirVec3 theirs = rest_bone(&fit->theirs, fit->partners[from], fit->partners[i]);
        if (glms_vec3_norm(ours) < SHORTEST || glms_vec3_norm(theirs) < SHORTEST) {
            continue;
        }

        our_length += glms_vec3_norm(ours);
        their_length += glms_vec3_norm(theirs);
        along += theirs.x * ours.x + theirs.z * ours.z;
        across += theirs.z * ours.x - theirs.x * ours.z;
        const CirVec3 their_way =
            local_direction(&fit->theirs, fit->partners[from], fit->partners[i]);
        axes_agree &= glms_vec3_dot(local_direction(&fit->ours, from, i), their_way) > 0.9999f;
    }

    fit->is_same_rig = axes_agree && their_length > 0;
    fit->ratio = their_length > 0 ? our_length / their_length : 1;

    // Models face along an axis, and an upright chain of bones says nothing of which.
    const float spread = sqrtf(along * along + across * across);
    const bool is_telling = !fit->is_same_rig && spread > 1e-4f * our_length * their_length;
    const float quarters = is_telling ? roundf(atan2f(across, along) / (CIR_PI / 2)) : 0;
    fit->facing = cir_quat_from_angles((CirVec3){{0, quarters * (CIR_PI / 2), 0}});
}

// Where limbs branch or end there is no one bone to go by, so a hand turns with its arm.
static void correct_axes(const Fit *fit, uint32_t joint)
{
    Link *link = &fit->links[joint];
    const uint32_t partner = fit->partners[joint];
    link->alignment =
        link->above == CIR_MODEL_NONE ? CIR_QUAT_IDENTITY : fit->links[link->above].alignment;

    if (link->bone_count == 1 && !fit->links[link->bone_end].carries) {
        const CirVec3 bone = rest_bone(&fit->theirs, partner, fit->partners[link->bone_end]);
        const CirVec3 theirs = glms_quat_rotatev(fit->facing, bone);
        const CirVec3 ours =
            glms_quat_rotatev(link->alignment, rest_bone(&fit->ours, joint, link->bone_end));
        if (glms_vec3_norm(ours) >= SHORTEST && glms_vec3_norm(theirs) >= SHORTEST) {
            const CirQuat swing =
                glms_quat_from_vecs(glms_vec3_normalize(ours), glms_vec3_normalize(theirs));
            link->alignment = glms_quat_mul(swing, link->alignment);
        }
    }

    const CirQuat theirs = glms_quat_mul(fit->facing, fit->theirs.rest[partner].rotation);
    const CirQuat ours = glms_quat_mul(link->alignment, fit->ours.rest[joint].rotation);
    link->correction =
        fit->is_same_rig ? CIR_QUAT_IDENTITY : glms_quat_mul(glms_quat_conjugate(theirs), ours);
}

static void measure(Fit *fit)
{
    find_bones(fit);
    const uint32_t hips = find_hips(fit);
    for (uint32_t joint = hips; joint != CIR_MODEL_NONE; joint = fit->links[joint].above) {
        fit->links[joint].carries = true;
    }

    compare_bones(fit);
    if (hips != CIR_MODEL_NONE && !fit->is_same_rig) {
        fit->ratio = position_of(&fit->ours.rest[hips]).y /
                     position_of(&fit->theirs.rest[fit->partners[hips]]).y;
    }

    for (uint32_t i = 0; i < fit->ours.skeleton->joints.count; i++) {
        if (is_paired(fit, i)) {
            correct_axes(fit, i);
        }
    }
}

// A point or an offset of their model, in ours.
static CirVec3 carry_over(const Fit *fit, CirVec3 vector)
{
    return glms_vec3_scale(glms_quat_rotatev(fit->facing, vector), fit->ratio);
}

static CirVec3 follow_position(const Fit *fit, uint32_t joint, CirVec3 their_position)
{
    const uint32_t partner = fit->partners[joint];
    const Placed parent = placed_parent(&fit->ours, fit->ours.now, joint);
    const CirAffine to_parent = cir_affine_inverse(&parent.matrix);

    if (fit->links[joint].carries) {
        CirVec3 position = carry_over(fit, position_of(&fit->theirs.now[partner]));
        if (!fit->is_same_rig) {
            const CirVec3 start = carry_over(fit, position_of(&fit->theirs.rest[partner]));
            position =
                glms_vec3_add(position_of(&fit->ours.rest[joint]), glms_vec3_sub(position, start));
        }
        return cir_affine_point(&to_parent, position);
    }

    const Placed their_parent = placed_parent(&fit->theirs, fit->theirs.now, partner);
    const CirVec3 slide =
        glms_vec3_sub(their_position, cir_skeleton_rest(fit->theirs.skeleton, partner).position);
    const CirVec3 offset = carry_over(fit, cir_affine_direction(&their_parent.matrix, slide));
    return glms_vec3_add(cir_skeleton_rest(fit->ours.skeleton, joint).position,
                         cir_affine_direction(&to_parent, offset));
}

// Both rigs are placed as far as the joint's parent.
static CirJointPose follow(const Fit *fit, const CirClipDraft *theirs, uint32_t joint, float time)
{
    CirJointPose pose = cir_skeleton_rest(fit->ours.skeleton, joint);
    if (!is_paired(fit, joint)) {
        return pose;
    }

    const uint32_t partner = fit->partners[joint];
    const CirQuat turned = glms_quat_mul(fit->facing, fit->theirs.now[partner].rotation);
    const CirQuat parent = placed_parent(&fit->ours, fit->ours.now, joint).rotation;
    pose.rotation = glms_quat_mul(glms_quat_conjugate(parent),
                                  glms_quat_mul(turned, fit->links[joint].correction));

    const CirJointPose their_pose = cir_draft_joint(theirs, partner, time);
    const CirVec3 their_scale = cir_skeleton_rest(theirs->skeleton, partner).scale;
    pose.position = follow_position(fit, joint, their_pose.position);
    for (uint32_t i = 0; i < 3; i++) {
        if (fabsf(their_scale.raw[i]) > 1e-12f) {
            pose.scale.raw[i] *= their_pose.scale.raw[i] / their_scale.raw[i];
        }
    }
    return pose;
}

static bool follow_joints(const Fit *fit, const CirClipDraft *theirs, CirKeyTimes times,
                          CirClipDraft *ours)
{
    const size_t count = ours->skeleton->joints.count;
    CirJointPose *poses = CIR_ARENA_NEW(ours->arena, CirJointPose, count * times.count);
    if (poses == NULL) {
        return false;
    }

    for (uint32_t key = 0; key < times.count; key++) {
        for (uint32_t i = 0; i < theirs->skeleton->joints.count; i++) {
            place(&fit->theirs, fit->theirs.now, i, cir_draft_joint(theirs, i, times.items[key]));
        }
        for (uint32_t i = 0; i < count; i++) {
            const CirJointPose pose = follow(fit, theirs, i, times.items[key]);
            place(&fit->ours, fit->ours.now, i, pose);
            poses[(size_t)i * times.count + key] = pose;
        }
    }

    for (uint32_t i = 0; i < count; i++) {
        const CirJointPose *keys = &poses[(size_t)i * times.count];
        if (!cir_draft_set_joint(ours, i, times.items, keys, times.count, true)) {
            return false;
        }
    }
    return true;
}

// Several meshes may have a shape of one name. That of the partner's is preferred.
static void follow_shapes(const CirClipDraft *theirs, const uint32_t *partners, CirClipDraft *ours)
{
    for (uint32_t i = 0; i < ours->skeleton->shapes.count; i++) {
        const CirSkeletonShape *shape = &CIR_ITEMS(ours->skeleton->shapes)[i];
        bool is_found = false;
        for (uint32_t k = 0; k < theirs->skeleton->shapes.count; k++) {
            const CirSkeletonShape *other = &CIR_ITEMS(theirs->skeleton->shapes)[k];
            if (other->name == shape->name &&
                (!is_found || other->joint == partners[shape->joint])) {
                ours->curves[cir_shape_curve(ours->skeleton, i)] =
                    theirs->curves[cir_shape_curve(theirs->skeleton, k)];
                is_found = true;
            }
        }
    }
}

bool cir_retarget(const CirClipDraft *theirs, const uint32_t *partners, CirClipDraft *ours)
{
    CirArena *arena = ours->arena;
    Fit fit = {
        .partners = partners,
        .links = CIR_ARENA_NEW(arena, Link, ours->skeleton->joints.count),
    };
    CirCurveList moving = {CIR_ARENA_NEW(arena, uint32_t, theirs->curve_count)};
    if (fit.links == NULL || moving.items == NULL ||
        !make_rig(arena, theirs->skeleton, &fit.theirs) ||
        !make_rig(arena, ours->skeleton, &fit.ours)) {
        return false;
    }

    ours->duration = theirs->duration;
    ours->raw_size = theirs->raw_size;
    measure(&fit);
    follow_shapes(theirs, partners, ours);

    CirKeyTimes times;
    cir_keys_list_moving(theirs, 0, cir_shape_curve(theirs->skeleton, 0), &moving);
    return cir_keys_given(theirs, moving, &times) && cir_keys_fit(theirs, moving, &times) &&
           follow_joints(&fit, theirs, times, ours);
}
