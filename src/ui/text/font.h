// ui/text/font.h: a compiled font: the bytes of a file that FreeType has been seen to open.
#pragma once

#include "cirrate/module.h"

typedef struct CirFont {
    CIR_LIST(uint8_t) bytes;
} CirFont;

extern const CirResourceType cir_font_resource;
