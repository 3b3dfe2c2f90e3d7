// Fits the limits of a ragdoll's joint to how the clips move it. Angles here are in degrees.
#include "compile/anim/limbs/fit.h"

#define MARGIN 15.0f // Beyond what the clips do.
#define LEAST_SWING 25.0f
#define MOST_SWING 100.0f
#define MOST_TWIST 60.0f
#define MOST_BEND 160.0f

// What bends this far, and strays no more than that to a side or backwards, is a knee or an elbow.
#define HINGE_BEND 45.0f
#define HINGE_STRAY 15.0f

#define LEAST_SEEN_BEND 5.0f // Less says nothing of which way it bends.

// All in the model's space at rest.
typedef struct Motion {
    const CirLimbFit *fit;
    uint32_t joint;
    uint32_t parent;
    CirVec3 bone;
} Motion;

// How a pose turns the joint from rest, once the parent has been put back at rest.
static CirQuat turn_in(const Motion *motion, uint32_t pose_index)
{
    const CirAffine *rest = motion->fit->poses;
    const CirAffine *pose = cir_fit_pose(motion->fit, pose_index);
    const CirAffine local = cir_affine_within(&pose[motion->parent], &pose[motion->joint]);
    const CirAffine moved = cir_affine_multiply(&rest[motion->parent], &local);
    return cir_turn_both(cir_affine_rotation(&moved),
                         cir_turn_inverse(cir_affine_rotation(&rest[motion->joint])));
}

// The same as an axis times an angle.
static CirVec3 spin_in(const Motion *motion, uint32_t pose)
{
    return glms_vec3_divs(cir_turn_between(CIR_QUAT_IDENTITY, turn_in(motion, pose)), CIR_DEGREES);
}

static CirVec3 find_greatest_bend(const Motion *motion)
{
    CirVec3 greatest = {0};
    float most = 0;
    for (uint32_t i = 0; i < motion->fit->pose_count; i++) {
        const CirVec3 spin = spin_in(motion, i);
        const float bend = glms_vec3_norm(cir_vec3_across(spin, motion->bone));
        if (bend > most) {
            most = bend;
            greatest = spin;
        }
    }
    return greatest;
}

// Gives the part a `bend`, if that is how the clips move it.
static void try_hinge(const Motion *motion, CirRagdollPartDesc *part, CirVec3 axis)
{
    CirVec2 range = {0};
    float stray = 0;
    for (uint32_t i = 0; i < motion->fit->pose_count; i++) {
        const CirVec3 spin = spin_in(motion, i);
        range.x = glm_min(range.x, glms_vec3_dot(spin, axis));
        range.y = glm_max(range.y, glms_vec3_dot(spin, axis));
        stray = glm_max(stray, glms_vec3_norm(cir_vec3_across(spin, axis)));
    }

    if (range.y > HINGE_BEND && range.x > -HINGE_STRAY && stray < HINGE_STRAY) {
        part->bend = (CirVec2){{range.x, glm_min(range.y + MARGIN, MOST_BEND)}};
    }
}

static CirQuat find_middle_turn(const Motion *motion)
{
    CirBounds spins = CIR_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < motion->fit->pose_count; i++) {
        spins = cir_bounds_add_point(spins, spin_in(motion, i));
    }
    return cir_turn_by(glms_vec3_scale(glms_vec3_center(spins.min, spins.max), CIR_DEGREES));
}

// A hip swings further forwards than back, so a cone is centred on what the clips do. Gives the
// turn from rest to there.
static CirQuat fit_cone(const Motion *motion, CirRagdollPartDesc *part)
{
    const CirQuat middle = part->swing > 0 ? CIR_QUAT_IDENTITY : find_middle_turn(motion);
    float swing = 0;
    float twist = 0;
    for (uint32_t i = 0; i < motion->fit->pose_count; i++) {
        const CirQuat turn = cir_turn_both(cir_turn_inverse(middle), turn_in(motion, i));
        const float cosine = glms_vec3_dot(cir_turn(turn, motion->bone), motion->bone);
        swing = glm_max(swing, acosf(glm_clamp(cosine, -1, 1)) / CIR_DEGREES);
        twist = glm_max(twist, fabsf(cir_turn_twist(turn, motion->bone)) / CIR_DEGREES);
    }

    part->swing =
        part->swing > 0 ? part->swing : glm_clamp(swing + MARGIN, LEAST_SWING, MOST_SWING);
    part->twist = part->twist > 0 ? part->twist : glm_min(twist + MARGIN, MOST_TWIST);
    return middle;
}

static bool find_hinge_axis(const Motion *motion, const CirRagdollPartDesc *part, CirVec3 *axis)
{
    const bool is_typed = !glms_vec3_eq(part->toward, 0);
    const CirVec3 spin = is_typed ? glms_vec3_cross(motion->bone, glms_vec3_normalize(part->toward))
                                  : find_greatest_bend(motion);
    *axis = glms_vec3_normalize(spin);
    return glms_vec3_norm(spin) > (is_typed ? 0.1f : LEAST_SEEN_BEND);
}

bool cir_fit_limits(const CirLimbFit *fit, CirRagdollPartDesc *part, uint32_t parent_joint)
{
    const CirAffine *rest = &fit->poses[part->joint.index];
    const CirVec3 centre = glms_vec3_center(part->ends[0], part->ends[1]);
    const CirVec3 bone = cir_direction_or(glms_vec3_sub(centre, cir_affine_origin(rest)), GLMS_YUP);
    const Motion motion = {fit, part->joint.index, parent_joint, bone};

    CirVec3 axis;
    const bool has_axis = find_hinge_axis(&motion, part, &axis);
    const bool is_typed_hinge = part->bend.x != part->bend.y;
    if (is_typed_hinge && !has_axis) {
        return cir_fit_fail(fit, part->joint.word.place,
                            "it is not clear which way \"%s\" bends; give it a `toward` that "
                            "points across the bone",
                            cir_name_text(part->joint.word.name));
    }
    if (has_axis && !is_typed_hinge && part->swing == 0 && part->twist == 0) {
        try_hinge(&motion, part, axis);
    }

    const bool is_hinge = part->bend.x != part->bend.y;
    const CirQuat middle = is_hinge ? CIR_QUAT_IDENTITY : fit_cone(&motion, part);
    const CirAffine turn = cir_affine_compose(GLMS_VEC3_ZERO, middle, GLMS_VEC3_ONE);
    const CirAffine neutral = cir_affine_multiply(&turn, rest);
    const CirAffine into_joint = cir_affine_inverse(rest);
    part->neutral = cir_affine_within(&fit->poses[parent_joint], &neutral);
    part->axis = cir_affine_axis(&into_joint, is_hinge ? axis : bone);
    return true;
}
