// ui/menu/widgets/text_field.h: what the parts of a text field share: text_field.c takes its input,
// and text_field_view.c lays it out and paints it.
#pragma once

#include "ui/menu/painter.h"
#include "ui/menu/widgets/editor.h"
#include "ui/menu/widgets/kinds.h"

typedef struct CirTextFieldAttributes {
    CirText placeholder;
    uint32_t max_length;
    uint32_t max_bytes;
    bool secret;
} CirTextFieldAttributes;

typedef struct CirTextField {
    CirEditor editor;
    bool is_caret_trailing; // See CirCaret.

    // While an input method is at work: the text with what that has so far at the caret.
    CirBuffer composed;
    CirTextRange composition;
    uint32_t composition_caret;

    CirTextRange pressed_word; // A drag after a double click keeps it selected.
    float scroll;              // In pixels, from the left of the text.
    float idle_seconds;
    bool is_caret_hidden;
    CirBuffer placeholder; // Translated.
} CirTextField;

static inline bool cir_text_field_is_composing(const CirTextField *field)
{
    return field->composition.end > field->composition.start;
}

// Of what it shows. Good until other text is laid out.
const CirTextLayout *cir_text_field_layout(const CirWidget *widget);

// These two are in the menu's points.
CirCaret cir_text_field_caret_at(const CirWidget *widget, CirVec2 point);
CirBox cir_text_field_caret(const CirWidget *widget);

// Callbacks for the kind. Arranging scrolls the text until the caret shows.
CirVec2 cir_text_field_measure(CirWidget *widget, CirVec2 room);
void cir_text_field_arrange(CirWidget *widget, CirBox content);
void cir_text_field_paint(CirWidget *widget, CirMenuPainter *painter);
