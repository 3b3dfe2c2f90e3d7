// The functions of cirrate/sprites.h that draw.
#include "cirrate/api_table.h"
#include "cirrate/sprites.h"
#include "render/views.h"
#include "ui/canvas_service.h"

#include <math.h>

#define SECONDS_DOC "How long it stays. Default: this picture, or until the next tick."

static const CirField sprite_fields[] = {
    {CIR_FIELD(CirSpriteOptions, size, &cir_type_vec2),
     .doc = "In pixels. A side of 0 keeps its shape. A sprite's `border` is not stretched."},
    {CIR_FIELD(CirSpriteOptions, scale, &cir_type_float),
     .doc = "Multiplies its size, border and all. Default: 1."},
    {CIR_FIELD(CirSpriteOptions, rotation, &cir_type_float),
     .doc = "Radians clockwise about its pivot."},
    {CIR_FIELD(CirSpriteOptions, color, &cir_type_vec4),
     .doc = "Multiplies its own. Default: white."},
    {CIR_FIELD(CirSpriteOptions, flip_x, &cir_type_bool),
     .doc = "Swaps its left and right, where it lies."},
    {CIR_FIELD(CirSpriteOptions, flip_y, &cir_type_bool), .doc = "Swaps its top and bottom."},
    {CIR_FIELD(CirSpriteOptions, centered, &cir_type_bool), .doc = "Its middle is its pivot."},
    {CIR_FIELD(CirSpriteOptions, time, &cir_type_float), .doc = "Seconds into its animation."},
    {CIR_FIELD(CirSpriteOptions, frame, &cir_type_uint),
     .doc = "In place of `time`: counted from 1, and round again past the last."},
    {CIR_FIELD(CirSpriteOptions, area, &cir_type_vec4),
     .doc = "The left, top, width and height of the texels to draw. Default: all."},
    {CIR_FIELD(CirSpriteOptions, seconds, &cir_type_float), .doc = SECONDS_DOC},
};
const CirType cir_type_sprite_options = {
    CIR_STRUCT("sprite_options", CirSpriteOptions, sprite_fields), .doc = "How a sprite is drawn."};

static const CirField tile_fields[] = {
    {CIR_FIELD(CirTileOptions, cells, CIR_LIST_OF(&cir_type_uint)),
     .doc = "A frame for each, row by row, counted from 1. 0 is empty."},
    {CIR_FIELD(CirTileOptions, columns, &cir_type_uint), .doc = "The cells in a row."},
    {CIR_FIELD(CirTileOptions, size, &cir_type_vec2),
     .doc = "Of a cell, in pixels. Default: the frame's own."},
    {CIR_FIELD(CirTileOptions, color, &cir_type_vec4),
     .doc = "Multiplies their own. Default: white."},
};
const CirType cir_type_tile_options = {CIR_STRUCT("tile_grid", CirTileOptions, tile_fields),
                                       .doc = "A map of tiles."};

static const CirField box_fields[] = {
    {CIR_FIELD(CirBoxOptions, color, &cir_type_vec4),
     .doc = "What fills it. Default: white, or nothing if it has a border."},
    {CIR_FIELD(CirBoxOptions, radius, &cir_type_float), .doc = "Of its corners, in pixels."},
    {CIR_FIELD(CirBoxOptions, border_width, &cir_type_float), .doc = "In pixels, inside it."},
    {CIR_FIELD(CirBoxOptions, border_color, &cir_type_vec4), .doc = "Default: white."},
    {CIR_FIELD(CirBoxOptions, bottom_color, &cir_type_vec4),
     .doc = "What `color` fades to. Default: it does not."},
    {CIR_FIELD(CirBoxOptions, softness, &cir_type_float),
     .doc = "Blurs its edge this many pixels each way, as for a shadow."},
    {CIR_FIELD(CirBoxOptions, seconds, &cir_type_float), .doc = SECONDS_DOC},
};
const CirType cir_type_box_options = {CIR_STRUCT("box_options", CirBoxOptions, box_fields),
                                      .doc = "How a rounded box is drawn."};

static bool is_left_out(CirVec4 color)
{
    return color.x == 0 && color.y == 0 && color.z == 0 && color.w == 0;
}

static CirVec3 on_screen(CirVec2 point)
{
    return (CirVec3){{point.x, point.y, 0}};
}

static bool check_size(CirContext *context, CirVec2 size)
{
    const bool is_good = size.x >= 0 && size.y >= 0;
    if (!is_good) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"size\" cannot be below 0; to mirror a sprite, give flip_x or flip_y");
    }
    return is_good;
}

// 0 after failing the call, or where nothing could be seen.
static CirName name_sprite(CirContext *context, CirCanvasService *service, const char *name)
{
    return service == NULL ? 0
                           : cir_sprite_library_name(&service->painter.sprites, name,
                                                     context->views->are_drawn);
}

