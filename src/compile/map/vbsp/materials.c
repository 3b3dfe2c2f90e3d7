// Makes materials of a Source map's textures, from their VMT files.
#include <cglm/struct.h>
#include <math.h>
#include <string.h>

#include "base/path.h"
#include "compile/map/textures/material.h"
#include "compile/map/vbsp/images.h"
#include "compile/map/vbsp/steps.h"
#include "compile/map/vbsp/vmt.h"
#include "compile/map/words.h"

// The mean of the grid that stands in for a missing image.
#define GRID_BRIGHTNESS 0.28f
#define WATER_OPACITY 0.75f

enum {
    LONGEST_NAME = 255
};

// How the names of tools start that have faces, and no flag to say that those are not drawn.
static const char *const hidden_tools[] = {
    "tools/toolstrigger",    "tools/toolsinvisible", "tools/toolsnodraw", "tools/toolsclip",
    "tools/toolsplayerclip", "tools/toolsnpcclip",   "tools/toolsblock",  "tools/toolsareaportal",
    "tools/toolsoccluder",   "tools/toolsfog",
};

typedef struct Making {
    CirVbspImages *images;
    CirVmt vmt;
    CirMapLook look;
    CirMaterialTexture second;
    CirNamedLiteral addition;
} Making;

static bool is_hidden_tool(const char *name)
{
    for (uint32_t i = 0; i < CIR_COUNT(hidden_tools); i++) {
        if (cir_words_start_with(name, hidden_tools[i])) {
            return true;
        }
    }
    return false;
}

static bool is_set(const CirVmt *vmt, const char *key)
{
    return cir_vmt_number(vmt, key, 0) != 0;
}

static bool find_images(Making *making)
{
    const CirVmt *vmt = &making->vmt;
    CirMapLook *look = &making->look;
    const char *base = cir_vmt_value(vmt, "$basetexture");
    const char *second = cir_vmt_value(vmt, "$basetexture2");

    // A self-shadowing bump map holds no normals.
    const char *bumps = is_set(vmt, "$ssbump") ? NULL : cir_vmt_value(vmt, "$bumpmap");
    CirName second_image;
    if (!cir_vbsp_find_image(making->images, base, CIR_VBSP_IMAGE_COLOR, &look->image) ||
        !cir_vbsp_find_image(making->images, second, CIR_VBSP_IMAGE_COLOR, &second_image) ||
        !cir_vbsp_find_image(making->images, bumps, CIR_VBSP_IMAGE_NORMAL, &look->normal_image)) {
        return false;
    }

    look->is_missing = look->image == 0;
    if (second_image != 0) {
        making->second =
            cir_map_look_slot(making->images->map, look, "second_texture", second_image);
        look->textures = &making->second;
        look->texture_count = 1;
    }

    const char *glowing = is_set(vmt, "$selfillum") && look->image != 0 ? base : NULL;
    return cir_vbsp_find_image(making->images, glowing, CIR_VBSP_IMAGE_GLOW, &look->glow_image);
}

static void read_finish(Making *making)
{
    const CirVmt *vmt = &making->vmt;
    CirMapLook *look = &making->look;
    const float opacity = glm_clamp(cir_vmt_number(vmt, "$alpha", 1), 0.001f, 1);
    look->tint = glms_vec4(cir_vmt_color(vmt, "$color", glms_vec3_one()), opacity);
    look->is_double_sided = is_set(vmt, "$nocull");
    look->is_unlit = cir_words_start_with(vmt->shader, "unlit");
    if (look->glow_image != 0) {
        look->glow = cir_vmt_color(vmt, "$selfillumtint", glms_vec3_one());
    }

    if (is_set(vmt, "$translucent") || opacity < 1 || is_set(vmt, "$additive")) {
        look->alpha = CIR_MAP_ALPHA_BLEND;
    } else if (is_set(vmt, "$alphatest")) {
        look->alpha = CIR_MAP_ALPHA_MASK;
        look->alpha_cutoff = glm_clamp_zo(cir_vmt_number(vmt, "$alphatestreference", 0));
    }
    if (is_set(vmt, "$additive")) {
        making->addition = cir_map_parameter_word("alpha", "add");
        look->parameters = &making->addition;
        look->parameter_count = 1;
    }
}

// The map knows the mean colour of each texture, even of one that it lacks.
static void tint_grid(CirVec3 mean_color, CirMapLook *look)
{
    for (uint32_t i = 0; i < 3; i++) {
        const float mean = isfinite(mean_color.raw[i]) ? mean_color.raw[i] : GRID_BRIGHTNESS;
        look->tint.raw[i] = glm_clamp(mean, 0.02f, 0.5f) / GRID_BRIGHTNESS;
    }
}

