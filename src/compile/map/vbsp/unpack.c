#include "compile/map/vbsp/unpack.h"

#include <lzma.h>

#include "compile/texture/image.h"

enum {
    LARGEST_RESULT = 1 << 30,
    BEST_RATIO = 8192, // A run of one byte packs about 7,000 times.
    SMALLEST_DICTIONARY = 4096,
    HEADER_SIZE = CIR_LZMA_PROPERTIES_SIZE + 8,
};

static void write_word(uint8_t *bytes, uint32_t value)
{
    for (uint32_t i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(value >> (8 * i));
    }
}

uint8_t *cir_lzma_unpack(CirArena *arena, const uint8_t *packed, size_t packed_size, uint32_t size)
{
    if (packed_size <= CIR_LZMA_PROPERTIES_SIZE || size == 0 || size > LARGEST_RESULT ||
        size / BEST_RATIO > packed_size) {
        return NULL;
    }

    // The header of a .lzma file. No dictionary needs to be larger than the result.
    const uint32_t dictionary = cir_little_endian(packed + 1, 4);
    uint8_t header[HEADER_SIZE] = {packed[0]};
    write_word(header + 1, CIR_MAX(CIR_MIN(dictionary, size), SMALLEST_DICTIONARY));
    write_word(header + CIR_LZMA_PROPERTIES_SIZE, size);

    uint8_t *result = cir_arena_push(arena, (size_t)size + 1);
    lzma_stream stream = LZMA_STREAM_INIT;
    if (result == NULL || lzma_alone_decoder(&stream, UINT64_MAX) != LZMA_OK) {
        return NULL;
    }

    stream.next_out = result;
    stream.avail_out = size;
    stream.next_in = header;
    stream.avail_in = sizeof header;
    lzma_ret status = lzma_code(&stream, LZMA_RUN);
    if (status == LZMA_OK) {
        stream.next_in = packed + CIR_LZMA_PROPERTIES_SIZE;
        stream.avail_in = packed_size - CIR_LZMA_PROPERTIES_SIZE;
        status = lzma_code(&stream, LZMA_FINISH);
    }

    const bool is_whole = (status == LZMA_OK || status == LZMA_STREAM_END) && stream.avail_out == 0;
    lzma_end(&stream);
    return is_whole ? result : NULL;
}
