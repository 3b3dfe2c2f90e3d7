// ui/menu/navigation/navigation.h: works a menu with a mouse, a keyboard or a controller.
//
//     cir_menu_take_event(menu, event);          // For each event, while the menu is on top.
//     cir_menu_navigation_update(menu, seconds); // Each such frame, before cir_menu_tree_update.
//     cir_menu_let_go(menu);                     // When it is covered, or closes.
//
// What the player has done is then in the menu's queue of events. All of these accept a menu that
// has no widgets yet. Threads: the main one.
#pragma once

#include "cirrate/focus.h"
#include "ui/menu/menu.h"

// Positions are in pixels of the menu's view. False if nothing in the menu had a use for it.
bool cir_menu_take_event(CirMenu *menu, const CirEvent *event);

// Repeats what a controller holds, and keeps the focus on a widget that can be used.
void cir_menu_navigation_update(CirMenu *menu, float seconds);

// Forgets what is held and hovered, since the releases will go elsewhere. The focus stays.
void cir_menu_let_go(CirMenu *menu);

// Also scrolls the widget into view. False if it is of a kind that takes no focus, or is hidden,
// disabled or behind a dialog. With NULL, none has the focus until the player moves it.
bool cir_menu_focus(CirMenu *menu, CirWidget *widget);

// Does what Enter would if the widget had the focus. False if the player could not use it now.
bool cir_menu_activate(CirMenu *menu, CirWidget *widget);

// True while the focus is in a text field. `caret` is then where that is being typed, in pixels.
bool cir_menu_text_caret(CirMenu *menu, CirBox *caret);
