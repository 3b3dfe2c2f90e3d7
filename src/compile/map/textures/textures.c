#include "compile/map/textures/textures.h"

#include <string.h>

#include "base/name.h"
#include "base/path.h"
#include "compile/map/quake3/materials.h"
#include "compile/map/textures/images.h"
#include "compile/map/textures/look.h"
#include "compile/map/textures/project_material.h"
#include "compile/map/words.h"

// What a name was found to be. Each is looked for once, however its faces' flags differ.
typedef struct Texture {
    CirMapMaterial ready; // With a `resource` if a project's material or a script makes it.
    CirMapPicture picture;
    CirMapImages images;
    bool has_images;
    bool is_scripted; // Then `ready` has its contents too.
} Texture;

struct CirMapTextures {
    CirMapImport *map;
    CirMapGame game;
    CirTextureLibrary library;
    CirQuake3Scripts scripts;
    CirMap found;      // Each Texture, by its name in lower case.
    CirMap indices;    // Of the map's materials, by their use.
    uint32_t capacity; // Of those.
};

CirMapTextures *cir_map_textures_create(CirMapImport *map, CirMapGame game)
{
    CirCompileJob *job = map->job;
    CirMapTextures *textures = CIR_ARENA_NEW(job->arena, CirMapTextures, 1);
    if (textures == NULL) {
        cir_diagnostics_error(job->diagnostics, CIR_ERROR_MEMORY, CIR_NOWHERE, "out of memory");
        return NULL;
    }

    *textures = (CirMapTextures){map, game, .found.heap = job->heap, .indices.heap = job->heap};
    if (!cir_texture_library_open(&textures->library, map) ||
        (game == CIR_MAP_GAME_QUAKE3 && !cir_quake3_scripts_read(job, &textures->scripts))) {
        cir_map_textures_destroy(textures);
        return NULL;
    }
    return textures;
}

void cir_map_textures_destroy(CirMapTextures *textures)
{
    if (textures != NULL) {
        cir_texture_library_close(&textures->library);
        cir_map_free(&textures->found);
        cir_map_free(&textures->indices);
    }
}

// Tools are left to their names, which say more than their scripts do.
static bool find_script(CirMapTextures *textures, const char *name, Texture *texture)
{
    if (textures->game != CIR_MAP_GAME_QUAKE3 || texture->ready.resource != 0 ||
        cir_map_traits_of_name(name, textures->game).is_hidden) {
        return true;
    }

    const char *full_name = cir_arena_format(textures->map->job->arena, "textures/%s", name);
    if (full_name == NULL) {
        return cir_report_memory(textures->map->job->diagnostics);
    }
    return cir_quake3_make_source_material(textures->map, &textures->scripts, full_name,
                                           &texture->ready, &texture->is_scripted);
}

static bool find_texture(CirMapTextures *textures, const char *name, Texture **texture)
{
    CirCompileJob *job = textures->map->job;
    const uint64_t key = cir_name_hash(name) | 1;
    *texture = cir_map_pointer(&textures->found, key);
    if (*texture != NULL) {
        return true;
    }

    *texture = CIR_ARENA_NEW(job->arena, Texture, 1);
    if (*texture == NULL ||
        !cir_map_put(&textures->found, key, (CirMapValue){.pointer = *texture})) {
        return cir_report_memory(job->diagnostics);
    }

    CirMapMaterial *ready = &(*texture)->ready;
    ready->width = textures->map->settings.material_size;
    ready->height = ready->width;
    cir_map_find_project_material(&textures->library.search, name, ready);
    if (!find_script(textures, name, *texture)) {
        return false;
    }
    if ((*texture)->is_scripted) {
        return true;
    }

    // The editor shows the image, so that is what faces count texels in, whatever replaces it.
    const CirMapPicture *picture = &(*texture)->picture;
    if (!cir_texture_library_find(&textures->library, name, &(*texture)->picture)) {
        return false;
    }
    if (picture->width != 0) {
        ready->width = picture->width;
        ready->height = picture->height;
    }
    return true;
}

static CirPath advice_for(CirMapTextures *textures, const char *missing)
{
    const CirPath nearest = cir_texture_library_guess(&textures->library, missing);
    if (nearest.text[0] == '\0') {
        return (CirPath){"put an image or a material of that name in a folder \"textures\""};
    }
    return cir_path_format("did you mean \"%s\"?", nearest.text);
}

