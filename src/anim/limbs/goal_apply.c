// Changes a pose as its goals say: first the legs, then the spine, and then what reaches from that.
#include "anim/limbs/geometry.h"
#include "anim/limbs/goal.h"
#include "play/pose.h"

typedef struct Apply {
    CirWorld *world;
    CirEntity entity;
    const CirLimbs *limbs;
    CirFigure figure;
    float weight;
} Apply;

// NULL unless the limb is following the ground.
static const CirGoal *planted_goal(const Apply *apply, const CirNamedLimb *named)
{
    const CirGoal *goal = cir_goal_find(apply->world, apply->entity, named->name.name);
    return goal != NULL && named->limb.plants && goal->ground_hold > 0 ? goal : NULL;
}

static float lift_of(const Apply *apply, const CirGoal *goal)
{
    return goal->ground_height * goal->ground_hold * apply->weight;
}

// Turns the end of a limb by `weight` of the way to a rotation in the model's space.
static void turn_end(CirFigure figure, const CirLimb *limb, CirQuat wanted, float weight)
{
    const CirQuat present = cir_affine_rotation(&figure.matrices[limb->end.index]);
    const CirVec3 spin = glms_vec3_scale(cir_turn_between(present, wanted), weight);
    cir_figure_turn(figure, limb->end.index, cir_turn_by(spin));
}

static void plant_foot(const Apply *apply, const CirLimb *limb, const CirGoal *goal, float drop)
{
    const CirAffine foot = apply->figure.matrices[limb->end.index];
    CirReach reach = {.target = cir_affine_origin(&foot), .weight = 1, .keeps_stretch = true};
    reach.target.y += lift_of(apply, goal) - drop;
    cir_figure_reach(apply->figure, limb, &reach);

    const CirQuat slope = cir_turn_onto(GLMS_YUP, goal->ground_normal);
    const CirQuat tilt = cir_turn_share(slope, goal->ground_hold * apply->weight);
    turn_end(apply->figure, limb, cir_turn_both(tilt, cir_affine_rotation(&foot)), 1);
}

// The hips sink as far as the lowest foot must, so no leg has to reach further than it does in
// the clip.
static void plant_feet(const Apply *apply)
{
    const CirNamedLimb *named = CIR_ITEMS(apply->limbs->ik);
    float drop = 0;
    for (uint32_t i = 0; i < apply->limbs->ik.count; i++) {
        const CirGoal *goal = planted_goal(apply, &named[i]);
        drop = goal == NULL ? drop : glm_min(drop, lift_of(apply, goal));
    }
    if (drop < 0) {
        cir_figure_shift(apply->figure, apply->limbs->hips, (CirVec3){{0, drop, 0}});
    }

    for (uint32_t i = 0; i < apply->limbs->ik.count; i++) {
        const CirGoal *goal = planted_goal(apply, &named[i]);
        if (goal != NULL) {
            plant_foot(apply, &named[i].limb, goal, drop);
        }
    }
}

static void reach_for(const Apply *apply, const CirLimb *limb, const CirGoal *goal)
{
    const CirReach reach = {
        .target = goal->aim,
        .pole = goal->pole,
        .pole_weight = goal->pole_hold,
        .weight = goal->hold * apply->weight,
    };
    cir_figure_reach(apply->figure, limb, &reach);

    if (goal->rotation_hold > 0) {
        const CirQuat wanted =
            cir_turn_both(cir_quat_of(goal->turn), cir_quat_of(limb->rest_rotation));
        turn_end(apply->figure, limb, wanted, goal->rotation_hold * reach.weight);
    }
}

void cir_goals_apply(CirWorld *world, const CirPuppet *puppet, CirFigure figure, float weight)
{
    const CirLimbs *limbs = &puppet->set->limbs;
    const Apply apply = {world, puppet->entity, limbs, figure, weight};
    plant_feet(&apply);

    for (uint32_t i = 0; i < limbs->look.count; i++) {
        const CirNamedLookChain *named = &CIR_ITEMS(limbs->look)[i];
        const CirGoal *goal = cir_goal_find(world, puppet->entity, named->name.name);
        if (goal != NULL && goal->hold > 0) {
            cir_figure_look(figure, &named->chain, goal->angles, goal->hold * weight);
        }
    }

    for (uint32_t i = 0; i < limbs->ik.count; i++) {
        const CirNamedLimb *named = &CIR_ITEMS(limbs->ik)[i];
        const CirGoal *goal = cir_goal_find(world, puppet->entity, named->name.name);
        if (goal != NULL && goal->hold > 0) {
            reach_for(&apply, &named->limb, goal);
        }
    }
}
