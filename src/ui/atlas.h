// ui/atlas.h: packs glyphs into one image, in rows. It grows downwards, so no glyph ever
// moves.
//
// Zero, with a heap, is empty.
#pragma once

#include "draw/canvas.h"

typedef struct CirAtlas {
    CirHeap *heap;
    CirGlyphImage image;
    uint32_t next_x;
    uint32_t row_top;
    uint32_t row_height;
    bool is_full; // A glyph has found no room since the last clearing.
} CirAtlas;

typedef struct CirAtlasBitmap {
    const uint8_t *top_row;
    ptrdiff_t pitch;
    uint32_t width;
    uint32_t height;
} CirAtlasBitmap;

// Copies the bitmap in, and gives its top left corner. False if there is no room.
bool cir_atlas_add(CirAtlas *atlas, const CirAtlasBitmap *bitmap, uint16_t texel[2]);

// Forgets every glyph, and keeps the memory.
void cir_atlas_clear(CirAtlas *atlas);

void cir_atlas_free(CirAtlas *atlas);
