// world/store.h: all the components of one type: a dense array, and an index into it by entity.
#pragma once

#include "cirrate/component.h"
#include "cirrate/system.h"
#include "world/changes.h"
#include "world/resources.h"

typedef struct CirStore {
    CirHeap *heap;
    CirResourceUses *resources;
    const CirComponentType *component;

    CIR_ARRAY(CirEntity) entities;
    CirArray items;
    CIR_ARRAY(uint32_t) place_of_entity; // The item's index plus 1, or 0. Derived.
    void *draft;                         // Room for one item.
    CirChangeQueue changes;              // Always has room for the removal of every item.
    uint32_t revision; // Goes up when an item is added, edited or removed. Not state.
} CirStore;

// Fails if the type cannot be state. Free the store whether or not this succeeds.
bool cir_store_init(CirStore *store, CirHeap *heap, CirResourceUses *resources,
                    const CirComponentType *component, CirError *error);

// Leaves the counts of resource uses alone, as cir_store_clear and cir_store_restore do.
void cir_store_free(CirStore *store);

// Copies a value, or the defaults for NULL, into the draft and gives that, to be changed further.
void *cir_store_draft(CirStore *store, const void *value);

// Checks the draft, and makes it the entity's component. On failure nothing has changed.
bool cir_store_commit(CirStore *store, CirEntity entity, CirError *error);

// As cir_store_commit, for an entity that has none and a value from a save file: the value is not
// checked, and no change is reported.
bool cir_store_append_saved(CirStore *store, CirEntity entity, CirError *error);

// Does nothing if the entity has no such component.
void cir_store_remove(CirStore *store, uint32_t entity_index);

// Queues a property of a component that the entity has. False when memory runs out.
bool cir_store_add_property(CirStore *store, CirEntity entity, const CirProperty *property);

// Counts a use of each resource that the items name. False when memory runs out.
bool cir_store_count_uses(CirStore *store);

void cir_store_clear(CirStore *store);
void cir_store_save(const CirStore *store, CirStateWriter *writer);
bool cir_store_restore(CirStore *store, CirStateReader *reader, CirError *error);

static inline void *cir_store_item(const CirStore *store, uint32_t index)
{
    return (char *)store->items.items + (size_t)index * store->component->type->size;
}

// NULL if the entity has no such component.
static inline void *cir_store_find(const CirStore *store, uint32_t entity_index)
{
    if (entity_index >= store->place_of_entity.count) {
        return NULL;
    }

    const uint32_t place = store->place_of_entity.items[entity_index];
    return place == 0 ? NULL : cir_store_item(store, place - 1);
}
