#include "compile/map/textures/material.h"

#include <assert.h>
#include <string.h>

#include "base/name.h"
#include "base/path.h"
#include "compile/texture/texture_compiler.h"

#define MISSING_IMAGE "core/maps/missing_texture.procedural"

enum {
    MOST_PARAMETERS = 96,
    MOST_SLOTS = 24,
};

typedef struct Draft {
    CirNamedLiteral parameters[MOST_PARAMETERS];
    uint32_t parameter_count;
    CirMaterialTexture textures[MOST_SLOTS];
    uint32_t texture_count;
} Draft;

CirNamedLiteral cir_map_parameter_numbers(const char *key, const float *values, uint32_t count)
{
    CirNamedLiteral parameter = {{cir_name(key)}, {CIR_LITERAL_NUMBERS, count}};
    for (uint32_t i = 0; i < count; i++) {
        parameter.value.numbers.raw[i] = values[i];
    }
    return parameter;
}

CirNamedLiteral cir_map_parameter_flag(const char *key, bool value)
{
    return (CirNamedLiteral){{cir_name(key)}, {CIR_LITERAL_BOOL, .numbers = {{value ? 1 : 0}}}};
}

CirNamedLiteral cir_map_parameter_word(const char *key, const char *value)
{
    return (CirNamedLiteral){{cir_name(key)}, {CIR_LITERAL_WORD, .word = cir_name(value)}};
}

// A key may hold anything, but a part's name is tidied as a path is, and may not hold `?` or `|`.
static CirPath part_path(const char *folder, const char *key)
{
    CirPath part = cir_path_format("%s/%.200s", folder, key);
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+/";
    for (char *at = part.text + strspn(part.text, plain); *at != '\0'; at += strspn(at, plain)) {
        *at = '_';
    }

    part = cir_path_normalize(part.text);
    if (strcmp(part.text, cir_path_format("%s/%s", folder, key).text) == 0) {
        return part;
    }
    return cir_path_format("%s-%08x", part.text, (uint32_t)cir_name_hash(key));
}

static void set_parameter(Draft *draft, CirNamedLiteral parameter)
{
    uint32_t index = 0;
    while (index < draft->parameter_count &&
           draft->parameters[index].key.name != parameter.key.name) {
        index++;
    }

    assert(index < MOST_PARAMETERS);
    draft->parameters[index] = parameter;
    draft->parameter_count = CIR_MAX(draft->parameter_count, index + 1);
}

static void set_texture(Draft *draft, CirMaterialTexture texture)
{
    uint32_t index = 0;
    while (index < draft->texture_count && draft->textures[index].slot != texture.slot) {
        index++;
    }

    assert(index < MOST_SLOTS);
    draft->textures[index] = texture;
    draft->texture_count = CIR_MAX(draft->texture_count, index + 1);
}

CirMaterialTexture cir_map_look_slot(const CirMapImport *map, const CirMapLook *look,
                                     const char *slot, CirName texture)
{
    const bool is_scaled = look->uv_scale.x != 0 && look->uv_scale.y != 0;
    const CirVec2 scale = is_scaled ? look->uv_scale : (CirVec2){{1, 1}};
    return (CirMaterialTexture){
        .slot = cir_name(slot),
        .texture = texture,
        .uv_transform = cir_uv_transform((CirVec2){{0, 0}}, 0, scale),
        .sets_filter = map->settings.filter != CIR_FILTER_LINEAR,
        .sets_wrap = look->is_clamped,
        .sampler = {.filter = map->settings.filter,
                    .wrap_u = CIR_WRAP_CLAMP,
                    .wrap_v = CIR_WRAP_CLAMP},
    };
}

static void draft_textures(const CirMapImport *map, const CirMapLook *look, Draft *draft)
{
    static const char *const slots[] = {"base_color_texture", "normal_texture", "emissive_texture"};
    const CirName images[] = {
        look->is_missing ? cir_name(MISSING_IMAGE) : look->image,
        look->normal_image,
        look->glow_image,
    };

    for (uint32_t i = 0; i < CIR_COUNT(slots); i++) {
        if (images[i] != 0) {
            set_texture(draft, cir_map_look_slot(map, look, slots[i], images[i]));
        }
    }
    for (uint32_t i = 0; i < look->texture_count; i++) {
        set_texture(draft, look->textures[i]);
    }
}

