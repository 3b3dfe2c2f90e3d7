#include "compile/map/vbsp/files.h"

#include <stb_image.h>
#include <string.h>

#include "base/name.h"
#include "base/path.h"
#include "compile/map/textures/search.h"
#include "compile/map/vbsp/unpack.h"
#include "compile/texture/image.h"

enum {
    END_SIZE = 22,
    END_AT_COUNT = 10,
    END_AT_DIRECTORY = 16,

    ENTRY_SIZE = 46,
    ENTRY_AT_METHOD = 10,
    ENTRY_AT_PACKED_SIZE = 20,
    ENTRY_AT_SIZE = 24,
    ENTRY_AT_LENGTHS = 28, // Of its name, its extras and its comment, which follow it.
    ENTRY_AT_LOCAL = 42,

    LOCAL_SIZE = 30,
    LOCAL_AT_LENGTHS = 26,

    METHOD_STORED = 0,
    METHOD_DEFLATE = 8,
    METHOD_LZMA = 14,
    LZMA_AT_PROPERTIES = 4,
    BEST_DEFLATE_RATIO = 1032,
};

static bool fail_corrupt(const CirVbspFiles *files, const char *what)
{
    return cir_report(files->job->diagnostics, CIR_ERROR_FORMAT, CIR_IN_FILE(files->job->path),
                      "the map is corrupt: %s in its embedded zip is damaged; copy it again", what);
}

static uint32_t field(const CirVbspFiles *files, size_t offset, uint32_t size)
{
    return cir_little_endian(files->zip + offset, size);
}

static bool has_record(const CirVbspFiles *files, size_t at, size_t size, const char *signature)
{
    return at + size <= files->zip_size && memcmp(files->zip + at, signature, 4) == 0;
}

static uint64_t key_of(const char *path)
{
    return cir_name_hash(cir_path_fold(cir_path_normalize(path).text).text) | 1;
}

static bool list_entries(CirVbspFiles *files, size_t end)
{
    size_t at = field(files, end + END_AT_DIRECTORY, 4);
    for (uint32_t i = 0; i < field(files, end + END_AT_COUNT, 2); i++) {
        if (!has_record(files, at, ENTRY_SIZE, "PK\1\2") ||
            at + ENTRY_SIZE + field(files, at + ENTRY_AT_LENGTHS, 2) > files->zip_size) {
            return fail_corrupt(files, "the list of files");
        }

        const size_t lengths = at + ENTRY_AT_LENGTHS;
        const CirPath path = cir_path_format("%.*s", (int)field(files, lengths, 2),
                                             (const char *)files->zip + at + ENTRY_SIZE);
        if (!cir_map_put(&files->entries, key_of(path.text), (CirMapValue){.number = at})) {
            return cir_report_memory(files->job->diagnostics);
        }
        at += ENTRY_SIZE + field(files, lengths, 2) + field(files, lengths + 2, 2) +
              field(files, lengths + 4, 2);
    }
    return true;
}

bool cir_vbsp_files_open(CirVbspFiles *files, CirCompileJob *job, const uint8_t *zip, size_t size)
{
    *files = (CirVbspFiles){job, zip, size, {.heap = job->heap}};
    for (size_t end = size; end-- > 0;) {
        if (has_record(files, end, END_SIZE, "PK\5\6")) {
            return list_entries(files, end);
        }
    }
    return size == 0 || fail_corrupt(files, "the list of files");
}

void cir_vbsp_files_close(CirVbspFiles *files)
{
    cir_map_free(&files->entries);
}

static char *inflate(CirArena *arena, const uint8_t *packed, uint32_t packed_size, uint32_t size)
{
    if (size / BEST_DEFLATE_RATIO > packed_size || CIR_MAX(size, packed_size) > INT32_MAX) {
        return NULL;
    }

    char *bytes = cir_arena_push(arena, (size_t)size + 1);
    const bool is_whole =
        bytes != NULL && stbi_zlib_decode_noheader_buffer(bytes, (int)size, (const char *)packed,
                                                          (int)packed_size) == (int)size;
    return is_whole ? bytes : NULL;
}

// NULL if it is damaged.
static const char *unpack_entry(const CirVbspFiles *files, size_t entry, uint32_t size)
{
    const size_t local = field(files, entry + ENTRY_AT_LOCAL, 4);
    if (!has_record(files, local, LOCAL_SIZE, "PK\3\4")) {
        return NULL;
    }

    const size_t start = local + LOCAL_SIZE + field(files, local + LOCAL_AT_LENGTHS, 2) +
                         field(files, local + LOCAL_AT_LENGTHS + 2, 2);
    const uint32_t packed_size = field(files, entry + ENTRY_AT_PACKED_SIZE, 4);
    if (start + packed_size > files->zip_size) {
        return NULL;
    }

    CirArena *arena = files->job->arena;
    const uint8_t *packed = files->zip + start;
    const uint32_t method = field(files, entry + ENTRY_AT_METHOD, 2);
    if (size == 0 || (method == METHOD_STORED && size == packed_size)) {
        return cir_arena_copy(arena, packed, size);
    }
    if (method == METHOD_LZMA && packed_size > LZMA_AT_PROPERTIES) {
        return (const char *)cir_lzma_unpack(arena, packed + LZMA_AT_PROPERTIES,
                                             packed_size - LZMA_AT_PROPERTIES, size);
    }

    // The inflater reads a little past the stream, where the directory follows.
    const uint32_t readable = (uint32_t)CIR_MIN(files->zip_size - start, packed_size + UINT64_C(8));
    return method == METHOD_DEFLATE ? inflate(arena, packed, readable, size) : NULL;
}

bool cir_vbsp_files_read(const CirVbspFiles *files, const char *path, CirVbspFile *file)
{
    CirCompileJob *job = files->job;
    *file = (CirVbspFile){0};
    const CirMapValue *entry = cir_map_find(&files->entries, key_of(path));
    if (entry == NULL) {
        const CirPath normal = cir_path_normalize(path);
        const char *found =
            cir_path_leaves_root(normal.text) ? NULL : cir_map_find_nearby(job, normal.text);
        if (found != NULL && !cir_job_try_read(job, found, &file->source, &(CirError){0})) {
            file->source = (CirSource){0};
        }
        return true;
    }

    const uint32_t size = field(files, entry->number + ENTRY_AT_SIZE, 4);
    file->is_embedded = true;
    file->source = (CirSource){cir_arena_copy_string(job->arena, path),
                               unpack_entry(files, entry->number, size), size};
    if (file->source.path == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    return file->source.bytes != NULL || fail_corrupt(files, cir_path_format("\"%s\"", path).text);
}
