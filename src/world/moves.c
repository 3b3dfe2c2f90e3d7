#include "world/moves.h"

#include "cirrate/transform.h"
#include "world/state.h"

bool cir_moves_init(CirWorld *world)
{
    for (uint32_t i = 0; i < world->stores.count; i++) {
        CirStore *store = &world->stores.items[i];
        if (!store->component->reports_changes || !store->component->reports_moves) {
            continue;
        }

        CirStore **added = CIR_ARRAY_PUSH(world->context->heap, world->moves.stores);
        if (added == NULL) {
            return false;
        }
        *added = store;
    }
    return true;
}

// The queue must keep its room for the removal of every component.
static void report_to(CirWorld *world, CirStore *store, uint32_t index)
{
    if (cir_store_find(store, index) == NULL) {
        return;
    }
    if (!cir_change_queue_reserve(&store->changes, store->entities.count + 1)) {
        cir_report_memory(world->context->diagnostics);
        return;
    }
    cir_change_queue_add_move(&store->changes, cir_entities_handle(&world->entities, index));
}

void cir_moves_report(CirWorld *world, uint32_t index)
{
    const CirLinks *links = world->transforms.links;
    for (uint32_t i = 0; i < world->moves.stores.count; i++) {
        CirStore *store = world->moves.stores.items[i];
        uint32_t at = store->entities.count == 0 ? 0 : index;
        for (; at != 0; at = cir_links_next_in_subtree(links, index, at)) {
            if (at != index || store->component != world->moves.mover) {
                report_to(world, store, at);
            }
        }
    }
}

void cir_moves_jump(CirWorld *world, uint32_t index)
{
    cir_transforms_jump(&world->transforms, index);
    if (world->moves.on_jump == NULL) {
        return;
    }

    const CirLinks *links = world->transforms.links;
    for (uint32_t at = index; at != 0; at = cir_links_next_in_subtree(links, index, at)) {
        world->moves.on_jump(world->moves.listener, at);
    }
}

void cir_component_move(CirContext *context, const CirComponentType *type, CirEntity entity,
                        CirVec3 position, CirQuat rotation)
{
    context->world->moves.mover = type;
    cir_entity_set_position(context, entity, position);
    cir_entity_set_rotation(context, entity, rotation);
    context->world->moves.mover = NULL;
}
