// cirrate/level.h: entities that come from files: units that are spawned, and levels.
//
//     CirEntity bolt = cir_entity_spawn(context, "bolt.unit", NULL, CIR_NO_ENTITY);
//     cir_level_load(context, "cellar.level");
//
// Each acts on the current world, and waits for its file to load. A call that fails changes
// nothing.
#pragma once

#include "cirrate/entity.h"

// clang-format off
#define CIR_LEVEL_API(API)                                                                         \
    API(entity, spawn, WRITES, ENTITY, "Makes the entities of a unit, and gives the top one.",     \
        (TEXT, unit, "A `.unit` file. Empty: the overrides alone make the entity.",                \
         .optional = true),                                                                        \
        (TREE, overrides, "An entity in a level's form. A rotation may also be a quaternion.",     \
         .optional = true),                                                                        \
        (ENTITY, parent, "Default: none.", .optional = true))                                      \
    API(level, load, WRITES, VOID, "Adds a level's entities to those that the world has.",         \
        (TEXT, path, "A `.level` file that the world has not loaded."))                            \
    API(level, unload, WRITES, VOID, "Destroys a level's entities, and all that is below them.",   \
        (TEXT, path, "A level that the world has loaded."))                                        \
    API(level, replace, WRITES, VOID, "Unloads all of the world's levels, and loads one afresh.",  \
        (TEXT, path, "A `.level` file."),                                                          \
        (BOOL, clear, "Also destroy what the game has spawned there.", .optional = true))          \
    API(level, is_loaded, READS, BOOL, "Whether the world has a level loaded.",                    \
        (TEXT, path, "A `.level` file."))
// clang-format on

CIR_LEVEL_API(CIR_API_DECLARE)
