// Describes widgets to those who cannot see them: tests and tools.
#include "app/menus/service.h"

#include "base/json_writer.h"
#include "base/markup.h"
#include "script/local/convert.h"
#include "ui/menu/painter.h"

#include <string.h>

// U+2066 to U+2069, which keep a value's direction apart from the text around it.
static bool is_isolate(const char *text, size_t length)
{
    const uint8_t *bytes = (const uint8_t *)text;
    return length >= 3 && bytes[0] == 0xe2 && bytes[1] == 0x81 && bytes[2] >= 0xa6 &&
           bytes[2] <= 0xa9;
}

void cir_widget_write_plain_text(CirWidget *widget, CirBuffer *text)
{
    CirMarkup markup = cir_markup_begin(cir_widget_text(widget));
    for (CirMarkupPiece piece; cir_markup_next(&markup, &piece);) {
        for (size_t i = 0; piece.kind == CIR_MARKUP_TEXT && i < piece.length; i++) {
            if (is_isolate(piece.text + i, piece.length - i)) {
                i += 2;
            } else {
                cir_buffer_write(text, piece.text + i, 1);
            }
        }
    }
}

static void write_text(CirBuffer *json, const char *key, const char *text)
{
    cir_buffer_format(json, " %s = ", key);
    cir_json_write_string(json, text, strlen(text));
}

static void write_bool(CirBuffer *json, const char *key, bool is_true)
{
    cir_buffer_format(json, " %s = %s", key, is_true ? "true" : "false");
}

static void write_number(CirBuffer *json, const char *key, float number)
{
    cir_buffer_format(json, " %s = ", key);
    cir_json_write_float(json, number);
}

static void write_value(CirBuffer *json, CirAny value)
{
    const CirKind kind = value.type == NULL ? CIR_KIND_VOID : value.type->kind;
    CirNumberText room;
    if (kind == CIR_KIND_TEXT) {
        write_text(json, "value", value.as.text);
    } else if (kind == CIR_KIND_FLOAT) {
        write_number(json, "value", value.as.number);
    } else if (kind == CIR_KIND_BOOL || kind == CIR_KIND_INT || kind == CIR_KIND_UINT) {
        cir_buffer_format(json, " value = %s",
                          cir_any_convert(value, CIR_KIND_TEXT, &room).as.text);
    }
}

static void write_box(CirBuffer *json, CirBox box, float scale)
{
    cir_buffer_write_text(json, " box = {");
    write_number(json, "x", box.x * scale);
    write_number(json, "y", box.y * scale);
    write_number(json, "width", box.width * scale);
    write_number(json, "height", box.height * scale);
    cir_buffer_write_text(json, " }");
}

// NOLINTNEXTLINE(misc-no-recursion): a menu's depth is limited.
void cir_widget_write_json(CirMenuService *service, CirWidget *widget)
{
    CirBuffer *json = &service->json;
    cir_buffer_write_text(json, "{");
    write_text(json, "kind", widget->kind->attributes->name);
    if (widget->common.id != 0) {
        write_text(json, "id", cir_name_text(widget->common.id));
    }

    cir_buffer_clear(&service->text);
    cir_widget_write_plain_text(widget, &service->text);
    if (service->text.size > 0) {
        write_text(json, "text", cir_buffer_text(&service->text));
    }

    write_value(json, widget->value);
    if (widget->row >= 0) {
        cir_buffer_format(json, " row = %d", widget->row);
    }
    write_bool(json, "shown", cir_widget_is_shown(widget) && cir_widget_is_placed(widget));
    write_bool(json, "enabled", !(widget->states & CIR_WIDGET_DISABLED));
    write_bool(json, "focused", widget == widget->menu->focused);
    write_box(json, widget->box, widget->menu->scale);

    cir_buffer_write_text(json, " children = [");
    for (CirWidget *child = widget->first_child; child != NULL; child = child->next) {
        cir_widget_write_json(service, child);
    }
    cir_buffer_write_text(json, "]}\n");
}
