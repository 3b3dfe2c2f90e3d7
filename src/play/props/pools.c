// Keeps each prop in the pool of its kind and world, as the game and its files change them.
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "play/props/props.h"
#include "world/state.h"

#include <cglm/struct.h>
#include <string.h>

bool cir_props_reserve(CirContext *context, CirProps *props)
{
    const uint32_t count = CIR_MAX(context->world->entities.slots.count, props->slots.count);
    const bool has_room = CIR_ARRAY_RESIZE(context->heap, props->points, count) &&
                          CIR_ARRAY_RESIZE(context->heap, props->slots, count);
    if (!has_room) {
        cir_call_fail_memory(context);
    }
    return has_room;
}

static bool comes_before(const CirPropPool *pool, const CirPropSlot *slot)
{
    return pool->world_slot != slot->world_slot ? pool->world_slot < slot->world_slot
                                                : pool->kind < slot->kind;
}

// Makes it if need be. NULL when memory runs out.
static CirPropPool *pool_of(CirContext *context, CirProps *props, const CirPropSlot *slot)
{
    uint32_t at = 0;
    while (at < props->pools.count && comes_before(&props->pools.items[at], slot)) {
        at++;
    }
    if (at < props->pools.count && props->pools.items[at].kind == slot->kind &&
        props->pools.items[at].world_slot == slot->world_slot) {
        return &props->pools.items[at];
    }

    if (CIR_ARRAY_PUSH(context->heap, props->pools) == NULL) {
        return NULL;
    }
    CirPropPool *pool = &props->pools.items[at];
    memmove(pool + 1, pool, (props->pools.count - 1 - at) * sizeof *pool);
    *pool = (CirPropPool){slot->kind, slot->world_slot};
    return pool;
}

static void leave_pool(CirContext *context, CirProps *props, uint32_t index)
{
    CirPropSlot *slot = &props->slots.items[index];
    if (slot->is_in_grid) {
        cir_grid_remove(&pool_of(context, props, slot)->dormant, props->points.items, index);
    }
    slot->is_in_grid = false;
    slot->kind = 0;
}

// False when memory runs out.
static bool join_pool(CirContext *context, CirProps *props, CirEntity prop, CirName kind)
{
    const CirWorldId world = cir_entity_world(context, prop);
    CirPropSlot *slot = &props->slots.items[prop.index];
    slot->kind = kind;
    slot->world_slot = (uint8_t)cir_world_slot(world);

    CirPropPool *pool = pool_of(context, props, slot);
    if (pool == NULL) {
        return false;
    }
    pool->world = world;

    // Scales and offsets that are finite can still multiply past the largest float.
    const CirVec3 position = cir_entity_position(context, prop);
    if (!cir_entity_is_null(cir_props_instance(context, props, prop)) ||
        !glms_vec3_isvalid(position)) {
        return true;
    }

    props->points.items[prop.index].position = position;
    slot->is_in_grid = cir_grid_add(&pool->dormant, context->heap, props->points.items, prop.index);
    return slot->is_in_grid;
}

void cir_props_file(CirContext *context, CirProps *props, CirEntity prop)
{
    if (props->are_pools_stale || prop.index >= props->slots.count) {
        return;
    }
    leave_pool(context, props, prop.index);

    const CirProp *component = cir_entity_exists(context, prop)
                                   ? cir_component_get(context, &cir_prop_component, prop)
                                   : NULL;
    if (component != NULL && component->kind != 0 &&
        !join_pool(context, props, prop, component->kind)) {
        cir_call_fail_memory(context);
    }
}

static void file_all_afresh(CirContext *context, CirProps *props)
{
    for (uint32_t i = 0; i < props->pools.count; i++) {
        cir_grid_clear(&props->pools.items[i].dormant);
    }

    props->are_pools_stale = false;
    const CirComponentArray all = cir_component_array(context, &cir_prop_component);
    for (uint32_t i = 0; i < all.count; i++) {
        cir_props_file(context, props, all.entities[i]);
    }
}

void cir_props_follow(CirContext *context, CirProps *props)
{
    CirComponentChange change;
    bool has_change = cir_component_take_change(context, &cir_prop_component, &change);
    const bool has_props = cir_component_array(context, &cir_prop_component).count > 0;
    if ((has_change || has_props) && !cir_props_reserve(context, props)) {
        return;
    }

    for (; has_change;
         has_change = cir_component_take_change(context, &cir_prop_component, &change)) {
        if (change.kind == CIR_COMPONENT_REMOVED) {
            cir_property_lists_remove_all(&props->properties, change.entity.index);
        }
        for (uint32_t i = 0; i < change.property_count; i++) {
            cir_props_set(context, props, change.entity, &change.properties[i]);
        }
        cir_props_file(context, props, change.entity);
    }

    if (props->are_pools_stale) {
        file_all_afresh(context, props);
    }
}
