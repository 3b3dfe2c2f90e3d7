#include "world/entities.h"

#include "base/name.h"
#include "world/state_stream.h"

#include <string.h>

bool cir_entities_init(CirEntities *entities, CirHeap *heap)
{
    *entities = (CirEntities){
        .heap = heap,
        .oldest_by_name = {.heap = heap},
        .text_by_name = {.heap = heap},
        .texts = {.arena = {.heap = heap}},
    };
    return CIR_ARRAY_RESIZE(heap, entities->slots, 1);
}

void cir_entities_free(CirEntities *entities)
{
    CIR_ARRAY_FREE(entities->heap, entities->slots);
    cir_map_free(&entities->oldest_by_name);
    cir_map_free(&entities->text_by_name);
    cir_text_pool_free(&entities->texts);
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

// Starts the list of a name that no entity has. False when memory runs out.
static bool add_name(CirEntities *entities, CirName name, const char *text, uint32_t oldest)
{
    char *copy = cir_text_pool_copy(&entities->texts, text);
    if (copy == NULL) {
        return false;
    }

    if (!cir_map_put(&entities->text_by_name, name, (CirMapValue){.pointer = copy}) ||
        !cir_map_put(&entities->oldest_by_name, name, (CirMapValue){.number = oldest})) {
        cir_map_remove(&entities->text_by_name, name);
        cir_text_pool_release(&entities->texts, copy);
        return false;
    }
    return true;
}

static void remove_name(CirEntities *entities, CirName name)
{
    cir_text_pool_release(&entities->texts, cir_map_pointer(&entities->text_by_name, name));
    cir_map_remove(&entities->text_by_name, name);
    cir_map_remove(&entities->oldest_by_name, name);
}

static void remove_all_names(CirEntities *entities)
{
    const CirMap *texts = &entities->text_by_name;
    for (uint32_t i = 0; i < texts->capacity; i++) {
        if (texts->slots[i].key != 0) {
            cir_text_pool_release(&entities->texts, texts->slots[i].value.pointer);
        }
    }
    cir_map_clear(&entities->text_by_name);
    cir_map_clear(&entities->oldest_by_name);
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
        remove_name(entities, slot.name);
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

bool cir_entities_rename(CirEntities *entities, uint32_t index, const char *text, CirError *error)
{
    const CirName name = cir_name_hash(text);
    drop_name(entities, index);
    if (name == 0) {
        return true;
    }

    CirEntitySlot *slots = entities->slots.items;
    const uint32_t oldest = cir_entities_find(entities, name);
    if (oldest != 0 && strcmp(cir_entities_name(entities, oldest), text) != 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%s\" and \"%s\" have the same hash; rename one of them", text,
                        cir_entities_name(entities, oldest));
    }

    if (oldest != 0) {
        const uint32_t newest = slots[oldest].previous_namesake;
        slots[newest].next_namesake = index;
        slots[index].previous_namesake = newest;
        slots[oldest].previous_namesake = index;
    } else if (add_name(entities, name, text, index)) {
        slots[index].previous_namesake = index;
    } else {
        return cir_fail_memory(error);
    }

    slots[index].name = name;
    return true;
}

const char *cir_entities_name(const CirEntities *entities, uint32_t index)
{
    const CirName name = entities->slots.items[index].name;
    return name == 0 ? "" : cir_map_pointer(&entities->text_by_name, name);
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
    remove_all_names(entities);
}

typedef struct SavedCounts {
    uint32_t slot_count;
    uint32_t live_count;
    uint32_t first_free;
} SavedCounts;

static bool is_oldest_of_its_name(const CirEntities *entities, uint32_t index)
{
    const CirEntitySlot *slots = entities->slots.items;
    return slots[index].name != 0 && slots[slots[index].previous_namesake].next_namesake == 0;
}

static void save_names(const CirEntities *entities, CirStateWriter *writer)
{
    for (uint32_t i = 1; i < entities->slots.count; i++) {
        if (is_oldest_of_its_name(entities, i)) {
            const char *text = cir_entities_name(entities, i);
            const uint64_t size = strlen(text) + 1;
            cir_state_write(writer, &size, sizeof size);
            cir_state_write(writer, text, size);
        }
    }
}

void cir_entities_save(const CirEntities *entities, CirStateWriter *writer)
{
    const SavedCounts counts = {entities->slots.count, entities->live_count, entities->first_free};
    cir_state_write(writer, &counts, sizeof counts);
    cir_state_write(writer, entities->slots.items, counts.slot_count * sizeof(CirEntitySlot));

    // A hash needs no texts, since the slots hold their hashes.
    if (writer->buffer != NULL) {
        save_names(entities, writer);
    }
}

static bool restore_name(CirEntities *entities, uint32_t index, CirStateReader *reader,
                         CirError *error)
{
    uint64_t size = 0;
    CirStateReader part;
    if (!cir_state_read(reader, &size, sizeof size, error) ||
        !cir_state_read_part(reader, size, &part, error)) {
        return false;
    }

    const char *text = (const char *)part.bytes;
    const CirName name = entities->slots.items[index].name;
    if (size == 0 || text[size - 1] != '\0' || cir_name_hash(text) != name ||
        cir_entities_find(entities, name) != 0) {
        return cir_state_fail_mismatch(error);
    }
    return add_name(entities, name, text, index) || cir_fail_memory(error);
}

static bool restore_names(CirEntities *entities, CirStateReader *reader, CirError *error)
{
    remove_all_names(entities);
    for (uint32_t i = 1; i < entities->slots.count; i++) {
        if (entities->slots.items[i].previous_namesake >= entities->slots.count) {
            return cir_state_fail_mismatch(error);
        }
        if (is_oldest_of_its_name(entities, i) && !restore_name(entities, i, reader, error)) {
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
    if (counts.slot_count == 0 || counts.slot_count > CIR_MAX_ENTITIES + 1 ||
        counts.slot_count > reader->size / sizeof(CirEntitySlot)) {
        return cir_state_fail_mismatch(error);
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
    return restore_names(entities, reader, error);
}