static void canvas_sprite(CirContext *context, const char *name, CirVec2 position,
                          const CirSpriteOptions *options)
{
    const CirSpriteOptions given = options == NULL ? (CirSpriteOptions){0} : *options;
    CirCanvasService *service = cir_canvas_service(context);
    const CirCanvasItem item = {
        .kind = CIR_CANVAS_SPRITE,
        .from = on_screen(position),
        .color = given.color,
        .sprite =
            {
                .name = name_sprite(context, service, name),
                .area = given.area,
                .size = given.size,
                .scale = given.scale == 0 ? 1 : given.scale,
                .angle = given.rotation,
                .seconds = given.time,
                .frame = given.frame,
                .is_flipped = {given.flip_x, given.flip_y},
                .is_centered = given.centered,
            },
    };
    if (item.sprite.name != 0 && check_size(context, given.size)) {
        cir_canvas_service_add(service, item, given.seconds, NULL);
    }
}

static void canvas_tiles(CirContext *context, const char *name, CirVec2 position,
                         const CirTileOptions *grid)
{
    if (grid == NULL || grid->columns == 0) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"grid\" needs \"columns\": the cells in a row");
        return;
    }

    CirCanvasService *service = cir_canvas_service(context);
    CirCanvasItem item = {
        .kind = CIR_CANVAS_SPRITE,
        .from = on_screen(position),
        .color = grid->color,
        .sprite = {name_sprite(context, service, name), .size = grid->size, .scale = 1,
                   .is_tile = true},
    };
    if (item.sprite.name == 0 || !check_size(context, grid->size)) {
        return;
    }

    for (uint32_t i = 0; i < grid->cells.count; i++) {
        const uint32_t row = i / grid->columns;
        item.sprite.frame = CIR_ITEMS(grid->cells)[i];
        item.sprite.cell = (CirVec2){{(float)(i % grid->columns), (float)row}};
        if (item.sprite.frame != 0) {
            cir_canvas_service_add(service, item, 0, NULL);
        }
    }
}

// As the chequer, if it is missing.
static CirSprite measure(CirContext *context, const char *name)
{
    CirSprite sprite = {0};
    CirCanvasService *service = cir_canvas_service(context);
    if (service == NULL) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "this world is not being run by an engine");
        return sprite;
    }

    const CirName found = cir_sprite_library_name(&service->painter.sprites, name, true);
    cir_sprite_find(context, found, 0, &sprite);
    return sprite;
}

static CirVec2 canvas_sprite_size(CirContext *context, const char *name)
{
    const CirSprite sprite = measure(context, name);
    return (CirVec2){{sprite.size[0], sprite.size[1]}};
}

static float canvas_sprite_seconds(CirContext *context, const char *name)
{
    return measure(context, name).seconds;
}

static void canvas_rounded_box(CirContext *context, CirVec2 position, CirVec2 size,
                               const CirBoxOptions *options)
{
    const CirBoxOptions given = options == NULL ? (CirBoxOptions){0} : *options;
    if (!(given.radius >= 0 && given.border_width >= 0 && given.softness >= 0)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"radius\", \"border_width\" and \"softness\" cannot be below 0");
        return;
    }

    const CirVec4 clear = {{1, 1, 1, 0}};
    const bool is_hollow = is_left_out(given.color) && given.border_width > 0;
    const CirCanvasItem item = {
        .kind = CIR_CANVAS_BOX,
        .from = {{position.x + fminf(size.x, 0), position.y + fminf(size.y, 0)}},
        .to = {{position.x + fmaxf(size.x, 0), position.y + fmaxf(size.y, 0)}},
        .color = is_hollow ? clear : given.color,
        .box =
            {
                .border_color =
                    is_left_out(given.border_color) ? CIR_CANVAS_WHITE : given.border_color,
                .bottom_color = given.bottom_color,
                .radius = given.radius,
                .border_width = given.border_width,
                .softness = given.softness,
                .has_gradient = !is_left_out(given.bottom_color),
            },
    };
    cir_canvas_service_add(cir_canvas_service(context), item, given.seconds, NULL);
}

static void canvas_disc(CirContext *context, CirVec2 center, float radius, CirVec4 color,
                        float seconds)
{
    const float reach = fmaxf(radius, 0);
    const CirBoxOptions options = {.color = color, .radius = reach, .seconds = seconds};
    canvas_rounded_box(context, (CirVec2){{center.x - reach, center.y - reach}},
                       (CirVec2){{2 * reach, 2 * reach}}, &options);
}

CIR_API_DEFINE(cir_sprites_api, CIR_SPRITES_API);
