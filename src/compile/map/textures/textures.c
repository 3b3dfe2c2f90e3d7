#include "compile/map/textures/textures.h"

#include <string.h>

#include "base/map.h"
#include "base/name.h"
#include "base/path.h"
#include "compile/map/textures/material.h"
#include "compile/map/textures/traits.h"

struct CirMapTextures {
    CirMapImport *map;
    CirMapGame game;
    uint32_t capacity; // Of the map's materials.
    CirMap indices;    // Of those, by their use.
};

CirMapTextures *cir_map_textures_create(CirMapImport *map, CirMapGame game)
{
    CirMapTextures *textures = CIR_ARENA_NEW(map->job->arena, CirMapTextures, 1);
    if (textures != NULL) {
        *textures = (CirMapTextures){map, game, .indices = {.heap = map->job->heap}};
    }
    return textures;
}

void cir_map_textures_destroy(CirMapTextures *textures)
{
    if (textures != NULL) {
        cir_map_free(&textures->indices);
    }
}

bool cir_map_textures_find(CirMapTextures *textures, const CirMapTextureUse *use, uint32_t *index)
{
    CirMapImport *map = textures->map;
    const CirPath key = cir_path_format("%s/%x-%x-%d", use->name, use->flags.contents, use->flags.surface, use->is_hidden);
    const CirMapValue *known = cir_map_find(&textures->indices, cir_name_hash(key.text));
    if (known != NULL) {
        *index = (uint32_t)known->number;
        return true;
    }
    if (map->material_count == textures->capacity) {
        textures->capacity = textures->capacity * 2 + 64;
        CirMapMaterial *grown = CIR_ARENA_NEW(map->job->arena, CirMapMaterial, textures->capacity);
        if (grown == NULL) {
            return cir_report_memory(map->job->diagnostics);
        }
        for (uint32_t i = 0; i < map->material_count; i++) {
            grown[i] = map->materials[i];
        }
        map->materials = grown;
    }

    CirMapTraits traits = cir_map_traits_of_name(use->name, textures->game);
    cir_map_traits_add_flags(&traits, use->flags, textures->game);
    *index = map->material_count++;
    CirMapMaterial *material = &map->materials[*index];
    *material = (CirMapMaterial){use->name, 0, 64, 64, traits.contents, .is_see_through = traits.is_gap};
    const CirMapLook look = {.is_missing = true, .is_sky = traits.is_sky, .alpha = traits.is_cut_out ? CIR_MAP_ALPHA_MASK : CIR_MAP_ALPHA_OPAQUE};
    return cir_map_put(&textures->indices, cir_name_hash(key.text), (CirMapValue){.number = *index}) &&
           (traits.is_hidden || use->is_hidden || cir_map_emit_material(map, key.text, &look, material));
}
