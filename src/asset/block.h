// asset/block.h: the form in which compiled data is stored, and loaded in place.
//
//     header   magic, format version, the names of the resource and its type, sizes, a checksum
//     data     one value, packed by its schema
//     table    the text of each name in the data, and the resources that the data refers to
//
// Each of the three is padded to 16 bytes, so blocks can follow one another in a file.
#pragma once

#include "base/buffer.h"
#include "cirrate/module.h"

typedef struct CirReference {
    CirName name;
    CirName type; // The hash of the resource type's name; 0 if any will do.
    bool is_lazy;
} CirReference;

extern const CirType cir_type_reference;

// A 64-bit value that is stored like a name, but has no text.
extern const CirType cir_type_hash;

// Points into the bytes that it was opened from.
typedef struct CirBlock {
    CirName name;
    CirName type;
    uint64_t checksum; // Equal for blocks that are the same.
    size_t size;       // Of the whole block, so the next starts there.
    const void *data;
    size_t data_size;
    const CirReference *references; // Each once.
    uint32_t reference_count;
} CirBlock;

// Appends a block that holds `value`, of `type->data`.
bool cir_block_write(const CirRegistry *registry, const CirResourceType *type, CirName name,
                     const void *value, CirBuffer *file, CirError *error);

// Checks the header, checksum and table of the block that starts `bytes`, which are aligned to 16,
// and makes the texts of its names known. The data is not safe to read until cir_block_check.
bool cir_block_open(const void *bytes, size_t size, CirBlock *block, CirError *error);

// Checks that the data is of `type`, by its schema and then by its own check.
bool cir_block_check(const CirRegistry *registry, const CirResourceType *type,
                     const CirBlock *block, CirError *error);
