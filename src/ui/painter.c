#include "ui/painter.h"

#include <math.h>
#include <string.h>

// A label may lie over anything, so it has a shadow to be read against.
#define SHADOW_ALPHA 0.9f

static bool lay_out(CirPainter *painter, const CirLayoutDesc *desc)
{
    if (painter->fonts == NULL) {
        painter->fonts = cir_fonts_create(painter->context);
        painter->layout.heap = painter->context->heap;
    }
    return painter->fonts != NULL && cir_layout_text(&painter->layout, painter->fonts, desc);
}

static bool is_in_world(const CirCanvasItem *item)
{
    return item->kind == CIR_CANVAS_LINE || item->kind == CIR_CANVAS_LABEL;
}

static bool add_quad(CirPainter *painter, const CirCanvasItem *item, CirCanvasQuad quad)
{
    const CirCanvasPart part = is_in_world(item) ? CIR_CANVAS_WORLD : CIR_CANVAS_SCREEN;
    CirCanvasQuads *quads = &painter->picture.parts[part];
    CirCanvasQuad *added = quads->count == CIR_CANVAS_MAX_QUADS
                               ? NULL
                               : CIR_ARRAY_PUSH(painter->context->heap, *quads);
    if (added == NULL) {
        return false;
    }

    *added = quad;
    added->clip = is_in_world(item) ? CIR_CANVAS_NO_CLIP : item->pen.clip;
    added->flags |= is_in_world(item) ? CIR_QUAD_IN_WORLD : 0;
    added->flags |= item->is_on_top ? CIR_QUAD_ON_TOP : 0;
    return true;
}

static bool paint_line(CirPainter *painter, const CirCanvasItem *item)
{
    const CirCanvasQuad quad = {
        .anchor = item->from,
        .line_width = item->pen.line_width,
        .extent = {{item->to.x, item->to.y, item->to.z}},
        .color = item->color,
        .flags = CIR_QUAD_LINE,
    };
    return add_quad(painter, item, quad);
}

static bool paint_rectangle(CirPainter *painter, const CirCanvasItem *item)
{
    // Cut down here, so that a vast rectangle keeps its precision.
    const CirCanvasClip clip = item->pen.clip;
    const CirVec4 extent = {{
        fmaxf(fminf(item->from.x, item->to.x), clip.left),
        fmaxf(fminf(item->from.y, item->to.y), clip.top),
        fminf(fmaxf(item->from.x, item->to.x), clip.right),
        fminf(fmaxf(item->from.y, item->to.y), clip.bottom),
    }};
    const bool is_empty = extent.x >= extent.z || extent.y >= extent.w;
    return is_empty ||
           add_quad(painter, item, (CirCanvasQuad){.extent = extent, .color = item->color});
}

static bool is_outside(CirCanvasClip clip, CirVec4 extent)
{
    return extent.z <= (float)clip.left || extent.w <= (float)clip.top ||
           extent.x >= (float)clip.right || extent.y >= (float)clip.bottom;
}

static CirVec4 color_of(const CirPainter *painter, const CirCanvasItem *item, char letter)
{
    const CirVec3 marked = painter->colors.by_letter[(uint8_t)letter];
    return letter == 0 ? item->color : (CirVec4){{marked.x, marked.y, marked.z, item->color.w}};
}

static bool paint_glyphs(CirPainter *painter, const CirCanvasItem *item, CirVec2 origin,
                         bool is_shadow)
{
    const CirVec4 shadow = {{0, 0, 0, item->color.w * SHADOW_ALPHA}};
    for (uint32_t i = 0; i < painter->layout.glyphs.count; i++) {
        const CirPlacedGlyph *placed = &painter->layout.glyphs.items[i];
        const CirGlyph *glyph = &placed->glyph;
        const float left = origin.x + placed->x + (float)glyph->left;
        const float top = origin.y + placed->y + (float)glyph->top;

        const CirCanvasQuad quad = {
            .anchor = is_in_world(item) ? item->from : (CirVec3){{0}},
            .extent = {{left, top, left + (float)glyph->width, top + (float)glyph->height}},
            .color = is_shadow ? shadow : color_of(painter, item, placed->color),
            .flags = CIR_QUAD_GLYPH,
            .texel = {glyph->texel[0], glyph->texel[1]},
        };
        const bool is_clipped = !is_in_world(item) && is_outside(item->pen.clip, quad.extent);
        if (glyph->width > 0 && !is_clipped && !add_quad(painter, item, quad)) {
            return false;
        }
    }
    return true;
}

