// ui/menu/style.h: how a widget looks and is laid out, and the `.style` files that say so.
//
//     "button" = { padding = [6 14] background = "#39424e" radius = 4 transition = 0.1 }
//     "button:hover, button:focus" = { background = "#4d6a94" }
//     "dialog slider.wide::thumb" = { width = 20 }
//
// Lengths are points, which a menu scales to pixels. Left and right swap in a mirrored menu.
#pragma once

#include "cirrate/module.h"

// What a selector can ask with `:name`.
typedef enum CirWidgetState {
    CIR_WIDGET_HOVER = 1 << 0,
    CIR_WIDGET_FOCUS = 1 << 1,
    CIR_WIDGET_PRESSED = 1 << 2,
    CIR_WIDGET_DISABLED = 1 << 3, // Follows `enabled`, of the widget and of all around it.
    CIR_WIDGET_CHECKED = 1 << 4,
    CIR_WIDGET_SELECTED = 1 << 5,
    CIR_WIDGET_OPEN = 1 << 6,
    CIR_WIDGET_EDITING = 1 << 7,
    CIR_WIDGET_HIDDEN = 1 << 8, // What a widget appears from, and disappears to.
} CirWidgetState;

// In the order of those bits, and ended by NULL.
extern const char *const cir_widget_state_names[];

typedef struct CirBox {
    float x;
    float y;
    float width;
    float height;
} CirBox;

typedef struct CirEdges {
    float top;
    float right;
    float bottom;
    float left;
} CirEdges;

typedef enum CirLengthUnit {
    CIR_LENGTH_AUTO,
    CIR_LENGTH_POINTS,
    CIR_LENGTH_PERCENT,
} CirLengthUnit;

typedef struct CirLength {
    float amount;
    CirLengthUnit unit;
} CirLength;

typedef enum CirFlow {
    CIR_FLOW_COLUMN,
    CIR_FLOW_ROW,
    CIR_FLOW_STACK,
} CirFlow;

typedef enum CirFlexAlign {
    CIR_FLEX_AUTO,
    CIR_FLEX_START,
    CIR_FLEX_CENTER,
    CIR_FLEX_END,
    CIR_FLEX_STRETCH,
} CirFlexAlign;

typedef enum CirJustify {
    CIR_JUSTIFY_START,
    CIR_JUSTIFY_CENTER,
    CIR_JUSTIFY_END,
    CIR_JUSTIFY_BETWEEN,
    CIR_JUSTIFY_EVENLY,
} CirJustify;

// After the first, three rows of three.
typedef enum CirAnchor {
    CIR_ANCHOR_NONE,
    CIR_ANCHOR_TOP_LEFT,
    CIR_ANCHOR_TOP,
    CIR_ANCHOR_TOP_RIGHT,
    CIR_ANCHOR_LEFT,
    CIR_ANCHOR_CENTER,
    CIR_ANCHOR_RIGHT,
    CIR_ANCHOR_BOTTOM_LEFT,
    CIR_ANCHOR_BOTTOM,
    CIR_ANCHOR_BOTTOM_RIGHT,
    CIR_ANCHOR_FILL,
} CirAnchor;

typedef enum CirStyleTextAlign {
    CIR_STYLE_TEXT_START,
    CIR_STYLE_TEXT_CENTER,
    CIR_STYLE_TEXT_END,
} CirStyleTextAlign;

typedef enum CirStyleOverflow {
    CIR_STYLE_WRAP,
    CIR_STYLE_ELLIPSIS,
    CIR_STYLE_OVERFLOW,
} CirStyleOverflow;

typedef enum CirMirroring {
    CIR_MIRROR_AUTO,
    CIR_MIRROR_NEVER,
} CirMirroring;

// The part of a style that sizes and places things. It has no padding, so it compares as bytes.
typedef struct CirStyleLayout {
    CirName font;
    float font_size;
    CirStyleTextAlign text_align;
    CirStyleOverflow text_overflow;
    CirMirroring mirror;
    CirFlow flow;
    bool wraps;
    bool unused[3];
    CirJustify justify;
    CirFlexAlign align;
    CirFlexAlign align_self;
    CirAnchor anchor;
    CirVec2 offset;
    float gap;
    float grow;
    float shrink;
    float border_width;
    CirEdges padding;
    CirEdges margin;
    CirLength size[2]; // Width, then height.
    CirLength min_size[2];
    CirLength max_size[2];
} CirStyleLayout;

// A colour with this alpha stands for a shade of `accent`, until cir_style_resolve_accent. Its red
// goes from 0 for black, through 1 for the accent itself, to 2 for white.
#define CIR_ACCENT_ALPHA 1000.0F

// The part that a transition blends: all floats. Colours are linear.
typedef struct CirStyleLook {
    CirVec4 background;
    CirVec4 border_color;
    CirVec4 color;
    CirVec4 accent;
    CirVec4 tint;
    CirVec4 shadow_color;
    CirVec4 text_shadow;
    float shadow;
    CirVec2 shift;
    float radius;
    float opacity;
} CirStyleLook;

typedef struct CirStyle {
    CirStyleLayout layout;
    CirStyleLook look;
    CirName background_image;
    CirEdges slice;
    float transition;
    bool clip;
    bool pixel_art;
} CirStyle;

// Some of a style's keys. Bit N of `keys` says that field N of cir_style_type is given.
typedef struct CirStylePatch {
    uint32_t keys[2];
    CirStyle values;
} CirStylePatch;

// One word of a selector, such as `button.big:hover`. A name of 0 matches any.
typedef struct CirSelectorStep {
    CirName kind;
    CirName id;
    CIR_LIST(CirName) classes;
    uint32_t states;
} CirSelectorStep;

typedef struct CirStyleRule {
    CIR_LIST(CirSelectorStep) steps; // Each lies somewhere inside the one before. Never empty.
    CirName part;
    uint32_t part_states;
    CirStylePatch patch;
} CirStyleRule;

typedef struct CirStyleSheet {
    CIR_LIST(CirStyleRule) rules; // The weakest first.
} CirStyleSheet;

extern const CirType cir_style_type; // Its fields are the keys.
extern const CirType cir_style_patch_type;
extern const CirResourceType cir_style_resource;

// Notes that `key`, a field of cir_style_type, is given.
void cir_style_patch_mark(CirStylePatch *patch, const CirField *key);

void cir_style_apply(CirStyle *style, const CirStylePatch *patch);

// Once all patches have been applied. `inherited` is the accent from before them.
void cir_style_resolve_accent(CirStyle *style, CirVec4 inherited);

// The style that rules start from: the defaults, with what is inherited. `parent` may be NULL.
CirStyle cir_style_inherit(const CirStyle *parent);

// `whole` is what a percentage is of, and may be infinite. Gives `otherwise` for `auto`.
float cir_length_resolve(CirLength length, float whole, float otherwise);

static inline bool cir_box_contains(CirBox box, CirVec2 point)
{
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

CirBox cir_box_inset(CirBox box, CirEdges edges);
CirBox cir_box_intersect(CirBox first, CirBox second);
