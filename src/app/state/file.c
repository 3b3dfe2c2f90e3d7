#include "app/state/file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zstd.h>

#include "base/name.h"
#include "platform/files.h"

enum {
    FORMAT_VERSION = 1,
    MAX_CONTENTS_BYTES = 1 << 30,
};

typedef struct Header {
    char magic[8];
    uint64_t format_version;
    uint64_t contents_size;
    uint64_t checksum; // Of the header before it, and of the body.
} Header;

static const struct {
    const char *magic;
    const char *name;
} kinds[] = {
    [CIR_STATE_FILE_SAVE] = {"CIRSAVE", "save"},
    [CIR_STATE_FILE_RECORDING] = {"CIRPLAY", "recording"},
};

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
    *header = (Header){.format_version = FORMAT_VERSION, .contents_size = contents->size};
    memcpy(header->magic, kinds[kind].magic, sizeof header->magic);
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

static bool check_kind(CirStateFileKind kind, const Header *header, CirError *error)
{
    for (uint32_t i = 0; i < CIR_COUNT(kinds); i++) {
        if (memcmp(header->magic, kinds[i].magic, sizeof header->magic) == 0) {
            return i == kind || cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                                         "this is a %s, not a %s", kinds[i].name, kinds[kind].name);
        }
    }
    return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                    "this is not a Cirrate %s, or its start is damaged", kinds[kind].name);
}

static bool unwrap(CirStateFileKind kind, const CirBuffer *file, CirBuffer *contents,
                   CirError *error)
{
    if (file->size < sizeof(Header)) {
        return fail_damaged(kind, error);
    }

    const Header *header = (const Header *)file->bytes;
    if (!check_kind(kind, header, error)) {
        return false;
    }
    if (header->format_version > FORMAT_VERSION) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "the %s has format %" PRIu64 ", which is newer than this engine's %d; "
                        "open it with a newer Cirrate",
                        kinds[kind].name, header->format_version, FORMAT_VERSION);
    }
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
