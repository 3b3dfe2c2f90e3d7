// base/schema_pack.h: turns a value into one relocatable block, and checks such a block.
//
// Build the value anywhere, with CIR_SET_ITEMS for its lists, then pack it. The same value always
// gives the same bytes, since padding is never copied.
#pragma once

#include "base/buffer.h"
#include "cirrate/schema.h"

typedef struct CirPacker {
    const CirRegistry *registry; // Needed for variants only.

    // Told of each name and resource that is not empty, repeats included. May be NULL.
    void (*found_name)(void *context, const CirType *type, CirName name);
    void *context;
} CirPacker;

// Aligns `block` to 16, then appends the value followed by all that its spans hold.
bool cir_schema_pack(const CirPacker *packer, const CirType *type, const void *value,
                     CirBuffer *block, CirError *error);

// Checks that the `size` bytes at `block`, aligned to 16, are a packed value: every span lies
// inside them, and every enum, bool and variant is one that the schema knows.
bool cir_schema_verify(const CirRegistry *registry, const CirType *type, const void *block,
                       size_t size, CirError *error);
