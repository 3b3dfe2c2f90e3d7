#include "app/net/manifest.h"

#include <stdlib.h>
#include <string.h>

#include "asset/bundle.h"
#include "asset/resource_name.h"
#include "asset/variants.h"
#include "base/map.h"
#include "base/name.h"
#include "cirrate/system.h"
#include "platform/encoding.h"
#include "platform/files.h"

#define IMPORT_EXTENSION ".import"

// Only `cirrate test` runs these, so a server or a shipped game is often without them.
#define TESTS_FOLDER "tests"

typedef struct Survey {
    CirManifest *manifest;
    const CirRegistry *registry;
    CirArena scratch; // For one file.
    CirMap names;     // Those that a higher layer has given already.
    CirError *error;
} Survey;

// A folder that is being walked, and those above it.
typedef struct Trail {
    CirName real_path;
    const struct Trail *above;
} Trail;

static bool is_only_drawn(const CirResourceType *type)
{
    static const char *const names[] = {
        "procedural texture", "program", "render_config", "shading_environment", "view_texture",
    };
    for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
        if (strcmp(type->name, names[i]) == 0) {
            return true;
        }
    }
    return type->is_local;
}

static bool may_reach_a_tick(const CirRegistry *registry, const char *name)
{
    // A model's buffers and a pack of maps have no type of their own.
    if (cir_extensions_match(CIR_EXTENSIONS(".bin", ".pk3"), name)) {
        return true;
    }

    // Import settings count as their source does.
    const size_t ending =
        cir_path_has_extension(name, IMPORT_EXTENSION) ? strlen(IMPORT_EXTENSION) : 0;
    const CirPath source = cir_path_format("%.*s", (int)(strlen(name) - ending), name);
    const CirResourceType *type = cir_resource_type_of_path(registry, source.text);
    return type != NULL && !is_only_drawn(type);
}

static bool looks_like_text(const CirMapping *file)
{
    const bool is_utf16 = file->size >= 2 && (memcmp(file->bytes, "\xff\xfe", 2) == 0 ||
                                              memcmp(file->bytes, "\xfe\xff", 2) == 0);
    return file->size == 0 || is_utf16 || memchr(file->bytes, '\0', file->size) == NULL;
}

// Line by line, so that how a line ends, or whether the last one does, is left out.
static uint64_t hash_lines(CirSource source)
{
    uint64_t hash = 0;
    for (const char *line = source.bytes; *line != '\0';) {
        const size_t length = strcspn(line, "\r\n");
        hash = cir_hash_more(hash, line, length);

        line += length;
        line += *line == '\r';
        line += *line == '\n';
    }
    return hash;
}

static bool hash_file(Survey *survey, const char *location, uint64_t *hash)
{
    CirMapping file;
    if (!cir_file_map(location, &file, survey->error)) {
        return false;
    }

    cir_arena_reset(&survey->scratch);
    CirSource source = {location, file.size == 0 ? "" : file.bytes, file.size};
    const bool is_text = looks_like_text(&file) &&
                         cir_encoding_to_utf8(&survey->scratch, &source, &(CirError){0}) &&
                         strlen(source.bytes) == source.size;
    *hash = is_text ? hash_lines(source) : cir_hash(file.bytes, file.size);
    cir_file_unmap(&file);
    return true;
}

static bool add_entry(Survey *survey, const char *name, uint64_t hash)
{
    CirManifest *manifest = survey->manifest;
    const char *copy = cir_arena_copy_string(&manifest->arena, name);
    CirManifestEntry *entry = CIR_ARRAY_PUSH(manifest->arena.heap, manifest->entries);
    if (copy == NULL || entry == NULL ||
        !cir_map_put(&survey->names, cir_name_hash(name), (CirMapValue){0})) {
        return cir_fail_memory(survey->error);
    }

    *entry = (CirManifestEntry){copy, hash};
    return true;
}

static bool add_file(Survey *survey, const char *location, const char *name)
{
    uint64_t hash = 0;
    return cir_map_find(&survey->names, cir_name_hash(name)) != NULL ||
           (hash_file(survey, location, &hash) && add_entry(survey, name, hash));
}

// Another project has paths of its own, and a plug-in's build folder differs on every machine.
static bool is_foreign(const char *folder)
{
    return cir_file_info(cir_path_append(folder, CIR_PROJECT_FILE).text).kind != CIR_FILE_ABSENT ||
           cir_file_info(cir_path_append(folder, "CMakeCache.txt").text).kind != CIR_FILE_ABSENT;
}

