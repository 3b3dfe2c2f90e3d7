// ui/text/distance_field.h: how far each texel around a glyph is from its outline.
//
// The distances are measured from the curves themselves, not from a bitmap of them, so that a field
// can be enlarged many times before its edge wavers. draw/canvas.h says how they are stored.
#pragma once

#include "base/array.h"
#include "ui/text/freetype.h"

typedef struct CirFieldTexel {
    float squared_distance;
    int32_t winding; // How many more times the outline goes around it one way than the other.
} CirFieldTexel;

// Zero, with a heap, is ready. It keeps its memory from one glyph to the next.
typedef struct CirDistanceField {
    CirHeap *heap;
    CIR_ARRAY(CirFieldTexel) texels;
    int32_t left; // From the glyph's origin, with Y down.
    int32_t top;
    uint32_t width;
    uint32_t height;
} CirDistanceField;

// The outline is scaled to 64ths of a texel. False if it is empty or damaged, has a side longer
// than `largest_side`, or memory runs out.
bool cir_distance_field_measure(CirDistanceField *field, const CirFreeType *freetype,
                                FT_Outline *outline, uint32_t largest_side);

void cir_distance_field_write(const CirDistanceField *field, uint8_t *top_row, size_t pitch);

void cir_distance_field_free(CirDistanceField *field);
