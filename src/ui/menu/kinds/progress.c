// <progress>: see widget.h.
#include "ui/menu/painter.h"

#include <math.h>

#define USUAL_LENGTH 160.0F
#define USUAL_THICKNESS 10.0F

typedef struct Progress {
    float min;
    float max;
    bool upright;
} Progress;

static const CirField progress_fields[] = {
    {CIR_FIELD(Progress, min, &cir_type_float), .doc = "The value at which it is empty."},
    {CIR_FIELD(Progress, max, &cir_type_float), .doc = "The value at which it is full."},
    {CIR_FIELD(Progress, upright, &cir_type_bool), .doc = "It fills from the bottom."},
};

static const CirType progress_type = {
    CIR_STRUCT("progress", Progress, progress_fields),
    .doc = "A bar that fills with its value, under any `text`.",
    .defaults = &(const Progress){.max = 1},
};

static void set_defaults(CirStyle *style)
{
    style->layout.text_align = CIR_STYLE_TEXT_CENTER;
}

static CirVec2 measure(CirWidget *widget, CirVec2 room)
{
    const Progress *progress = widget->attributes;
    CirVec2 size = progress->upright ? (CirVec2){{USUAL_THICKNESS, USUAL_LENGTH}}
                                     : (CirVec2){{USUAL_LENGTH, USUAL_THICKNESS}};

    const char *markup = cir_widget_text(widget);
    if (markup[0] != '\0') {
        const CirTextDesc text = cir_widget_describe_text(widget, &widget->style, markup, room.x);
        const CirVec2 needed = cir_widget_measure_text(widget, &text);
        size = (CirVec2){{fmaxf(size.x, needed.x), fmaxf(size.y, needed.y)}};
    }
    return size;
}

static CirBox filled_part(const CirWidget *widget, CirBox box)
{
    // With no range this divides 0 by 0, which fmaxf takes for empty.
    const Progress *progress = widget->attributes;
    const float exact = (widget->value.as.number - progress->min) / (progress->max - progress->min);
    const float empty = 1 - fminf(fmaxf(exact, 0), 1);

    if (progress->upright) {
        return cir_box_inset(box, (CirEdges){.top = box.height * empty});
    }
    return cir_box_inset(box, cir_widget_is_mirrored(widget)
                                  ? (CirEdges){.left = box.width * empty}
                                  : (CirEdges){.right = box.width * empty});
}

static void paint(CirWidget *widget, CirMenuPainter *painter)
{
    CirStyle fill = cir_widget_part_style(widget, "fill", 0);
    if (fill.look.background.w == 0 && fill.background_image == 0) {
        fill.look.background = fill.look.accent;
        fill.look.radius = fmaxf(fill.look.radius, widget->style.look.radius);
    }

    // The whole bar is painted and then cut, so that its image and its corners keep their shape.
    const CirBox content = cir_widget_content(widget);
    const CirBox clip = cir_menu_paint_clip(painter, filled_part(widget, content));
    cir_menu_paint_box(painter, &fill, content);
    cir_menu_paint_unclip(painter, clip);

    cir_widget_paint_text(widget, painter, content);
}

const CirWidgetKind cir_progress_kind = {
    .attributes = &progress_type,
    .value_type = &cir_type_float,
    .parts = CIR_PARTS("fill"),
    .set_defaults = set_defaults,
    .measure = measure,
    .paint = paint,
};
