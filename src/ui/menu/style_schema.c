// The keys of a style, and the compiled form of a `.style` file: see style.h.
#include "ui/menu/style.h"
#include "ui/menu/style_values.h"
#include "ui/sprites/atlas.h"
#include "ui/text/font.h"

static const CirType flow_type = {CIR_ENUM("flow", "column", "row", "stack")};
static const CirType align_type = {CIR_ENUM("align", "auto", "start", "center", "end", "stretch")};
static const CirType justify_type = {
    CIR_ENUM("justify", "start", "center", "end", "between", "evenly")};
static const CirType anchor_type = {CIR_ENUM("anchor", "none", "top_left", "top", "top_right",
                                             "left", "center", "right", "bottom_left", "bottom",
                                             "bottom_right", "fill")};
static const CirType text_align_type = {CIR_ENUM("text_align", "start", "center", "end")};
static const CirType overflow_type = {CIR_ENUM("text_overflow", "wrap", "ellipsis", "overflow")};
static const CirType mirror_type = {CIR_ENUM("mirror", "auto", "never")};

#define LAYOUT(member, type) CIR_FIELD_NAMED(#member, CirStyle, layout.member, type)
#define LOOK(member, type) CIR_FIELD_NAMED(#member, CirStyle, look.member, type)
#define LENGTH(key, member) CIR_FIELD_NAMED(key, CirStyle, layout.member, &cir_type_style_length)
#define COLOR(member) LOOK(member, &cir_type_style_color), .max = 1000
#define POINTS .max = CIR_MOST_POINTS
#define SIGNED_POINTS .min = -CIR_MOST_POINTS, .max = CIR_MOST_POINTS

static const CirField style_fields[] = {
    {LAYOUT(flow, &flow_type), .doc = "Whether its children go down, across, or over one another."},
    {CIR_FIELD_NAMED("wrap", CirStyle, layout.wraps, &cir_type_bool),
     .doc = "A row goes on to another line when it is full."},
    {LAYOUT(gap, &cir_type_float), POINTS, .doc = "Between its children, and between lines."},
    {LAYOUT(justify, &justify_type),
     .doc = "Where spare room leaves its children, along the flow."},
    {LAYOUT(align, &align_type),
     .doc = "Where its children lie across the flow. `auto` stretches."},
    {LAYOUT(align_self, &align_type), .doc = "Stands in for its parent's `align`."},
    {LAYOUT(anchor, &anchor_type),
     .doc = "Takes it out of the flow, and pins it to this part of its parent."},
    {LAYOUT(offset, &cir_type_vec2), SIGNED_POINTS,
     .doc = "Moves it right and down from its place."},
    {LAYOUT(grow, &cir_type_float), .max = 1000, .doc = "Its share of the spare room in the flow."},
    {LAYOUT(shrink, &cir_type_float), .max = 1000,
     .doc = "How readily it gives way when room is short. 0: never."},
    {LAYOUT(padding, &cir_type_style_edges), POINTS, .doc = "Inside its border."},
    {LAYOUT(margin, &cir_type_style_edges), SIGNED_POINTS, .doc = "Outside its border."},
    {LENGTH("width", size[0]), .doc = "With its padding and border."},
    {LENGTH("height", size[1]), .doc = "With its padding and border."},
    {LENGTH("min_width", min_size[0]), .doc = "The least that it takes."},
    {LENGTH("min_height", min_size[1]), .doc = "The least that it takes."},
    {LENGTH("max_width", max_size[0]), .doc = "The most that it takes."},
    {LENGTH("max_height", max_size[1]), .doc = "The most that it takes."},
    {LAYOUT(mirror, &mirror_type),
     .doc = "`never` keeps its inside left to right in every language. Inherited."},
    {CIR_FIELD(CirStyle, clip, &cir_type_bool), .doc = "Hides what reaches past its border."},

    {COLOR(background), .doc = "Fills its box."},
    {CIR_FIELD(CirStyle, background_image, &cir_type_sprite),
     .doc = "An image or a sprite, stretched over the background."},
    {CIR_FIELD(CirStyle, slice, &cir_type_style_edges), .max = 16384,
     .doc = "The texels at its image's edges that do not stretch. 0: the sprite's own."},
    {COLOR(tint), .doc = "Multiplies its image."},
    {CIR_FIELD(CirStyle, pixel_art, &cir_type_bool),
     .doc = "Shows an image's texels as squares. Inherited."},
    {LAYOUT(border_width, &cir_type_float), POINTS, .doc = "The same on each side."},
    {COLOR(border_color), .doc = "Of its border."},
    {LOOK(radius, &cir_type_float), POINTS, .doc = "Rounds its corners."},
    {LOOK(shadow, &cir_type_float), .max = 1000, .doc = "How far its box's shadow is blurred."},
    {COLOR(shadow_color), .doc = "Of that shadow."},

    {COLOR(color), .doc = "Of its text. Inherited."},
    {COLOR(text_shadow), .doc = "Of a shadow that keeps its text legible over a game. Inherited."},
    {COLOR(accent), .doc = "Of what is filled, ticked or chosen: the colour `accent`. Inherited."},
    {LAYOUT(font, &cir_type_font),
     .doc = "A font file, or the built-in `sans` or `mono`. Inherited."},
    {LAYOUT(font_size, &cir_type_float), .min = 1, .max = 1000, .doc = "In points. Inherited."},
    {LAYOUT(text_align, &text_align_type), .doc = "Where lines of text lie. Inherited."},
    {LAYOUT(text_overflow, &overflow_type), .doc = "What a line that is too long does. Inherited."},

    {LOOK(opacity, &cir_type_float), .max = 1, .doc = "Fades it, and all inside it."},
    {LOOK(shift, &cir_type_vec2), SIGNED_POINTS,
     .doc = "Moves its picture, but not its place. For transitions."},
    {CIR_FIELD(CirStyle, transition, &cir_type_float), .max = 60,
     .doc = "The seconds that it takes to reach these colours, `opacity`, `shift`, `radius` and "
            "`shadow`."},
};

