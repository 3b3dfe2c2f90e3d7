// compile/sound/bytes.h: reads numbers and marks from a file without ever passing its end.
#pragma once

#include "cirrate/types.h"

typedef struct CirBytes {
    const uint8_t *start;
    size_t size;
} CirBytes;

// These four accept an offset past the end, and give no bytes, false or 0.
CirBytes cir_bytes_from(CirBytes bytes, size_t offset);
bool cir_bytes_have(CirBytes bytes, size_t offset, const char *text);
uint64_t cir_bytes_little_endian(CirBytes bytes, size_t offset, uint32_t size);
uint64_t cir_bytes_big_endian(CirBytes bytes, size_t offset, uint32_t size);

void cir_store_little_endian(uint8_t *bytes, uint64_t number, uint32_t size);
void cir_store_big_endian(uint8_t *bytes, uint64_t number, uint32_t size);
