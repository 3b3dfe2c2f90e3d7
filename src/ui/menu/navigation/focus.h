// ui/menu/navigation/focus.h: which widget has the focus, and where it can go.
#pragma once

#include "ui/menu/navigation/input.h"

enum {
    CIR_MENU_MAX_OPEN_DIALOGS = 8
};

// Where the focus was when a dialog opened. Either may have been removed since, so these are only
// compared with live widgets, and never followed.
typedef struct CirFocusReturn {
    const CirWidget *scope;
    const CirWidget *focused;
} CirFocusReturn;

// Zero is a menu that has had no focus yet.
typedef struct CirFocusHistory {
    CirFocusReturn returns[CIR_MENU_MAX_OPEN_DIALOGS];
    uint32_t return_count;
    const CirWidget *scope; // As of the last mending.
    uint32_t generation;    // The menu's, likewise.
    CirBox last_box;        // Of the focus.
    bool had_focus;
} CirFocusHistory;

// The topmost open dialog or drop-down list, or else the root: the pointer reaches nothing else.
CirWidget *cir_pointer_scope(const CirMenu *menu);

// The same for the focus, which stays with a drop-down while its list is open.
CirWidget *cir_focus_scope(const CirMenu *menu);

// Shown, enabled, on a page that is open, and not behind a dialog.
bool cir_widget_is_usable(const CirWidget *widget);

bool cir_widget_can_focus(const CirWidget *widget);

// The part of a widget that stands for it when it has the focus.
CirBox cir_widget_focus_box(const CirWidget *widget);

// `widget` may be NULL.
void cir_focus_give(CirMenu *menu, CirWidget *widget);

// Scrolls all that is around the focus until that shows.
void cir_focus_reveal(CirMenu *menu);

// Moves it for an arrow, or to the next or the previous. False if there is nowhere to go.
bool cir_focus_move(CirMenu *menu, CirMenuCommand command, bool may_wrap);

// Moves it into a dialog that has opened, back out of one that has closed, and off a widget that
// can no longer have it.
void cir_focus_mend(CirMenu *menu, CirFocusHistory *history);
