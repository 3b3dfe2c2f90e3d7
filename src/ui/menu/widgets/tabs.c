// Pages, of which one shows under a strip of their headers.
#include <math.h>

#include "ui/menu/navigation/input.h"
#include "ui/menu/painter.h"
#include "ui/menu/widgets/kinds.h"

#define DEFAULT_MARKER_HEIGHT 2.0f

typedef struct Tabs {
    const CirWidget *pointed; // The page whose header the pointer was last over. Only compared.
    float strip_height;
} Tabs;

typedef struct Page {
    CirBox header; // As of the last arrangement.
} Page;

static CirBox *header_of(const CirWidget *page)
{
    Page *state = page->state;
    return &state->header;
}

static bool can_open(const CirWidget *page)
{
    return page->common.visible && page->common.enabled;
}

// The one that the value names, or if that cannot be opened, the first that can. May be NULL.
static CirWidget *open_page(const CirWidget *widget)
{
    CirWidget *first = NULL;
    int32_t index = 0;
    for (CirWidget *page = widget->first_child; page != NULL; page = page->next, index++) {
        if (can_open(page) && index == widget->value.as.integer) {
            return page;
        }
        if (can_open(page) && first == NULL) {
            first = page;
        }
    }
    return first;
}

static void turn_to(CirWidget *widget, const CirWidget *page)
{
    int32_t index = 0;
    for (const CirWidget *before = page->previous; before != NULL; before = before->previous) {
        index++;
    }
    cir_widget_change(widget, (CirAny){&cir_type_int, {.integer = index}});
}

static void changed(CirWidget *widget, CirName attribute)
{
    (void)attribute;
    cir_widget_invalidate(widget, CIR_CHANGED_ARRANGEMENT);
}

static CirVec2 measure_header(const CirWidget *widget, CirWidget *page)
{
    const CirStyle style = cir_widget_part_style(widget, "header", 0);
    const CirEdges padding = style.layout.padding;
    const CirTextDesc text =
        cir_widget_describe_text(widget, &style, cir_widget_text(page), INFINITY);
    const CirVec2 size = cir_widget_measure_text(widget, &text);
    return (CirVec2){
        {ceilf(size.x) + padding.left + padding.right, size.y + padding.top + padding.bottom}};
}

static CirVec2 measure_strip(const CirWidget *widget)
{
    CirVec2 strip = {0};
    for (CirWidget *page = widget->first_child; page != NULL; page = page->next) {
        if (page->common.visible) {
            const CirVec2 header = measure_header(widget, page);
            strip.x += header.x;
            strip.y = fmaxf(strip.y, header.y);
        }
    }
    return strip;
}

// As large as its largest page, so that turning to another moves nothing.
static CirVec2 measure(CirWidget *widget, CirVec2 room)
{
    const CirVec2 strip = measure_strip(widget);
    const float above = strip.y + widget->style.layout.gap;
    const CirVec2 page_room = {{room.x, fmaxf(room.y - above, 0)}};

    CirVec2 size = {{fminf(strip.x, room.x), above}};
    for (CirWidget *page = widget->first_child; page != NULL; page = page->next) {
        if (page->common.visible) {
            const CirVec2 wanted = cir_widget_measure(page, page_room);
            size = (CirVec2){{fmaxf(size.x, wanted.x), fmaxf(size.y, above + wanted.y)}};
        }
    }
    return size;
}

// Headers that do not fit are all narrowed alike.
static void arrange_headers(CirWidget *widget, CirBox content)
{
    Tabs *tabs = widget->state;
    const CirVec2 strip = measure_strip(widget);
    const float squeeze = strip.x > content.width ? content.width / strip.x : 1;
    tabs->strip_height = strip.y;

    float before = 0;
    for (CirWidget *page = widget->first_child; page != NULL; page = page->next) {
        const float width = page->common.visible ? measure_header(widget, page).x * squeeze : 0;
        const float x = cir_widget_is_mirrored(widget) ? content.width - before - width : before;
        *header_of(page) = (CirBox){content.x + x, content.y, width, strip.y};
        before += width;
    }
}

static void arrange(CirWidget *widget, CirBox content)
{
    const Tabs *tabs = widget->state;
    arrange_headers(widget, content);

    CirWidget *open = open_page(widget);
    for (CirWidget *page = widget->first_child; page != NULL; page = page->next) {
        cir_widget_set_state(page, CIR_WIDGET_SELECTED, page == open);
    }
    if (open != NULL) {
        const float above = tabs->strip_height + widget->style.layout.gap;
        cir_widget_place(open, cir_box_inset(content, (CirEdges){.top = above}));
    }
}

static CirBox strip_box(const CirWidget *widget)
{
    const Tabs *tabs = widget->state;
    CirBox box = cir_widget_content(widget);
    box.height = tabs->strip_height;
    return box;
}

