#include <math.h>

#include "ui/menu/navigation/input.h"
#include "ui/menu/painter.h"
#include "ui/menu/widgets/kinds.h"

#define DEFAULT_BOX_SIZE 20.0f

static void show_value(CirWidget *widget)
{
    cir_widget_set_state(widget, CIR_WIDGET_CHECKED, widget->value.as.boolean);
}

static bool create(CirWidget *widget)
{
    show_value(widget);
    return true;
}

static void changed(CirWidget *widget, CirName attribute)
{
    (void)attribute;
    show_value(widget);
}

static CirStyle part(const CirWidget *widget, const char *name)
{
    return cir_widget_part_style(widget, name, cir_widget_part_states(widget));
}

static CirVec2 measure(CirWidget *widget, CirVec2 room)
{
    const CirStyle box = part(widget, "box");
    const CirVec2 box_size = cir_part_size(&box, DEFAULT_BOX_SIZE);
    const char *markup = cir_widget_text(widget);
    if (markup[0] == '\0') {
        return box_size;
    }

    const float indent = box_size.x + widget->style.layout.gap;
    const CirTextDesc text =
        cir_widget_describe_text(widget, &widget->style, markup, fmaxf(room.x - indent, 1));
    const CirVec2 text_size = cir_widget_measure_text(widget, &text);
    return (CirVec2){{indent + text_size.x, fmaxf(box_size.y, text_size.y)}};
}

static CirVec2 point_in(CirBox box, float across, float down)
{
    return (CirVec2){{box.x + across * box.width, box.y + down * box.height}};
}

// A tick, unless the style gives the mark a look of its own.
static void paint_mark(const CirWidget *widget, CirMenuPainter *painter, CirBox box)
{
    const CirStyle mark = part(widget, "mark");
    box = cir_box_inset(box, mark.layout.margin);
    if (mark.background_image != 0 || mark.look.background.w > 0) {
        cir_menu_paint_box(painter, &mark, box);
    } else if (widget->value.as.boolean) {
        const float width = box.height / 8;
        const CirVec2 corner = point_in(box, 0.42f, 0.70f);
        cir_menu_paint_line(painter, point_in(box, 0.24f, 0.52f), corner, mark.look.color, width);
        cir_menu_paint_line(painter, corner, point_in(box, 0.77f, 0.31f), mark.look.color, width);
    }
}

static void paint(CirWidget *widget, CirMenuPainter *painter)
{
    const CirBox content = cir_widget_content(widget);
    const CirStyle style = part(widget, "box");
    const CirVec2 size = cir_part_size(&style, DEFAULT_BOX_SIZE);
    const float indent = size.x + widget->style.layout.gap;

    CirBox box = {content.x, content.y + (content.height - size.y) / 2, size.x, size.y};
    CirBox text = {content.x + indent, content.y, content.width - indent, content.height};
    if (cir_widget_is_mirrored(widget)) {
        box.x = content.x + content.width - size.x;
        text.x = content.x;
    }

    cir_menu_paint_box(painter, &style, box);
    paint_mark(widget, painter, box);
    cir_widget_paint_text(widget, painter, text);
}

static bool handle(CirWidget *widget, const CirWidgetInput *input)
{
    if (!cir_input_activates(input)) {
        return input->kind == CIR_WIDGET_PRESS;
    }

    cir_widget_change(widget, (CirAny){&cir_type_bool, {.boolean = !widget->value.as.boolean}});
    return true;
}

const CirWidgetKind cir_check_box_kind = {
    .attributes = CIR_BARE_ELEMENT("check_box", "A box beside its text. Its value is a bool."),
    .value_type = &cir_type_bool,
    .parts = CIR_PARTS("box", "mark"),
    .is_focusable = true,
    .create = create,
    .changed = changed,
    .measure = measure,
    .paint = paint,
    .handle = handle,
};
