#include "app/state/file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zstd.h>

#include "base/name.h"
#include "platform/files.h"

enum {
    MAX_CONTENTS_BYTES = 1 << 30,
};

typedef struct Start {
    char magic[8];
    uint64_t format_version;
} Start;

typedef struct Header {
    Start start;
    uint64_t contents_size;
    uint64_t checksum; // Of the header before it, and of the body.
} Header;

static const struct {
    const char *magic;
    const char *name;
    uint64_t format_version;
} kinds[] = {
    [CIR_STATE_FILE_SAVE] = {"CIRSAVE", "save", 1},
    [CIR_STATE_FILE_RECORDING] = {"CIRPLAY", "recording", 2},
};

static Start start_of(CirStateFileKind kind)
{
    Start start = {.format_version = kinds[kind].format_version};
    memcpy(start.magic, kinds[kind].magic, sizeof start.magic);
    return start;
}

void cir_state_file_begin(CirStateFileKind kind, CirBuffer *file)
{
    const Start start = start_of(kind);
    cir_buffer_write(file, &start, sizeof start);
}

static uint64_t checksum_of(const CirBuffer *file)
{
    const uint64_t hash = cir_hash(file->bytes, offsetof(Header, checksum));
    return cir_hash_more(hash, file->bytes + sizeof(Header), file->size - sizeof(Header));
}

static bool wrap(CirStateFileKind kind, const CirBuffer *contents, CirBuffer *file, CirError *error)
{
    if (contents->size > MAX_CONTENTS_BYTES) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "the %s takes %zu bytes, and the most is 1 GiB", kinds[kind].name,
                        contents->size);
    }

    const size_t bound = ZSTD_compressBound(contents->size);
    Header *header = contents->failed ? NULL : cir_buffer_extend(file, sizeof *header + bound);
    if (header == NULL) {
        return cir_fail_memory(error);
    }

    const size_t size =
        ZSTD_compress(header + 1, bound, contents->bytes, contents->size, ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size)) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "cannot compress the %s: %s",
                        kinds[kind].name, ZSTD_getErrorName(size));
    }

    file->size = sizeof *header + size;
    *header = (Header){start_of(kind), contents->size};
    header->checksum = checksum_of(file);
    return true;
}

bool cir_state_file_write(const char *path, CirStateFileKind kind, const CirBuffer *contents,
                          CirError *error)
{
    CirBuffer file = {.heap = contents->heap};
    const bool written = wrap(kind, contents, &file, error) &&
                         cir_file_write_lasting(path, file.bytes, file.size, error);
    cir_buffer_free(&file);
    return written || cir_state_file_blame(path, error);
}

static bool fail_damaged(CirStateFileKind kind, CirError *error)
{
    return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                    "the %s is cut short or damaged; use another copy", kinds[kind].name);
}

static bool check_kind(CirStateFileKind kind, const Start *start, CirError *error)
{
    for (uint32_t i = 0; i < CIR_COUNT(kinds); i++) {
        if (memcmp(start->magic, kinds[i].magic, sizeof start->magic) == 0) {
            return i == kind || cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                                         "this is a %s, not a %s", kinds[i].name, kinds[kind].name);
        }
    }
    return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                    "this is not a Cirrate %s, or its start is damaged", kinds[kind].name);
}

bool cir_state_file_find_body(CirStateFileKind kind, const CirBuffer *file, CirStateReader *body,
                              CirError *error)
{
    Start start;
    *body = (CirStateReader){file->bytes, file->size};
    if (!cir_state_read(body, &start, sizeof start, NULL)) {
        return fail_damaged(kind, error);
    }
    if (!check_kind(kind, &start, error)) {
        return false;
    }

    const uint64_t own = kinds[kind].format_version;
    const char *age = start.format_version > own ? "newer" : "older";
    return start.format_version == own ||
           cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                    "the %s has format %" PRIu64 ", which is %s than this engine's %" PRIu64
                    "; open it with a Cirrate that is %s",
                    kinds[kind].name, start.format_version, age, own, age);
}

static bool unwrap(CirStateFileKind kind, const CirBuffer *file, CirBuffer *contents,
                   CirError *error)
{
    CirStateReader body;
    if (!cir_state_file_find_body(kind, file, &body, error)) {
        return false;
    }
    if (file->size < sizeof(Header)) {
        return fail_damaged(kind, error);
    }

    const Header *header = (const Header *)file->bytes;
    if (header->checksum != checksum_of(file) || header->contents_size > MAX_CONTENTS_BYTES) {
        return fail_damaged(kind, error);
    }

    void *bytes = cir_buffer_extend(contents, header->contents_size);
    if (bytes == NULL) {
        return cir_fail_memory(error);
    }

    const size_t size =
        ZSTD_decompress(bytes, contents->size, header + 1, file->size - sizeof *header);
    return size == contents->size || fail_damaged(kind, error);
}

bool cir_state_file_read(const char *path, CirStateFileKind kind, CirBuffer *contents,
                         CirError *error)
{
    CirBuffer file = {.heap = contents->heap};
    const bool read = cir_file_read(path, &file, error) && unwrap(kind, &file, contents, error);
    cir_buffer_free(&file);
    return read || cir_state_file_blame(path, error);
}

bool cir_state_file_blame(const char *path, CirError *error)
{
    if (error != NULL && error->path[0] == '\0') {
        snprintf(error->path, sizeof error->path, "%s", path);
    }
    return false;
}
