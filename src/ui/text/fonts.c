#include "ui/text/fonts.h"

#include "asset/assets.h"
#include "base/name.h"
#include "cirrate/canvas.h"

#include <string.h>
#include <utf8proc.h>

#define ARABIC_FONT "core/fonts/arabic.ttf"
#define JAPANESE_FONT "core/fonts/japanese.ttf"

// It copies what it needs, since a reload frees the resource's data while this is still in use.
typedef struct CirOpenFont {
    CirResource *resource;
    uint32_t version;
    void *bytes;
    CirFace face;
    CirName chain[CIR_FONT_LONGEST_CHAIN];
    uint32_t chain_length;
} CirOpenFont;

// What a face is asked for. With no characters, any usable one will do.
typedef struct Wanted {
    const uint32_t *characters;
    uint32_t count;
} Wanted;

static bool has_libraries(CirFonts *fonts)
{
    if (!fonts->has_tried_libraries) {
        CirError error;
        fonts->has_tried_libraries = true;
        fonts->has_libraries = cir_text_libraries_open(&fonts->libraries, &error) &&
                               cir_freetype_open(&fonts->freetype, fonts->context->heap, &error);
        if (!fonts->has_libraries) {
            cir_diagnostics_add(fonts->context->diagnostics, &error);
        }
    }
    return fonts->has_libraries;
}

static void close_font(CirFonts *fonts, CirOpenFont *font)
{
    if (font->face.outlines != NULL) {
        fonts->libraries.hb_font_destroy(font->face.shaper);
        fonts->freetype.Done_Face(font->face.outlines);
    }
    cir_heap_free(fonts->context->heap, font->bytes);
    *font = (CirOpenFont){.resource = font->resource, .face = {.id = font->face.id}};
}

static void open_face(CirFonts *fonts, CirOpenFont *font, const CirFont *data)
{
    const uint32_t size = data->bytes.count;
    font->bytes = cir_heap_allocate(fonts->context->heap, size);
    if (font->bytes == NULL) {
        cir_report_memory(fonts->context->diagnostics);
        return;
    }
    memcpy(font->bytes, CIR_ITEMS(data->bytes), size);

    CirError error;
    CirFace *face = &font->face;
    face->outlines = cir_freetype_open_face(&fonts->freetype, font->bytes, size, &error);
    if (face->outlines == NULL) {
        cir_diagnostics_add(fonts->context->diagnostics, &error);
        return;
    }

    face->shaper = cir_text_create_shaper(&fonts->libraries, font->bytes, size);
    face->ems_per_unit = 1.0f / (float)CIR_MAX(face->outlines->units_per_EM, 1);
}

static void open_font(CirFonts *fonts, CirOpenFont *font)
{
    close_font(fonts, font);
    const CirFont *data = cir_resource_data(font->resource);
    if (data == NULL) {
        return;
    }

    font->version = cir_resource_version(font->resource);
    font->chain_length = CIR_MIN(data->fonts.count, (uint32_t)CIR_FONT_LONGEST_CHAIN);
    for (uint32_t i = 0; i < font->chain_length; i++) {
        font->chain[i] = CIR_ITEMS(data->fonts)[i];
    }
    if (data->bytes.count > 0 && has_libraries(fonts)) {
        open_face(fonts, font, data);
    }
}

static CirOpenFont *add_font(CirFonts *fonts, CirName name)
{
    CirHeap *heap = fonts->context->heap;
    fonts->by_name.heap = heap;
    CirOpenFont *font = cir_heap_allocate(heap, sizeof *font);
    if (font == NULL || !CIR_ARRAY_RESERVE(heap, fonts->all, fonts->all.count + 1) ||
        !cir_map_put(&fonts->by_name, name, (CirMapValue){.pointer = font})) {
        cir_heap_free(heap, font);
        cir_report_memory(fonts->context->diagnostics);
        return NULL;
    }

    font->face.id = (uint16_t)fonts->all.count;
    fonts->all.items[fonts->all.count++] = font;
    font->resource = cir_assets_acquire(fonts->context->assets, &cir_font_resource, name);
    cir_assets_wait(fonts->context->assets, font->resource);
    open_font(fonts, font);
    return font;
}

static const CirOpenFont *find_font(CirFonts *fonts, CirName name)
{
    if (name == 0) {
        return NULL;
    }
    const CirOpenFont *font = cir_map_pointer(&fonts->by_name, name);
    return font != NULL || fonts->all.count > UINT16_MAX ? font : add_font(fonts, name);
}

