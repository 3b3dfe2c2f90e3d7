#include "render/settings.h"

#include "base/name.h"
#include "render/view/values.h"

#include <float.h>

static const CirNamedSetting *setting_at(const CirSetup *setup, uint32_t index)
{
    return &CIR_ITEMS(setup->config->declared_settings)[index];
}

uint32_t cir_setting_index(const CirSetup *setup, CirName name)
{
    const CirMapValue *index = cir_map_find(&setup->settings_by_name, name);
    return index == NULL ? setup->config->settings.count : (uint32_t)index->number;
}

const CirNamedSetting *cir_settings_find(const CirSetup *setup, const char *name, CirError *error)
{
    const uint32_t count = setup->config->settings.count;
    const uint32_t index = cir_setting_index(setup, cir_name_hash(name));
    if (index < count) {
        return setting_at(setup, index);
    }

    CirSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < count; i++) {
        cir_suggestion_offer(&suggestion, cir_name_text(setting_at(setup, i)->key.name));
    }
    cir_error_set(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                  "the render_config has no setting \"%s\"%s", name,
                  cir_suggestion_hint(&suggestion));
    return NULL;
}

static bool has_choices(const CirType *type, const CirSetting *setting)
{
    if (type->kind != CIR_KIND_ENUM) {
        return false;
    }

    uint32_t count = 0;
    while (type->choices[count] != NULL && count < setting->choices.count &&
           cir_name_hash(type->choices[count]) == CIR_ITEMS(setting->choices)[count]) {
        count++;
    }
    return type->choices[count] == NULL && count == setting->choices.count;
}

// A variable outlives the config that declared it, so its type lives with the variables.
static const CirType *choice_type(CirVariables *variables, const CirVariable *earlier,
                                  const CirSetting *setting)
{
    if (earlier != NULL && has_choices(earlier->desc.initial.type, setting)) {
        return earlier->desc.initial.type;
    }

    CirType *type = CIR_ARENA_NEW(&variables->arena, CirType, 1);
    const char **choices =
        CIR_ARENA_NEW(&variables->arena, const char *, setting->choices.count + 1);
    if (type == NULL || choices == NULL) {
        return NULL;
    }
    for (uint32_t i = 0; i < setting->choices.count; i++) {
        choices[i] = cir_name_text(CIR_ITEMS(setting->choices)[i]);
    }
    *type = (CirType){CIR_KIND_ENUM, "choice", .size = sizeof(uint32_t), .choices = choices};
    return type;
}

static CirAny initial_value(CirVariables *variables, const CirVariable *earlier,
                            const CirSetting *setting)
{
    static const CirType *const types[] = {&cir_type_float, &cir_type_vec2, &cir_type_vec3,
                                           &cir_type_vec4};
    const CirLiteral literal = cir_setting_default(setting);
    if (cir_setting_is_texture(setting)) {
        return (CirAny){&cir_type_name, {.name = setting->texture}};
    }
    if (setting->choices.count > 0) {
        return (CirAny){choice_type(variables, earlier, setting),
                        {.natural = (uint32_t)literal.numbers.x}};
    }
    if (literal.kind == CIR_LITERAL_BOOL) {
        return (CirAny){&cir_type_bool, {.boolean = literal.numbers.x != 0}};
    }
    return (CirAny){types[literal.count - 1], {.vec4 = literal.numbers}};
}

static CirVariable *declare(CirDevice *device, const CirNamedSetting *named,
                            CirVariables *variables, bool keeps_set_value)
{
    const CirSetting *setting = &named->setting;
    const CirPath name = cir_path_format("render.%s", cir_name_text(named->key.name));
    const CirVariable *earlier = cir_variables_find(variables, name.text);
    const CirVariable before = earlier == NULL ? (CirVariable){0} : *earlier;
    const bool has_range = setting->min != -FLT_MAX || setting->max != FLT_MAX;
    const CirVariableDesc desc = {
        .name = name.text,
        .doc = setting->doc.span.count > 0 ? cir_text(&setting->doc)
                                           : "A setting of the render_config.",
        .initial = initial_value(variables, earlier, setting),
        .min = has_range ? setting->min : 0,
        .max = has_range ? setting->max : 0,
    };
    if (desc.initial.type == NULL) {
        return NULL;
    }

    CirVariable *variable = cir_variables_declare(variables, &desc, &device->diagnostics);
    if (variable != NULL && keeps_set_value && before.is_set &&
        before.desc.initial.type == desc.initial.type) {
        CirError out_of_range;
        cir_variable_set_any(variable, &(CirAny){desc.initial.type, before.value}, &out_of_range);
    }
    return variable;
}

