#include "compile/driver/sources.h"

#include <stdlib.h>
#include <string.h>

static bool is_pack(const char *path)
{
    return cir_path_has_extension(path, ".pk3");
}

static bool add_layer(CirSources *sources, CirLayer layer, CirError *error)
{
    CirLayer *added =
        layer.location == NULL ? NULL : CIR_ARRAY_PUSH(sources->heap, sources->layers);
    if (added == NULL) {
        return cir_fail_memory(error);
    }

    *added = layer;
    if (cir_file_info(layer.location).kind != CIR_FILE_REGULAR) {
        return true;
    }
    added->is_library |= is_pack(layer.location);
    added->archive = cir_archive_open(sources->heap, layer.location, error);
    return added->archive != NULL;
}

static int compare_names_in_any_case(const void *left_entry, const void *right_entry)
{
    const char *left = ((const CirFolderEntry *)left_entry)->name;
    const char *right = ((const CirFolderEntry *)right_entry)->name;
    const int order = strcmp(cir_path_fold(left).text, cir_path_fold(right).text);
    return order != 0 ? order : strcmp(left, right);
}

// A folder's own files win over those in its pk3s, so that one can be taken out and edited.
static bool add_with_packs(CirSources *sources, CirLayer layer, CirError *error)
{
    CirListing listing = {0};
    if (!add_layer(sources, layer, error)) {
        return false;
    }
    if (!cir_folder_list(&sources->arena, layer.location, &listing, NULL)) {
        return true;
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < listing.count; i++) {
        const CirFolderEntry entry = listing.entries[i];
        if (entry.kind == CIR_FILE_REGULAR && entry.name[0] != '.' && is_pack(entry.name)) {
            listing.entries[count++] = entry;
        }
    }
    if (count > 1) {
        qsort(listing.entries, count, sizeof *listing.entries, compare_names_in_any_case);
    }

    for (uint32_t i = count; i > 0; i--) {
        const CirPath path = cir_path_append(layer.location, listing.entries[i - 1].name);
        if (!add_layer(sources, (CirLayer){cir_arena_copy_string(&sources->arena, path.text)},
                       error)) {
            return false;
        }
    }
    return true;
}

static bool add_mounts(CirSources *sources, const CirText *mounts, uint32_t count, bool is_library,
                       CirError *error)
{
    for (uint32_t i = count; i > 0; i--) {
        const CirLayer layer = {cir_text(&mounts[i - 1]), .is_library = is_library};
        if (!add_with_packs(sources, layer, error)) {
            return false;
        }
    }
    return true;
}

// A file that is viewed alone may lie among downloads that have nothing to do with it.
static bool add_project(CirSources *sources, CirError *error)
{
    const CirLayer layer = {cir_text(&sources->roots->project)};
    const CirPath file = cir_path_append(layer.location, CIR_PROJECT_FILE);
    return cir_file_info(file.text).kind == CIR_FILE_REGULAR ? add_with_packs(sources, layer, error)
                                                             : add_layer(sources, layer, error);
}

bool cir_sources_open(CirSources *sources, CirHeap *heap, const CirRoots *roots, CirError *error)
{
    *sources = (CirSources){heap, roots, .arena = {heap}, .overrides = cir_overrides_create(heap)};
    return (sources->overrides != NULL || cir_fail_memory(error)) &&
           add_mounts(sources, CIR_ITEMS(roots->mounts), roots->mounts.count, false, error) &&
           add_project(sources, error) &&
           add_mounts(sources, CIR_ITEMS(roots->libraries), roots->libraries.count, true, error) &&
           add_layer(sources, (CirLayer){cir_text(&roots->core), .is_core = true}, error);
}

void cir_sources_close(CirSources *sources)
{
    for (uint32_t i = 0; i < sources->layers.count; i++) {
        cir_archive_close(sources->layers.items[i].archive);
    }
    CIR_ARRAY_FREE(sources->heap, sources->layers);
    cir_overrides_destroy(sources->overrides);
    cir_arena_free(&sources->arena);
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
    const bool is_archive = layer->archive != NULL;
    const bool is_skipped =
        (is_archive && view->skips_archives) || (layer->is_library && view->skips_libraries);
    if (inner == NULL || is_skipped ||
        (cir_path_leaves_root(path) && (is_archive || !view->sources->roots->is_loose))) {
        return NULL;
    }

    if (view->notice != NULL && !is_archive) {
        view->notice(view->context, layer->location, inner, is_listing);
    }
    return inner;
}

