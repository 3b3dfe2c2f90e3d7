// A window over the rest of its menu. Navigation keeps the focus and the pointer inside any
// overlay.
#include <math.h>

#include "base/name.h"
#include "ui/menu/navigation/input.h"
#include "ui/menu/painter.h"
#include "ui/menu/widgets/kinds.h"

typedef struct Dialog {
    bool dismissible;
} Dialog;

static const CirField fields[] = {
    {CIR_FIELD(Dialog, dismissible, &cir_type_bool),
     .doc = "Backing out of it, or a click beside it, closes it."},
};

static const CirType dialog_type = {
    CIR_STRUCT("dialog", Dialog, fields),
    .doc =
        "A column over the rest of the menu, which waits until it closes. Its text is its title, "
        "and its value is whether it is open.",
    .defaults = &(const Dialog){.dismissible = true},
};

static void show_value(CirWidget *widget)
{
    cir_widget_set_state(widget, CIR_WIDGET_OPEN, widget->value.as.boolean);
    cir_widget_set_visible(widget, widget->value.as.boolean);
}

static bool create(CirWidget *widget)
{
    widget->is_overlay = true;
    show_value(widget);
    return true;
}

static void carry(CirWidget *widget, CirWidget *old)
{
    (void)old;
    show_value(widget);
}

// A script may open it by either name.
static void changed(CirWidget *widget, CirName attribute)
{
    if (attribute == cir_name_hash("visible")) {
        const CirAny is_open = {&cir_type_bool, {.boolean = widget->common.visible}};
        cir_widget_set(widget, cir_name_hash("value"), is_open, NULL);
    } else {
        show_value(widget);
    }
}

// With the gap below it. Nothing, if it has none.
static CirVec2 measure_title(CirWidget *widget, float width)
{
    const char *markup = cir_widget_text(widget);
    if (markup[0] == '\0') {
        return (CirVec2){0};
    }

    const CirStyle style = cir_widget_part_style(widget, "title", 0);
    const CirTextDesc text = cir_widget_describe_text(widget, &style, markup, width);
    const CirVec2 size = cir_widget_measure_text(widget, &text);
    return (CirVec2){{size.x, size.y + widget->style.layout.gap}};
}

static CirVec2 measure(CirWidget *widget, CirVec2 room)
{
    const CirVec2 title = measure_title(widget, room.x);
    const CirVec2 below = {{room.x, fmaxf(room.y - title.y, 0)}};
    const CirVec2 body = cir_widget_measure_children(widget, below);
    return (CirVec2){{fmaxf(title.x, body.x), title.y + body.y}};
}

static void arrange(CirWidget *widget, CirBox content)
{
    const CirEdges title = {.top = measure_title(widget, content.width).y};
    cir_widget_arrange_children(widget, cir_box_inset(content, title));
}

static void paint_under(CirWidget *widget, CirMenuPainter *painter)
{
    // It reaches well past the menu's edges, since it moves with the dialog's `shift`.
    const CirVec2 size = widget->menu->size;
    const CirStyle backdrop = cir_widget_part_style(widget, "backdrop", 0);
    cir_menu_paint_box(painter, &backdrop, (CirBox){-size.x, -size.y, 3 * size.x, 3 * size.y});
}

static void paint(CirWidget *widget, CirMenuPainter *painter)
{
    CirBox box = cir_widget_content(widget);
    box.height = measure_title(widget, box.width).y - widget->style.layout.gap;

    const CirStyle style = cir_widget_part_style(widget, "title", 0);
    const CirTextDesc text =
        cir_widget_describe_text(widget, &style, cir_widget_text(widget), box.width);
    cir_menu_paint_text(painter, &text, box, style.look.color);
}

static bool handle(CirWidget *widget, const CirWidgetInput *input)
{
    if (!cir_input_is_command(input, CIR_COMMAND_BACK) && input->kind != CIR_WIDGET_PRESS_OUTSIDE) {
        return false;
    }

    const Dialog *dialog = widget->attributes;
    if (dialog->dismissible) {
        cir_widget_change(widget, (CirAny){&cir_type_bool, {.boolean = false}});
    }
    return true;
}

const CirWidgetKind cir_dialog_kind = {
    .attributes = &dialog_type,
    .value_type = &cir_type_bool,
    .parts = CIR_PARTS("backdrop", "title"),
    .children = CIR_CHILDREN_ANY,
    .create = create,
    .carry = carry,
    .changed = changed,
    .measure = measure,
    .arrange = arrange,
    .paint_under = paint_under,
    .paint = paint,
    .handle = handle,
};
