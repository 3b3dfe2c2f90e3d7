// world/state.h: what a world is made of, for the engine's own systems. Games use the public API.
#pragma once

#include "world/entities.h"
#include "world/events.h"
#include "world/levels/levels.h"
#include "world/moves.h"
#include "world/partitions.h"
#include "world/random.h"
#include "world/rules.h"
#include "world/store.h"
#include "world/transforms.h"
#include "world/world.h"

// The state that is not in an array of its own. It has no padding.
typedef struct CirWorldGlobals {
    uint64_t tick;
    uint64_t ticks_per_second;
    CirRandom random;
    CirInput players[CIR_MAX_PLAYERS];
} CirWorldGlobals;

typedef struct CirSystemInstance {
    const CirSystem *system;
    void *data;
} CirSystemInstance;

struct CirWorld {
    CirContext *context;

    CirWorldGlobals globals;
    CirEntities entities;
    CirTransforms transforms;
    CIR_ARRAY(CirStore) stores; // In the registry's order, as the systems are.
    CIR_ARRAY(CirSystemInstance) systems;
    CirResourceUses resources;
    CirEvents events;
    CirMoves moves;
    const CirRules *rules; // May be NULL.

    // Each of these is kept by a system of the world's module.
    CirPartitions partitions;
    CirLabels tags;
    CirLevels levels;

    CirMap store_by_type; // From the address of a CirComponentType to a CirStore.
    CirMap store_by_name; // From "light" to a CirStore.
    CirMap field_by_name; // From "light.intensity" to the store's index << 32 | the field's.
    CirMap data_by_system;

    CirMap preloaded; // From a name to the CirResource that resource.preload holds. Not state.
    CirMap reported;  // The systems' errors since the level last changed.

    CIR_ARRAY(CirEntity) listed; // The latest list that the API gave.
    CirBuffer variable_bytes;
};

// Makes the world its context's, for the systems that it is about to call. Put back what this
// gives.
static inline CirWorld *cir_world_enter(CirWorld *world)
{
    CirWorld *outer_world = world->context->world;
    world->context->world = world;
    return outer_world;
}

// Tells the components that ask of a write to an entity's pose, parent or partition.
static inline void cir_world_note_move(CirWorld *world, uint32_t index)
{
    if (world->moves.stores.count > 0) {
        cir_moves_report(world, index);
    }
}

// Gives the index of a new entity, or 0 after filling `error`. `parent` is an index, or 0 for
// none, which puts the entity in the current world.
uint32_t cir_world_add_entity(CirWorld *world, const char *name, uint32_t parent, CirError *error);

// Removes an entity, those below it, and the components of them all.
void cir_world_remove_entity(CirWorld *world, uint32_t index);

// Puts an entity and those below it in a partition. False, with none moved, when memory runs out.
bool cir_world_move_entity(CirWorld *world, uint32_t index, uint32_t partition);

void cir_world_empty_partition(CirWorld *world, uint32_t partition);

// Forgets the partitions, tags and levels, for when the entities have been dropped as a whole.
void cir_world_forget_entities(CirWorld *world);

// Appends to `listed`. False after failing the call.
bool cir_world_list_entity(CirContext *context, uint32_t index);

// NULL if the type is not registered.
CirStore *cir_world_store(const CirWorld *world, const CirComponentType *type);

void cir_world_fail_entity(CirContext *context, CirEntity entity);
void cir_world_fail_static(CirContext *context, CirEntity entity);

// For API functions: false after failing the call, if the handle is null or stale.
static inline bool cir_world_check_entity(CirContext *context, CirEntity entity)
{
    if (!cir_entities_contain(&context->world->entities, entity)) {
        cir_world_fail_entity(context, entity);
        return false;
    }
    return true;
}

// The same, and also if the entity is static.
static inline bool cir_world_check_movable(CirContext *context, CirEntity entity)
{
    if (!cir_world_check_entity(context, entity)) {
        return false;
    }
    if (cir_partitions_traits(&context->world->partitions, entity.index).is_static) {
        cir_world_fail_static(context, entity);
        return false;
    }
    return true;
}
