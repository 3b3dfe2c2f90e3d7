// The `ik` component, and the functions that set it.
#include "anim/limbs/goal.h"

#include "base/math.h"
#include "base/name.h"
#include "base/suggest.h"
#include "cirrate/api_table.h"
#include "cirrate/limbs.h"
#include "world/orientation.h"
#include "world/state.h"

#include <cglm/struct.h>

#define FARTHEST 1e9f
#define KEPT(member, type) CIR_FIELD(CirGoal, member, type), .derived = true

static const CirField goal_fields[] = {
    {CIR_FIELD(CirGoal, name, &cir_type_name), .doc = "A key of `ik` or `look` in the file."},
    {CIR_FIELD(CirGoal, target, &cir_type_entity), .doc = "What it reaches for or looks at."},
    {CIR_FIELD(CirGoal, point, &cir_type_vec3), .min = -FARTHEST, .max = FARTHEST,
     .doc = "In the target's space, or with none in the world."},
    {CIR_FIELD(CirGoal, active, &cir_type_bool), .doc = "Without this, it fades out."},
    {CIR_FIELD(CirGoal, weight, &cir_type_float), .min = 0, .max = 1,
     .doc = "What it fades in to."},
    {CIR_FIELD(CirGoal, fade, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "The seconds from a weight of 0 to 1. 0: the file's."},
    {CIR_FIELD(CirGoal, has_pole, &cir_type_bool), .doc = "Whether `pole` is used."},
    {CIR_FIELD(CirGoal, pole, &cir_type_vec3), .min = -FARTHEST, .max = FARTHEST,
     .doc = "What the elbow or the knee points at, in the animator's space."},
    {CIR_FIELD(CirGoal, has_rotation, &cir_type_bool), .doc = "Whether `rotation` is used."},
    {CIR_FIELD(CirGoal, rotation, &cir_type_rotation),
     .doc = "Of the hand or the foot from its rest pose, in the same space as `point`."},
    {CIR_FIELD(CirGoal, plants, &cir_type_bool),
     .doc = "Without this, a leg with `plant` does not follow the ground."},

    {KEPT(hold, &cir_type_float), .doc = "How far it has faded in."},
    {KEPT(is_known, &cir_type_bool)},
    {KEPT(pole_hold, &cir_type_float)},
    {KEPT(rotation_hold, &cir_type_float)},
    {KEPT(ground_hold, &cir_type_float)},
    {KEPT(aim, &cir_type_vec3)},
    {KEPT(turn, &cir_type_vec4)},
    {KEPT(angles, &cir_type_vec2)},
    {KEPT(ground_height, &cir_type_float)},
    {KEPT(ground_normal, &cir_type_vec3)},
};

static const CirGoal goal_defaults = {
    .rotation = {{0, 0, 0, 1}},
    .weight = 1,
    .active = true,
    .plants = true,
    .ground_normal = {{0, 1, 0}},
};

static const CirType goal_type = {
    CIR_STRUCT("ik", CirGoal, goal_fields),
    .doc = "Gives a target to a limb or a look chain of its parent's `animator`.",
    .defaults = &goal_defaults,
};

const CirComponentType cir_goal_component = {.type = &goal_type};

CirGoal *cir_goal_next(CirWorld *world, CirEntity entity, uint32_t *child)
{
    const CirLinks *links = world->transforms.links;
    const CirStore *store = cir_world_store(world, &cir_goal_component);

    *child = *child == 0 ? links[entity.index].first_child : links[*child].next_sibling;
    while (*child != 0 && cir_store_find(store, *child) == NULL) {
        *child = links[*child].next_sibling;
    }
    return *child == 0 ? NULL : cir_store_find(store, *child);
}

CirGoal *cir_goal_find(CirWorld *world, CirEntity entity, CirName name)
{
    uint32_t child = 0;
    CirGoal *goal = cir_goal_next(world, entity, &child);
    while (goal != NULL && goal->name != name) {
        goal = cir_goal_next(world, entity, &child);
    }
    return goal;
}

CirGoal *cir_goal_obtain(CirContext *context, CirEntity entity, CirName name)
{
    CirGoal *found = cir_goal_find(context->world, entity, name);
    if (found != NULL) {
        return found;
    }

    CirGoal goal = goal_defaults;
    goal.name = name;
    goal.active = false;
    goal.is_known = true;

    const CirEntity child = cir_entity_create(context, "", entity);
    if (cir_entity_is_null(child) ||
        !cir_component_set(context, &cir_goal_component, child, &goal)) {
        return NULL;
    }
    return cir_goal_find(context->world, entity, name);
}

bool cir_goal_check_name(const CirAnimationSet *set, const char *name, CirError *error)
{
    const CirLimbs *limbs = &set->limbs;
    const CirName hash = cir_name_hash(name);
    if (cir_limbs_find_limb(limbs, hash) != NULL || cir_limbs_find_look(limbs, hash) != NULL) {
        return true;
    }

    CirSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < limbs->ik.count; i++) {
        cir_suggestion_offer(&suggestion, cir_name_text(CIR_ITEMS(limbs->ik)[i].name.name));
    }
    for (uint32_t i = 0; i < limbs->look.count; i++) {
        cir_suggestion_offer(&suggestion, cir_name_text(CIR_ITEMS(limbs->look)[i].name.name));
    }
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                    "the animator's file has no `ik` or `look` \"%s\"%s", name,
                    cir_suggestion_hint(&suggestion));
}

