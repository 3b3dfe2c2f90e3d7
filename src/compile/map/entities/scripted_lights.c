#include "compile/map/entities/scripted_lights.h"

#include "base/name.h"
#include "base/path.h"
#include "compile/light/images.h"
#include "compile/light/surface.h"
#include "compile/map/entities/additions.h"
#include "compile/map/entities/brightness.h"
#include "compile/map/entities/surface_lights.h"
#include "compile/map/quake3/scripts.h"
#include "compile/map/words.h"

#include <cglm/struct.h>

// What a strength of 1 puts in a lightmap, from a surface that fills the view.
#define SURFACE_VALUE 0.75f

// A face shines less to the side than ahead, and the lamps that stand for it do not.
#define MEAN_SLANT 0.75f

// Scripts ask for far more, since the game cuts the sum of all light off at twice the full value.
#define BRIGHTEST_DAYLIGHT (1.25f * CIR_FULL_VALUE)

// The image of a lamp has its fitting in it too, so only this much of its hue is taken.
#define IMAGE_HUE_SHARE 0.6f

#define SCREEN_GAMMA 2.2f

// Only its hue counts. Black gives white.
static CirVec3 hue_of(CirVec3 color)
{
    const float most = glms_vec3_max(color);
    return most > 0 ? glms_vec3_clamp(glms_vec3_divs(color, most), 0, 1) : GLMS_VEC3_ONE;
}

// As a map would write it.
static CirVec3 color_of(const CirQuake3Scripts *scripts, const CirQuake3Shader *shader)
{
    if (glms_vec3_max(shader->shine.color) > 0) {
        return hue_of(shader->shine.color);
    }

    const char *path = cir_quake3_find_image(scripts, shader->image);
    const CirTexture *texture =
        path == NULL ? NULL : cir_job_need(scripts->job, &cir_texture_resource, cir_name(path));
    CirBakeImage mean;
    if (texture == NULL || !cir_bake_image_from(scripts->job->arena, texture, 0, 1, &mean)) {
        return GLMS_VEC3_ONE;
    }

    CirVec3 color = hue_of(cir_bake_rgb(mean.texels[0]));
    for (int i = 0; i < 3; i++) {
        color.raw[i] = powf(color.raw[i], 1 / SCREEN_GAMMA);
    }
    return glms_vec3_lerp(GLMS_VEC3_ONE, color, IMAGE_HUE_SHARE);
}

static float daylight_value(float in_lightmap)
{
    return fminf(CIR_QUAKE_3_GAIN * in_lightmap, BRIGHTEST_DAYLIGHT);
}

// The worldspawn's own keys hold, and then those of the first sky.
static bool add_sun(CirArena *arena, CirMapEntity *world, const CirQuake3Shine *shine)
{
    if (shine->sun_strength <= 0 || cir_map_entity_value(world, "_sunlight") != NULL) {
        return true;
    }

    const CirVec3 rays = {{shine->sun_heading + 180, -shine->sun_elevation, 0}};
    return cir_map_add_number(arena, world, "_sunlight", daylight_value(shine->sun_strength)) &&
           cir_map_add_vector(arena, world, "_sunlight_mangle", rays) &&
           cir_map_add_vector(arena, world, "_sunlight_color", hue_of(shine->sun_color));
}

static bool add_sky(const CirQuake3Scripts *scripts, CirMapEntity *world,
                    const CirQuake3Shader *shader)
{
    // One with no clouds shows the level's sky, which must then keep its look.
    const bool has_clouds = shader->stages[0].frame_count > 0;
    const float value = daylight_value(SURFACE_VALUE * shader->shine.strength);
    if (!has_clouds || value <= 0 || cir_map_entity_value(world, "_sunlight2") != NULL) {
        return true;
    }

    CirArena *arena = scripts->job->arena;
    return cir_map_add_number(arena, world, "_sunlight2", value) &&
           cir_map_add_vector(arena, world, "_sunlight2_color", color_of(scripts, shader));
}

static bool add_lamp(CirMapImport *map, const CirQuake3Scripts *scripts, const char *texture,
                     const CirQuake3Shader *shader)
{
    CirArena *arena = map->job->arena;
    const float value = MEAN_SLANT * SURFACE_VALUE * shader->shine.strength / GLM_PIf;
    CirMapEntity lamp = {.model = CIR_BSP_NONE, .place = map->entities[0].place};
    return cir_map_add_key(arena, &lamp, "classname", "light") &&
           cir_map_add_key(arena, &lamp, "_surface", texture) &&
           cir_map_add_key(arena, &lamp, CIR_BY_AREA_KEY, "1") &&
           cir_map_add_number(arena, &lamp, "light", value / CIR_QUAKE_3_LAMP) &&
           cir_map_add_vector(arena, &lamp, "_color", color_of(scripts, shader)) &&
           cir_map_add_entities(map, &lamp, 1);
}

static bool add_light_of(CirMapImport *map, const CirQuake3Scripts *scripts, const char *texture)
{
    const char *folder = cir_words_start_with(texture, "textures/") ? "" : "textures/";
    const CirPath name = cir_path_format("%s%s", folder, texture);
    CirQuake3Shader shader;
    if (!cir_quake3_scripts_find(scripts, name.text, &shader)) {
        return true;
    }

    if (shader.is_sky) {
        return add_sun(map->job->arena, map->entities, &shader.shine) &&
               add_sky(scripts, map->entities, &shader);
    }
    return shader.shine.strength <= 0 || add_lamp(map, scripts, texture, &shader);
}

// A texture has a material for each set of flags that its faces have, but must shine only once.
static void mark_as_done(const CirMapImport *map, const char *texture, bool *are_done)
{
    for (uint32_t i = 0; i < map->material_count; i++) {
        are_done[i] |= cir_words_match(map->materials[i].name, texture);
    }
}

bool cir_map_add_scripted_lights(CirMapImport *map)
{
    CirQuake3Scripts scripts;
    if (!cir_quake3_scripts_read(map->job, &scripts)) {
        return false;
    }

    bool *are_done = CIR_ARENA_NEW(map->job->arena, bool, map->material_count);
    bool has_room = are_done != NULL;
    for (const CirMapModel *model = map->models; model < map->models + map->model_count; model++) {
        for (uint32_t i = 0; has_room && i < model->surface_count; i++) {
            const uint32_t material = model->surfaces[i].material;
            if (!are_done[material]) {
                mark_as_done(map, map->materials[material].name, are_done);
                has_room = add_light_of(map, &scripts, map->materials[material].name);
            }
        }
    }
    return has_room || cir_report_memory(map->job->diagnostics);
}
