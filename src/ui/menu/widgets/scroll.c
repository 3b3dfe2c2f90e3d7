// Areas that scroll the widgets inside them.
#include <math.h>

#include "ui/menu/widgets/kinds.h"
#include "ui/menu/widgets/scroller.h"

#define POINTS_PER_ARROW 48.0
#define PAGE_SHARE 0.9

// Shown beyond the focus, so that the player can tell that there is more.
#define REVEAL_MARGIN 32.0

static int axis_of(const CirWidget *widget)
{
    return widget->kind->scrolls[1] ? 1 : 0;
}

static void carry(CirWidget *widget, CirWidget *old)
{
    CirScroller *scroller = widget->state;
    *scroller = *(const CirScroller *)old->state;
    scroller->offset = scroller->target;
}

static void update(CirWidget *widget, float seconds)
{
    cir_scroller_update(widget, widget->state, seconds);
}

static void arrange(CirWidget *widget, CirBox content)
{
    CirScroller *scroller = widget->state;
    const int axis = axis_of(widget);
    widget->scroll.raw[axis] = (float)scroller->offset;
    cir_widget_arrange_children(widget, content);
    cir_scroller_fit(scroller, widget->content_size.raw[axis],
                     axis == 1 ? content.height : content.width);
}

static void paint_over(CirWidget *widget, CirMenuPainter *painter)
{
    cir_scroller_paint(widget, widget->state, painter);
}

static void reveal(CirWidget *widget, CirBox box)
{
    CirScroller *scroller = widget->state;
    const CirBox view = cir_widget_content(widget);
    double start = box.y - view.y;
    double length = box.height;
    if (axis_of(widget) == 0) {
        start = cir_widget_is_mirrored(widget) ? view.x + view.width - box.x - box.width
                                               : box.x - view.x;
        length = box.width;
    }

    start += widget->scroll.raw[axis_of(widget)];
    const double margin = fmax(fmin(REVEAL_MARGIN, (scroller->view - length) / 2), 0);
    const double target = cir_scroller_showing(scroller, start - margin, start + length + margin);
    cir_scroller_glide(widget, scroller, target);
}

// The arrows are for moving the focus, unless the area has that itself.
static double distance_for(const CirWidget *widget, const CirWidgetInput *input)
{
    const CirScroller *scroller = widget->state;
    switch (input->command) {
    case CIR_COMMAND_PAGE_UP:
        return -scroller->view * PAGE_SHARE;
    case CIR_COMMAND_PAGE_DOWN:
        return scroller->view * PAGE_SHARE;
    case CIR_COMMAND_FIRST:
        return -scroller->reach;
    case CIR_COMMAND_LAST:
        return scroller->reach;
    default:
        break;
    }

    const int downwards = (input->command == CIR_COMMAND_DOWN) - (input->command == CIR_COMMAND_UP);
    const int steps = axis_of(widget) == 1 ? downwards : cir_input_sideways(widget, input);
    return widget == widget->menu->focused ? steps * POINTS_PER_ARROW : 0;
}

static bool handle(CirWidget *widget, const CirWidgetInput *input)
{
    CirScroller *scroller = widget->state;
    switch (input->kind) {
    case CIR_WIDGET_REVEAL:
        reveal(widget, input->box);
        return true;
    case CIR_WIDGET_COMMAND:
        return cir_scroller_glide(widget, scroller, scroller->target + distance_for(widget, input));
    default:
        return cir_scroller_handle(widget, scroller, input);
    }
}

#define SCROLLING_AREA                                                                             \
    .state_size = sizeof(CirScroller), .parts = CIR_PARTS("track", "thumb"),                       \
    .children = CIR_CHILDREN_ANY, .carry = carry, .update = update, .arrange = arrange,            \
    .paint_over = paint_over, .handle = handle

const CirWidgetKind cir_scroll_kind = {
    .attributes = CIR_BARE_ELEMENT("scroll", "A column that scrolls up and down."),
    .flow = CIR_FLOW_COLUMN,
    .scrolls = {false, true},
    SCROLLING_AREA,
};

const CirWidgetKind cir_side_scroll_kind = {
    .attributes = CIR_BARE_ELEMENT("side_scroll", "A row that scrolls from side to side."),
    .flow = CIR_FLOW_ROW,
    .scrolls = {true, false},
    SCROLLING_AREA,
};
