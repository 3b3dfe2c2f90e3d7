#include "cli/graph/pen.h"

#include <string.h>
#include <utf8proc.h>

#define ELLIPSIS "\xE2\x80\xA6"
#define REPLACEMENT "\xEF\xBF\xBD"

static const char *entity_of(utf8proc_int32_t character)
{
    switch (character) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    default:
        // XML has no way to write these, nor a byte that is no character.
        return character < ' ' || character == 0xFFFE || character == 0xFFFF ? REPLACEMENT : NULL;
    }
}

static void write_escaped(CirBuffer *svg, const char *text, uint32_t most)
{
    for (uint32_t count = 0; *text != '\0'; count++) {
        utf8proc_int32_t character = -1;
        const utf8proc_ssize_t read = utf8proc_iterate((const uint8_t *)text, -1, &character);
        const size_t length = read > 0 ? (size_t)read : 1;
        if (count + 1 >= most && text[length] != '\0') {
            cir_buffer_write_text(svg, ELLIPSIS);
            return;
        }

        const char *entity = entity_of(character);
        cir_buffer_write(svg, entity == NULL ? text : entity,
                         entity == NULL ? length : strlen(entity));
        text += length;
    }
}

static void end_shape(CirBuffer *svg, const char *element, const char *tip)
{
    if (tip == NULL) {
        cir_buffer_write_text(svg, "/>\n");
        return;
    }

    cir_buffer_write_text(svg, "><title>");
    write_escaped(svg, tip, UINT32_MAX);
    cir_buffer_format(svg, "</title></%s>\n", element);
}

void cir_pen_box(CirBuffer *svg, CirPenBox box, const char *style, const char *tip)
{
    cir_buffer_format(svg, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" %s", box.x,
                      box.y, box.width, box.height, style);
    end_shape(svg, "rect", tip);
}

void cir_pen_dot(CirBuffer *svg, double x, double y, double radius, const char *style,
                 const char *tip)
{
    cir_buffer_format(svg, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" %s", x, y, radius, style);
    end_shape(svg, "circle", tip);
}

void cir_pen_line(CirBuffer *svg, double x, double y, double to_x, double to_y, const char *style)
{
    cir_buffer_format(svg, "<path d=\"M%.1f %.1fL%.1f %.1f\" %s/>\n", x, y, to_x, to_y, style);
}

void cir_pen_text(CirBuffer *svg, double x, double y, const char *style, uint32_t most,
                  const char *text)
{
    cir_buffer_format(svg, "<text x=\"%.1f\" y=\"%.1f\" %s>", x, y, style);
    write_escaped(svg, text, most);
    cir_buffer_write_text(svg, "</text>\n");
}