void cir_settings_declare(CirDevice *device, CirSetup *setup, CirVariables *variables,
                          bool keeps_set_values)
{
    for (uint32_t i = 0; i < setup->config->settings.count; i++) {
        setup->settings[i] = declare(device, setting_at(setup, i), variables, keeps_set_values);
        if (setup->settings[i] == NULL) {
            cir_report_memory(&device->diagnostics);
        }
    }
}

static void put_texture(CirSetup *setup, uint32_t index, CirName path)
{
    setup->textures[index] = cir_setting_texture(&setting_at(setup, index)->setting, path);
    setup->rows[CIR_VIEW_ROW_COUNT + index].x = path == 0 ? 0 : 1;
}

void cir_settings_reset(CirSetup *setup)
{
    for (uint32_t i = 0; i < setup->config->settings.count; i++) {
        const CirSetting *setting = &setting_at(setup, i)->setting;
        setup->rows[CIR_VIEW_ROW_COUNT + i] = CIR_ITEMS(setup->config->settings)[i].value.numbers;
        if (cir_setting_is_texture(setting)) {
            put_texture(setup, i, setting->texture);
        }
    }
}

void cir_settings_put(CirSetup *setup, uint32_t index, const CirLiteral *value)
{
    if (index >= setup->config->settings.count ||
        !cir_setting_accepts(setting_at(setup, index), value, NULL)) {
        return;
    }

    const CirSetting *setting = &setting_at(setup, index)->setting;
    CirVec4 *row = &setup->rows[CIR_VIEW_ROW_COUNT + index];
    if (cir_setting_is_texture(setting)) {
        put_texture(setup, index, value->word);
    } else if (setting->choices.count > 0) {
        row->x = (float)cir_setting_find_choice(setting, value->word);
    } else {
        *row = value->numbers;
    }
}

static void put_variable(CirSetup *setup, uint32_t index, const CirVariable *variable)
{
    CirVec4 *row = &setup->rows[CIR_VIEW_ROW_COUNT + index];
    switch (variable->desc.initial.type->kind) {
    case CIR_KIND_NAME:
        put_texture(setup, index, variable->value.name);
        break;
    case CIR_KIND_ENUM:
        row->x = (float)variable->value.natural;
        break;
    case CIR_KIND_BOOL:
        row->x = variable->value.boolean ? 1 : 0;
        break;
    default:
        *row = variable->value.vec4;
    }
}

// Views may differ in their images, so each that has been named stays for the life of the setup.
static void hold_texture(CirDevice *device, CirSetup *setup, CirName name)
{
    if (name == 0 || cir_map_find(&setup->held_textures, name) != NULL) {
        return;
    }

    CirResource *texture = cir_assets_acquire(device->assets, &cir_texture_resource, name);
    if (!cir_map_put(&setup->held_textures, name, (CirMapValue){.pointer = texture})) {
        cir_assets_release(device->assets, texture);
        cir_report_memory(&device->diagnostics);
    }
}

void cir_settings_override(CirDevice *device, CirSetup *setup, const CirNamedLiteral *values,
                           uint32_t count)
{
    for (uint32_t i = 0; i < setup->config->settings.count; i++) {
        if (setup->settings[i] != NULL && setup->settings[i]->is_set) {
            put_variable(setup, i, setup->settings[i]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        cir_settings_put(setup, cir_setting_index(setup, values[i].key.name), &values[i].value);
    }

    for (uint32_t i = 0; i < setup->config->settings.count; i++) {
        hold_texture(device, setup, setup->textures[i]);
    }
}
