// Finds the value behind each uniform and specialisation constant.
#include "render/link/linker.h"

#include "base/name.h"
#include "render/features.h"
#include "render/view/values.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct Value {
    const char *origin; // For messages.
    uint32_t components;
    uint32_t columns;
    uint32_t items;
    bool is_constant;
    CirVec4 constant[2];
    uint32_t row; // Of the frame's table, unless it is constant.
} Value;

typedef struct ViewValue {
    const char *name;
    Value value;
} ViewValue;

#define VIEW_VALUE_ROW(member, component_count, column_count, item_count)                          \
    {#member,                                                                                      \
     {"the view's value", component_count, column_count, item_count,                               \
      .row = offsetof(CirViewValues, member) / sizeof(CirVec4)}},

static const ViewValue view_values[] = {CIR_VIEW_VALUES(VIEW_VALUE_ROW)};

static Value constant(const char *origin, CirVec4 numbers, uint32_t components)
{
    return (Value){origin, components, 1, 1, .is_constant = true, .constant = {numbers}};
}

// What lies between the two in a name; 0 if it lacks either.
static CirName name_between(const char *prefix, CirName name, const char *suffix)
{
    const char *text = cir_name_text(name);
    const size_t length = strlen(text);
    const size_t ends = strlen(prefix) + strlen(suffix);
    if (length <= ends || strncmp(text, prefix, strlen(prefix)) != 0 ||
        strcmp(text + length - strlen(suffix), suffix) != 0) {
        return 0;
    }

    char middle[256];
    snprintf(middle, sizeof middle, "%.*s", (int)(length - ends), text + strlen(prefix));
    return cir_name_hash(middle);
}

// Each texture `x` of a shader gives two values: `has_x`, and `x_uv`, which maps its coordinates.
static bool find_texture_value(const CirLinkSubject *subject, CirName name, Value *value)
{
    const CirName flagged = name_between("has_", name, "");
    const CirName mapped = name_between("", name, "_uv");
    if (flagged == 0 && mapped == 0) {
        return false;
    }

    for (uint32_t i = 0; i < subject->shader->textures.count; i++) {
        const CirShaderTexture *slot = &CIR_ITEMS(subject->shader->textures)[i];
        const CirMaterialTexture *use =
            cir_material_find_texture(subject->material, slot->key.name);

        if (slot->key.name == flagged) {
            const bool is_there = use != NULL || slot->image != 0;
            *value = constant("the texture's flag", (CirVec4){{is_there ? 1.0f : 0.0f}}, 1);
            return true;
        }
        if (slot->key.name == mapped) {
            const CirUvTransform map = use == NULL ? CIR_UV_IDENTITY : use->uv_transform;
            const float set = use == NULL ? 0 : (float)use->uv_set;
            *value = (Value){"the texture's mapping", 4, 2, 1, .is_constant = true};
            for (int row = 0; row < 2; row++) {
                value->constant[row] =
                    (CirVec4){{map.rows[row].x, map.rows[row].y, map.rows[row].z, set}};
            }
            return true;
        }
    }
    return false;
}

static bool find_material_value(const CirLinkSubject *subject, CirName name, Value *value)
{
    if (subject->shader == NULL) {
        return false;
    }

    if (name == cir_name_hash("is_distant")) {
        *value =
            constant("the material's variant", (CirVec4){{subject->is_distant ? 1.0f : 0.0f}}, 1);
        return true;
    }
    if (name == cir_name_hash("is_skinned") || name == cir_name_hash("is_shaped")) {
        const uint32_t bit =
            name == cir_name_hash("is_skinned") ? CIR_POSING_SKIN : CIR_POSING_SHAPES;
        const float is_on = (subject->posing & bit) != 0 ? 1 : 0;
        *value = constant("the material's variant", (CirVec4){{is_on}}, 1);
        return true;
    }
    if (name == cir_name_hash("has_baked_light")) {
        const float is_on = cir_link_has_baked_light(subject) ? 1 : 0;
        *value = constant("the pass's flag", (CirVec4){{is_on}}, 1);
        return true;
    }

    const CirShaderParameter *parameter = cir_shader_find_parameter(subject->shader, name);
    if (parameter == NULL) {
        return find_texture_value(subject, name, value);
    }
    *value = constant("the material's parameter", cir_material_value(subject->material, parameter),
                      parameter->initial.count);
    return true;
}

