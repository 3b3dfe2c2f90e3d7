#include "render/setting.h"

#include "asset/texture.h"
#include "base/name.h"
#include "base/path.h"
#include "base/suggest.h"

#include <float.h>
#include <string.h>

uint32_t cir_setting_find_choice(const CirSetting *setting, CirName word)
{
    uint32_t index = 0;
    while (index < setting->choices.count && CIR_ITEMS(setting->choices)[index] != word) {
        index++;
    }
    return index;
}

CirLiteral cir_setting_default(const CirSetting *setting)
{
    if (setting->value.count != 0 && setting->choices.count == 0) {
        return setting->value;
    }

    const uint32_t index =
        setting->value.count == 0 ? 0 : cir_setting_find_choice(setting, setting->value.word);
    return (CirLiteral){CIR_LITERAL_NUMBERS, 1, {{(float)index}}, .place = setting->value.place};
}

CirName cir_setting_texture(const CirSetting *setting, CirName path)
{
    if (path == 0 || setting->usage != CIR_SETTING_DATA || strchr(cir_name_text(path), '?')) {
        return path;
    }
    return cir_name(cir_path_format("%s?data", cir_name_text(path)).text);
}

static bool accepts_choice(const char *name, const CirSetting *setting, const CirLiteral *value,
                           CirError *error)
{
    if (cir_setting_find_choice(setting, value->word) < setting->choices.count) {
        return true;
    }

    CirSuggestion suggestion = {.typed = cir_name_text(value->word)};
    for (uint32_t i = 0; i < setting->choices.count; i++) {
        cir_suggestion_offer(&suggestion, cir_name_text(CIR_ITEMS(setting->choices)[i]));
    }
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "\"%s\" has no choice \"%s\"%s", name,
                    suggestion.typed, cir_suggestion_hint(&suggestion));
}

bool cir_setting_accepts(const CirNamedSetting *named, const CirLiteral *value, CirError *error)
{
    static const CirLiteral word = {CIR_LITERAL_WORD, 1};
    const char *name = cir_name_text(named->key.name);
    const CirSetting *setting = &named->setting;
    const bool takes_word = setting->choices.count > 0 || cir_setting_is_texture(setting);
    const CirLiteral *wanted = takes_word ? &word : &setting->value;
    if (value->kind != wanted->kind || value->count != wanted->count) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "\"%s\" must be %s, not %s", name,
                        cir_literal_describe(wanted), cir_literal_describe(value));
    }

    for (uint32_t i = 0; value->kind == CIR_LITERAL_NUMBERS && i < value->count; i++) {
        const float number = value->numbers.raw[i];
        if (!(number >= setting->min && number <= setting->max)) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "\"%s\" must be from %g to %g, not %g", name, setting->min,
                            setting->max, number);
        }
    }
    return setting->choices.count == 0 || accepts_choice(name, setting, value, error);
}

static bool check_setting(const void *value, CirError *error)
{
    const CirSetting *setting = value;
    const CirPosition position = {.place = setting->value.place};
    if (setting->texture != 0 && !cir_setting_is_texture(setting)) {
        return cir_fail(error, CIR_ERROR_VALUE, position,
                        "a setting with a \"texture\" has no \"value\" or \"choices\"");
    }
    if (setting->value.kind == CIR_LITERAL_WORD && setting->choices.count == 0) {
        return cir_fail(error, CIR_ERROR_TYPE, position,
                        "a setting that is a word needs choices: { choices = [\"%s\" ...] }",
                        cir_name_text(setting->value.word));
    }

    const CirNamedSetting named = {{cir_name("value")}, *setting};
    if (setting->value.count != 0 && !cir_setting_accepts(&named, &setting->value, error)) {
        error->place = position.place;
        return false;
    }
    return true;
}

static const CirType usage_type = {CIR_ENUM("usage", "color", "data")};

static const CirField setting_fields[] = {
    {CIR_FIELD(CirSetting, value, &cir_type_literal),
     .doc = "The default: a bool, a number, a vector or one of the `choices`."},
    {CIR_FIELD(CirSetting, choices, CIR_LIST_OF(&cir_type_name)),
     .doc = "The words that it can be. GLSL sees the index. Left out, `value` is the first."},
    {CIR_FIELD(CirSetting, texture, CIR_RESOURCE_OF(&cir_texture_resource)),
     .doc = "In place of `value`: an image, or \"\", for any sampler of the setting's name."},
    {CIR_FIELD(CirSetting, usage, &usage_type), .doc = "What the `texture` holds."},
    {CIR_FIELD(CirSetting, min, &cir_type_float), .doc = "The least that a number can be."},
    {CIR_FIELD(CirSetting, max, &cir_type_float), .doc = "The most."},
    {CIR_FIELD(CirSetting, doc, &cir_type_text), .doc = "What the console says of its variable."},
};

static const CirType setting_type = {
    CIR_STRUCT("setting", CirSetting, setting_fields),
    .doc = "A value that shaders and branches read. A bare value stands for its `value`.",
    .defaults = &(const CirSetting){.min = -FLT_MAX, .max = FLT_MAX},
    .shorthand = "value",
    .check = check_setting,
};

static const CirField named_fields[] = {
    {CIR_FIELD(CirNamedSetting, key, &cir_type_word)},
    {CIR_FIELD(CirNamedSetting, setting, &setting_type)},
};
const CirType cir_type_named_setting = {CIR_STRUCT("named setting", CirNamedSetting, named_fields)};
