#include "asset/shader.h"

#include "asset/material.h"
#include "asset/recipe.h"

const CirType cir_type_texture_fallback = {CIR_ENUM("fallback", "white", "black", "normal")};
const CirType cir_type_shader_blend = {
    CIR_ENUM("blend", "none", "alpha", "premultiplied", "add", "multiply")};
const CirType cir_type_shader_cull = {CIR_ENUM("cull", "back", "front", "none")};

static const CirField parameter_fields[] = {
    {CIR_FIELD(CirShaderParameter, key, &cir_type_word)},
    {CIR_FIELD(CirShaderParameter, initial, &cir_type_literal)},
    {CIR_FIELD(CirShaderParameter, min, &cir_type_float)},
    {CIR_FIELD(CirShaderParameter, max, &cir_type_float)},
    {CIR_FIELD(CirShaderParameter, choices, CIR_LIST_OF(&cir_type_word))},
};
static const CirType parameter_type = {
    CIR_STRUCT("shader_parameter", CirShaderParameter, parameter_fields)};

static const CirField texture_fields[] = {
    {CIR_FIELD(CirShaderTexture, key, &cir_type_word)},
    {CIR_FIELD(CirShaderTexture, usage, &cir_type_texture_usage)},
    {CIR_FIELD(CirShaderTexture, fallback, &cir_type_texture_fallback)},
    {CIR_FIELD(CirShaderTexture, image, CIR_RESOURCE_OF(&cir_texture_resource))},
    {CIR_FIELD(CirShaderTexture, part, &cir_type_texture_part)},
};
static const CirType texture_type = {
    CIR_STRUCT("shader_texture", CirShaderTexture, texture_fields)};

static const CirField condition_fields[] = {
    {CIR_FIELD(CirShaderCondition, key, &cir_type_word)},
    {CIR_FIELD(CirShaderCondition, parameter, &cir_type_uint)},
    {CIR_FIELD(CirShaderCondition, accepted, &cir_type_uint)},
};
static const CirType condition_type = {
    CIR_STRUCT("shader_condition", CirShaderCondition, condition_fields)};

static const CirField pass_fields[] = {
    {CIR_FIELD(CirShaderPass, path, &cir_type_name)},
    {CIR_FIELD(CirShaderPass, place, &cir_type_place)},
    {CIR_FIELD(CirShaderPass, layer, &cir_type_word)},
    {CIR_FIELD(CirShaderPass, vertex, CIR_RESOURCE_OF(&cir_program_resource, .lazy = true))},
    {CIR_FIELD(CirShaderPass, fragment, CIR_RESOURCE_OF(&cir_program_resource, .lazy = true))},
    {CIR_FIELD(CirShaderPass, control, CIR_RESOURCE_OF(&cir_program_resource, .lazy = true))},
    {CIR_FIELD(CirShaderPass, evaluation, CIR_RESOURCE_OF(&cir_program_resource, .lazy = true))},
    {CIR_FIELD(CirShaderPass, when, CIR_LIST_OF(&condition_type))},
    {CIR_FIELD(CirShaderPass, blend, &cir_type_shader_blend)},
    {CIR_FIELD(CirShaderPass, depth_test, &cir_type_compare)},
    {CIR_FIELD(CirShaderPass, cull, &cir_type_shader_cull)},
    {CIR_FIELD(CirShaderPass, depth_write, &cir_type_bool)},
};
static const CirType pass_type = {CIR_STRUCT("shader_pass", CirShaderPass, pass_fields)};

static const CirField shader_fields[] = {
    {CIR_FIELD(CirShader, parameters, CIR_LIST_OF(&parameter_type))},
    {CIR_FIELD(CirShader, textures, CIR_LIST_OF(&texture_type))},
    {CIR_FIELD(CirShader, passes, CIR_LIST_OF(&pass_type))},
    {CIR_FIELD(CirShader, tessellation_when, CIR_LIST_OF(&condition_type))},
    {CIR_FIELD(CirShader, tessellation_reach, &cir_type_name)},
    {CIR_FIELD(CirShader, deforms, &cir_type_bool)},
};
static const CirType shader_type = {CIR_STRUCT("compiled_shader", CirShader, shader_fields)};

