#include "play/props/property_lists.h"

#include "world/entities.h"
#include "world/property.h"
#include "world/state_stream.h"

static CirListedProperty *item_at(const CirPropertyLists *lists, uint32_t link)
{
    return &lists->items.items[link - 1];
}

static uint32_t first_of(const CirPropertyLists *lists, uint32_t entity)
{
    return entity < lists->first_of_entity.count ? lists->first_of_entity.items[entity] : 0;
}

static void unlink_item(CirPropertyLists *lists, uint32_t *link)
{
    const uint32_t removed = *link;
    *link = item_at(lists, removed)->next;
    item_at(lists, removed)->next = lists->first_free;
    lists->first_free = removed;
}

// Needs room.
static void link_item(CirPropertyLists *lists, uint32_t *link, const CirProperty *property)
{
    uint32_t added = lists->first_free;
    if (added != 0) {
        lists->first_free = item_at(lists, added)->next;
    } else {
        added = ++lists->items.count;
    }

    *item_at(lists, added) = (CirListedProperty){*property, *link};
    *link = added;
}

bool cir_property_lists_reserve(CirPropertyLists *lists, uint32_t entity_count, size_t count)
{
    const uint32_t total = CIR_MAX(entity_count, lists->first_of_entity.count);
    return CIR_ARRAY_RESIZE(lists->heap, lists->first_of_entity, total) &&
           CIR_ARRAY_RESERVE(lists->heap, lists->items, count);
}

bool cir_property_lists_put(CirPropertyLists *lists, uint32_t entity, const CirProperty *property)
{
    const size_t count = (size_t)lists->items.count + (lists->first_free == 0 ? 1 : 0);
    if (!cir_property_lists_reserve(lists, entity + 1, count)) {
        return false;
    }

    uint32_t *link = &lists->first_of_entity.items[entity];
    while (*link != 0 && item_at(lists, *link)->property.name < property->name) {
        link = &item_at(lists, *link)->next;
    }

    if (*link != 0 && item_at(lists, *link)->property.name == property->name) {
        unlink_item(lists, link);
    }
    if (property->kind != CIR_PROPERTY_NONE) {
        link_item(lists, link, property);
    }
    return true;
}

void cir_property_lists_remove_all(CirPropertyLists *lists, uint32_t entity)
{
    while (first_of(lists, entity) != 0) {
        unlink_item(lists, &lists->first_of_entity.items[entity]);
    }
}

void cir_property_lists_visit(const CirPropertyLists *lists, uint32_t entity,
                              const CirPropertyVisitor *visitor)
{
    for (uint32_t link = first_of(lists, entity); link != 0; link = item_at(lists, link)->next) {
        visitor->visit(visitor->data, &item_at(lists, link)->property);
    }
}

// Each property follows its entity's index, and the index 0 ends them. Only a file needs the texts.
void cir_property_lists_save(const CirPropertyLists *lists, CirStateWriter *writer)
{
    const uint8_t has_texts = writer->is_portable;
    cir_state_write(writer, &has_texts, sizeof has_texts);

    for (uint32_t entity = 1; entity < lists->first_of_entity.count; entity++) {
        uint32_t link = first_of(lists, entity);
        for (; link != 0; link = item_at(lists, link)->next) {
            cir_state_write(writer, &entity, sizeof entity);
            cir_property_save(&item_at(lists, link)->property, has_texts, writer);
        }
    }
    cir_state_write(writer, &(uint32_t){0}, sizeof(uint32_t));
}

static bool restore_one(CirPropertyLists *lists, uint32_t entity, bool has_texts,
                        CirStateReader *reader, CirError *error)
{
    CirProperty property;
    if (!cir_property_restore(&property, has_texts, reader, error)) {
        return false;
    }
    if (entity > CIR_MAX_ENTITIES) {
        return cir_state_fail_mismatch(error);
    }
    return cir_property_lists_put(lists, entity, &property) || cir_fail_memory(error);
}

bool cir_property_lists_restore(CirPropertyLists *lists, CirStateReader *reader, CirError *error)
{
    lists->items.count = 0;
    lists->first_of_entity.count = 0;
    lists->first_free = 0;

    uint8_t has_texts = 0;
    uint32_t entity = 0;
    bool is_read = cir_state_read(reader, &has_texts, sizeof has_texts, error);
    while (is_read && cir_state_read(reader, &entity, sizeof entity, error)) {
        if (entity == 0) {
            return true;
        }
        is_read = restore_one(lists, entity, has_texts != 0, reader, error);
    }
    return false;
}

void cir_property_lists_free(CirPropertyLists *lists)
{
    CIR_ARRAY_FREE(lists->heap, lists->items);
    CIR_ARRAY_FREE(lists->heap, lists->first_of_entity);
}