// The index of the item with this name; the list's count if there is none.
static uint32_t index_in(const CirLiteralList *list, CirName name)
{
    uint32_t index = 0;
    while (index < list->count && CIR_ITEMS(*list)[index].key.name != name) {
        index++;
    }
    return index;
}

bool cir_link_has_parameter_on(const CirLinker *linker, const char *name)
{
    const CirLiteralList *parameters = linker->pass->parameters;
    const uint32_t index = index_in(parameters, cir_name_hash(name));
    return index < parameters->count && CIR_ITEMS(*parameters)[index].value.numbers.x != 0;
}

// A setting `x` that is an image gives `has_x`. It can differ between views, so it is no constant.
static bool find_image_setting_flag(const CirRenderConfig *config, CirName name, Value *value)
{
    const CirName flagged = name_between("has_", name, "");
    for (uint32_t i = 0; flagged != 0 && i < config->declared_settings.count; i++) {
        const CirNamedSetting *named = &CIR_ITEMS(config->declared_settings)[i];
        if (named->key.name == flagged && cir_setting_is_texture(&named->setting)) {
            *value = (Value){"the setting's flag", 1, 1, 1, .row = CIR_VIEW_ROW_COUNT + i};
            return true;
        }
    }
    return false;
}

static bool find_value(const CirLinker *linker, CirName name, Value *value)
{
    if (find_material_value(linker->subject, name, value) ||
        find_image_setting_flag(linker->graph->config, name, value)) {
        return true;
    }

    const CirLiteralList *parameters = linker->pass->parameters;
    const uint32_t parameter = index_in(parameters, name);
    if (parameter < parameters->count) {
        const CirLiteral *literal = &CIR_ITEMS(*parameters)[parameter].value;
        const uint32_t components = literal->kind == CIR_LITERAL_WORD ? 0 : literal->count;
        *value = constant("the pass's parameter", literal->numbers, components);
        return true;
    }

    const CirLiteralList *settings = &linker->graph->config->settings;
    const uint32_t setting = index_in(settings, name);
    if (setting < settings->count) {
        *value = (Value){"the setting", CIR_ITEMS(*settings)[setting].value.count, 1, 1,
                         .row = CIR_VIEW_ROW_COUNT + setting};
        return true;
    }

    const CirSceneFeature feature = cir_scene_feature_named(name);
    if (feature < CIR_FEATURE_COUNT) {
        const float is_on = (float)(linker->subject->scene_features >> feature & 1);
        *value = constant("the scene's feature", (CirVec4){{is_on}}, 1);
        return true;
    }

    for (uint32_t i = 0; i < CIR_COUNT(view_values); i++) {
        if (cir_name_hash(view_values[i].name) == name) {
            *value = view_values[i].value;
            return true;
        }
    }
    return false;
}

// A constant `has_x` that nothing else names says whether the pass has an input `x`.
static bool find_input_flag(const CirLinker *linker, const CirProgramConstant *wanted, Value *value)
{
    const bool is_given = cir_link_is_flag_of_input(linker, wanted->declaration.name);
    *value = constant("the input's flag", (CirVec4){{is_given ? 1.0f : 0.0f}}, 1);
    return wanted->scalar == CIR_PROGRAM_BOOL &&
           strncmp(cir_name_text(wanted->declaration.name), "has_", strlen("has_")) == 0;
}

static bool find_live_light_flag(CirLinker *linker, const CirProgramConstant *wanted, Value *value)
{
    if (wanted->declaration.name != cir_name_hash("has_live_light")) {
        return false;
    }

    linker->link->asks_for_live_light = true;
    const float is_on = linker->subject->lacks_live_light ? 0 : 1;
    *value = constant("the material's variant", (CirVec4){{is_on}}, 1);
    return true;
}

