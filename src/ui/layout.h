// ui/layout.h: places the glyphs of some text: UTF-8, markup, lines, wrapping, tabs and alignment.
//
// Zero, with a heap, is empty. Laying out again reuses the memory.
#pragma once

#include "base/markup.h"
#include "ui/fonts.h"

typedef struct CirPlacedGlyph {
    CirGlyph glyph;
    float x; // Of the pen, in whole pixels from the text's position.
    float y; // Of the baseline.
    char color;
} CirPlacedGlyph;

typedef struct CirLayout {
    CirHeap *heap;
    CIR_ARRAY(CirPlacedGlyph) glyphs;
    CirVec2 size;
} CirLayout;

typedef struct CirLayoutDesc {
    const char *text;
    const CirCanvasPen *pen;
    float width;          // Lines wrap at it and align within it. 0: they align about the position.
    CirMarkupAlign align; // Until the markup says otherwise.
} CirLayoutDesc;

// With no usable font the layout is empty. False when memory runs out.
bool cir_layout_text(CirLayout *layout, CirFonts *fonts, const CirLayoutDesc *desc);

void cir_layout_free(CirLayout *layout);
