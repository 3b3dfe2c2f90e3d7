// Paints a menu's widgets into its list of quads: see painter.h.
#include "ui/paint.h"
#include "ui/menu/cache.h"
#include "ui/menu/painter.h"
#include "ui/text/paint.h"

#include <math.h>
#include <string.h>

// How far a shadow drops, as a share of its blur.
#define SHADOW_DROP 0.3F

// How far that of a text does, as a share of its size.
#define TEXT_SHADOW_DROP 0.07F

// Where the quads of the widget that is being painted begin, in this pass and in the last.
typedef struct Start {
    uint32_t now;
    uint32_t earlier;
    uint64_t earlier_pass; // 0: nothing inside it can be copied.
} Start;

struct CirMenuPainter {
    CirMenu *menu;
    Start start;
    CirBox clip; // Already shifted.
    CirVec2 shift;
    float opacity;
    bool has_run_out;
};

static CirBox shifted(const CirMenuPainter *painter, CirBox box)
{
    return (CirBox){box.x + painter->shift.x, box.y + painter->shift.y, box.width, box.height};
}

// Each edge is rounded alone, so boxes that touch still do at any scale.
static CirVec4 snap(const CirMenuPainter *painter, CirBox box)
{
    const float scale = painter->menu->scale;
    return (CirVec4){{roundf(box.x * scale), roundf(box.y * scale),
                      roundf((box.x + box.width) * scale), roundf((box.y + box.height) * scale)}};
}

// As `snap`, but what has any size keeps a pixel, so that a thin rule or a caret is never lost.
static CirVec4 area_of(const CirMenuPainter *painter, CirBox box)
{
    CirVec4 area = snap(painter, shifted(painter, box));
    area.z = box.width > 0 ? fmaxf(area.z, area.x + 1) : area.z;
    area.w = box.height > 0 ? fmaxf(area.w, area.y + 1) : area.w;
    return area;
}

static CirCanvasClip clip_of(const CirMenuPainter *painter)
{
    const CirVec4 area = snap(painter, painter->clip);
    uint16_t edges[4];
    for (int i = 0; i < 4; i++) {
        edges[i] = (uint16_t)fminf(fmaxf(area.raw[i], 0), UINT16_MAX);
    }
    return (CirCanvasClip){edges[0], edges[1], edges[2], edges[3]};
}

static CirVec4 faded(const CirMenuPainter *painter, CirVec4 color)
{
    color.w = fminf(color.w, 1) * painter->opacity;
    return color;
}

static void add_box(CirMenuPainter *painter, const CirBoxPaint *box)
{
    painter->has_run_out |= !cir_paint_box(&painter->menu->list, box, clip_of(painter));
}

void cir_menu_paint_fill(CirMenuPainter *painter, CirBox box, CirVec4 color, float radius)
{
    add_box(painter, &(CirBoxPaint){area_of(painter, box), faded(painter, color),
                                    .radius = radius * painter->menu->scale});
}

static void paint_shadow(CirMenuPainter *painter, const CirStyleLook *look, CirBox box)
{
    const float scale = painter->menu->scale;
    box.y += look->shadow * SHADOW_DROP;
    add_box(painter,
            &(CirBoxPaint){area_of(painter, box), faded(painter, look->shadow_color),
                           .radius = look->radius * scale, .softness = look->shadow * scale});
}

// Borders that overlap are cut back, so that a texel is left between them.
static void slice_sprite(CirSprite *sprite, CirEdges slice)
{
    const float wanted[4] = {slice.left, slice.top, slice.right, slice.bottom};
    if (slice.left + slice.top + slice.right + slice.bottom <= 0) {
        return;
    }

    for (int axis = 0; axis < 2; axis++) {
        const float most = fmaxf((float)sprite->size[axis] - 1, 0);
        sprite->border[axis] = (uint16_t)fminf(wanted[axis], most);
        sprite->border[axis + 2] =
            (uint16_t)fminf(wanted[axis + 2], most - (float)sprite->border[axis]);
    }
}

void cir_menu_paint_sprite(CirMenuPainter *painter, const CirStyle *style, const CirSprite *sprite,
                           CirBox box, bool is_flipped)
{
    CirSprite styled = *sprite;
    styled.is_pixelated |= style->pixel_art;
    slice_sprite(&styled, style->slice);

    const CirVec4 area = area_of(painter, box);
    const CirSpritePaint paint = {
        .area = is_flipped ? (CirVec4){{area.z, area.y, area.x, area.w}} : area,
        .color = faded(painter, style->look.tint),
        .border_scale = painter->menu->scale,
    };
    painter->has_run_out |=
        !cir_paint_sprite(&painter->menu->list, &styled, &paint, clip_of(painter));
}