// A program that declares this constant has its alpha cover samples, wherever there are several.
static bool find_coverage_flag(CirLinker *linker, const CirProgramConstant *wanted, Value *value)
{
    if (wanted->declaration.name != cir_name_hash("alpha_to_coverage")) {
        return false;
    }

    const bool covers = cir_link_can_cover_by_alpha(linker);
    linker->link->pipeline.alpha_to_coverage = covers;
    *value = constant("the pass's flag", (CirVec4){{covers ? 1.0f : 0.0f}}, 1);
    return true;
}

static void offer_keys(CirSuggestion *suggestion, const CirLiteralList *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        cir_suggestion_offer(suggestion, cir_name_text(CIR_ITEMS(*list)[i].key.name));
    }
}

static bool fail_unknown(CirLinker *linker, const CirDeclaration *declaration)
{
    const CirShader *shader = linker->subject->shader;
    CirSuggestion suggestion = {.typed = cir_name_text(declaration->name)};
    for (uint32_t i = 0; shader != NULL && i < shader->parameters.count; i++) {
        cir_suggestion_offer(&suggestion, cir_name_text(CIR_ITEMS(shader->parameters)[i].key.name));
    }
    offer_keys(&suggestion, linker->pass->parameters);
    offer_keys(&suggestion, &linker->graph->config->settings);
    for (uint32_t i = 0; i < CIR_COUNT(view_values); i++) {
        cir_suggestion_offer(&suggestion, view_values[i].name);
    }

    const char *owner =
        shader == NULL ? "the pass" : cir_name_text(linker->subject->material->shader);
    return cir_linker_fail(linker, CIR_ERROR_UNKNOWN, declaration,
                           "the uniform \"%s\" is not among the parameters of %s, the settings of "
                           "%s or the view's values%s",
                           suggestion.typed, owner, linker->graph->path,
                           cir_suggestion_hint(&suggestion));
}

static bool check_whole(CirLinker *linker, const CirProgramMember *member, const Value *value)
{
    const bool is_integer = member->scalar == CIR_PROGRAM_INT || member->scalar == CIR_PROGRAM_UINT;
    for (uint32_t i = 0; is_integer && value->is_constant && i < member->components; i++) {
        const float number = value->constant[0].raw[i];
        if (number != floorf(number)) {
            return cir_linker_fail(linker, CIR_ERROR_TYPE, &member->declaration,
                                   "\"%s\" is declared as a whole number, but %s holds %g",
                                   cir_name_text(member->declaration.name), value->origin, number);
        }
    }
    return true;
}

static bool check_shape(CirLinker *linker, const CirProgramMember *member, const Value *value)
{
    const bool is_array = member->array_length > 0;
    const bool drops_alpha = member->components == 3 && value->components == 4;
    if ((member->components == value->components || drops_alpha) &&
        member->columns == value->columns && is_array == (value->items > 1) &&
        member->array_length <= value->items) {
        return check_whole(linker, member, value);
    }

    char has[48] = "a word";
    if (value->components > 0) {
        snprintf(has, sizeof has, value->items > 1 ? "%s[%u]" : "%s",
                 cir_program_type_name(CIR_PROGRAM_FLOAT, value->components, value->columns),
                 value->items);
    }
    return cir_linker_fail(
        linker, CIR_ERROR_TYPE, &member->declaration, "\"%s\" is declared %s%s, but %s is %s",
        cir_name_text(member->declaration.name),
        cir_program_type_name(member->scalar, member->components, member->columns),
        is_array ? "[]" : "", value->origin, has);
}

static uint32_t to_scalar(float number, CirProgramScalar scalar)
{
    uint32_t bits = 0;
    switch (scalar) {
    case CIR_PROGRAM_FLOAT:
        memcpy(&bits, &number, sizeof bits);
        return bits;
    case CIR_PROGRAM_BOOL:
        return number != 0;
    default:
        return (uint32_t)(int64_t)fminf(fmaxf(number, (float)INT32_MIN), 4294967040.0f);
    }
}

void cir_uniform_copy(const CirUniformCopy *copy, const CirVec4 *rows, uint8_t *block)
{
    for (uint32_t item = 0; item < copy->items; item++) {
        for (uint32_t column = 0; column < copy->columns; column++, rows++) {
            uint8_t *start =
                block + copy->offset + item * copy->array_stride + column * copy->matrix_stride;
            for (uint32_t i = 0; i < copy->components; i++) {
                const uint32_t bits = to_scalar(rows->raw[i], copy->scalar);
                memcpy(start + i * sizeof bits, &bits, sizeof bits);
            }
        }
    }
}