// False after failing the call.
static bool require_name(CirContext *context, CirEntity entity, const char *name)
{
    CirError error;
    const CirAnimationSet *set = cir_animator_require_set(context, entity);
    if (set != NULL && !cir_goal_check_name(set, name, &error)) {
        cir_call_fail(context, error.code, "%s", error.message);
        return false;
    }
    return set != NULL;
}

// NULL after failing the call.
static CirGoal *require_goal(CirContext *context, CirEntity entity, const char *name)
{
    if (!require_name(context, entity, name)) {
        return NULL;
    }
    return cir_goal_obtain(context, entity, cir_name_hash(name));
}

static void set_target(CirGoal *goal, CirEntity target, CirVec3 point)
{
    if (goal != NULL) {
        goal->target = target;
        goal->point = glms_vec3_clamp(point, -FARTHEST, FARTHEST);
        goal->active = true;
    }
}

static void ik_aim(CirContext *context, CirEntity entity, const char *name, CirVec3 point)
{
    set_target(require_goal(context, entity, name), CIR_NO_ENTITY, point);
}

static void ik_follow(CirContext *context, CirEntity entity, const char *name, CirEntity target,
                      CirVec3 offset)
{
    if (cir_world_check_entity(context, target)) {
        set_target(require_goal(context, entity, name), target, offset);
    }
}

static void ik_release(CirContext *context, CirEntity entity, const char *name)
{
    CirGoal *goal = require_goal(context, entity, name);
    if (goal != NULL) {
        goal->active = false;
        goal->has_pole = false;
        goal->has_rotation = false;
    }
}

static void ik_set_weight(CirContext *context, CirEntity entity, const char *name, float weight,
                          float fade)
{
    CirGoal *goal = require_goal(context, entity, name);
    if (goal != NULL) {
        goal->weight = glm_clamp_zo(weight);
        goal->fade = glm_clamp(fade, 0, 1e6f);
    }
}

static float ik_weight(CirContext *context, CirEntity entity, const char *name)
{
    if (!require_name(context, entity, name)) {
        return 0;
    }

    const CirGoal *goal = cir_goal_find(context->world, entity, cir_name_hash(name));
    return goal == NULL ? 0 : goal->hold;
}

static void ik_set_pole(CirContext *context, CirEntity entity, const char *name, CirVec3 point)
{
    CirGoal *goal = require_goal(context, entity, name);
    if (goal != NULL) {
        goal->pole = glms_vec3_clamp(point, -FARTHEST, FARTHEST);
        goal->has_pole = true;
    }
}

static void ik_set_rotation(CirContext *context, CirEntity entity, const char *name,
                            CirQuat rotation)
{
    CirGoal *goal = require_goal(context, entity, name);
    if (goal != NULL) {
        goal->rotation = cir_rotation_normalize(&rotation) ? rotation : CIR_QUAT_IDENTITY;
        goal->has_rotation = true;
    }
}

static void ik_set_planting(CirContext *context, CirEntity entity, bool planting)
{
    const CirAnimationSet *set = cir_animator_require_set(context, entity);
    for (uint32_t i = 0; set != NULL && i < set->limbs.ik.count; i++) {
        const CirNamedLimb *named = &CIR_ITEMS(set->limbs.ik)[i];
        CirGoal *goal =
            named->limb.plants ? cir_goal_obtain(context, entity, named->name.name) : NULL;
        if (goal != NULL) {
            goal->plants = planting;
        }
    }
}

CIR_API_DEFINE(cir_ik_api, CIR_IK_API);
