#include "ui/locale/template.h"

#include "base/number_text.h"

#include <math.h>
#include <string.h>

// See "Explicit Directional Isolates" in Unicode's annex 9.
#define FIRST_STRONG_ISOLATE "\xE2\x81\xA8"
#define POP_ISOLATE "\xE2\x81\xA9"

#define LARGEST_WHOLE_NUMBER 0x1p53

static bool is_name_start(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_';
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

// Takes `:d` or `:.2f`, either with a width such as `03` after the colon. Gives what follows, or
// `text` itself if it starts with no format.
static const char *read_format(const char *text, CirNumberFormat *format)
{
    if (text[0] != ':') {
        return text;
    }

    const char *next = text + 1;
    if (next[0] == '0' && is_digit(next[1])) {
        format->width = (uint8_t)(next[1] - '0');
        next += 2;
    }
    if (next[0] == '.' && is_digit(next[1]) && next[2] == 'f') {
        format->decimals = (uint8_t)(next[1] - '0');
        next += 2;
    } else if (next[0] != 'd') {
        return text;
    }

    format->kind = next[0];
    return next + 1;
}

// Gives what follows the `{name}` that `text` starts with, or NULL if it starts with none.
static const char *read_name(const char *text, CirTemplatePiece *piece)
{
    if (text[0] != '{' || !is_name_start(text[1])) {
        return NULL;
    }

    *piece = (CirTemplatePiece){text + 1, 1, true};
    while (is_name_start(piece->text[piece->length]) || is_digit(piece->text[piece->length])) {
        piece->length++;
    }

    const char *end = read_format(piece->text + piece->length, &piece->format);
    return *end == '}' ? end + 1 : NULL;
}

bool cir_template_next(const char **cursor, CirTemplatePiece *piece)
{
    const char *text = *cursor;
    if (text[0] == '\0') {
        return false;
    }

    const char *after_name = read_name(text, piece);
    if (after_name != NULL) {
        *cursor = after_name;
    } else if ((text[0] == '{' || text[0] == '}') && text[1] == text[0]) {
        *piece = (CirTemplatePiece){text, 1, false};
        *cursor += 2;
    } else {
        *piece = (CirTemplatePiece){text, 1 + strcspn(text + 1, "{}"), false};
        *cursor += piece->length;
    }
    return true;
}

bool cir_template_has_name(const char *template, const char *name, size_t length)
{
    for (CirTemplatePiece piece; cir_template_next(&template, &piece);) {
        if (piece.is_name && piece.length == length && memcmp(piece.text, name, length) == 0) {
            return true;
        }
    }
    return false;
}

CirNumberFormat cir_template_find_format(const char *template, const char *name)
{
    const size_t length = strlen(name);
    for (CirTemplatePiece piece; cir_template_next(&template, &piece);) {
        if (piece.is_name && piece.length == length && memcmp(piece.text, name, length) == 0) {
            return piece.format;
        }
    }
    return (CirNumberFormat){0};
}

double cir_number_as_shown(double number, CirNumberFormat format)
{
    if (format.kind == 0 || !(fabs(number) < LARGEST_WHOLE_NUMBER)) {
        return number;
    }

    const double scale = pow(10, format.decimals);
    const double shown = format.kind == 'd' ? trunc(number) : round(number * scale) / scale;
    return shown == 0 ? 0 : shown; // Never -0.
}

const CirPhraseArgument *cir_phrase_find_argument(const CirPhrase *phrase, const char *name,
                                                  size_t length)
{
    for (uint32_t i = 0; i < phrase->argument_count; i++) {
        const CirPhraseArgument *argument = &phrase->arguments[i];
        if (strncmp(argument->name, name, length) == 0 && argument->name[length] == '\0') {
            return argument;
        }
    }
    return NULL;
}

static void write_number(double number, CirNumberFormat format, CirBuffer *markup)
{
    if (format.kind != 0) {
        cir_buffer_format(markup, "%0*.*f", format.width, format.decimals,
                          cir_number_as_shown(number, format));
    } else {
        CirNumberText room;
        cir_buffer_write_text(markup, cir_number_text(number, &room));
    }
}

// The embeddings, overrides and isolates, with which a text could turn what follows it around.
static bool starts_with_direction_control(const char *text)
{
    const uint8_t *bytes = (const uint8_t *)text;
    return bytes[0] == 0xE2 && ((bytes[1] == 0x80 && bytes[2] >= 0xAA && bytes[2] <= 0xAE) ||
                                (bytes[1] == 0x81 && bytes[2] >= 0xA6 && bytes[2] <= 0xA9));
}

static void write_text(const char *text, CirBuffer *markup)
{
    cir_buffer_write_text(markup, FIRST_STRONG_ISOLATE);
    while (*text != '\0') {
        if (starts_with_direction_control(text)) {
            text += sizeof POP_ISOLATE - 1;
        } else if (*text == '^' || *text == '|') {
            cir_buffer_write_text(markup, *text++ == '^' ? "^^" : "^!");
        } else {
            const size_t length = 1 + strcspn(text + 1, "^|\xE2");
            cir_buffer_write(markup, text, length);
            text += length;
        }
    }
    cir_buffer_write_text(markup, POP_ISOLATE);
}

void cir_template_fill(const char *template, const CirPhrase *phrase, CirBuffer *markup)
{
    for (CirTemplatePiece piece; cir_template_next(&template, &piece);) {
        const CirPhraseArgument *argument =
            piece.is_name ? cir_phrase_find_argument(phrase, piece.text, piece.length) : NULL;
        if (!piece.is_name) {
            cir_buffer_write(markup, piece.text, piece.length);
        } else if (argument == NULL) {
            cir_buffer_write(markup, piece.text - 1, (size_t)(template - piece.text) + 1);
        } else if (argument->text == NULL) {
            write_number(argument->number, piece.format, markup);
        } else {
            write_text(argument->text, markup);
        }
    }
}
