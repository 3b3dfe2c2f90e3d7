// cirrate/limbs.h: IK, look-at and ragdolls, which an entity's `.animation` file declares.
//
//     cir_ik_aim(context, hero, "left_hand", handle); // Fades in.
//     cir_ik_follow(context, hero, "head", guard, (CirVec3){{0, 1.6f, 0}});
//
//     cir_ragdoll_start(context, hero);
//     cir_ragdoll_push(context, hero, blow, hit.position);
//
// `entity` is the one with the `animator`. Threads: the one that steps the world.
#pragma once

#include "cirrate/component.h"

// clang-format off
#define CIR_IK_CHAIN                                                                               \
    (ENTITY, entity, "An entity with an animator."),                                               \
    (TEXT, name, "A key of `ik` or `look` in its file.")
#define CIR_RAGDOLL_OWNER (ENTITY, entity, "An entity with an animator.")

#define CIR_IK_API(API)                                                                            \
    API(ik, aim, WRITES, VOID, "Has a limb reach for a point, or a chain look at it. Fades in.",   \
        CIR_IK_CHAIN,                                                                              \
        (VEC3, point, "In the world."))                                                            \
    API(ik, follow, WRITES, VOID, "The same for an entity. It lets go if that is destroyed.",      \
        CIR_IK_CHAIN,                                                                              \
        (ENTITY, target, "What it reaches for or looks at."),                                      \
        (VEC3, offset, "In the target's space.", .optional = true))                                \
    API(ik, release, WRITES, VOID, "Fades out, and leaves the joints to the animation.",           \
        CIR_IK_CHAIN)                                                                              \
    API(ik, set_weight, WRITES, VOID, "Fades to a weight, which later targets keep.",              \
        CIR_IK_CHAIN,                                                                              \
        (FLOAT, weight, "From 0 to 1."),                                                           \
        (FLOAT, fade, "The seconds from 0 to 1. Default: the file's.", .optional = true))          \
    API(ik, weight, READS, FLOAT, "Gives how far it has faded in.",                                \
        CIR_IK_CHAIN)                                                                              \
    API(ik, set_pole, WRITES, VOID, "Points an elbow or a knee, until the limb is released.",      \
        CIR_IK_CHAIN,                                                                              \
        (VEC3, point, "In the entity's own space."))                                               \
    API(ik, set_rotation, WRITES, VOID, "Turns a hand or a foot, until the limb is released.",     \
        CIR_IK_CHAIN,                                                                              \
        (ROTATION, rotation, "From its rest pose: in the world, or in a followed target's space."))\
    API(ik, set_planting, WRITES, VOID, "Says whether the legs that `plant` follow the ground.",   \
        (ENTITY, entity, "An entity with an animator."),                                           \
        (BOOL, planting, "They do at first."))

#define CIR_RAGDOLL_API(API)                                                                       \
    API(ragdoll, start, WRITES, VOID,                                                              \
        "Goes limp, from the present pose and motion. Does nothing if it is limp already.",        \
        CIR_RAGDOLL_OWNER)                                                                         \
    API(ragdoll, stop, WRITES, VOID,                                                               \
        "Takes away the bodies, and blends back to the animation. Does nothing unless limp.",      \
        CIR_RAGDOLL_OWNER,                                                                         \
        (FLOAT, fade, "In seconds. Default: the file's.", .optional = true))                       \
    API(ragdoll, is_active, READS, BOOL, "Whether an entity is limp.",                             \
        (ENTITY, entity, "Any entity."))                                                           \
    API(ragdoll, is_at_rest, READS, BOOL, "Whether it is limp, and all its bodies are asleep.",    \
        (ENTITY, entity, "Any entity."))                                                           \
    API(ragdoll, push, WRITES, VOID, "Strikes the part that is nearest to a point.",               \
        (ENTITY, entity, "An entity that is limp."),                                               \
        (VEC3, impulse, "In newton seconds."),                                                     \
        (VEC3, point, "In the world. Default: all of it, evenly.", .optional = true))              \
    API(ragdoll, body, READS, ENTITY, "Gives the body that carries a joint, to grab or pin.",      \
        (ENTITY, entity, "An entity that is limp."),                                               \
        (TEXT, joint, "Any joint of its model."))                                                  \
    API(ragdoll, owner, READS, ENTITY, "Gives the entity whose ragdoll a body is in, or none.",    \
        (ENTITY, body, "Any entity, such as one that a ray has hit."))
// clang-format on

CIR_IK_API(CIR_API_DECLARE)
CIR_RAGDOLL_API(CIR_API_DECLARE)
