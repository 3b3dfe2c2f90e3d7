// asset/block_file.h: a file of blocks, in memory and checked: all that one unit compiled to.
#pragma once

#include "asset/block.h"
#include "base/array.h"
#include "base/map.h"
#include "platform/files.h"

typedef struct CirBlockFile {
    CirBuffer bytes; // A small file is read, and a large one is mapped.
    CirMapping mapping;
    CIR_ARRAY(CirBlock) blocks;
    CirMap index_by_name;
} CirBlockFile;

// Each block must be of one of the registry's types. Free the file whether or not this succeeds.
bool cir_block_file_load(CirBlockFile *file, CirHeap *heap, const CirRegistry *registry,
                         const char *path, CirError *error);

// The same, from a copy of bytes in memory.
bool cir_block_file_copy(CirBlockFile *file, CirHeap *heap, const CirRegistry *registry,
                         const void *bytes, size_t size, CirError *error);

// Accepts a zeroed file.
void cir_block_file_free(CirBlockFile *file);

// NULL if there is no such block.
const CirBlock *cir_block_file_find(const CirBlockFile *file, CirName name);
