// cirrate/transform.h: where entities are.
//
//     cir_entity_set_position(context, ship, (CirVec3){{0, 2, 0}});
//     CirVec3 muzzle = cir_entity_position(context, gun); // Has moved with the ship already.
//
// An entity's state is its pose relative to its parent. Functions without `local` in their name
// work in world space. Drawing blends from one tick's pose to the next, unless told to jump.
#pragma once

#include "cirrate/entity.h"

// clang-format off
#define CIR_TRANSFORM_API(API)                                                                     \
    API(entity, position, READS, VEC3, "Gives the position in the world.",                         \
        (ENTITY, entity, "The entity."))                                                           \
    API(entity, rotation, READS, ROTATION, "Gives the rotation in the world.",                     \
        (ENTITY, entity, "The entity."))                                                           \
    API(entity, scale, READS, VEC3, "Gives the product of its own scale and its ancestors'.",      \
        (ENTITY, entity, "The entity."))                                                           \
    API(entity, set_position, WRITES, VOID, "Moves an entity to a position in the world.",         \
        (ENTITY, entity, "The entity."),                                                           \
        (VEC3, position, "In metres."))                                                            \
    API(entity, set_rotation, WRITES, VOID, "Turns an entity to a rotation in the world.",         \
        (ENTITY, entity, "The entity."),                                                           \
        (ROTATION, rotation, "The rotation."))                                                     \
    API(entity, set_scale, WRITES, VOID, "Scales an entity so that `entity.scale` gives this.",    \
        (ENTITY, entity, "The entity."),                                                           \
        (SCALE, scale, "Along its own axes, or one number for all."))                              \
    API(entity, local_position, READS, VEC3, "Gives the position relative to the parent.",         \
        (ENTITY, entity, "The entity."))                                                           \
    API(entity, local_rotation, READS, ROTATION, "Gives the rotation relative to the parent.",     \
        (ENTITY, entity, "The entity."))                                                           \
    API(entity, local_scale, READS, VEC3, "Gives the scale relative to the parent.",               \
        (ENTITY, entity, "The entity."))                                                           \
    API(entity, set_local_position, WRITES, VOID, "Sets the position relative to the parent.",     \
        (ENTITY, entity, "The entity."),                                                           \
        (VEC3, position, "In the parent's space."))                                                \
    API(entity, set_local_rotation, WRITES, VOID, "Sets the rotation relative to the parent.",     \
        (ENTITY, entity, "The entity."),                                                           \
        (ROTATION, rotation, "In the parent's space."))                                            \
    API(entity, set_local_scale, WRITES, VOID, "Sets the scale relative to the parent.",           \
        (ENTITY, entity, "The entity."),                                                           \
        (SCALE, scale, "Along its own axes, or one number for all."))                              \
    API(entity, set_local_pose, WRITES, VOID, "Sets the whole pose relative to the parent.",       \
        (ENTITY, entity, "The entity."),                                                           \
        (VEC3, position, "In the parent's space."),                                                \
        (ROTATION, rotation, "In the parent's space."),                                            \
        (SCALE, scale, "Along its own axes, or one number for all."))                              \
    API(entity, look_at, WRITES, VOID, "Turns an entity so that its -Z axis points at a target.",  \
        (ENTITY, entity, "The entity."),                                                           \
        (VEC3, target, "A position in the world."),                                                \
        (VEC3, up, "Where its Y axis leans. Default: the world's Y.", .optional = true))           \
    API(entity, forward, READS, VEC3, "Gives its -Z axis in the world, of length 1.",              \
        (ENTITY, entity, "The entity."))                                                           \
    API(entity, right, READS, VEC3, "Gives its X axis in the world, of length 1.",                 \
        (ENTITY, entity, "The entity."))                                                           \
    API(entity, up, READS, VEC3, "Gives its Y axis in the world, of length 1.",                    \
        (ENTITY, entity, "The entity."))                                                           \
    API(entity, is_static, READS, BOOL, "Whether an entity is static.",                            \
        (ENTITY, entity, "The entity."))                                                           \
    API(entity, set_static, WRITES, VOID, "Makes it an error to move an entity, or frees it.",     \
        (ENTITY, entity, "A static entity's parent must be static too."),                          \
        (BOOL, is_static, "Whether it stays where it is."))                                        \
    API(entity, jump, WRITES, VOID,                                                                \
        "Draws this tick's change of pose at once, without the way between: for a teleport.",      \
        (ENTITY, entity, "The entity."))
// clang-format on

CIR_TRANSFORM_API(CIR_API_DECLARE)

// Takes points from the entity's space to the world's. The identity if the call fails.
CirAffine cir_entity_matrix(CirContext *context, CirEntity entity);
