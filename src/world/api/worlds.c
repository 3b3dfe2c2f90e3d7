#include "cirrate/worlds.h"

#include "cirrate/api_table.h"
#include "world/api/tables.h"
#include "world/state.h"
#include "world/visit.h"

enum {
    MAX_TIME_SCALE = 1000,
    REUSE_LIMIT = 1 << 23, // Keeps a handle within what a tree can hold.
};

// NULL after failing the call.
static CirPartition *resolve(CirContext *context, CirWorldId id, uint32_t *index)
{
    CirPartitions *partitions = &context->world->partitions;
    if (!cir_partitions_resolve(partitions, id, index)) {
        cir_call_fail(context, CIR_ERROR_HANDLE,
                      "that is no world, or one that was destroyed; world.current gives one");
        return NULL;
    }
    return &partitions->items[*index];
}

static CirPartition *partition_of(CirContext *context, CirWorldId id)
{
    uint32_t index = 0;
    return resolve(context, id, &index);
}

static CirWorldId world_create(CirContext *context)
{
    CirPartitions *partitions = &context->world->partitions;
    for (uint32_t i = 0; i < CIR_MAX_WORLDS; i++) {
        if (!partitions->items[i].exists) {
            partitions->items[i].exists = true;
            partitions->items[i].time_scale = 1;
            return cir_partitions_handle(partitions, i);
        }
    }

    cir_call_fail(context, CIR_ERROR_LIMIT, "there can be at most %d worlds; destroy one",
                  CIR_MAX_WORLDS);
    return (CirWorldId){0};
}

static void world_destroy(CirContext *context, CirWorldId id)
{
    uint32_t index = 0;
    CirPartition *partition = resolve(context, id, &index);
    if (partition == NULL) {
        return;
    }
    if (index == 0) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the main world cannot be destroyed; level.replace can clear it");
        return;
    }

    CirWorld *world = context->world;
    cir_levels_unload_all(world, index);
    cir_world_empty_partition(world, index);
    cir_levels_close_unused(world);

    *partition = (CirPartition){.reuse_count = (partition->reuse_count + 1) % REUSE_LIMIT};
    if (world->partitions.current == index) {
        world->partitions.current = 0;
    }
    if (world->partitions.chosen == index) {
        world->partitions.chosen = 0;
    }
}

static bool world_exists(CirContext *context, CirWorldId id)
{
    uint32_t index = 0;
    return cir_partitions_resolve(&context->world->partitions, id, &index);
}

static CirWorldId world_main(CirContext *context)
{
    return cir_partitions_handle(&context->world->partitions, 0);
}

static CirWorldId world_use(CirContext *context, CirWorldId id)
{
    const CirWorldId previous = cir_world_current(context);
    uint32_t index = 0;
    if (resolve(context, id, &index) != NULL) {
        cir_visit_use_partition(context, index);
    }
    return previous;
}

static void world_set_paused(CirContext *context, CirWorldId id, bool paused)
{
    CirPartition *partition = partition_of(context, id);
    if (partition != NULL) {
        partition->is_paused = paused;
    }
}

static bool world_is_paused(CirContext *context, CirWorldId id)
{
    const CirPartition *partition = partition_of(context, id);
    return partition != NULL && partition->is_paused;
}

static void world_set_time_scale(CirContext *context, CirWorldId id, float scale)
{
    CirPartition *partition = partition_of(context, id);
    if (scale < 0 || scale > MAX_TIME_SCALE) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"scale\" must be from 0 to %d, not %g",
                      MAX_TIME_SCALE, scale);
    } else if (partition != NULL) {
        // A fade to a standstill gets ever smaller, and systems divide by a tick's seconds.
        partition->time_scale = scale < 1e-9f ? 0 : scale;
    }
}

static float world_time_scale(CirContext *context, CirWorldId id)
{
    const CirPartition *partition = partition_of(context, id);
    return partition == NULL ? 0 : partition->time_scale;
}

static CirWorldId entity_world(CirContext *context, CirEntity entity)
{
    if (!cir_world_check_entity(context, entity)) {
        return (CirWorldId){0};
    }

    const CirPartitions *partitions = &context->world->partitions;
    const CirTraits traits = cir_partitions_traits(partitions, entity.index);
    return cir_partitions_handle(partitions, traits.partition);
}

static void entity_set_world(CirContext *context, CirEntity entity, CirWorldId id)
{
    uint32_t index = 0;
    if (!cir_world_check_entity(context, entity) || resolve(context, id, &index) == NULL) {
        return;
    }

    if (context->world->transforms.links[entity.index].parent != 0) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"%s\" is in its parent's world; take it from its parent first",
                      cir_entity_name(context, entity));
    } else if (!cir_world_move_entity(context->world, entity.index, index)) {
        cir_call_fail_memory(context);
    }
}

static float time_delta_for(CirContext *context, CirEntity entity)
{
    if (!cir_world_check_entity(context, entity)) {
        return 0;
    }

    const CirWorld *world = context->world;
    const CirTraits traits = cir_partitions_traits(&world->partitions, entity.index);
    const float rate = cir_partition_rate(&world->partitions.items[traits.partition]);
    return (float)(cir_world_tick_seconds(world) * rate);
}

CIR_API_DEFINE(cir_worlds_api, CIR_WORLDS_API);
