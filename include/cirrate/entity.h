// cirrate/entity.h: entities, their names and their hierarchy.
//
//     CirEntity ship = cir_entity_create(context, "ship", CIR_NO_ENTITY);
//     CirEntity gun = cir_entity_create(context, "gun", ship);
//     cir_entity_destroy(context, ship); // The gun goes too.
//
// A null or stale handle fails the call, except where an entry says that it is optional.
// Threads: the one that steps the world.
#pragma once

#include "cirrate/api.h"

#define CIR_NO_ENTITY ((CirEntity){0})

// A span of CirEntity, valid until the next call that gives one.
extern const CirType cir_type_entities;
#define CIR_API_TYPE_ENTITIES (CirSpan, cir_type_entities, scalar.list, PLAIN)

// clang-format off
#define CIR_ENTITY_API(API)                                                                        \
    API(entity, create, WRITES, ENTITY, "Makes an entity at its parent's origin.",                 \
        (TEXT, name, "What `entity.find` knows it by. Default: none.", .optional = true),          \
        (ENTITY, parent, "Default: none.", .optional = true))                                      \
    API(entity, destroy, WRITES, VOID, "Destroys an entity and all that is below it.",             \
        (ENTITY, entity, "The entity."))                                                           \
    API(entity, exists, READS, BOOL, "Whether a handle still stands for an entity.",               \
        (ENTITY, entity, "Any handle, or none.", .optional = true))                                \
    API(entity, find, READS, ENTITY,                                                               \
        "Gives the current world's entity that has had this name the longest, or none.",           \
        (TEXT, name, "The name."))                                                                 \
    API(entity, find_child, READS, ENTITY,                                                         \
        "Gives the first entity of a name below another, at any depth, or none.",                  \
        (ENTITY, entity, "Such as the top of a unit."),                                            \
        (TEXT, name, "The name."))                                                                 \
    API(entity, name, READS, TEXT, "Gives an entity's name, which may be empty.",                  \
        (ENTITY, entity, "The entity."))                                                           \
    API(entity, parent, READS, ENTITY, "Gives an entity's parent, or none.",                       \
        (ENTITY, entity, "The entity."))                                                           \
    API(entity, set_parent, WRITES, VOID,                                                          \
        "Makes an entity the last child of another. It stays where it is in the world.",           \
        (ENTITY, entity, "The entity."),                                                           \
        (ENTITY, parent, "Not the entity, nor one below it. Default: none.", .optional = true),    \
        (BOOL, keep_local, "Keep the local pose instead, and so move.", .optional = true))         \
    API(entity, children, READS, ENTITIES, "Lists an entity's children, oldest first.",            \
        (ENTITY, entity, "The entity."))                                                           \
    API(entity, count, READS, UINT, "Gives the number of entities in the current world.")
// clang-format on

CIR_ENTITY_API(CIR_API_DECLARE)

static inline bool cir_entity_is_null(CirEntity entity)
{
    return entity.generation == 0;
}

static inline bool cir_entity_equals(CirEntity left, CirEntity right)
{
    return left.index == right.index && left.generation == right.generation;
}
