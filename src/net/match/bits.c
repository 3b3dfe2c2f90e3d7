#include "net/match/bits.h"

#include <assert.h>
#include <string.h>

enum {
    LONGEST_NUMBER = 56,
    FIELD_ORDER = 3,
};

uint32_t cir_bit_length(uint64_t value)
{
    return value == 0 ? 0 : 64 - (uint32_t)__builtin_clzll(value);
}

size_t cir_bits_size(const CirBitWriter *writer)
{
    return (writer->bit_count + 7) / 8;
}

bool cir_bits_ended_well(const CirBitReader *reader)
{
    return !reader->failed && (reader->bit_count + 7) / 8 == reader->size;
}

void cir_bits_write(CirBitWriter *writer, uint64_t value, uint32_t count)
{
    assert(writer->bit_count + count <= writer->capacity * 8);

    while (count > 0) {
        const uint32_t used = writer->bit_count % 8;
        const uint32_t taken = CIR_MIN(count, 8 - used);
        const uint64_t part = value & ((1u << taken) - 1);

        uint8_t *byte = &writer->bytes[writer->bit_count / 8];
        *byte = (uint8_t)(used == 0 ? part : *byte | part << used);

        value >>= taken;
        count -= taken;
        writer->bit_count += taken;
    }
}

uint64_t cir_bits_read(CirBitReader *reader, uint32_t count)
{
    if (reader->failed || count > reader->size * 8 - reader->bit_count) {
        reader->failed = true;
        return 0;
    }

    uint64_t value = 0;
    for (uint32_t done = 0; done < count;) {
        const uint32_t used = reader->bit_count % 8;
        const uint32_t taken = CIR_MIN(count - done, 8 - used);
        const uint64_t part = (reader->bytes[reader->bit_count / 8] >> used) & ((1u << taken) - 1);

        value |= part << done;
        done += taken;
        reader->bit_count += taken;
    }
    return value;
}

bool cir_bits_write_flag(CirBitWriter *writer, bool flag)
{
    cir_bits_write(writer, flag, 1);
    return flag;
}

bool cir_bits_read_flag(CirBitReader *reader)
{
    return cir_bits_read(reader, 1) != 0;
}

// A code is a run of zeros and a one, which tell how many bits follow beyond the order.
static uint32_t zeros_of(uint64_t value, uint32_t order)
{
    return cir_bit_length(((value >> order) + 1) / 2);
}

void cir_bits_write_number(CirBitWriter *writer, uint64_t value, uint32_t order)
{
    const uint32_t zeros = zeros_of(value, order);
    assert(zeros + order < LONGEST_NUMBER);

    cir_bits_write(writer, 0, zeros);
    cir_bits_write_flag(writer, true);
    cir_bits_write(writer, value + (1ull << order), zeros + order);
}

uint64_t cir_bits_read_number(CirBitReader *reader, uint32_t order)
{
    for (uint32_t digits = order; digits < LONGEST_NUMBER; digits++) {
        if (cir_bits_read_flag(reader)) {
            const uint64_t low = cir_bits_read(reader, digits);
            return reader->failed ? 0 : (1ull << digits) + low - (1ull << order);
        }
    }

    reader->failed = true;
    return 0;
}

uint64_t cir_bits_read_bounded(CirBitReader *reader, uint32_t order, uint64_t most)
{
    const uint64_t value = cir_bits_read_number(reader, order);
    reader->failed |= value > most;
    return reader->failed ? 0 : value;
}

// 0, -1, 1, -2 and so on become 0, 1, 2, 3.
static uint64_t fold(int64_t value)
{
    return value < 0 ? (uint64_t)-value * 2 - 1 : (uint64_t)value * 2;
}

void cir_bits_write_signed(CirBitWriter *writer, int64_t value, uint32_t order)
{
    cir_bits_write_number(writer, fold(value), order);
}

int64_t cir_bits_read_signed(CirBitReader *reader, uint32_t order)
{
    const int64_t folded = (int64_t)cir_bits_read_number(reader, order);
    return folded % 2 == 0 ? folded / 2 : -(folded + 1) / 2;
}

uint32_t cir_bits_of_signed(int64_t value, uint32_t order)
{
    return 2 * zeros_of(fold(value), order) + 1 + order;
}

void cir_bits_write_bytes(CirBitWriter *writer, const void *bytes, size_t size)
{
    const size_t start = cir_bits_size(writer);
    assert(start + size <= writer->capacity);

    memcpy(writer->bytes + start, bytes, size);
    writer->bit_count = (start + size) * 8;
}

const uint8_t *cir_bits_read_bytes(CirBitReader *reader, size_t size)
{
    const size_t start = (reader->bit_count + 7) / 8;
    if (reader->failed || size > reader->size - start) {
        reader->failed = true;
        return NULL;
    }

    reader->bit_count = (start + size) * 8;
    return reader->bytes + start;
}

void cir_bits_write_field(CirBitWriter *writer, const void *field, size_t size)
{
    const uint8_t *bytes = field;
    while (size > 0 && bytes[size - 1] == 0) {
        size--;
    }

    cir_bits_write_number(writer, size, FIELD_ORDER);
    cir_bits_write_bytes(writer, bytes, size);
}

void cir_bits_read_field(CirBitReader *reader, void *field, size_t size)
{
    const size_t length = cir_bits_read_bounded(reader, FIELD_ORDER, size);
    const uint8_t *bytes = cir_bits_read_bytes(reader, length);

    memset(field, 0, size);
    if (bytes != NULL) {
        memcpy(field, bytes, length);
    }
}
