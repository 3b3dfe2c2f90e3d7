#include "render/environment.h"

#include "asset/environment.h"
#include "render/settings.h"

typedef struct Blend {
    CirSetup *setup;
    const CirShadingEnvironment *sides[2]; // Either may be NULL.
    float weight;                          // Of the second.
} Blend;

// NULL if the config has no such setting.
static const CirNamedSetting *find_setting(const CirSetup *setup, CirName name)
{
    const uint32_t index = cir_setting_index(setup, name);
    return index < setup->config->declared_settings.count
               ? &CIR_ITEMS(setup->config->declared_settings)[index]
               : NULL;
}

static CirLiteral value_on_side(const Blend *blend, uint32_t side, const CirNamedSetting *named)
{
    const CirEnvironmentValue *given =
        cir_shading_environment_find(blend->sides[side], named->key.name);
    if (given != NULL && cir_setting_accepts(named, &given->value, NULL)) {
        return given->value;
    }

    const CirSetting *setting = &named->setting;
    if (setting->value.count != 0) {
        return setting->value;
    }
    const CirName word = cir_setting_is_texture(setting)
                             ? cir_setting_texture(setting, setting->texture)
                             : CIR_ITEMS(setting->choices)[0];
    return (CirLiteral){CIR_LITERAL_WORD, 1, .word = word};
}

static CirLiteral mix(CirLiteral first, CirLiteral second, float weight)
{
    if (first.kind != CIR_LITERAL_NUMBERS) {
        return weight < 0.5f ? first : second;
    }

    // Rounding must not carry a number past either end, which may be the end of its range.
    for (uint32_t i = 0; i < CIR_COUNT(first.numbers.raw); i++) {
        const float from = first.numbers.raw[i];
        const float to = second.numbers.raw[i];
        const float mixed = from * (1 - weight) + to * weight;
        first.numbers.raw[i] = CIR_MIN(CIR_MAX(mixed, CIR_MIN(from, to)), CIR_MAX(from, to));
    }
    return first;
}

static bool is_on(const Blend *blend, uint32_t side, const CirNamedSetting *effect)
{
    return effect == NULL || value_on_side(blend, side, effect).numbers.x != 0;
}

static void put(const Blend *blend, const CirNamedSetting *named, CirLiteral value)
{
    cir_settings_put(blend->setup, cir_setting_index(blend->setup, named->key.name), &value);
}

static void blend_value(const Blend *blend, const CirNamedSetting *named,
                        const CirNamedSetting *effect)
{
    float weight = blend->weight;
    if (weight > 0 && weight < 1 && is_on(blend, 0, effect) != is_on(blend, 1, effect)) {
        weight = is_on(blend, 0, effect) ? 0 : 1;
    }
    put(blend, named, mix(value_on_side(blend, 0, named), value_on_side(blend, 1, named), weight));
}

// Two images cannot be blended, so the effect fades out before they change and in again after.
static void hide_change(const Blend *blend, const CirNamedSetting *named,
                        const CirNamedSetting *effect)
{
    if (effect == NULL || !cir_setting_is_texture(&named->setting) || !is_on(blend, 0, effect) ||
        !is_on(blend, 1, effect) ||
        value_on_side(blend, 0, named).word == value_on_side(blend, 1, named).word) {
        return;
    }

    const uint32_t side = blend->weight >= 0.5f;
    CirLiteral strength = value_on_side(blend, side, effect);
    if (strength.kind == CIR_LITERAL_NUMBERS) {
        strength.numbers.x *= side == 0 ? 1 - 2 * blend->weight : 2 * blend->weight - 1;
        put(blend, effect, strength);
    }
}

static void visit_values(const Blend *blend,
                         void (*visit)(const Blend *blend, const CirNamedSetting *named,
                                       const CirNamedSetting *effect))
{
    for (uint32_t side = 0; side < CIR_COUNT(blend->sides); side++) {
        const CirShadingEnvironment *environment = blend->sides[side];
        for (uint32_t i = 0; environment != NULL && i < environment->values.count; i++) {
            const CirEnvironmentValue *value = &CIR_ITEMS(environment->values)[i];
            const CirNamedSetting *named = find_setting(blend->setup, value->setting);
            if (named != NULL) {
                visit(blend, named, find_setting(blend->setup, value->effect));
            }
        }
    }
}

void cir_environment_apply(CirSetup *setup, const CirAssets *assets,
                           const CirEnvironment *environment)
{
    const CirResourceType *type = &cir_shading_environment_resource;
    const Blend blend = {
        .setup = setup,
        .sides = {cir_assets_data(assets, type, environment->file),
                  cir_assets_data(assets, type, environment->target)},
        .weight = environment->blend,
    };
    visit_values(&blend, blend_value);
    visit_values(&blend, hide_change);
}
