// A tick's work on goals: fading, and finding targets and the ground in the model's space.
#include "anim/limbs/carrier.h"
#include "anim/limbs/geometry.h"
#include "anim/limbs/goal.h"
#include "anim/limbs/ragdoll.h"
#include "base/context.h"
#include "cirrate/character.h"
#include "cirrate/physics.h"
#include "cirrate/physics_query.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "play/pose.h"
#include "world/state.h"

#define GROUND_SMOOTHING 0.04f // In seconds.
#define LEAST_FLATNESS 0.64f   // The cosine of the steepest ground that a foot tilts to.

typedef struct Update {
    CirContext *context;
    const CirPuppet *puppet;
    CirAffine to_world;
    CirAffine to_model;
    float seconds;
} Update;

static float fade_to(const Update *update, float value, float wanted, float fade)
{
    const float step = fade > 0 ? update->seconds / fade : 1;
    return fabsf(wanted - value) <= step ? wanted : value + copysignf(step, wanted - value);
}

// The share of the way to its target that a value which lags by `smoothing` goes in this tick.
static float catch_up(const Update *update, float smoothing)
{
    return smoothing > 0 ? 1 - expf(-update->seconds / smoothing) : 1;
}

// Where a joint was in the latest pose. False if there is none yet.
static bool find_joint(const Update *update, uint32_t joint, CirVec3 *position)
{
    if (!cir_puppet_is_posed(update->puppet)) {
        return false;
    }

    *position = cir_affine_origin(&update->puppet->latest.matrices[joint]);
    return true;
}

// A goal that is fading out keeps its last aim, and so moves with the body.
static void follow_target(const Update *update, CirGoal *goal)
{
    CirContext *context = update->context;
    const bool follows = !cir_entity_is_null(goal->target);
    if (follows && !cir_entity_exists(context, goal->target)) {
        goal->active = false;
    }
    if (!goal->active) {
        return;
    }

    CirVec3 point = goal->point;
    CirQuat rotation = goal->rotation;
    if (follows) {
        const CirAffine target = cir_entity_matrix(context, goal->target);
        point = cir_affine_point(&target, point);
        rotation = cir_turn_both(cir_entity_rotation(context, goal->target), rotation);
    }

    const CirVec3 aim = cir_affine_point(&update->to_model, point);
    if (glms_vec3_isvalid(aim)) {
        goal->aim = glms_vec3_clamp(aim, -1e12f, 1e12f);
    }
    if (goal->has_rotation) {
        const CirVec3 spin =
            cir_turn_between(cir_entity_rotation(context, update->puppet->entity), rotation);
        const CirVec3 axis = cir_affine_axis(&update->to_model, spin);
        goal->turn = cir_quat_numbers(cir_turn_by(glms_vec3_scale(axis, glms_vec3_norm(spin))));
    }
}

// `file_fade` is the limb's or the chain's.
static void fade_goal(const Update *update, CirGoal *goal, float file_fade)
{
    const float fade = goal->fade > 0 ? goal->fade : file_fade;

    // While the whole is unseen, its options need not fade in by themselves.
    const float option_fade = goal->hold > 0 ? fade : 0;
    if (goal->active) {
        goal->pole_hold = fade_to(update, goal->pole_hold, goal->has_pole, option_fade);
        goal->rotation_hold = fade_to(update, goal->rotation_hold, goal->has_rotation, option_fade);
    }
    goal->hold = fade_to(update, goal->hold, goal->active ? goal->weight : 0, fade);
}

// The angles are smoothed within their limits, so a head never turns the back way round.
static void steer_look(const Update *update, CirGoal *goal, const CirLookChain *chain)
{
    CirVec3 eye = {0};
    find_joint(update, CIR_ITEMS(chain->joints)[chain->joints.count - 1].index, &eye);

    const CirVec2 ahead = cir_look_angles(chain->forward);
    const CirVec3 way = cir_direction_or(glms_vec3_sub(goal->aim, eye), chain->forward);
    const CirVec2 turn = glms_vec2_sub(cir_look_angles(way), ahead);
    const float yaw = chain->yaw * CIR_DEGREES;
    const float pitch = chain->pitch * CIR_DEGREES;
    const CirVec2 wanted = {{ahead.x + glm_clamp(remainderf(turn.x, 2 * CIR_PI), -yaw, yaw),
                             ahead.y + glm_clamp(turn.y, -pitch, pitch)}};

    const float share = goal->hold > 0 ? catch_up(update, chain->smoothing) : 1;
    goal->angles = glms_vec2_lerp(goal->angles, wanted, share);
}

