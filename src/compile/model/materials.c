// Emits each material of a scene as a part, for the standard shader.
#include "base/literal.h"
#include "compile/model/images.h"
#include "compile/model/output.h"

static const struct {
    const char *name;
    CirTextureUsage usage;
} slots[CIR_SLOT_COUNT] = {
    [CIR_SLOT_BASE_COLOR] = {"base_color_texture", CIR_TEXTURE_USAGE_COLOR},
    [CIR_SLOT_METALLIC_ROUGHNESS] = {"metallic_roughness_texture", CIR_TEXTURE_USAGE_DATA},
    [CIR_SLOT_NORMAL] = {"normal_texture", CIR_TEXTURE_USAGE_NORMAL},
    [CIR_SLOT_OCCLUSION] = {"occlusion_texture", CIR_TEXTURE_USAGE_DATA},
    [CIR_SLOT_EMISSIVE] = {"emissive_texture", CIR_TEXTURE_USAGE_COLOR},
    [CIR_SLOT_SPECULAR] = {"specular_texture", CIR_TEXTURE_USAGE_DATA},
    [CIR_SLOT_REFLECTION] = {"reflection_texture", CIR_TEXTURE_USAGE_DATA},
};

static CirNamedLiteral numbers(const char *key, const float *values, uint32_t count)
{
    CirNamedLiteral parameter = {{cir_name(key)}, {CIR_LITERAL_NUMBERS, count}};
    for (uint32_t i = 0; i < count; i++) {
        parameter.value.numbers.raw[i] = values[i];
    }
    return parameter;
}

static CirNamedLiteral flag(const char *key, bool value)
{
    return (CirNamedLiteral){{cir_name(key)}, {CIR_LITERAL_BOOL, .numbers = {{value ? 1 : 0}}}};
}

static CirNamedLiteral word(const char *key, const char *value)
{
    return (CirNamedLiteral){{cir_name(key)}, {CIR_LITERAL_WORD, .word = cir_name(value)}};
}

// Settings that differ from their defaults win over the file's samplers.
static void override_sampler(const CirTextureSettings *settings, CirMaterialTexture *use)
{
    if (settings->filter != CIR_FILTER_LINEAR) {
        use->sets_filter = true;
        use->sampler.filter = settings->filter;
    }
    if (settings->wrap != CIR_WRAP_REPEAT) {
        use->sets_wrap = true;
        use->sampler.wrap_u = settings->wrap;
        use->sampler.wrap_v = settings->wrap;
    }
}

static bool emit_material(CirCompileJob *job, const CirImportMaterial *given, const char *part,
                          const CirTextureSettings *settings, const CirImageUses *images)
{
    static const char *const alpha_words[] = {"opaque", "mask", "blend"};
    const CirNamedLiteral parameters[] = {
        numbers("base_color", given->base_color.raw, 4),
        numbers("metallic", &given->metallic, 1),
        numbers("roughness", &given->roughness, 1),
        numbers("emissive", given->emissive.raw, 3),
        numbers("emissive_strength", &given->emissive_strength, 1),
        numbers("normal_scale", &given->normal_scale, 1),
        numbers("occlusion_strength", &given->occlusion_strength, 1),
        numbers("specular", &given->specular, 1),
        numbers("reflection", &given->specular, 1),
        word("mask_channel", "alpha"),
        numbers("alpha_cutoff", &given->alpha_cutoff, 1),
        flag("double_sided", given->double_sided),
        flag("unlit", given->unlit),
        word("alpha", alpha_words[given->alpha]),
    };

    CirMaterialTexture textures[CIR_SLOT_COUNT];
    uint32_t texture_count = 0;
    for (uint32_t slot = 0; slot < CIR_SLOT_COUNT; slot++) {
        const CirImportTexture *texture = &given->textures[slot];
        if (texture->image != CIR_MODEL_NONE &&
            images[texture->image].textures[slots[slot].usage]) {
            CirMaterialTexture *use = &textures[texture_count++];
            *use = texture->use;
            use->slot = cir_name(slots[slot].name);
            use->texture = images[texture->image].textures[slots[slot].usage];
            override_sampler(settings, use);
        }
    }

    CirMaterial material = {.shader = cir_name(CIR_STANDARD_SHADER)};
    CIR_SET_ITEMS(material.parameters, parameters, CIR_COUNT(parameters));
    CIR_SET_ITEMS(material.textures, textures, texture_count);
    return cir_job_emit_part(job, part, &cir_material_resource, &material);
}

// Lists the materials that are used in `used`, and gives how many there are.
static uint32_t renumber(CirImport *scene, uint32_t *used, uint32_t *places)
{
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        for (uint32_t k = 0; k < scene->meshes[i].primitive_count; k++) {
            places[scene->meshes[i].primitives[k].material] = 1;
        }
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->material_count; i++) {
        if (places[i] != 0) {
            places[i] = count;
            used[count++] = i;
        }
    }

    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        for (uint32_t k = 0; k < scene->meshes[i].primitive_count; k++) {
            CirImportPrimitive *primitive = &scene->meshes[i].primitives[k];
            primitive->material = places[primitive->material];
        }
    }
    return count;
}

static void want_images(const CirImportMaterial *material, CirImageUses *images)
{
    for (uint32_t slot = 0; material->resource == 0 && slot < CIR_SLOT_COUNT; slot++) {
        if (material->textures[slot].image != CIR_MODEL_NONE) {
            images[material->textures[slot].image].wanted[slots[slot].usage] = true;
        }
    }
}

bool cir_import_emit_materials(CirImport *scene, const CirTextureSettings *settings,
                               CirModel *model)
{
    uint32_t *used = CIR_IMPORT_NEW(scene, uint32_t, scene->material_count);
    uint32_t *places = CIR_IMPORT_NEW(scene, uint32_t, scene->material_count);
    CirModelMaterial *materials = CIR_IMPORT_NEW(scene, CirModelMaterial, scene->material_count);
    CirImageUses *images = CIR_IMPORT_NEW(scene, CirImageUses, scene->image_count);
    if (used == NULL || places == NULL || materials == NULL || images == NULL) {
        return false;
    }

    const uint32_t count = renumber(scene, used, places);
    for (uint32_t i = 0; i < count; i++) {
        want_images(&scene->materials[used[i]], images);
    }
    if (!cir_import_emit_images(scene, settings, images)) {
        return false;
    }

    for (uint32_t i = 0; i < count; i++) {
        const CirImportMaterial *material = &scene->materials[used[i]];
        materials[i] = (CirModelMaterial){material->name, material->resource};
        if (material->resource == 0) {
            // A part has the number that the source file gives the material.
            const CirPath part = cir_path_format("material/%u", used[i]);
            materials[i].resource = cir_job_part_name(scene->job, part.text);
            if (!emit_material(scene->job, material, part.text, settings, images)) {
                return false;
            }
        }
    }
    CIR_SET_ITEMS(model->materials, materials, count);
    return true;
}
