// ui/text/colors.h: the colours that markup names, in linear light.
#pragma once

#include "base/markup.h"
#include "base/variables.h"

// `text.color_A` to `text.color_Z`, ended by NULL.
extern const CirVariableDesc *const cir_user_color_variables[CIR_MARKUP_USER_COLORS + 1];

typedef struct CirTextColors {
    CirVec3 built_in['z' - 'a' + 1];
    const CirVariable *user[CIR_MARKUP_USER_COLORS];
} CirTextColors;

void cir_text_colors_init(CirTextColors *colors, const CirVariables *variables);

// The colour of a letter that markup has given, as it is now.
CirVec3 cir_text_color(const CirTextColors *colors, char letter);

// Changes whenever one of the user's colours does.
uint32_t cir_text_colors_version(const CirTextColors *colors);

// From sRGB 0xRRGGBB.
CirVec3 cir_linear_color(uint32_t srgb);
