// compile/driver/cache.h: compiled data on disk, and the record of what it was made from.
//
//     records/SLOT       the last few results of one unit, each with its dependencies
//     blocks/SLOT-KEY    what one of those results compiled to
//
// A slot stands for a unit. A key is the hash of the slot, the compiler's build and the answer to
// every dependency. Each file is written whole and renamed into place, blocks before their record,
// and each has a checksum. So there is no lock, and the worst that a crash or a second writer can
// cause is compiling again. Threads: any.
#pragma once

#include "asset/block.h"
#include "asset/message.h"
#include "compile/driver/dependency.h"

// What came of compiling a unit.
typedef struct CirResult {
    uint64_t key;
    uint64_t blocks_stamp; // cir_cache_blocks_stamp, when they were last known to be whole.
    uint64_t shared_with;  // cir_store_id of the shared cache that is known to have it, or 0.
    CIR_LIST(CirDependency) dependencies;
    CIR_LIST(CirNote) notes;
    CIR_LIST(CirReference) outputs;
    CIR_LIST(uint64_t) checksums;      // Of each output.
    CIR_LIST(CirReference) references; // Those of its outputs that a build follows.
} CirResult;

// A copy that points to the same lists, which an assignment would break if they are packed.
CirResult cir_result_borrow(const CirResult *result);

typedef struct CirRecord {
    uint64_t compiler;
    CirText source;              // An absolute path. Once it is gone, so may the record be.
    CIR_LIST(CirResult) results; // The newest first.
} CirRecord;

// Points into the bytes. NULL if they are damaged.
const CirRecord *cir_cache_record_open(const CirBuffer *bytes);

bool cir_cache_record_write(const CirRecord *record, CirBuffer *bytes, CirError *error);

typedef struct CirCache {
    CirHeap *heap;
    const CirRoots *roots;
    uint64_t compiler;
    uint64_t project; // Tells projects apart in a shared cache.
    CirPath working_folder;
} CirCache;

// `roots` must outlive it. There is nothing to close.
bool cir_cache_open(CirCache *cache, CirHeap *heap, const CirRoots *roots, CirError *error);

// `path` is the file that the unit's name stands for.
uint64_t cir_cache_slot(const CirCache *cache, CirName unit, const char *path);

CirPath cir_cache_record_path(const CirCache *cache, uint64_t slot);
CirPath cir_cache_blocks_path(const CirCache *cache, uint64_t slot, uint64_t key);

// Changes when the file of blocks is written; 0 if there is none.
uint64_t cir_cache_blocks_stamp(const CirCache *cache, uint64_t slot, uint64_t key);

// Lives in `storage`. NULL if it is absent or damaged. It may be another compiler's.
const CirRecord *cir_cache_read_record(const CirCache *cache, uint64_t slot, CirBuffer *storage);

bool cir_cache_write_blocks(const CirCache *cache, uint64_t slot, uint64_t key,
                            const CirBuffer *blocks, CirError *error);

// Puts a result first in its record, and removes the blocks of any that this pushes out. `source`
// is a path from the working folder.
bool cir_cache_write_result(const CirCache *cache, uint64_t slot, const char *source,
                            const CirResult *result, CirError *error);

// Once a day, removes what can be of no more use: results whose source is gone, files that no
// record names, and in a shared cache whatever is a month old.
void cir_cache_sweep(const CirCache *cache);
