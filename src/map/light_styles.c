#include "map/light_styles.h"

#include "base/name.h"
#include "base/schema_type.h"
#include "cirrate/api_table.h"
#include "world/state.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define MAX_LEVEL 100.0f
#define LETTERS_PER_SECOND 10

static const char *const stock_patterns[CIR_STOCK_STYLE_COUNT] = {
    "mmlmnmmkmmommlmnpmmlm",                        // A flicker.
    "abcdfgijlmoprsuvxyzzyxvusrpomljigfdcba",       // A slow, strong pulse.
    "mmlmmkhemmmlmjfcglmmnmmid",                    // A candle.
    "am",                                           // A fast strobe.
    "jjklmnopqrstuuvvuutsrqponmlkjj",               // A gentle pulse.
    "mnlmpmnomlnqmmoln",                            // Another flicker.
    "mlmhbdhlmmmgacfkmmlm",                         // A guttering candle,
    "mmkdaagmmlbammmmjdbeil",                       // and another.
    "aaaaaaazzzzzzz",                               // A slow strobe.
    "mmmmammmmmmamamaammmmmmmmmamm",                // A failing tube.
    "ccddeeffgghhiijjkkllmmnnmmllkkjjiihhggffeedd", // A slow pulse that stays lit.
};

static bool create(CirContext *context, void *data, CirError *error)
{
    (void)context;
    (void)error;

    CirLightStyles *styles = data;
    for (uint32_t i = 0; i < CIR_STOCK_STYLE_COUNT; i++) {
        CirLightStyle *style = &styles->stock[i];
        char name[16];
        snprintf(name, sizeof name, "%u", i + 1);
        style->name = cir_name_hash(name);
        snprintf(style->pattern, sizeof style->pattern, "%s", stock_patterns[i]);
    }
    return true;
}

static void destroy(CirContext *context, void *data)
{
    CirLightStyles *styles = data;
    CIR_ARRAY_FREE(context->heap, styles->set);
}

// `count` if there is none.
static uint32_t index_of(const CirLightStyle *styles, uint32_t count, CirName name)
{
    uint32_t index = 0;
    while (index < count && styles[index].name != name) {
        index++;
    }
    return index;
}

const CirLightStyle *cir_light_styles_find(const CirLightStyles *styles, CirName name)
{
    const uint32_t set = index_of(styles->set.items, styles->set.count, name);
    if (set < styles->set.count) {
        return &styles->set.items[set];
    }

    const uint32_t stock = index_of(styles->stock, CIR_STOCK_STYLE_COUNT, name);
    return stock < CIR_STOCK_STYLE_COUNT ? &styles->stock[stock] : NULL;
}

float cir_light_style_level_at(const CirLightStyle *style, double seconds)
{
    if (style == NULL || style->pattern[0] == '\0') {
        return style == NULL ? 1 : style->level;
    }

    // A tick that begins a letter must not fall short of it by rounding.
    const double letters = fmax(seconds, 0) * LETTERS_PER_SECOND + 1e-3;
    const double place = fmod(letters, (double)strlen(style->pattern));
    const char letter = style->pattern[isfinite(place) ? (size_t)place : 0];
    return (float)(letter - 'a') / (float)('m' - 'a');
}

static bool put(CirContext *context, const char *name, float level, const char *pattern,
                CirError *error)
{
    const size_t length = strlen(pattern);
    if (length > CIR_MAX_STYLE_LETTERS || strspn(pattern, "abcdefghijklmnopqrstuvwxyz") < length) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a style's pattern must be at most %d letters from a to z, not \"%s\"",
                        CIR_MAX_STYLE_LETTERS, pattern);
    }
    if (!(level >= 0 && level <= MAX_LEVEL)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a style's level must be from 0 to %g, not %g", MAX_LEVEL, level);
    }

    CirLightStyle style = {.level = level};
    memcpy(style.pattern, pattern, length + 1);
    if (!cir_name_intern_made(name, &style.name, error)) {
        return false;
    }

    CirLightStyles *styles = cir_system_data(context, &cir_light_style_system);
    const uint32_t index = index_of(styles->set.items, styles->set.count, style.name);
    if (index == CIR_MAX_LIGHT_STYLES) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "%d styles are set already; set one to nil to make room",
                        CIR_MAX_LIGHT_STYLES);
    }
    if (index == styles->set.count && CIR_ARRAY_PUSH(context->heap, styles->set) == NULL) {
        return cir_fail_memory(error);
    }
    styles->set.items[index] = style;
    return true;
}

