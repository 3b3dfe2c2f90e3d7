#include "compile/map/textures/search.h"

#include <string.h>

#include "asset/resource_name.h"
#include "asset/texture.h"
#include "base/name.h"
#include "base/path.h"
#include "base/suggest.h"
#include "compile/map/words.h"

enum {
    DEEPEST_FOLDER = 6,

    // A map that is viewed alone is its own root, and is often in GAME/maps/src/episode.
    STEPS_ABOVE_ROOT = 3,
};

// How files spell the first characters that some systems or tools forbid in their names.
static const struct {
    const char *spelling;
    const char *meaning;
} prefixes[] = {{"star_", "*"}, {"#", "*"}, {"plus_", "+"}, {"minu_", "-"}};

typedef struct Found {
    const char *path;
    uint32_t skipped_folders; // Fewer is a better match.
    uint32_t name_start;      // Within the path.
} Found;

// The same for every spelling of a name. `_fbr` only says that an image has fullbright colours.
static uint64_t key_of(const char *name)
{
    CirPath folded = cir_path_fold(cir_path_normalize(name).text);
    if (cir_words_end_with(folded.text, "_fbr")) {
        folded.text[strlen(folded.text) - strlen("_fbr")] = '\0';
    }

    const char *base = cir_path_file_name(folded.text);
    const int folder_length = (int)(base - folded.text);
    const char *first = "";
    for (uint32_t i = 0; i < CIR_COUNT(prefixes) && first[0] == '\0'; i++) {
        if (cir_words_start_with(base, prefixes[i].spelling)) {
            first = prefixes[i].meaning;
            base += strlen(prefixes[i].spelling);
        }
    }
    return cir_name_hash(
               cir_path_format("%.*s%s%s", folder_length, folded.text, first, base).text) |
           1;
}

static CirTextureFileKind kind_of(const char *name)
{
    static const char *const extensions[CIR_TEXTURE_FILE_KIND_COUNT] = {
        [CIR_TEXTURE_FILE_MATERIAL] = ".material",
        [CIR_TEXTURE_FILE_WAL] = ".wal",
        [CIR_TEXTURE_FILE_WAD] = ".wad",
        [CIR_TEXTURE_FILE_LUMP] = ".lmp",
    };
    for (CirTextureFileKind kind = 0; kind < CIR_TEXTURE_FILE_KIND_COUNT; kind++) {
        if (extensions[kind] != NULL && cir_path_has_extension(name, extensions[kind])) {
            return kind;
        }
    }

    const bool is_image = cir_extensions_match(cir_texture_resource.extensions, name);
    return is_image ? CIR_TEXTURE_FILE_IMAGE : CIR_TEXTURE_FILE_KIND_COUNT;
}

static bool offer(CirTextureSearch *search, CirMap *files, const char *name, Found found)
{
    const uint64_t key = key_of(name);
    const Found *earlier = cir_map_pointer(files, key);
    if (earlier != NULL && earlier->skipped_folders <= found.skipped_folders) {
        return true;
    }

    Found *kept = cir_arena_copy(search->job->arena, &found, sizeof found);
    return kept != NULL && cir_map_put(files, key, (CirMapValue){.pointer = kept});
}

// `textures/castle/walls/stone.png` answers to `castle/walls/stone`, `walls/stone` and `stone`.
static bool add_file(CirTextureSearch *search, const char *path, size_t root_length)
{
    const CirTextureFileKind kind = kind_of(path);
    if (kind == CIR_TEXTURE_FILE_KIND_COUNT) {
        return true;
    }

    Found found = {cir_arena_copy_string(search->job->arena, path)};
    if (found.path == NULL) {
        return false;
    }
    if (kind == CIR_TEXTURE_FILE_WAD) {
        const char **wad = CIR_ARRAY_PUSH(search->job->heap, search->wads);
        if (wad == NULL) {
            return false;
        }
        *wad = found.path;
    }

    const CirPath stem = cir_path_format("%.*s", (int)(cir_path_extension(path) - path), path);
    const char *name = stem.text + CIR_MIN(root_length, strlen(stem.text));
    for (; name != NULL; name = strchr(name, '/')) {
        name += *name == '/';
        found.name_start = (uint32_t)(name - stem.text);
        if (!offer(search, &search->files[kind], name, found)) {
            return false;
        }
        found.skipped_folders++;
    }
    return true;
}

