// ui/menu/widget.h: a live widget, and the table that a kind of widget fills in.
//
//     const CirWidgetKind cir_slider_kind = {
//         .attributes = &slider_type, // Its name is the element's, and its doc the kind's.
//         .value_type = &cir_type_float,
//         .parts = CIR_PARTS("track", "thumb"),
//         .is_focusable = true,
//         .measure = measure,
//         .paint = paint,
//         .handle = handle,
//     };
//
// Everything is in points from the menu's top left corner, after scrolling and mirroring. Nothing
// is worked out again until it is invalidated. Ownership: the menu's. A widget stays at its address
// until it is removed or the menu reloads. Threads: the main one.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "ui/menu/document.h"

typedef struct CirMenu CirMenu;
typedef struct CirMenuPainter CirMenuPainter;
typedef struct CirWidget CirWidget;
typedef struct CirWidgetInput CirWidgetInput; // See ui/menu/navigation/.
typedef struct CirWidgetCache CirWidgetCache;

typedef enum CirWidgetChildren {
    CIR_CHILDREN_NONE,
    CIR_CHILDREN_ANY,
    CIR_CHILDREN_TEMPLATE, // They are written, but made only by cir_widget_instantiate.
} CirWidgetChildren;

#define CIR_NO_ATTRIBUTES(kind_name) .kind = CIR_KIND_STRUCT, .name = (kind_name), .size = 1
#define CIR_PARTS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Any callback may be NULL.
typedef struct CirWidgetKind {
    const CirType *attributes; // A struct, which may be CIR_NO_ATTRIBUTES.
    const CirType *value_type; // Bool, int, float or text. NULL: whichever the value looks like.
    uint32_t state_size;       // Of CirWidget.state, which starts as zeros.
    const char *const *parts;  // What `::part` may name in a selector.
    CirWidgetChildren children;
    const char *only_child;  // The one kind that may be written inside it. NULL: any.
    const char *only_parent; // The one kind that it may be written in. NULL: any.
    CirFlow flow;            // Unless a style says otherwise.
    bool is_focusable;
    bool scrolls[2]; // On each axis: children get all the room they want, and are clipped.

    // Changes the style that the rules start from.
    void (*set_defaults)(CirStyle *style);

    // Runs once its children exist. False when memory runs out; `destroy` runs all the same.
    bool (*create)(CirWidget *widget);
    void (*destroy)(CirWidget *widget);

    // After a reload, takes what should last from the widget that it replaces, which is of the same
    // kind and is destroyed next. The value, the scroll and the focus have been carried already.
    void (*carry)(CirWidget *widget, CirWidget *old);

    // Its value or an attribute has been set, by anyone. The value's name is "value".
    void (*changed)(CirWidget *widget, CirName attribute);

    // Runs before layout in each frame, while `is_awake`.
    void (*update)(CirWidget *widget, float seconds);

    // The size of its content, without padding. `room` may be infinite. NULL: that of its children,
    // or of its text if it has none.
    CirVec2 (*measure)(CirWidget *widget, CirVec2 room);

    // Gives each shown child to cir_widget_place. It may add, remove and set its own descendants.
    // NULL: cir_widget_arrange_children.
    void (*arrange)(CirWidget *widget, CirBox content);

    // Under its background, and not clipped to itself.
    void (*paint_under)(CirWidget *widget, CirMenuPainter *painter);

    // Over its background and under its children. NULL: its text, if it has any.
    void (*paint)(CirWidget *widget, CirMenuPainter *painter);

    // Over its children, and not clipped to itself.
    void (*paint_over)(CirWidget *widget, CirMenuPainter *painter);

    // Where the focus is within it, for navigation. NULL: its box.
    CirBox (*focus_box)(const CirWidget *widget);

    // True if it takes the input.
    bool (*handle)(CirWidget *widget, const CirWidgetInput *input);
} CirWidgetKind;

struct CirWidget {
    CirMenu *menu;
    const CirWidgetKind *kind;
    const CirMenuNode *node; // Never NULL: one made by cir_widget_add has a blank one.
    CirWidget *parent;
    CirWidget *first_child;
    CirWidget *last_child;
    CirWidget *previous;
    CirWidget *next;

    // Read these, and change them with the functions below.
    CirWidgetCommon common;
    const void *attributes; // Of `kind->attributes`.
    CirAny value;           // Text lasts until the value changes.
    uint32_t states;        // CirWidgetState.
    CirStyle style;         // As of now, part of the way through any transition.
    CirBox box;             // Its border's outer edge.
    CirVec2 content_size;   // How far its children reach.

    // A kind writes these, and then invalidates.
    void *state;
    CirVec2 scroll;  // How far its children have moved towards their start.
    int32_t row;     // In a list, which row this and all inside it show. Otherwise -1.
    bool is_overlay; // Out of the flow, over all else, unclipped, and anchored to the whole menu.
    bool is_awake;   // Set it with cir_widget_set_awake.

