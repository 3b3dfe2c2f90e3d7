#include "ui/text/glyphs.h"

#include <string.h>

void cir_glyphs_init(CirGlyphs *glyphs, CirFonts *fonts)
{
    CirHeap *heap = fonts->context->heap;
    *glyphs = (CirGlyphs){fonts, .atlas.heap = heap, .field.heap = heap, .indices.heap = heap};
}

void cir_glyphs_free(CirGlyphs *glyphs)
{
    cir_glyph_atlas_free(&glyphs->atlas);
    cir_distance_field_free(&glyphs->field);
    cir_map_free(&glyphs->indices);
    CIR_ARRAY_FREE(glyphs->atlas.heap, glyphs->all);
}

// A field rounds a corner by about half a texel, so larger text gets a finer one.
uint16_t cir_glyphs_field_size(float font_size)
{
    return font_size <= 96 ? 64 : font_size <= 256 ? 128 : 256;
}

// Gives the glyph its size if it finds room. NULL if not.
static uint8_t *place(CirGlyphs *glyphs, CirGlyph *glyph, uint32_t width, uint32_t height)
{
    uint8_t *corner = cir_glyph_atlas_add(&glyphs->atlas, width, height, glyph->texel);
    if (corner != NULL) {
        glyph->width = (uint16_t)width;
        glyph->height = (uint16_t)height;
    } else if (!glyphs->has_warned_of_room) {
        glyphs->has_warned_of_room = true;
        cir_warn(glyphs->fonts->context->diagnostics, CIR_ERROR_LIMIT, CIR_NOWHERE,
                 "some characters are left out for lack of room; show fewer large ones at once");
    }
    return corner;
}

static CirGlyph draw_bitmap(CirGlyphs *glyphs, FT_Face face, FT_UInt index)
{
    // Light hinting moves points only up and down, which keeps each letter's shape and width.
    const FT_Int32 flags = FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    if (glyphs->fonts->freetype.Load_Glyph(face, index, flags) != 0 ||
        bitmap->pixel_mode != FT_PIXEL_MODE_GRAY || bitmap->pitch <= 0 || bitmap->rows == 0) {
        return (CirGlyph){0};
    }

    CirGlyph glyph = {(int16_t)face->glyph->bitmap_left, (int16_t)-face->glyph->bitmap_top};
    uint8_t *corner = place(glyphs, &glyph, bitmap->width, bitmap->rows);
    for (size_t row = 0; corner != NULL && row < bitmap->rows; row++) {
        const uint8_t *source = bitmap->buffer + row * (size_t)bitmap->pitch;
        memcpy(corner + row * glyphs->atlas.image.width, source, bitmap->width);
    }
    return glyph;
}

static CirGlyph draw_field(CirGlyphs *glyphs, FT_Face face, FT_UInt index)
{
    const CirFreeType *freetype = &glyphs->fonts->freetype;
    CirDistanceField *field = &glyphs->field;
    if (freetype->Load_Glyph(face, index, FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING) != 0 ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE ||
        !cir_distance_field_measure(field, freetype, &face->glyph->outline,
                                    CIR_GLYPH_LARGEST_SIDE)) {
        return (CirGlyph){0};
    }

    CirGlyph glyph = {(int16_t)field->left, (int16_t)field->top};
    uint8_t *corner = place(glyphs, &glyph, field->width, field->height);
    if (corner != NULL) {
        cir_distance_field_write(field, corner, glyphs->atlas.image.width);
    }
    return glyph;
}

static CirGlyph draw(CirGlyphs *glyphs, CirGlyphKey key)
{
    // Setting a size, even the same one, has the font's hinting worked out again.
    FT_Face face = cir_fonts_face_by_id(glyphs->fonts, key.face)->outlines;
    if (face->size->metrics.y_ppem != key.size &&
        glyphs->fonts->freetype.Set_Pixel_Sizes(face, 0, key.size) != 0) {
        return (CirGlyph){0};
    }
    return key.is_field ? draw_field(glyphs, face, key.index)
                        : draw_bitmap(glyphs, face, key.index);
}

CirGlyph cir_glyphs_find(CirGlyphs *glyphs, CirGlyphKey key)
{
    // The size is never 0, so neither is this.
    const uint64_t number = (uint64_t)key.is_field << 48 | (uint64_t)key.size << 32 |
                            (uint64_t)key.face << 16 | key.index;
    const CirMapValue *known = cir_map_find(&glyphs->indices, number);
    if (known != NULL) {
        return glyphs->all.items[known->number];
    }

    // With no memory to remember it, the glyph is still good for now.
    const CirGlyph glyph = draw(glyphs, key);
    CirGlyph *kept = CIR_ARRAY_PUSH(glyphs->atlas.heap, glyphs->all);
    if (kept != NULL) {
        *kept = glyph;
        cir_map_put(&glyphs->indices, number, (CirMapValue){.number = glyphs->all.count - 1});
    }
    return glyph;
}

void cir_glyphs_clear(CirGlyphs *glyphs)
{
    cir_map_clear(&glyphs->indices);
    cir_glyph_atlas_clear(&glyphs->atlas);
    glyphs->all.count = 0;
    glyphs->needed_count = 0;
}

// If one picture alone crowds the atlas, clearing it would only draw the same glyphs in every
// frame.
bool cir_glyphs_make_room(CirGlyphs *glyphs)
{
    if (glyphs->needed_count == 0) {
        glyphs->needed_count = glyphs->all.count;
    }

    const bool clears =
        glyphs->all.count > glyphs->needed_count && cir_glyph_atlas_is_crowded(&glyphs->atlas);
    if (clears) {
        cir_glyphs_clear(glyphs);
    }
    return clears;
}
