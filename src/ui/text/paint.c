#include "ui/text/paint.h"

#include "ui/text/typesetter.h"

#include <math.h>

// How a layout's glyphs are drawn.
typedef struct Brush {
    CirVec2 origin;
    CirGlyphKey key;
    float pixels_per_texel;
} Brush;

static Brush brush_for(const CirTextLayout *layout, CirVec2 position)
{
    if (!layout->is_scalable) {
        const CirVec2 origin = {{roundf(position.x), roundf(position.y)}};
        return (Brush){origin, {.size = (uint16_t)layout->font_size}, 1};
    }
    const uint16_t size = cir_glyphs_field_size(layout->font_size);
    return (Brush){position, {.size = size, .is_field = true}, layout->font_size / (float)size};
}

static bool is_hidden(const CirTextPaint *paint, CirVec4 extent)
{
    const CirCanvasClip clip = paint->clip;
    return !paint->is_unbounded &&
           (extent.z <= (float)clip.left || extent.w <= (float)clip.top ||
            extent.x >= (float)clip.right || extent.y >= (float)clip.bottom);
}

static CirVec4 color_of(const CirTypesetter *typesetter, const CirTextPaint *paint, char letter)
{
    if (letter == 0 || paint->is_one_color) {
        return paint->color;
    }
    const CirVec3 marked = cir_text_color(&typesetter->colors, letter);
    return (CirVec4){{marked.x, marked.y, marked.z, paint->color.w}};
}

// False if it need not be drawn.
static bool make_quad(CirTypesetter *typesetter, const Brush *brush, const CirTextPaint *paint,
                      const CirTextGlyph *placed, CirCanvasQuad *quad)
{
    // The parts of a long text that are far out of view never reach the atlas.
    const float x = brush->origin.x + placed->x;
    const float y = brush->origin.y + placed->y;
    const float scale = brush->pixels_per_texel;
    const float reach = 4 * (float)brush->key.size * scale;
    if (is_hidden(paint, (CirVec4){{x - reach, y - reach, x + reach, y + reach}})) {
        return false;
    }

    CirGlyphKey key = brush->key;
    key.face = placed->face;
    key.index = placed->index;
    const CirGlyph glyph = cir_glyphs_find(&typesetter->glyphs, key);

    const float left = x + (float)glyph.left * scale;
    const float top = y + (float)glyph.top * scale;
    *quad = (CirCanvasQuad){
        .extent = {{left, top, left + glyph.width * scale, top + glyph.height * scale}},
        .color = color_of(typesetter, paint, placed->color),
        .flags = key.is_field ? CIR_QUAD_DISTANCE_FIELD : CIR_QUAD_GLYPH,
        .texel = {glyph.texel[0], glyph.texel[1]},
        .texel_size = {glyph.width, glyph.height},
        .clip = paint->clip,
    };
    return glyph.width > 0 && !is_hidden(paint, quad->extent);
}

bool cir_text_paint(CirTypesetter *typesetter, const CirTextLayout *layout,
                    const CirTextPaint *paint, CirCanvasQuads *quads)
{
    const Brush brush = brush_for(layout, paint->position);
    for (uint32_t i = 0; i < layout->glyph_count; i++) {
        CirCanvasQuad quad;
        if (!make_quad(typesetter, &brush, paint, &layout->glyphs[i], &quad)) {
            continue;
        }

        CirCanvasQuad *added = quads->count < CIR_CANVAS_MAX_QUADS
                                   ? CIR_ARRAY_PUSH(typesetter->context->heap, *quads)
                                   : NULL;
        if (added == NULL) {
            return false;
        }
        *added = quad;
    }
    return true;
}

const CirGlyphImage *cir_typesetter_image(const CirTypesetter *typesetter)
{
    return &typesetter->glyphs.atlas.image;
}
