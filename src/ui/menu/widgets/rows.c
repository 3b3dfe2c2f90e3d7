#include "ui/menu/widgets/rows.h"

#include <math.h>

#include "base/context.h"
#include "ui/menu/widgets/kinds.h"

// However tall a list is made, and however thin its rows.
enum {
    MOST_ROWS_IN_VIEW = 1024
};

CirRowWindow cir_rows_window(const CirRows *rows)
{
    const double in_view =
        fmin(ceil(fmax(rows->scroller.view, 0) / rows->height) + 1, MOST_ROWS_IN_VIEW);
    const uint32_t count = CIR_MIN((uint32_t)in_view, rows->count);
    const uint32_t first = (uint32_t)(rows->scroller.offset / rows->height);
    return (CirRowWindow){CIR_MIN(first, rows->count - count), count};
}

static void resize_ring(CirWidget *owner, const CirMenuNode *item, uint32_t count)
{
    CirRows *rows = owner->state;
    while (rows->ring.count > count) {
        cir_widget_remove(rows->ring.items[--rows->ring.count]);
    }

    CirContext *context = owner->menu->context;
    if (!CIR_ARRAY_RESERVE(context->heap, rows->ring, count)) {
        cir_diagnostics_error(context->diagnostics, CIR_ERROR_MEMORY, CIR_NOWHERE, "out of memory");
        return;
    }
    while (rows->ring.count < count) {
        CirWidget *added = item == NULL ? cir_widget_add(owner, &cir_item_kind, NULL)
                                        : cir_widget_instantiate(owner, item);
        if (added == NULL) {
            return;
        }
        rows->ring.items[rows->ring.count++] = added;
    }
}

static void give_row(CirWidget *item, int32_t row)
{
    for (CirWidget *inner = item; inner != NULL; inner = cir_widget_following(inner, item, true)) {
        inner->row = row;
    }
    cir_widget_rebind(item);
}

static double offset_showing(const CirRows *rows, int32_t row)
{
    const double top = (double)row * rows->height;
    return cir_scroller_showing(&rows->scroller, top, top + rows->height);
}

// The content, less what the bar needs beyond the padding.
static CirBox beside_bar(const CirWidget *owner, CirBox content)
{
    const CirRows *rows = owner->state;
    if (rows->scroller.reach == 0) {
        return content;
    }

    const float taken = fmaxf(cir_scroller_gutter(owner) - owner->style.layout.padding.right, 0);
    content.x += cir_widget_is_mirrored(owner) ? taken : 0;
    content.width = fmaxf(content.width - taken, 0);
    return content;
}

void cir_rows_arrange(CirWidget *owner, CirBox content, const CirMenuNode *item, int32_t selected)
{
    CirRows *rows = owner->state;
    CirScroller *scroller = &rows->scroller;
    cir_scroller_fit(scroller, (double)rows->count * rows->height, content.height);
    if (rows->shows_selected_next && selected >= 0 && (uint32_t)selected < rows->count) {
        scroller->target = offset_showing(rows, selected);
        scroller->offset = scroller->target;
        rows->shows_selected_next = false;
    }

    const CirRowWindow window = cir_rows_window(rows);
    resize_ring(owner, item, window.count);

    CirBox box = beside_bar(owner, content);
    box.height = rows->height;
    for (uint32_t i = 0; i < rows->ring.count; i++) {
        const uint32_t row = window.first + i;
        CirWidget *widget = rows->ring.items[row % rows->ring.count];
        if (widget->row != (int32_t)row) {
            give_row(widget, (int32_t)row);
        }

        cir_widget_set_state(widget, CIR_WIDGET_SELECTED, (int32_t)row == selected);
        box.y = content.y + (float)((double)row * rows->height - scroller->offset);
        cir_widget_place(widget, box);
    }
}

int32_t cir_rows_at(const CirWidget *owner, CirVec2 point)
{
    const CirRows *rows = owner->state;
    for (uint32_t i = 0; i < rows->ring.count; i++) {
        if (cir_box_contains(cir_widget_seen_box(rows->ring.items[i]), point)) {
            return rows->ring.items[i]->row;
        }
    }
    return -1;
}

int32_t cir_rows_step(const CirRows *rows, int32_t selected, CirMenuCommand command)
{
    const int64_t last = (int64_t)rows->count - 1;
    const int64_t page = (int64_t)fmaxf(floorf(rows->scroller.view / rows->height) - 1, 1);
    int64_t row = CIR_MIN(selected, last + 1);
    switch (command) {
    case CIR_COMMAND_UP:
        row--;
        break;
    case CIR_COMMAND_DOWN:
        row++;
        break;
    case CIR_COMMAND_PAGE_UP:
        row -= page;
        break;
    case CIR_COMMAND_PAGE_DOWN:
        row += page;
        break;
    case CIR_COMMAND_FIRST:
        row = 0;
        break;
    case CIR_COMMAND_LAST:
        row = last;
        break;
    default:
        return -1;
    }
    return (int32_t)CIR_MIN(CIR_MAX(row, 0), last);
}

void cir_rows_show(CirWidget *owner, int32_t row)
{
    CirRows *rows = owner->state;
    cir_scroller_glide(owner, &rows->scroller, offset_showing(rows, row));
}

void cir_rows_update(CirWidget *owner, float seconds)
{
    CirRows *rows = owner->state;
    cir_scroller_update(owner, &rows->scroller, seconds);
}

void cir_rows_paint_over(CirWidget *owner, CirMenuPainter *painter)
{
    const CirRows *rows = owner->state;
    cir_scroller_paint(owner, &rows->scroller, painter);
}

void cir_rows_destroy(CirWidget *owner)
{
    CirRows *rows = owner->state;
    CIR_ARRAY_FREE(owner->menu->context->heap, rows->ring);
}

void cir_row_text_paint(const CirWidget *widget, CirRowText text, CirMenuPainter *painter,
                        CirBox box)
{
    CirTextDesc line = cir_widget_describe_text(widget, &widget->style, text.text, box.width);
    line.is_plain = !text.is_markup;
    line.max_lines = 1;
    cir_menu_paint_text(painter, &line, box, widget->style.look.color);
}

static void paint_item(CirWidget *item, CirMenuPainter *painter)
{
    const CirRows *rows = item->parent->state;
    CirRowText text = {cir_widget_text(item), .is_markup = true};
    if (text.text[0] == '\0' && item->first_child == NULL) {
        text = rows->text(item->parent, (uint32_t)item->row);
    }
    if (text.text[0] != '\0') {
        cir_row_text_paint(item, text, painter, cir_widget_content(item));
    }
}

// Its list takes all input. Having a handler makes the row itself what the pointer hovers over.
static bool handle_item(CirWidget *item, const CirWidgetInput *input)
{
    (void)item;
    (void)input;
    return false;
}

const CirWidgetKind cir_item_kind = {
    .attributes = CIR_BARE_ELEMENT("item", "What each row of a list looks like."),
    .children = CIR_CHILDREN_ANY,
    .only_parent = "list",
    .flow = CIR_FLOW_ROW,
    .paint = paint_item,
    .handle = handle_item,
};
