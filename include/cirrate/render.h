// cirrate/render.h: what a game draws each frame.
//
//     cir_render_world(context, cir_world_current(context), camera, "default", 0);
//
// A game that asks for nothing gets its first camera, through the viewport named "default".
#pragma once

#include "cirrate/world.h"

// clang-format off
#define CIR_RENDER_API(API)                                                                        \
    API(render, world, LOCAL, VOID,                                                                \
        "Draws a world in this frame, over what earlier calls drew.",                              \
        (WORLD, world, "The world to draw."),                                                      \
        (ENTITY, camera, "An entity of that world with a camera."),                                \
        (TEXT, viewport, "One of the render_config's viewports."),                                 \
        (UINT, instance, "Which copy of the viewport's resources to use: 0 to 15. Default: 0.",    \
         .optional = true))
// clang-format on

CIR_RENDER_API(CIR_API_DECLARE)
