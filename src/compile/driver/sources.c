#include "compile/driver/sources.h"

#include <stdlib.h>
#include <string.h>

bool cir_sources_open(CirSources *sources, CirHeap *heap, const CirRoots *roots, CirError *error)
{
    const uint32_t mount_count = roots->mounts.count;
    *sources =
        (CirSources){heap, roots, cir_heap_allocate(heap, (mount_count + 2) * sizeof(CirLayer))};
    if (sources->layers == NULL) {
        return cir_fail_memory(error);
    }

    sources->layer_count = mount_count + 2;
    sources->layers[mount_count] = (CirLayer){cir_text(&roots->project)};
    sources->layers[mount_count + 1] = (CirLayer){cir_text(&roots->core), .is_core = true};

    for (uint32_t i = 0; i < mount_count; i++) {
        CirLayer *layer = &sources->layers[mount_count - 1 - i];
        layer->location = cir_text(&CIR_ITEMS(roots->mounts)[i]);
        if (cir_file_info(layer->location).kind == CIR_FILE_REGULAR &&
            !cir_archive_open(&layer->archive, layer->location, error)) {
            return false;
        }
    }
    return true;
}

void cir_sources_close(CirSources *sources)
{
    for (uint32_t i = 0; i < sources->layer_count; i++) {
        cir_archive_close(&sources->layers[i].archive);
    }
    cir_heap_free(sources->heap, sources->layers);
    *sources = (CirSources){0};
}

static const char *path_in_layer(const CirLayer *layer, const char *path)
{
    return layer->is_core ? cir_path_within_core(path) : path;
}

// Gives the path within the layer, or NULL if the layer cannot hold it.
static const char *look_in(const CirSourceView *view, const CirLayer *layer, const char *path,
                           bool is_listing)
{
    const char *inner = path_in_layer(layer, path);
    const bool is_archive = cir_archive_is_open(&layer->archive);
    if (inner == NULL ||
        (cir_path_leaves_root(path) && (is_archive || !view->sources->roots->is_loose))) {
        return NULL;
    }

    if (view->notice != NULL && !is_archive) {
        view->notice(view->context, layer->location, inner, is_listing);
    }
    return inner;
}

CirFound cir_sources_probe(const CirSourceView *view, const char *path)
{
    for (uint32_t i = 0; i < view->sources->layer_count; i++) {
        const CirLayer *layer = &view->sources->layers[i];
        const char *inner = look_in(view, layer, path, false);
        if (inner == NULL) {
            continue;
        }

        const CirFileInfo info = cir_archive_is_open(&layer->archive)
                                     ? (CirFileInfo){cir_archive_kind(&layer->archive, inner),
                                                     .stamp = layer->archive.stamp}
                                     : cir_file_info(cir_path_append(layer->location, inner).text);
        if (info.kind == CIR_FILE_REGULAR) {
            return (CirFound){layer, info.stamp};
        }
    }
    return (CirFound){0};
}

bool cir_sources_read(CirFound found, const char *path, CirBuffer *bytes, CirError *error)
{
    const char *inner = path_in_layer(found.layer, path);
    if (cir_archive_is_open(&found.layer->archive)) {
        return cir_archive_read(&found.layer->archive, inner, bytes, error);
    }

    CirError failure;
    return cir_file_read(cir_path_append(found.layer->location, inner).text, bytes, &failure) ||
           cir_fail(error, failure.code, CIR_IN_FILE(path), "%s", failure.message);
}

static bool list_layer(const CirLayer *layer, CirArena *arena, const char *inner,
                       CirListing *listing)
{
    if (cir_archive_is_open(&layer->archive)) {
        return cir_archive_list(&layer->archive, arena, inner, listing);
    }

    CirError error;
    return cir_folder_list(arena, cir_path_append(layer->location, inner).text, listing, &error) ||
           error.code != CIR_ERROR_MEMORY;
}

static int compare_entries(const void *left_entry, const void *right_entry)
{
    const CirFolderEntry *left = left_entry;
    const CirFolderEntry *right = right_entry;
    const int order = strcmp(left->name, right->name);
    return order != 0 ? order : (int)left->kind - (int)right->kind;
}

