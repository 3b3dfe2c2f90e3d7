// cirrate/look.h: mouse look at the display's rate, ahead of the tick that takes the motion in.
//
//     const float yaw = game->yaw - cir_look_motion(context, 0).x * SENSITIVITY; // In `draw`.
//     cir_look_aim(context, game->camera, rotation_about_y(yaw));
//
// The next tick adds that same motion to the state, so the picture never jumps back.
#pragma once

#include "cirrate/input.h"

// clang-format off
#define CIR_LOOK_API(API)                                                                          \
    API(look, motion, LOCAL, VEC2,                                                                 \
        "Gives the mouse's motion that no tick has taken yet: x right, y down.",                   \
        CIR_PLAYER_PARAMETER)                                                                      \
    API(look, aim, LOCAL, VOID,                                                                    \
        "Turns a camera for this picture only. The entity, and those below it, stay as they are.", \
        (ENTITY, camera, "An entity with a camera."), (ROTATION, rotation, "In the world."))
// clang-format on

CIR_LOOK_API(CIR_API_DECLARE)
