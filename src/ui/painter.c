#include "ui/painter.h"

#include "ui/placement.h"
#include "ui/sketch.h"
#include "ui/text/paint.h"

#include <math.h>
#include <string.h>

// A label may lie over anything, so it has a shadow to be read against.
#define SHADOW_ALPHA 0.9f

static bool is_flat(const CirCanvasItem *item)
{
    return item->kind != CIR_CANVAS_LINE && item->kind != CIR_CANVAS_LABEL;
}

static bool is_in_world(const CirCanvasItem *item)
{
    return !is_flat(item) || item->pen.plane.flags != 0;
}

// Whether the pen leaves one pixel of the item one pixel of the picture.
static bool keeps_pixels(const CirCanvasPen *pen)
{
    return pen->plane.flags == 0 && cir_canvas_transform_only_moves(&pen->transform);
}

static bool add_quad(CirPainter *painter, const CirCanvasItem *item, const CirCanvasQuad *quad)
{
    const CirCanvasPart part = is_in_world(item) ? CIR_CANVAS_WORLD : CIR_CANVAS_SCREEN;
    CirCanvasQuads *quads = &painter->picture.parts[part];
    CirCanvasQuad *added = quads->count == CIR_CANVAS_MAX_QUADS
                               ? NULL
                               : CIR_ARRAY_PUSH(painter->context->heap, *quads);
    if (added != NULL) {
        *added = *quad;
    }
    return added != NULL;
}

// For a quad that is in the picture's own pixels, and takes no transform.
static bool add_in_pixels(CirPainter *painter, const CirCanvasItem *item, CirCanvasQuad quad)
{
    if (is_flat(item)) {
        quad.clip = item->pen.clip;
        cir_canvas_tint_quad(&quad, &item->pen);
    } else {
        quad.clip = CIR_CANVAS_NO_CLIP;
        quad.flags |= CIR_QUAD_IN_WORLD | (item->is_on_top ? CIR_QUAD_ON_TOP : 0);
    }
    return add_quad(painter, item, &quad);
}

static bool add_sketch(CirPainter *painter, const CirCanvasItem *item,
                       const CirCanvasTransform *transform)
{
    for (uint32_t i = 0; i < painter->sketch.quads.count; i++) {
        CirCanvasQuad *quad = &painter->sketch.quads.items[i];
        if (cir_canvas_place_quad(quad, &item->pen, transform) && !add_quad(painter, item, quad)) {
            return false;
        }
    }
    return true;
}

static bool paint_line(CirPainter *painter, const CirCanvasItem *item)
{
    const CirVec2 offset = is_flat(item) ? item->pen.transform.origin : (CirVec2){{0}};
    const CirCanvasQuad quad = {
        .anchor = {{item->from.x + offset.x, item->from.y + offset.y, item->from.z}},
        .line_width = item->pen.line_width,
        .extent = {{item->to.x + offset.x, item->to.y + offset.y, item->to.z}},
        .color = item->color,
        .flags = CIR_QUAD_LINE,
    };
    return add_in_pixels(painter, item, quad);
}

static bool paint_rectangle(CirPainter *painter, const CirCanvasItem *item)
{
    // Cut down here, so that a vast rectangle keeps its precision.
    const CirCanvasClip clip = item->pen.clip;
    const CirVec2 offset = item->pen.transform.origin;
    const CirVec4 extent = {{
        fmaxf(fminf(item->from.x, item->to.x) + offset.x, clip.left),
        fmaxf(fminf(item->from.y, item->to.y) + offset.y, clip.top),
        fminf(fmaxf(item->from.x, item->to.x) + offset.x, clip.right),
        fminf(fmaxf(item->from.y, item->to.y) + offset.y, clip.bottom),
    }};
    const bool is_empty = extent.x >= extent.z || extent.y >= extent.w;
    return is_empty ||
           add_in_pixels(painter, item, (CirCanvasQuad){.extent = extent, .color = item->color});
}

static bool paint_shape(CirPainter *painter, const CirCanvasItem *item)
{
    CirCanvasTransform own;
    if (!cir_sketch_item(&painter->sketch, &painter->sprites, item, &own)) {
        return false;
    }

    const CirCanvasTransform transform = cir_canvas_transform_join(&item->pen.transform, &own);
    return add_sketch(painter, item, &transform);
}

