// world/partitions.h: the worlds of cirrate/worlds.h, which are parts of one CirWorld.
//
// Partition 0 is the main world. An entity is always in the same partition as its parent.
#pragma once

#include "base/array.h"
#include "cirrate/system.h"
#include "cirrate/worlds.h"

typedef struct CirPartition {
    double ticks; // Its clock: each tick adds the rate at which it ran.
    float time_scale;
    uint32_t reuse_count; // Of the slot, which tells a handle from those of earlier worlds.
    uint32_t exists;
    uint32_t is_paused;
} CirPartition;

typedef struct CirTraits {
    uint8_t partition;
    uint8_t is_static;
} CirTraits;

typedef struct CirPartitions {
    CirHeap *heap;
    CirPartition items[CIR_MAX_WORLDS];
    uint32_t current;
    uint32_t chosen; // The game's own `current`, which is the one that is state. See world/visit.h.

    // By entity, as far as the last that has had any: so a game with one world pays nothing.
    CIR_ARRAY(CirTraits) traits;
} CirPartitions;

// Creates, saves and frees a world's CirPartitions, and runs their clocks.
extern const CirSystem cir_partitions_system;

// Leaves only the main world, as it starts.
void cir_partitions_clear(CirPartitions *partitions);

// Each is false when memory runs out, which it cannot for a value of zero.
bool cir_partitions_place(CirPartitions *partitions, uint32_t entity, uint32_t partition);
bool cir_partitions_set_static(CirPartitions *partitions, uint32_t entity, bool is_static);

CirWorldId cir_partitions_handle(const CirPartitions *partitions, uint32_t partition);

// False if the handle is null, stale or no world's.
bool cir_partitions_resolve(const CirPartitions *partitions, CirWorldId id, uint32_t *partition);

static inline bool cir_partitions_exists(const CirPartitions *partitions, uint32_t partition)
{
    return partition < CIR_MAX_WORLDS && partitions->items[partition].exists;
}

static inline CirTraits cir_partitions_traits(const CirPartitions *partitions, uint32_t entity)
{
    return entity < partitions->traits.count ? partitions->traits.items[entity] : (CirTraits){0};
}

static inline bool cir_partitions_is_in_current(const CirPartitions *partitions, uint32_t entity)
{
    return cir_partitions_traits(partitions, entity).partition == partitions->current;
}

// How much of a tick passes in it, for each tick of the game.
static inline float cir_partition_rate(const CirPartition *partition)
{
    return partition->is_paused ? 0 : partition->time_scale;
}
