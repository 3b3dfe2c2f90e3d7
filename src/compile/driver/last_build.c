#include "compile/driver/last_build.h"

#include <string.h>

#include "base/map.h"
#include "base/name.h"

typedef struct Summary {
    uint64_t inputs;
    uint64_t cache;
    uint32_t unit_count;
    CIR_LIST(CirNote) notes;
} Summary;

static const CirField summary_fields[] = {
    {CIR_FIELD(Summary, inputs, &cir_type_hash)},
    {CIR_FIELD(Summary, cache, &cir_type_hash)},
    {CIR_FIELD(Summary, unit_count, &cir_type_uint)},
    {CIR_FIELD(Summary, notes, CIR_LIST_OF(&cir_type_note))},
};
static const CirType summary_type = {CIR_STRUCT("summary", Summary, summary_fields)};
static const CirResourceType summary_resource = {.name = "last build", .data = &summary_type};

typedef struct Census {
    CirHeap *heap;
    bool
        is_of_cache; // Its files are new, and are only ever replaced whole, so their times will do.
    CirMap folders;  // Those seen, by their real paths, since links may form a ring.
    uint64_t hash;
    bool is_in_doubt;
} Census;

static void count_file(Census *census, const char *path)
{
    const CirFileInfo info = cir_file_info(path);
    const uint64_t facts[] = {info.kind, info.size, info.written,
                              census->is_of_cache ? 0 : info.stamp};
    census->hash = cir_hash_more(census->hash, facts, sizeof facts);
    census->is_in_doubt |= !census->is_of_cache && info.kind == CIR_FILE_REGULAR && info.stamp == 0;
}

static bool is_new_folder(Census *census, const char *path)
{
    CirPath real = {""};
    census->is_in_doubt |= !cir_file_real_path(path, &real, NULL);

    const uint64_t key = cir_name_hash(real.text) | 1U;
    census->hash = cir_hash_more(census->hash, &key, sizeof key);
    if (cir_map_find(&census->folders, key) != NULL) {
        return false;
    }
    census->is_in_doubt |= !cir_map_put(&census->folders, key, (CirMapValue){0});
    return true;
}

static void count_folder(Census *census, const char *path)
{
    CirArena arena = {.heap = census->heap};
    CirListing listing = {0};
    census->is_in_doubt |=
        is_new_folder(census, path) && !cir_folder_list(&arena, path, &listing, NULL);

    for (uint32_t i = 0; i < listing.count && !census->is_in_doubt; i++) {
        const CirFolderEntry *entry = &listing.entries[i];
        if (entry->name[0] == '.') {
            continue;
        }

        const CirPath inner = cir_path_append(path, entry->name);
        census->hash = cir_hash_more(census->hash, inner.text, strlen(inner.text));
        (entry->kind == CIR_FILE_FOLDER ? count_folder : count_file)(census, inner.text);
    }
    cir_arena_free(&arena);
}

static uint64_t finish_census(Census *census)
{
    cir_map_free(&census->folders);
    return census->is_in_doubt ? 0 : census->hash | 1U;
}

static uint64_t hash_inputs(const CirWorkshop *workshop, CirShard shard)
{
    const bool is_shared = workshop->store != NULL;
    const uint64_t facts[] = {workshop->cache.compiler,
                              workshop->plugin_cache.compiler,
                              is_shared ? cir_store_id(workshop->store) : 0,
                              is_shared ? cir_name_hash(workshop->shared_prefix) : 0,
                              shard.index,
                              shard.count};
    Census census = {workshop->heap, .folders = {workshop->heap},
                     .hash = cir_hash(facts, sizeof facts)};

    for (uint32_t i = 0; i < workshop->sources.layers.count; i++) {
        const CirLayer *layer = &workshop->sources.layers.items[i];
        census.hash = cir_hash_more(census.hash, &layer->is_library, sizeof layer->is_library);
        if (layer->archive == NULL) {
            count_folder(&census, layer->location);
            continue;
        }

        // It was read when the sources were opened.
        const uint64_t stamp = cir_archive_stamp(layer->archive);
        census.hash = cir_hash_more(census.hash, &stamp, sizeof stamp);
        census.is_in_doubt |= stamp == 0;
    }
    return finish_census(&census);
}

