// cirrate/sprites.h: the canvas's 2D drawing: sprites, rounded boxes, transforms and targets.
//
//     cir_canvas_push(context);
//     cir_canvas_translate(context, scroll);
//     cir_canvas_sprite(context, "hero.atlas|run", hero, &(CirSpriteOptions){.time = running});
//     cir_canvas_pop(context);
//
// All that cirrate/canvas.h says of the pen, of colours and of how long things stay holds here. The
// pen's transform, tint and target also apply to `rectangle`, `screen_line` and `screen_text`.
#pragma once

#include "cirrate/canvas.h"

enum {
    CIR_CANVAS_MAX_PUSHES = 32
};

typedef struct CirSpriteOptions {
    CirVec2 size;
    float scale;
    float rotation;
    CirVec4 color;
    bool flip_x;
    bool flip_y;
    bool centered;
    float time;
    uint32_t frame;
    CirVec4 area;
    float seconds;
} CirSpriteOptions;

typedef struct CirTileOptions {
    CIR_LIST(uint32_t) cells;
    uint32_t columns;
    CirVec2 size;
    CirVec4 color;
} CirTileOptions;

typedef struct CirBoxOptions {
    CirVec4 color;
    float radius;
    float border_width;
    CirVec4 border_color;
    CirVec4 bottom_color;
    float softness;
    float seconds;
} CirBoxOptions;

typedef struct CirPlaneOptions {
    CirQuat rotation;
    float pixels_per_metre;
    bool faces_camera;
    bool on_top;
} CirPlaneOptions;

extern const CirType cir_type_sprite_options;
extern const CirType cir_type_tile_options;
extern const CirType cir_type_box_options;
extern const CirType cir_type_plane_options;
#define CIR_API_TYPE_SPRITE_OPTIONS                                                                \
    (const CirSpriteOptions *, cir_type_sprite_options, scalar.record, PLAIN)
#define CIR_API_TYPE_TILE_OPTIONS                                                                  \
    (const CirTileOptions *, cir_type_tile_options, scalar.record, PLAIN)
#define CIR_API_TYPE_BOX_OPTIONS (const CirBoxOptions *, cir_type_box_options, scalar.record, PLAIN)
#define CIR_API_TYPE_PLANE_OPTIONS                                                                 \
    (const CirPlaneOptions *, cir_type_plane_options, scalar.record, PLAIN)

// clang-format off
#define CIR_SPRITE_NAME (TEXT, name, "An image file, or `FILE.atlas|SPRITE`.")

#define CIR_SPRITES_API(API)                                                                       \
    API(canvas, sprite, CUE, VOID, "Draws an image, or a sprite of an atlas.",                     \
        CIR_SPRITE_NAME,                                                                           \
        (VEC2, position, "Of its pivot, which is its top left unless the atlas gives another."),   \
        (SPRITE_OPTIONS, options, "Its size, rotation, colour and frame.", .optional = true))      \
    API(canvas, tiles, CUE, VOID, "Draws a grid of a sprite's frames.",                            \
        CIR_SPRITE_NAME,                                                                           \
        (VEC2, position, "The grid's top left corner, in pixels."),                                \
        (TILE_OPTIONS, grid, "Its `cells` and `columns`."))                                        \
    API(canvas, sprite_size, LOCAL, VEC2, "Gives the width and height of a sprite's first frame.", \
        CIR_SPRITE_NAME)                                                                           \
    API(canvas, sprite_seconds, LOCAL, FLOAT,                                                      \
        "Gives the time that a sprite's frames take, once through. 0 if it has only one.",         \
        CIR_SPRITE_NAME)                                                                           \
    API(canvas, rounded_box, CUE, VOID, "Fills a box with smooth edges.",                          \
        (VEC2, position, "Its top left corner, in pixels."),                                       \
        (VEC2, size, "Its width and height."),                                                     \
        (BOX_OPTIONS, options, "Its colours, corners and border.", .optional = true))              \
    API(canvas, disc, CUE, VOID, "Fills a circle.",                                                \
        (VEC2, center, "Its middle, in pixels."),                                                  \
        (FLOAT, radius, "In pixels."),                                                             \
        CIR_CANVAS_COLOR, CIR_CANVAS_SECONDS)

#define CIR_PEN_API(API)                                                                           \
    API(canvas, push, CUE, VOID, "Saves the whole pen, for `pop`. It nests 32 deep.")              \
    API(canvas, pop, CUE, VOID, "Puts back the pen that the last `push` saved.")                   \
    API(canvas, translate, CUE, VOID, "Moves the origin of flat drawing.",                         \
        (VEC2, offset, "In the pen's present pixels."))                                            \
    API(canvas, rotate, CUE, VOID, "Turns flat drawing about its origin.",                         \
        (FLOAT, angle, "In radians, clockwise."))                                                  \
    API(canvas, scale, CUE, VOID, "Scales flat drawing about its origin.",                         \
        (FLOAT, factor, "Below 0, it mirrors."),                                                   \
        (FLOAT, vertical, "A factor of its own for Y. Default: the same.", .optional = true))      \
    API(canvas, set_tint, CUE, VOID, "Multiplies the colour of all that is flat.",                 \
        (VEC4, color, "Linear, with alpha. It starts white."))                                     \
    API(canvas, set_pixelated, CUE, VOID, "Shows the texels of every image as squares.",           \
        (BOOL, enabled, "False leaves it to each file's own `filter`."))                           \
    API(canvas, set_additive, CUE, VOID, "Has what is flat add light, as a glow does.",            \
        (BOOL, enabled, "False has it cover what is behind."))                                     \
    API(canvas, set_layer, CUE, VOID,                                                              \
        "Leaves flat drawing to the render_config's `canvas` modifier with that `layer`.",         \
        (TEXT, name, "Default: the screen, as is a layer with no modifier.", .optional = true))    \
    API(canvas, set_surface, CUE, VOID,                                                            \
        "Sends flat drawing to a texture, which a material can show.",                             \
        (TEXT, texture, "A .view_texture file. Default: the screen.", .optional = true))           \
    API(canvas, set_plane, CUE, VOID,                                                              \
        "Lays flat drawing on a plane in the world, until `pop` or `reset`.",                      \
        (VEC3, position, "Where its pixel (0, 0) is."),                                            \
        (PLANE_OPTIONS, options, "Default: it faces +Z, at 100 pixels a metre.", .optional = true))
// clang-format on

CIR_SPRITES_API(CIR_API_DECLARE)
CIR_PEN_API(CIR_API_DECLARE)
