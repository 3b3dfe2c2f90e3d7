// cirrate/target.h: how one entity sets off others by name, as a map's button opens its door.
//
//     cir_target_fire(context, button, player);                           // Those that it names.
//     cir_target_activate(context, "gate", player, CIR_NO_ENTITY, 2.0f);  // In two seconds.
//
// Every entity of that name gets the event `activate`, whose `other` is the activator. That is
// after the triggers of this tick; or of the next, for what is fired by a handler of `activate`.
//
// A name that comes from within a map reaches that copy of the map, and what is in no map. One that
// comes from anywhere else reaches all of its world.
#pragma once

#include "cirrate/component.h"

typedef struct CirTargets {
    CirName target;
    CirName target2;
    CirName target3;
    CirName target4;
    CirName killtarget; // Destroyed, in place of being activated.
    float delay;        // In seconds.
    uint8_t reserved[4];
} CirTargets;

extern const CirComponentType cir_targets_component;

// clang-format off
#define CIR_TARGET_API(API)                                                                        \
    API(target, fire, WRITES, VOID,                                                                \
        "Activates what an entity's `targets` name, and destroys its `killtarget`, after its "     \
        "`delay`. The entity need not last that long.",                                            \
        (ENTITY, entity, "With no `targets`, nothing happens."),                                   \
        (ENTITY, activator, "Who set it off. Default: none.", .optional = true))                   \
    API(target, activate, WRITES, VOID, "Raises `activate` on every entity of a name.",            \
        (TEXT, name, "A `targetname` in a map, or a `name` in a level."),                          \
        (ENTITY, activator, "Who set it off. Default: none.", .optional = true),                   \
        (ENTITY, from, "An entity of the map that the name belongs to. Default: any map.",         \
         .optional = true),                                                                        \
        (FLOAT, delay, "In seconds. Default: 0.", .optional = true))                               \
    API(target, find, READS, ENTITIES, "Lists the entities that a name reaches, oldest first.",    \
        (TEXT, name, "A `targetname` in a map, or a `name` in a level."),                          \
        (ENTITY, from, "An entity of the map that the name belongs to. Default: any map.",         \
         .optional = true))
// clang-format on

CIR_TARGET_API(CIR_API_DECLARE)
