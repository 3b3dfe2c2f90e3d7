// base/array.h: a growing array. Zero is empty.
//
//     CIR_ARRAY(CirVec3) points = {0};
//     CirVec3 *point = CIR_ARRAY_PUSH(heap, points);
//     CIR_ARRAY_FREE(heap, points);
//
// The macros evaluate `array` more than once. Growing moves the items.
#pragma once

#include "base/heap.h"

typedef struct CirArray {
    void *items;
    uint32_t count;
    uint32_t capacity;
} CirArray;

#define CIR_ARRAY(Item)                                                                            \
    union {                                                                                        \
        CirArray untyped;                                                                          \
        struct {                                                                                   \
            Item *items;                                                                           \
            uint32_t count;                                                                        \
            uint32_t capacity;                                                                     \
        };                                                                                         \
    }

// Makes room for `total` items in all. False when memory runs out.
#define CIR_ARRAY_RESERVE(heap, array, total)                                                      \
    cir_array_reserve(heap, &(array).untyped, sizeof *(array).items, total)

// Sets the count, and zeroes the items that this adds. False when memory runs out.
#define CIR_ARRAY_RESIZE(heap, array, total)                                                       \
    cir_array_resize(heap, &(array).untyped, sizeof *(array).items, total)

// Adds a zeroed item and points to it. NULL when memory runs out.
#define CIR_ARRAY_PUSH(heap, array)                                                                \
    ((__typeof__((array).items))cir_array_push(heap, &(array).untyped, sizeof *(array).items))

#define CIR_ARRAY_FREE(heap, array) cir_array_free(heap, &(array).untyped)

bool cir_array_reserve(CirHeap *heap, CirArray *array, size_t item_size, size_t total);
bool cir_array_resize(CirHeap *heap, CirArray *array, size_t item_size, size_t total);
void *cir_array_push(CirHeap *heap, CirArray *array, size_t item_size);
void cir_array_free(CirHeap *heap, CirArray *array);
