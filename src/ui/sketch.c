#include "ui/sketch.h"

#include "ui/placement.h"

#include <math.h>
#include <string.h>

static CirCanvasTransform move_to(float x, float y)
{
    return (CirCanvasTransform){{{x, y}}, {{1, 0}}, {{0, 1}}};
}

// Edges along the picture's axes stay hard, so that neighbours meet with no seam.
static bool sketch_rectangle(CirCanvasList *sketch, const CirCanvasItem *item)
{
    const CirCanvasPen *pen = &item->pen;
    const bool is_upright =
        pen->plane.flags == 0 && pen->transform.right.y == 0 && pen->transform.down.x == 0;
    const CirCanvasQuad quad = {
        .extent = {{fminf(item->from.x, item->to.x), fminf(item->from.y, item->to.y),
                    fmaxf(item->from.x, item->to.x), fmaxf(item->from.y, item->to.y)}},
        .color = item->color,
        .flags = is_upright ? 0 : CIR_QUAD_BOX,
    };
    const bool is_empty = item->from.x == item->to.x || item->from.y == item->to.y;
    return is_empty || cir_paint_quad(sketch, &quad);
}

// As a box with round ends, so that its width is transformed too.
static bool sketch_line(CirCanvasList *sketch, const CirCanvasItem *item,
                        CirCanvasTransform *transform)
{
    const CirVec2 along = {{item->to.x - item->from.x, item->to.y - item->from.y}};
    const float length = hypotf(along.x, along.y);
    *transform = move_to(item->from.x, item->from.y);
    if (length > 0) {
        transform->right = (CirVec2){{along.x / length, along.y / length}};
        transform->down = (CirVec2){{-transform->right.y, transform->right.x}};
    }

    const float reach = item->pen.line_width / 2;
    const CirBoxPaint box = {{{-reach, -reach, length + reach, reach}}, item->color, reach};
    return cir_paint_box(sketch, &box, CIR_CANVAS_NO_CLIP);
}

static bool sketch_box(CirCanvasList *sketch, const CirCanvasItem *item,
                       CirCanvasTransform *transform)
{
    const CirBoxPaint box = {
        .area = {{0, 0, item->to.x - item->from.x, item->to.y - item->from.y}},
        .color = item->color,
        .radius = item->box.radius,
        .softness = item->box.softness,
        .border_width = item->box.border_width,
        .border_color = item->box.border_color,
        .has_gradient = item->box.has_gradient,
        .bottom_color = item->box.bottom_color,
    };
    *transform = move_to(item->from.x, item->from.y);
    return cir_paint_box(sketch, &box, CIR_CANVAS_NO_CLIP);
}

// What lies outside the sprite is left out, so it may end up empty.
static void crop(CirSprite *sprite, CirVec4 area)
{
    for (int axis = 0; axis < 2; axis++) {
        const float size = sprite->size[axis];
        const float start = fminf(fmaxf(roundf(area.raw[axis]), 0), size);
        const float end = fminf(fmaxf(roundf(area.raw[axis] + area.raw[axis + 2]), start), size);
        sprite->texel[axis] += (uint16_t)start;
        sprite->size[axis] = (uint16_t)(end - start);
    }
}

static CirVec2 size_of(const CirSprite *sprite, CirVec2 wanted)
{
    const CirVec2 own = {{sprite->size[0], sprite->size[1]}};
    if (wanted.x == 0 && wanted.y == 0) {
        return own;
    }
    return (CirVec2){{wanted.x != 0 ? wanted.x : wanted.y * own.x / own.y,
                      wanted.y != 0 ? wanted.y : wanted.x * own.y / own.x}};
}

