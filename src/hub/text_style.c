#include "hub/text_style.h"

#include <string.h>

static const char MARK[] = "\xEF\xBB\xBF";

static bool has_mark(const char *text)
{
    return strncmp(text, MARK, strlen(MARK)) == 0;
}

CirTextStyle cir_text_style_of(const char *text)
{
    const char *end = strchr(text, '\n');
    CirTextStyle style = {has_mark(text), .has_crlf = end != NULL};
    for (; end != NULL && style.has_crlf; end = strchr(end + 1, '\n')) {
        style.has_crlf = end > text && end[-1] == '\r';
    }
    return style;
}

static void write_lines(CirBuffer *buffer, const char *text, const char *ending)
{
    for (const char *end = NULL; (end = strchr(text, '\n')) != NULL; text = end + 1) {
        const bool has_return = end > text && end[-1] == '\r';
        cir_buffer_write(buffer, text, (size_t)(end - text) - has_return);
        cir_buffer_write_text(buffer, ending);
    }
    cir_buffer_write_text(buffer, text);
}

void cir_text_style_strip(CirBuffer *plain, const char *text)
{
    const CirTextStyle style = cir_text_style_of(text);
    const char *start = style.has_mark ? text + strlen(MARK) : text;
    if (style.has_crlf) {
        write_lines(plain, start, "\n");
    } else {
        cir_buffer_write_text(plain, start);
    }
}

void cir_text_style_apply(CirBuffer *styled, const char *text, CirTextStyle style)
{
    if (style.has_mark && !has_mark(text)) {
        cir_buffer_write_text(styled, MARK);
    }
    if (style.has_crlf) {
        write_lines(styled, text, "\r\n");
    } else {
        cir_buffer_write_text(styled, text);
    }
}
