#include "anim/limbs/solve.h"

#include "anim/limbs/geometry.h"
#include "asset/model.h"

// These are shares of a limb's length.
#define EASED_FROM 0.97f  // Beyond this it straightens ever more slowly.
#define LEAST_REACH 0.05f // It never folds quite flat, where it would have no plane.
#define LEAST_BEND 0.02f  // With less, it counts as straight.
#define LEAST_POLE 0.1f   // A pole nearer than this to its line counts for less.

typedef struct Bones {
    CirVec3 upper; // From the root to the middle.
    CirVec3 lower; // From the middle to the end.
    CirVec3 line;  // The direction from the root to the end.
    float upper_length;
    float lower_length;
    float length;
} Bones;

void cir_figure_turn(CirFigure figure, uint32_t joint, CirQuat rotation)
{
    const CirVec3 pivot = cir_affine_origin(&figure.matrices[joint]);
    const CirVec3 position = glms_vec3_sub(pivot, cir_turn(rotation, pivot));
    const CirAffine turn = cir_affine_compose(position, rotation, GLMS_VEC3_ONE);
    for (uint32_t i = joint; i < figure.skeleton->joints.count; i++) {
        if (cir_skeleton_is_within(figure.skeleton, i, joint)) {
            figure.matrices[i] = cir_affine_multiply(&turn, &figure.matrices[i]);
        }
    }
}

void cir_figure_shift(CirFigure figure, uint32_t joint, CirVec3 offset)
{
    for (uint32_t i = 0; i < figure.skeleton->joints.count; i++) {
        if (joint == CIR_MODEL_NONE || cir_skeleton_is_within(figure.skeleton, i, joint)) {
            CirAffine *matrix = &figure.matrices[i];
            cir_affine_set_origin(matrix, glms_vec3_add(cir_affine_origin(matrix), offset));
        }
    }
}

static Bones measure(CirFigure figure, const CirLimb *limb)
{
    const CirVec3 middle = cir_affine_origin(&figure.matrices[limb->middle.index]);
    Bones bones = {
        .upper = glms_vec3_sub(middle, cir_affine_origin(&figure.matrices[limb->root.index])),
        .lower = glms_vec3_sub(cir_affine_origin(&figure.matrices[limb->end.index]), middle),
    };
    bones.line = cir_direction_or(glms_vec3_add(bones.upper, bones.lower), GLMS_YUP);
    bones.upper_length = glms_vec3_norm(bones.upper);
    bones.lower_length = glms_vec3_norm(bones.lower);
    bones.length = bones.upper_length + bones.lower_length;
    return bones;
}

// A limb that is nearly straight bends very fast for a small change in its reach, so that a knee
// would snap. The reach therefore only approaches the full length.
static float ease(float distance, float start, float length)
{
    const float room = length - start;
    if (distance <= start || room <= 0) {
        return glm_min(distance, length);
    }
    return length - room * expf((start - distance) / room);
}

// Where the end joint goes, from the root.
static CirVec3 find_end(const Bones *bones, CirVec3 wanted, bool keeps_stretch)
{
    // A target at the root has no direction, so one that is too near is pushed out along the limb.
    const float folded = fabsf(bones->upper_length - bones->lower_length);
    const float least = glm_min(folded + LEAST_REACH * bones->length, bones->length);
    const float distance = glms_vec3_norm(wanted);
    const CirVec3 push = glms_vec3_scale(bones->line, glm_max(least - distance, 0));
    const CirVec3 direction = cir_direction_or(glms_vec3_add(wanted, push), bones->line);

    const float stretch = glms_vec3_norm(glms_vec3_add(bones->upper, bones->lower));
    const float start = glm_max(EASED_FROM * bones->length, keeps_stretch ? stretch : 0);
    return glms_vec3_scale(direction, glm_max(ease(distance, start, bones->length), least));
}

// The way that the middle joint sticks out of the limb's line.
static CirVec3 find_side(const Bones *bones, CirVec3 pole)
{
    const CirVec3 bend = cir_vec3_across(bones->upper, bones->line);
    const float lack = glm_max(LEAST_BEND * bones->length - glms_vec3_norm(bend), 0);
    const CirVec3 nudge = glms_vec3_scale(cir_vec3_across(pole, bones->line), lack);
    return cir_direction_or(glms_vec3_add(bend, nudge), cir_direction_across(bones->line));
}

