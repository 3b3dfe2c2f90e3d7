#include "compile/map/textures/library.h"

#include <string.h>

#include "base/path.h"
#include "compile/map/words.h"
#include "compile/texture/image.h"

static bool is_open(const CirTextureLibrary *library, const char *path)
{
    for (uint32_t i = 0; i < library->wads.count; i++) {
        if (strcmp(library->wads.items[i].file.path, path) == 0) {
            return true;
        }
    }
    return false;
}

// A bad file that the map does not ask for is only a warning.
static bool open_wad(CirTextureLibrary *library, const char *path, bool is_named)
{
    CirCompileJob *job = library->job;
    CirSource file;
    CirWad wad;
    CirError error;
    if (is_open(library, path)) {
        return true;
    }
    if (!cir_job_try_read(job, path, &file, &error) || !cir_wad_open(file, &wad, &error)) {
        error.is_warning = !is_named;
        cir_job_report(job, &error);
        return !is_named;
    }

    CirWad *kept = CIR_ARRAY_PUSH(job->heap, library->wads);
    if (kept == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    *kept = wad;
    return true;
}

// The path is as the editor saw it, often on another machine. So each ever shorter end is tried.
static bool open_named_wad(CirTextureLibrary *library, const char *typed)
{
    CirCompileJob *job = library->job;
    const CirPath path = cir_path_normalize(typed);
    const char *base = cir_path_file_name(path.text);
    if (base[0] == '\0') {
        return true;
    }

    const char *found = cir_path_is_absolute(typed) ? NULL : cir_map_find_nearby(job, path.text);
    for (const char *slash = strchr(path.text, '/'); found == NULL && slash != NULL;
         slash = strchr(slash + 1, '/')) {
        found = slash[1] != '.' ? cir_map_find_nearby(job, slash + 1) : NULL;
    }
    if (found == NULL) {
        found = cir_texture_search_find(&library->search, CIR_TEXTURE_FILE_WAD, base);
    }

    if (found == NULL && library->missing_wad == NULL) {
        library->missing_wad = cir_arena_copy_string(job->arena, base);
    }
    return found == NULL || open_wad(library, found, true);
}

static bool open_listed_wads(CirTextureLibrary *library, const char *list)
{
    while (list != NULL && *list != '\0') {
        list += strspn(list, "; ");
        const size_t length = strcspn(list, ";");
        if (!open_named_wad(library, cir_path_format("%.*s", (int)length, list).text)) {
            return false;
        }
        list += length;
    }
    return true;
}

bool cir_texture_library_open(CirTextureLibrary *library, const CirMapImport *map)
{
    *library = (CirTextureLibrary){.job = map->job};
    bool is_good = cir_texture_search_start(&library->search, map);
    for (uint32_t i = 0; is_good && i < map->settings.textures.count; i++) {
        const char *path = cir_text(&CIR_ITEMS(map->settings.textures)[i]);
        is_good = !cir_path_has_extension(path, ".wad") || open_named_wad(library, path);
    }

    is_good = is_good && open_listed_wads(library, cir_map_entity_value(map->entities, "wad")) &&
              open_listed_wads(library, cir_map_entity_value(map->entities, "_wad"));
    library->named_wad_count = library->wads.count;
    return is_good;
}

void cir_texture_library_close(CirTextureLibrary *library)
{
    cir_texture_search_free(&library->search);
    CIR_ARRAY_FREE(library->job->heap, library->wads);
}

static const char *find_palette_file(CirTextureLibrary *library, bool is_quake2)
{
    CirCompileJob *job = library->job;
    const char *found = is_quake2 ? cir_map_find_nearby(job, "pics/colormap.pcx") : NULL;
    for (uint32_t i = 0; found == NULL && i < library->wads.count; i++) {
        const CirPath folder = cir_path_folder(library->wads.items[i].file.path);
        found = cir_job_find_file(job, cir_path_join(folder.text, "palette.lmp").text);
    }
    if (found == NULL) {
        found = cir_texture_search_find(&library->search, CIR_TEXTURE_FILE_LUMP, "palette");
    }

    found = found != NULL ? found : cir_map_find_nearby(job, "palette.lmp");
    return found != NULL ? found : cir_map_find_nearby(job, "gfx/palette.lmp");
}

const uint8_t *cir_texture_library_palette(CirTextureLibrary *library, bool is_quake2)
{
    if (!library->has_sought_palette[is_quake2]) {
        library->has_sought_palette[is_quake2] = true;
        const char *path = find_palette_file(library, is_quake2);

        // A PCX image ends with its palette, and a .lmp is nothing else.
        CirSource file;
        if (path != NULL && cir_job_try_read(library->job, path, &file, &(CirError){0}) &&
            file.size >= CIR_PALETTE_SIZE) {
            const size_t at =
                cir_path_has_extension(path, ".pcx") ? file.size - CIR_PALETTE_SIZE : 0;
            library->palettes[is_quake2] = (const uint8_t *)file.bytes + at;
        }
    }
    return library->palettes[is_quake2];
}

static void give_palette(CirTextureLibrary *library, const char *path, CirMapPicture *picture)
{
    const bool is_wal = cir_path_has_extension(path, ".wal");
    CirIndexedImage *image = &picture->indexed;
    if (image->palette == NULL) {
        image->palette = cir_texture_library_palette(library, is_wal);
    }
    if (image->palette != NULL) {
        return;
    }

    *image = (CirIndexedImage){0};
    if (!library->has_warned_of_palette) {
        library->has_warned_of_palette = true;
        cir_warn(library->job->diagnostics, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(path),
                 "its colours are numbers in a palette, which cannot be found; put the game's %s",
                 is_wal ? "\"pics/colormap.pcx\" beside the folder \"textures\""
                        : "\"palette.lmp\" of 768 bytes beside this file");
    }
}

// Leaves the path of the file that has it in `path`.
static bool find_in_wads(CirTextureLibrary *library, const char *name, uint32_t first, uint32_t end,
                         CirMapPicture *picture, const char **path)
{
    for (uint32_t i = first; i < end && picture->indexed.indices == NULL; i++) {
        const CirWad *wad = &library->wads.items[i];
        CirError error;
        if (!cir_wad_find(wad, name, &picture->indexed, &error)) {
            cir_job_report(library->job, &error);
            return false;
        }
        *path = wad->file.path;
        picture->is_last_color_clear = name[0] == '{';
        picture->has_fullbrights = picture->indexed.palette == wad->palette;
    }
    return true;
}

static bool find_in_other_wads(CirTextureLibrary *library, const char *name, CirMapPicture *picture,
                               const char **path)
{
    for (uint32_t i = 0; !library->has_other_wads && i < library->search.wads.count; i++) {
        if (!open_wad(library, library->search.wads.items[i], false)) {
            return false;
        }
    }

    library->has_other_wads = true;
    return find_in_wads(library, name, library->named_wad_count, library->wads.count, picture,
                        path);
}

static bool find_wal(CirTextureLibrary *library, const char *name, CirMapPicture *picture,
                     const char **path)
{
    const char *found = cir_texture_search_find(&library->search, CIR_TEXTURE_FILE_WAL, name);
    if (found == NULL || picture->indexed.indices != NULL) {
        return true;
    }

    CirSource file;
    CirWalFlags flags;
    CirError error;
    if (!cir_job_try_read(library->job, found, &file, &error) ||
        !cir_wal_read(file, &picture->indexed, &flags, &error)) {
        cir_job_report(library->job, &error);
        return false;
    }

    *path = found;
    picture->flags = (CirMapFaceFlags){true, flags.contents, flags.surface, flags.value};
    picture->is_last_color_clear = true;
    picture->has_fullbrights = false;
    return true;
}

// A bad image is reported by its own compiler, and then drawn as any bad image is.
static void find_image(CirTextureLibrary *library, const char *name, CirMapPicture *picture)
{
    CirCompileJob *job = library->job;
    const char *path = cir_texture_search_find(&library->search, CIR_TEXTURE_FILE_IMAGE, name);
    if (path == NULL || strpbrk(path, "?|") != NULL) {
        return;
    }

    cir_job_try_read(job, path, &picture->file, &(CirError){0});
    picture->file.path = path;
    picture->has_fullbrights = cir_words_find(cir_path_file_name(path), "_fbr.") != NULL;
    cir_image_measure(job->heap, picture->file, &picture->file_width, &picture->file_height);
}

bool cir_texture_library_find(CirTextureLibrary *library, const char *name, CirMapPicture *picture)
{
    *picture = (CirMapPicture){0};
    const char *path = NULL;
    if (!find_in_wads(library, name, 0, library->named_wad_count, picture, &path) ||
        !find_wal(library, name, picture, &path)) {
        return false;
    }

    find_image(library, name, picture);
    const bool has_file = picture->file.path != NULL;
    if (!has_file && picture->indexed.indices == NULL &&
        !find_in_other_wads(library, name, picture, &path)) {
        return false;
    }

    const bool is_indexed = picture->indexed.indices != NULL;
    picture->width = is_indexed ? picture->indexed.width : picture->file_width;
    picture->height = is_indexed ? picture->indexed.height : picture->file_height;
    if (has_file) {
        picture->indexed = (CirIndexedImage){0};
    } else if (is_indexed) {
        give_palette(library, path, picture);
    }
    return true;
}

CirPath cir_texture_library_guess(CirTextureLibrary *library, const char *typed)
{
    static const uint32_t most_guesses = 10;
    CirTextureGuess guess = cir_texture_guess_start(typed);
    if (library->guess_count++ >= most_guesses) {
        return guess.nearest;
    }

    cir_texture_search_guess(&library->search, &guess);
    for (uint32_t i = 0; i < library->wads.count; i++) {
        const CirWad *wad = &library->wads.items[i];
        for (uint32_t k = 0; k < wad->count; k++) {
            cir_texture_guess_offer(&guess, cir_wad_texture_name(wad, k).text);
        }
    }
    return guess.nearest;
}