void cir_menu_paint_box(CirMenuPainter *painter, const CirStyle *style, CirBox box)
{
    const CirStyleLook *look = &style->look;
    if (look->shadow > 0) {
        paint_shadow(painter, look, box);
    }

    CirVec4 background = faded(painter, look->background);
    if (style->background_image != 0) {
        cir_menu_paint_fill(painter, box, look->background, look->radius);
        background.w = 0;

        CirSprite sprite;
        (void)cir_sprite_find(painter->menu->context, style->background_image, 0, &sprite);
        cir_menu_paint_sprite(painter, style, &sprite, box, false);
    }

    const float scale = painter->menu->scale;
    const float border = style->layout.border_width;
    if (background.w > 0 || border > 0) {
        add_box(painter, &(CirBoxPaint){
                             .area = area_of(painter, box),
                             .color = background,
                             .radius = look->radius * scale,
                             .border_width = border > 0 ? fmaxf(roundf(border * scale), 1) : 0,
                             .border_color = faded(painter, look->border_color),
                         });
    }
}

void cir_menu_paint_line(CirMenuPainter *painter, CirVec2 from, CirVec2 to, CirVec4 color,
                         float width)
{
    const float scale = painter->menu->scale;
    const CirVec2 shift = painter->shift;
    const CirCanvasQuad quad = {
        .anchor = {{(from.x + shift.x) * scale, (from.y + shift.y) * scale, 0}},
        .extent = {{(to.x + shift.x) * scale, (to.y + shift.y) * scale, 0, 0}},
        .line_width = fmaxf(width * scale, 1),
        .color = faded(painter, color),
        .flags = CIR_QUAD_LINE,
        .clip = clip_of(painter),
    };
    painter->has_run_out |= !cir_paint_quad(&painter->menu->list, &quad);
}

// `paint` is yet to be placed, faded and clipped. Its position is an offset, in pixels.
static void paint_glyphs(CirMenuPainter *painter, const CirTextDesc *text, CirBox box,
                         CirTextPaint paint)
{
    CirMenu *menu = painter->menu;
    CirTypesetter *typesetter = cir_typesetter(menu->context);
    if (typesetter == NULL) {
        return;
    }

    const CirTextLayout *layout = cir_text_lay_out(typesetter, text);
    const CirVec4 area = area_of(painter, box);
    paint.position.x += area.x;
    paint.position.y += floorf((area.y + area.w - layout->size.y) / 2);
    paint.color = faded(painter, paint.color);
    paint.clip = clip_of(painter);
    painter->has_run_out |= !cir_text_paint(typesetter, layout, &paint, &menu->list.quads);
}

void cir_menu_paint_text(CirMenuPainter *painter, const CirTextDesc *text, CirBox box,
                         CirVec4 color)
{
    paint_glyphs(painter, text, box, (CirTextPaint){.color = color});
}

void cir_menu_paint_text_shadow(CirMenuPainter *painter, const CirTextDesc *text, CirBox box,
                                CirVec4 color)
{
    const float drop = fmaxf(roundf(text->size * TEXT_SHADOW_DROP), 1);
    paint_glyphs(painter, text, box, (CirTextPaint){{{drop, drop}}, color, .is_one_color = true});
}

CirBox cir_menu_paint_clip(CirMenuPainter *painter, CirBox box)
{
    const CirBox previous = painter->clip;
    painter->clip = cir_box_intersect(previous, shifted(painter, box));
    return previous;
}

void cir_menu_paint_unclip(CirMenuPainter *painter, CirBox previous)
{
    painter->clip = previous;
}

static void enter(CirMenuPainter *painter, const CirWidget *widget)
{
    const CirStyleLook *look = &widget->style.look;
    painter->opacity *= look->opacity;
    painter->shift.x += cir_widget_is_mirrored(widget) ? -look->shift.x : look->shift.x;
    painter->shift.y += look->shift.y;
}

static bool may_show(const CirMenuPainter *painter, const CirWidget *widget)
{
    const CirBox box = shifted(painter, widget->box);
    const CirBox clip = painter->clip;
    const float reach = 2 * widget->style.look.shadow;
    return box.x - reach <= clip.x + clip.width && box.x + box.width + reach >= clip.x &&
           box.y - reach <= clip.y + clip.height && box.y + box.height + reach >= clip.y;
}

