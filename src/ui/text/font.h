// ui/text/font.h: a compiled font: the bytes of a file that FreeType has been seen to open, or a
// chain of such fonts.
#pragma once

#include "cirrate/module.h"

enum {
    CIR_FONT_LONGEST_CHAIN = 16
};

// It has one or the other.
typedef struct CirFont {
    CIR_LIST(CirName) fonts;
    CIR_LIST(uint8_t) bytes;
} CirFont;

extern const CirResourceType cir_font_resource;

// A font's path, which may be typed as "sans" or "mono".
extern const CirType cir_type_font;

// The path of the built-in font that is called so, or NULL.
const char *cir_font_find_built_in(const char *name);