// A link to a folder above would never end.
static bool closes_a_ring(const char *folder, Trail *trail)
{
    CirPath real = {""};
    cir_file_real_path(cir_path_append(folder, ".").text, &real, NULL);
    trail->real_path = cir_name_hash(real.text);
    for (const Trail *above = trail->above; above != NULL; above = above->above) {
        if (above->real_path == trail->real_path) {
            return true;
        }
    }
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion): once for each folder, and rings are cut.
static bool add_folder(Survey *survey, const char *location, const char *name, const Trail *above)
{
    Trail trail = {.above = above};
    if (closes_a_ring(location, &trail) || (above != NULL && is_foreign(location)) ||
        strcmp(name, CIR_LOCALE_FOLDER) == 0 || strcmp(name, TESTS_FOLDER) == 0 ||
        cir_folder_is_target(name)) {
        return true;
    }

    // No game can use a folder that cannot be read, so it counts as empty.
    CirListing listing = {0};
    CirError fault;
    if (!cir_folder_list(&survey->manifest->arena, location, &listing, &fault)) {
        return fault.code != CIR_ERROR_MEMORY || cir_fail_memory(survey->error);
    }

    bool is_sound = true;
    for (uint32_t i = 0; i < listing.count && is_sound; i++) {
        const CirFolderEntry entry = listing.entries[i];
        if (entry.name[0] == '.') {
            continue;
        }

        const CirPath inner_location = cir_path_append(location, entry.name);
        const CirPath inner_name = cir_path_append(name, entry.name);
        if (entry.kind == CIR_FILE_FOLDER) {
            is_sound = add_folder(survey, inner_location.text, inner_name.text, &trail);
        } else if (entry.kind == CIR_FILE_REGULAR &&
                   may_reach_a_tick(survey->registry, inner_name.text)) {
            is_sound = add_file(survey, inner_location.text, inner_name.text);
        }
    }
    return is_sound;
}

// A later one wins. A zip file is compared as a whole.
static bool add_mounts(Survey *survey, const CirText *mounts, uint32_t count)
{
    bool is_sound = true;
    for (uint32_t i = count; i > 0 && is_sound; i--) {
        const char *location = cir_text(&mounts[i - 1]);
        is_sound = cir_file_info(location).kind == CIR_FILE_FOLDER
                       ? add_folder(survey, location, "", NULL)
                       : add_file(survey, location, cir_path_file_name(location));
    }
    return is_sound;
}

static bool add_sources(Survey *survey, const CirRoots *roots)
{
    return add_mounts(survey, CIR_ITEMS(roots->mounts), roots->mounts.count) &&
           (roots->is_loose || add_folder(survey, cir_text(&roots->project), "", NULL)) &&
           add_mounts(survey, CIR_ITEMS(roots->libraries), roots->libraries.count) &&
           add_folder(survey, cir_text(&roots->core), "core", NULL);
}

static bool add_pack(Survey *survey, const CirPackIndex *index)
{
    bool is_sound = true;
    for (uint32_t i = 0; i < index->sources.count && is_sound; i++) {
        const CirPackSource *source = &CIR_ITEMS(index->sources)[i];
        const char *name = cir_text(&source->name);
        is_sound = name[0] == '\0' || cir_map_find(&survey->names, cir_name_hash(name)) != NULL ||
                   add_entry(survey, name, source->hash);
    }
    return is_sound;
}

// Packs remember their sources, so a packed game can join one that runs from its project.
static bool add_bundle(Survey *survey, const CirRoots *roots)
{
    CirBundle bundle;
    bool is_sound = cir_bundle_mount(&bundle, survey->scratch.heap, roots, survey->error);
    for (uint32_t i = bundle.packs.count; i > 0 && is_sound; i--) {
        const CirPackIndex *index = bundle.packs.items[i - 1].index;
        is_sound = add_pack(survey, index);
        if (index->lists_every_source) {
            break;
        }
    }
    cir_bundle_close(&bundle);
    return is_sound;
}

// Native code differs from one compiler to the next, so only the names of its systems can count.
static bool add_systems(Survey *survey)
{
    uint64_t hash = 0;
    const CirSystem *system = NULL;
    for (uint32_t i = 0; (system = cir_registry_system(survey->registry, i)) != NULL; i++) {
        hash = cir_hash_more(hash, system->name, strlen(system->name));
    }
    return add_entry(survey, CIR_MANIFEST_PLUGINS, hash);
}

static int compare_entries(const void *left, const void *right)
{
    return strcmp(((const CirManifestEntry *)left)->name, ((const CirManifestEntry *)right)->name);
}

bool cir_manifest_make(CirManifest *manifest, CirHeap *heap, const CirRoots *roots,
                       const CirRegistry *registry, CirError *error)
{
    *manifest = (CirManifest){.arena = {heap}};
    Survey survey = {manifest, registry, .scratch = {heap}, .names = {heap}, .error = error};

    const bool is_packed = roots->bundle.span.count > 0;
    const bool is_made = (is_packed ? add_bundle(&survey, roots) : add_sources(&survey, roots)) &&
                         add_systems(&survey);
    cir_arena_free(&survey.scratch);
    cir_map_free(&survey.names);

    if (is_made) {
        qsort(manifest->entries.items, manifest->entries.count, sizeof(CirManifestEntry),
              compare_entries);
    }
    return is_made;
}

void cir_manifest_free(CirManifest *manifest)
{
    CIR_ARRAY_FREE(manifest->arena.heap, manifest->entries);
    cir_arena_free(&manifest->arena);
}
