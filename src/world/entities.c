#include "world/entities.h"

bool cir_entities_init(CirEntities *entities, CirHeap *heap)
{
    *entities = (CirEntities){.heap = heap, .oldest_by_name = {.heap = heap}};
    return CIR_ARRAY_RESIZE(heap, entities->slots, 1);
}

void cir_entities_free(CirEntities *entities)
{
    CIR_ARRAY_FREE(entities->heap, entities->slots);
    cir_map_free(&entities->oldest_by_name);
}

uint32_t cir_entities_add(CirEntities *entities)
{
    uint32_t index = entities->first_free;
    if (index == 0) {
        index = entities->slots.count;
        if (CIR_ARRAY_PUSH(entities->heap, entities->slots) == NULL) {
            return 0;
        }
    }

    CirEntitySlot *slot = &entities->slots.items[index];
    entities->first_free = slot->next_free;
    entities->live_count++;
    *slot = (CirEntitySlot){.generation = slot->generation + 1};
    return index;
}

static void drop_name(CirEntities *entities, uint32_t index)
{
    CirEntitySlot *slots = entities->slots.items;
    const CirEntitySlot slot = slots[index];
    if (slot.name == 0) {
        return;
    }

    CirMapValue *oldest = cir_map_find(&entities->oldest_by_name, slot.name);
    const uint64_t follower = slot.next_namesake != 0 ? slot.next_namesake : oldest->number;
    slots[follower].previous_namesake = slot.previous_namesake;

    if (oldest->number != index) {
        slots[slot.previous_namesake].next_namesake = slot.next_namesake;
    } else if (slot.next_namesake != 0) {
        oldest->number = slot.next_namesake;
    } else {
        cir_map_remove(&entities->oldest_by_name, slot.name);
    }

    slots[index] = (CirEntitySlot){.generation = slot.generation};
}

void cir_entities_remove(CirEntities *entities, uint32_t index)
{
    drop_name(entities, index);

    CirEntitySlot *slot = &entities->slots.items[index];
    slot->generation++;
    slot->next_free = entities->first_free;
    entities->first_free = index;
    entities->live_count--;
}

bool cir_entities_rename(CirEntities *entities, uint32_t index, CirName name)
{
    drop_name(entities, index);
    if (name == 0) {
        return true;
    }

    CirEntitySlot *slots = entities->slots.items;
    const uint32_t oldest = cir_entities_find(entities, name);
    if (oldest != 0) {
        const uint32_t newest = slots[oldest].previous_namesake;
        slots[newest].next_namesake = index;
        slots[index].previous_namesake = newest;
        slots[oldest].previous_namesake = index;
    } else if (cir_map_put(&entities->oldest_by_name, name, (CirMapValue){.number = index})) {
        slots[index].previous_namesake = index;
    } else {
        return false;
    }

    slots[index].name = name;
    return true;
}

uint32_t cir_entities_find(const CirEntities *entities, CirName name)
{
    const CirMapValue *oldest = name == 0 ? NULL : cir_map_find(&entities->oldest_by_name, name);
    return oldest == NULL ? 0 : (uint32_t)oldest->number;
}

void cir_entities_clear(CirEntities *entities)
{
    entities->slots.count = 1;
    entities->first_free = 0;
    entities->live_count = 0;
    cir_map_clear(&entities->oldest_by_name);
}

typedef struct SavedCounts {
    uint32_t slot_count;
    uint32_t live_count;
    uint32_t first_free;
} SavedCounts;

void cir_entities_save(const CirEntities *entities, CirStateWriter *writer)
{
    const SavedCounts counts = {entities->slots.count, entities->live_count, entities->first_free};
    cir_state_write(writer, &counts, sizeof counts);
    cir_state_write(writer, entities->slots.items, counts.slot_count * sizeof(CirEntitySlot));
}

static bool index_names(CirEntities *entities)
{
    cir_map_clear(&entities->oldest_by_name);

    const CirEntitySlot *slots = entities->slots.items;
    for (uint32_t i = 1; i < entities->slots.count; i++) {
        const bool is_oldest =
            slots[i].name != 0 && slots[slots[i].previous_namesake].next_namesake == 0;
        if (is_oldest &&
            !cir_map_put(&entities->oldest_by_name, slots[i].name, (CirMapValue){.number = i})) {
            return false;
        }
    }
    return true;
}

bool cir_entities_restore(CirEntities *entities, CirStateReader *reader, CirError *error)
{
    SavedCounts counts;
    if (!cir_state_read(reader, &counts, sizeof counts, error)) {
        return false;
    }
    if (!CIR_ARRAY_RESIZE(entities->heap, entities->slots, counts.slot_count)) {
        return cir_fail_memory(error);
    }

    const size_t size = counts.slot_count * sizeof(CirEntitySlot);
    if (!cir_state_read(reader, entities->slots.items, size, error)) {
        return false;
    }

    entities->live_count = counts.live_count;
    entities->first_free = counts.first_free;
    return index_names(entities) || cir_fail_memory(error);
}