static void paint_header(const CirWidget *widget, CirWidget *page, CirMenuPainter *painter)
{
    const Tabs *tabs = widget->state;
    uint32_t states = page->states & (CIR_WIDGET_SELECTED | CIR_WIDGET_DISABLED);
    if ((states & CIR_WIDGET_SELECTED) != 0) {
        states |= widget->states & CIR_WIDGET_FOCUS;
    }
    if (page == tabs->pointed && can_open(page)) {
        states |= widget->states & (CIR_WIDGET_HOVER | CIR_WIDGET_PRESSED);
    }

    const CirStyle style = cir_widget_part_style(widget, "header", states);
    const CirBox box = *header_of(page);
    cir_menu_paint_box(painter, &style, box);

    // A narrowed header gives up its padding before any of its text.
    const CirBox inside =
        cir_box_inset(box, (CirEdges){style.layout.padding.top, 2, style.layout.padding.bottom, 2});
    CirTextDesc text =
        cir_widget_describe_text(widget, &style, cir_widget_text(page), inside.width);
    text.align = CIR_TEXT_CENTER;
    text.max_lines = 1;
    cir_menu_paint_text(painter, &text, inside, style.look.color);

    const CirStyle marker = cir_widget_part_style(widget, "marker", states);
    const float height = cir_part_size(&marker, DEFAULT_MARKER_HEIGHT).y;
    cir_menu_paint_box(painter, &marker,
                       cir_box_inset(box, (CirEdges){.top = box.height - height}));
}

static void paint(CirWidget *widget, CirMenuPainter *painter)
{
    const CirStyle strip = cir_widget_part_style(widget, "strip", 0);
    const CirBox box = strip_box(widget);
    const float height = cir_length_resolve(strip.layout.size[1], box.height, box.height);
    cir_menu_paint_box(painter, &strip, cir_box_inset(box, (CirEdges){.top = box.height - height}));

    for (CirWidget *page = widget->first_child; page != NULL; page = page->next) {
        if (page->common.visible) {
            paint_header(widget, page, painter);
        }
    }
}

// False if there is no other page that way.
static bool turn(CirWidget *widget, bool forwards, bool wraps)
{
    const CirWidget *open = open_page(widget);
    for (const CirWidget *page = open; page != NULL;) {
        page = forwards ? page->next : page->previous;
        if (page == NULL && wraps) {
            page = forwards ? widget->first_child : widget->last_child;
        }
        if (page == open) {
            break;
        }
        if (page != NULL && can_open(page)) {
            turn_to(widget, page);
            return true;
        }
    }
    return false;
}

static bool obey(CirWidget *widget, const CirWidgetInput *input)
{
    if (input->command == CIR_COMMAND_NEXT_TAB || input->command == CIR_COMMAND_PREVIOUS_TAB) {
        return turn(widget, input->command == CIR_COMMAND_NEXT_TAB, !input->is_repeat);
    }

    const int way = widget == widget->menu->focused ? cir_input_sideways(widget, input) : 0;
    return way != 0 && turn(widget, way > 0, false);
}

static CirWidget *page_at(const CirWidget *widget, CirVec2 point)
{
    CirWidget *page = widget->first_child;
    while (page != NULL && !cir_box_contains(*header_of(page), point)) {
        page = page->next;
    }
    return page;
}

static bool handle(CirWidget *widget, const CirWidgetInput *input)
{
    if (input->kind == CIR_WIDGET_COMMAND) {
        return obey(widget, input);
    }
    if (input->kind != CIR_WIDGET_POINT && input->kind != CIR_WIDGET_PRESS) {
        return false;
    }

    Tabs *tabs = widget->state;
    const CirWidget *page = page_at(widget, input->point);
    if (page != tabs->pointed) {
        tabs->pointed = page;
        cir_widget_invalidate(widget, CIR_CHANGED_LOOK);
    }
    if (input->kind == CIR_WIDGET_PRESS && page != NULL && can_open(page)) {
        turn_to(widget, page);
    }
    return page != NULL;
}

const CirWidgetKind cir_tabs_kind = {
    .attributes = CIR_BARE_ELEMENT("tabs", "Pages, of which one shows under a strip of headers. "
                                           "Its value is that page's number, counted from 0."),
    .value_type = &cir_type_int,
    .state_size = sizeof(Tabs),
    .parts = CIR_PARTS("strip", "header", "marker"),
    .children = CIR_CHILDREN_ANY,
    .only_child = "tab",
    .is_focusable = true,
    .changed = changed,
    .measure = measure,
    .arrange = arrange,
    .paint = paint,
    .focus_box = strip_box,
    .handle = handle,
};

// Its text is its header's, and takes no room on the page.
static void paint_page(CirWidget *page, CirMenuPainter *painter)
{
    (void)page;
    (void)painter;
}

const CirWidgetKind cir_tab_kind = {
    .attributes =
        CIR_BARE_ELEMENT("tab", "One page of `tabs`: a column, whose text is its header."),
    .state_size = sizeof(Page),
    .children = CIR_CHILDREN_ANY,
    .only_parent = "tabs",
    .measure = cir_widget_measure_children,
    .paint = paint_page,
};
