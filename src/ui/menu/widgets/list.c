#include "ui/menu/widgets/items.h"
#include "ui/menu/widgets/kinds.h"
#include "ui/menu/widgets/rows.h"

#define DEFAULT_WIDTH 240.0f

enum {
    DEFAULT_ROWS_IN_VIEW = 6
};

typedef struct List {
    uint32_t rows;
    float row_height;
} List;

typedef struct ListState {
    CirRows rows;
    CirItems items;
    int32_t selected; // The value as the list last saw it, to tell a script's change from its own.
} ListState;

static const CirField fields[] = {
    {CIR_FIELD(List, rows, &cir_type_uint), .min = 0, .max = CIR_ROWS_MAX_COUNT,
     .doc = "How many rows it has, unless a script has given it items."},
    {CIR_FIELD(List, row_height, &cir_type_float), .min = 1, .max = 4096, .doc = "In points."},
};

static const CirType list_type = {
    CIR_STRUCT("list", List, fields),
    .doc = "Rows that scroll, at the same cost however many there are. Its value is the selected "
           "row, counted from 0, or -1 for none.",
    .defaults = &(const List){.row_height = 32},
};

CirItems *cir_list_items(const CirWidget *list)
{
    ListState *state = list->state;
    return &state->items;
}

static CirRowText row_text(const CirWidget *widget, uint32_t row)
{
    const CirItems *items = cir_list_items(widget);
    return (CirRowText){.text = row < items->starts.count ? cir_items_text(items, row) : ""};
}

static bool create(CirWidget *widget)
{
    ListState *state = widget->state;
    state->rows.text = row_text;
    state->rows.height = ((const List *)widget->attributes)->row_height;
    state->rows.shows_selected_next = true;
    state->selected = widget->value.as.integer;
    return true;
}

static void destroy(CirWidget *widget)
{
    cir_rows_destroy(widget);
    cir_items_free(cir_list_items(widget));
}

static void carry(CirWidget *widget, CirWidget *old)
{
    ListState *state = widget->state;
    ListState *old_state = old->state;
    cir_items_move(&state->items, &old_state->items);
    state->rows.scroller = old_state->rows.scroller;
    state->rows.scroller.offset = state->rows.scroller.target;
    state->rows.shows_selected_next = false;
    state->selected = widget->value.as.integer;
}

static void changed(CirWidget *widget, CirName attribute)
{
    (void)attribute;
    ListState *state = widget->state;
    if (state->selected != widget->value.as.integer) {
        state->selected = widget->value.as.integer;
        state->rows.shows_selected_next = true;
    }
    cir_widget_invalidate(widget, CIR_CHANGED_ARRANGEMENT);
}

// No row has a say in it, so filling or scrolling a list moves nothing else.
static CirVec2 measure(CirWidget *widget, CirVec2 room)
{
    (void)room;
    const List *list = widget->attributes;
    return (CirVec2){{DEFAULT_WIDTH, DEFAULT_ROWS_IN_VIEW * list->row_height}};
}

static void arrange(CirWidget *widget, CirBox content)
{
    const List *list = widget->attributes;
    ListState *state = widget->state;
    const uint32_t item_count = CIR_MIN(state->items.starts.count, CIR_ROWS_MAX_COUNT);
    state->rows.count = item_count > 0 ? item_count : list->rows;
    state->rows.height = list->row_height;

    const CirMenuNode *item = widget->node->descendant_count > 0 ? widget->node + 1 : NULL;
    cir_rows_arrange(widget, content, item, state->selected);
}

static bool has_selection(const ListState *state)
{
    return state->selected >= 0 && (uint32_t)state->selected < state->rows.count;
}

// Its `text` is for when it has no rows.
static void paint(CirWidget *widget, CirMenuPainter *painter)
{
    const ListState *state = widget->state;
    if (state->rows.count > 0) {
        return;
    }

    const CirStyle style = cir_widget_part_style(widget, "placeholder", 0);
    const CirBox box = cir_widget_content(widget);
    const CirTextDesc text =
        cir_widget_describe_text(widget, &style, cir_widget_text(widget), box.width);
    cir_menu_paint_text(painter, &text, box, style.look.color);
}

static void select_row(CirWidget *widget, int32_t row)
{
    ListState *state = widget->state;
    state->selected = row;
    cir_widget_change(widget, (CirAny){&cir_type_int, {.integer = row}});
    cir_rows_show(widget, row);
}

static void emit_click(CirWidget *widget, bool confirms)
{
    const ListState *state = widget->state;
    for (CirWidget *item = widget->first_child; item != NULL; item = item->next) {
        if (item->row == state->selected && cir_widget_has_click_action(item)) {
            cir_widget_emit(item, CIR_MENU_CLICK);
        }
    }

    cir_widget_emit(widget, CIR_MENU_CLICK);
    if (confirms) {
        cir_widget_emit(widget, CIR_MENU_SUBMIT);
    }
}

static bool obey(CirWidget *widget, const CirWidgetInput *input)
{
    const ListState *state = widget->state;
    if (input->command == CIR_COMMAND_ACCEPT && has_selection(state)) {
        cir_rows_show(widget, state->selected);
        emit_click(widget, true);
        return true;
    }

    const int32_t row = cir_rows_step(&state->rows, state->selected, input->command);
    if (row < 0) {
        return false;
    }

    // At either end a fresh press of an arrow leaves the list, but a held one stops there.
    const bool is_arrow = input->command == CIR_COMMAND_UP || input->command == CIR_COMMAND_DOWN;
    if (row == state->selected && is_arrow && !input->is_repeat) {
        return false;
    }
    select_row(widget, row);
    return true;
}

static bool handle(CirWidget *widget, const CirWidgetInput *input)
{
    ListState *state = widget->state;
    if (cir_scroller_handle(widget, &state->rows.scroller, input)) {
        return true;
    }
    if (input->kind == CIR_WIDGET_COMMAND) {
        return obey(widget, input);
    }
    if (input->kind != CIR_WIDGET_PRESS && input->kind != CIR_WIDGET_CLICK) {
        return false;
    }

    const int32_t row = cir_rows_at(widget, input->point);
    if (row >= 0 && input->kind == CIR_WIDGET_PRESS) {
        select_row(widget, row);
    } else if (row >= 0 && row == state->selected) {
        emit_click(widget, input->click_count == 2);
    }
    return row >= 0;
}

const CirWidgetKind cir_list_kind = {
    .attributes = &list_type,
    .value_type = &cir_type_int,
    .state_size = sizeof(ListState),
    .parts = CIR_PARTS("track", "thumb", "placeholder"),
    .children = CIR_CHILDREN_TEMPLATE,
    .only_child = "item",
    .is_focusable = true,
    .scrolls = {false, true},
    .create = create,
    .destroy = destroy,
    .carry = carry,
    .changed = changed,
    .update = cir_rows_update,
    .measure = measure,
    .arrange = arrange,
    .paint = paint,
    .paint_over = cir_rows_paint_over,
    .handle = handle,
};
