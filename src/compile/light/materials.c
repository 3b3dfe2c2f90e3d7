#include "compile/light/materials.h"

#include "base/name.h"
#include "compile/light/images.h"
#include "compile/light/surface.h"

#define MAX_EMISSION 60000.0f

// The longest sides of the copies of textures. A lightmap's texel covers many of a texture's.
enum {
    COLOR_SIDE = 4,
    EMISSION_SIDE = 8,
    ALPHA_SIDE = 128,
};

typedef struct Reading {
    CirCompileJob *job;
    const CirMaterial *material;
    const CirShader *shader;
} Reading;

static CirVec4 value_of(const Reading *reading, const char *key, float absent)
{
    const CirShaderParameter *parameter =
        cir_shader_find_parameter(reading->shader, cir_name_hash(key));
    return parameter == NULL ? glms_vec4_fill(absent)
                             : cir_material_value(reading->material, parameter);
}

static bool is_set(const Reading *reading, const char *key)
{
    return value_of(reading, key, 0).x != 0;
}

static bool is_chosen(const Reading *reading, const char *key, const char *word)
{
    const CirShaderParameter *parameter =
        cir_shader_find_parameter(reading->shader, cir_name_hash(key));
    if (parameter == NULL || parameter->choices.count == 0) {
        return false;
    }

    const uint32_t choice = (uint32_t)cir_material_value(reading->material, parameter).x;
    return CIR_ITEMS(parameter->choices)[choice].name == cir_name_hash(word);
}

static CirBakeCover cover_of(const Reading *reading)
{
    if (is_set(reading, "sky")) {
        return CIR_COVER_SKY;
    }

    // What is warped is a liquid, under which a level's designer expects to see.
    if (is_chosen(reading, "alpha", "add") || is_chosen(reading, "alpha", "multiply") ||
        is_set(reading, "decal") || is_set(reading, "warp")) {
        return CIR_COVER_NONE;
    }
    if (is_chosen(reading, "alpha", "blend") || is_chosen(reading, "alpha", "dither")) {
        return CIR_COVER_BLEND;
    }
    return is_chosen(reading, "alpha", "mask") ? CIR_COVER_MASK : CIR_COVER_OPAQUE;
}

static const CirTexture *texture_in(const Reading *reading, const char *key)
{
    const CirShaderTexture *slot = cir_shader_find_texture(reading->shader, cir_name_hash(key));
    if (slot == NULL) {
        return NULL;
    }

    const CirMaterialTexture *use = cir_material_find_texture(reading->material, slot->key.name);
    const CirName name = use != NULL ? use->texture : slot->image;
    return cir_job_need(reading->job, &cir_texture_resource, name);
}

static bool read_image(const Reading *reading, const char *key, uint32_t side, CirBakeImage *image)
{
    // A projected texture does not follow the mesh's UVs, so only its mean is of use.
    const CirTexture *texture = texture_in(reading, key);
    return texture == NULL || cir_bake_image_from(reading->job->arena, texture, 0,
                                                  is_set(reading, "mapping") ? 1 : side, image);
}

static bool read_images(const Reading *reading, CirBakeMaterial *material)
{
    const bool has_alpha = material->cover == CIR_COVER_MASK || material->cover == CIR_COVER_BLEND;
    const bool glows = cir_bake_brightness(material->emission) > 0;
    return material->cover == CIR_COVER_SKY ||
           (read_image(reading, "base_color_texture", COLOR_SIDE, &material->color_image) &&
            (!has_alpha ||
             read_image(reading, "base_color_texture", ALPHA_SIDE, &material->alpha_image)) &&
            (!glows ||
             read_image(reading, "emissive_texture", EMISSION_SIDE, &material->emission_image)));
}

bool cir_bake_read_material(CirCompileJob *job, CirName name, CirBakeLook *look)
{
    *look = (CirBakeLook){.material.color = {0.5f, 0.5f, 0.5f, 1}, .uv_transform = CIR_UV_IDENTITY};
    Reading reading = {job, cir_job_need(job, &cir_material_resource, name)};
    if (reading.material != NULL) {
        reading.shader = cir_job_need(job, &cir_shader_resource, reading.material->shader);
    }
    if (reading.shader == NULL) {
        return true;
    }

    const CirVec4 color = value_of(&reading, "base_color", 1);
    const CirVec3 emission = glms_vec3_scale(glms_vec3(value_of(&reading, "emissive", 0)),
                                             value_of(&reading, "emissive_strength", 1).x);
    look->material = (CirBakeMaterial){
        .color = {color.x, color.y, color.z, color.w},
        .emission = cir_bake_texel(glms_vec3_clamp(emission, 0, MAX_EMISSION)),
        .cover = cover_of(&reading),
        .alpha_cutoff = value_of(&reading, "alpha_cutoff", 0.5f).x,
        .is_double_sided = is_set(&reading, "double_sided"),
        .is_unlit = is_set(&reading, "unlit"),
    };

    const CirMaterialTexture *use =
        cir_material_find_texture(reading.material, cir_name_hash("base_color_texture"));
    if (use != NULL) {
        look->uv_set = use->uv_set;
        look->uv_transform = use->uv_transform;
    }
    return read_images(&reading, &look->material);
}
