// Creates and destroys entities, across all the parts of a world that they appear in.
#include "world/state.h"

uint32_t cir_world_add_entity(CirWorld *world, const char *name, uint32_t parent, CirError *error)
{
    CirEntities *entities = &world->entities;
    if (entities->live_count >= CIR_MAX_ENTITIES) {
        cir_error_set(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                      "a game holds at most %d entities; destroy some", CIR_MAX_ENTITIES);
        return 0;
    }

    const uint32_t slot_count = entities->slots.count + (entities->first_free == 0 ? 1 : 0);
    const bool has_room = cir_transforms_reserve(&world->transforms, slot_count);
    const uint32_t index = has_room ? cir_entities_add(entities) : 0;
    if (index == 0) {
        (void)cir_fail_memory(error);
        return 0;
    }

    cir_transforms_add(&world->transforms, index);

    CirPartitions *partitions = &world->partitions;
    const uint32_t partition =
        parent == 0 ? partitions->current : cir_partitions_traits(partitions, parent).partition;
    const bool is_placed = cir_partitions_place(partitions, index, partition);
    if (!(is_placed ? cir_entities_rename(entities, index, name, error) : cir_fail_memory(error))) {
        cir_partitions_place(partitions, index, 0);
        cir_entities_remove(entities, index);
        return 0;
    }

    cir_transforms_link(&world->transforms, index, parent);
    return index;
}

// Leaves the slot as a new one is, for the next entity to have it.
static void forget_entity(CirWorld *world, uint32_t index)
{
    for (uint32_t i = 0; i < world->stores.count; i++) {
        cir_store_remove(&world->stores.items[i], index);
    }
    cir_labels_remove_all(&world->tags, index);
    cir_levels_forget_entity(&world->levels, index);
    cir_partitions_place(&world->partitions, index, 0);
    cir_partitions_set_static(&world->partitions, index, false);
}

void cir_world_remove_entity(CirWorld *world, uint32_t index)
{
    CirTransforms *transforms = &world->transforms;

    // Leaves go first, so that the links hold at every step and nothing needs a stack.
    uint32_t at = index;
    for (;;) {
        while (transforms->links[at].first_child != 0) {
            at = transforms->links[at].first_child;
        }
        const uint32_t parent = transforms->links[at].parent;

        forget_entity(world, at);
        cir_transforms_link(transforms, at, 0);
        cir_transforms_add(transforms, at);
        cir_entities_remove(&world->entities, at);

        if (at == index) {
            return;
        }
        at = parent;
    }
}

bool cir_world_move_entity(CirWorld *world, uint32_t index, uint32_t partition)
{
    CirPartitions *partitions = &world->partitions;
    if (cir_partitions_traits(partitions, index).partition == partition) {
        return true;
    }
    if (!CIR_ARRAY_RESERVE(partitions->heap, partitions->traits, world->entities.slots.count)) {
        return false;
    }

    const CirLinks *links = world->transforms.links;
    for (uint32_t at = index; at != 0; at = cir_links_next_in_subtree(links, index, at)) {
        cir_partitions_place(partitions, at, partition);
    }
    cir_world_note_move(world, index);
    return true;
}

void cir_world_empty_partition(CirWorld *world, uint32_t partition)
{
    for (uint32_t i = 1; i < world->entities.slots.count; i++) {
        if (cir_entities_is_alive(&world->entities, i) &&
            cir_partitions_traits(&world->partitions, i).partition == partition) {
            cir_world_remove_entity(world, i);
        }
    }
}

void cir_world_forget_entities(CirWorld *world)
{
    cir_partitions_clear(&world->partitions);
    cir_labels_clear(&world->tags);
    cir_levels_clear(world);
}

bool cir_world_list_entity(CirContext *context, uint32_t index)
{
    CirWorld *world = context->world;
    CirEntity *entity = CIR_ARRAY_PUSH(context->heap, world->listed);
    if (entity == NULL) {
        cir_call_fail_memory(context);
        return false;
    }

    *entity = cir_entities_handle(&world->entities, index);
    return true;
}

void cir_world_fail_static(CirContext *context, CirEntity entity)
{
    cir_call_fail(context, CIR_ERROR_VALUE,
                  "\"%s\" is static, so it cannot be moved; take out static = true, or call "
                  "entity.set_static",
                  cir_entities_name(&context->world->entities, entity.index));
}

void cir_world_fail_entity(CirContext *context, CirEntity entity)
{
    if (cir_entity_is_null(entity)) {
        cir_call_fail(context, CIR_ERROR_HANDLE,
                      "the entity is null; check what entity.find or entity.parent gave");
    } else {
        cir_call_fail(context, CIR_ERROR_HANDLE,
                      "entity %u no longer exists; test a handle that is kept with entity.exists",
                      entity.index);
    }
}
