// cirrate/canvas.h: lines, shapes and text, drawn in the world or on the screen with one call.
//
//     cir_canvas_arrow(context, muzzle, target, (CirVec4){{1, 0, 0, 1}}, 2, false);
//
//     cir_canvas_set_font(context, CIR_FONT_MONO, 14);
//     cir_canvas_screen_text(context, (CirVec2){{8, 8}}, "^gready", CIR_CANVAS_WHITE, 0, 0);
//     cir_canvas_reset(context);
//
// What `draw` adds lasts for that picture. What a tick adds lasts until the next tick. With
// `seconds`, either lasts for that much of the game's time. None of it is state.
//
// Colours are linear, with alpha; all zeros means white. The screen is measured in pixels from its
// top left corner, and what is drawn on it later covers what was drawn earlier.
//
// What is drawn in a world shows only in views of that world: the current one, unless the pen has
// another.
//
// The `set_` functions change the pen, which is reset before each tick, before each picture and by
// `reset`. A service cannot know what drew before it, so it starts with `reset`.
#pragma once

#include "cirrate/world.h"

#define CIR_FONT_SANS "core/fonts/sans.ttf"
#define CIR_FONT_MONO "core/fonts/mono.ttf"
#define CIR_CANVAS_WHITE ((CirVec4){{1, 1, 1, 1}})

enum {
    CIR_CANVAS_FONT_SIZE = 16
};

// clang-format off
#define CIR_CANVAS_COLOR                                                                           \
    (VEC4, color, "Linear red, green, blue and alpha. Default: white.", .optional = true)
#define CIR_CANVAS_SECONDS                                                                         \
    (FLOAT, seconds, "How long it stays. Default: this picture, or until the next tick.",          \
     .optional = true)
#define CIR_CANVAS_ON_TOP                                                                          \
    (BOOL, on_top, "Whether it shows through what is in front of it.", .optional = true)