// Sorts the entries, and leaves out repeats and those that are not content.
static void tidy(CirListing *listing)
{
    qsort(listing->entries, listing->count, sizeof *listing->entries, compare_entries);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < listing->count; i++) {
        const CirFolderEntry entry = listing->entries[i];
        const bool is_content = entry.kind == CIR_FILE_REGULAR || entry.kind == CIR_FILE_FOLDER;
        const bool is_repeat =
            kept > 0 && compare_entries(&listing->entries[kept - 1], &entry) == 0;
        if (is_content && entry.name[0] != '.' && !is_repeat) {
            listing->entries[kept++] = entry;
        }
    }
    listing->count = kept;
}

bool cir_sources_list(const CirSourceView *view, CirArena *arena, const char *folder,
                      CirListing *listing)
{
    *listing = (CirListing){0};
    CirBuffer all = {.heap = arena->heap};

    for (uint32_t i = 0; i < view->sources->layer_count; i++) {
        const CirLayer *layer = &view->sources->layers[i];
        const char *inner = look_in(view, layer, folder, true);

        CirListing part = {0};
        all.failed |= inner != NULL && !list_layer(layer, arena, inner, &part);
        cir_buffer_write(&all, part.entries, part.count * sizeof *part.entries);
    }

    listing->entries = all.failed ? NULL : cir_arena_copy(arena, all.bytes, all.size);
    if (listing->entries != NULL) {
        listing->count = (uint32_t)(all.size / sizeof *listing->entries);
        tidy(listing);
    }
    cir_buffer_free(&all);
    return listing->entries != NULL;
}

// Extends `found`, a folder that exists, by the names in `rest`.
static bool match_from(const CirSourceView *view, CirArena *arena, const char *rest, CirPath *found)
{
    const int length = (int)strcspn(rest, "/");
    const CirPath folder = *found;
    const CirPath name = cir_path_format("%.*s", length, rest);
    const bool is_last = rest[length] == '\0';

    // Tried as it is first, which also gets past `..` and `core`: no listing holds those.
    *found = cir_path_append(folder.text, length == 0 ? "/" : name.text);
    if (is_last ? cir_sources_probe(view, found->text).layer != NULL
                : match_from(view, arena, rest + length + 1, found)) {
        return true;
    }

    CirListing listing;
    const CirPath wanted = cir_path_fold(name.text);
    cir_sources_list(view, arena, folder.text, &listing);

    for (uint32_t i = 0; i < listing.count; i++) {
        const CirFolderEntry *entry = &listing.entries[i];
        if (entry->kind != (is_last ? CIR_FILE_REGULAR : CIR_FILE_FOLDER) ||
            strcmp(entry->name, name.text) == 0 ||
            strcmp(cir_path_fold(entry->name).text, wanted.text) != 0) {
            continue;
        }

        *found = cir_path_append(folder.text, entry->name);
        if (is_last || match_from(view, arena, rest + length + 1, found)) {
            return true;
        }
    }
    return false;
}

CirPath cir_sources_match(const CirSourceView *view, const char *path)
{
    if (cir_sources_probe(view, path).layer != NULL) {
        return cir_path_format("%s", path);
    }

    // Each name takes a level of recursion, and no real tree is this deep.
    uint32_t depth = 0;
    for (const char *at = path; *at != '\0'; at++) {
        depth += *at == '/';
    }

    CirArena arena = {.heap = view->sources->heap};
    CirPath found = {""};
    const bool is_found = depth < 64 && match_from(view, &arena, path, &found);
    cir_arena_free(&arena);
    return is_found ? found : (CirPath){""};
}

CirPath cir_sources_locate(const CirSources *sources, const char *path)
{
    const CirFound found = cir_sources_probe(&(CirSourceView){sources}, path);
    if (found.layer == NULL) {
        return cir_roots_locate(sources->roots, path);
    }
    return cir_path_append(found.layer->location, path_in_layer(found.layer, path));
}
