#include "compile/map/quake3/materials.h"

#include <string.h>

#include "base/name.h"
#include "compile/map/quake3/brightness.h"
#include "compile/map/quake3/directives.h"
#include "compile/map/quake3/stages.h"

#define STAGES_SHADER "core/shaders/stages.shader"

enum {
    BOX_SIDES = 6,
    UNKNOWN_SIZE = 64,
};

typedef struct Making {
    CirMapImport *map;
    const CirQuake3Scripts *scripts;
    const char *name;
    CirMapMaterial *material;
    CirQuake3Shader shader;
    float vertex_brightness;
} Making;

static bool covers(const CirQuake3Stage *stage)
{
    return stage->source == CIR_QUAKE3_ONE && stage->target == CIR_QUAKE3_ZERO;
}

static bool multiplies(const CirQuake3Stage *stage)
{
    return (stage->source == CIR_QUAKE3_TARGET_COLOR && stage->target == CIR_QUAKE3_ZERO) ||
           (stage->source == CIR_QUAKE3_ZERO && stage->target == CIR_QUAKE3_SOURCE_COLOR);
}

// The shader's `alpha`.
static const char *blending_of(const CirQuake3Shader *shader)
{
    bool only_adds = true;
    bool only_darkens = true;
    for (uint32_t i = 0; i < shader->stage_count; i++) {
        const CirQuake3Stage *stage = &shader->stages[i];
        if (covers(stage) && stage->cut == CIR_QUAKE3_KEEP_ALL) {
            return shader->stages[0].cut == CIR_QUAKE3_KEEP_ALL ? "opaque" : "mask";
        }
        only_adds &= stage->target == CIR_QUAKE3_ONE;
        only_darkens &= stage->source == CIR_QUAKE3_ZERO || multiplies(stage);
    }

    if (covers(&shader->stages[0])) {
        return "mask";
    }
    if (only_adds) {
        return "add";
    }
    return only_darkens ? "multiply" : "blend";
}

static void warn_of_missing(const Making *making, const char *image)
{
    CirCompileJob *job = making->map->job;
    const CirPosition position = making->shader.position;
    cir_warn(job->diagnostics, CIR_ERROR_NOT_FOUND,
             position.path != NULL ? position : CIR_IN_FILE(job->path),
             "cannot find the texture \"%s\"; mount the folder or the pk3 files that hold it",
             image);
}

static bool make_missing(const Making *making, const char *image)
{
    warn_of_missing(making, image);
    const CirMapLook look = {.is_missing = true, .is_double_sided = making->shader.is_double_sided};
    return cir_map_emit_material(making->map, making->name, &look, making->material);
}

// Turns each name of an image into its path. Gives the first that is missing, or NULL.
static const char *find_frames(const Making *making, CirQuake3Stage *stage)
{
    for (uint32_t i = 0; i < stage->frame_count; i++) {
        const char *path = cir_quake3_find_image(making->scripts, stage->frames[i]);
        if (path == NULL) {
            return stage->frames[i];
        }
        stage->frames[i] = path;
    }
    return NULL;
}

// It is black if there is no box.
static CirQuake3Stage far_box_stage(const Making *making)
{
    static const char *const sides[BOX_SIDES] = {"rt", "lf", "bk", "ft", "up", "dn"};
    const char *box = making->shader.far_box;
    CirQuake3Stage stage = cir_quake3_plain_stage();

    for (uint32_t i = 0; i < BOX_SIDES && box != NULL; i++) {
        const CirPath name = cir_path_format("%s_%s.tga", box, sides[i]);
        stage.frames[i] = cir_quake3_find_image(making->scripts, name.text);
        if (stage.frames[i] == NULL) {
            warn_of_missing(making, name.text);
            box = NULL;
        }
    }

    if (box == NULL) {
        stage.color = (CirVec4){{0, 0, 0, 1}};
    } else {
        stage.frame_count = BOX_SIDES;
        stage.mapping = CIR_QUAKE3_BY_BOX;
    }
    return stage;
}

