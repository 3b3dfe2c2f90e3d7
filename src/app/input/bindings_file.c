#include "app/input/bindings_file.h"

#include <string.h>

#include "base/suggest.h"
#include "cirrate/input.h"

uint32_t cir_axis_dimensions(const CirAxisSettings *settings)
{
    for (uint32_t way = 0; way < CIR_WAY_COUNT; way++) {
        if (settings->ways[way].count > 0) {
            return 2;
        }
    }
    return 1;
}

static bool check_binding(const CirText *name, const CirControlList *controls, CirError *error)
{
    const char *text = cir_text(name);
    if (text[0] == '\0' || strlen(text) > CIR_MAX_ACTION_NAME || strchr(text, '.') != NULL) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the name \"%s\" must be 1 to %d bytes long, with no dot", text,
                        CIR_MAX_ACTION_NAME);
    }
    if (controls->count > CIR_MAX_BOUND_CONTROLS) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "\"%s\" lists %u controls together; the most is %d", text, controls->count,
                        CIR_MAX_BOUND_CONTROLS);
    }
    return true;
}

static bool check_ways(const void *value, CirError *error)
{
    const CirAxisSettings *settings = value;
    if (cir_axis_dimensions(settings) == 2 &&
        settings->negative.count + settings->positive.count > 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "an axis has either \"negative\" and \"positive\", or \"left\", "
                        "\"right\", \"up\" and \"down\"; make two axes of this one");
    }
    return true;
}

static bool check_axes(const CirBindingsFile *file, CirError *error)
{
    uint32_t value_count = 0;
    for (uint32_t i = 0; i < file->axes.count; i++) {
        const CirAxisDesc *axis = &CIR_ITEMS(file->axes)[i];
        bool is_valid = check_binding(&axis->name, &axis->settings.negative, error) &&
                        check_binding(&axis->name, &axis->settings.positive, error);
        for (uint32_t way = 0; way < CIR_WAY_COUNT; way++) {
            is_valid = is_valid && check_binding(&axis->name, &axis->settings.ways[way], error);
        }
        if (!is_valid) {
            return false;
        }
        value_count += cir_axis_dimensions(&axis->settings);
    }

    return value_count <= CIR_MAX_AXIS_VALUES ||
           cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                    "the axes have %u dimensions in all; the most is %d", value_count,
                    CIR_MAX_AXIS_VALUES);
}

static bool check_cursor(const CirBindingsFile *file, CirError *error)
{
    CirSuggestion suggestion = {.typed = cir_text(&file->cursor_axis)};
    bool is_found = suggestion.typed[0] == '\0';
    for (uint32_t i = 0; i < file->axes.count; i++) {
        const CirAxisDesc *axis = &CIR_ITEMS(file->axes)[i];
        if (cir_axis_dimensions(&axis->settings) == 2) {
            is_found |= strcmp(cir_text(&axis->name), suggestion.typed) == 0;
            cir_suggestion_offer(&suggestion, cir_text(&axis->name));
        }
    }

    return is_found || cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                                "the cursor_axis \"%s\" is no axis of two dimensions%s",
                                suggestion.typed, cir_suggestion_hint(&suggestion));
}

static bool check_file(const void *value, CirError *error)
{
    const CirBindingsFile *file = value;
    if (file->actions.count > CIR_MAX_ACTIONS) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE, "there are %u actions; the most is %d",
                        file->actions.count, CIR_MAX_ACTIONS);
    }

    for (uint32_t i = 0; i < file->actions.count; i++) {
        const CirActionDesc *action = &CIR_ITEMS(file->actions)[i];
        if (!check_binding(&action->name, &action->controls, error)) {
            return false;
        }
    }
    return check_axes(file, error) && check_cursor(file, error);
}

#define CONTROLS CIR_LIST_OF(&cir_type_control, .words = true)

static const CirField action_fields[] = {
    {CIR_FIELD(CirActionDesc, name, &cir_type_text), .doc = "What scripts call it."},
    {CIR_FIELD(CirActionDesc, controls, CONTROLS), .doc = "It is down while any of these is."},
};
static const CirType action_type = {CIR_STRUCT("action", CirActionDesc, action_fields)};

static const CirField settings_fields[] = {
    {CIR_FIELD(CirAxisSettings, negative, CONTROLS), .doc = "With one dimension: towards -1."},
    {CIR_FIELD(CirAxisSettings, positive, CONTROLS), .doc = "With one dimension: towards 1."},
    {CIR_FIELD_NAMED("left", CirAxisSettings, ways[CIR_WAY_LEFT], CONTROLS),
     .doc = "With two dimensions: x towards -1."},
    {CIR_FIELD_NAMED("right", CirAxisSettings, ways[CIR_WAY_RIGHT], CONTROLS),
     .doc = "With two dimensions: x towards 1."},
    {CIR_FIELD_NAMED("up", CirAxisSettings, ways[CIR_WAY_UP], CONTROLS),
     .doc = "With two dimensions: y towards 1."},
    {CIR_FIELD_NAMED("down", CirAxisSettings, ways[CIR_WAY_DOWN], CONTROLS),
     .doc = "With two dimensions: y towards -1."},
    {CIR_FIELD(CirAxisSettings, dead_zone, &cir_type_float), .min = 0, .max = 0.95,
     .doc = "How far a stick or trigger moves before it counts. The rest is stretched to fit."},
    {CIR_FIELD(CirAxisSettings, mouse_scale, &cir_type_float), .min = 0, .max = 1000,
     .doc = "What one unit of the mouse's motion, or one notch of its wheel, adds."},
};
static const CirType settings_type = {
    CIR_STRUCT("axis", CirAxisSettings, settings_fields),
    .defaults = &(const CirAxisSettings){.dead_zone = 0.2f, .mouse_scale = 1},
    .check = check_ways,
};

static const CirField axis_fields[] = {
    {CIR_FIELD(CirAxisDesc, name, &cir_type_text), .doc = "What scripts call it."},
    {CIR_FIELD(CirAxisDesc, settings, &settings_type), .doc = "What moves it."},
};
static const CirType axis_type = {CIR_STRUCT("named_axis", CirAxisDesc, axis_fields)};

static const CirField file_fields[] = {
    {CIR_FIELD(CirBindingsFile, actions, CIR_LIST_OF(&action_type, .keyed = true)),
     .doc = "Things that are down or up, each with its controls. At most 64."},
    {CIR_FIELD(CirBindingsFile, axes, CIR_LIST_OF(&axis_type, .keyed = true)),
     .doc = "Things that have a value. At most 16 dimensions in all."},
    {CIR_FIELD(CirBindingsFile, cursor_axis, &cir_type_text),
     .doc = "An axis of two dimensions that moves each player's own cursor."},
    {CIR_FIELD(CirBindingsFile, cursor_speed, &cir_type_float), .min = 0, .max = 100,
     .doc = "Of that cursor, in heights of the picture each second."},
};
static const CirType file_type = {
    CIR_STRUCT("input", CirBindingsFile, file_fields),
    .defaults = &(const CirBindingsFile){.cursor_speed = 1},
    .check = check_file,
};

const CirResourceType cir_bindings_resource = {
    .name = "input",
    .doc = "A game's actions and axes, and the controls that they are bound to.",
    .extensions = CIR_EXTENSIONS(".input"),
    .data = &file_type,
    .check = check_file,
};
