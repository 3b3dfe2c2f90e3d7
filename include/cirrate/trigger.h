// cirrate/trigger.h: volumes that tell when an actor comes in or goes out.
//
// Actors are bodies that can move, characters, agents, and entities with a `trigger_actor`. Each
// tick an actor's shape is swept from where it was to where it is, so one that is fast enough both
// enters and leaves. cir_entity_jump makes a move a teleport, which is not swept.
//
// The trigger gets `enter` and `leave`, and the actor `enter_trigger` and `leave_trigger`, in the
// order that they happened. `other` is the other of the two, which may be gone by a leave; `point`
// is where the actor was; and `amount` is how far through the tick, from 0 to 1.
#pragma once

#include "cirrate/component.h"

typedef enum CirVolumeShape {
    CIR_VOLUME_BOX,
    CIR_VOLUME_SPHERE,
    CIR_VOLUME_CONVEX,
} CirVolumeShape;

typedef enum CirTriggerActors {
    CIR_TRIGGER_ALL,
    CIR_TRIGGER_PLAYERS, // Whatever a player has.
    CIR_TRIGGER_CHARACTERS,
    CIR_TRIGGER_VEHICLES,
    CIR_TRIGGER_AGENTS,
    CIR_TRIGGER_BODIES,
} CirTriggerActors;

// It turns and scales with its entity. The reference describes each field.
typedef struct CirTrigger {
    CirName model;
    CirName cooked; // In place of a model: a hull that is part of a map.
    CirName tag;
    CirName groups;
    uint32_t shape;  // CirVolumeShape
    uint32_t actors; // CirTriggerActors
    CirVec3 size;
    CirVec3 offset;
    bool disabled;
    uint8_t reserved[7];
} CirTrigger;

#define CIR_TRIGGER_DEFAULTS                                                                       \
    {                                                                                              \
        .size = { {1, 1, 1} }                                                                      \
    }

// A ball about its entity's origin. It replaces the shape and groups of a body, character or agent.
typedef struct CirTriggerActor {
    CirName groups;
    float radius; // In metres, whatever the entity's scale.
    bool disabled;
    uint8_t reserved[3];
} CirTriggerActor;

extern const CirComponentType cir_trigger_component;
extern const CirComponentType cir_trigger_actor_component;

// clang-format off
#define CIR_TRIGGER_API(API)                                                                       \
    API(trigger, actors, READS, ENTITIES, "Lists who has entered a trigger and not left.",         \
        (ENTITY, trigger, "An entity with a `trigger`."))                                          \
    API(trigger, contains, READS, BOOL, "Whether an actor has entered a trigger and not left.",    \
        (ENTITY, trigger, "An entity with a `trigger`."),                                          \
        (ENTITY, actor, "Any entity."))                                                            \
    API(trigger, around, READS, ENTITIES, "Lists the triggers that an actor is in.",               \
        (ENTITY, actor, "Any entity."))                                                            \
    API(trigger, covers, READS, BOOL, "Whether a point is in a trigger's volume, as that is now.", \
        (ENTITY, trigger, "An entity with a `trigger`."),                                          \
        (VEC3, point, "In the world."))
// clang-format on

CIR_TRIGGER_API(CIR_API_DECLARE)
