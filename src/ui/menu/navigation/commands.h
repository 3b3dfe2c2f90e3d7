// ui/menu/navigation/commands.h: turns keys and controllers into a menu's commands.
#pragma once

#include "ui/menu/navigation/input.h"

// What the controllers hold. Zero is nothing.
typedef struct CirPadCommands {
    float values[CIR_PAD_CONTROL_COUNT];
    bool is_down[CIR_PAD_CONTROL_COUNT];
    CirMenuCommand repeating;
    CirPadControl repeating_control;
    float seconds_to_repeat;
} CirPadCommands;

CirMenuCommand cir_key_command(const CirEvent *key);

// The command that a control gives as it goes down.
CirMenuCommand cir_pad_command(CirPadCommands *pad, const CirEvent *event);

// Moves time on, and gives the command that is held if it is due again. A keyboard repeats by
// itself, at the rate that its user has chosen.
CirMenuCommand cir_pad_repeat(CirPadCommands *pad, float seconds);

// How far the right stick scrolls in this time, in points.
CirVec2 cir_pad_scroll(const CirPadCommands *pad, float seconds);
