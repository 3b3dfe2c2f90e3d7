// hub/text_style.h: how a text file was saved, which a page need not know and a save must keep.
#pragma once

#include "base/buffer.h"

typedef struct CirTextStyle {
    bool has_mark; // It starts with a byte-order mark.
    bool has_crlf; // Every line ends so. If only some do, they are left in the text.
} CirTextStyle;

CirTextStyle cir_text_style_of(const char *text);

// Appends the text without its style.
void cir_text_style_strip(CirBuffer *plain, const char *text);

// Appends the text in a style. What it has of that already is not doubled.
void cir_text_style_apply(CirBuffer *styled, const char *text, CirTextStyle style);