void cir_fonts_free(CirFonts *fonts)
{
    CirHeap *heap = fonts->context->heap;
    for (uint32_t i = 0; i < fonts->all.count; i++) {
        CirOpenFont *font = fonts->all.items[i];
        close_font(fonts, font);
        cir_assets_release(fonts->context->assets, font->resource);
        cir_heap_free(heap, font);
    }

    cir_freetype_close(&fonts->freetype);
    cir_map_free(&fonts->by_name);
    CIR_ARRAY_FREE(heap, fonts->all);
}

bool cir_fonts_reload(CirFonts *fonts)
{
    bool has_changed = false;
    for (uint32_t i = 0; i < fonts->all.count; i++) {
        CirOpenFont *font = fonts->all.items[i];
        if (font->resource != NULL && cir_resource_version(font->resource) != font->version) {
            open_font(fonts, font);
            has_changed = true;
        }
    }
    return has_changed;
}

bool cir_character_is_invisible(uint32_t character)
{
    return utf8proc_get_property((utf8proc_int32_t)character)->ignorable;
}

static bool has_all(const CirFonts *fonts, const CirOpenFont *font, Wanted wanted)
{
    if (font == NULL || font->face.outlines == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < wanted.count; i++) {
        const uint32_t character = wanted.characters[i];
        hb_codepoint_t index = 0;
        if (!fonts->libraries.hb_font_get_nominal_glyph(font->face.shaper, character, &index) &&
            !cir_character_is_invisible(character)) {
            return false;
        }
    }
    return true;
}

// Looks in one file, or along a chain of them.
static const CirFace *search(CirFonts *fonts, CirName name, Wanted wanted)
{
    const CirOpenFont *font = find_font(fonts, name);
    for (uint32_t i = 0; font != NULL && i < font->chain_length; i++) {
        const CirOpenFont *link = find_font(fonts, font->chain[i]);
        if (has_all(fonts, link, wanted)) {
            return &link->face;
        }
    }
    return has_all(fonts, font, wanted) ? &font->face : NULL;
}

static const CirFace *search_built_in(CirFonts *fonts, const char *path, Wanted wanted)
{
    // Hashing alone is quicker than interning, which only the first look needs.
    const CirName hash = cir_name_hash(path);
    const bool is_known = cir_map_find(&fonts->by_name, hash) != NULL;
    return search(fonts, is_known ? hash : cir_name(path), wanted);
}

CirFontChoice cir_fonts_begin_choice(CirFonts *fonts, CirName font)
{
    CirFontChoice choice = {.font = font == cir_name_hash(CIR_FONT_SANS) ? 0 : font};
    choice.first = search(fonts, choice.font, (Wanted){0});
    if (choice.first == NULL) {
        choice.first = search_built_in(fonts, CIR_FONT_SANS, (Wanted){0});
    }
    return choice;
}

// By block, since the script's own comma and stretching stroke are classed as common to all.
static bool is_arabic(uint32_t character)
{
    static const uint32_t blocks[][2] = {
        {0x0600, 0x06ff}, {0x0750, 0x077f}, {0x08a0, 0x08ff}, {0xfb50, 0xfdff}, {0xfe70, 0xfefc},
    };
    for (uint32_t i = 0; i < CIR_COUNT(blocks); i++) {
        if (character >= blocks[i][0] && character <= blocks[i][1]) {
            return true;
        }
    }
    return false;
}

const CirFace *cir_fonts_choose(CirFonts *fonts, const CirFontChoice *choice,
                                const uint32_t *characters, uint32_t count)
{
    // NULL stands for the project's fallback. Sans has some Arabic, but it is the last resort.
    static const char *const usual_order[] = {CIR_FONT_SANS, NULL, JAPANESE_FONT};
    static const char *const arabic_order[] = {NULL, ARABIC_FONT, CIR_FONT_SANS};

    const Wanted wanted = {characters, count};
    const char *const *order = is_arabic(characters[0]) ? arabic_order : usual_order;
    const CirFace *face = search(fonts, choice->font, wanted);
    for (uint32_t i = 0; face == NULL && i < CIR_COUNT(usual_order); i++) {
        face = order[i] == NULL ? search(fonts, fonts->fallback, wanted)
                                : search_built_in(fonts, order[i], wanted);
    }
    return face;
}

const CirFace *cir_fonts_face_by_id(const CirFonts *fonts, uint16_t id)
{
    return &fonts->all.items[id]->face;
}
