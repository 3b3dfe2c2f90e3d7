#include "asset/material.h"

#include <math.h>

static const CirField texture_fields[] = {
    {CIR_FIELD(CirMaterialTexture, slot, &cir_type_name)},
    {CIR_FIELD(CirMaterialTexture, texture, CIR_RESOURCE_OF(&cir_texture_resource))},
    {CIR_FIELD(CirMaterialTexture, uv_set, &cir_type_uint)},
    {CIR_FIELD_NAMED("u_row", CirMaterialTexture, uv_transform.rows[0], &cir_type_vec3)},
    {CIR_FIELD_NAMED("v_row", CirMaterialTexture, uv_transform.rows[1], &cir_type_vec3)},
    {CIR_FIELD(CirMaterialTexture, sets_filter, &cir_type_bool)},
    {CIR_FIELD(CirMaterialTexture, sets_wrap, &cir_type_bool)},
    {CIR_FIELD(CirMaterialTexture, sampler, &cir_type_sampler)},
};
static const CirType texture_type = {
    CIR_STRUCT("material_texture", CirMaterialTexture, texture_fields)};

static const CirField material_fields[] = {
    {CIR_FIELD(CirMaterial, shader, CIR_RESOURCE_OF(&cir_shader_resource))},
    {CIR_FIELD(CirMaterial, parameters, CIR_LIST_OF(&cir_type_named_literal, .keyed = true))},
    {CIR_FIELD(CirMaterial, textures, CIR_LIST_OF(&texture_type))},
};
static const CirType material_type = {
    CIR_STRUCT("compiled_material", CirMaterial, material_fields)};

static bool check_material(const void *data, CirError *error)
{
    const CirMaterial *material = data;
    if (material->shader == 0) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "a material has no shader");
    }

    const CirMaterialTexture *textures = CIR_ITEMS(material->textures);
    for (uint32_t i = 0; i < material->textures.count; i++) {
        if (textures[i].uv_set >= CIR_MATERIAL_UV_SETS) {
            return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                            "a material uses UV set %u, and a mesh has only %d", textures[i].uv_set,
                            CIR_MATERIAL_UV_SETS);
        }
    }
    return true;
}

const CirResourceType cir_material_resource = {
    .name = "material",
    .doc = "A shader, with values for its parameters and textures.",
    .extensions = CIR_EXTENSIONS(".material"),
    .data = &material_type,
    .is_local = true,
    .check = check_material,
};

CirUvTransform cir_uv_transform(CirVec2 offset, float radians, CirVec2 scale)
{
    // V points down, so this turns the coordinates anticlockwise, and the image clockwise.
    const float cosine = cosf(radians);
    const float sine = sinf(radians);
    return (CirUvTransform){{
        {{cosine * scale.x, sine * scale.y, offset.x}},
        {{-sine * scale.x, cosine * scale.y, offset.y}},
    }};
}

CirSamplerDesc cir_material_sampler(const CirMaterialTexture *use, const CirTexture *texture)
{
    CirSamplerDesc sampler = texture->sampler;
    if (use != NULL && use->sets_filter) {
        sampler.filter = use->sampler.filter;
        sampler.mip_filter = use->sampler.mip_filter;
    }
    if (use != NULL && use->sets_wrap) {
        sampler.wrap_u = use->sampler.wrap_u;
        sampler.wrap_v = use->sampler.wrap_v;
    }

    // Many GPUs filter linearly whenever anisotropy is on.
    if (sampler.filter == CIR_FILTER_NEAREST || sampler.mip_filter != CIR_MIP_FILTER_LINEAR) {
        sampler.anisotropy = 0;
    }
    return sampler;
}

const CirMaterialTexture *cir_material_find_texture(const CirMaterial *material, CirName slot)
{
    const CirMaterialTexture *textures = CIR_ITEMS(material->textures);
    for (uint32_t i = 0; i < material->textures.count; i++) {
        if (textures[i].slot == slot && textures[i].texture != 0) {
            return &textures[i];
        }
    }
    return NULL;
}

CirVec4 cir_material_value(const CirMaterial *material, const CirShaderParameter *parameter)
{
    CirVec4 numbers = {0};
    const CirNamedLiteral *given = CIR_ITEMS(material->parameters);
    for (uint32_t i = 0; i < material->parameters.count; i++) {
        if (given[i].key.name == parameter->key.name &&
            cir_shader_parameter_convert(parameter, &given[i].value, &numbers)) {
            return numbers;
        }
    }

    cir_shader_parameter_convert(parameter, &parameter->initial, &numbers);
    return numbers;
}

float cir_material_number(const CirMaterial *material, const CirShader *shader, CirName name)
{
    const CirShaderParameter *parameter = cir_shader_find_parameter(shader, name);
    return parameter == NULL ? 0 : cir_material_value(material, parameter).x;
}

static bool all_hold(const CirMaterial *material, const CirShader *shader,
                     const CirShaderConditions *when)
{
    const CirShaderParameter *parameters = CIR_ITEMS(shader->parameters);
    const CirShaderCondition *conditions = CIR_ITEMS(*when);
    for (uint32_t i = 0; i < when->count; i++) {
        const CirVec4 value = cir_material_value(material, &parameters[conditions[i].parameter]);
        if ((conditions[i].accepted >> (uint32_t)value.x & 1) == 0) {
            return false;
        }
    }
    return true;
}

bool cir_material_uses_pass(const CirMaterial *material, const CirShader *shader,
                            const CirShaderPass *pass)
{
    return all_hold(material, shader, &pass->when);
}

bool cir_material_is_tessellated(const CirMaterial *material, const CirShader *shader)
{
    return shader->passes.count > 0 && CIR_ITEMS(shader->passes)[0].control != 0 &&
           all_hold(material, shader, &shader->tessellation_when);
}
