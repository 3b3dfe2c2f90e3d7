// cirrate/menu.h: the layer of the focus stack that a game's own menus use.
//
//     if (cir_menu_pressed(context, "confirm", 0)) { // In `draw`.
//         cir_menu_close(context);
//         cir_inject_action(context, "use_item", true, 0);
//     }
//
// While a menu is open, the players' input goes to it and the game gets none. A menu belongs to
// this machine: it reads its input in `draw`, once a frame, and changes the game by giving input.
#pragma once

#include "cirrate/action.h"

// clang-format off
#define CIR_MENU_API(API)                                                                          \
    API(menu, open, EFFECT, VOID, "Opens a menu, over any that is open.",                          \
        (TEXT, name, "For `menu.top` to give back."))                                              \
    API(menu, close, EFFECT, VOID, "Closes the top menu, if there is one.")                        \
    API(menu, top, LOCAL, TEXT, "Gives the name of the top menu, or \"\".")                        \
    API(menu, pressed, LOCAL, BOOL, "Whether an action went down since the last frame.",           \
        CIR_ACTION_PARAMETER, CIR_PLAYER_PARAMETER)                                                \
    API(menu, held, LOCAL, BOOL, "Whether an action is down.",                                     \
        CIR_ACTION_PARAMETER, CIR_PLAYER_PARAMETER)                                                \
    API(menu, vector, LOCAL, VEC2, "Gives an axis: x right, y up. With one dimension, y is 0.",    \
        CIR_AXIS_PARAMETER, CIR_PLAYER_PARAMETER)                                                  \
    API(menu, key, LOCAL, BOOL, "Whether a key went down or repeated since the last frame.",       \
        (KEY, key, "Such as `backspace`."), CIR_PLAYER_PARAMETER)                                  \
    API(menu, clicked, LOCAL, BOOL, "Whether a mouse button went down since the last frame.",      \
        (MOUSE_BUTTON, button, "Such as `left`."), CIR_PLAYER_PARAMETER)                           \
    API(menu, cursor, LOCAL, VEC2, "Gives where a cursor is, in pixels from the top left.",        \
        CIR_PLAYER_PARAMETER)                                                                      \
    API(menu, text, LOCAL, TEXT, "Gives the next of what was typed. See `window.accept_text`.",    \
        CIR_PLAYER_PARAMETER)
// clang-format on

CIR_MENU_API(CIR_API_DECLARE)
