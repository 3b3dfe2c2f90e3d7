// ui/painter.h: turns the canvas's items into the quads of one picture.
//
// Zero, with a context, is ready. Nothing is loaded until there is text.
#pragma once

#include "ui/layout.h"
#include "ui/text/colors.h"

typedef struct CirPainter {
    CirContext *context;
    CirFonts *fonts;
    CirLayout layout;
    CirTextColors colors;
    CirCanvasPicture picture;
} CirPainter;

// Fills `picture`. False if some of it had to be left out, for lack of room or of memory.
bool cir_painter_paint(CirPainter *painter, const CirCanvas *canvas);

// False when memory runs out.
bool cir_painter_measure(CirPainter *painter, const CirLayoutDesc *desc, CirVec2 *size);

void cir_painter_free(CirPainter *painter);
