#include "compile/map/vbsp/files.h"

#include <stb_image.h>
#include <string.h>

#include "base/name.h"
#include "base/path.h"
#include "compile/map/textures/search.h"
#include "compile/map/vbsp/unpack.h"

enum {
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

static uint64_t key_of(const char *path)
{
    return cir_name_hash(cir_path_fold(cir_path_normalize(path).text).text) | 1;
}

static bool list_entries(CirVbspFiles *files)
{
    size_t at = files->zip.directory;
    for (uint32_t i = 0; i < files->zip.entry_count; i++) {
        CirZipEntry entry;
        if (!cir_zip_read_entry(&files->zip, at, &entry)) {
            return fail_corrupt(files, "the list of files");
        }

        const CirPath path = cir_path_format("%.*s", (int)entry.path_length, entry.path);
        if (!cir_map_put(&files->entries, key_of(path.text), (CirMapValue){.number = at})) {
            return cir_report_memory(files->job->diagnostics);
        }
        at = entry.next;
    }
    return true;
}

bool cir_vbsp_files_open(CirVbspFiles *files, CirCompileJob *job, const uint8_t *zip, size_t size)
{
    *files = (CirVbspFiles){job, .entries = {.heap = job->heap}};
    if (cir_zip_open(&files->zip, zip, size)) {
        return list_entries(files);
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
static const char *unpack_entry(const CirVbspFiles *files, const CirZipEntry *entry)
{
    const uint8_t *packed = cir_zip_packed_bytes(&files->zip, entry);
    if (packed == NULL) {
        return NULL;
    }

    CirArena *arena = files->job->arena;
    const uint32_t size = entry->size;
    if (size == 0 || (entry->method == METHOD_STORED && size == entry->packed_size)) {
        return cir_arena_copy(arena, packed, size);
    }
    if (entry->method == METHOD_LZMA && entry->packed_size > LZMA_AT_PROPERTIES) {
        return (const char *)cir_lzma_unpack(arena, packed + LZMA_AT_PROPERTIES,
                                             entry->packed_size - LZMA_AT_PROPERTIES, size);
    }

    // The inflater reads a little past the stream, where the directory follows.
    const size_t left = files->zip.size - (size_t)(packed - files->zip.bytes);
    const uint32_t readable = (uint32_t)CIR_MIN(left, entry->packed_size + UINT64_C(8));
    return entry->method == METHOD_DEFLATE ? inflate(arena, packed, readable, size) : NULL;
}

static void read_nearby(CirCompileJob *job, const char *path, CirSource *source)
{
    const CirPath normal = cir_path_normalize(path);
    const char *found =
        cir_path_leaves_root(normal.text) ? NULL : cir_map_find_nearby(job, normal.text);
    if (found != NULL && !cir_job_try_read(job, found, source, &(CirError){0})) {
        *source = (CirSource){0};
    }
}

bool cir_vbsp_files_read(const CirVbspFiles *files, const char *path, CirVbspFile *file)
{
    CirCompileJob *job = files->job;
    const CirMapValue *listed = cir_map_find(&files->entries, key_of(path));
    CirZipEntry entry;
    *file = (CirVbspFile){0};
    if (listed == NULL || !cir_zip_read_entry(&files->zip, listed->number, &entry)) {
        read_nearby(job, path, &file->source);
        return true;
    }

    file->is_embedded = true;
    file->source = (CirSource){cir_arena_copy_string(job->arena, path), unpack_entry(files, &entry),
                               entry.size};
    if (file->source.path == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    return file->source.bytes != NULL || fail_corrupt(files, cir_path_format("\"%s\"", path).text);
}
