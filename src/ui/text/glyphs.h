// ui/text/glyphs.h: draws each glyph into the atlas once, and remembers where.
//
// Small text has a hinted bitmap for each size. Any other has a distance field, of which a few
// sizes serve for all.
#pragma once

#include "ui/text/atlas.h"
#include "ui/text/distance_field.h"
#include "ui/text/fonts.h"

// In texels.
typedef struct CirGlyph {
    int16_t left; // From the pen to the corner, with Y down.
    int16_t top;
    uint16_t width; // 0: nothing to draw.
    uint16_t height;
    uint16_t texel[2];
} CirGlyph;

typedef struct CirGlyphKey {
    uint16_t face;
    uint16_t index;
    uint16_t size; // Texels to an em.
    bool is_field;
} CirGlyphKey;

typedef struct CirGlyphs {
    CirFonts *fonts;
    CirGlyphAtlas atlas;
    CirDistanceField field;
    CirMap indices;
    CIR_ARRAY(CirGlyph) all;
    uint32_t needed_count; // How many the first frame after a clearing drew. 0: it is yet to end.
    bool has_warned_of_room;
} CirGlyphs;

void cir_glyphs_init(CirGlyphs *glyphs, CirFonts *fonts);
void cir_glyphs_free(CirGlyphs *glyphs);

// The size of the distance fields for text of this size.
uint16_t cir_glyphs_field_size(float font_size);

// One that is damaged, or finds no room, is blank.
CirGlyph cir_glyphs_find(CirGlyphs *glyphs, CirGlyphKey key);

void cir_glyphs_clear(CirGlyphs *glyphs);

// Call it between frames. It clears a crowded atlas, if that could help, and is true if it did.
bool cir_glyphs_make_room(CirGlyphs *glyphs);