CirTextDesc cir_painter_describe_text(const CirCanvasPen *pen, const char *text, float width)
{
    return (CirTextDesc){
        .text = text,
        .font = pen->font,
        .size = (float)pen->font_size,
        .width = width,
        .align = width > 0 ? CIR_TEXT_START : CIR_TEXT_LEFT,
        .is_plain = pen->ignores_markup,
        .is_anchored = true,
        .is_scalable = !keeps_pixels(pen),
    };
}

static bool paint_label(CirPainter *painter, const CirCanvasItem *item, const char *text)
{
    CirTextDesc desc = cir_painter_describe_text(&item->pen, text, 0);
    desc.align = CIR_TEXT_CENTER;
    desc.is_scalable = false;
    CirTypesetter *typesetter = cir_typesetter(painter->context);
    const CirTextLayout *layout = cir_text_lay_out(typesetter, &desc);

    const float top = -floorf(layout->size.y / 2);
    const CirTextPaint face = {{{0, top}}, item->color, .is_unbounded = true};
    const CirTextPaint shadow = {
        .position = {{1, top + 1}},
        .color = {{0, 0, 0, item->color.w * SHADOW_ALPHA}},
        .is_one_color = true,
        .is_unbounded = true,
    };
    CirCanvasQuads *quads = &painter->sketch.quads;
    bool is_whole = cir_text_paint(typesetter, layout, &shadow, quads) &&
                    cir_text_paint(typesetter, layout, &face, quads);

    for (uint32_t i = 0; is_whole && i < quads->count; i++) {
        quads->items[i].anchor = item->from;
        is_whole = add_in_pixels(painter, item, quads->items[i]);
    }
    return is_whole;
}

static bool paint_text(CirPainter *painter, const CirCanvasItem *item, const char *text)
{
    const CirCanvasPen *pen = &item->pen;
    const CirTextDesc desc = cir_painter_describe_text(pen, text, item->wrap_width);
    CirTypesetter *typesetter = cir_typesetter(painter->context);
    const CirTextLayout *layout = cir_text_lay_out(typesetter, &desc);

    // A pen that only moves is applied first, so that the glyphs land on whole pixels.
    const bool is_direct = keeps_pixels(pen);
    const CirVec2 offset = is_direct ? pen->transform.origin : (CirVec2){{0}};
    const CirTextPaint paint = {
        .position = {{item->from.x + offset.x, item->from.y + offset.y}},
        .color = item->color,
        .clip = pen->clip,
        .is_unbounded = !is_direct,
    };
    return cir_text_paint(typesetter, layout, &paint, &painter->sketch.quads) &&
           add_sketch(painter, item, is_direct ? &CIR_CANVAS_NO_TRANSFORM : &pen->transform);
}

static bool paint_item(CirPainter *painter, const CirCanvas *canvas, const CirCanvasItem *item)
{
    cir_canvas_list_clear(&painter->sketch);
    switch (item->kind) {
    case CIR_CANVAS_LINE:
        return paint_line(painter, item);
    case CIR_CANVAS_LABEL:
        return paint_label(painter, item, canvas->texts.items + item->text);
    case CIR_CANVAS_SCREEN_TEXT:
        return paint_text(painter, item, canvas->texts.items + item->text);
    case CIR_CANVAS_SCREEN_LINE:
        return keeps_pixels(&item->pen) ? paint_line(painter, item) : paint_shape(painter, item);
    case CIR_CANVAS_RECTANGLE:
        return keeps_pixels(&item->pen) ? paint_rectangle(painter, item)
                                        : paint_shape(painter, item);
    default:
        return paint_shape(painter, item);
    }
}

// The canvas writes no depth, so order settles what covers what: what can be hidden, then what
// is on top, then labels.
static int round_of(const CirCanvasItem *item)
{
    const bool is_on_top =
        is_flat(item) ? item->pen.plane.flags & CIR_QUAD_ON_TOP : item->is_on_top;
    return item->kind == CIR_CANVAS_LABEL ? 2 : is_on_top;
}