static void warn_of_missing(CirMapTextures *textures, const CirMapTextureUse *use)
{
    CirCompileJob *job = textures->map->job;
    const CirPosition position = {job->path, use->place};
    const char *wad = textures->library.missing_wad;
    if (use->name[0] == '\0' || cir_words_match(use->name, "__TB_empty")) {
        cir_warn(job->diagnostics, CIR_ERROR_NOT_FOUND, position,
                 "this face has no texture, and others may have none; give each one");
    } else if (wad != NULL) {
        cir_warn(job->diagnostics, CIR_ERROR_NOT_FOUND, position,
                 "cannot find the texture \"%s\", nor the map's \"%s\"; put that WAD file, or an "
                 "image or a material of the texture's name, in a folder \"textures\"",
                 use->name, wad);
    } else {
        cir_warn(job->diagnostics, CIR_ERROR_NOT_FOUND, position,
                 "cannot find the texture \"%s\"; %s", use->name,
                 advice_for(textures, use->name).text);
    }
}

static bool make_images(CirMapTextures *textures, const CirMapTextureUse *use, const char *name,
                        bool is_sky, Texture *texture)
{
    const CirMapPicture *picture = &texture->picture;
    texture->has_images = true;

    // The later games' skies, and one with no image, show the level's own.
    if (is_sky) {
        return textures->game != CIR_MAP_GAME_QUAKE ||
               cir_map_make_sky_images(textures->map, &textures->library, name, picture,
                                       &texture->images);
    }

    if (picture->width == 0 && picture->file.path == NULL) {
        warn_of_missing(textures, use);
        return true;
    }
    return cir_map_make_images(textures->map, &textures->library, name, picture, &texture->images);
}

static bool make_material(CirMapTextures *textures, const CirMapTextureUse *use, const char *name,
                          const char *key, CirMapMaterial *material)
{
    Texture *texture;
    if (!find_texture(textures, name, &texture)) {
        return false;
    }

    CirMapTraits traits = cir_map_traits_of_name(name, textures->game);
    if (texture->is_scripted) {
        traits = (CirMapTraits){.contents = texture->ready.contents,
                                .is_hidden = texture->ready.resource == 0,
                                .is_gap = texture->ready.is_see_through};
    }

    const bool has_own_flags = use->flags.are_given || !texture->picture.flags.are_given;
    cir_map_traits_add_flags(&traits, has_own_flags ? use->flags : texture->picture.flags,
                             textures->game);

    *material = texture->ready;
    material->name = use->name;
    material->contents = traits.contents;
    if (traits.is_hidden || use->is_hidden) {
        material->resource = 0;
        material->is_see_through = traits.is_gap;
        return true;
    }
    if (material->resource != 0) {
        return true;
    }

    return (texture->has_images || make_images(textures, use, name, traits.is_sky, texture)) &&
           cir_map_emit_look(textures->map, key, use, &traits, &texture->images, material);
}

static CirMapMaterial *add_material(CirMapTextures *textures)
{
    CirMapImport *map = textures->map;
    if (map->material_count == textures->capacity) {
        const uint32_t capacity = CIR_MAX(textures->capacity * 2, 64);
        CirMapMaterial *grown = CIR_ARENA_NEW(map->job->arena, CirMapMaterial, capacity);
        if (grown == NULL) {
            return NULL;
        }

        for (uint32_t i = 0; i < map->material_count; i++) {
            grown[i] = map->materials[i];
        }
        map->materials = grown;
        textures->capacity = capacity;
    }
    return &map->materials[map->material_count++];
}

// The same for each way of writing one name. Some editors write the folder that is taken as read.
static CirPath tidy_name(const char *written)
{
    const CirPath path = cir_path_normalize(written);
    const bool has_folder = cir_words_start_with(path.text, "textures/");
    return cir_path_fold(path.text + (has_folder ? strlen("textures/") : 0));
}

// The name, with a mark after it unless the use is the plain one.
static CirPath key_of(const char *name, const CirMapTextureUse *use)
{
    const CirMapFaceFlags flags = use->flags;
    const uint32_t details[] = {
        flags.are_given,
        flags.contents,
        flags.surface,
        flags.value != 0,
        use->is_hidden,
        use->is_double_sided,
        (uint32_t)(use->opacity * 1000),
    };
    static const uint32_t plain[CIR_COUNT(details)] = {0};
    if (memcmp(details, plain, sizeof details) == 0) {
        return cir_path_format("%s", name);
    }
    return cir_path_format("%s+%08x", name, (uint32_t)cir_hash(details, sizeof details));
}

bool cir_map_textures_find(CirMapTextures *textures, const CirMapTextureUse *use, uint32_t *index)
{
    CirMapImport *map = textures->map;
    const CirPath name = tidy_name(use->name);
    const CirPath key = key_of(name.text, use);
    const uint64_t hash = cir_name_hash(key.text) | 1;
    const CirMapValue *known = cir_map_find(&textures->indices, hash);
    if (known != NULL) {
        *index = (uint32_t)known->number;
        return true;
    }

    *index = map->material_count;
    CirMapMaterial *material = add_material(textures);
    if (material == NULL ||
        !cir_map_put(&textures->indices, hash, (CirMapValue){.number = *index})) {
        return cir_report_memory(map->job->diagnostics);
    }
    return make_material(textures, use, name.text, key.text, material);
}
