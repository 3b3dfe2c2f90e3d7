#include "world/labels.h"

#include "world/state_stream.h"

bool cir_labels_init(CirLabels *labels, CirHeap *heap)
{
    *labels = (CirLabels){.oldest_by_name = {.heap = heap}};
    return CIR_ARRAY_RESIZE(heap, labels->items, 1);
}

void cir_labels_free(CirLabels *labels)
{
    CIR_ARRAY_FREE(labels->oldest_by_name.heap, labels->items);
    CIR_ARRAY_FREE(labels->oldest_by_name.heap, labels->first_of_entity);
    cir_map_free(&labels->oldest_by_name);
}

void cir_labels_clear(CirLabels *labels)
{
    labels->items.count = 1;
    labels->items.items[0] = (CirLabel){0};
    labels->first_of_entity.count = 0;
    labels->first_free = 0;
    labels->count = 0;
    cir_map_clear(&labels->oldest_by_name);
}

static uint32_t first_of(const CirLabels *labels, uint32_t entity)
{
    return entity < labels->first_of_entity.count ? labels->first_of_entity.items[entity] : 0;
}

bool cir_labels_has(const CirLabels *labels, uint32_t entity, CirName name)
{
    const CirLabel *items = labels->items.items;
    uint32_t at = first_of(labels, entity);
    while (at != 0 && items[at].name != name) {
        at = items[at].next_of_entity;
    }
    return at != 0;
}

// In a ring, the place before the first item is the last.
static void join_ring(CirLabel *items, CirLabelRing ring, uint32_t index, uint32_t first)
{
    const uint32_t last = first == index ? index : items[first].previous[ring];
    items[index].next[ring] = first;
    items[index].previous[ring] = last;
    items[last].next[ring] = index;
    items[first].previous[ring] = index;
}

static void leave_ring(CirLabel *items, CirLabelRing ring, uint32_t index)
{
    const CirLabel *label = &items[index];
    items[label->previous[ring]].next[ring] = label->next[ring];
    items[label->next[ring]].previous[ring] = label->previous[ring];
}

static bool make_room(CirLabels *labels, uint32_t entity)
{
    CirHeap *heap = labels->oldest_by_name.heap;
    if (labels->first_free == 0) {
        if (CIR_ARRAY_PUSH(heap, labels->items) == NULL) {
            return false;
        }
        labels->first_free = labels->items.count - 1;
    }
    return entity < labels->first_of_entity.count ||
           CIR_ARRAY_RESIZE(heap, labels->first_of_entity, entity + 1);
}

bool cir_labels_add(CirLabels *labels, uint32_t entity, CirName name)
{
    if (cir_labels_has(labels, entity, name)) {
        return true;
    }
    if (!make_room(labels, entity)) {
        return false;
    }

    const uint32_t index = labels->first_free;
    const CirMapValue *known = cir_map_find(&labels->oldest_by_name, name);
    const uint32_t oldest = known != NULL ? (uint32_t)known->number : index;
    if (known == NULL &&
        !cir_map_put(&labels->oldest_by_name, name, (CirMapValue){.number = index})) {
        return false;
    }

    CirLabel *items = labels->items.items;
    labels->first_free = items[index].next_of_entity;
    labels->count++;

    items[index] = (CirLabel){name, entity, labels->first_of_entity.items[entity]};
    labels->first_of_entity.items[entity] = index;
    join_ring(items, CIR_LABELS_ALL, index, 0);
    join_ring(items, CIR_LABELS_ALIKE, index, oldest);
    return true;
}

// `link` is where the entity's list points at the label.
static void remove_linked(CirLabels *labels, uint32_t *link)
{
    const uint32_t index = *link;
    CirLabel *label = &labels->items.items[index];

    CirMapValue *oldest = cir_map_find(&labels->oldest_by_name, label->name);
    if (label->next[CIR_LABELS_ALIKE] == index) {
        cir_map_remove(&labels->oldest_by_name, label->name);
    } else if (oldest->number == index) {
        oldest->number = label->next[CIR_LABELS_ALIKE];
    }
    leave_ring(labels->items.items, CIR_LABELS_ALL, index);
    leave_ring(labels->items.items, CIR_LABELS_ALIKE, index);

    *link = label->next_of_entity;
    label->next_of_entity = labels->first_free;
    labels->first_free = index;
    labels->count--;
}

void cir_labels_remove(CirLabels *labels, uint32_t entity, CirName name)
{
    if (!cir_labels_has(labels, entity, name)) {
        return;
    }

    uint32_t *link = &labels->first_of_entity.items[entity];
    while (labels->items.items[*link].name != name) {
        link = &labels->items.items[*link].next_of_entity;
    }
    remove_linked(labels, link);
}

void cir_labels_remove_all(CirLabels *labels, uint32_t entity)
{
    while (first_of(labels, entity) != 0) {
        remove_linked(labels, &labels->first_of_entity.items[entity]);
    }
}

const CirLabel *cir_labels_next(const CirLabels *labels, CirName name, const CirLabel *label)
{
    const CirMapValue *oldest = cir_map_find(&labels->oldest_by_name, name);
    if (oldest == NULL || (label != NULL && label->next[CIR_LABELS_ALIKE] == oldest->number)) {
        return NULL;
    }
    return &labels->items.items[label == NULL ? oldest->number : label->next[CIR_LABELS_ALIKE]];
}

// Labels are only ever compared, so a name's hash is as portable as its text.
typedef struct SavedLabel {
    CirName name;
    uint64_t entity;
} SavedLabel;

enum {
    BATCH_SIZE = 256
};

void cir_labels_save(const CirLabels *labels, CirStateWriter *writer)
{
    cir_state_write(writer, &labels->count, sizeof labels->count);

    const CirLabel *items = labels->items.items;
    for (uint32_t at = items[0].next[CIR_LABELS_ALL]; at != 0;) {
        SavedLabel batch[BATCH_SIZE];
        uint32_t count = 0;
        for (; at != 0 && count < BATCH_SIZE; at = items[at].next[CIR_LABELS_ALL]) {
            batch[count++] = (SavedLabel){items[at].name, items[at].entity};
        }
        cir_state_write(writer, batch, count * sizeof *batch);
    }
}

bool cir_labels_restore(CirLabels *labels, const CirEntities *entities, CirStateReader *reader,
                        CirError *error)
{
    cir_labels_clear(labels);
    uint32_t count = 0;
    if (!cir_state_read(reader, &count, sizeof count, error)) {
        return false;
    }

    for (uint32_t i = 0; i < count; i++) {
        SavedLabel saved;
        if (!cir_state_read(reader, &saved, sizeof saved, error)) {
            return false;
        }

        const uint32_t entity = (uint32_t)saved.entity;
        if (saved.name == 0 || !cir_entities_is_alive(entities, entity)) {
            return cir_state_fail_mismatch(error);
        }
        if (!cir_labels_add(labels, entity, saved.name)) {
            return cir_fail_memory(error);
        }
    }
    return true;
}
