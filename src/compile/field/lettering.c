#include "compile/field/lettering.h"

#include "ui/text/freetype.h"
#include "ui/text/libraries.h"

#include <math.h>
#include <utf8proc.h>

// Lengths are in the font's own units, with Y up, until a glyph is drawn.
typedef struct Setter {
    CirFreeType freetype;
    CirTextLibraries libraries;
    FT_Face face;
    hb_buffer_t *buffer;
    FT_BBox ink;
    double pixels_a_unit;
    CirMask *mask;
} Setter;

static void shape(Setter *setter, const CirLetteringDesc *desc)
{
    const CirTextLibraries *libraries = &setter->libraries;
    setter->buffer = libraries->hb_buffer_create();
    libraries->hb_buffer_add_utf8(setter->buffer, desc->text, -1, 0, -1);

    // With no language it would guess the machine's, and the result would differ between them.
    const hb_segment_properties_t properties = {
        .language = libraries->hb_language_from_string("und", -1),
    };
    libraries->hb_buffer_set_segment_properties(setter->buffer, &properties);
    libraries->hb_buffer_guess_segment_properties(setter->buffer);

    const CirFont *font = desc->font;
    hb_font_t *shaper =
        cir_text_create_shaper(libraries, CIR_ITEMS(font->bytes), font->bytes.count);
    libraries->hb_shape(shaper, setter->buffer, NULL, 0);
    libraries->hb_font_destroy(shaper);
}

static bool check_characters(const Setter *setter, const char *text, CirError *error)
{
    unsigned count = 0;
    const hb_glyph_info_t *glyphs =
        setter->libraries.hb_buffer_get_glyph_infos(setter->buffer, &count);

    for (unsigned i = 0; i < count; i++) {
        if (glyphs[i].codepoint == 0) {
            utf8proc_int32_t character = 0;
            utf8proc_iterate((const uint8_t *)text + glyphs[i].cluster, -1, &character);
            return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_NOWHERE,
                            "the font has no character U+%04X; give a \"font\" that has",
                            (unsigned)character);
        }
    }
    return true;
}

// Gives each outline at its place in the line. A glyph that is damaged is left out.
static void visit_outlines(Setter *setter, void (*visit)(Setter *setter, FT_Outline *outline))
{
    unsigned count = 0;
    const CirTextLibraries *libraries = &setter->libraries;
    const hb_glyph_info_t *glyphs = libraries->hb_buffer_get_glyph_infos(setter->buffer, &count);
    const hb_glyph_position_t *places =
        libraries->hb_buffer_get_glyph_positions(setter->buffer, &count);

    FT_Pos pen = 0;
    for (unsigned i = 0; i < count; i++) {
        FT_Outline *outline = &setter->face->glyph->outline;
        const bool loads =
            setter->freetype.Load_Glyph(setter->face, glyphs[i].codepoint, FT_LOAD_NO_SCALE) == 0;

        if (loads && outline->n_points > 0) {
            for (int point = 0; point < outline->n_points; point++) {
                outline->points[point].x += pen + places[i].x_offset;
                outline->points[point].y += places[i].y_offset;
            }
            visit(setter, outline);
        }
        pen += places[i].x_advance;
    }
}

static void measure_outline(Setter *setter, FT_Outline *outline)
{
    FT_BBox box;
    setter->freetype.Outline_Get_CBox(outline, &box);

    const FT_BBox ink = setter->ink;
    setter->ink = (FT_BBox){CIR_MIN(ink.xMin, box.xMin), CIR_MIN(ink.yMin, box.yMin),
                            CIR_MAX(ink.xMax, box.xMax), CIR_MAX(ink.yMax, box.yMax)};
}

// Coverage adds up, so that letters which join show no seam.
static void add_spans(int y, int count, const FT_Span *spans, void *data)
{
    const CirMask *mask = data;
    uint8_t *row = mask->coverage + (size_t)(mask->height - 1 - (uint32_t)y) * mask->width;
    for (int i = 0; i < count; i++) {
        for (int x = spans[i].x; x < spans[i].x + spans[i].len; x++) {
            row[x] = (uint8_t)CIR_MIN(row[x] + spans[i].coverage, UINT8_MAX);
        }
    }
}

static void draw_outline(Setter *setter, FT_Outline *outline)
{
    const double scale = 64 * setter->pixels_a_unit;
    for (int i = 0; i < outline->n_points; i++) {
        FT_Vector *point = &outline->points[i];
        point->x = lround((double)(point->x - setter->ink.xMin) * scale);
        point->y = lround((double)(point->y - setter->ink.yMin) * scale);
    }

    FT_Raster_Params raster = {
        .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
        .gray_spans = add_spans,
        .user = setter->mask,
        .clip_box = {0, 0, setter->mask->width, setter->mask->height},
    };
    setter->freetype.Outline_Render(setter->freetype.library, outline, &raster);
}

static bool draw(Setter *setter, CirArena *arena, const CirLetteringDesc *desc, CirError *error)
{
    setter->ink = (FT_BBox){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    visit_outlines(setter, measure_outline);

    const double width = (double)(setter->ink.xMax - setter->ink.xMin);
    const double height = (double)(setter->ink.yMax - setter->ink.yMin);
    if (width <= 0 || height <= 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "this text draws nothing");
    }

    CirMask *mask = setter->mask;
    setter->pixels_a_unit = fmin(desc->width / width, desc->height / height);
    mask->width = (uint32_t)ceil(width * setter->pixels_a_unit);
    mask->height = (uint32_t)ceil(height * setter->pixels_a_unit);
    mask->coverage = CIR_ARENA_NEW(arena, uint8_t, mask->width * mask->height);
    if (mask->coverage == NULL) {
        return cir_fail(error, CIR_ERROR_MEMORY, CIR_NOWHERE, "out of memory");
    }

    visit_outlines(setter, draw_outline);
    return true;
}

bool cir_lettering_draw(CirArena *arena, const CirLetteringDesc *desc, CirMask *mask,
                        CirError *error)
{
    Setter setter = {.mask = mask};
    if (cir_text_libraries_open(&setter.libraries, error) &&
        cir_freetype_open(&setter.freetype, arena->heap, error)) {
        const CirFont *font = desc->font;
        setter.face = cir_freetype_open_face(&setter.freetype, CIR_ITEMS(font->bytes),
                                             font->bytes.count, error);
    }

    bool is_drawn = false;
    if (setter.face != NULL) {
        shape(&setter, desc);
        is_drawn =
            check_characters(&setter, desc->text, error) && draw(&setter, arena, desc, error);
        setter.libraries.hb_buffer_destroy(setter.buffer);
    }

    cir_freetype_close(&setter.freetype);
    return is_drawn;
}
