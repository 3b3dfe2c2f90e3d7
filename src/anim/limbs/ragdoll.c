// The components of a ragdoll, and the functions that games call.
#include "anim/limbs/ragdoll.h"

#include "anim/limbs/carrier.h"
#include "anim/limbs/geometry.h"
#include "anim/names.h"
#include "asset/model.h"
#include "base/name.h"
#include "cirrate/api_table.h"
#include "cirrate/joint.h"
#include "cirrate/limbs.h"
#include "cirrate/physics.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "play/character/capsule.h"
#include "world/api/component.h"
#include "world/state.h"

#define KEPT(Struct, member, type) CIR_FIELD(Struct, member, type), .derived = true
#define ROW(key, row) CIR_FIELD_NAMED(key, CirRagdollPart, row, &cir_type_vec4), .derived = true

static const CirField ragdoll_fields[] = {
    {KEPT(CirRagdoll, owner, &cir_type_entity), .doc = "The entity with the animator."},
    {KEPT(CirRagdoll, carrier, &cir_type_entity)},
    {KEPT(CirRagdoll, hips, &cir_type_vec3)},
    {KEPT(CirRagdoll, weight, &cir_type_float)},
    {KEPT(CirRagdoll, limpness, &cir_type_float)},
    {KEPT(CirRagdoll, fade, &cir_type_float)},
    {KEPT(CirRagdoll, is_limp, &cir_type_bool)},
    {KEPT(CirRagdoll, has_disabled_character, &cir_type_bool)},
};
static const CirType ragdoll_type = {
    CIR_STRUCT("ragdoll", CirRagdoll, ragdoll_fields),
    .doc = "Beside an `animator`, calls `ragdoll.start` and goes. That makes one above the bodies.",
};
const CirComponentType cir_ragdoll_component = {.type = &ragdoll_type};

static const CirField part_fields[] = {
    {KEPT(CirRagdollPart, joint, &cir_type_name), .doc = "The joint of the model that it carries."},
    {KEPT(CirRagdollPart, parent, &cir_type_entity)},
    {ROW("attachment_x", attachment.rows[0])},
    {ROW("attachment_y", attachment.rows[1])},
    {ROW("attachment_z", attachment.rows[2])},
    {ROW("matrix_x", matrix.rows[0])},
    {ROW("matrix_y", matrix.rows[1])},
    {ROW("matrix_z", matrix.rows[2])},
    {KEPT(CirRagdollPart, joint_hint, &cir_type_uint)},
};
static const CirType part_type = {
    CIR_STRUCT("ragdoll_part", CirRagdollPart, part_fields),
    .doc = "Made by `ragdoll.start`, on each of the bodies.",
};
const CirComponentType cir_ragdoll_part_component = {.type = &part_type};

CirEntity cir_ragdoll_find(const CirWorld *world, CirEntity owner)
{
    const CirStore *store = cir_world_store(world, &cir_ragdoll_component);
    const CirRagdoll *ragdolls = store->items.items;
    for (uint32_t i = 0; i < store->items.count; i++) {
        if (cir_entity_equals(ragdolls[i].owner, owner)) {
            return store->entities.items[i];
        }
    }
    return CIR_NO_ENTITY;
}

CirRagdoll *cir_ragdoll_at(const CirWorld *world, CirEntity entity)
{
    return cir_store_find(cir_world_store(world, &cir_ragdoll_component), entity.index);
}

CirRagdollPart *cir_ragdoll_next_part(const CirWorld *world, CirEntity ragdoll, CirEntity *part)
{
    const CirLinks *links = world->transforms.links;
    const CirStore *store = cir_world_store(world, &cir_ragdoll_part_component);

    uint32_t index = cir_entity_is_null(*part) ? links[ragdoll.index].first_child
                                               : links[part->index].next_sibling;
    while (index != 0 && cir_store_find(store, index) == NULL) {
        index = links[index].next_sibling;
    }

    *part = cir_entities_handle(&world->entities, index);
    return cir_store_find(store, index);
}

uint32_t cir_ragdoll_part_joint(const CirRagdollPart *part, const CirSkeleton *skeleton)
{
    const bool is_in_place = part->joint_hint < skeleton->joints.count &&
                             CIR_ITEMS(skeleton->joints)[part->joint_hint].name == part->joint;
    return is_in_place ? part->joint_hint : cir_skeleton_find_joint(skeleton, part->joint);
}

// Steps through the parts that have a body.
static const CirBody *next_body(CirContext *context, CirEntity ragdoll, CirEntity *part)
{
    while (cir_ragdoll_next_part(context->world, ragdoll, part) != NULL) {
        const CirBody *body = cir_component_get(context, &cir_body_component, *part);
        if (body != NULL) {
            return body;
        }
    }
    return NULL;
}

// Null unless the owner is limp.
static CirEntity find_limp(CirContext *context, CirEntity owner)
{
    if (!cir_world_check_entity(context, owner)) {
        return CIR_NO_ENTITY;
    }

    const CirEntity entity = cir_ragdoll_find(context->world, owner);
    const CirRagdoll *ragdoll = cir_ragdoll_at(context->world, entity);
    return ragdoll != NULL && ragdoll->is_limp ? entity : CIR_NO_ENTITY;
}

