// ui/text/colors.h: the colours that markup names, in linear light.
#pragma once

#include "base/markup.h"
#include "base/variables.h"

// `text.color_A` to `text.color_Z`, ended by NULL.
extern const CirVariableDesc *const cir_user_color_variables[CIR_MARKUP_USER_COLORS + 1];

typedef struct CirTextColors {
    CirVec3 by_letter[128];
} CirTextColors;

// Fills in the built-in colours, and the user's as they are now.
void cir_text_colors_read(CirTextColors *colors, const CirVariables *variables);

// From sRGB 0xRRGGBB.
CirVec3 cir_linear_color(uint32_t srgb);
