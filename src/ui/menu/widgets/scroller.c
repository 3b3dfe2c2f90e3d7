#include "ui/menu/widgets/scroller.h"

#include <math.h>

#include "ui/menu/painter.h"
#include "ui/menu/widgets/kinds.h"

#define DEFAULT_THICKNESS 6.0f
#define SHORTEST_THUMB 24.0f
#define GLIDE_SECONDS 0.045 // In which it covers 63% of what is left.
#define ARRIVED 0.25

// The bar's length runs from the start of the content: the top, or in a mirrored row the right.
typedef struct Bar {
    CirBox track;
    CirBox gutter; // What the pointer can hit, which is more than is painted.
    float length;
    float thumb_start;
    float thumb_length;
} Bar;

static bool is_vertical(const CirWidget *widget)
{
    return widget->kind->scrolls[1];
}

static double clamp(const CirScroller *scroller, double offset)
{
    return fmin(fmax(offset, 0), scroller->reach);
}

void cir_scroller_fit(CirScroller *scroller, double content, float view)
{
    scroller->view = view;
    scroller->reach = content - view < ARRIVED ? 0 : content - view;
    scroller->offset = clamp(scroller, scroller->offset);
    scroller->target = clamp(scroller, scroller->target);
}

bool cir_scroller_glide(CirWidget *widget, CirScroller *scroller, double target)
{
    target = clamp(scroller, target);
    if (target == scroller->target) {
        return false;
    }

    // Of a long way, only the last view is travelled: the rest would be a blur of new rows.
    scroller->target = target;
    scroller->offset =
        fmin(fmax(scroller->offset, target - scroller->view), target + scroller->view);
    cir_widget_set_awake(widget, true);
    cir_widget_invalidate(widget, CIR_CHANGED_ARRANGEMENT);
    return true;
}

double cir_scroller_showing(const CirScroller *scroller, double start, double end)
{
    return clamp(scroller, fmin(fmax(scroller->target, end - scroller->view), start));
}

void cir_scroller_update(CirWidget *widget, CirScroller *scroller, float seconds)
{
    const double left = (scroller->target - scroller->offset) * exp(-seconds / GLIDE_SECONDS);
    const bool has_arrived = fabs(left) < ARRIVED;
    scroller->offset = scroller->target - (has_arrived ? 0 : left);
    cir_widget_set_awake(widget, !has_arrived);
    cir_widget_invalidate(widget, CIR_CHANGED_ARRANGEMENT);
}

float cir_scroller_gutter(const CirWidget *widget)
{
    const CirStyle track = cir_widget_part_style(widget, "track", 0);
    const CirEdges margin = track.layout.margin;
    const CirVec2 size = cir_part_size(&track, DEFAULT_THICKNESS);
    return is_vertical(widget) ? size.x + margin.left + margin.right
                               : size.y + margin.top + margin.bottom;
}

static Bar find_bar(const CirWidget *widget, const CirScroller *scroller)
{
    const float border = widget->style.layout.border_width;
    const float thickness = cir_scroller_gutter(widget);
    Bar bar = {.gutter = cir_box_inset(widget->box, (CirEdges){border, border, border, border})};
    if (is_vertical(widget)) {
        bar.gutter.x += bar.gutter.width - thickness;
        bar.gutter.width = thickness;
    } else {
        bar.gutter.y += bar.gutter.height - thickness;
        bar.gutter.height = thickness;
    }

    const CirStyle track = cir_widget_part_style(widget, "track", 0);
    bar.track = cir_widget_mirror(widget, cir_box_inset(bar.gutter, track.layout.margin));
    bar.gutter = cir_widget_mirror(widget, bar.gutter);
    bar.length = is_vertical(widget) ? bar.track.height : bar.track.width;

    const float share = (float)(scroller->view / (scroller->view + scroller->reach));
    bar.thumb_length = fmaxf(share * bar.length, fminf(SHORTEST_THUMB, bar.length / 2));
    bar.thumb_start = (float)(scroller->offset / scroller->reach) * (bar.length - bar.thumb_length);
    return bar;
}

