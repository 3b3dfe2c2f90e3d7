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
