// ui/text/layout.h: text in any language, shaped, put in order and broken into lines.
//
//     CirTypesetter *typesetter = cir_typesetter(context);
//     const CirTextLayout *layout = cir_text_lay_out(typesetter, &(CirTextDesc){"^gGold", .size =
//     20}); CirVec2 size = layout->size;
//
// ui/text/paint.h turns a layout into quads, and ui/text/caret.h finds places in it. Lengths are
// pixels from the top left of the text's box, and offsets count the bytes of the text as given.
//
// Ownership: layouts belong to a cache. One is good until the next cir_text_lay_out, so keep the
// descriptor and ask again, which costs a hash of the text. Threads: the main one.
#pragma once

#include "cirrate/api.h"

// An engine's fonts, glyphs and layouts. It loads nothing until there is text.
typedef struct CirTypesetter CirTypesetter;

enum {
    CIR_TEXT_DEFAULT_SIZE = 16,
    CIR_TEXT_LARGEST_SIZE = 4096,
    CIR_TEXT_LARGEST_BITMAP = 48, // Larger text is always drawn from distance fields.
};

typedef enum CirTextAlign {
    CIR_TEXT_START, // The side on which a paragraph begins: the right, for Arabic.
    CIR_TEXT_CENTER,
    CIR_TEXT_END,
    CIR_TEXT_LEFT,
    CIR_TEXT_RIGHT,
} CirTextAlign;

typedef enum CirTextDirection {
    CIR_TEXT_BY_CONTENT, // Each paragraph goes the way of its first letter.
    CIR_TEXT_LEFT_TO_RIGHT,
    CIR_TEXT_RIGHT_TO_LEFT,
} CirTextDirection;

typedef struct CirTextDesc {
    const char *text;   // UTF-8. What is invalid, or in no font, shows as U+FFFD. NULL: empty.
    CirName font;       // A cir_font_resource. 0: the built-in sans.
    float size;         // Pixels to an em. 0: 16.
    float width;        // Lines wrap at it and align within it. 0: the box fits the widest line.
    float line_spacing; // Multiplies the font's own. 0: 1.
    uint32_t max_lines; // What does not fit in these gives way to an ellipsis. 0: any number.
    CirTextAlign align; // Until the markup says otherwise.
    CirTextDirection direction;
    bool is_plain;    // Markup is shown as it is: for what players type.
    bool is_masked;   // Each character shows as a dot, for a password.
    bool never_wraps; // `width` only aligns, and a longer line overflows it.
    bool is_anchored; // With no width, lines align about x = 0 rather than with each other.

    // For text that will be turned, scaled or put in the world: it is drawn from distance fields.
    // Otherwise small text is hinted, and its size and places are whole pixels.
    bool is_scalable;
} CirTextDesc;

typedef struct CirTextGlyph {
    float x; // Of the pen.
    float y; // Of the baseline.
    uint16_t face;
    uint16_t index; // Within the face.
    char color;     // The markup's letter. 0: the text's own.
} CirTextGlyph;

// What a reader takes for one character, such as a letter with its accents. A caret never enters
// it.
typedef struct CirTextCluster {
    uint32_t start;
    uint32_t end;
    float left;
    float right;
    bool is_right_to_left;
    bool starts_word; // Or starts what lies between two words.
    bool is_space;
} CirTextCluster;

typedef struct CirTextLine {
    uint32_t start;
    uint32_t end;           // Before the newline, if one ends it.
    uint32_t first_cluster; // Its clusters run from left to right.
    uint32_t cluster_count;
    float origin; // Where the caret is if it has no clusters.
    bool is_right_to_left;
} CirTextLine;

typedef struct CirTextLayout {
    CirVec2 size;      // What the text fills. As a `width`, size.x wraps the same.
    float line_height; // Line n has its top at n times this.
    float baseline;    // Below the top of a line.
    float font_size;
    bool is_scalable;
    bool is_cut; // An ellipsis stands for some of it.

    const CirTextLine *lines; // At least one, even for empty text.
    const CirTextCluster *clusters;
    const CirTextGlyph *glyphs;
    uint32_t line_count;
    uint32_t cluster_count;
    uint32_t glyph_count;
} CirTextLayout;

// NULL where no engine runs the context. Tests may make their own: see ui/text/typesetter.h.
CirTypesetter *cir_typesetter(CirContext *context);

// Never NULL. With no usable font, or no memory, it reports that and gives an empty layout.
const CirTextLayout *cir_text_lay_out(CirTypesetter *typesetter, const CirTextDesc *desc);

// Goes up when sizes and quads that were worked out earlier no longer hold, as when a font is
// edited. That happens only between frames. Whoever keeps any then measures and paints again.
uint32_t cir_typesetter_version(const CirTypesetter *typesetter);