static CirPath path_in_cache(const CirWorkshop *workshop, const char *name)
{
    return cir_path_append(cir_text(&workshop->cache.roots->cache), name);
}

static uint64_t hash_cache(const CirWorkshop *workshop)
{
    Census census = {workshop->heap, .is_of_cache = true, .folders = {workshop->heap}};
    count_folder(&census, path_in_cache(workshop, "records").text);
    count_folder(&census, path_in_cache(workshop, "blocks").text);
    return finish_census(&census);
}

void cir_last_build_init(CirLastBuild *last, const CirWorkshop *workshop)
{
    *last = (CirLastBuild){workshop, .arena = {workshop->heap}};
    cir_mutex_init(&last->mutex);
}

void cir_last_build_free(CirLastBuild *last)
{
    CIR_ARRAY_FREE(last->arena.heap, last->notes);
    cir_arena_free(&last->arena);
    cir_mutex_free(&last->mutex);
}

static const Summary *read_summary(const CirWorkshop *workshop, CirBuffer *storage)
{
    CirBlock block;
    const bool is_whole =
        cir_file_read(path_in_cache(workshop, "last_build").text, storage, NULL) &&
        cir_block_open(storage->bytes, storage->size, &block, NULL) &&
        cir_block_check(NULL, &summary_resource, &block, NULL);
    return is_whole ? block.data : NULL;
}

bool cir_last_build_holds(CirLastBuild *last, CirShard shard, CirDiagnostics *diagnostics,
                          uint32_t *unit_count)
{
    const CirWorkshop *workshop = last->workshop;
    last->inputs = hash_inputs(workshop, shard);

    CirBuffer storage = {.heap = workshop->heap};
    const Summary *summary = read_summary(workshop, &storage);
    const bool holds = summary != NULL && summary->inputs == last->inputs &&
                       summary->cache == hash_cache(workshop);
    if (holds) {
        *unit_count = summary->unit_count;
        for (uint32_t i = 0; i < summary->notes.count; i++) {
            const CirError warning = cir_note_to_error(&CIR_ITEMS(summary->notes)[i]);
            cir_diagnostics_add(diagnostics, &warning);
        }
    }
    cir_buffer_free(&storage);
    return holds;
}

void cir_last_build_spoil(CirLastBuild *last)
{
    cir_mutex_lock(&last->mutex);
    last->is_spoiled = true;
    cir_mutex_unlock(&last->mutex);
}

// The census passes over hidden files, though content may name one.
void cir_last_build_see_unit(CirLastBuild *last, const CirUnit *unit)
{
    for (uint32_t i = 0; i < unit->result.dependencies.count; i++) {
        const CirDependency *dependency = &CIR_ITEMS(unit->result.dependencies)[i];
        const char *path = cir_text(&dependency->path);
        const bool is_hidden = path[0] == '.' || strstr(path, "/.") != NULL;
        if (is_hidden || dependency->question == CIR_ASKED_UNREPEATABLE) {
            cir_last_build_spoil(last);
        }
    }
}

void cir_last_build_see_notes(CirLastBuild *last, const CirNote *notes, uint32_t count)
{
    cir_mutex_lock(&last->mutex);
    for (uint32_t i = 0; i < count && !last->is_spoiled; i++) {
        const CirError error = cir_note_to_error(&notes[i]);
        CirNote *kept = error.is_warning ? CIR_ARRAY_PUSH(last->arena.heap, last->notes) : NULL;
        last->is_spoiled = kept == NULL || !cir_note_keep(&last->arena, &error, kept);
    }
    cir_mutex_unlock(&last->mutex);
}

void cir_last_build_remember(CirLastBuild *last, uint32_t unit_count)
{
    if (last->inputs == 0 || last->is_spoiled) {
        return;
    }

    const CirWorkshop *workshop = last->workshop;
    Summary summary = {last->inputs, hash_cache(workshop), unit_count};
    CIR_SET_ITEMS(summary.notes, last->notes.items, last->notes.count);

    // Only so that the next build is quicker, so a failure does no harm.
    CirBuffer bytes = {.heap = workshop->heap};
    if (summary.cache != 0 && cir_block_write(NULL, &summary_resource, 0, &summary, &bytes, NULL)) {
        cir_file_write(path_in_cache(workshop, "last_build").text, bytes.bytes, bytes.size, NULL);
    }
    cir_buffer_free(&bytes);
}
