#include "world/partitions.h"

#include "world/state.h"
#include "world/state_array.h"
#include "world/state_stream.h"

#include <math.h>
#include <stdio.h>

void cir_partitions_clear(CirPartitions *partitions)
{
    memset(partitions->items, 0, sizeof partitions->items);
    partitions->items[0] = (CirPartition){.time_scale = 1, .exists = true};
    partitions->current = 0;
    partitions->chosen = 0;
    partitions->traits.count = 0;
}

static bool set_traits(CirPartitions *partitions, uint32_t entity, CirTraits traits)
{
    if (entity >= partitions->traits.count) {
        if (traits.partition == 0 && !traits.is_static) {
            return true;
        }
        if (!CIR_ARRAY_RESIZE(partitions->heap, partitions->traits, entity + 1)) {
            return false;
        }
    }

    partitions->traits.items[entity] = traits;
    return true;
}

bool cir_partitions_place(CirPartitions *partitions, uint32_t entity, uint32_t partition)
{
    const CirTraits old = cir_partitions_traits(partitions, entity);
    return set_traits(partitions, entity, (CirTraits){(uint8_t)partition, old.is_static});
}

bool cir_partitions_set_static(CirPartitions *partitions, uint32_t entity, bool is_static)
{
    const CirTraits old = cir_partitions_traits(partitions, entity);
    return set_traits(partitions, entity, (CirTraits){old.partition, is_static});
}

// No entity has the index 0, so a handle that is passed in the wrong place fails.
CirWorldId cir_partitions_handle(const CirPartitions *partitions, uint32_t partition)
{
    const uint32_t reuse_count = partitions->items[partition].reuse_count;
    return (CirWorldId){.generation = reuse_count * CIR_MAX_WORLDS + partition + 1};
}

bool cir_partitions_resolve(const CirPartitions *partitions, CirWorldId id, uint32_t *partition)
{
    *partition = cir_world_slot(id);
    return partitions->items[*partition].exists &&
           cir_entity_equals(id, cir_partitions_handle(partitions, *partition));
}

static bool create(CirContext *context, void *data, CirError *error)
{
    (void)data;
    (void)error;
    context->world->partitions = (CirPartitions){.heap = context->heap};
    cir_partitions_clear(&context->world->partitions);
    return true;
}

static void destroy(CirContext *context, void *data)
{
    (void)data;
    CIR_ARRAY_FREE(context->heap, context->world->partitions.traits);
}

static void tick(CirContext *context, void *data, float seconds)
{
    (void)data;
    (void)seconds;
    CirPartition *items = context->world->partitions.items;
    for (uint32_t i = 0; i < CIR_MAX_WORLDS; i++) {
        items[i].ticks += cir_partition_rate(&items[i]);
    }
}

typedef struct Saved {
    CirPartition items[CIR_MAX_WORLDS];
    uint32_t current;
    uint32_t trait_count; // The traits follow.
} Saved;

static bool save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)data;
    (void)error;
    const CirPartitions *partitions = &context->world->partitions;
    Saved saved = {.current = partitions->chosen, .trait_count = partitions->traits.count};
    memcpy(saved.items, partitions->items, sizeof saved.items);

    cir_state_write(writer, &saved, sizeof saved);
    cir_state_write(writer, partitions->traits.items, saved.trait_count * sizeof(CirTraits));
    return true;
}

static bool is_sound(const CirPartitions *partitions)
{
    for (uint32_t i = 0; i < CIR_MAX_WORLDS; i++) {
        if (!isfinite(partitions->items[i].ticks) || !isfinite(partitions->items[i].time_scale)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < partitions->traits.count; i++) {
        const CirTraits traits = partitions->traits.items[i];
        if (!cir_partitions_exists(partitions, traits.partition) || traits.is_static > 1) {
            return false;
        }
    }
    return partitions->items[0].exists && cir_partitions_exists(partitions, partitions->current);
}

static bool restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    (void)data;
    CirPartitions *partitions = &context->world->partitions;
    Saved saved;
    if (!cir_state_read(reader, &saved, sizeof saved, error) ||
        !CIR_STATE_READ_ARRAY(reader, context->heap, partitions->traits, saved.trait_count,
                              error)) {
        return false;
    }

    memcpy(partitions->items, saved.items, sizeof saved.items);
    partitions->current = saved.current;
    partitions->chosen = saved.current;
    if (!is_sound(partitions) || saved.trait_count > context->world->entities.slots.count) {
        cir_partitions_clear(partitions);
        return cir_state_fail_mismatch(error);
    }
    return true;
}

static void list_partition(CirStateLister *lister, uint32_t index, const CirPartition *partition)
{
    char path[64];
    snprintf(path, sizeof path, "worlds[%u].ticks", index);
    cir_state_list(lister, path, "%.17g", partition->ticks);
    snprintf(path, sizeof path, "worlds[%u].time_scale", index);
    cir_state_list(lister, path, "%.9g", partition->time_scale);
    snprintf(path, sizeof path, "worlds[%u].paused", index);
    cir_state_list(lister, path, "%s", partition->is_paused ? "true" : "false");
}

static bool list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    Saved saved;
    if (!cir_state_read(reader, &saved, sizeof saved, error)) {
        return false;
    }

    cir_state_list(lister, "worlds.current", "%u", saved.current);
    for (uint32_t i = 0; i < CIR_MAX_WORLDS; i++) {
        if (saved.items[i].exists) {
            list_partition(lister, i, &saved.items[i]);
        }
    }

    for (uint32_t i = 0; i < saved.trait_count; i++) {
        CirTraits traits;
        if (!cir_state_read(reader, &traits, sizeof traits, error)) {
            return false;
        }
        if (traits.partition != 0) {
            cir_state_list(lister, cir_state_entity_path(lister, i, "world").text, "%u",
                           traits.partition);
        }
        if (traits.is_static) {
            cir_state_list(lister, cir_state_entity_path(lister, i, "static").text, "true");
        }
    }
    return true;
}

const CirSystem cir_partitions_system = {
    .name = "worlds",
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .save = save,
    .restore = restore,
    .list = list,
};
