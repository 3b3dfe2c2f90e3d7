#include "compile/sound/bytes.h"

#include <string.h>

CirBytes cir_bytes_from(CirBytes bytes, size_t offset)
{
    const size_t skipped = CIR_MIN(offset, bytes.size);
    return (CirBytes){bytes.start + skipped, bytes.size - skipped};
}

bool cir_bytes_have(CirBytes bytes, size_t offset, const char *text)
{
    const CirBytes rest = cir_bytes_from(bytes, offset);
    const size_t length = strlen(text);
    return rest.size >= length && memcmp(rest.start, text, length) == 0;
}

uint64_t cir_bytes_little_endian(CirBytes bytes, size_t offset, uint32_t size)
{
    const CirBytes rest = cir_bytes_from(bytes, offset);
    uint64_t number = 0;
    for (uint32_t i = 0; i < size && size <= rest.size; i++) {
        number |= (uint64_t)rest.start[i] << (8 * i);
    }
    return number;
}

uint64_t cir_bytes_big_endian(CirBytes bytes, size_t offset, uint32_t size)
{
    const CirBytes rest = cir_bytes_from(bytes, offset);
    uint64_t number = 0;
    for (uint32_t i = 0; i < size && size <= rest.size; i++) {
        number = number << 8 | rest.start[i];
    }
    return number;
}

void cir_store_little_endian(uint8_t *bytes, uint64_t number, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(number >> (8 * i));
    }
}

void cir_store_big_endian(uint8_t *bytes, uint64_t number, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        bytes[size - 1 - i] = (uint8_t)(number >> (8 * i));
    }
}