    CirWidgetCache *cache;
};

// Reads the attribute `value` as a kind takes it. Text is not copied.
bool cir_widget_parse_value(const CirWidgetKind *kind, const char *text, CirAny *value,
                            CirError *error);

// The built-in kinds and then the controls, in turn; NULL past the end.
const CirWidgetKind *cir_widget_kind_at(uint32_t index);
const CirWidgetKind *cir_widget_kind_find(CirName name);

extern const CirWidgetKind cir_menu_kind;
extern const CirWidgetKind cir_row_kind;
extern const CirWidgetKind cir_column_kind;
extern const CirWidgetKind cir_stack_kind;
extern const CirWidgetKind cir_panel_kind;
extern const CirWidgetKind cir_spacer_kind;
extern const CirWidgetKind cir_label_kind;
extern const CirWidgetKind cir_image_kind;
extern const CirWidgetKind cir_progress_kind;

// Ended by NULL. In ui/menu/widgets/kinds.c.
extern const CirWidgetKind *const cir_control_kinds[];

// The tree.

// Each appends a child, and gives NULL after reporting that memory or the limits have run out.
// `classes` must outlive the widget, and may be NULL. The kind need not be a listed one.
CirWidget *cir_widget_add(CirWidget *parent, const CirWidgetKind *kind, const char *classes);
CirWidget *cir_widget_instantiate(CirWidget *parent, const CirMenuNode *node);

// With all inside it, and their events. Accepts NULL.
void cir_widget_remove(CirWidget *widget);

// The one after `widget` in the order written, going into it only if `enters`. NULL after the last
// one inside `root`.
CirWidget *cir_widget_following(const CirWidget *widget, const CirWidget *root, bool enters);

// Looks at `root` too. NULL if none has the id.
CirWidget *cir_widget_find(CirWidget *root, CirName id);

// True for `outer` itself.
bool cir_widget_is_inside(const CirWidget *widget, const CirWidget *outer);

// It, and all around it, are `visible`.
bool cir_widget_is_shown(const CirWidget *widget);

// Its parent placed it in that parent's latest arrangement.
bool cir_widget_is_placed(const CirWidget *widget);

// Changing it. Setting what is there already invalidates nothing.

// Sets the value, an argument, a style key, or a common or own attribute, converting as
// cir_any_store does. Text is copied, and is never translated or read as markup. No event follows.
bool cir_widget_set(CirWidget *widget, CirName attribute, CirAny value, CirError *error);

// The same names. False if it has no such attribute, or that is no plain value.
bool cir_widget_get(const CirWidget *widget, CirName attribute, CirAny *value, CirError *error);

// Sets `text` to a phrase, which is translated and may hold markup, as if it had been written.
bool cir_widget_set_phrase(CirWidget *widget, const char *phrase, CirError *error);

// For the player's own changes: sets the value and, if that differs, queues CIR_MENU_CHANGE.
void cir_widget_change(CirWidget *widget, CirAny value);

void cir_widget_set_visible(CirWidget *widget, bool is_visible);
void cir_widget_set_state(CirWidget *widget, CirWidgetState state, bool is_on);
void cir_widget_set_awake(CirWidget *widget, bool is_awake);

// Queues an event for the menu's owner.
void cir_widget_emit(CirWidget *widget, CirMenuEventKind kind);

// Each includes those before it.
typedef enum CirWidgetChange {
    CIR_CHANGED_LOOK,
    CIR_CHANGED_ARRANGEMENT, // Its children move, as when it scrolls, but its size stays.
    CIR_CHANGED_SIZE,
} CirWidgetChange;

void cir_widget_invalidate(CirWidget *widget, CirWidgetChange change);

// Style and layout, for a kind's callbacks.

// The style of `::part`, which inherits from the widget. `states` are the part's own, as in
// `list::row:selected`.
CirStyle cir_widget_part_style(const CirWidget *widget, const char *part, uint32_t states);

// Whether its start is on the right.
bool cir_widget_is_mirrored(const CirWidget *widget);

// Flips `box` within the widget's own, if that is mirrored.
CirBox cir_widget_mirror(const CirWidget *widget, CirBox box);

// Its box without border and padding.
CirBox cir_widget_content(const CirWidget *widget);

// What can be seen of its box, inside all that clips it.
CirBox cir_widget_seen_box(const CirWidget *widget);

// The size that it wants, with border and padding but no margin. Cached.
CirVec2 cir_widget_measure(CirWidget *widget, CirVec2 room);

// Sets its box, and arranges what is inside.
void cir_widget_place(CirWidget *widget, CirBox box);

// The usual flex layout, which also sets `content_size`, keeps `scroll` in range and applies it.
CirVec2 cir_widget_measure_children(CirWidget *widget, CirVec2 room);
void cir_widget_arrange_children(CirWidget *widget, CirBox content);
