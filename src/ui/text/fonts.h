// ui/text/fonts.h: the fonts in use, and which of them draws each character.
//
//     CirFontChoice choice = cir_fonts_begin_choice(fonts, cir_name("title.font"));
//     const CirFace *face = cir_fonts_choose(fonts, &choice, characters, count);
//
// A font loads when a character first needs it, and that call waits for it. What goes wrong is
// reported to the context's diagnostics. Zero, with a context, is ready. Threads: the main one.
#pragma once

#include "base/array.h"
#include "base/context.h"
#include "ui/text/font.h"
#include "ui/text/freetype.h"
#include "ui/text/libraries.h"

// An open font file, at no particular size.
typedef struct CirFace {
    uint16_t id;
    FT_Face outlines; // NULL while it cannot be used.
    hb_font_t *shaper;
    float ems_per_unit;
} CirFace;

typedef struct CirFonts {
    CirContext *context;
    CirName fallback; // The project's, for what any other font lacks. 0: none.
    CirFreeType freetype;
    CirTextLibraries libraries;
    bool has_tried_libraries;
    bool has_libraries;
    CirMap by_name;
    CIR_ARRAY(struct CirOpenFont *) all; // By id.
} CirFonts;

typedef struct CirFontChoice {
    CirName font;         // 0 for the built-in sans.
    const CirFace *first; // It gives the height of a line. NULL if not even sans can be used.
} CirFontChoice;

void cir_fonts_free(CirFonts *fonts);

// Opens again each font that has been edited. True if there was one.
bool cir_fonts_reload(CirFonts *fonts);

// The built-in sans stands in for the name 0, and for a font that is missing or broken.
CirFontChoice cir_fonts_begin_choice(CirFonts *fonts, CirName font);

// The first face that has all of these characters, which belong together. NULL if none has.
const CirFace *cir_fonts_choose(CirFonts *fonts, const CirFontChoice *choice,
                                const uint32_t *characters, uint32_t count);

const CirFace *cir_fonts_face_by_id(const CirFonts *fonts, uint16_t id);

// Whether it only steers the text around it, as a joiner does, and so needs no glyph.
bool cir_character_is_invisible(uint32_t character);
