// Open addressing with linear probing, never more than half full.
#include "base/map.h"

#include <assert.h>
#include <string.h>

static uint32_t home_of(const CirMap *map, uint64_t key)
{
    // Keys may be small numbers or addresses, so spread them by the golden ratio first.
    return (uint32_t)((key * 0x9E3779B97F4A7C15u) >> 32) & (map->capacity - 1);
}

// The slot that holds the key, or the empty one where it belongs.
static CirMapSlot *slot_for(const CirMap *map, uint64_t key)
{
    uint32_t index = home_of(map, key);
    while (map->slots[index].key != 0 && map->slots[index].key != key) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->slots[index];
}

static bool grow(CirMap *map)
{
    if (map->capacity > UINT32_MAX / 2) {
        return false;
    }

    CirMap grown = {.heap = map->heap, .count = map->count};
    grown.capacity = CIR_MAX(map->capacity * 2, 16);
    grown.slots = cir_heap_allocate(map->heap, grown.capacity * sizeof(CirMapSlot));
    if (grown.slots == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].key != 0) {
            *slot_for(&grown, map->slots[i].key) = map->slots[i];
        }
    }
    cir_heap_free(map->heap, map->slots);
    *map = grown;
    return true;
}

bool cir_map_put(CirMap *map, uint64_t key, CirMapValue value)
{
    assert(key != 0);

    CirMapValue *existing = cir_map_find(map, key);
    if (existing != NULL) {
        *existing = value;
        return true;
    }
    if (map->count >= map->capacity / 2 && !grow(map)) {
        return false;
    }

    *slot_for(map, key) = (CirMapSlot){key, value};
    map->count++;
    return true;
}

CirMapValue *cir_map_find(const CirMap *map, uint64_t key)
{
    if (map->count == 0) {
        return NULL;
    }

    CirMapSlot *slot = slot_for(map, key);
    return slot->key == 0 ? NULL : &slot->value;
}

void *cir_map_pointer(const CirMap *map, uint64_t key)
{
    const CirMapValue *value = cir_map_find(map, key);
    return value == NULL ? NULL : value->pointer;
}

void cir_map_remove(CirMap *map, uint64_t key)
{
    if (cir_map_find(map, key) == NULL) {
        return;
    }

    // Later entries move back into the hole, so that no probe ends before reaching them.
    const uint32_t mask = map->capacity - 1;
    uint32_t hole = (uint32_t)(slot_for(map, key) - map->slots);
    for (uint32_t i = (hole + 1) & mask; map->slots[i].key != 0; i = (i + 1) & mask) {
        const uint32_t distance_from_home = (i - home_of(map, map->slots[i].key)) & mask;
        if (distance_from_home >= ((i - hole) & mask)) {
            map->slots[hole] = map->slots[i];
            hole = i;
        }
    }
    map->slots[hole] = (CirMapSlot){0};
    map->count--;
}

void cir_map_clear(CirMap *map)
{
    if (map->count > 0) {
        memset(map->slots, 0, map->capacity * sizeof(CirMapSlot));
        map->count = 0;
    }
}

void cir_map_free(CirMap *map)
{
    cir_heap_free(map->heap, map->slots);
    *map = (CirMap){.heap = map->heap};
}
