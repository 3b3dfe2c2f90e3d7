// Keeps the cache from growing without bound.
#include "compile/driver/cache.h"

#include <stdlib.h>

#include "base/map.h"
#include "base/name.h"

enum {
    HOUR = 60 * 60,
    DAY = 24 * HOUR,
    MONTH = 30 * DAY,
};

// A file in a zip has a path that goes through the zip, which must then still be there.
static bool source_is_gone(const char *source)
{
    CirPath path = cir_path_format("%s", source);
    while (path.text[0] != '\0' && cir_file_info(path.text).kind == CIR_FILE_ABSENT) {
        path = cir_path_folder(path.text);
    }
    return cir_file_info(path.text).kind != CIR_FILE_REGULAR;
}

static bool is_of_use(const CirCache *cache, const CirRecord *record, const char *path)
{
    if (record == NULL || source_is_gone(cir_text(&record->source))) {
        return false;
    }

    const bool may_expire = cache->roots->is_cache_shared || record->compiler != cache->compiler;
    return !may_expire || cir_file_info(path).age < MONTH;
}

// Puts the hash of the path of each file that is still of use into `kept`.
static bool mark_records(const CirCache *cache, CirListing records, CirMap *kept)
{
    CirBuffer storage = {.heap = cache->heap};
    bool has_memory = true;

    for (uint32_t i = 0; i < records.count && has_memory; i++) {
        const uint64_t slot = strtoull(records.entries[i].name, NULL, 16);
        const CirPath path = cir_cache_record_path(cache, slot);
        const CirRecord *record = cir_cache_read_record(cache, slot, &storage);
        if (!is_of_use(cache, record, path.text)) {
            continue;
        }

        has_memory = cir_map_put(kept, cir_name_hash(path.text), (CirMapValue){0});
        for (uint32_t j = 0; j < record->results.count && has_memory; j++) {
            const CirPath blocks =
                cir_cache_blocks_path(cache, slot, CIR_ITEMS(record->results)[j].key);
            has_memory = cir_map_put(kept, cir_name_hash(blocks.text), (CirMapValue){0});
        }
    }

    cir_buffer_free(&storage);
    return has_memory;
}

static void remove_unmarked(const char *folder, CirListing listing, const CirMap *kept)
{
    for (uint32_t i = 0; i < listing.count; i++) {
        const CirPath path = cir_path_append(folder, listing.entries[i].name);

        // A new file may be one that another compiler is in the middle of recording.
        if (cir_map_find(kept, cir_name_hash(path.text)) == NULL &&
            cir_file_info(path.text).age > HOUR) {
            cir_file_remove(path.text);
        }
    }
}

void cir_cache_sweep(const CirCache *cache)
{
    const char *folder = cir_text(&cache->roots->cache);
    const CirPath marker = cir_path_append(folder, "swept");
    const CirFileInfo last = cir_file_info(marker.text);
    if (last.kind == CIR_FILE_REGULAR && last.age < DAY) {
        return;
    }

    const CirPath record_folder = cir_path_format("%s/records", folder);
    const CirPath block_folder = cir_path_format("%s/blocks", folder);
    CirArena arena = {.heap = cache->heap};
    CirMap kept = {.heap = cache->heap};
    CirListing records;
    CirListing blocks;

    if (cir_folder_list(&arena, record_folder.text, &records, NULL) &&
        cir_folder_list(&arena, block_folder.text, &blocks, NULL) &&
        mark_records(cache, records, &kept)) {
        remove_unmarked(record_folder.text, records, &kept);
        remove_unmarked(block_folder.text, blocks, &kept);
        cir_file_write(marker.text, "", 0, NULL);
    }

    cir_map_free(&kept);
    cir_arena_free(&arena);
}
