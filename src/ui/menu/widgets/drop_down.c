#include <math.h>

#include "ui/menu/widgets/items.h"
#include "ui/menu/widgets/kinds.h"
#include "ui/menu/widgets/options.h"

#define DEFAULT_ARROW_SIZE 10.0f
#define ROW_TO_LINE_HEIGHT 1.6f

enum {
    MOST_ROWS_IN_VIEW = 8,
    MOST_OPTIONS_MEASURED = 64,
};

typedef struct DropDown {
    CirItems items;
    CirWidget *popup;
    int32_t chosen;      // As of the last arrangement.
    int32_t highlighted; // In the popup: what Enter would choose.
} DropDown;

CirItems *cir_drop_down_items(const CirWidget *drop_down)
{
    DropDown *state = drop_down->state;
    return &state->items;
}

static bool is_open(const CirWidget *widget)
{
    return (widget->states & CIR_WIDGET_OPEN) != 0;
}

static void set_open(CirWidget *widget, bool opens)
{
    DropDown *state = widget->state;
    if (opens) {
        CirRows *rows = state->popup->state;
        state->highlighted = CIR_MAX(cir_options_find_chosen(widget), 0);
        rows->shows_selected_next = true;
    }

    cir_widget_set_state(widget, CIR_WIDGET_OPEN, opens);
    cir_widget_set_visible(state->popup, opens);
    cir_widget_invalidate(widget, CIR_CHANGED_ARRANGEMENT);
}

static void highlight(CirWidget *widget, int32_t row)
{
    DropDown *state = widget->state;
    if (row >= 0 && row != state->highlighted) {
        state->highlighted = row;
        cir_widget_invalidate(state->popup, CIR_CHANGED_ARRANGEMENT);
    }
}

static void choose(CirWidget *widget, int32_t row)
{
    const bool is_new = row != cir_options_find_chosen(widget);
    if (is_new && row >= 0 && (uint32_t)row < cir_options_count(widget)) {
        cir_widget_change(widget, cir_options_value(widget, (uint32_t)row));
    }
    cir_widget_emit(widget, CIR_MENU_SUBMIT);
    set_open(widget, false);
}

// While it is open it takes every command but Tab, which moves the focus and so closes it.
static bool obey_while_open(CirWidget *widget, CirMenuCommand command)
{
    const DropDown *state = widget->state;
    const int32_t row = cir_rows_step(state->popup->state, state->highlighted, command);
    if (row >= 0) {
        highlight(widget, row);
        cir_rows_show(state->popup, row);
    } else if (command == CIR_COMMAND_ACCEPT) {
        choose(widget, state->highlighted);
    } else if (command != CIR_COMMAND_LEFT && command != CIR_COMMAND_RIGHT) {
        set_open(widget, false);
    }
    return row >= 0 || (command != CIR_COMMAND_NEXT && command != CIR_COMMAND_PREVIOUS);
}

// The popup: an overlay of rows, which takes the pointer while its drop-down keeps the focus.

static CirRowText popup_text(const CirWidget *popup, uint32_t row)
{
    return cir_options_text(popup->parent, row);
}

static void arrange_popup(CirWidget *popup, CirBox content)
{
    const DropDown *state = popup->parent->state;
    cir_rows_arrange(popup, content, NULL, state->highlighted);
}

static bool handle_popup(CirWidget *popup, const CirWidgetInput *input)
{
    CirRows *rows = popup->state;
    if (cir_scroller_handle(popup, &rows->scroller, input)) {
        return true;
    }

    switch (input->kind) {
    case CIR_WIDGET_POINT:
    case CIR_WIDGET_PRESS:
    case CIR_WIDGET_DRAG:
        highlight(popup->parent, cir_rows_at(popup, input->point));
        return true;
    case CIR_WIDGET_CLICK:
        if (cir_rows_at(popup, input->point) >= 0) {
            choose(popup->parent, cir_rows_at(popup, input->point));
        }
        return true;
    case CIR_WIDGET_COMMAND: // Its drop-down is in a list's row, and so cannot have the focus.
        return obey_while_open(popup->parent, input->command);
    case CIR_WIDGET_PRESS_OUTSIDE:
        set_open(popup->parent, false);
        return true;
    default:
        return false;
    }
}

