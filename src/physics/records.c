#include "physics/records.h"

#include <string.h>

enum {
    RECORDS_IN_BLOCK = 64
};

// `spare` always has room for every record, so that a removal cannot fail.
static bool add_block(CirRecords *records, CirHeap *heap, size_t size)
{
    const size_t block_count = (size_t)records->blocks.count + 1;
    if (!CIR_ARRAY_RESERVE(heap, records->blocks, block_count) ||
        !CIR_ARRAY_RESERVE(heap, records->spare, block_count * RECORDS_IN_BLOCK)) {
        return false;
    }

    char *block = cir_heap_allocate(heap, size * RECORDS_IN_BLOCK);
    if (block == NULL) {
        return false;
    }

    records->blocks.items[records->blocks.count++] = block;
    for (size_t i = RECORDS_IN_BLOCK; i-- > 0;) {
        records->spare.items[records->spare.count++] = block + i * size;
    }
    return true;
}

void *cir_records_add(CirRecords *records, CirHeap *heap, uint32_t index, size_t size)
{
    const bool reaches =
        index < records->by_entity.count || CIR_ARRAY_RESIZE(heap, records->by_entity, index + 1);
    if (!reaches || (records->spare.count == 0 && !add_block(records, heap, size))) {
        return NULL;
    }

    void *record = records->spare.items[--records->spare.count];
    records->by_entity.items[index] = record;
    return memset(record, 0, size);
}

void cir_records_remove(CirRecords *records, uint32_t index)
{
    records->spare.items[records->spare.count++] = records->by_entity.items[index];
    records->by_entity.items[index] = NULL;
}

void cir_records_free(CirRecords *records, CirHeap *heap)
{
    for (uint32_t i = 0; i < records->blocks.count; i++) {
        cir_heap_free(heap, records->blocks.items[i]);
    }
    CIR_ARRAY_FREE(heap, records->blocks);
    CIR_ARRAY_FREE(heap, records->spare);
    CIR_ARRAY_FREE(heap, records->by_entity);
}
