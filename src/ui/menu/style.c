#include "ui/menu/style.h"

#include <math.h>
#include <string.h>

const char *const cir_widget_state_names[] = {
    "hover",    "focus", "pressed", "disabled", "checked",
    "selected", "open",  "editing", "hidden",   NULL,
};

void cir_style_patch_mark(CirStylePatch *patch, const CirField *key)
{
    const uint32_t index = (uint32_t)(key - cir_style_type.fields);
    patch->keys[index / 32] |= 1U << index % 32;
}

void cir_style_apply(CirStyle *style, const CirStylePatch *patch)
{
    const uint64_t known = (UINT64_C(1) << cir_style_type.field_count) - 1;
    uint64_t keys = ((uint64_t)patch->keys[1] << 32 | patch->keys[0]) & known;
    for (; keys != 0; keys &= keys - 1) {
        const CirField *key = &cir_style_type.fields[__builtin_ctzll(keys)];
        memcpy((char *)style + key->offset, (const char *)&patch->values + key->offset, key->size);
    }
}

// Square roots are near enough to how light is seen that equal steps look equal.
static void resolve_color(CirVec4 *color, CirVec4 accent)
{
    if (color->w != CIR_ACCENT_ALPHA) {
        return;
    }

    const float shade = color->x;
    for (int i = 0; i < 3; i++) {
        const float seen = sqrtf(accent.raw[i]);
        const float shaded = shade <= 1 ? seen * shade : seen + (1 - seen) * (shade - 1);
        color->raw[i] = shaded * shaded;
    }
    color->w = accent.w;
}

void cir_style_resolve_accent(CirStyle *style, CirVec4 inherited)
{
    CirStyleLook *look = &style->look;
    resolve_color(&look->accent, inherited);

    CirVec4 *const colors[] = {&look->background, &look->border_color, &look->color,
                               &look->tint,       &look->shadow_color, &look->text_shadow};
    for (uint32_t i = 0; i < CIR_COUNT(colors); i++) {
        resolve_color(colors[i], look->accent);
    }
}

CirStyle cir_style_inherit(const CirStyle *parent)
{
    CirStyle style = *(const CirStyle *)cir_style_type.defaults;
    if (parent != NULL) {
        style.layout.font = parent->layout.font;
        style.layout.font_size = parent->layout.font_size;
        style.layout.text_align = parent->layout.text_align;
        style.layout.text_overflow = parent->layout.text_overflow;
        style.layout.mirror = parent->layout.mirror;
        style.look.color = parent->look.color;
        style.look.accent = parent->look.accent;
        style.look.text_shadow = parent->look.text_shadow;
        style.pixel_art = parent->pixel_art;
    }
    return style;
}

float cir_length_resolve(CirLength length, float whole, float otherwise)
{
    if (length.unit == CIR_LENGTH_POINTS) {
        return length.amount;
    }
    if (length.unit == CIR_LENGTH_PERCENT && isfinite(whole)) {
        return whole * length.amount / 100;
    }
    return otherwise;
}

CirBox cir_box_inset(CirBox box, CirEdges edges)
{
    return (CirBox){
        .x = box.x + edges.left,
        .y = box.y + edges.top,
        .width = fmaxf(box.width - edges.left - edges.right, 0),
        .height = fmaxf(box.height - edges.top - edges.bottom, 0),
    };
}

CirBox cir_box_intersect(CirBox first, CirBox second)
{
    const float left = fmaxf(first.x, second.x);
    const float top = fmaxf(first.y, second.y);
    const float right = fminf(first.x + first.width, second.x + second.width);
    const float bottom = fminf(first.y + first.height, second.y + second.height);
    return (CirBox){left, top, fmaxf(right - left, 0), fmaxf(bottom - top, 0)};
}
