// cirrate/render.h: what a game draws each frame.
//
//     cir_render_world(context, cir_world_current(context), camera, "default", NULL);
//
// A game that asks for nothing gets its first camera, through the viewport named "default", and
// each camera that has an area, a viewport or a texture.
#pragma once

#include "cirrate/node.h"
#include "cirrate/world.h"

// clang-format off
#define CIR_RENDER_API(API)                                                                        \
    API(render, world, LOCAL, VOID,                                                                \
        "Draws a world in this frame, over what earlier calls drew.",                              \
        (WORLD, world, "The world to draw."),                                                      \
        (ENTITY, camera, "An entity of that world with a camera."),                                \
        (TEXT, viewport, "One of the render_config's viewports."),                                 \
        (TREE, options, "Any of `area`, `texture`, `settings` and `instance`.", .optional = true)) \
    API(render, set_config, LOCAL, VOID,                                                           \
        "Switches to another render_config. The one in use draws until that is ready.",            \
        (TEXT, path, "The path of its file."))                                                     \
    API(render, config, LOCAL, TEXT,                                                               \
        "The path of the render_config that is drawing. Empty if none is.")                        \
    API(render, reset_setting, LOCAL, VOID,                                                        \
        "Forgets that a setting's variable was set, so the environment or the config decides.",    \
        (TEXT, name, "The setting's name, without `render.`."))                                    \
    API(render, show, LOCAL, TEXT,                                                                 \
        "Draws one of the render_config's targets in place of the picture; or lists them.",        \
        (TEXT, target, "`NAME[:MIP[:LAYER]] [r, g, b, a or stencil] [LOW HIGH] [after LAYER]`, "   \
         "or `off`.", .optional = true))
// clang-format on

CIR_RENDER_API(CIR_API_DECLARE)