static bool conditions_are_sound(const CirShader *shader, const CirShaderConditions *when)
{
    const CirShaderCondition *conditions = CIR_ITEMS(*when);
    for (uint32_t i = 0; i < when->count; i++) {
        if (conditions[i].parameter >= shader->parameters.count) {
            return false;
        }

        const CirShaderParameter *tested = &CIR_ITEMS(shader->parameters)[conditions[i].parameter];
        if (tested->initial.kind == CIR_LITERAL_NUMBERS) {
            return false;
        }
    }
    return true;
}

static bool pass_is_sound(const CirShader *shader, const CirShaderPass *pass)
{
    return conditions_are_sound(shader, &pass->when) && pass->vertex != 0 &&
           (pass->control == 0) == (pass->evaluation == 0) && pass->depth_test != CIR_COMPARE_NONE;
}

static bool check_shader(const void *data, CirError *error)
{
    const CirShader *shader = data;
    for (uint32_t i = 0; i < shader->parameters.count; i++) {
        const CirShaderParameter *parameter = &CIR_ITEMS(shader->parameters)[i];
        CirVec4 numbers;
        if (parameter->choices.count > CIR_SHADER_MAX_CHOICES ||
            !cir_shader_parameter_convert(parameter, &parameter->initial, &numbers)) {
            return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                            "parameter %u of a shader is damaged", i);
        }
    }

    for (uint32_t i = 0; i < shader->passes.count; i++) {
        if (!pass_is_sound(shader, &CIR_ITEMS(shader->passes)[i])) {
            return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "pass %u of a shader is damaged",
                            i);
        }
    }
    return conditions_are_sound(shader, &shader->tessellation_when) ||
           cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "a shader's tessellation is damaged");
}

const CirResourceType cir_shader_resource = {
    .name = "shader",
    .doc = "What a material may set, and the passes that draw it.",
    .extensions = CIR_EXTENSIONS(".shader"),
    .data = &shader_type,
    .is_local = true,
    .check = check_shader,
};

const CirModule cir_shading_module = {
    .name = "shading",
    .resource_types = CIR_ALL(CirResourceType, &cir_texture_resource, &cir_program_resource,
                              &cir_shader_resource, &cir_material_resource, &cir_recipe_resource),
};

const CirShaderParameter *cir_shader_find_parameter(const CirShader *shader, CirName name)
{
    const CirShaderParameter *parameters = CIR_ITEMS(shader->parameters);
    for (uint32_t i = 0; i < shader->parameters.count; i++) {
        if (parameters[i].key.name == name) {
            return &parameters[i];
        }
    }
    return NULL;
}

const CirShaderTexture *cir_shader_find_texture(const CirShader *shader, CirName name)
{
    const CirShaderTexture *textures = CIR_ITEMS(shader->textures);
    for (uint32_t i = 0; i < shader->textures.count; i++) {
        if (textures[i].key.name == name) {
            return &textures[i];
        }
    }
    return NULL;
}

static bool convert_choice(const CirShaderParameter *parameter, CirName word, CirVec4 *numbers)
{
    const CirWord *choices = CIR_ITEMS(parameter->choices);
    for (uint32_t i = 0; i < parameter->choices.count; i++) {
        if (choices[i].name == word) {
            *numbers = (CirVec4){{(float)i}};
            return true;
        }
    }
    return false;
}

static bool convert_numbers(uint32_t wanted, const CirLiteral *value, CirVec4 *numbers)
{
    const bool lacks_alpha = wanted == 4 && value->count == 3;
    if (wanted < 1 || wanted > 4 || (value->count != wanted && !lacks_alpha)) {
        return false;
    }

    *numbers = (CirVec4){{0, 0, 0, lacks_alpha ? 1.0f : 0.0f}};
    for (uint32_t i = 0; i < value->count; i++) {
        numbers->raw[i] = value->numbers.raw[i];
    }
    return true;
}

bool cir_shader_parameter_convert(const CirShaderParameter *parameter, const CirLiteral *value,
                                  CirVec4 *numbers)
{
    if (value->kind != parameter->initial.kind) {
        return false;
    }

    switch (value->kind) {
    case CIR_LITERAL_BOOL:
        *numbers = (CirVec4){{value->numbers.x != 0 ? 1.0f : 0.0f}};
        return true;
    case CIR_LITERAL_WORD:
        return convert_choice(parameter, value->word, numbers);
    default:
        return convert_numbers(parameter->initial.count, value, numbers);
    }
}
