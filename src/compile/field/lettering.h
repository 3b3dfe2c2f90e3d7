// compile/field/lettering.h: sets a line of text in a font, as a mask.
#pragma once

#include "compile/field/distances.h"
#include "ui/text/font.h"

typedef struct CirLetteringDesc {
    const char *text;    // UTF-8.
    const CirFont *font; // Not a chain.
    uint32_t width;      // The mask fits the ink, at the greatest size that is within these.
    uint32_t height;
} CirLetteringDesc;

// The mask lives in `arena`. The error is CIR_ERROR_NOT_FOUND if the font lacks a character.
bool cir_lettering_draw(CirArena *arena, const CirLetteringDesc *desc, CirMask *mask,
                        CirError *error);