// Its stages become layers of cloud, in front of the box unless the first hides that.
static void arrange_sky(Making *making)
{
    CirQuake3Shader *shader = &making->shader;
    shader->has_lightmap = false;
    for (uint32_t i = 0; i < shader->stage_count; i++) {
        shader->stages[i].mapping = CIR_QUAKE3_BY_CLOUDS;
        shader->stages[i].is_lightmap = false;
    }

    const CirQuake3Stage *first = &shader->stages[0];
    if (shader->stage_count == 0 || !covers(first) || first->cut != CIR_QUAKE3_KEEP_ALL) {
        shader->stage_count = CIR_MIN(shader->stage_count + 1, CIR_QUAKE3_MAX_STAGES);
        memmove(shader->stages + 1, first, (shader->stage_count - 1) * sizeof *first);
        shader->stages[0] = far_box_stage(making);
    }
}

// The two orders mean the same, and each order of stages is a pipeline to build.
static void put_image_before_lightmap(CirQuake3Shader *shader)
{
    CirQuake3Stage *stages = shader->stages;
    if (shader->stage_count < 2 || !covers(&stages[0]) || !multiplies(&stages[1])) {
        return;
    }

    if (stages[0].is_lightmap && stages[1].cut == CIR_QUAKE3_KEEP_ALL) {
        const CirQuake3Stage lightmap = stages[0];
        stages[0] = stages[1];
        stages[1] = lightmap;
    }
    stages[0].source = CIR_QUAKE3_ONE;
    stages[0].target = CIR_QUAKE3_ZERO;
    stages[1].source = CIR_QUAKE3_TARGET_COLOR;
    stages[1].target = CIR_QUAKE3_ZERO;
}

static bool is_lit_image(const CirQuake3Shader *shader)
{
    const CirQuake3Stage *image = &shader->stages[0];
    const CirQuake3Stage *light = &shader->stages[1];
    return shader->stage_count == 2 && !shader->is_decal && covers(image) && multiplies(light) &&
           !image->is_lightmap && light->is_lightmap && cir_stage_is_plain(image) &&
           cir_stage_is_plain(light) &&
           (image->cut == CIR_QUAKE3_KEEP_ALL || image->cut == CIR_QUAKE3_KEEP_FROM_HALF);
}

static bool make_lit_image(const Making *making, const CirQuake3Stage *stage)
{
    const CirMapLook look = {
        .image = cir_name(stage->frames[0]),
        .alpha = stage->cut == CIR_QUAKE3_KEEP_ALL ? CIR_MAP_ALPHA_OPAQUE : CIR_MAP_ALPHA_MASK,
        .is_clamped = stage->is_clamped,
        .is_double_sided = making->shader.is_double_sided,
    };
    return cir_map_emit_material(making->map, making->name, &look, making->material);
}

static bool make_staged(const Making *making)
{
    const CirQuake3Shader *shader = &making->shader;
    const char *blending = blending_of(shader);
    CirStagesDraft draft = {
        .parameters =
            {
                cir_map_parameter_word("alpha", blending),
                cir_map_parameter_flag("decal", shader->is_decal),
                cir_map_parameter_numbers("vertex_brightness", &making->vertex_brightness, 1),
                cir_map_parameter_numbers("units_per_metre", &making->map->settings.units_per_metre,
                                          1),
                cir_map_parameter_numbers("cloud_height", &shader->cloud_height, 1),
            },
        .parameter_count = 5,
    };
    for (uint32_t i = 0; i < shader->stage_count; i++) {
        if (!cir_stages_add(making->map, making->name, &shader->stages[i], &draft)) {
            return false;
        }
    }

    const CirMapLook look = {
        .alpha = strcmp(blending, "opaque") == 0 ? CIR_MAP_ALPHA_OPAQUE : CIR_MAP_ALPHA_BLEND,
        .is_double_sided = shader->is_double_sided,
        .is_unlit = !shader->has_lightmap,
        .shader = cir_name(STAGES_SHADER),
        .parameters = draft.parameters,
        .parameter_count = draft.parameter_count,
        .textures = draft.textures,
        .texture_count = draft.texture_count,
    };
    return cir_map_emit_material(making->map, making->name, &look, making->material);
}

