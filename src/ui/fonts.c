#include "ui/fonts.h"

#include "asset/assets.h"
#include "base/name.h"
#include "cirrate/canvas.h"
#include "ui/text/font.h"
#include "ui/text/freetype.h"

#include <string.h>

enum {
    REPLACEMENT_CHARACTER = 0xfffd
};

typedef struct CirOpenFont {
    CirResource *resource;
    uint32_t version;
    void *bytes;  // A copy, since a reload frees the resource's while FreeType still reads them.
    FT_Face face; // NULL while the font cannot be used.
} CirOpenFont;

struct CirFonts {
    CirContext *context;
    CirFreeType freetype;
    bool has_tried_freetype;
    CirName sans;
    CirMap fonts; // CirOpenFont, by name.
    CirMap faces; // CirFace, by a hash of the name and the size.
    CIR_ARRAY(CirGlyph) glyphs;
    CirAtlas atlas;
};

CirFonts *cir_fonts_create(CirContext *context)
{
    CirHeap *heap = context->heap;
    CirFonts *fonts = cir_heap_allocate(heap, sizeof *fonts);
    if (fonts != NULL) {
        *fonts = (CirFonts){
            .context = context,
            .sans = cir_name(CIR_FONT_SANS),
            .fonts = {.heap = heap},
            .faces = {.heap = heap},
            .atlas = {.heap = heap},
        };
    }
    return fonts;
}

static void close_font(CirFonts *fonts, CirOpenFont *font)
{
    if (font->face != NULL) {
        fonts->freetype.Done_Face(font->face);
    }
    cir_heap_free(fonts->context->heap, font->bytes);
    *font = (CirOpenFont){.resource = font->resource};
}

static bool has_freetype(CirFonts *fonts)
{
    CirError error;
    if (!fonts->has_tried_freetype &&
        !cir_freetype_open(&fonts->freetype, fonts->context->heap, &error)) {
        cir_diagnostics_add(fonts->context->diagnostics, &error);
    }
    fonts->has_tried_freetype = true;
    return fonts->freetype.library != NULL;
}

static void open_font(CirFonts *fonts, CirOpenFont *font)
{
    const CirFont *data = cir_resource_data(font->resource);
    close_font(fonts, font);
    font->version = data == NULL ? 0 : cir_resource_version(font->resource);
    if (data == NULL || !has_freetype(fonts)) {
        return;
    }

    font->bytes = cir_heap_allocate(fonts->context->heap, data->bytes.count);
    if (font->bytes == NULL) {
        cir_report_memory(fonts->context->diagnostics);
        return;
    }

    CirError error;
    memcpy(font->bytes, CIR_ITEMS(data->bytes), data->bytes.count);
    font->face = cir_freetype_open_face(&fonts->freetype, font->bytes, data->bytes.count, &error);
    if (font->face == NULL) {
        cir_diagnostics_add(fonts->context->diagnostics, &error);
    }
}

// A new entry of one of the maps, zeroed. NULL after reporting that memory has run out.
static void *add_entry(CirFonts *fonts, CirMap *map, uint64_t key, size_t size)
{
    void *entry = cir_heap_allocate(map->heap, size);
    if (entry == NULL || !cir_map_put(map, key, (CirMapValue){.pointer = entry})) {
        cir_heap_free(map->heap, entry);
        cir_report_memory(fonts->context->diagnostics);
        return NULL;
    }
    return entry;
}

// NULL if it cannot be used.
static CirOpenFont *find_font(CirFonts *fonts, CirName name)
{
    CirOpenFont *font = cir_map_pointer(&fonts->fonts, name);
    if (font == NULL) {
        font = add_entry(fonts, &fonts->fonts, name, sizeof *font);
        if (font == NULL) {
            return NULL;
        }

        font->resource = cir_assets_acquire(fonts->context->assets, &cir_font_resource, name);
        cir_assets_wait(fonts->context->assets, font->resource);
        open_font(fonts, font);
    }
    return font->face == NULL ? NULL : font;
}

static void clear_cache(CirFonts *fonts)
{
    for (uint32_t i = 0; i < fonts->faces.capacity; i++) {
        if (fonts->faces.slots[i].key != 0) {
            CirFace *face = fonts->faces.slots[i].value.pointer;
            cir_map_free(&face->glyphs);
            cir_heap_free(fonts->context->heap, face);
        }
    }
    cir_map_clear(&fonts->faces);
    fonts->glyphs.count = 0;
    cir_atlas_clear(&fonts->atlas);
}

void cir_fonts_destroy(CirFonts *fonts)
{
    if (fonts == NULL) {
        return;
    }

    CirHeap *heap = fonts->context->heap;
    clear_cache(fonts);
    for (uint32_t i = 0; i < fonts->fonts.capacity; i++) {
        if (fonts->fonts.slots[i].key != 0) {
            CirOpenFont *font = fonts->fonts.slots[i].value.pointer;
            close_font(fonts, font);
            cir_assets_release(fonts->context->assets, font->resource);
            cir_heap_free(heap, font);
        }
    }

    cir_freetype_close(&fonts->freetype);
    cir_map_free(&fonts->fonts);
    cir_map_free(&fonts->faces);
    CIR_ARRAY_FREE(heap, fonts->glyphs);
    cir_atlas_free(&fonts->atlas);
    cir_heap_free(heap, fonts);
}