static bool make_look(Making *making, const char *name, uint32_t flags, CirVec3 mean_color)
{
    CirMapLook *look = &making->look;
    look->is_sky = (flags & (CIR_VBSP_SKY | CIR_VBSP_FLAT_SKY)) != 0;
    look->tint = glms_vec4_one();
    if (look->is_sky) {
        return true;
    }
    if (!cir_vmt_read(&making->images->files, name, &making->vmt)) {
        return false;
    }

    if ((flags & CIR_VBSP_WATER) != 0) {
        const CirVec3 murk =
            cir_vmt_color(&making->vmt, "$fogcolor", (CirVec3){{0.03f, 0.08f, 0.1f}});
        look->tint = glms_vec4(murk, WATER_OPACITY);
        look->alpha = CIR_MAP_ALPHA_BLEND;
        return true;
    }

    if (making->vmt.shader == NULL) {
        look->is_missing = true;
        tint_grid(mean_color, look);
        return cir_vbsp_warn_of_missing(making->images, making->vmt.missing);
    }
    if (!find_images(making)) {
        return false;
    }

    read_finish(making);
    if (look->is_missing) {
        tint_grid(mean_color, look);
    }
    return true;
}

static bool make_material(CirVbspImport *import, CirVbspImages *images, uint32_t index,
                          uint32_t flags)
{
    CirMapMaterial *material = &import->map->materials[index];
    Making making = {images};
    if (!make_look(&making, material->name, flags, import->bsp.textures.items[index].mean_color)) {
        return false;
    }

    import->is_blended[index] = making.look.texture_count > 0;
    return is_set(&making.vmt, "$no_draw") ||
           cir_map_emit_material(import->map, cir_path_format("%u", index).text, &making.look,
                                 material);
}

// There is always one, for the surfaces that show nothing to point to.
static bool name_materials(CirVbspImport *import)
{
    CirMapImport *map = import->map;
    CirArena *arena = map->job->arena;
    const CirVbsp *bsp = &import->bsp;
    map->material_count = CIR_MAX(bsp->textures.count, 1);
    map->materials = CIR_ARENA_NEW(arena, CirMapMaterial, map->material_count);
    import->is_blended = CIR_ARENA_NEW(arena, bool, map->material_count);
    if (map->materials == NULL || import->is_blended == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    map->materials[0] = (CirMapMaterial){.name = "", .width = 1, .height = 1};
    for (uint32_t i = 0; i < bsp->textures.count; i++) {
        const CirVbspTexture *texture = &bsp->textures.items[i];
        const char *stored = &bsp->names.items[bsp->name_offsets.items[texture->name]];
        char *name = cir_arena_format(arena, "%.*s", LONGEST_NAME, stored);
        if (name == NULL) {
            return cir_report_memory(map->job->diagnostics);
        }

        cir_text_replace_broken(name, strlen(name));
        map->materials[i] = (CirMapMaterial){name, .width = CIR_MAX(texture->width, 1),
                                             .height = CIR_MAX(texture->height, 1)};
    }
    return true;
}

static bool make_shown_materials(CirVbspImport *import, CirVbspImages *images)
{
    CirCompileJob *job = import->map->job;
    const CirVbsp *bsp = &import->bsp;
    bool *is_made = CIR_ARENA_NEW(job->arena, bool, bsp->textures.count);
    if (is_made == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    for (uint32_t i = 0; i < bsp->faces.count; i++) {
        const CirVbspFace *face = &bsp->faces.items[i];
        const uint32_t texture = cir_vbsp_shown_texture(bsp, face);
        if (texture == CIR_BSP_NONE || is_made[texture]) {
            continue;
        }

        is_made[texture] = true;
        if (!is_hidden_tool(import->map->materials[texture].name) &&
            !make_material(import, images, texture, bsp->mappings.items[face->mapping].flags)) {
            return false;
        }
    }
    return true;
}

bool cir_vbsp_make_materials(CirVbspImport *import)
{
    CirCompileJob *job = import->map->job;
    CirVbspImages images = {import->map, .made.heap = job->heap, .warned.heap = job->heap};
    const bool is_made =
        cir_vbsp_files_open(&images.files, job, import->bsp.zip.items, import->bsp.zip.count) &&
        name_materials(import) && make_shown_materials(import, &images);

    cir_vbsp_files_close(&images.files);
    cir_map_free(&images.made);
    cir_map_free(&images.warned);
    return is_made;
}