static CirQuake3VertexNeeds needs_of(const CirQuake3Shader *shader)
{
    CirQuake3VertexNeeds needs = {0};
    for (uint32_t i = 0; i < CIR_MIN(shader->stage_count, CIR_STAGES_MAX); i++) {
        const CirQuake3Stage *stage = &shader->stages[i];
        needs.reads_color |= stage->vertex_color != CIR_QUAKE3_VERTEX_UNUSED ||
                             stage->vertex_alpha != CIR_QUAKE3_VERTEX_UNUSED;
        needs.reads_light_uv |= stage->mapping == CIR_QUAKE3_BY_LIGHT_UV && !shader->has_lightmap;
    }
    return needs;
}

static bool make_scripted(Making *making, CirQuake3VertexNeeds *needs)
{
    CirQuake3Shader *shader = &making->shader;
    if (!shader->is_drawn) {
        return true;
    }
    for (uint32_t i = 0; i < shader->stage_count; i++) {
        const char *missing = find_frames(making, &shader->stages[i]);
        if (missing != NULL) {
            return make_missing(making, missing);
        }
    }

    if (shader->is_sky) {
        arrange_sky(making);
    }
    put_image_before_lightmap(shader);
    *needs = needs_of(shader);
    return is_lit_image(shader) ? make_lit_image(making, &shader->stages[0]) : make_staged(making);
}

bool cir_quake3_make_material(CirMapImport *map, const CirQuake3Scripts *scripts,
                              CirMapMaterial *material, CirQuake3VertexNeeds *needs)
{
    Making making = {map, scripts, material->name, material,
                     .vertex_brightness = CIR_QUAKE3_LARGEST_FACTOR};
    if (cir_quake3_scripts_find(scripts, material->name, &making.shader)) {
        return make_scripted(&making, needs);
    }

    CirQuake3Stage stage = {.frames = {material->name}, .frame_count = 1};
    const char *missing = find_frames(&making, &stage);
    return missing != NULL ? make_missing(&making, missing) : make_lit_image(&making, &stage);
}

static void measure(const Making *making)
{
    CirMapMaterial *material = making->material;
    const char *path = cir_quake3_find_image(making->scripts, making->shader.image);
    CirSource source;
    if (path == NULL || !cir_job_try_read(making->map->job, path, &source, &(CirError){0}) ||
        !cir_image_measure(making->map->job->heap, source, &material->width, &material->height)) {
        material->width = UNKNOWN_SIZE;
        material->height = UNKNOWN_SIZE;
    }
}

// Light is baked through it, which takes the standard shader's sky.
static bool make_open_sky(const Making *making)
{
    const CirQuake3Stage *clouds = &making->shader.stages[0];
    const char *path =
        clouds->frame_count == 0 ? NULL : cir_quake3_find_image(making->scripts, clouds->frames[0]);
    const CirMapLook look = {.image = path != NULL ? cir_name(path) : 0, .is_sky = true};
    return cir_map_emit_material(making->map, making->name, &look, making->material);
}

bool cir_quake3_make_source_material(CirMapImport *map, const CirQuake3Scripts *scripts,
                                     const char *name, CirMapMaterial *material, bool *is_found)
{
    Making making = {map, scripts, name, material, .vertex_brightness = 1};
    *is_found = cir_quake3_scripts_find(scripts, name, &making.shader);
    if (!*is_found) {
        return true;
    }

    measure(&making);
    material->contents = making.shader.contents;
    const bool is_made = making.shader.is_sky ? make_open_sky(&making)
                                              : make_scripted(&making, &(CirQuake3VertexNeeds){0});
    material->is_see_through = making.shader.is_see_through;
    return is_made;
}
