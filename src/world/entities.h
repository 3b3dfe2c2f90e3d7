// world/entities.h: which entities exist, and their names.
//
// An entity's index is its slot in every array of the world. Slot 0 is never used, so that an index
// of 0 means none.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "cirrate/system.h"
#include "world/text_pool.h"

enum {
    // Stops a runaway loop before it takes gigabytes. A script's handle has 24 bits for the index.
    CIR_MAX_ENTITIES = 2000000
};

typedef struct CirEntitySlot {
    CirName name;
    uint32_t generation; // Odd while the entity exists.
    uint32_t next_free;

    // Entities of one name form a list, oldest first. The oldest's `previous` is the newest.
    uint32_t next_namesake;
    uint32_t previous_namesake;
} CirEntitySlot;

typedef struct CirEntities {
    CirHeap *heap;
    CIR_ARRAY(CirEntitySlot) slots;
    uint32_t first_free;
    uint32_t live_count;
    CirMap oldest_by_name; // Derived from the slots.

    // A name's text is kept once, for as long as its list has an entity in it.
    CirMap text_by_name;
    CirTextPool texts;
} CirEntities;

bool cir_entities_init(CirEntities *entities, CirHeap *heap);
void cir_entities_free(CirEntities *entities);

// Gives the index of a new, nameless entity, or 0 when memory runs out.
uint32_t cir_entities_add(CirEntities *entities);
void cir_entities_remove(CirEntities *entities, uint32_t index);

// A failure leaves the entity nameless. `text` may not be the entity's present name.
bool cir_entities_rename(CirEntities *entities, uint32_t index, const char *text, CirError *error);

// "" if it has none. Valid while an entity has that name, and until a restore.
const char *cir_entities_name(const CirEntities *entities, uint32_t index);

// The index of the oldest entity of that name, or 0.
uint32_t cir_entities_find(const CirEntities *entities, CirName name);

void cir_entities_clear(CirEntities *entities);
void cir_entities_save(const CirEntities *entities, CirStateWriter *writer);
bool cir_entities_restore(CirEntities *entities, CirStateReader *reader, CirError *error);

static inline bool cir_entities_contain(const CirEntities *entities, CirEntity entity)
{
    return entity.index < entities->slots.count && entity.generation % 2 == 1 &&
           entities->slots.items[entity.index].generation == entity.generation;
}

static inline bool cir_entities_is_alive(const CirEntities *entities, uint32_t index)
{
    return index < entities->slots.count && entities->slots.items[index].generation % 2 == 1;
}

// Index 0 gives the null handle.
static inline CirEntity cir_entities_handle(const CirEntities *entities, uint32_t index)
{
    return (CirEntity){index, entities->slots.items[index].generation};
}
