#include "draw/canvas.h"

#include <string.h>

bool cir_canvas_add_item(CirCanvas *canvas, const CirCanvasItem *item, const char *text)
{
    const size_t text_size = text == NULL ? 0 : strlen(text) + 1;
    const size_t texts_size = canvas->texts.count + text_size;
    if (canvas->items.count == CIR_CANVAS_MAX_ITEMS || texts_size > CIR_CANVAS_MAX_TEXT_BYTES ||
        !CIR_ARRAY_RESERVE(canvas->heap, canvas->texts, texts_size)) {
        return false;
    }

    CirCanvasItem *added = CIR_ARRAY_PUSH(canvas->heap, canvas->items);
    if (added == NULL) {
        return false;
    }

    *added = *item;
    added->text = canvas->texts.count;
    added->text_size = (uint32_t)text_size;
    if (text != NULL) {
        memcpy(canvas->texts.items + added->text, text, text_size);
        canvas->texts.count += added->text_size;
    }
    return true;
}

static void remove_expired(CirCanvas *canvas)
{
    const uint32_t count = canvas->items.count;
    canvas->items.count = 0;
    canvas->texts.count = 0;

    for (uint32_t i = 0; i < count; i++) {
        CirCanvasItem item = canvas->items.items[i];
        if (!item.life.awaits_picture && canvas->tick >= item.life.end_tick) {
            continue;
        }

        if (item.text_size > 0) {
            char *texts = canvas->texts.items;
            memmove(texts + canvas->texts.count, texts + item.text, item.text_size);
            item.text = canvas->texts.count;
            canvas->texts.count += item.text_size;
        }
        canvas->items.items[canvas->items.count++] = item;
    }
}

void cir_canvas_move_to_tick(CirCanvas *canvas, uint64_t tick)
{
    if (tick == canvas->tick) {
        return;
    }

    for (uint32_t i = 0; tick < canvas->tick && i < canvas->items.count; i++) {
        CirCanvasLife *life = &canvas->items.items[i].life;
        if (life->first_tick >= tick) {
            *life = (CirCanvasLife){0};
        }
    }
    canvas->tick = tick;
    remove_expired(canvas);
}

void cir_canvas_end_picture(CirCanvas *canvas)
{
    for (uint32_t i = 0; i < canvas->items.count; i++) {
        canvas->items.items[i].life.awaits_picture = false;
    }
    remove_expired(canvas);
}

void cir_canvas_free(CirCanvas *canvas)
{
    CIR_ARRAY_FREE(canvas->heap, canvas->items);
    CIR_ARRAY_FREE(canvas->heap, canvas->texts);
}