static void draft_parameters(const CirMapLook *look, Draft *draft)
{
    static const char *const alpha_words[] = {"opaque", "mask", "blend"};
    const CirVec4 tint = look->tint;
    const bool is_tinted = tint.x != 0 || tint.y != 0 || tint.z != 0 || tint.w != 0;
    const CirVec4 color = is_tinted ? tint : (CirVec4){{1, 1, 1, 1}};
    const float cutoff = look->alpha_cutoff != 0 ? look->alpha_cutoff : 0.5f;

    const CirNamedLiteral parameters[] = {
        cir_map_parameter_numbers("base_color", color.raw, 4),
        cir_map_parameter_flag("matte", true), // These images have their highlights painted in.
        cir_map_parameter_numbers("emissive", look->glow.raw, 3),
        cir_map_parameter_word("alpha", alpha_words[look->alpha]),
        cir_map_parameter_numbers("alpha_cutoff", &cutoff, 1),
        cir_map_parameter_flag("double_sided", look->is_double_sided),
        cir_map_parameter_flag("unlit", look->is_unlit),
    };
    for (uint32_t i = 0; i < CIR_COUNT(parameters); i++) {
        set_parameter(draft, parameters[i]);
    }

    if (look->is_sky) {
        set_parameter(draft, cir_map_parameter_flag("sky", true));
    }
    for (uint32_t i = 0; i < look->parameter_count; i++) {
        set_parameter(draft, look->parameters[i]);
    }
}

bool cir_map_emit_material(CirMapImport *map, const char *key, const CirMapLook *look,
                           CirMapMaterial *material)
{
    Draft draft = {0};
    draft_parameters(look, &draft);
    draft_textures(map, look, &draft);

    CirMaterial made = {.shader = look->shader != 0 ? look->shader : cir_name(CIR_STANDARD_SHADER)};
    CIR_SET_ITEMS(made.parameters, draft.parameters, draft.parameter_count);
    CIR_SET_ITEMS(made.textures, draft.textures, draft.texture_count);

    const CirPath part = part_path("material", key);
    material->resource = cir_job_part_name(map->job, part.text);
    material->is_sky = look->is_sky;
    material->is_see_through = look->alpha != CIR_MAP_ALPHA_OPAQUE;
    material->is_unlit = look->is_unlit || look->is_sky;
    return cir_job_emit_part(map->job, part.text, &cir_material_resource, &made);
}

bool cir_map_emit_texture(CirMapImport *map, const char *key, CirSource file, CirTextureUsage usage,
                          CirName *texture)
{
    CirCompileJob *job = map->job;
    const CirPath part = part_path("texture", key);
    CirError error = {0};
    if (cir_texture_compile_part(job, part.text, file, usage, NULL, &error)) {
        *texture = cir_job_part_name(job, part.text);
        return true;
    }

    *texture = 0;
    if (error.code == CIR_ERROR_MEMORY || error.code == CIR_ERROR_SYSTEM) {
        cir_job_report(job, &error);
        return false;
    }
    cir_warn(job->diagnostics, error.code, CIR_IN_FILE(job->path), "texture \"%s\": %s", file.path,
             error.message);
    return true;
}

bool cir_map_emit_image(CirMapImport *map, const char *key, CirArena *arena, CirImage image,
                        CirTextureUsage usage, CirName *texture)
{
    CirCompileJob *job = map->job;
    const CirTextureImport import = {arena, job->jobs, job->diagnostics, usage};
    const CirPath part = part_path("texture", key);
    *texture = cir_job_part_name(job, part.text);

    CirTexture made;
    return cir_texture_from_image(&import, job->path, image, &made) &&
           cir_job_emit_part(job, part.text, &cir_texture_resource, &made);
}

bool cir_map_emit_pixels(CirMapImport *map, const char *key, const uint8_t *pixels, uint32_t width,
                         uint32_t height, CirName *texture)
{
    CirCompileJob *job = map->job;
    CirImage image;
    CirError error;
    const CirImageDecode decode = {job->arena, job->path, "map's", .image = &image,
                                   .error = &error};
    const CirImage shape = {.format = CIR_PIXEL_R8G8B8A8, .width = width, .height = height};
    if (!cir_image_allocate(&decode, shape)) {
        cir_job_report(job, &error);
        return false;
    }

    memcpy(image.pixels, pixels, cir_image_size(&image));
    return cir_map_emit_image(map, key, job->arena, image, CIR_TEXTURE_USAGE_COLOR, texture);
}