// All of a grid's tiles have one transform and work out a shared edge alike, so there is no seam.
static bool sketch_tile(CirCanvasList *sketch, const CirCanvasItem *item, const CirSprite *sprite)
{
    const CirVec2 size = size_of(sprite, item->sprite.size);
    const CirVec2 cell = item->sprite.cell;
    const CirCanvasQuad quad = {
        .extent = {{cell.x * size.x, cell.y * size.y, (cell.x + 1) * size.x,
                    (cell.y + 1) * size.y}},
        .color = item->color,
        .flags = CIR_QUAD_IMAGE | (sprite->is_pixelated ? CIR_QUAD_PIXELATED : 0),
        .texel = {sprite->texel[0], sprite->texel[1]},
        .texel_size = {sprite->size[0], sprite->size[1]},
        .image = sprite->image,
    };
    return cir_paint_quad(sketch, &quad);
}

// A pivot that the atlas gives is flipped with the image, so that a hero's feet stay where they
// are.
static CirVec2 pivot_of(const CirSprite *sprite, const CirCanvasSpriteItem *wanted)
{
    CirVec2 pivot = wanted->is_centered ? (CirVec2){{0.5f, 0.5f}} : sprite->pivot;
    const bool is_corner = pivot.x == 0 && pivot.y == 0;
    for (int axis = 0; !is_corner && axis < 2; axis++) {
        pivot.raw[axis] = wanted->is_flipped[axis] ? 1 - pivot.raw[axis] : pivot.raw[axis];
    }
    return pivot;
}

static CirCanvasTransform pose_of(const CirCanvasItem *item, CirVec2 pivot)
{
    const float scale = item->sprite.scale;
    const CirCanvasTransform about_pivot = {
        {{-pivot.x * scale, -pivot.y * scale}}, {{scale, 0}}, {{0, scale}}};

    CirCanvasTransform turn = cir_canvas_transform_turn(item->sprite.angle);
    turn.origin = (CirVec2){{item->from.x, item->from.y}};
    return cir_canvas_transform_join(&turn, &about_pivot);
}

static bool sketch_sprite(CirCanvasList *sketch, CirSpriteLibrary *sprites,
                          const CirCanvasItem *item, CirCanvasTransform *transform)
{
    const CirCanvasSpriteItem *wanted = &item->sprite;
    const CirSpriteMoment moment = {wanted->seconds, wanted->frame};
    CirSprite sprite;
    const bool is_found = cir_sprite_library_find(sprites, wanted->name, moment, &sprite);
    if (wanted->is_tile) {
        *transform = move_to(item->from.x, item->from.y);
        return sketch_tile(sketch, item, &sprite);
    }

    if (is_found && (wanted->area.z != 0 || wanted->area.w != 0)) {
        crop(&sprite, wanted->area);
        memset(sprite.border, 0, sizeof sprite.border);
    }
    if (sprite.size[0] == 0 || sprite.size[1] == 0) {
        return true;
    }

    const CirVec2 size = size_of(&sprite, wanted->size);
    const CirVec2 pivot = pivot_of(&sprite, wanted);
    *transform = pose_of(item, (CirVec2){{pivot.x * size.x, pivot.y * size.y}});

    CirSpritePaint paint = {.color = item->color};
    for (int axis = 0; axis < 2; axis++) {
        paint.area.raw[wanted->is_flipped[axis] ? axis : axis + 2] = size.raw[axis];
    }
    return cir_paint_sprite(sketch, &sprite, &paint, CIR_CANVAS_NO_CLIP);
}

bool cir_sketch_item(CirCanvasList *sketch, CirSpriteLibrary *sprites, const CirCanvasItem *item,
                     CirCanvasTransform *transform)
{
    *transform = CIR_CANVAS_NO_TRANSFORM;
    switch (item->kind) {
    case CIR_CANVAS_RECTANGLE:
        return sketch_rectangle(sketch, item);
    case CIR_CANVAS_SCREEN_LINE:
        return sketch_line(sketch, item, transform);
    case CIR_CANVAS_BOX:
        return sketch_box(sketch, item, transform);
    default:
        return sketch_sprite(sketch, sprites, item, transform);
    }
}
