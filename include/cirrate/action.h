// cirrate/action.h: what a player means, whatever key or controller says it.
//
//     if (cir_action_pressed(context, "jump", player)) { ... }
//     const CirVec2 way = cir_action_vector(context, "move", player);
//
// The `.input` file that project.sjson names lists the actions and axes, and binds them. A record
// holds the actions themselves, so a replay does not depend on the bindings.
#pragma once

#include "cirrate/input.h"

#define CIR_ACTION_PARAMETER (TEXT, action, "As the bindings file names it.")
#define CIR_AXIS_PARAMETER (TEXT, axis, "As the bindings file names it.")
#define CIR_BINDING_PARAMETER (TEXT, binding, "An action, or a way of an axis, as in `move.left`.")

// clang-format off
#define CIR_ACTION_API(API)                                                                        \
    API(action, held, READS, BOOL, "Whether an action is down.",                                   \
        CIR_ACTION_PARAMETER, CIR_PLAYER_PARAMETER)                                                \
    API(action, pressed, READS, BOOL, "Whether an action went down during this tick.",             \
        CIR_ACTION_PARAMETER, CIR_PLAYER_PARAMETER)                                                \
    API(action, released, READS, BOOL, "Whether an action came up during this tick.",              \
        CIR_ACTION_PARAMETER, CIR_PLAYER_PARAMETER)                                                \
    API(action, axis, READS, FLOAT, "Gives an axis of one dimension.",                             \
        CIR_AXIS_PARAMETER, CIR_PLAYER_PARAMETER)                                                  \
    API(action, vector, READS, VEC2, "Gives an axis of two dimensions: x right, y up.",            \
        CIR_AXIS_PARAMETER, CIR_PLAYER_PARAMETER)

#define CIR_BINDINGS_API(API)                                                                      \
    API(bindings, list, LOCAL, TREE,                                                               \
        "Gives every binding, as a list of `{name, controls, changed}`.")                          \
    API(bindings, set, EFFECT, VOID, "Replaces a binding's controls, for every player.",           \
        CIR_BINDING_PARAMETER, (TREE, controls, "A list of names, such as `space` and `pad_a`."))  \
    API(bindings, listen, EFFECT, VOID,                                                            \
        "Rebinds to the next control that is pressed, in place of the others of its kind: a "      \
        "controller's, or the keyboard's and mouse's. Escape or Start cancels.",                   \
        CIR_BINDING_PARAMETER)                                                                     \
    API(bindings, listening, LOCAL, TEXT, "Gives the binding that awaits a press, or \"\".")       \
    API(bindings, reset, EFFECT, VOID, "Goes back to what the bindings file says.",                \
        (TEXT, binding, "Default: all of them.", .optional = true))

#define CIR_CONTROLLER_API(API)                                                                    \
    API(controller, rumble, CUE, VOID, "Shakes a player's controller, if there is one.",           \
        (FLOAT, low, "The slow motor, from 0 to 1."),                                              \
        (FLOAT, high, "The fast motor, from 0 to 1."),                                             \
        (FLOAT, seconds, "For how long."), CIR_PLAYER_PARAMETER)                                   \
    API(controller, name, LOCAL, TEXT, "Gives the name of a player's controller, or \"\".",        \
        CIR_PLAYER_PARAMETER)                                                                      \
    API(controller, is_in_use, LOCAL, BOOL,                                                        \
        "Whether a player's latest press was on a controller, so that hints can name its buttons.",\
        CIR_PLAYER_PARAMETER)                                                                      \
    API(controller, swap, EFFECT, VOID, "Makes two players trade controllers.",                    \
        (UINT, player, "Counted from 0."), (UINT, other, "Counted from 0."))
// clang-format on

CIR_ACTION_API(CIR_API_DECLARE)
CIR_BINDINGS_API(CIR_API_DECLARE)
CIR_CONTROLLER_API(CIR_API_DECLARE)
