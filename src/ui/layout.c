// A line is one or more runs. Each starts at an alignment mark, is laid out from 0, and is moved
// into place when it ends, since only then is its width known.
#include "ui/layout.h"

#include <math.h>
#include <utf8proc.h>

enum {
    SPACES_IN_A_TAB = 4,
    REPLACEMENT_CHARACTER = 0xfffd,
    BYTE_ORDER_MARK = 0xfeff,
};

// Where a run can wrap: after its latest space.
typedef struct Gap {
    uint32_t next_glyph;
    float start;
    float end; // 0: there is no such place.
} Gap;

typedef struct Cursor {
    CirLayout *layout;
    CirFonts *fonts;
    CirFace *face;
    float width;

    CirMarkupAlign align;
    uint32_t first_glyph; // Of the run.
    Gap gap;
    uint16_t previous_index; // Of the glyph that the next would touch. 0: none.
    float x;
    float line_top;

    float leftmost;
    float rightmost;
} Cursor;

static void end_run(Cursor *cursor, uint32_t end_glyph, float run_width)
{
    static const float shares[] = {[CIR_MARKUP_CENTER] = 0.5f, [CIR_MARKUP_RIGHT] = 1};
    const float shift = floorf((cursor->width - run_width) * shares[cursor->align]);

    for (uint32_t i = cursor->first_glyph; i < end_glyph; i++) {
        CirPlacedGlyph *placed = &cursor->layout->glyphs.items[i];
        placed->x += shift;
        placed->y = cursor->line_top + (float)cursor->face->ascent;
    }
    if (run_width > 0) {
        cursor->leftmost = fminf(cursor->leftmost, shift);
        cursor->rightmost = fmaxf(cursor->rightmost, shift + run_width);
    }

    cursor->first_glyph = end_glyph;
    cursor->gap = (Gap){0};
    cursor->previous_index = 0;
    cursor->x = 0;
}

static void end_whole_run(Cursor *cursor)
{
    end_run(cursor, cursor->layout->glyphs.count, cursor->x);
}

// Takes the last word to the next line; or, if it is the only one, breaks it here.
static void wrap(Cursor *cursor)
{
    CirLayout *layout = cursor->layout;
    const Gap here = {layout->glyphs.count, cursor->x, cursor->x};
    const Gap gap = cursor->gap.start > 0 ? cursor->gap : here;
    const float word_width = cursor->x - gap.end;

    end_run(cursor, gap.next_glyph, gap.start);
    for (uint32_t i = gap.next_glyph; i < layout->glyphs.count; i++) {
        layout->glyphs.items[i].x -= gap.end;
    }
    cursor->x = word_width;
    cursor->line_top += (float)cursor->face->line_height;
}

static void skip_to(Cursor *cursor, float x)
{
    const bool extends_gap = cursor->gap.end == cursor->x;
    const float start = extends_gap ? cursor->gap.start : cursor->x;
    cursor->x = fmaxf(cursor->x, x);
    cursor->previous_index = 0;
    cursor->gap = (Gap){cursor->layout->glyphs.count, start, cursor->x};
}

static void add_space(Cursor *cursor, bool is_tab)
{
    const float space = cir_fonts_glyph(cursor->fonts, cursor->face, ' ').advance;
    const float stop = fmaxf(space * SPACES_IN_A_TAB, 1);
    skip_to(cursor, is_tab ? (floorf(cursor->x / stop) + 1) * stop : cursor->x + space);
}

static bool add_glyph(Cursor *cursor, uint32_t character, char color)
{
    const CirGlyph glyph = cir_fonts_glyph(cursor->fonts, cursor->face, character);
    cursor->x +=
        (float)cir_fonts_kerning(cursor->fonts, cursor->face, cursor->previous_index, glyph.index);
    while (cursor->width > 0 && cursor->x > 0 && cursor->x + (float)glyph.advance > cursor->width) {
        wrap(cursor);
    }

    CirPlacedGlyph *placed = CIR_ARRAY_PUSH(cursor->layout->heap, cursor->layout->glyphs);
    if (placed == NULL) {
        return false;
    }
    *placed = (CirPlacedGlyph){glyph, .x = cursor->x, .color = color};
    cursor->x += (float)glyph.advance;
    cursor->previous_index = glyph.index;
    return true;
}

static bool add_character(Cursor *cursor, uint32_t character, char color)
{
    switch (character) {
    case '\n':
        end_whole_run(cursor);
        cursor->line_top += (float)cursor->face->line_height;
        return true;
    case ' ':
    case '\t':
        add_space(cursor, character == '\t');
        return true;
    case '\r':
    case BYTE_ORDER_MARK:
        return true;
    default:
        return add_glyph(cursor, character < ' ' ? REPLACEMENT_CHARACTER : character, color);
    }
}

static bool add_text(Cursor *cursor, const CirMarkupPiece *piece)
{
    const uint8_t *next = (const uint8_t *)piece->text;
    const uint8_t *end = next + piece->length;

    while (next < end) {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t size = utf8proc_iterate(next, end - next, &character);
        next += size > 0 ? size : 1;

        if (!add_character(cursor, size > 0 ? (uint32_t)character : REPLACEMENT_CHARACTER,
                           piece->color)) {
            return false;
        }
    }
    return true;
}

bool cir_layout_text(CirLayout *layout, CirFonts *fonts, const CirLayoutDesc *desc)
{
    layout->glyphs.count = 0;
    layout->size = (CirVec2){{0}};
    Cursor cursor = {
        .layout = layout,
        .fonts = fonts,
        .face = cir_fonts_face(fonts, desc->pen->font, desc->pen->font_size),
        .width = fmaxf(desc->width, 0),
        .align = desc->align,
        .leftmost = INFINITY,
        .rightmost = -INFINITY,
    };
    if (cursor.face == NULL) {
        return true;
    }

    CirMarkup markup = cir_markup_begin(desc->text);
    markup.is_off = desc->pen->ignores_markup;
    for (CirMarkupPiece piece; cir_markup_next(&markup, &piece);) {
        if (piece.kind == CIR_MARKUP_ALIGN && piece.align != cursor.align) {
            end_whole_run(&cursor);
            cursor.align = piece.align;
        } else if (piece.kind == CIR_MARKUP_TAB) {
            skip_to(&cursor, (float)piece.offset);
        } else if (piece.kind == CIR_MARKUP_TEXT && !add_text(&cursor, &piece)) {
            return false;
        }
    }
    end_whole_run(&cursor);

    layout->size.x = fmaxf(cursor.rightmost - cursor.leftmost, 0);
    layout->size.y = cursor.line_top + (float)cursor.face->line_height;
    return true;
}

void cir_layout_free(CirLayout *layout)
{
    CIR_ARRAY_FREE(layout->heap, layout->glyphs);
}
