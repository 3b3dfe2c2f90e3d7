#include "compile/driver/cache.h"

#include <inttypes.h>
#include <string.h>

#include "base/name.h"
#include "base/text.h"

// Enough that undoing an edit, or going back to the last branch, compiles nothing.
enum {
    RESULTS_KEPT = 3
};

static const CirField result_fields[] = {
    {CIR_FIELD(CirResult, key, &cir_type_hash)},
    {CIR_FIELD(CirResult, blocks_stamp, &cir_type_hash)},
    {CIR_FIELD(CirResult, shared_with, &cir_type_hash)},
    {CIR_FIELD(CirResult, dependencies, CIR_LIST_OF(&cir_type_dependency))},
    {CIR_FIELD(CirResult, notes, CIR_LIST_OF(&cir_type_note))},
    {CIR_FIELD(CirResult, outputs, CIR_LIST_OF(&cir_type_reference))},
    {CIR_FIELD(CirResult, checksums, CIR_LIST_OF(&cir_type_hash))},
    {CIR_FIELD(CirResult, references, CIR_LIST_OF(&cir_type_reference))},
};
static const CirType result_type = {CIR_STRUCT("result", CirResult, result_fields)};

static const CirField record_fields[] = {
    {CIR_FIELD(CirRecord, compiler, &cir_type_hash)},
    {CIR_FIELD(CirRecord, source, &cir_type_text)},
    {CIR_FIELD(CirRecord, results, CIR_LIST_OF(&result_type))},
};
static const CirType record_type = {CIR_STRUCT("record", CirRecord, record_fields)};
static const CirResourceType record_resource = {.name = "cache record", .data = &record_type};

CirResult cir_result_borrow(const CirResult *result)
{
    CirResult copy = {result->key, result->blocks_stamp, result->shared_with};
    CIR_SET_ITEMS(copy.dependencies, CIR_ITEMS(result->dependencies), result->dependencies.count);
    CIR_SET_ITEMS(copy.notes, CIR_ITEMS(result->notes), result->notes.count);
    CIR_SET_ITEMS(copy.outputs, CIR_ITEMS(result->outputs), result->outputs.count);
    CIR_SET_ITEMS(copy.checksums, CIR_ITEMS(result->checksums), result->checksums.count);
    CIR_SET_ITEMS(copy.references, CIR_ITEMS(result->references), result->references.count);
    return copy;
}

const CirRecord *cir_cache_record_open(const CirBuffer *bytes)
{
    CirBlock block;
    const bool is_whole = cir_block_open(bytes->bytes, bytes->size, &block, NULL) &&
                          cir_block_check(NULL, &record_resource, &block, NULL);
    return is_whole ? block.data : NULL;
}

bool cir_cache_record_write(const CirRecord *record, CirBuffer *bytes, CirError *error)
{
    return cir_block_write(NULL, &record_resource, 0, record, bytes, error);
}

static bool make_folders(const CirCache *cache, CirError *error)
{
    static const char ignore_all[] = "# Compiled content. It is safe to delete this folder.\n*\n";
    const char *folder = cir_text(&cache->roots->cache);
    const CirPath ignore = cir_path_append(folder, ".gitignore");

    return cir_folder_make(cir_path_append(folder, "records").text, error) &&
           cir_folder_make(cir_path_append(folder, "blocks").text, error) &&
           (cir_file_info(ignore.text).kind != CIR_FILE_ABSENT ||
            cir_file_write(ignore.text, ignore_all, strlen(ignore_all), error));
}

bool cir_cache_open(CirCache *cache, CirHeap *heap, const CirRoots *roots, CirError *error)
{
    *cache = (CirCache){heap, roots, .compiler = cir_executable_build_id()};

    CirPath project;
    if (!cir_file_real_path(cir_text(&roots->project), &project, error)) {
        return false;
    }

    // A project's own cache still serves after the project is moved.
    cache->project = roots->is_cache_shared ? cir_name_hash(project.text) : 0;
    return cir_file_real_path("", &cache->working_folder, error) && make_folders(cache, error);
}

uint64_t cir_cache_slot(const CirCache *cache, CirName unit, const char *path)
{
    // Viewing a file in a new folder should not compile the built-in shaders again.
    const uint64_t project = cir_path_within_core(path) == NULL ? cache->project : 0;
    const uint64_t facts[] = {unit, cir_name_hash(path), project, cache->roots->is_loose};
    return cir_hash(facts, sizeof facts) | 1U;
}

CirPath cir_cache_record_path(const CirCache *cache, uint64_t slot)
{
    return cir_path_format("%s/records/%016" PRIx64, cir_text(&cache->roots->cache), slot);
}

CirPath cir_cache_blocks_path(const CirCache *cache, uint64_t slot, uint64_t key)
{
    return cir_path_format("%s/blocks/%016" PRIx64 "-%016" PRIx64, cir_text(&cache->roots->cache),
                           slot, key);
}

uint64_t cir_cache_blocks_stamp(const CirCache *cache, uint64_t slot, uint64_t key)
{
    const CirFileInfo info = cir_file_info(cir_cache_blocks_path(cache, slot, key).text);
    const uint64_t facts[] = {info.size, info.written};
    return info.kind == CIR_FILE_REGULAR ? cir_hash(facts, sizeof facts) | 1U : 0;
}

const CirRecord *cir_cache_read_record(const CirCache *cache, uint64_t slot, CirBuffer *storage)
{
    cir_buffer_clear(storage);
    const bool was_read = cir_file_read(cir_cache_record_path(cache, slot).text, storage, NULL);
    return was_read ? cir_cache_record_open(storage) : NULL;
}

// The cache may be deleted at any time, even under a running game.
static bool write_file(const CirCache *cache, const char *path, const CirBuffer *bytes,
                       CirError *error)
{
    return cir_file_write(path, bytes->bytes, bytes->size, NULL) ||
           (make_folders(cache, error) && cir_file_write(path, bytes->bytes, bytes->size, error));
}

bool cir_cache_write_blocks(const CirCache *cache, uint64_t slot, uint64_t key,
                            const CirBuffer *blocks, CirError *error)
{
    return write_file(cache, cir_cache_blocks_path(cache, slot, key).text, blocks, error);
}

bool cir_cache_write_result(const CirCache *cache, uint64_t slot, const char *source,
                            const CirResult *result, CirError *error)
{
    CirResult results[RESULTS_KEPT] = {cir_result_borrow(result)};
    uint32_t count = 1;

    CirBuffer storage = {.heap = cache->heap};
    const CirRecord *old = cir_cache_read_record(cache, slot, &storage);
    for (uint32_t i = 0; old != NULL && i < old->results.count; i++) {
        const CirResult *earlier = &CIR_ITEMS(old->results)[i];
        if (earlier->key == result->key) {
            continue;
        }

        if (count < RESULTS_KEPT && old->compiler == cache->compiler) {
            results[count++] = cir_result_borrow(earlier);
        } else {
            cir_file_remove(cir_cache_blocks_path(cache, slot, earlier->key).text);
        }
    }

    const CirPath absolute = cir_path_append(cache->working_folder.text, source);
    CirRecord record = {cache->compiler, cir_text_borrow(absolute.text)};
    CIR_SET_ITEMS(record.results, results, count);

    CirBuffer bytes = {.heap = cache->heap};
    const bool is_written =
        cir_cache_record_write(&record, &bytes, error) &&
        write_file(cache, cir_cache_record_path(cache, slot).text, &bytes, error);
    cir_buffer_free(&bytes);
    cir_buffer_free(&storage);
    return is_written;
}
