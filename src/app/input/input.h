// app/input/input.h: turns what the devices do into one record for each player for each tick.
//
//     bool is_open = cir_input_poll(context, is_paused); // Once a frame.
//     CirInput players[CIR_MAX_PLAYERS];
//     cir_input_take(context, players);                  // Once a tick.
#pragma once

#include "cirrate/focus.h"
#include "cirrate/input.h"
#include "cirrate/module.h"
#include "draw/scene.h"

// Passes the devices' events down the focus stack. False if the user has asked to close the window.
// A paused game gives the mouse back, so that it can be taken to an editor.
bool cir_input_poll(CirContext *context, bool is_paused);

// Gives every player's record for one tick, and begins the next. What is not taken adds up.
void cir_input_take(CirContext *context, CirInput players[CIR_MAX_PLAYERS]);

// One bit for each of a record's `axes` that is an amount for one tick, and not something held.
uint32_t cir_input_relative_axes(CirContext *context);

// Queues a choice for the first tick in which that player has no earlier one. Fails the API call in
// progress if cir_choice_make refuses it, or if too many are waiting.
void cir_input_choose(CirContext *context, const char *name, CirAny value, uint32_t player);
bool cir_input_has_choices(CirContext *context);

// Takes back the latest choice, if it is this one and is still waiting.
void cir_input_withdraw_choice(CirContext *context, const char *name, uint32_t player);

// For a pause: drops what has added up, unless a tool has injected some of it for the next tick.
// Choices stay.
void cir_input_discard(CirContext *context);

// Applies this frame's calls of look.aim to the cameras that are about to be drawn.
void cir_input_aim_cameras(CirContext *context, CirScene *scene);

// The part of the axis `look` that a player has made since the latest tick, `fraction` of a tick
// ago.
CirVec2 cir_input_look_ahead(CirContext *context, uint32_t player, float fraction);

// The mouse is captured while player 0's camera rig is shown, until the game itself chooses.
void cir_input_show_rig(CirContext *context, bool is_shown);
void cir_input_capture_mouse(CirContext *context, bool is_captured);
bool cir_input_wants_mouse(CirContext *context);

// Has controllers looked for, even if no binding names one.
void cir_input_use_controllers(CirContext *context);

// Call it whenever a menu has opened or closed. While any is open, the game gets no input.
void cir_input_follow_menus(CirContext *context, bool is_any_open);

// Lets `menu.pressed` and the like see an event that a layer above theirs is taking.
void cir_input_seat_in_menu(CirContext *context, const CirEvent *event);

// The seconds since `last_frame`, which it moves on. With no window, those of one tick.
float cir_input_measure_frame(CirContext *context, double *last_frame);

// Undoes what a game has asked for, such as its menus, for one that is starting.
void cir_input_restart(CirContext *context);

// The record being filled for the next tick.
CirInput *cir_input_pending(CirContext *context, uint32_t player);

// The highest layer of the focus stack, from which `below` leads to the rest. May be NULL.
CirFocusLayer *cir_focus_top(CirContext *context);

// List it before any module whose service adds a focus layer.
extern const CirModule cir_input_module;
