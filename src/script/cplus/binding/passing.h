// script/cplus/binding/passing.h: keeps the values that passing handles stand for.
//
// Nothing says when a script is done with a handle, since native code keeps it in a register. So
// each class has room for so many values, and a new one past that replaces the one that has gone
// longest unused. A loop of queries then never runs out, nor disturbs the list that it walks or the
// filter that it passes. What is replaced depends only on the calls made since the store was last
// emptied, so it is the same in every run.
//
// Memory is kept for reuse, so a steady game allocates nothing.
#pragma once

#include "base/array.h"
#include "cirrate/node.h"
#include "script/cplus/binding/catalogue.h"

enum {
    CIR_CPLUS_PASSING_COUNT = 16384,    // Of each class.
    CIR_CPLUS_PASSING_BYTES = 32 << 20, // Likewise. Values may grow to twice this.
    CIR_CPLUS_STALE_GENERATION = 1,
    CIR_CPLUS_CHUNK_SIZES = 21,
};

typedef struct CirCplusChunk CirCplusChunk;
typedef struct CirCplusPool CirCplusPool;
typedef struct CirCplusValue CirCplusValue;

struct CirCplusValue {
    CirAny any;
    uint32_t index;
    uint32_t generation; // 0 while it is free.
    CirCplusPool *pool;
    CirCplusValue *older;
    CirCplusValue *newer;
    CirCplusChunk *chunks;
    uint32_t bytes;      // Of its chunks.
    uint32_t tidy_bytes; // The same, when it was last compacted.
    bool has_given_parts;

    // A part of a larger value, such as an item of a list, lives in the memory of the whole.
    CirCplusValue *whole;
    uint32_t whole_generation;

    union {
        uint32_t capacity; // A list's.

        // A table's children are linked, so it remembers where it last looked.
        struct {
            uint32_t position;
            const CirNode *child;
            const CirNode *first_child;
        } cursor;
    };
};

typedef struct CirCplusPassing {
    CirArena memory;
    const CirCplusCatalogue *catalogue;
    CirCplusPool *pools; // One for each class.
    CIR_ARRAY(CirCplusValue *) values;
    uint32_t used_count; // Of `values`, since it was last emptied.
    uint32_t generation;
    CirCplusValue *free_values;
    CirCplusChunk *free_chunks[CIR_CPLUS_CHUNK_SIZES];
} CirCplusPassing;

bool cir_cplus_passing_create(CirCplusPassing *passing, CirHeap *heap,
                              const CirCplusCatalogue *catalogue);
void cir_cplus_passing_destroy(CirCplusPassing *passing);
void cir_cplus_passing_empty(CirCplusPassing *passing);

// A value that holds nothing yet. `whole` is what it will point into, or NULL.
CirCplusValue *cir_cplus_value_begin(CirCplusPassing *passing, const CirCplusClass *owner,
                                     CirCplusValue *whole, CirError *error);

// Writes its handle, and only now replaces older values, which it may have been copied from.
void cir_cplus_value_finish(CirCplusPassing *passing, CirCplusValue *value, CirCplusSlot *handle);

// In place of finishing it.
void cir_cplus_value_release(CirCplusPassing *passing, CirCplusValue *value);

// Zeroed memory that lasts as long as the value.
void *cir_cplus_value_push(CirCplusPassing *passing, CirCplusValue *value, size_t size,
                           CirError *error);

// A change leaves what it replaced lying in the value's memory. Once that may be most of it, this
// moves the value to new memory, unless handles to its parts pin it. Gives the bytes moved.
size_t cir_cplus_value_compact(CirCplusPassing *passing, CirCplusValue *value);

// NULL if the handle is none or stale. Looking changes nothing, so a debugger may.
CirCplusValue *cir_cplus_value_find(const CirCplusPassing *passing, const CirCplusClass *owner,
                                    const CirCplusSlot *handle);

// Makes it the last of its class to be replaced.
void cir_cplus_value_touch(CirCplusValue *value);
