// app/input/seat.h: gathers one player's events into records, for the game or for its menus.
#pragma once

#include "app/input/bindings.h"
#include "base/buffer.h"
#include "cirrate/focus.h"

// A stick or trigger that is bound to an action. The gap keeps a trembling one from chattering.
#define CIR_PAD_PRESS_POINT 0.5f
#define CIR_PAD_RELEASE_POINT 0.4f

// Zero, with a heap for `text`, is a player who does nothing.
typedef struct CirSeat {
    CirInput record; // Its axes and text are filled when it is taken.
    CirBuffer text;  // What no record has had room for yet.

    float pad[CIR_PAD_CONTROL_COUNT];
    uint32_t pad_held; // One bit for each CirPadControl.

    uint64_t injected_actions;
    float injected_axes[CIR_MAX_AXIS_VALUES];
} CirSeat;

// `picture` is the picture's size in pixels, here and below.
void cir_seat_add_event(CirSeat *seat, const CirBindings *bindings, const CirEvent *event,
                        CirVec2 picture);

// Makes the actions agree with what is held.
void cir_seat_update_actions(CirSeat *seat, const CirBindings *bindings);

// For when the actions have new numbers: what is held stays so, and is not pressed again.
void cir_seat_renumber(CirSeat *seat, const CirBindings *bindings);

void cir_seat_release_all(CirSeat *seat);

// Forgets everything, with no release.
void cir_seat_clear(CirSeat *seat);

// What the devices have made of an axis, `fraction` of the way to the next record: all of the
// mouse's travel, and that share of what is held.
CirVec2 cir_seat_axis_so_far(const CirSeat *seat, const CirBindings *bindings, const CirAxis *axis,
                             float fraction);

// Gives the record of the last `seconds`, and begins the next.
CirInput cir_seat_take(CirSeat *seat, const CirBindings *bindings, float seconds, CirVec2 picture);
