// ui/fonts.h: the fonts in use, and a cache of their glyphs.
//
//     CirFace *face = cir_fonts_face(fonts, cir_name("title.ttf"), 24);
//     CirGlyph glyph = cir_fonts_glyph(fonts, face, 'A');
//
// Nothing is loaded until a face is asked for, which then waits for its font. The built-in sans
// stands in for a font that is missing or broken, and for the characters that a font lacks.
// What goes wrong is reported to the context's diagnostics. Threads: the main one.
#pragma once

#include "base/context.h"
#include "ui/atlas.h"

typedef struct CirFonts CirFonts;

// A font at one size. Lengths are whole pixels, which keeps small text sharp.
typedef struct CirFace {
    struct CirOpenFont *font;
    uint32_t size;
    int32_t ascent;
    int32_t line_height;
    CirMap glyphs; // From a character plus one to an index.
} CirFace;

typedef struct CirGlyph {
    int16_t advance;
    int16_t left; // From the pen to the bitmap's corner, with Y down.
    int16_t top;
    uint16_t width; // 0: nothing to draw.
    uint16_t height;
    uint16_t texel[2];
    uint16_t index; // In the face's own font. 0: it comes from another.
} CirGlyph;

// NULL when memory runs out.
CirFonts *cir_fonts_create(CirContext *context);

// Accepts NULL.
void cir_fonts_destroy(CirFonts *fonts);

// Empties the cache if it is full, or if a font has been edited; faces and glyphs given so far are
// then stale. True if it did.
bool cir_fonts_refresh(CirFonts *fonts);

// The name 0 is the built-in sans. NULL if not even that can be used.
CirFace *cir_fonts_face(CirFonts *fonts, CirName name, uint32_t size);

// A character that no font has gives U+FFFD.
CirGlyph cir_fonts_glyph(CirFonts *fonts, CirFace *face, uint32_t character);

// What to add to the advance of `left` when `right` follows it. Both are indices, and may be 0.
int32_t cir_fonts_kerning(const CirFonts *fonts, const CirFace *face, uint16_t left,
                          uint16_t right);

const CirGlyphImage *cir_fonts_image(const CirFonts *fonts);
