#include "ui/menu/widgets/items.h"

#include <string.h>

#include "base/context.h"
#include "ui/menu/menu.h"
#include "ui/menu/widgets/kinds.h"

CirItems *cir_widget_replace_items(CirWidget *widget)
{
    if (widget->kind != &cir_list_kind && widget->kind != &cir_drop_down_kind) {
        return NULL;
    }

    CirItems *items =
        widget->kind == &cir_list_kind ? cir_list_items(widget) : cir_drop_down_items(widget);
    items->texts.heap = widget->menu->context->heap;
    cir_buffer_clear(&items->texts);
    items->starts.count = 0;
    cir_widget_invalidate(widget, CIR_CHANGED_SIZE);
    return items;
}

bool cir_items_add(CirItems *items, const char *text, const char *value)
{
    const size_t start = items->texts.size;
    value = value == NULL ? text : value;
    cir_buffer_write(&items->texts, text, strlen(text) + 1);
    cir_buffer_write(&items->texts, value, strlen(value) + 1);
    if (items->texts.failed || start > UINT32_MAX) {
        return false;
    }

    uint32_t *added = CIR_ARRAY_PUSH(items->texts.heap, items->starts);
    if (added == NULL) {
        return false;
    }
    *added = (uint32_t)start;
    return true;
}

const char *cir_items_text(const CirItems *items, uint32_t index)
{
    return (const char *)items->texts.bytes + items->starts.items[index];
}

const char *cir_items_value(const CirItems *items, uint32_t index)
{
    const char *text = cir_items_text(items, index);
    return text + strlen(text) + 1;
}

void cir_items_move(CirItems *to, CirItems *from)
{
    cir_items_free(to);
    *to = *from;
    *from = (CirItems){0};
}

void cir_items_free(CirItems *items)
{
    CirHeap *heap = items->texts.heap;
    CIR_ARRAY_FREE(heap, items->starts);
    cir_buffer_free(&items->texts);
}