static bool add_folder(CirTextureSearch *search, const char *folder, size_t root_length,
                       uint32_t depth)
{
    const CirListing listing = cir_job_list(search->job, folder);
    for (uint32_t i = 0; i < listing.count; i++) {
        const CirFolderEntry *entry = &listing.entries[i];
        const CirPath path = cir_path_join(folder, entry->name);
        const bool is_added =
            entry->kind != CIR_FILE_FOLDER
                ? add_file(search, path.text, root_length)
                : depth == DEEPEST_FOLDER || add_folder(search, path.text, root_length, depth + 1);
        if (!is_added) {
            return false;
        }
    }
    return true;
}

static bool add_root(CirTextureSearch *search, const char *folder)
{
    const uint64_t key = cir_name_hash(folder) | 1;
    return cir_map_find(&search->listed, key) != NULL ||
           (cir_map_put(&search->listed, key, (CirMapValue){0}) &&
            add_folder(search, folder, strlen(folder), 0));
}

// The map's folder is step 0. False past the last.
static bool folder_above(const CirCompileJob *job, uint32_t step, CirPath *folder)
{
    *folder = cir_path_folder(job->path);
    uint32_t steps_outside = 0;
    for (uint32_t i = 0; i < step; i++) {
        *folder = cir_path_join(folder->text, "..");
        steps_outside += cir_path_leaves_root(folder->text);
    }
    return steps_outside <= STEPS_ABOVE_ROOT;
}

const char *cir_map_find_nearby(CirCompileJob *job, const char *path)
{
    const char *found = NULL;
    CirPath folder;
    for (uint32_t step = 0; found == NULL && folder_above(job, step, &folder); step++) {
        found = cir_job_find_file(job, cir_path_join(folder.text, path).text);
    }
    return found;
}

static bool add_nearby_roots(CirTextureSearch *search, const char *path)
{
    CirPath folder;
    for (uint32_t step = 0; folder_above(search->job, step, &folder); step++) {
        if (!add_root(search, cir_path_join(folder.text, path).text)) {
            return false;
        }
    }
    return true;
}

// Of a folder that is asked for by name, only the nearest is meant.
static bool add_named_root(CirTextureSearch *search, const char *path, bool *is_found)
{
    CirPath folder;
    for (uint32_t step = 0; folder_above(search->job, step, &folder); step++) {
        const CirPath root = cir_path_join(folder.text, path);
        *is_found = cir_job_list(search->job, root.text).count > 0;
        if (*is_found) {
            return add_root(search, root.text);
        }
    }
    return true;
}

static bool add_chosen_root(CirTextureSearch *search, const char *path)
{
    CirCompileJob *job = search->job;
    bool is_found = cir_path_has_extension(path, ".wad");
    if (!is_found && !add_named_root(search, path, &is_found)) {
        return false;
    }

    if (!is_found) {
        const CirPath settings = cir_path_format("%s.import", job->path);
        cir_warn(job->diagnostics, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(settings.text),
                 "\"textures\" names the folder \"%s\", which is missing or empty; give its path "
                 "from the project's folder",
                 path);
    }
    return true;
}

// TrenchBroom lists the folders that it shows, with semicolons between.
static bool add_editor_roots(CirTextureSearch *search, const char *list)
{
    while (list != NULL && *list != '\0') {
        const size_t length = strcspn(list, ";");
        const CirPath typed = cir_path_normalize(cir_path_format("%.*s", (int)length, list).text);
        const bool is_usable = typed.text[0] != '\0' && !cir_path_leaves_root(typed.text);
        if (is_usable && !add_named_root(search, typed.text, &(bool){false})) {
            return false;
        }
        list += length + (list[length] == ';');
    }
    return true;
}

