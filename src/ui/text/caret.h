// ui/text/caret.h: places in a layout, for editing it: carets, clicks, arrow keys and selections.
//
//     CirCaret caret = cir_caret_at_point(layout, click);
//     caret = cir_caret_move(layout, caret, CIR_CARET_WORD_RIGHT);
//     CirTextBox bar = cir_caret_box(layout, caret);
//
// Any offset is accepted, and every caret that is given back lies between two clusters.
#pragma once

#include "ui/text/layout.h"

// One offset has two places where a line wraps or the direction changes.
typedef struct CirCaret {
    uint32_t offset;
    bool is_trailing; // It stays with the character before the offset, as it should after typing.
} CirCaret;

typedef struct CirTextRange {
    uint32_t start;
    uint32_t end;
} CirTextRange;

typedef struct CirTextBox {
    float left;
    float top;
    float right;
    float bottom;
} CirTextBox;

typedef enum CirCaretMove {
    CIR_CARET_LEFT, // As seen, whichever way the text runs.
    CIR_CARET_RIGHT,
    CIR_CARET_UP,
    CIR_CARET_DOWN,
    CIR_CARET_WORD_LEFT, // Back or on by a word, as the paragraph runs.
    CIR_CARET_WORD_RIGHT,
    CIR_CARET_LINE_START,
    CIR_CARET_LINE_END,
    CIR_CARET_PREVIOUS, // In the order typed: for Backspace and Delete.
    CIR_CARET_NEXT,
    CIR_CARET_PREVIOUS_WORD,
    CIR_CARET_NEXT_WORD,
} CirCaretMove;

// It has no width, and is as high as its line.
CirTextBox cir_caret_box(const CirTextLayout *layout, CirCaret caret);

// The nearest, however far outside the text the point is.
CirCaret cir_caret_at_point(const CirTextLayout *layout, CirVec2 point);

// Stays where it is if it can go no further.
CirCaret cir_caret_move(const CirTextLayout *layout, CirCaret caret, CirCaretMove move);

// The word, or the gap between words, that a double click on the caret selects.
CirTextRange cir_caret_word(const CirTextLayout *layout, CirCaret caret);

// Gives the boxes that cover a range, one at a time: mixed text has several on a line.
//
//     CirTextBox box;
//     for (uint32_t next = 0; cir_selection_next_box(layout, range, &next, &box);) { ... }
bool cir_selection_next_box(const CirTextLayout *layout, CirTextRange range, uint32_t *next,
                            CirTextBox *box);
