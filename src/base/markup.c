#include "base/markup.h"

#include <string.h>

static const uint32_t colors[] = {
    0xff4d4d, // a: red
    0x40e0d0, // b: turquoise
    0x80c4ff, // c: light blue
    0x3050d8, // d: dark blue
    0xc9a0ff, // e: light purple
    0x8030b8, // f: dark purple
    0xffe040, // g: yellow
    0x9ce89c, // h: pastel green
    0xff90c8, // i: pink
    0xffffff, // j: white
    0xc0c0c0, // k: light grey
    0x686868, // l: dark grey
    0x000000, // m: black
    0xff9a28, // n: orange
    0x96602e, // o: brown
    0x901838, // p: burgundy
    0x228b22, // q: forest green
    0x68c828, // r: grass green
};

static bool is_built_in_color(char letter)
{
    return letter >= 'a' && letter < 'a' + (int)CIR_COUNT(colors);
}

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static bool is_tab(const char *text)
{
    return text[0] == '|' && is_digit(text[1]) && is_digit(text[2]) && is_digit(text[3]);
}

uint32_t cir_markup_color(char letter)
{
    return is_built_in_color(letter) ? colors[letter - 'a'] : 0xffffff;
}

static bool take_color(CirMarkup *markup)
{
    if (markup->next[0] != '^') {
        return false;
    }

    char color = markup->next[1];
    if (color == '.') {
        color = 0;
    } else if (color == ':') {
        color = markup->previous_color;
    } else if (!is_built_in_color(color) && (color < 'A' || color > 'Z')) {
        return false;
    }

    markup->previous_color = markup->color;
    markup->color = color;
    markup->next += 2;
    return true;
}

// Fills the piece that starts at `text`, and gives how much of the source it takes.
static size_t read_piece(const char *text, CirMarkupPiece *piece)
{
    static const char alignments[] = "<|>";

    if (is_tab(text)) {
        piece->kind = CIR_MARKUP_TAB;
        piece->offset = (uint32_t)((text[1] - '0') * 100 + (text[2] - '0') * 10 + (text[3] - '0'));
        return 4;
    }
    if (text[0] == '^' && text[1] != '\0' && strchr(alignments, text[1]) != NULL) {
        piece->kind = CIR_MARKUP_ALIGN;
        piece->align = (CirMarkupAlign)(strchr(alignments, text[1]) - alignments);
        return 2;
    }
    if (text[0] == '^' && (text[1] == '^' || text[1] == '!')) {
        piece->text = text[1] == '^' ? "^" : "|";
        piece->length = 1;
        return 2;
    }

    piece->length = 1 + strcspn(text + 1, "^|");
    return piece->length;
}

bool cir_markup_next(CirMarkup *markup, CirMarkupPiece *piece)
{
    while (!markup->is_off && take_color(markup)) {
    }
    if (markup->next[0] == '\0') {
        return false;
    }

    *piece = (CirMarkupPiece){.text = markup->next, .color = markup->color};
    if (markup->is_off) {
        piece->length = strlen(markup->next);
        markup->next += piece->length;
    } else {
        markup->next += read_piece(markup->next, piece);
    }
    return true;
}

typedef struct Output {
    char *text;
    size_t capacity;
    size_t length;
} Output;

static Output begin_output(char *text, size_t capacity)
{
    if (capacity > 0) {
        text[0] = '\0';
    }
    return (Output){text, capacity};
}

static void put(Output *output, char letter)
{
    if (output->length + 1 < output->capacity) {
        output->text[output->length] = letter;
        output->text[output->length + 1] = '\0';
    }
    output->length++;
}

// Every bar is escaped, since digits may be joined on after the result.
size_t cir_markup_escape(char *result, size_t capacity, const char *text)
{
    Output output = begin_output(result, capacity);
    for (; *text != '\0'; text++) {
        if (*text == '^' || *text == '|') {
            put(&output, '^');
        }
        put(&output, (char)(*text == '|' ? '!' : *text));
    }
    return output.length;
}

size_t cir_markup_strip(char *result, size_t capacity, const char *text)
{
    Output output = begin_output(result, capacity);
    CirMarkup markup = cir_markup_begin(text);
    uint32_t column = 0;

    for (CirMarkupPiece piece; cir_markup_next(&markup, &piece);) {
        for (; column < piece.offset / CIR_MARKUP_COLUMN_PIXELS; column++) {
            put(&output, ' ');
        }
        for (size_t i = 0; i < piece.length; i++) {
            const bool continues_character = (piece.text[i] & 0xc0) == 0x80;
            column = piece.text[i] == '\n' ? 0 : column + !continues_character;
            put(&output, piece.text[i]);
        }
    }
    return output.length;
}