static const CirWidgetKind popup_kind = {
    .attributes = CIR_BARE_ELEMENT("popup", "The open list of a drop-down."),
    .state_size = sizeof(CirRows),
    .parts = CIR_PARTS("track", "thumb"),
    .children = CIR_CHILDREN_TEMPLATE,
    .scrolls = {false, true},
    .destroy = cir_rows_destroy,
    .update = cir_rows_update,
    .arrange = arrange_popup,
    .paint_over = cir_rows_paint_over,
    .handle = handle_popup,
};

// Below the drop-down, unless it does not fit there and there is more room above.
static void place_popup(CirWidget *widget)
{
    const DropDown *state = widget->state;
    CirRows *rows = state->popup->state;
    rows->count = cir_options_count(widget);
    rows->height = fmaxf(roundf(cir_widget_line_height(widget) * ROW_TO_LINE_HEIGHT), 1);

    const CirStyleLayout *layout = &state->popup->style.layout;
    const float frame = layout->padding.top + layout->padding.bottom + 2 * layout->border_width;
    const float wanted = frame + rows->height * (float)CIR_MIN(rows->count, MOST_ROWS_IN_VIEW);
    const float margins = layout->margin.top + layout->margin.bottom;
    const float bottom = widget->box.y + widget->box.height;
    const float below = widget->menu->size.y - bottom - margins;
    const float above = widget->box.y - margins;
    const bool goes_up = wanted > below && above > below;

    CirBox box = widget->box;
    box.height = fminf(wanted, fmaxf(goes_up ? above : below, frame + rows->height));
    box.y = goes_up ? box.y - layout->margin.bottom - box.height : bottom + layout->margin.top;
    cir_widget_invalidate(state->popup, CIR_CHANGED_ARRANGEMENT);
    cir_widget_place(state->popup, box);
}

// The drop-down itself.

static bool create(CirWidget *widget)
{
    DropDown *state = widget->state;
    state->popup = cir_widget_add(widget, &popup_kind, "popup");
    if (state->popup == NULL) {
        return false;
    }

    CirRows *rows = state->popup->state;
    rows->text = popup_text;
    rows->height = 1;
    state->popup->is_overlay = true;
    cir_widget_set_visible(state->popup, false);
    return true;
}

static void destroy(CirWidget *widget)
{
    cir_items_free(cir_drop_down_items(widget));
}

static void carry(CirWidget *widget, CirWidget *old)
{
    cir_items_move(cir_drop_down_items(widget), cir_drop_down_items(old));
    set_open(widget, is_open(old));
}

static void changed(CirWidget *widget, CirName attribute)
{
    (void)attribute;
    cir_widget_invalidate(widget, CIR_CHANGED_ARRANGEMENT);
}

static float text_width(const CirWidget *widget, CirRowText text)
{
    CirTextDesc line = cir_widget_describe_text(widget, &widget->style, text.text, INFINITY);
    line.is_plain = !text.is_markup;
    return cir_widget_measure_text(widget, &line).x;
}

// As wide as its widest option, so that choosing one moves nothing.
static CirVec2 measure(CirWidget *widget, CirVec2 room)
{
    (void)room;
    float widest = text_width(widget, (CirRowText){cir_widget_text(widget), .is_markup = true});
    const uint32_t count = cir_options_count(widget);
    for (uint32_t i = 0; i < CIR_MIN(count, MOST_OPTIONS_MEASURED); i++) {
        widest = fmaxf(widest, text_width(widget, cir_options_text(widget, i)));
    }

    const CirStyle arrow = cir_widget_part_style(widget, "arrow", 0);
    const float arrow_width = cir_part_size(&arrow, DEFAULT_ARROW_SIZE).x;
    return (CirVec2){
        {ceilf(widest) + widget->style.layout.gap + arrow_width, cir_widget_line_height(widget)}};
}

