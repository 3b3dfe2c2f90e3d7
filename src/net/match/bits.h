// net/match/bits.h: numbers in as few bits as they need, lowest bit first.
//
//     uint8_t bytes[16];
//     CirBitWriter writer = {bytes, sizeof bytes};
//     cir_bits_write_number(&writer, count, 4);
//
// Numbers are exponential-Golomb codes: one below 2 to the `order` takes order + 1 bits, and each
// doubling takes two more.
#pragma once

#include "cirrate/types.h"

// The caller makes room for the most that it can write.
typedef struct CirBitWriter {
    uint8_t *bytes;
    size_t capacity;
    size_t bit_count;
} CirBitWriter;

// Reading past the end sets `failed` and gives zeros, so check once, before trusting any of it.
typedef struct CirBitReader {
    const uint8_t *bytes;
    size_t size;
    size_t bit_count;
    bool failed;
} CirBitReader;

// The lowest `count` bits, up to 64.
void cir_bits_write(CirBitWriter *writer, uint64_t value, uint32_t count);
uint64_t cir_bits_read(CirBitReader *reader, uint32_t count);

// Gives the flag back, since what follows one usually depends on it.
bool cir_bits_write_flag(CirBitWriter *writer, bool flag);
bool cir_bits_read_flag(CirBitReader *reader);

// A number is below 2 to the 56th, so a few that were read can be added without overflow.
void cir_bits_write_number(CirBitWriter *writer, uint64_t value, uint32_t order);
uint64_t cir_bits_read_number(CirBitReader *reader, uint32_t order);

// Fails, and gives 0, on a number above `most`.
uint64_t cir_bits_read_bounded(CirBitReader *reader, uint32_t order, uint64_t most);

void cir_bits_write_signed(CirBitWriter *writer, int64_t value, uint32_t order);
int64_t cir_bits_read_signed(CirBitReader *reader, uint32_t order);
uint32_t cir_bits_of_signed(int64_t value, uint32_t order);

// Bytes start at a whole byte. Reading points into the message, or gives NULL on failure.
void cir_bits_write_bytes(CirBitWriter *writer, const void *bytes, size_t size);
const uint8_t *cir_bits_read_bytes(CirBitReader *reader, size_t size);

// A field of fixed size, such as a name, without the zeros at its end.
void cir_bits_write_field(CirBitWriter *writer, const void *field, size_t size);
void cir_bits_read_field(CirBitReader *reader, void *field, size_t size);

// In whole bytes.
size_t cir_bits_size(const CirBitWriter *writer);

// Whether all of the message was read, and nothing failed.
bool cir_bits_ended_well(const CirBitReader *reader);

// The place of the highest bit, counted from 1. 0 for 0.
uint32_t cir_bit_length(uint64_t value);