// The turn about `line` that brings `side` round to a pole, which is given from the root.
static CirQuat roll_to(const Bones *bones, CirVec3 line, CirVec3 side, CirVec3 pole, float weight)
{
    const CirVec3 wanted = cir_vec3_across(pole, line);
    const float trust = glm_min(glms_vec3_norm(wanted) / (LEAST_POLE * bones->length), 1);
    const float sine = glms_vec3_dot(glms_vec3_cross(side, wanted), line);
    const float angle = atan2f(sine, glms_vec3_dot(side, wanted));
    return cir_turn_by(glms_vec3_scale(line, angle * trust * weight));
}

// By the law of cosines.
static CirVec3 find_middle(const Bones *bones, CirVec3 line, CirVec3 side, float distance)
{
    const float upper_squared = bones->upper_length * bones->upper_length;
    const float lower_squared = bones->lower_length * bones->lower_length;
    const float along = (distance * distance + upper_squared - lower_squared) / (2 * distance);
    const float out = sqrtf(glm_max(upper_squared - along * along, 0));
    return glms_vec3_add(glms_vec3_scale(line, along), glms_vec3_scale(side, out));
}

void cir_figure_reach(CirFigure figure, const CirLimb *limb, const CirReach *reach)
{
    const Bones bones = measure(figure, limb);
    if (!(bones.length > 1e-9f && bones.length < 1e9f)) {
        return;
    }

    const CirAffine *root = &figure.matrices[limb->root.index];
    const CirVec3 origin = cir_affine_origin(root);
    const CirVec3 pole = cir_direction_or(cir_affine_direction(root, limb->pole), GLMS_ZUP);
    const CirVec3 side = find_side(&bones, pole);
    const CirVec3 end =
        find_end(&bones, glms_vec3_sub(reach->target, origin), reach->keeps_stretch);
    const float distance = glms_vec3_norm(end);

    // First it bends along the line that it has...
    const CirVec3 upper = find_middle(&bones, bones.line, side, distance);
    const CirVec3 lower = glms_vec3_sub(glms_vec3_scale(bones.line, distance), upper);
    const CirQuat lift = cir_turn_onto(bones.upper, upper);
    const CirQuat bend = cir_turn_onto(bones.lower, cir_turn(cir_turn_inverse(lift), lower));

    // ...and then it swings to the target, and rolls to the pole.
    const CirQuat swing = cir_turn_onto(bones.line, end);
    const CirQuat roll = roll_to(&bones, glms_vec3_divs(end, distance), cir_turn(swing, side),
                                 glms_vec3_sub(reach->pole, origin), reach->pole_weight);
    const CirQuat turn = cir_turn_both(roll, cir_turn_both(swing, lift));

    cir_figure_turn(figure, limb->middle.index, cir_turn_share(bend, reach->weight));
    cir_figure_turn(figure, limb->root.index, cir_turn_share(turn, reach->weight));
}

CirVec2 cir_look_angles(CirVec3 direction)
{
    const float level = sqrtf(direction.x * direction.x + direction.z * direction.z);
    return (CirVec2){{atan2f(-direction.x, -direction.z), atan2f(direction.y, level)}};
}

static CirQuat rotation_of(CirVec2 angles)
{
    return cir_quat_from_angles((CirVec3){{angles.y, angles.x, 0}});
}

void cir_figure_look(CirFigure figure, const CirLookChain *chain, CirVec2 angles, float weight)
{
    const CirJointName *joints = CIR_ITEMS(chain->joints);
    const CirAffine *last = &figure.matrices[joints[chain->joints.count - 1].index];
    const CirVec2 present = cir_look_angles(cir_affine_direction(last, chain->joint_forward));

    // Going by yaw and pitch keeps the head level, as the least rotation would not. The shares are
    // all about one axis, so they add up to the whole exactly.
    const CirVec3 spin = cir_turn_between(rotation_of(present), rotation_of(angles));
    for (uint32_t i = 0; i < chain->joints.count; i++) {
        const float share = CIR_ITEMS(chain->shares)[i] * weight;
        cir_figure_turn(figure, joints[i].index, cir_turn_by(glms_vec3_scale(spin, share)));
    }
}
