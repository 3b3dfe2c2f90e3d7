// ui/text/draft.h: some text on its way to being a layout, and the steps that take it there.
//
//     read -> find directions -> shape -> break lines -> place
//
// Until the last step, all is in the order typed. Each step is false when memory runs out. A draft
// keeps its memory from one text to the next.
#pragma once

#include "ui/text/fonts.h"
#include "ui/text/layout.h"

enum {
    CIR_REPLACEMENT_CHARACTER = 0xfffd,
    CIR_NO_TAB_STOP = UINT16_MAX,
};

typedef struct CirDraftCluster {
    uint32_t offset;          // In the text.
    uint32_t first_character; // The next cluster's is its end.
    CirTextAlign align;
    uint16_t tab_stop; // Where a tab of the markup goes to.
    char color;
    bool is_newline;
    bool is_tab;
    bool is_space; // Or is a tab. It may hang past the end of a line.
    bool is_soft_hyphen;
    bool starts_word;
    bool may_start_line;

    uint8_t level; // Odd for right to left.
    uint8_t paragraph_level;

    const CirFace *face;
    hb_script_t script;
    bool is_joined; // It shares a glyph with the cluster before it.
    float advance;
    uint32_t first_glyph; // Of `shaped`, which are placed from the cluster's left and its baseline.
    uint32_t glyph_count;
} CirDraftCluster;

// A glyph that the text does not hold, such as an ellipsis.
typedef struct CirDraftMark {
    CirTextGlyph glyph;
    float advance; // 0: there is none.
} CirDraftMark;

// A range of clusters, without the newline that may end it.
typedef struct CirDraftLine {
    uint32_t first;
    uint32_t hanging; // From here to the end are spaces that take no room.
    uint32_t end;
    CirDraftMark ending;
} CirDraftLine;

typedef struct CirDraft {
    CirHeap *heap;
    CirFonts *fonts;
    const char *language; // May be empty.
    CirTextDesc desc;     // With its defaults filled in.
    CirFontChoice choice;

    CIR_ARRAY(uint32_t) characters;
    CIR_ARRAY(CirDraftCluster) clusters; // One more than `cluster_count`, to hold the text's end.
    uint32_t cluster_count;
    CIR_ARRAY(CirTextGlyph) shaped;
    CIR_ARRAY(CirDraftLine) lines;

    CirTextLayout layout; // It points to these three.
    CIR_ARRAY(CirTextLine) placed_lines;
    CIR_ARRAY(CirTextCluster) placed_clusters;
    CIR_ARRAY(CirTextGlyph) placed_glyphs;

    CIR_ARRAY(uint32_t) scratch;
    hb_buffer_t *buffer;
} CirDraft;

// Decodes the text and its markup into characters and clusters, and finds where words and lines
// may start.
bool cir_draft_read(CirDraft *draft);

// Gives each cluster its levels, by Unicode's bidirectional algorithm.
bool cir_draft_find_directions(CirDraft *draft);

// Gives each cluster its face, glyphs and advance.
bool cir_draft_shape(CirDraft *draft);

// Fills `lines`, and gives each tab its advance.
bool cir_draft_break_lines(CirDraft *draft);

// Fills `layout`.
bool cir_draft_place(CirDraft *draft);

// A length in ems, as pixels: whole ones, unless the text is scalable.
float cir_draft_pixels(const CirDraft *draft, float ems);

// One character alone, in the text's font. It has no advance if no font has it.
CirDraftMark cir_draft_mark(CirDraft *draft, uint32_t character);