static bool paint_world(CirPainter *painter, const CirCanvas *canvas, CirWorldId world)
{
    const CirCanvasQuads *quads = &painter->picture.parts[CIR_CANVAS_WORLD];
    const uint32_t first = quads->count;

    bool is_whole = true;
    for (int round = 0; round <= 2; round++) {
        for (uint32_t i = 0; i < canvas->items.count; i++) {
            const CirCanvasItem *item = &canvas->items.items[i];
            if (is_in_world(item) && cir_entity_equals(item->pen.world, world) &&
                round_of(item) == round) {
                is_whole &= paint_item(painter, canvas, item);
            }
        }
    }

    painter->picture.worlds[cir_world_slot(world)] = (CirQuadRange){first, quads->count - first};
    return is_whole;
}

// NULL when memory runs out.
static CirCanvasRun *start_run(CirPainter *painter, const CirCanvasItem *item)
{
    const CirCanvasTarget target = item->pen.target;
    if (target.surface != 0) {
        CirSprite surface; // Finding it is what loads it.
        cir_sprite_library_find(&painter->sprites, target.surface, (CirSpriteMoment){0}, &surface);
    }

    CirCanvasRun *run = CIR_ARRAY_PUSH(painter->context->heap, painter->picture.runs);
    if (run != NULL) {
        run->target = target;
        run->list = item->kind == CIR_CANVAS_LIST ? item->list : NULL;
    }
    return run;
}

static bool paint_on_screen(CirPainter *painter, const CirCanvas *canvas, const CirCanvasItem *item)
{
    if (item->kind == CIR_CANVAS_LIST) {
        return start_run(painter, item) != NULL;
    }

    CirCanvasPicture *picture = &painter->picture;
    const uint32_t first = picture->parts[CIR_CANVAS_SCREEN].count;
    const bool is_whole = paint_item(painter, canvas, item);
    const uint32_t count = picture->parts[CIR_CANVAS_SCREEN].count - first;
    if (count == 0) {
        return is_whole;
    }

    CirCanvasRun *run =
        picture->runs.count == 0 ? NULL : &picture->runs.items[picture->runs.count - 1];
    if (run == NULL || run->list != NULL || run->target.layer != item->pen.target.layer ||
        run->target.surface != item->pen.target.surface) {
        run = start_run(painter, item);
    }
    if (run == NULL) {
        return false;
    }

    run->range.first = first - run->range.count;
    run->range.count += count;
    return is_whole;
}

// The screen keeps the order drawn. What was drawn in a world that is gone is left out.
static bool paint_items(CirPainter *painter, const CirCanvas *canvas)
{
    for (int part = 0; part < CIR_CANVAS_PART_COUNT; part++) {
        painter->picture.parts[part].count = 0;
    }
    painter->picture.runs.count = 0;
    memset(painter->picture.worlds, 0, sizeof painter->picture.worlds);

    bool is_whole = true;
    bool is_painted[CIR_MAX_WORLDS] = {0};
    for (uint32_t i = 0; i < canvas->items.count; i++) {
        const CirCanvasItem *item = &canvas->items.items[i];
        const CirWorldId world = item->pen.world;
        if (!is_in_world(item)) {
            is_whole &= paint_on_screen(painter, canvas, item);
        } else if (!is_painted[cir_world_slot(world)] && !cir_entity_is_null(world) &&
                   cir_world_exists(painter->context, world)) {
            is_painted[cir_world_slot(world)] = true;
            is_whole &= paint_world(painter, canvas, world);
        }
    }
    return is_whole;
}

void cir_painter_init(CirPainter *painter, CirContext *context)
{
    *painter = (CirPainter){
        .context = context,
        .sprites = {.context = context},
        .sketch = {.heap = context->heap},
        .picture = {.images = &painter->sprites.images},
    };
}

bool cir_painter_paint(CirPainter *painter, const CirCanvas *canvas)
{
    cir_sprite_library_refresh(&painter->sprites);
    painter->picture.glyphs = cir_typesetter_image(cir_typesetter(painter->context));
    return paint_items(painter, canvas);
}

void cir_painter_free(CirPainter *painter)
{
    for (int part = 0; part < CIR_CANVAS_PART_COUNT; part++) {
        CIR_ARRAY_FREE(painter->context->heap, painter->picture.parts[part]);
    }
    CIR_ARRAY_FREE(painter->context->heap, painter->picture.runs);
    cir_canvas_list_free(&painter->sketch);
    cir_sprite_library_free(&painter->sprites);
}
