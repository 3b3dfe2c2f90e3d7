// asset/pack_file.h: a `.pack` file, which holds compiled units for a game that has no compiler.
//
//     header   magic, format version, the size and checksum of the index
//     index    a CirPackIndex
//     units    each one's file of blocks as a zstd frame, in the order of the index
//
// Threads: any, once opened.
#pragma once

#include "base/map.h"
#include "cirrate/schema.h"
#include "platform/files.h"

#define CIR_PACK_EXTENSION ".pack"

typedef struct CirPackEntry {
    CirText unit;
    CirText language; // Empty unless it is that language's variant.
    uint64_t key;     // cir_hash of its blocks.
    uint32_t size;
    uint32_t stored_size;
} CirPackEntry;

// A source file that a tick could read, for the peers of a match to compare.
typedef struct CirPackSource {
    CirText name;
    uint64_t hash;
} CirPackSource;

typedef struct CirPackIndex {
    CirText engine; // The version that packed it.
    uint64_t base;  // For a patch, the id of the bundle that it was made for. Otherwise 0.
    CIR_LIST(CirPackEntry) entries;
    CIR_LIST(CirPackSource) sources;
    bool lists_every_source; // Otherwise they add to those of the packs beneath.
} CirPackIndex;

typedef struct CirPackFile {
    const char *path; // Borrowed.
    CirMapping mapping;
    const CirPackIndex *index;
    uint64_t id;       // Equal for packs that hold the same.
    CirMap by_name;    // To the number of an entry.
    uint64_t *offsets; // Of each entry's frame.
} CirPackFile;

// By its first bytes alone.
bool cir_path_is_pack_file(const char *path);

// Checks all but the frames. Close it whether or not this succeeds.
bool cir_pack_file_open(CirPackFile *pack, CirHeap *heap, const char *path, CirError *error);

// Accepts a zeroed one.
void cir_pack_file_close(CirPackFile *pack);

// NULL if it has none. `language` is 0 for the usual variant.
const CirPackEntry *cir_pack_file_find(const CirPackFile *pack, CirName unit, CirName language);

// Replaces what `blocks` holds with one entry's, and checks them.
bool cir_pack_file_read(const CirPackFile *pack, const CirPackEntry *entry, CirBuffer *blocks,
                        CirError *error);

// Appends a unit's frame, and fills in the entry's key and sizes. `level` is zstd's.
bool cir_pack_file_compress(CirMapping blocks, int level, CirPackEntry *entry, CirBuffer *frames,
                            CirError *error);

// `frames` holds those of the index's entries, in its order.
bool cir_pack_file_write(const char *path, const CirPackIndex *index, const CirBuffer *frames,
                         CirError *error);

// One number for a unit in one language. Never 0.
uint64_t cir_pack_key(CirName unit, CirName language);