bool cir_texture_search_start(CirTextureSearch *search, const CirMapImport *map)
{
    CirCompileJob *job = map->job;
    *search = (CirTextureSearch){.job = job, .listed = {.heap = job->heap}};
    for (uint32_t i = 0; i < CIR_TEXTURE_FILE_KIND_COUNT; i++) {
        search->files[i].heap = job->heap;
    }

    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < map->settings.textures.count; i++) {
        const char *path = cir_text(&CIR_ITEMS(map->settings.textures)[i]);
        has_memory = add_chosen_root(search, path);
    }

    static const char *const usual_folders[] = {"textures", "Textures", "materials", "Materials",
                                                "wads"};
    const char *shown = cir_map_entity_value(&map->entities[0], "_tb_textures");
    has_memory = has_memory && add_editor_roots(search, shown);
    for (uint32_t i = 0; has_memory && i < CIR_COUNT(usual_folders); i++) {
        has_memory = add_nearby_roots(search, usual_folders[i]);
    }
    return has_memory || cir_report_memory(job->diagnostics);
}

void cir_texture_search_free(CirTextureSearch *search)
{
    for (uint32_t i = 0; i < CIR_TEXTURE_FILE_KIND_COUNT; i++) {
        cir_map_free(&search->files[i]);
    }
    cir_map_free(&search->listed);
    CIR_ARRAY_FREE(search->job->heap, search->wads);
}

const char *cir_texture_search_find(const CirTextureSearch *search, CirTextureFileKind kind,
                                    const char *name)
{
    const Found *found = cir_map_pointer(&search->files[kind], key_of(name));

    // Some editors write the extension too.
    if (found == NULL && kind_of(name) != CIR_TEXTURE_FILE_KIND_COUNT) {
        const int length = (int)(cir_path_extension(name) - name);
        found = cir_map_pointer(&search->files[kind],
                                key_of(cir_path_format("%.*s", length, name).text));
    }
    return found != NULL ? found->path : NULL;
}

CirTextureGuess cir_texture_guess_start(const char *typed)
{
    // A folder is no evidence, since many names share it.
    const bool is_short = strlen(cir_path_file_name(typed)) < 6;
    return (CirTextureGuess){typed, is_short ? 1 : 2};
}

void cir_texture_guess_offer(CirTextureGuess *guess, const char *name)
{
    const size_t typed_length = strlen(guess->typed);
    const size_t length = strlen(name);
    if (CIR_MAX(length, typed_length) - CIR_MIN(length, typed_length) > guess->distance) {
        return;
    }

    CirSuggestion suggestion = {.typed = guess->typed};
    cir_suggestion_offer(&suggestion, name);
    const bool wins_tie = guess->nearest.text[0] == '\0' || strcmp(name, guess->nearest.text) < 0;
    if (suggestion.distance < guess->distance ||
        (suggestion.distance == guess->distance && wins_tie)) {
        guess->distance = suggestion.distance;
        guess->nearest = cir_path_format("%s", name);
    }
}

void cir_texture_search_guess(const CirTextureSearch *search, CirTextureGuess *guess)
{
    for (CirTextureFileKind kind = 0; kind <= CIR_TEXTURE_FILE_WAL; kind++) {
        const CirMap *files = &search->files[kind];
        for (uint32_t i = 0; i < files->capacity; i++) {
            if (files->slots[i].key == 0) {
                continue;
            }

            const Found *found = files->slots[i].value.pointer;
            const char *name = found->path + found->name_start;
            const int length = (int)(cir_path_extension(name) - name);
            cir_texture_guess_offer(guess, cir_path_format("%.*s", length, name).text);
        }
    }
}
