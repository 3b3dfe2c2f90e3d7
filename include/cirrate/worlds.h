// cirrate/worlds.h: several worlds at once, each with its own entities, clock, lights and sky.
//
//     CirWorldId menu = cir_world_create(context);
//     cir_world_set_paused(context, cir_world_current(context), true);
//     cir_world_use(context, menu);
//     cir_level_load(context, "menu.level");
//
// Creating, finding, listing, `time.delta` and `time.seconds` go by the current world. An entity's
// handle works whichever world is current. The worlds are parts of one state, so they tick, save
// and rewind together. A system's arrays span them all, and the `seconds` of its tick are not
// scaled: it asks cir_time_delta_for about each entity.
#pragma once

#include "cirrate/entity.h"
#include "cirrate/world.h"

enum {
    CIR_MAX_WORLDS = 32
};

// clang-format off
#define CIR_WORLDS_API(API)                                                                        \
    API(world, create, WRITES, WORLD, "Makes an empty world. It does not become the current one.") \
    API(world, destroy, WRITES, VOID,                                                              \
        "Destroys a world with its entities. If it was current, the main world now is.",           \
        (WORLD, world, "Any but the main world."))                                                 \
    API(world, exists, READS, BOOL, "Whether a handle still stands for a world.",                  \
        (WORLD, world, "Any handle, or none.", .optional = true))                                  \
    API(world, main, READS, WORLD, "Gives the world that the game starts in.")                     \
    API(world, use, WRITES, WORLD, "Makes a world the current one, and gives the one that was.",   \
        (WORLD, world, "The world."))                                                              \
    API(world, set_paused, WRITES, VOID, "Stops a world's time, or lets it run again.",            \
        (WORLD, world, "The world."),                                                              \
        (BOOL, paused, "Whether its time stands still."))                                          \
    API(world, is_paused, READS, BOOL, "Whether a world is paused.",                               \
        (WORLD, world, "The world."))                                                              \
    API(world, set_time_scale, WRITES, VOID, "Sets how fast a world's time runs.",                 \
        (WORLD, world, "The world."),                                                              \
        (FLOAT, scale, "From 0 to 1000. It starts at 1."))                                         \
    API(world, time_scale, READS, FLOAT, "Gives a world's time scale, paused or not.",             \
        (WORLD, world, "The world."))                                                              \
    API(entity, world, READS, WORLD, "Gives the world that an entity is in.",                      \
        (ENTITY, entity, "The entity."))                                                           \
    API(entity, set_world, WRITES, VOID, "Moves an entity, and all below it, to another world.",   \
        (ENTITY, entity, "An entity with no parent."),                                             \
        (WORLD, world, "The world."))                                                              \
    API(time, delta_for, READS, FLOAT,                                                             \
        "Gives the seconds that a tick lasts in an entity's world: 0 while that is paused.",       \
        (ENTITY, entity, "The entity."))
// clang-format on

CIR_WORLDS_API(CIR_API_DECLARE)

// An index below CIR_MAX_WORLDS, for what a system keeps for each world. The main world's is 0. A
// new world may get that of one which has been destroyed.
static inline uint32_t cir_world_slot(CirWorldId world)
{
    return (world.generation - 1) % CIR_MAX_WORLDS;
}