static bool paint_text(CirPainter *painter, const CirCanvasItem *item, const char *text)
{
    const CirMarkupAlign align = is_in_world(item) ? CIR_MARKUP_CENTER : CIR_MARKUP_LEFT;
    if (!lay_out(painter, &(CirLayoutDesc){text, &item->pen, item->wrap_width, align})) {
        return false;
    }
    if (!is_in_world(item)) {
        const CirVec2 corner = {{roundf(item->from.x), roundf(item->from.y)}};
        return paint_glyphs(painter, item, corner, false);
    }

    const float top = -floorf(painter->layout.size.y / 2);
    return paint_glyphs(painter, item, (CirVec2){{1, top + 1}}, true) &&
           paint_glyphs(painter, item, (CirVec2){{0, top}}, false);
}

static bool paint_item(CirPainter *painter, const CirCanvas *canvas, const CirCanvasItem *item)
{
    switch (item->kind) {
    case CIR_CANVAS_LINE:
    case CIR_CANVAS_SCREEN_LINE:
        return paint_line(painter, item);
    case CIR_CANVAS_RECTANGLE:
        return paint_rectangle(painter, item);
    default:
        return paint_text(painter, item, canvas->texts.items + item->text);
    }
}

// The canvas writes no depth, so order settles what covers what: lines that can be hidden, then
// lines on top, then labels.
static int round_of(const CirCanvasItem *item)
{
    return item->kind == CIR_CANVAS_LABEL ? 2 : item->is_on_top;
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

// The screen keeps the order drawn. What was drawn in a world that is gone is left out.
static bool paint_items(CirPainter *painter, const CirCanvas *canvas)
{
    for (int part = 0; part < CIR_CANVAS_PART_COUNT; part++) {
        painter->picture.parts[part].count = 0;
    }
    memset(painter->picture.worlds, 0, sizeof painter->picture.worlds);

    bool is_whole = true;
    bool is_painted[CIR_MAX_WORLDS] = {0};
    for (uint32_t i = 0; i < canvas->items.count; i++) {
        const CirCanvasItem *item = &canvas->items.items[i];
        const CirWorldId world = item->pen.world;
        if (!is_in_world(item)) {
            is_whole &= paint_item(painter, canvas, item);
        } else if (!is_painted[cir_world_slot(world)] && !cir_entity_is_null(world) &&
                   cir_world_exists(painter->context, world)) {
            is_painted[cir_world_slot(world)] = true;
            is_whole &= paint_world(painter, canvas, world);
        }
    }
    return is_whole;
}

bool cir_painter_paint(CirPainter *painter, const CirCanvas *canvas)
{
    if (canvas->texts.count > 0) {
        cir_text_colors_read(&painter->colors, painter->context->variables);
    }

    // A cache that has filled up or gone stale is emptied, and gets only this picture's glyphs.
    bool is_whole = paint_items(painter, canvas);
    if (canvas->texts.count > 0 && painter->fonts != NULL && cir_fonts_refresh(painter->fonts)) {
        is_whole = paint_items(painter, canvas);
    }

    painter->picture.glyphs = painter->fonts == NULL ? NULL : cir_fonts_image(painter->fonts);
    return is_whole;
}

bool cir_painter_measure(CirPainter *painter, const CirLayoutDesc *desc, CirVec2 *size)
{
    if (painter->fonts != NULL) {
        cir_fonts_refresh(painter->fonts);
    }

    const bool is_laid_out = lay_out(painter, desc);
    *size = painter->layout.size;
    return is_laid_out;
}

void cir_painter_free(CirPainter *painter)
{
    for (int part = 0; part < CIR_CANVAS_PART_COUNT; part++) {
        CIR_ARRAY_FREE(painter->context->heap, painter->picture.parts[part]);
    }
    cir_layout_free(&painter->layout);
    cir_fonts_destroy(painter->fonts);
}