static void arrange(CirWidget *widget, CirBox content)
{
    (void)content;
    DropDown *state = widget->state;
    state->chosen = cir_options_find_chosen(widget);
    if (is_open(widget)) {
        place_popup(widget);
    }
}

// A chevron, unless the style gives it an image.
static void paint_arrow(const CirWidget *widget, const CirStyle *arrow, CirMenuPainter *painter,
                        CirBox box)
{
    if (arrow->background_image != 0) {
        cir_menu_paint_box(painter, arrow, box);
        return;
    }

    const float drop = (is_open(widget) ? -box.height : box.height) / 4;
    const float middle = box.y + box.height / 2;
    const CirVec2 tip = {{box.x + box.width / 2, middle + drop}};
    const CirVec2 left = {{box.x, middle - drop}};
    const CirVec2 right = {{box.x + box.width, middle - drop}};
    cir_menu_paint_line(painter, left, tip, arrow->look.color, box.width / 5);
    cir_menu_paint_line(painter, tip, right, arrow->look.color, box.width / 5);
}

static void paint(CirWidget *widget, CirMenuPainter *painter)
{
    const DropDown *state = widget->state;
    const CirBox content = cir_widget_content(widget);
    const CirStyle arrow = cir_widget_part_style(widget, "arrow", cir_widget_part_states(widget));
    const CirVec2 size = cir_part_size(&arrow, DEFAULT_ARROW_SIZE);
    const float taken = size.x + widget->style.layout.gap;

    CirBox text = {content.x, content.y, fmaxf(content.width - taken, 1), content.height};
    CirBox corner = {content.x + content.width - size.x, content.y + (content.height - size.y) / 2,
                     size.x, size.y};
    if (cir_widget_is_mirrored(widget)) {
        text.x += taken;
        corner.x = content.x;
    }

    paint_arrow(widget, &arrow, painter, corner);
    if (state->chosen >= 0) {
        cir_row_text_paint(widget, cir_options_text(widget, (uint32_t)state->chosen), painter,
                           text);
        return;
    }

    const CirStyle style = cir_widget_part_style(widget, "placeholder", 0);
    CirTextDesc line =
        cir_widget_describe_text(widget, &style, cir_widget_text(widget), text.width);
    line.max_lines = 1;
    cir_menu_paint_text(painter, &line, text, style.look.color);
}

static bool handle(CirWidget *widget, const CirWidgetInput *input)
{
    const DropDown *state = widget->state;
    if (!is_open(widget)) {
        if (cir_input_activates(input) && cir_options_count(widget) > 0) {
            set_open(widget, true);
        }
        return cir_input_activates(input) || input->kind == CIR_WIDGET_PRESS;
    }

    switch (input->kind) {
    case CIR_WIDGET_COMMAND:
        return obey_while_open(widget, input->command);
    case CIR_WIDGET_SCROLL:
        handle_popup(state->popup, input);
        return true;
    case CIR_WIDGET_LOSES_FOCUS:
        set_open(widget, false);
        return true;
    default:
        return false;
    }
}

const CirWidgetKind cir_drop_down_kind = {
    .attributes = CIR_BARE_ELEMENT("drop_down", "Opens a list of options. Its value is that of the "
                                                "chosen one, and its text shows while none is."),
    .state_size = sizeof(DropDown),
    .parts = CIR_PARTS("arrow", "placeholder"),
    .children = CIR_CHILDREN_ANY,
    .only_child = "option",
    .is_focusable = true,
    .create = create,
    .destroy = destroy,
    .carry = carry,
    .changed = changed,
    .measure = measure,
    .arrange = arrange,
    .paint = paint,
    .handle = handle,
};