static float along_bar(const CirWidget *widget, const Bar *bar, CirVec2 point)
{
    if (is_vertical(widget)) {
        return point.y - bar->track.y;
    }
    return cir_widget_is_mirrored(widget) ? bar->track.x + bar->length - point.x
                                          : point.x - bar->track.x;
}

static void drag(CirWidget *widget, CirScroller *scroller, CirVec2 point)
{
    const Bar bar = find_bar(widget, scroller);
    const double thumb_start = along_bar(widget, &bar, point) - scroller->grab;
    const double fraction = thumb_start / fmaxf(bar.length - bar.thumb_length, 1);
    scroller->target = clamp(scroller, fraction * scroller->reach);
    scroller->offset = scroller->target;
    cir_widget_invalidate(widget, CIR_CHANGED_ARRANGEMENT);
}

// A press beside the thumb brings it there: by pages, a long list would take all day.
static bool press(CirWidget *widget, CirScroller *scroller, CirVec2 point)
{
    const Bar bar = find_bar(widget, scroller);
    scroller->is_dragged = cir_box_contains(bar.gutter, point);
    if (!scroller->is_dragged) {
        return false;
    }

    scroller->grab = along_bar(widget, &bar, point) - bar.thumb_start;
    if (scroller->grab < 0 || scroller->grab > bar.thumb_length) {
        scroller->grab = bar.thumb_length / 2;
        drag(widget, scroller, point);
    }
    return true;
}

// Most mice have one wheel, so that scrolls a row too.
static float scroll_along(const CirWidget *widget, CirVec2 scroll)
{
    if (is_vertical(widget)) {
        return scroll.y;
    }
    return scroll.y + (cir_widget_is_mirrored(widget) ? -scroll.x : scroll.x);
}

bool cir_scroller_handle(CirWidget *widget, CirScroller *scroller, const CirWidgetInput *input)
{
    if (scroller->reach == 0) {
        scroller->is_dragged = false;
        return false;
    }

    switch (input->kind) {
    case CIR_WIDGET_SCROLL:
        return cir_scroller_glide(widget, scroller,
                                  scroller->target + scroll_along(widget, input->scroll));
    case CIR_WIDGET_PRESS:
        return press(widget, scroller, input->point);
    case CIR_WIDGET_DRAG:
        if (scroller->is_dragged) {
            drag(widget, scroller, input->point);
        }
        return scroller->is_dragged;
    case CIR_WIDGET_RELEASE:
    case CIR_WIDGET_CLICK:
        return scroller->is_dragged;
    default:
        return false;
    }
}

void cir_scroller_paint(const CirWidget *widget, const CirScroller *scroller,
                        CirMenuPainter *painter)
{
    if (scroller->reach == 0) {
        return;
    }

    const Bar bar = find_bar(widget, scroller);
    CirBox thumb = bar.track;
    if (is_vertical(widget)) {
        thumb.y += bar.thumb_start;
        thumb.height = bar.thumb_length;
    } else {
        const float from_right = bar.length - bar.thumb_start - bar.thumb_length;
        thumb.x += cir_widget_is_mirrored(widget) ? from_right : bar.thumb_start;
        thumb.width = bar.thumb_length;
    }

    const uint32_t unpressed = cir_widget_part_states(widget) & ~(uint32_t)CIR_WIDGET_PRESSED;
    const uint32_t states = scroller->is_dragged ? cir_widget_part_states(widget) : unpressed;
    const CirStyle track_style = cir_widget_part_style(widget, "track", states);
    const CirStyle thumb_style = cir_widget_part_style(widget, "thumb", states);
    cir_menu_paint_box(painter, &track_style, bar.track);
    cir_menu_paint_box(painter, &thumb_style, thumb);
}
