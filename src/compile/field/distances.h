// compile/field/distances.h: measures how far each texel is from the outline of a mask.
#pragma once

#include "compile/texture/image.h"

// How much of each pixel a shape covers. Its outline is where that is a half.
typedef struct CirMask {
    uint32_t width;
    uint32_t height;
    uint8_t *coverage;
} CirMask;

// Fills an R8G8B8A8 image with white, and its alpha with 0.5 on the outline, 1 at `spread` texels
// inside it and 0 as far outside. The mask is fitted in the middle, with `spread` to spare on each
// side, which must leave some room. False when memory runs out.
bool cir_mask_write_distances(CirArena *scratch, const CirMask *mask, float spread,
                              const CirImage *image);
