// base/map.h: a hash table from a 64-bit key, which may not be 0, to a number or a pointer.
//
//     CirMap models = {.heap = heap};
//     cir_map_put(&models, name, (CirMapValue){.pointer = model});
//     Model *found = cir_map_pointer(&models, name);
//
// To visit every entry, walk `slots` and skip those whose key is 0. That order is arbitrary, so a
// tick may not depend on it.
#pragma once

#include "base/heap.h"

typedef union CirMapValue {
    uint64_t number;
    void *pointer;
} CirMapValue;

typedef struct CirMapSlot {
    uint64_t key;
    CirMapValue value;
} CirMapSlot;

typedef struct CirMap {
    CirHeap *heap;
    CirMapSlot *slots;
    uint32_t capacity;
    uint32_t count;
} CirMap;

// Adds or replaces. False when memory runs out.
bool cir_map_put(CirMap *map, uint64_t key, CirMapValue value);

// NULL if the key is absent. Valid until the map next changes.
CirMapValue *cir_map_find(const CirMap *map, uint64_t key);

// The stored pointer, or NULL.
void *cir_map_pointer(const CirMap *map, uint64_t key);

void cir_map_remove(CirMap *map, uint64_t key);

// Empties the map and keeps its memory.
void cir_map_clear(CirMap *map);

void cir_map_free(CirMap *map);
