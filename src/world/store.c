#include "world/store.h"

#include "base/schema_type.h"
#include "world/component_check.h"

#include <string.h>

bool cir_store_init(CirStore *store, CirHeap *heap, CirResourceUses *resources,
                    const CirComponentType *component, CirError *error)
{
    *store = (CirStore){.heap = heap, .resources = resources, .component = component};
    store->changes.heap = heap;
    if (!cir_component_check_type(component->type, error)) {
        return false;
    }

    store->draft = cir_heap_allocate(heap, component->type->size);
    return store->draft != NULL || cir_fail_memory(error);
}

void cir_store_free(CirStore *store)
{
    CIR_ARRAY_FREE(store->heap, store->entities);
    CIR_ARRAY_FREE(store->heap, store->place_of_entity);
    cir_array_free(store->heap, &store->items);
    cir_heap_free(store->heap, store->draft);
    cir_change_queue_free(&store->changes);
}

void *cir_store_draft(CirStore *store, const void *value)
{
    const CirType *type = store->component->type;
    if (value == NULL) {
        cir_type_initialize(type, store->draft);
        return store->draft;
    }

    // Field by field, so that whatever the caller had in the padding stays out of the hash.
    memset(store->draft, 0, type->size);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        memcpy((char *)store->draft + field->offset, (const char *)value + field->offset,
               field->size);
    }
    return store->draft;
}

// 0 unless the field is a resource that the world keeps loaded. A lazy one is left to its user.
static CirName resource_in(const void *item, const CirField *field)
{
    CirName name = 0;
    if (field->type->kind == CIR_KIND_RESOURCE && !field->type->lazy) {
        memcpy(&name, (const char *)item + field->offset, sizeof name);
    }
    return name;
}

static void remove_uses(CirStore *store, const void *item, uint32_t field_count)
{
    for (uint32_t i = 0; i < field_count; i++) {
        const CirField *field = &store->component->type->fields[i];
        cir_resource_uses_remove(store->resources, resource_in(item, field));
    }
}

static bool add_uses(CirStore *store, const void *item)
{
    const CirType *type = store->component->type;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        const CirName name = resource_in(item, field);
        if (!cir_resource_uses_add(store->resources, field->type->resource_type, name)) {
            remove_uses(store, item, i);
            return false;
        }
    }
    return true;
}

static bool reserve(CirStore *store, uint32_t item_count)
{
    return CIR_ARRAY_RESERVE(store->heap, store->entities, item_count) &&
           cir_array_reserve(store->heap, &store->items, store->component->type->size, item_count);
}

static bool reach_entity(CirStore *store, uint32_t entity_index)
{
    return entity_index < store->place_of_entity.count ||
           CIR_ARRAY_RESIZE(store->heap, store->place_of_entity, entity_index + 1);
}

// Makes room for one change, and then for the removals, which have no way to fail.
static bool reserve_changes(CirStore *store)
{
    return !store->component->reports_changes ||
           cir_change_queue_reserve(&store->changes, store->entities.count + 2);
}

static void report_change(CirStore *store, CirEntity entity, CirComponentChangeKind kind)
{
    if (store->component->reports_changes) {
        cir_change_queue_add(&store->changes, entity, kind);
    }
}

bool cir_store_add_property(CirStore *store, CirEntity entity, const CirProperty *property)
{
    if (!store->component->reports_changes) {
        return true;
    }
    return reserve_changes(store) &&
           cir_change_queue_add_property(&store->changes, entity, property);
}

bool cir_store_count_uses(CirStore *store)
{
    for (uint32_t i = 0; i < store->items.count; i++) {
        if (!add_uses(store, cir_store_item(store, i))) {
            return false;
        }
    }
    return true;
}

// Gives the room for the entity's item, which has been reserved.
static void *append(CirStore *store, CirEntity entity)
{
    store->entities.items[store->entities.count++] = entity;
    store->place_of_entity.items[entity.index] = store->entities.count;
    return cir_store_item(store, store->items.count++);
}

