#include "app/state/chunks.h"

#include <string.h>
#include <zstd.h>

#include "base/name.h"

enum {
    LEAST_COMPRESSED_BYTES = 1024,
    MAX_CONTENTS_BYTES = 1 << 30,
};

typedef struct Header {
    uint32_t contents_size;
    uint32_t stored_size;
    uint32_t stored_checksum;
    uint16_t kind;
    uint16_t checksum; // Of the header before it, so that a damaged size is not taken for a cut.
} Header;

static uint16_t checksum_of(const Header *header)
{
    return (uint16_t)cir_hash(header, offsetof(Header, checksum));
}

bool cir_chunk_write(CirBuffer *file, uint8_t kind, const CirBuffer *contents, CirError *error)
{
    if (contents->size > MAX_CONTENTS_BYTES) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "the state takes %zu bytes, and the most is 1 GiB", contents->size);
    }

    const size_t start = file->size;
    const size_t bound = ZSTD_compressBound(contents->size);
    uint8_t *room = contents->failed ? NULL : cir_buffer_extend(file, sizeof(Header) + bound);
    if (room == NULL) {
        return cir_fail_memory(error);
    }

    uint8_t *stored = room + sizeof(Header);
    size_t size = contents->size;
    if (size >= LEAST_COMPRESSED_BYTES) {
        size = ZSTD_compress(stored, bound, contents->bytes, size, ZSTD_CLEVEL_DEFAULT);
    } else {
        memcpy(stored, cir_buffer_text(contents), size);
    }
    if (ZSTD_isError(size)) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "cannot compress the state: %s",
                        ZSTD_getErrorName(size));
    }

    Header header = {(uint32_t)contents->size, (uint32_t)size, (uint32_t)cir_hash(stored, size),
                     kind};
    header.checksum = checksum_of(&header);
    memcpy(room, &header, sizeof header);
    file->size = start + sizeof header + size;
    return true;
}

static bool unpack(const Header *header, CirStateReader stored, CirBuffer *contents)
{
    cir_buffer_clear(contents);
    if (header->contents_size < LEAST_COMPRESSED_BYTES) {
        cir_buffer_write(contents, stored.bytes, stored.size);
        return stored.size == header->contents_size;
    }

    void *bytes = cir_buffer_extend(contents, header->contents_size);
    return bytes != NULL &&
           ZSTD_decompress(bytes, contents->size, stored.bytes, stored.size) == contents->size;
}

CirChunkResult cir_chunk_read(CirStateReader *file, uint8_t *kind, CirBuffer *contents)
{
    Header header;
    if (!cir_state_read(file, &header, sizeof header, NULL)) {
        return CIR_CHUNK_CUT;
    }
    if (header.checksum != checksum_of(&header) || header.contents_size > MAX_CONTENTS_BYTES) {
        return CIR_CHUNK_DAMAGED;
    }

    CirStateReader stored;
    if (!cir_state_read_part(file, header.stored_size, &stored, NULL)) {
        return CIR_CHUNK_CUT;
    }

    *kind = (uint8_t)header.kind;
    const bool is_whole = header.stored_checksum == (uint32_t)cir_hash(stored.bytes, stored.size);
    return is_whole && unpack(&header, stored, contents) ? CIR_CHUNK_READ : CIR_CHUNK_DAMAGED;
}
