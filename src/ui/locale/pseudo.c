#include "ui/locale/pseudo.h"

#include "base/source.h"
#include "ui/locale/template.h"

#include <string.h>

enum {
    PADDING_WORD_LENGTH = 6, // Padding has spaces, so that it wraps as words do.
    SHORT_TEXT_LENGTH = 10,
};

// Each of these takes two bytes.
static const char plain_letters[] = "acdeghijklnorstuwyzACDEGHIJKLNORSTUWYZ";
static const char accented_letters[] = "åçđéĝĥîĵķłñöŕšţûŵýžÅÇĐÉĜĤÎĴĶŁÑÖŔŠŢÛŴÝŽ";

// Of the markup or the placeholder that `text` starts with, or 0.
static size_t code_length(const char *text)
{
    if (text[0] == '^' && text[1] != '\0') {
        return 2;
    }
    if (text[0] == '%') {
        const size_t flags_end = 1 + strspn(text + 1, "-+#.0123456789");
        return flags_end + (text[flags_end] != '\0');
    }

    CirTemplatePiece piece;
    const char *end = text;
    const bool is_brace =
        text[0] == '{' && cir_template_next(&end, &piece) && (piece.is_name || text[1] == '{');
    return is_brace ? (size_t)(end - text) : 0;
}

// Gives how many characters a reader sees.
static uint32_t write_accented(const char *text, CirBuffer *result)
{
    uint32_t count = 0;
    while (*text != '\0') {
        const size_t kept = code_length(text);
        const char *letter = kept > 0 ? NULL : strchr(plain_letters, *text);
        if (letter != NULL) {
            cir_buffer_write(result, &accented_letters[2 * (letter - plain_letters)], 2);
        } else {
            cir_buffer_write(result, text, CIR_MAX(kept, 1U));
        }

        count += kept == 0 && cir_byte_starts_character(*text);
        text += CIR_MAX(kept, 1U);
    }
    return count;
}

void cir_pseudo_translate(const char *template, CirBuffer *result)
{
    cir_buffer_write_text(result, "[");
    const uint32_t count = write_accented(template, result);

    // A short text may double in translation; a long one grows by about two fifths.
    const uint32_t padding = CIR_MAX(CIR_MIN(count, SHORT_TEXT_LENGTH), count * 2 / 5);
    for (uint32_t i = 0; i < padding; i++) {
        cir_buffer_write_text(result, i % PADDING_WORD_LENGTH == 0 && i + 1 < padding ? " " : "~");
    }
    cir_buffer_write_text(result, "]");
}
