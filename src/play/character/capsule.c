#include "play/character/capsule.h"

#include "cirrate/physics.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"

#include <cglm/struct.h>
#include <math.h>

// The collider cannot be moved by a body. If it reached the feet, it would hold down a raft or a
// seesaw that is rising under them.
#define CLEARANCE 0.05f

static bool is_same_shape(const CirCollider *left, const CirCollider *right)
{
    return left->shape == right->shape && left->groups == right->groups &&
           left->collides_with == right->collides_with && glms_vec3_eqv(left->size, right->size) &&
           glms_vec3_eqv(left->offset, right->offset);
}

void cir_capsule_fit(CirContext *context, CirEntity entity, const CirCharacter *character)
{
    if (character->disabled) {
        cir_component_remove(context, &cir_collider_component, entity);
        return;
    }

    const float top = cir_character_height(character);
    const float width = 2 * character->radius;
    const float length = CIR_MAX(top - CLEARANCE, width);

    // A collider scales with its entity, and a character does not.
    CirVec3 scale = cir_entity_scale(context, entity);
    for (int axis = 0; axis < 3; axis++) {
        scale.raw[axis] = fabsf(scale.raw[axis]) < 1e-3f ? 1e-3f : scale.raw[axis];
    }

    const CirCollider *present = cir_component_get(context, &cir_collider_component, entity);
    const CirCollider wanted = {
        .shape = CIR_SHAPE_CAPSULE,
        .size = glms_vec3_div((CirVec3){{width, length, width}}, glms_vec3_abs(scale)),
        .offset = {{0, (top - length / 2) / scale.y, 0}},
        .groups = character->groups,
        .collides_with = character->collides_with,
        .material = present != NULL ? present->material : 0,
    };
    if (present == NULL || !is_same_shape(present, &wanted)) {
        cir_component_set(context, &cir_collider_component, entity, &wanted);
    }
}

void cir_capsule_drop(CirContext *context, CirEntity entity)
{
    // A script that has swapped the character for a body means it to fall over.
    const CirCollider *collider = cir_component_get(context, &cir_collider_component, entity);
    if (collider != NULL && collider->shape == CIR_SHAPE_CAPSULE &&
        cir_component_get(context, &cir_body_component, entity) == NULL) {
        cir_component_remove(context, &cir_collider_component, entity);
    }
}

CirQueryFilter cir_capsule_filter(CirContext *context, CirEntity entity,
                                  const CirCharacter *character)
{
    const uint32_t stoppers = CIR_GROUP_COLLISION | CIR_GROUP_PLAYER;
    return (CirQueryFilter){
        .world = cir_entity_world(context, entity),
        .groups = cir_physics_group_bits(context, character->collides_with, stoppers),
        .as_groups = cir_physics_group_bits(context, character->groups, CIR_GROUPS_BUILT_IN),
    };
}