bool cir_fonts_refresh(CirFonts *fonts)
{
    bool is_stale = fonts->atlas.is_full;
    for (uint32_t i = 0; i < fonts->fonts.capacity; i++) {
        CirOpenFont *font = fonts->fonts.slots[i].value.pointer;
        if (fonts->fonts.slots[i].key != 0 && font->resource != NULL &&
            cir_resource_version(font->resource) != font->version) {
            open_font(fonts, font);
            is_stale = true;
        }
    }

    if (is_stale) {
        clear_cache(fonts);
    }
    return is_stale;
}

// FreeType counts in 64ths of a pixel. The limit keeps a damaged font's numbers from overflowing.
static int16_t to_pixels(FT_Pos length)
{
    return (int16_t)CIR_MAX(CIR_MIN((length + 32) >> 6, 4096), -4096);
}

CirFace *cir_fonts_face(CirFonts *fonts, CirName name, uint32_t size)
{
    const uint64_t identity[] = {name, size};
    const uint64_t key = cir_hash(identity, sizeof identity) | 1;
    CirFace *face = cir_map_pointer(&fonts->faces, key);
    if (face != NULL) {
        return face;
    }

    CirOpenFont *font = name == 0 ? NULL : find_font(fonts, name);
    font = font == NULL ? find_font(fonts, fonts->sans) : font;
    face = font == NULL ? NULL : add_entry(fonts, &fonts->faces, key, sizeof *face);
    if (face == NULL) {
        return NULL;
    }

    fonts->freetype.Set_Pixel_Sizes(font->face, 0, size);
    const FT_Size_Metrics *metrics = &font->face->size->metrics;
    *face = (CirFace){
        .font = font,
        .size = size,
        .ascent = to_pixels(metrics->ascender),
        .line_height = to_pixels(CIR_MAX(metrics->height, metrics->ascender - metrics->descender)),
        .glyphs = {.heap = fonts->context->heap},
    };
    return face;
}

static CirGlyph render_glyph(CirFonts *fonts, FT_Face source, uint32_t size, FT_UInt index)
{
    // Light hinting moves points only up and down, which keeps each letter's shape and width.
    const FT_Int32 flags = FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT;
    if (fonts->freetype.Set_Pixel_Sizes(source, 0, size) != 0 ||
        fonts->freetype.Load_Glyph(source, index, flags) != 0) {
        return (CirGlyph){.advance = (int16_t)(size / 2)};
    }

    const FT_GlyphSlotRec *slot = source->glyph;
    const CirAtlasBitmap bitmap = {slot->bitmap.buffer, slot->bitmap.pitch, slot->bitmap.width,
                                   slot->bitmap.rows};
    CirGlyph glyph = {
        .advance = to_pixels(CIR_MAX(slot->linearHoriAdvance, 0) >> 10),
        .left = (int16_t)slot->bitmap_left,
        .top = (int16_t)-slot->bitmap_top,
    };
    const bool has_coverage = slot->bitmap.pixel_mode == FT_PIXEL_MODE_GRAY && bitmap.pitch > 0 &&
                              bitmap.width > 0 && bitmap.height > 0;
    if (has_coverage && cir_atlas_add(&fonts->atlas, &bitmap, glyph.texel)) {
        glyph.width = (uint16_t)bitmap.width;
        glyph.height = (uint16_t)bitmap.height;
    }
    return glyph;
}

static CirGlyph make_glyph(CirFonts *fonts, const CirFace *face, uint32_t character)
{
    const uint32_t wanted[] = {character, REPLACEMENT_CHARACTER};
    for (uint32_t i = 0; i < 2 * CIR_COUNT(wanted); i++) {
        const CirOpenFont *font = i % 2 == 0 ? face->font : find_font(fonts, fonts->sans);
        const FT_UInt index =
            font == NULL ? 0 : fonts->freetype.Get_Char_Index(font->face, wanted[i / 2]);
        if (index != 0) {
            CirGlyph glyph = render_glyph(fonts, font->face, face->size, index);
            glyph.index = font == face->font ? (uint16_t)index : 0;
            return glyph;
        }
    }
    return render_glyph(fonts, face->font->face, face->size, 0);
}

CirGlyph cir_fonts_glyph(CirFonts *fonts, CirFace *face, uint32_t character)
{
    const CirMapValue *known = cir_map_find(&face->glyphs, character + 1);
    if (known != NULL) {
        return fonts->glyphs.items[known->number];
    }

    // With no memory to remember it, the glyph is still good for now.
    const CirGlyph glyph = make_glyph(fonts, face, character);
    CirGlyph *kept = CIR_ARRAY_PUSH(fonts->context->heap, fonts->glyphs);
    if (kept != NULL) {
        *kept = glyph;
        cir_map_put(&face->glyphs, character + 1, (CirMapValue){.number = fonts->glyphs.count - 1});
    }
    return glyph;
}

int32_t cir_fonts_kerning(const CirFonts *fonts, const CirFace *face, uint16_t left, uint16_t right)
{
    // Unscaled, since the font is shared by its sizes, and may be set to another just now.
    FT_Face source = face->font->face;
    FT_Vector units = {0};
    if (left == 0 || right == 0 || !FT_HAS_KERNING(source) ||
        fonts->freetype.Get_Kerning(source, left, right, FT_KERNING_UNSCALED, &units) != 0) {
        return 0;
    }
    return to_pixels(units.x * 64 * (FT_Pos)face->size / CIR_MAX(source->units_per_EM, 1));
}

const CirGlyphImage *cir_fonts_image(const CirFonts *fonts)
{
    return &fonts->atlas.image;
}