static void forget(CirLightStyles *styles, CirName name)
{
    const uint32_t index = index_of(styles->set.items, styles->set.count, name);
    if (index < styles->set.count) {
        CirLightStyle *style = &styles->set.items[index];
        memmove(style, style + 1, (--styles->set.count - index) * sizeof *style);
    }
}

static bool set_to(CirContext *context, const char *name, const CirAny *value, CirError *error)
{
    static const CirField level_field = {"value", .size = sizeof(float), .type = &cir_type_float};
    if (value->type->kind == CIR_KIND_TEXT) {
        return put(context, name, 1, value->as.text, error);
    }

    float level = 0;
    return cir_any_store(value, &level_field, &level, error) &&
           put(context, name, level, "", error);
}

static void light_set_style(CirContext *context, const char *name, CirAny value)
{
    CirError error;
    if (name[0] == '\0') {
        cir_call_fail(context, CIR_ERROR_VALUE, "a style needs a name");
    } else if (value.type == NULL) {
        forget(cir_system_data(context, &cir_light_style_system), cir_name_hash(name));
    } else if (!set_to(context, name, &value, &error)) {
        cir_call_fail_with(context, &error);
    }
}

static const CirLightStyle *style_named(CirContext *context, const char *name)
{
    const CirLightStyles *styles = cir_system_data(context, &cir_light_style_system);
    return cir_light_styles_find(styles, cir_name_hash(name));
}

static CirAny light_style(CirContext *context, const char *name)
{
    const CirLightStyle *style = style_named(context, name);
    if (style != NULL && style->pattern[0] != '\0') {
        return (CirAny){&cir_type_text, {.text = style->pattern}};
    }
    return (CirAny){&cir_type_float, {.number = cir_light_style_level_at(style, 0)}};
}

static float light_style_level(CirContext *context, const char *name)
{
    const CirPartitions *worlds = &context->world->partitions;
    const double ticks = worlds->items[worlds->current].ticks;
    return cir_light_style_level_at(style_named(context, name),
                                    ticks * cir_world_tick_seconds(context->world));
}

CIR_API_DEFINE(cir_light_api, CIR_LIGHT_API);

static bool save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)context;
    (void)error;

    const CirLightStyles *styles = data;
    cir_state_write(writer, &styles->set.count, sizeof styles->set.count);
    for (uint32_t i = 0; i < styles->set.count; i++) {
        const CirLightStyle *style = &styles->set.items[i];
        cir_state_write_text(writer, cir_name_text(style->name));
        cir_state_write_text(writer, style->pattern);
        cir_state_write(writer, &style->level, sizeof style->level);
    }
    return true;
}

typedef struct SavedStyle {
    const char *name;
    const char *pattern;
    float level;
} SavedStyle;

static bool read_style(CirStateReader *reader, SavedStyle *style, CirError *error)
{
    return cir_state_read_text(reader, &style->name, error) &&
           cir_state_read_text(reader, &style->pattern, error) &&
           cir_state_read(reader, &style->level, sizeof style->level, error);
}

static bool restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    CirLightStyles *styles = data;
    styles->set.count = 0;

    uint32_t count = 0;
    bool is_valid = cir_state_read(reader, &count, sizeof count, error);
    for (uint32_t i = 0; is_valid && i < count; i++) {
        SavedStyle style;
        is_valid = read_style(reader, &style, error) &&
                   put(context, style.name, style.level, style.pattern, error);
    }
    return is_valid;
}

static bool list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    uint32_t count = 0;
    bool is_valid = cir_state_read(reader, &count, sizeof count, error);
    for (uint32_t i = 0; is_valid && i < count; i++) {
        SavedStyle style;
        is_valid = read_style(reader, &style, error);
        if (is_valid) {
            char path[256];
            snprintf(path, sizeof path, "light_styles.%s", style.name);
            cir_state_list(lister, path, "%.9g \"%s\"", style.level, style.pattern);
        }
    }
    return is_valid;
}

const CirSystem cir_light_style_system = {
    .name = "light_styles",
    .size = sizeof(CirLightStyles),
    .create = create,
    .destroy = destroy,
    .save = save,
    .restore = restore,
    .list = list,
};