static CirUniformCopy copy_for(const CirProgramMember *member, const Value *value)
{
    return (CirUniformCopy){
        .row = value->row,
        .offset = member->offset,
        .scalar = member->scalar,
        .components = member->components,
        .columns = member->columns,
        .items = CIR_MAX(member->array_length, 1),
        .matrix_stride = member->matrix_stride,
        .array_stride = member->array_stride,
    };
}

bool cir_link_block(CirLinker *linker, const CirProgramBinding *binding, CirLinkedSlot *slot)
{
    // Drivers read a block in whole rows.
    const uint32_t size = (binding->size + 15) & ~15u;
    uint8_t *bytes = cir_arena_push(linker->arena, size);
    CirUniformCopy *copies = CIR_ARENA_NEW(linker->arena, CirUniformCopy, binding->members.count);
    if (bytes == NULL || copies == NULL) {
        return cir_report_memory(linker->diagnostics);
    }

    // In a block whose type's name starts with "Optional", what nothing provides is zero.
    const char *block_name = cir_name_text(binding->declaration.name);
    const bool is_optional = strncmp(block_name, "Optional", strlen("Optional")) == 0;

    bool valid = true;
    uint32_t copy_count = 0;
    for (uint32_t i = 0; i < binding->members.count; i++) {
        const CirProgramMember *member = &CIR_ITEMS(binding->members)[i];
        Value value;
        if (!find_value(linker, member->declaration.name, &value)) {
            valid &= is_optional || !member->is_used || fail_unknown(linker, &member->declaration);
        } else if (!check_shape(linker, member, &value)) {
            valid = false;
        } else if (value.is_constant) {
            const CirUniformCopy copy = copy_for(member, &value);
            cir_uniform_copy(&copy, value.constant, bytes);
        } else {
            copies[copy_count++] = copy_for(member, &value);
        }
    }

    slot->block = (CirLinkedBlock){bytes, size, copies, copy_count};
    slot->signature = cir_hash_more(cir_hash(bytes, size), copies, copy_count * sizeof *copies) | 1;
    return valid;
}

void cir_link_constants(CirLinker *linker, const CirProgram *program, CirGpuShader *shader)
{
    CirGpuConstant *constants = CIR_ARENA_NEW(linker->arena, CirGpuConstant, CIR_GPU_MAX_CONSTANTS);
    if (constants == NULL) {
        cir_report_memory(linker->diagnostics);
        return;
    }
    shader->constants = constants;

    for (uint32_t i = 0; i < program->constants.count; i++) {
        const CirProgramConstant *wanted = &CIR_ITEMS(program->constants)[i];
        const CirProgramMember as_member = {wanted->declaration, .scalar = wanted->scalar,
                                            .components = 1, .columns = 1};
        const char *name = cir_name_text(wanted->declaration.name);

        // A constant that nothing names keeps the value that its declaration gives.
        Value value;
        const bool is_named = find_value(linker, wanted->declaration.name, &value) ||
                              find_live_light_flag(linker, wanted, &value) ||
                              find_coverage_flag(linker, wanted, &value) ||
                              find_input_flag(linker, wanted, &value);
        if (!is_named || !check_shape(linker, &as_member, &value)) {
            continue;
        }
        if (!value.is_constant) {
            cir_linker_fail(linker, CIR_ERROR_TYPE, &wanted->declaration,
                            "%s \"%s\" changes while the game runs; declare it in a uniform block",
                            value.origin, name);
        } else if (shader->constant_count == CIR_GPU_MAX_CONSTANTS) {
            cir_linker_fail(linker, CIR_ERROR_LIMIT, &wanted->declaration,
                            "\"%s\" is past the limit of %d constants", name,
                            CIR_GPU_MAX_CONSTANTS);
        } else {
            constants[shader->constant_count++] = (CirGpuConstant){
                wanted->id, .natural = to_scalar(value.constant[0].x, wanted->scalar)};
        }
    }
}