_Static_assert(CIR_COUNT(style_fields) < 64, "a patch has one bit for each key");

static const CirStyle style_defaults = {
    .layout = {.font_size = 16, .shrink = 1},
    .look = {.color = {{1, 1, 1, 1}},
             .accent = {{0.1F, 0.35F, 0.9F, 1}},
             .tint = {{1, 1, 1, 1}},
             .shadow_color = {{0, 0, 0, 0.5F}},
             .opacity = 1},
};

const CirType cir_style_type = {CIR_STRUCT("style", CirStyle, style_fields),
                                .defaults = &style_defaults};

static const CirField patch_fields[] = {
    {CIR_FIELD_NAMED("first_keys", CirStylePatch, keys[0], &cir_type_uint), .derived = true},
    {CIR_FIELD_NAMED("last_keys", CirStylePatch, keys[1], &cir_type_uint), .derived = true},
    {CIR_FIELD(CirStylePatch, values, &cir_style_type), .derived = true},
};

const CirType cir_style_patch_type = {CIR_STRUCT("patch", CirStylePatch, patch_fields)};

static const CirField step_fields[] = {
    {CIR_FIELD(CirSelectorStep, kind, &cir_type_name), .derived = true},
    {CIR_FIELD(CirSelectorStep, id, &cir_type_name), .derived = true},
    {CIR_FIELD(CirSelectorStep, classes, CIR_LIST_OF(&cir_type_name)), .derived = true},
    {CIR_FIELD(CirSelectorStep, states, &cir_type_uint), .derived = true},
};

static const CirType step_type = {CIR_STRUCT("step", CirSelectorStep, step_fields)};

static const CirField rule_fields[] = {
    {CIR_FIELD(CirStyleRule, steps, CIR_LIST_OF(&step_type)), .derived = true},
    {CIR_FIELD(CirStyleRule, part, &cir_type_name), .derived = true},
    {CIR_FIELD(CirStyleRule, part_states, &cir_type_uint), .derived = true},
    {CIR_FIELD(CirStyleRule, patch, &cir_style_patch_type), .derived = true},
};

static const CirType rule_type = {CIR_STRUCT("rule", CirStyleRule, rule_fields)};

static const CirField sheet_fields[] = {
    {CIR_FIELD(CirStyleSheet, rules, CIR_LIST_OF(&rule_type)), .derived = true},
};

static const CirType sheet_type = {CIR_STRUCT("style sheet", CirStyleSheet, sheet_fields)};

static bool check_sheet(const void *data, CirError *error)
{
    const CirStyleSheet *sheet = data;
    for (uint32_t i = 0; i < sheet->rules.count; i++) {
        if (CIR_ITEMS(sheet->rules)[i].steps.count == 0) {
            return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "a rule has no selector");
        }
    }
    return true;
}

const CirResourceType cir_style_resource = {
    .name = "style",
    .doc = "Rules for how the widgets of menus look and are laid out.",
    .extensions = CIR_EXTENSIONS(".style"),
    .data = &sheet_type,
    .is_local = true,
    .check = check_sheet,
};