static void add_widget(CirMenuPainter *painter, CirWidget *widget);

static void paint_widget(CirMenuPainter *outer, CirWidget *widget, Start start)
{
    CirMenuPainter painter = *outer;
    painter.start = start;
    painter.menu->counts.painted_widgets++;
    enter(&painter, widget);
    const bool shows = may_show(&painter, widget);
    if (painter.opacity <= 0 || (!shows && cir_widget_clips(widget))) {
        return;
    }

    const CirWidgetKind *kind = widget->kind;
    if (kind->paint_under != NULL) {
        kind->paint_under(widget, &painter);
    }
    if (shows) {
        cir_menu_paint_box(&painter, &widget->style, widget->box);
    }
    if (cir_widget_clips(widget)) {
        cir_menu_paint_clip(&painter, cir_widget_inside(widget));
    }
    if (shows && kind->paint != NULL) {
        kind->paint(widget, &painter);
    } else if (shows && widget->first_child == NULL) {
        cir_widget_paint_text(widget, &painter, cir_widget_content(widget));
    }

    for (CirWidget *child = widget->first_child; child != NULL; child = child->next) {
        if (child->cache->is_placed && cir_widget_is_present(child) && !child->is_overlay) {
            add_widget(&painter, child);
        }
    }

    painter.clip = outer->clip;
    if (shows && kind->paint_over != NULL) {
        kind->paint_over(widget, &painter);
    }
    outer->has_run_out = painter.has_run_out;
}

static bool copy_quads(CirMenu *menu, uint32_t first, uint32_t count)
{
    CirCanvasQuads *quads = &menu->list.quads;
    const uint32_t total = quads->count + count;
    if (total > CIR_CANVAS_MAX_QUADS || !CIR_ARRAY_RESERVE(menu->list.heap, *quads, total)) {
        return false;
    }

    if (count > 0) {
        memcpy(&quads->items[quads->count], &menu->cache->earlier_quads.items[first],
               count * sizeof *quads->items);
    }
    quads->count = total;
    return true;
}

// Whatever changes the clip, shift or opacity that a widget hands down also sets its `needs_paint`,
// so a child that has not changed itself would come out as it did before.
static void add_widget(CirMenuPainter *painter, CirWidget *widget)
{
    CirMenu *menu = painter->menu;
    CirWidgetCache *cache = widget->cache;
    CirPaintedRange *range = &cache->painted;
    const Start outer = painter->start;
    const bool is_kept =
        outer.earlier_pass != 0 && range->parent_pass == outer.earlier_pass && !cache->needs_paint;
    const Start start = {
        .now = menu->list.quads.count,
        .earlier = outer.earlier + range->offset,
        .earlier_pass = is_kept ? range->pass : 0,
    };

    if (!is_kept || cache->has_unpainted_inside || !copy_quads(menu, start.earlier, range->count)) {
        cache->needs_paint = false;
        cache->has_unpainted_inside = false;
        range->pass = menu->counts.paints;
        paint_widget(painter, widget, start);
    }

    range->offset = start.now - outer.now;
    range->count = menu->list.quads.count - start.now;
    range->parent_pass = menu->counts.paints;
}

void cir_menu_paint(CirMenu *menu)
{
    const CirCanvasQuads spare = menu->cache->earlier_quads;
    menu->cache->earlier_quads = menu->list.quads;
    menu->list.quads = spare;
    cir_canvas_list_clear(&menu->list);
    menu->cache->needs_paint = false;
    menu->counts.paints++;

    CirMenuPainter painter = {
        .menu = menu,
        .start = {.earlier_pass = menu->counts.paints - 1},
        .clip = {0, 0, menu->size.x, menu->size.y},
        .opacity = 1,
    };
    if (cir_menu_tree_is_seen(menu)) {
        add_widget(&painter, menu->root);
    }

    // An overlay follows the widgets around it, but lies apart from their quads, so is never
    // copied.
    painter.start = (Start){0};
    for (uint32_t i = 0; i < menu->overlays.count; i++) {
        CirWidget *overlay = menu->overlays.items[i];
        CirMenuPainter inherited = painter;
        for (const CirWidget *outer = overlay->parent; outer != NULL; outer = outer->parent) {
            enter(&inherited, outer);
        }
        add_widget(&inherited, overlay);
        painter.has_run_out = inherited.has_run_out;
    }

    if (painter.has_run_out) {
        menu->root->cache->needs_paint = true;
        cir_menu_report_limit(menu, "the menu has too much to draw, so some of it is left out");
    }
}
