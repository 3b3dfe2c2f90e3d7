// ui/text/atlas.h: packs glyphs into one image, on shelves. It grows downwards, so none ever moves.
//
// Zero, with a heap, is empty.
#pragma once

#include "draw/canvas.h"

enum {
    CIR_GLYPH_LARGEST_SIDE = 1000,
    CIR_GLYPH_SHELF_STEP = 8, // Each shelf is a multiple of this high.
};

typedef struct CirGlyphShelf {
    uint16_t top;
    uint16_t room; // What is left of its width.
} CirGlyphShelf;

typedef struct CirGlyphAtlas {
    CirHeap *heap;
    CirGlyphImage image;
    uint32_t bottom; // Of the last shelf.

    // The one that is being filled, for each height.
    CirGlyphShelf shelves[CIR_GLYPH_LARGEST_SIDE / CIR_GLYPH_SHELF_STEP + 1];
} CirGlyphAtlas;

// Finds a place of zeros, and gives its top left texel, both as a pointer that is good until the
// next call and in `texel`. NULL if there is no room.
uint8_t *cir_glyph_atlas_add(CirGlyphAtlas *atlas, uint32_t width, uint32_t height,
                             uint16_t texel[2]);

// Whether so little room is left that the next frame's new glyphs might not fit.
bool cir_glyph_atlas_is_crowded(const CirGlyphAtlas *atlas);

// Forgets every glyph, and keeps the memory.
void cir_glyph_atlas_clear(CirGlyphAtlas *atlas);

void cir_glyph_atlas_free(CirGlyphAtlas *atlas);
