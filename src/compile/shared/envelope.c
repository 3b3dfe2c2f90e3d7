#include "compile/shared/envelope.h"

#include <zstd.h>

enum {
    STDOUT_RAW_TAG = (5 << 3) | 2, // In Protocol Buffers: field 5, with its length before it.

    // That length has seven bits in each byte, the lowest first.
    DIGIT_BITS = 7,
    DIGIT_MASK = 0x7F,
    MORE_DIGITS = 0x80,
    MOST_DIGITS = 5,

    COMPRESSION_LEVEL = 1, // Quicker than any network that it would spare.
};

static void write_field(CirBuffer *envelope, const uint8_t *bytes, size_t size)
{
    cir_buffer_write(envelope, &(uint8_t){STDOUT_RAW_TAG}, 1);

    size_t rest = size;
    for (; rest > DIGIT_MASK; rest >>= DIGIT_BITS) {
        cir_buffer_write(envelope, &(uint8_t){(uint8_t)(rest | MORE_DIGITS)}, 1);
    }
    cir_buffer_write(envelope, &(uint8_t){(uint8_t)rest}, 1);
    cir_buffer_write(envelope, bytes, size);
}

bool cir_envelope_seal(const CirBuffer *contents, CirBuffer *envelope)
{
    cir_buffer_clear(envelope);
    CirBuffer frame = {.heap = envelope->heap};
    if (cir_buffer_extend(&frame, ZSTD_compressBound(contents->size)) == NULL) {
        return false;
    }

    const size_t size =
        ZSTD_compress(frame.bytes, frame.size, contents->bytes, contents->size, COMPRESSION_LEVEL);
    const bool is_compressed = !ZSTD_isError(size);
    if (is_compressed) {
        write_field(envelope, frame.bytes, size);
    }
    cir_buffer_free(&frame);
    return is_compressed && !envelope->failed;
}

// A server may add fields of its own, which come later.
static const uint8_t *find_field(const CirBuffer *envelope, uint64_t *size)
{
    if (envelope->size == 0 || envelope->bytes[0] != STDOUT_RAW_TAG) {
        return NULL;
    }

    *size = 0;
    for (size_t digit = 0; digit < MOST_DIGITS && 1 + digit < envelope->size; digit++) {
        const uint8_t byte = envelope->bytes[1 + digit];
        *size |= (uint64_t)(byte & DIGIT_MASK) << (digit * DIGIT_BITS);
        if ((byte & MORE_DIGITS) == 0) {
            const size_t start = 2 + digit;
            return *size <= envelope->size - start ? envelope->bytes + start : NULL;
        }
    }
    return NULL;
}

bool cir_envelope_open(const CirBuffer *envelope, size_t most_bytes, CirBuffer *contents)
{
    cir_buffer_clear(contents);
    uint64_t frame_size;
    const uint8_t *frame = find_field(envelope, &frame_size);
    if (frame == NULL) {
        return false;
    }

    // The values that stand for an unknown size and for an error are larger than any limit.
    const uint64_t size = ZSTD_getFrameContentSize(frame, frame_size);
    return size <= most_bytes && cir_buffer_extend(contents, size) != NULL &&
           ZSTD_decompress(contents->bytes, size, frame, frame_size) == size;
}
