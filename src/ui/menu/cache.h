// ui/menu/cache.h: what the files of the tree remember and tell each other. No kind needs it.
#pragma once

#include "asset/assets.h"
#include "base/context.h"
#include "base/number_text.h"
#include "ui/menu/menu.h"

// An attribute or an argument that has been set since the widget was made.
typedef struct CirWidgetSetting {
    CirName name;
    CirAny value; // Its text is in `text`.
    CirBuffer text;
    bool is_phrase;
} CirWidgetSetting;

// The size that a widget's content takes, with its frame, at one width.
typedef struct CirMeasurement {
    float width;
    CirVec2 size;
    bool is_known;
} CirMeasurement;

// Where a parent's layout is putting a child: from the start of its content, and not mirrored.
typedef struct CirFlexSlot {
    CirVec2 position;
    CirVec2 size;
    float least; // Along the flow.
    float most;
} CirFlexSlot;

typedef struct CirTransition {
    CirStyleLook from;
    CirStyleLook to;
    float elapsed;
    bool is_running;
} CirTransition;

// Where the quads of a widget, and of all inside it, lie among its parent's.
typedef struct CirPaintedRange {
    uint32_t offset;
    uint32_t count;
    uint64_t pass;        // That last painted the widget, and did not just copy it.
    uint64_t parent_pass; // If the parent's `pass` is another, it has since left this widget out.
} CirPaintedRange;

struct CirWidgetCache {
    CirName kind_name;
    uint32_t depth;
    bool is_created; // Its kind's `create` has run.
    bool is_written; // It is one element of the document, and no copy of a template.

    CIR_ARRAY(CirName) classes;
    CIR_ARRAY(CirWidgetSetting) settings;
    CirStylePatch *overrides; // The style keys that have been set. May be NULL.
    CirBuffer value_text;
    CirBuffer markup;
    bool has_markup;

    bool is_styled;
    bool needs_style; // With all inside it.
    bool has_unstyled_inside;
    bool is_leaving; // No longer visible, but on its way to `:hidden`.
    CirTransition transition;

    CirMeasurement measurements[3]; // With no limit, and at the last two widths.
    CirFlexSlot slot;
    bool is_placed; // By its parent's latest arrangement.
    bool is_arranging;
    bool needs_arranging;
    bool has_unarranged_inside;
    bool is_listed_overlay;

    CirPaintedRange painted;
    bool needs_paint; // With all inside it.
    bool has_unpainted_inside;

    CirWidget *counterpart; // In the other tree, during a reload.
    CirWidget *next_alike;
};

typedef struct CirMenuSheet {
    CirResource *resource;
    uint32_t version;
} CirMenuSheet;

struct CirMenuCache {
    CirResource *resource;
    uint32_t taken_version;
    uint32_t seen_version; // Taken or refused.
    CirBuffer document;
    CIR_ARRAY(CirMenuSheet) sheets; // The weakest first.

    uint32_t widget_count;
    CirWidgets awake;
    CirWidgets moving; // Those in a transition.
    CIR_ARRAY(CirMenuEvent) events;
    CirCanvasQuads earlier_quads; // Takes turns with the list's, which are copied from it.

    // What the last layout and picture were made with.
    uint32_t locale_version;
    uint32_t typesetter_version;
    uint32_t sprites_version;

    bool is_reloading; // So new widgets make no entrance.
    bool needs_paint;
    bool has_reported_limit;
};

// Whether a widget has a part in the layout and the picture, if its parent has.
static inline bool cir_widget_is_present(const CirWidget *widget)
{
    return widget->common.visible || widget->cache->is_leaving;
}

static inline bool cir_widget_clips(const CirWidget *widget)
{
    return widget->style.clip || widget->kind->scrolls[0] || widget->kind->scrolls[1];
}

// menu.c

// Only the first is reported, since it would recur in every frame.
void cir_menu_report_limit(CirMenu *menu, const char *message);

// tree.c

CirWidget *cir_widget_create_root(CirMenu *menu, const CirMenuNode *node);

// Reports it if memory runs out.
bool cir_widgets_add(CirWidgets *widgets, CirWidget *widget);
void cir_widgets_remove(CirWidgets *widgets, const CirWidget *widget);

// value.c

// Whether the two are the same in type and value.
bool cir_menu_values_equal(const CirAny *first, const CirAny *second);

// Converts for a field, by its type's own text form if it has one, into `field->size` bytes.
bool cir_menu_value_store(const CirAny *value, const CirField *field, void *stored,
                          CirError *error);

// Gives text for any scalar, which may be in `digits`. NULL for other values.
const char *cir_menu_value_text(const CirAny *value, CirNumberText *digits);

// Whichever of a bool, a number and text that it looks like.
CirAny cir_menu_value_guess(const char *text);

// Converts to `type`; or, if that is NULL, to whichever of a bool, a number and text is nearest.
bool cir_menu_value_convert(const CirType *type, const char *name, CirAny *value,
                            CirNumberText *digits, CirError *error);

// cascade.c

void cir_widget_invalidate_style(CirWidget *widget);
void cir_menu_restyle(CirMenu *menu);

// transition.c

// Has the widget's look go to `target`, at once or over its style's `transition`.
void cir_transition_start(CirWidget *widget, const CirStyleLook *target);
void cir_transitions_advance(CirMenu *menu, float seconds);

// layout.c

// `whole` is what percentages are of. Both include the frame, and keep within the style's limits.
float cir_widget_wanted_width(CirWidget *widget, float whole, float room);
float cir_widget_wanted_height(CirWidget *widget, float whole, float width);

// Keeps a length on one axis within the style's limits.
float cir_widget_limit(const CirWidget *widget, int axis, float length, float whole);

// Its box without its border: what it clips to.
CirBox cir_widget_inside(const CirWidget *widget);

// False if nothing needed it.
bool cir_menu_lay_out(CirMenu *menu);

// flex.c

// Places an overlay within the whole menu.
void cir_widget_place_overlay(CirWidget *widget);

// paint.c

// Paints what has changed, and copies the rest from the list as it was.
void cir_menu_paint(CirMenu *menu);

// carry.c

// Gives the widgets under `menu->root` what should last of those under `old_root`.
void cir_menu_carry(CirMenu *menu, CirWidget *old_root);