static bool is_ground(void *user, CirEntity entity, CirEntity collider)
{
    (void)collider;
    return cir_component_get(user, &cir_character_component, entity) == NULL &&
           cir_component_get(user, &cir_ragdoll_part_component, entity) == NULL;
}

// Clips are made on level ground through the model's origin, so heights are taken from there.
static bool find_ground(const Update *update, const CirLimb *limb, CirEntity carrier, CirHit *hit)
{
    CirVec3 foot;
    if (!find_joint(update, limb->end.index, &foot)) {
        return false;
    }

    const CirVec3 above = {{foot.x, limb->plant_range, foot.z}};
    const CirVec3 below = {{foot.x, -limb->plant_range, foot.z}};
    const CirQueryFilter filter = {
        .world = cir_entity_world(update->context, carrier),
        .groups = CIR_GROUP_COLLISION,
        .ignore = &carrier,
        .ignore_count = 1,
        .accept = is_ground,
        .user = update->context,
    };
    return cir_query_ray(update->context, cir_affine_point(&update->to_world, above),
                         cir_affine_point(&update->to_world, below), &filter, hit);
}

static void follow_ground(const Update *update, CirGoal *goal, const CirLimb *limb)
{
    const CirEntity carrier = cir_carrier_find(update->context, update->puppet->entity);
    const CirCharacter *character =
        cir_component_get(update->context, &cir_character_component, carrier);
    const bool stands = character == NULL || character->mode == CIR_CHARACTER_GROUND;
    const bool plants = limb->plants && goal->plants && stands;
    goal->ground_hold = fade_to(update, goal->ground_hold, plants, limb->fade);

    float height = 0;
    CirVec3 normal = GLMS_YUP;
    CirHit hit;
    if (plants && find_ground(update, limb, carrier, &hit)) {
        height = cir_affine_point(&update->to_model, hit.position).y;
        normal = cir_direction_or(cir_affine_direction(&update->to_model, hit.normal), GLMS_YUP);
        normal = normal.y < LEAST_FLATNESS ? GLMS_YUP : normal;
    }

    const float share = catch_up(update, GROUND_SMOOTHING);
    goal->ground_height = glm_lerp(goal->ground_height, height, share);
    goal->ground_normal = glms_vec3_lerp(goal->ground_normal, normal, share);
}

// A slip in a level is reported once. A limb that an edit has taken away is no slip.
static void check_name(const Update *update, CirGoal *goal, uint32_t child)
{
    if (goal->is_known || goal->name == 0) {
        return;
    }

    CirError error;
    goal->is_known = true;
    if (!cir_goal_check_name(update->puppet->set, cir_name_text(goal->name), &error)) {
        const CirEntity entity = cir_entities_handle(&update->context->world->entities, child);
        cir_levels_fail_field(update->context, entity, "ik", "name", &error);
    }
}

static bool update_goal(const Update *update, CirGoal *goal)
{
    const CirAnimationSet *set = update->puppet->set;
    const CirLimb *limb = cir_limbs_find_limb(&set->limbs, goal->name);
    const CirLookChain *chain = cir_limbs_find_look(&set->limbs, goal->name);

    follow_target(update, goal);
    if (limb != NULL) {
        follow_ground(update, goal, limb);
        fade_goal(update, goal, limb->fade);
    } else if (chain != NULL) {
        steer_look(update, goal, chain);
        fade_goal(update, goal, chain->fade);
    } else {
        goal->hold = 0;
        goal->ground_hold = 0;
    }
    return goal->hold > 0 || goal->ground_hold > 0;
}

bool cir_goals_update(CirContext *context, const CirPuppet *puppet, float seconds)
{
    const CirLimbs *limbs = &puppet->set->limbs;
    for (uint32_t i = 0; i < limbs->ik.count; i++) {
        if (CIR_ITEMS(limbs->ik)[i].limb.plants) {
            cir_goal_obtain(context, puppet->entity, CIR_ITEMS(limbs->ik)[i].name.name);
        }
    }

    uint32_t child = 0;
    CirGoal *goal = cir_goal_next(context->world, puppet->entity, &child);
    if (goal == NULL) {
        return false;
    }

    Update update = {.context = context, .puppet = puppet, .seconds = seconds};
    update.to_world = cir_entity_matrix(context, puppet->entity);
    update.to_model = cir_affine_inverse(&update.to_world);

    bool has_effect = false;
    for (; goal != NULL; goal = cir_goal_next(context->world, puppet->entity, &child)) {
        check_name(&update, goal, child);
        has_effect |= update_goal(&update, goal);
    }
    return has_effect;
}