static CirFileInfo describe_file(const CirLayer *layer, const char *inner)
{
    if (layer->archive == NULL) {
        return cir_file_info(cir_path_append(layer->location, inner).text);
    }

    const bool exists = cir_archive_find(layer->archive, inner) != NULL;
    return (CirFileInfo){exists ? CIR_FILE_REGULAR : CIR_FILE_ABSENT,
                         .stamp = cir_archive_stamp(layer->archive)};
}

static CirFound probe_layers(const CirSourceView *view, const char *path)
{
    for (uint32_t i = 0; i < view->sources->layers.count; i++) {
        const CirLayer *layer = &view->sources->layers.items[i];
        const char *inner = look_in(view, layer, path, false);
        if (inner == NULL) {
            continue;
        }

        const CirFileInfo info = describe_file(layer, inner);
        if (info.kind == CIR_FILE_REGULAR) {
            return (CirFound){layer, info.stamp};
        }
    }
    return (CirFound){0};
}

static const CirLayer *project_layer(const CirSources *sources)
{
    const CirLayer *layer = sources->layers.items;
    while (strcmp(layer->location, cir_text(&sources->roots->project)) != 0) {
        layer++;
    }
    return layer;
}

CirFound cir_sources_probe(const CirSourceView *view, const char *path)
{
    const CirSources *sources = view->sources;
    const CirFound found = probe_layers(view, path);
    if (!cir_overrides_read(sources->overrides, path, NULL)) {
        return found;
    }
    return (CirFound){found.layer != NULL ? found.layer : project_layer(sources),
                      .overrides = sources->overrides};
}

uint32_t cir_sources_depth(const CirSourceView *view, const char *path)
{
    const CirLayer *layer = cir_sources_probe(view, path).layer;
    return layer == NULL ? 0 : (uint32_t)(layer - view->sources->layers.items);
}

bool cir_sources_read(CirFound found, const char *path, CirBuffer *bytes, CirError *error)
{
    if (found.overrides != NULL && cir_overrides_read(found.overrides, path, bytes)) {
        return !bytes->failed || cir_fail_memory(error);
    }

    const char *inner = path_in_layer(found.layer, path);
    if (found.layer->archive != NULL) {
        return cir_archive_read(found.layer->archive, inner, bytes, error);
    }

    CirError failure;
    return cir_file_read(cir_path_append(found.layer->location, inner).text, bytes, &failure) ||
           cir_fail(error, failure.code, CIR_IN_FILE(path), "%s", failure.message);
}

static bool list_layer(const CirLayer *layer, CirArena *arena, const char *inner,
                       CirListing *listing)
{
    if (layer->archive != NULL) {
        return cir_archive_list(layer->archive, arena, inner, listing);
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

typedef struct OverrideListing {
    const char *folder;
    CirArena *arena;
    CirBuffer *entries;
} OverrideListing;

static void list_override(void *context, const CirOverride *each)
{
    const OverrideListing *listing = context;
    if (strcmp(cir_path_folder(each->path).text, listing->folder) != 0) {
        return;
    }

    const char *name = cir_arena_copy_string(listing->arena, cir_path_file_name(each->path));
    const CirFolderEntry entry = {.name = name, .kind = CIR_FILE_REGULAR};
    listing->entries->failed |= name == NULL;
    cir_buffer_write(listing->entries, &entry, sizeof entry);
}

bool cir_sources_list(const CirSourceView *view, CirArena *arena, const char *folder,
                      CirListing *listing)
{
    *listing = (CirListing){0};
    CirBuffer all = {.heap = arena->heap};

    for (uint32_t i = 0; i < view->sources->layers.count; i++) {
        const CirLayer *layer = &view->sources->layers.items[i];
        const char *inner = look_in(view, layer, folder, true);

        CirListing part = {0};
        all.failed |= inner != NULL && !list_layer(layer, arena, inner, &part);
        cir_buffer_write(&all, part.entries, part.count * sizeof *part.entries);
    }
    cir_overrides_visit(view->sources->overrides, list_override,
                        &(OverrideListing){folder, arena, &all});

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
    const CirLayer *layer = cir_sources_probe(view, path).layer;
    if (layer != NULL) {
        return cir_path_format("%s",
                               layer->archive ? cir_archive_find(layer->archive, path) : path);
    }

    // Each name takes a level of recursion, and no real tree is this deep.
    uint32_t depth = 0;
    for (const char *at = path; *at != '\0'; at++) {
        depth += *at == '/';
    }

    // The probe has already tried every spelling in the archives.
    CirSourceView folders = *view;
    folders.skips_archives = true;

    CirArena arena = {.heap = view->sources->heap};
    CirPath found = {""};
    const bool is_found = depth < 64 && match_from(&folders, &arena, path, &found);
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
