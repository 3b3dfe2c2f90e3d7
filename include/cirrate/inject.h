// cirrate/inject.h: input with no device behind it, for tests, tools and menus.
//
//     cir_inject_action(context, "jump", true, 0);
//     cir_engine_step(engine, &error);
//
// It reaches the next tick's record, in any mode. Keys, the mouse and text go the way of real ones:
// down the focus stack and through the bindings. Actions and axes go straight to the game. What is
// pressed stays down until it is released; both before one tick make a tap.
#pragma once

#include "cirrate/input.h"

// clang-format off
#define CIR_INJECT_API(API)                                                                        \
    API(inject, action, LOCAL, VOID, "Presses or releases an action.",                             \
        (TEXT, action, "As the bindings file names it."),                                          \
        (BOOL, down, "False releases it."), CIR_PLAYER_PARAMETER)                                  \
    API(inject, axis, LOCAL, VOID, "Holds an axis at a value, until it is set to 0.",              \
        (TEXT, axis, "As the bindings file names it."),                                            \
        (FLOAT, x, "Its value, or that of its first dimension."),                                  \
        (FLOAT, y, "Of its second dimension. Default: 0.", .optional = true),                      \
        CIR_PLAYER_PARAMETER)                                                                      \
    API(inject, choice, LOCAL, VOID, "Makes a choice, as a menu's `choice` attribute does.",       \
        (TEXT, name, "A word of up to 23 letters, digits and underscores."),                       \
        (ANY, value, "A boolean, a number, or up to 39 bytes of text. Default: true.",             \
         .optional = true),                                                                        \
        CIR_PLAYER_PARAMETER)                                                                      \
    API(inject, key, LOCAL, VOID, "Presses or releases a key.",                                    \
        (KEY, key, "Such as `w` or `space`."),                                                     \
        (BOOL, down, "False releases it."), CIR_PLAYER_PARAMETER)                                  \
    API(inject, mouse_button, LOCAL, VOID, "Presses or releases a mouse button.",                  \
        (MOUSE_BUTTON, button, "Such as `left`."),                                                 \
        (BOOL, down, "False releases it."), CIR_PLAYER_PARAMETER)                                  \
    API(inject, mouse_position, LOCAL, VOID, "Puts the cursor somewhere.",                         \
        (VEC2, position, "In pixels from the top left."), CIR_PLAYER_PARAMETER)                    \
    API(inject, mouse_motion, LOCAL, VOID, "Moves the mouse, as for looking around.",              \
        (VEC2, motion, "x right, y down."), CIR_PLAYER_PARAMETER)                                  \
    API(inject, mouse_wheel, LOCAL, VOID, "Turns the wheel.",                                      \
        (VEC2, notches, "y is away from the player."), CIR_PLAYER_PARAMETER)                       \
    API(inject, text, LOCAL, VOID, "Types text. A long one takes several ticks to arrive.",        \
        (TEXT, text, "UTF-8."), CIR_PLAYER_PARAMETER)                                              \
    API(inject, reset, LOCAL, VOID,                                                                \
        "Forgets all that is held or waiting, and closes every menu, as at the start of a run.")
// clang-format on

CIR_INJECT_API(CIR_API_DECLARE)
