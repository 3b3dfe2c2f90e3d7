#include "ui/text/colors.h"

#include <math.h>

#define USER_COLOR(letter)                                                                         \
    &(const CirVariableDesc)                                                                       \
    {                                                                                              \
        .name = "text.color_" #letter, .doc = "The colour of `^" #letter "` in text.",             \
        .initial = {&cir_type_vec3, {.vec3 = {{1, 1, 1}}}}, .max = 1,                              \
    }

// clang-format off
const CirVariableDesc *const cir_user_color_variables[] = {
    USER_COLOR(A), USER_COLOR(B), USER_COLOR(C), USER_COLOR(D), USER_COLOR(E), USER_COLOR(F),
    USER_COLOR(G), USER_COLOR(H), USER_COLOR(I), USER_COLOR(J), USER_COLOR(K), USER_COLOR(L),
    USER_COLOR(M), USER_COLOR(N), USER_COLOR(O), USER_COLOR(P), USER_COLOR(Q), USER_COLOR(R),
    USER_COLOR(S), USER_COLOR(T), USER_COLOR(U), USER_COLOR(V), USER_COLOR(W), USER_COLOR(X),
    USER_COLOR(Y), USER_COLOR(Z), NULL,
};
// clang-format on

CirVec3 cir_linear_color(uint32_t srgb)
{
    CirVec3 color;
    for (int i = 0; i < 3; i++) {
        const float value = (float)(srgb >> (16 - 8 * i) & 0xff) / 255;
        color.raw[i] = value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
    }
    return color;
}

void cir_text_colors_init(CirTextColors *colors, const CirVariables *variables)
{
    for (int i = 0; i < CIR_MARKUP_USER_COLORS; i++) {
        colors->user[i] = cir_variables_find(variables, cir_user_color_variables[i]->name);
        colors->built_in[i] = cir_linear_color(cir_markup_color((char)('a' + i)));
    }
}

CirVec3 cir_text_color(const CirTextColors *colors, char letter)
{
    return letter >= 'a' ? colors->built_in[letter - 'a'] : colors->user[letter - 'A']->value.vec3;
}

uint32_t cir_text_colors_version(const CirTextColors *colors)
{
    uint32_t version = 0;
    for (int i = 0; i < CIR_MARKUP_USER_COLORS; i++) {
        version += colors->user[i]->version;
    }
    return version;
}
