// base/markup.h: the colours, alignment and tabs that engine text can hold.
//
//     CirMarkup markup = cir_markup_begin("^aerror^.: no such file");
//     for (CirMarkupPiece piece; cir_markup_next(&markup, &piece);) {
//         if (piece.kind == CIR_MARKUP_TEXT) { ... piece.text, piece.length, piece.color ... }
//     }
//
//     ^a to ^r   a built-in colour       ^< ^| ^>   align what follows left, centre or right
//     ^A to ^Z   a user colour           |nnn       go to an offset: exactly three digits
//     ^.         the original colour     ^^         a caret
//     ^:         the previous colour     ^!         a bar, which starts no tab
//
// Any other caret or bar is shown as it is, so no text is an error. Nothing here allocates.
#pragma once

#include "cirrate/types.h"

enum {
    CIR_MARKUP_USER_COLORS = 26,

    // A tab's offset is in pixels. Where text has columns, as in a terminal, one is this wide.
    CIR_MARKUP_COLUMN_PIXELS = 8,
};

typedef enum CirMarkupKind {
    CIR_MARKUP_TEXT,
    CIR_MARKUP_ALIGN,
    CIR_MARKUP_TAB,
} CirMarkupKind;

typedef enum CirMarkupAlign {
    CIR_MARKUP_LEFT,
    CIR_MARKUP_CENTER,
    CIR_MARKUP_RIGHT,
} CirMarkupAlign;

typedef struct CirMarkupPiece {
    CirMarkupKind kind;
    const char *text; // Points into the source, and may hold line breaks.
    size_t length;
    char color; // The letter of the text's colour; 0 for the original.
    CirMarkupAlign align;
    uint32_t offset; // Of a tab, from the start of the line.
} CirMarkupPiece;

// A place in some text. Copy it to look ahead.
typedef struct CirMarkup {
    const char *next;
    bool is_off; // The whole text is one piece, shown as it is.
    char color;
    char previous_color;
} CirMarkup;

static inline CirMarkup cir_markup_begin(const char *text)
{
    return (CirMarkup){.next = text};
}

// False at the end of the text.
bool cir_markup_next(CirMarkup *markup, CirMarkupPiece *piece);

// A letter's colour as sRGB 0xRRGGBB. A user colour gives white, which is what it starts as.
uint32_t cir_markup_color(char letter);

// Each writes as snprintf does: at most `capacity` bytes, ended by a zero, giving the length that
// the whole result has.

// Gives markup that shows `text` as it is, and is at most twice as long.
size_t cir_markup_escape(char *result, size_t capacity, const char *text);

// Gives the text alone. A tab becomes the spaces that reach its column.
size_t cir_markup_strip(char *result, size_t capacity, const char *text);
