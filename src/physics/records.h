// physics/records.h: makes and drops the records of a CirRecords, which are all of one size.
#pragma once

#include "physics/physics.h"

// Gives a zeroed record for an entity index that has none. NULL when memory runs out.
void *cir_records_add(CirRecords *records, CirHeap *heap, uint32_t index, size_t size);
void cir_records_remove(CirRecords *records, uint32_t index);
void cir_records_free(CirRecords *records, CirHeap *heap);