bool cir_store_append_saved(CirStore *store, CirEntity entity, CirError *error)
{
    if (!reserve(store, store->entities.count + 1) || !reach_entity(store, entity.index) ||
        !reserve_changes(store) || !add_uses(store, store->draft)) {
        return cir_fail_memory(error);
    }

    memcpy(append(store, entity), store->draft, store->component->type->size);
    return true;
}

bool cir_store_commit(CirStore *store, CirEntity entity, CirError *error)
{
    const CirType *type = store->component->type;
    void *item = cir_store_find(store, entity.index);
    if (!cir_component_check_value(type, store->draft, item, error)) {
        return false;
    }

    const bool has_room = item != NULL || (reserve(store, store->entities.count + 1) &&
                                           reach_entity(store, entity.index));
    if (!has_room || !reserve_changes(store) || !add_uses(store, store->draft)) {
        return cir_fail_memory(error);
    }

    if (item != NULL) {
        remove_uses(store, item, type->field_count);
        if (memcmp(item, store->draft, type->size) != 0) {
            report_change(store, entity, CIR_COMPONENT_EDITED);
        }
    } else {
        report_change(store, entity, CIR_COMPONENT_ADDED);
        item = append(store, entity);
    }

    memcpy(item, store->draft, type->size);
    store->revision++;
    return true;
}

static void move_item(CirStore *store, uint32_t from, uint32_t to)
{
    const CirEntity entity = store->entities.items[from];
    memcpy(cir_store_item(store, to), cir_store_item(store, from), store->component->type->size);
    store->entities.items[to] = entity;
    store->place_of_entity.items[entity.index] = to + 1;
}

void cir_store_remove(CirStore *store, uint32_t entity_index)
{
    const void *item = cir_store_find(store, entity_index);
    if (item == NULL) {
        return;
    }
    remove_uses(store, item, store->component->type->field_count);

    const uint32_t gap = store->place_of_entity.items[entity_index] - 1;
    const uint32_t last = store->entities.count - 1;
    report_change(store, store->entities.items[gap], CIR_COMPONENT_REMOVED);

    if (store->component->keeps_order) {
        for (uint32_t i = gap; i < last; i++) {
            move_item(store, i + 1, i);
        }
    } else if (gap != last) {
        move_item(store, last, gap);
    }

    store->place_of_entity.items[entity_index] = 0;
    store->entities.count = last;
    store->items.count = last;
    store->revision++;
}

void cir_store_clear(CirStore *store)
{
    store->entities.count = 0;
    store->items.count = 0;
    store->place_of_entity.count = 0;
    cir_change_queue_clear(&store->changes);
}

void cir_store_save(const CirStore *store, CirStateWriter *writer)
{
    const uint32_t count = store->entities.count;
    cir_state_write(writer, &count, sizeof count);
    cir_state_write(writer, store->entities.items, count * sizeof(CirEntity));
    cir_state_write(writer, store->items.items, (size_t)count * store->component->type->size);
}

bool cir_store_restore(CirStore *store, CirStateReader *reader, CirError *error)
{
    uint32_t count = 0;
    if (!cir_state_read(reader, &count, sizeof count, error)) {
        return false;
    }
    if (!reserve(store, count)) {
        return cir_fail_memory(error);
    }

    const size_t items_size = (size_t)count * store->component->type->size;
    if (!cir_state_read(reader, store->entities.items, count * sizeof(CirEntity), error) ||
        !cir_state_read(reader, store->items.items, items_size, error)) {
        return false;
    }
    store->entities.count = count;
    store->items.count = count;
    if (!reserve_changes(store)) {
        return cir_fail_memory(error);
    }

    if (store->place_of_entity.count > 0) {
        memset(store->place_of_entity.items, 0, store->place_of_entity.count * sizeof(uint32_t));
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t entity_index = store->entities.items[i].index;
        if (!reach_entity(store, entity_index)) {
            return cir_fail_memory(error);
        }
        store->place_of_entity.items[entity_index] = i + 1;
    }
    return true;
}
