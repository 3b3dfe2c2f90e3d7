// ui/menu/menu.h: one live menu: its widgets, its events, and the quads that it was painted into.
//
//     CirMenu *menu = cir_menu_tree_create(context, cir_name("shop.menu"));
//     cir_menu_tree_update(menu, &(CirMenuView){.size = {{1280, 720}}}, seconds); // Each frame.
//
// An update follows edits of the menu and its styles, and a change of language. With nothing
// changed, it only compares a few numbers. Threads: the main one.
#pragma once

#include "draw/canvas.h"
#include "ui/menu/widget.h"

typedef struct CirMenuCache CirMenuCache;

typedef struct CirMenuEvent {
    CirMenuEventKind kind;
    CirWidget *widget;
} CirMenuEvent;

// What a menu is drawn on.
typedef struct CirMenuView {
    CirVec2 size;        // In pixels.
    float display_scale; // The display's pixels for a point, from its DPI. 0: 1.
    float zoom;          // The player's own choice, on top of all else. 0: 1.
    CirVec4 share;       // Left, top, width and height of its part, as fractions. Empty: the whole.
} CirMenuView;

typedef CIR_ARRAY(CirWidget *) CirWidgets;

// How often each kind of work has been done.
typedef struct CirMenuCounts {
    uint64_t styles;
    uint64_t measures;
    uint64_t layouts;
    uint64_t paints;
    uint64_t painted_widgets;
} CirMenuCounts;

struct CirMenu {
    CirContext *context;
    CirName name;
    const CirMenuDocument *document; // Its own copy. NULL, as is `root`, until the file is good.
    CirWidget *root;
    uint32_t generation; // Goes up each time that the widgets are made anew.

    CirVec2 size;  // In points.
    CirVec4 share; // The part of that which the root fills, as fractions.
    float scale;   // Pixels for a point.
    bool is_mirrored;

    // Navigation writes these, and the states that go with them. One turns NULL when its widget is
    // removed, and `focused` follows its widget through a reload.
    CirWidget *focused;
    CirWidget *hovered;
    CirWidget *pressed;
    struct CirMenuNavigation *navigation; // One block of the heap, which is freed with the menu.

    CirWidgets bound;    // Those whose node has bindings or a `bind`.
    CirWidgets overlays; // Those that are shown, the lowest first, as of the last layout.
    CirCanvasList list;  // For cir_canvas_show_list.
    CirMenuCounts counts;
    CirMenuCache *cache;

    // The owner's. Called for each widget that a kind has made or given another row during layout,
    // through cir_widget_rebind, so that it is never seen with stale values. May be NULL.
    void (*bind)(void *owner, CirWidget *widget);
    void *owner;
};

// Waits for the file. If that is missing or broken, which is reported, the menu is empty until it
// is mended. NULL only when memory runs out.
CirMenu *cir_menu_tree_create(CirContext *context, CirName name);

// Accepts NULL.
void cir_menu_tree_destroy(CirMenu *menu);

// The next version of the file, if one has come that is not yet taken or refused. Else NULL.
const CirMenuDocument *cir_menu_tree_pending(const CirMenu *menu);

// Keeps the present widgets in place of that version.
void cir_menu_tree_refuse(CirMenu *menu);

// Takes the latest version now, even one that was refused, so that its bindings can be set before
// it is first painted.
void cir_menu_tree_reload(CirMenu *menu);

// Reloads, runs transitions and awake widgets, and styles, lays out and paints what has changed.
void cir_menu_tree_update(CirMenu *menu, const CirMenuView *view, float seconds);

// Only styles and lays out, so that boxes are right between one input and the next.
void cir_menu_tree_settle(CirMenu *menu);

// Hiding the root starts its transition to `:hidden`. This is true until that has ended.
bool cir_menu_tree_is_seen(const CirMenu *menu);

// Takes the oldest event. False if there is none.
bool cir_menu_tree_next_event(CirMenu *menu, CirMenuEvent *event);

// The topmost shown widget at a point, which is in points. NULL if that is only the root.
CirWidget *cir_menu_tree_hit(const CirMenu *menu, CirVec2 point);

// Has the owner set the bindings of `widget` and all inside it.
void cir_widget_rebind(CirWidget *widget);
