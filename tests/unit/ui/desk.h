// A menu on a view of 640 by 480, one pixel to a point, and a player's hands to work it with.
//
//     desk_open("<button id='go' text='Go'/>");
//     desk_key(CIR_KEY_ENTER);
//     assert_events("click go");
//
// All such tests share one engine, which starts with the first of them.
#pragma once

#include "support/level.h"
#include "ui/menu/navigation/navigation.h"

// Opens a menu that is a column of these widgets, 400 wide, in place of the last.
CirMenu *desk_open(const char *widgets);
CirMenu *desk_open_in(const char *language, const char *widgets);

// Saves the open menu's file with other widgets, and waits for it to reload.
void desk_edit(const char *widgets);

CirContext *desk_context(void);
size_t desk_allocation_count(void);

// Takes the first error that has been reported, and fails if there is none.
CirError desk_take_error(void);

CirWidget *desk_widget(const char *id);
void desk_set(const char *id, const char *attribute, CirAny value);

// A point of a widget's box, as shares of its width and height.
CirVec2 desk_point(const char *id, float across, float down);

// Runs frames of a sixtieth of a second. Each thing that the player does below runs one.
void desk_wait(float seconds);

void desk_send(CirEvent event);
void desk_key(CirKey key);
void desk_chord(uint32_t modifiers, CirKey key);
void desk_repeat(CirKey key);
void desk_type(const char *text);
void desk_push(CirPadControl control, float value);
void desk_tap(CirPadControl control);
void desk_move(CirVec2 point);
void desk_button(CirVec2 point, bool is_down);
void desk_click_at(CirVec2 point);
void desk_click(const char *id);
void desk_wheel(CirVec2 point, float notches);

// Takes the events so far, as "change volume, submit volume". Those of the focus are left out.
const char *desk_events(void);

// The id of the widget that has the focus.
const char *desk_focus(void);

#define assert_events(expected) assert_string_equal(desk_events(), expected)
#define assert_focus(expected) assert_string_equal(desk_focus(), expected)

#define FLAG(value) ((CirAny){&cir_type_bool, {.boolean = (value)}})
#define WHOLE(value) ((CirAny){&cir_type_int, {.integer = (value)}})
#define WORDS(value) ((CirAny){&cir_type_text, {.text = (value)}})
