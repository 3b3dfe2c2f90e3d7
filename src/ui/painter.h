// ui/painter.h: turns the canvas's items into the quads of one picture.
//
// Nothing is loaded until there is text, or a sprite.
#pragma once

#include "ui/sprites/library.h"
#include "ui/text/layout.h"

typedef struct CirPainter {
    CirContext *context;
    CirSpriteLibrary sprites;
    CirCanvasList sketch; // One item's quads, before they are put in their place.
    CirCanvasPicture picture;
} CirPainter;

void cir_painter_init(CirPainter *painter, CirContext *context);

// Fills `picture`. False if some of it had to be left out, for lack of room or of memory.
bool cir_painter_paint(CirPainter *painter, const CirCanvas *canvas);

// How the pen lays out text on the screen.
CirTextDesc cir_painter_describe_text(const CirCanvasPen *pen, const char *text, float width);

void cir_painter_free(CirPainter *painter);
