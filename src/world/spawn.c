// Creates and destroys entities, across all the parts of a world that they appear in.
#include "world/state.h"

uint32_t cir_world_add_entity(CirWorld *world, const char *name, uint32_t parent, CirError *error)
{
    CirEntities *entities = &world->entities;
    if (entities->live_count + 1 >= CIR_MAX_ENTITIES) {
        cir_error_set(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                      "a world holds at most %d entities; destroy some", CIR_MAX_ENTITIES - 1);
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
    if (!cir_entities_rename(entities, index, name, error)) {
        cir_entities_remove(entities, index);
        return 0;
    }

    cir_transforms_link(&world->transforms, index, parent);
    return index;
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

        for (uint32_t i = 0; i < world->stores.count; i++) {
            cir_store_remove(&world->stores.items[i], at);
        }
        cir_transforms_link(transforms, at, 0);
        cir_transforms_add(transforms, at);
        cir_entities_remove(&world->entities, at);

        if (at == index) {
            return;
        }
        at = parent;
    }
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