#define CIR_CANVAS_API(API)                                                                        \
    API(canvas, line, CUE, VOID, "Draws a line in the world.",                                     \
        (VEC3, from, "One end."),                                                                  \
        (VEC3, to, "The other."),                                                                  \
        CIR_CANVAS_COLOR, CIR_CANVAS_SECONDS, CIR_CANVAS_ON_TOP)                                   \
    API(canvas, arrow, CUE, VOID, "Draws an arrow in the world.",                                  \
        (VEC3, from, "Its tail."),                                                                 \
        (VEC3, to, "Its point."),                                                                  \
        CIR_CANVAS_COLOR, CIR_CANVAS_SECONDS, CIR_CANVAS_ON_TOP)                                   \
    API(canvas, box, CUE, VOID, "Draws the edges of a box.",                                       \
        (VEC3, center, "Its middle."),                                                             \
        (VEC3, size, "Its width, height and depth."),                                              \
        CIR_CANVAS_COLOR, CIR_CANVAS_SECONDS, CIR_CANVAS_ON_TOP,                                   \
        (ROTATION, rotation, "Default: along the world's axes.", .optional = true))                \
    API(canvas, circle, CUE, VOID, "Draws a circle in the world.",                                 \
        (VEC3, center, "Its middle."),                                                             \
        (FLOAT, radius, "In metres."),                                                             \
        CIR_CANVAS_COLOR, CIR_CANVAS_SECONDS, CIR_CANVAS_ON_TOP,                                   \
        (VEC3, normal, "The direction that it faces. Default: up.", .optional = true))             \
    API(canvas, sphere, CUE, VOID, "Draws a sphere as three circles.",                             \
        (VEC3, center, "Its middle."),                                                             \
        (FLOAT, radius, "In metres."),                                                             \
        CIR_CANVAS_COLOR, CIR_CANVAS_SECONDS, CIR_CANVAS_ON_TOP)                                   \
    API(canvas, axis, CUE, VOID, "Draws three arrows: X in red, Y in green and Z in blue.",        \
        (VEC3, position, "Where they meet."),                                                      \
        (ROTATION, rotation, "Default: the world's axes.", .optional = true),                      \
        (FLOAT, length, "In metres. Default: 1.", .optional = true),                               \
        CIR_CANVAS_SECONDS, CIR_CANVAS_ON_TOP)                                                     \
    API(canvas, frustum, CUE, VOID, "Draws the edges of what a camera sees.",                      \
        (ENTITY, camera, "An entity with a camera."),                                              \
        CIR_CANVAS_COLOR, CIR_CANVAS_SECONDS, CIR_CANVAS_ON_TOP,                                   \
        (FLOAT, aspect, "The picture's width over its height. Default: 16/9.", .optional = true))  \
    API(canvas, text, CUE, VOID,                                                                   \
        "Draws a label centred on a point in the world, at the pen's size at any distance.",       \
        (VEC3, position, "The point."),                                                            \
        (TEXT, text, "UTF-8, with markup. It may have several lines."),                            \
        CIR_CANVAS_COLOR, CIR_CANVAS_SECONDS,                                                      \
        (BOOL, hides, "Whether what is in front of the point hides it.", .optional = true))        \
    API(canvas, rectangle, CUE, VOID, "Fills a rectangle on the screen.",                          \
        (VEC2, position, "Its top left corner, in pixels."),                                       \
        (VEC2, size, "Its width and height."),                                                     \
        CIR_CANVAS_COLOR, CIR_CANVAS_SECONDS)                                                      \
    API(canvas, screen_line, CUE, VOID, "Draws a line on the screen.",                             \
        (VEC2, from, "One end, in pixels."),                                                       \
        (VEC2, to, "The other."),                                                                  \
        CIR_CANVAS_COLOR, CIR_CANVAS_SECONDS)                                                      \
    API(canvas, screen_text, CUE, VOID, "Draws text on the screen.",                               \
        (VEC2, position, "The top left corner of its first line, in pixels."),                     \
        (TEXT, text, "UTF-8, with markup. It may have several lines."),                            \
        CIR_CANVAS_COLOR, CIR_CANVAS_SECONDS,                                                      \
        (FLOAT, width, "Lines wrap at this width, and align within it. Default: they do not "      \
                       "wrap, and align about `position`.", .optional = true))                     \
    API(canvas, measure, LOCAL, VEC2,                                                              \
        "Gives the width and height, in pixels, that `screen_text` would fill with this pen.",     \
        (TEXT, text, "The text. An empty one is one line high."),                                  \
        (FLOAT, width, "The width that lines wrap at. Default: none.", .optional = true))          \
    API(canvas, set_font, CUE, VOID, "Chooses the pen's font and size.",                           \
        (TEXT, font, "`sans`, `mono`, or the path of a .ttf, .otf or .font file."),                \
        (FLOAT, size, "The pixels to an em, from 4 to 4096. Default: 16.", .optional = true))      \
    API(canvas, set_markup, CUE, VOID, "Turns the pen's markup on or off. It starts on.",          \
        (BOOL, enabled, "False shows text as it is: for what players type and files hold."))       \
    API(canvas, set_line_width, CUE, VOID, "Chooses the width of the pen's lines.",                \
        (FLOAT, pixels, "Up to 64. It starts at 2."))                                              \
    API(canvas, set_clip, CUE, VOID, "Keeps what is drawn on the screen within a rectangle.",      \
        (VEC2, position, "Its top left corner, in pixels."),                                       \
        (VEC2, size, "Its width and height."))                                                     \
    API(canvas, set_world, CUE, VOID, "Chooses the world that lines and labels are drawn in.",     \
        (WORLD, world, "Default: whichever is current at each call.", .optional = true))           \
    API(canvas, set_user_color, CUE, VOID,                                                         \
        "Chooses one of the markup's user colours, as the variable `text.color_A` does for `^A`.", \
        (TEXT, letter, "From `A` to `Z`."),                                                        \
        (VEC3, color, "Linear red, green and blue."))                                              \
    API(canvas, reset, CUE, VOID,                                                                  \
        "Gives the pen `sans` at 16 pixels, markup, lines 2 pixels wide and no clipping; and "     \
        "the screen, with no transform or tint.")                                                  \
    API(canvas, clear, CUE, VOID, "Removes all that is drawn, however long it was to stay.")
// clang-format on

CIR_CANVAS_API(CIR_API_DECLARE)