// The same, after failing the call.
static CirEntity require_limp(CirContext *context, CirEntity owner)
{
    const CirEntity entity = find_limp(context, owner);
    if (cir_entity_is_null(entity) && cir_entity_exists(context, owner)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the entity \"%s\" is not limp; call `ragdoll.start` first",
                      cir_entity_name(context, owner));
    }
    return entity;
}

// Says whether that was a change. The capsule goes at once, or the bodies would start inside it.
static bool set_disabled(CirContext *context, CirEntity entity, bool disabled)
{
    const CirCharacter *present = cir_component_get(context, &cir_character_component, entity);
    if (present == NULL || present->disabled == disabled) {
        return false;
    }

    CirCharacter *character = cir_component_require(context, &cir_character_component, entity);
    character->disabled = disabled;
    cir_capsule_fit(context, entity, character);
    return true;
}

static bool can_go_limp(CirContext *context, const CirPuppet *puppet, CirEntity carrier)
{
    const char *name = cir_entity_name(context, puppet->entity);
    if (puppet->set->limbs.ragdoll.parts.count == 0) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the entity \"%s\" needs an `.animation` file that has a `ragdoll`", name);
        return false;
    }

    if (cir_component_get(context, &cir_character_component, carrier) == NULL &&
        cir_component_get(context, &cir_collider_component, carrier) != NULL) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the ragdoll of \"%s\" would start inside its collider; remove that first",
                      name);
        return false;
    }

    const CirAffine matrix = cir_entity_matrix(context, puppet->entity);
    if (cir_affine_determinant(&matrix) == 0) {
        cir_call_fail(context, CIR_ERROR_VALUE, "the entity \"%s\" is scaled to nothing", name);
        return false;
    }
    return cir_world_check_movable(context, carrier);
}

static CirVec3 carrier_velocity(CirContext *context, CirEntity carrier)
{
    const CirCharacter *character = cir_component_get(context, &cir_character_component, carrier);
    if (character == NULL) {
        return cir_body_velocity_at(context, carrier, cir_entity_position(context, carrier));
    }

    const bool stands = character->mode == CIR_CHARACTER_GROUND;
    return glms_vec3_add(character->velocity, stands ? character->ground_velocity : GLMS_VEC3_ZERO);
}

static void ragdoll_start(CirContext *context, CirEntity owner)
{
    const CirPuppet *puppet = cir_puppet_require(context, owner);
    if (puppet == NULL || !cir_entity_is_null(find_limp(context, owner))) {
        return;
    }

    const CirEntity carrier = cir_carrier_find(context, owner);
    if (!can_go_limp(context, puppet, carrier)) {
        return;
    }

    // One that is fading is part of the pose that the new one starts from.
    const CirEntity old = cir_ragdoll_find(context->world, owner);
    const CirRagdoll *fading = cir_ragdoll_at(context->world, old);
    CirRagdoll ragdoll = {.owner = owner, .carrier = carrier, .weight = 1, .is_limp = true};
    ragdoll.limpness = fading == NULL ? 0 : fading->limpness * fading->weight;

    const CirEntity entity = cir_entity_create(context, "ragdoll", CIR_NO_ENTITY);
    if (cir_entity_is_null(entity)) {
        return;
    }

    cir_entity_set_world(context, entity, cir_entity_world(context, owner));
    if (!cir_component_set(context, &cir_ragdoll_component, entity, &ragdoll) ||
        !cir_ragdoll_build(context, puppet, entity, carrier_velocity(context, carrier))) {
        cir_entity_destroy(context, entity);
        return;
    }

    CirEntity hips = CIR_NO_ENTITY;
    next_body(context, entity, &hips);
    CirRagdoll *made = cir_ragdoll_at(context->world, entity);
    made->hips =
        glms_vec3_sub(cir_entity_position(context, hips), cir_entity_position(context, carrier));
    made->has_disabled_character = set_disabled(context, carrier, true);

    if (!cir_entity_is_null(old)) {
        cir_entity_destroy(context, old);
    }
}

void cir_ragdoll_let_go(CirContext *context, CirEntity entity, float fade)
{
    CirEntity part = CIR_NO_ENTITY;
    while (cir_ragdoll_next_part(context->world, entity, &part) != NULL) {
        cir_component_remove(context, &cir_joint_component, part);
        cir_component_remove(context, &cir_collider_component, part);
        cir_component_remove(context, &cir_body_component, part);
    }

    CirRagdoll *ragdoll = cir_ragdoll_at(context->world, entity);
    if (ragdoll->has_disabled_character && cir_entity_exists(context, ragdoll->carrier)) {
        set_disabled(context, ragdoll->carrier, false);
    }
    ragdoll->has_disabled_character = false;
    ragdoll->is_limp = false;
    ragdoll->fade = fade;
}

static void ragdoll_stop(CirContext *context, CirEntity owner, float fade)
{
    const CirEntity entity = find_limp(context, owner);
    if (cir_entity_is_null(entity)) {
        return;
    }

    const CirAnimationSet *set = cir_animator_require_set(context, owner);
    if (set != NULL) {
        cir_ragdoll_let_go(context, entity, fade > 0 ? fade : set->limbs.ragdoll.fade);
    }
}

static bool ragdoll_is_active(CirContext *context, CirEntity owner)
{
    return !cir_entity_is_null(find_limp(context, owner));
}

static bool ragdoll_is_at_rest(CirContext *context, CirEntity owner)
{
    const CirEntity entity = find_limp(context, owner);
    if (cir_entity_is_null(entity)) {
        return false;
    }

    CirEntity part = CIR_NO_ENTITY;
    const CirBody *body = next_body(context, entity, &part);
    while (body != NULL && body->asleep) {
        body = next_body(context, entity, &part);
    }
    return body == NULL;
}

static void push_all(CirContext *context, CirEntity ragdoll, CirVec3 impulse)
{
    float mass = 0;
    CirEntity part = CIR_NO_ENTITY;
    const CirBody *body = NULL;
    while ((body = next_body(context, ragdoll, &part)) != NULL) {
        mass += body->mass;
    }
    while ((body = next_body(context, ragdoll, &part)) != NULL) {
        cir_body_add_impulse(context, part, glms_vec3_scale(impulse, body->mass / mass));
    }
}

// The point of a part's capsule that is nearest to `point`, or that itself if it is inside.
static CirVec3 nearest_point(CirContext *context, CirEntity part, CirVec3 point)
{
    const CirCollider *capsule = cir_component_get(context, &cir_collider_component, part);
    if (capsule == NULL) {
        return cir_entity_position(context, part);
    }

    const CirAffine matrix = cir_entity_matrix(context, part);
    const CirVec3 centre = cir_affine_point(&matrix, capsule->offset);
    const CirVec3 axis = cir_affine_column(&matrix, 1);
    const float radius = capsule->size.x / 2;
    const float half = glm_max(capsule->size.y / 2 - radius, 0);
    const float along = glm_clamp(glms_vec3_dot(glms_vec3_sub(point, centre), axis), -half, half);
    const CirVec3 core = glms_vec3_add(centre, glms_vec3_scale(axis, along));

    const float distance = glms_vec3_distance(core, point);
    return distance <= radius ? point : glms_vec3_lerp(core, point, radius / distance);
}

static void ragdoll_push(CirContext *context, CirEntity owner, CirVec3 impulse, CirVec3 point)
{
    const CirEntity ragdoll = require_limp(context, owner);
    if (cir_entity_is_null(ragdoll)) {
        return;
    }
    if (glms_vec3_eq(point, 0)) {
        push_all(context, ragdoll, impulse);
        return;
    }

    CirEntity struck = CIR_NO_ENTITY;
    float least = INFINITY;
    CirEntity part = CIR_NO_ENTITY;
    while (next_body(context, ragdoll, &part) != NULL) {
        const float distance = glms_vec3_distance(nearest_point(context, part, point), point);
        if (distance < least) {
            least = distance;
            struck = part;
        }
    }
    if (!cir_entity_is_null(struck)) {
        cir_body_add_impulse_at(context, struck, impulse, nearest_point(context, struck, point));
    }
}

static CirEntity ragdoll_body(CirContext *context, CirEntity owner, const char *name)
{
    const CirEntity ragdoll = require_limp(context, owner);
    const CirAnimationSet *set =
        cir_entity_is_null(ragdoll) ? NULL : cir_animator_require_set(context, owner);
    if (set == NULL) {
        return CIR_NO_ENTITY;
    }

    const CirSkeleton *skeleton = &set->skeleton;
    CirError error;
    const uint32_t joint = cir_find_joint(set, name, &error);
    if (joint == CIR_MODEL_NONE) {
        cir_call_fail_with(context, &error);
        return CIR_NO_ENTITY;
    }

    // The last that is above the joint is the nearest. The first stands for those above it.
    CirEntity found = CIR_NO_ENTITY;
    CirEntity part = CIR_NO_ENTITY;
    while (next_body(context, ragdoll, &part) != NULL) {
        const uint32_t top = cir_ragdoll_part_joint(
            cir_component_get(context, &cir_ragdoll_part_component, part), skeleton);
        if (cir_entity_is_null(found) || cir_skeleton_is_within(skeleton, joint, top)) {
            found = part;
        }
    }
    return found;
}

static CirEntity ragdoll_owner(CirContext *context, CirEntity body)
{
    const CirRagdoll *ragdoll = cir_ragdoll_at(context->world, cir_entity_parent(context, body));
    return ragdoll != NULL && cir_entity_exists(context, ragdoll->owner) ? ragdoll->owner
                                                                         : CIR_NO_ENTITY;
}

CIR_API_DEFINE(cir_ragdoll_api, CIR_RAGDOLL_API);
