// The first step of a draft: from bytes and markup to characters and clusters.
#include "base/markup.h"
#include "ui/text/draft.h"

#include <string.h>
#include <utf8proc.h>

enum {
    NEXT_LINE = 0x85,
    SOFT_HYPHEN = 0xad,
    BULLET = 0x2022,
    LINE_SEPARATOR = 0x2028,
    PARAGRAPH_SEPARATOR = 0x2029,
    WORD_JOINER = 0x2060,
    IDEOGRAPHIC_SPACE = 0x3000,
};

// Real text never has more (Unicode's annex 15), and shaping a heap of accents takes time that
// grows with its square.
enum {
    MOST_CHARACTERS_IN_A_CLUSTER = 32
};

typedef struct Reader {
    CirDraft *draft;
    CirDraftCluster style; // What the markup has said so far.
    uint32_t previous;     // The latest character.
    utf8proc_int32_t grapheme_state;
} Reader;

static bool is_newline(uint32_t character)
{
    return character == '\n' || character == NEXT_LINE || character == LINE_SEPARATOR ||
           character == PARAGRAPH_SEPARATOR;
}

static uint32_t shown_for(uint32_t character)
{
    if (character == '\r') {
        return WORD_JOINER;
    }
    const bool is_control = utf8proc_category((utf8proc_int32_t)character) == UTF8PROC_CATEGORY_CC;
    const bool is_unknown = is_control && character != '\t' && !is_newline(character);
    return is_unknown ? CIR_REPLACEMENT_CHARACTER : character;
}

static bool start_cluster(Reader *reader, uint32_t offset)
{
    CirDraft *draft = reader->draft;
    CirDraftCluster *cluster = CIR_ARRAY_PUSH(draft->heap, draft->clusters);
    if (cluster == NULL) {
        return false;
    }

    *cluster = reader->style;
    cluster->offset = offset;
    cluster->first_character = draft->characters.count;
    return true;
}

static bool append(CirDraft *draft, uint32_t character)
{
    uint32_t *added = CIR_ARRAY_PUSH(draft->heap, draft->characters);
    if (added == NULL) {
        return false;
    }
    *added = character;

    CirDraftCluster *cluster = &draft->clusters.items[draft->clusters.count - 1];
    cluster->is_newline = is_newline(character);
    cluster->is_tab = character == '\t';
    cluster->is_space = cluster->is_tab || character == ' ' || character == IDEOGRAPHIC_SPACE;
    cluster->is_soft_hyphen = character == SOFT_HYPHEN;
    return true;
}

static bool add_character(Reader *reader, uint32_t character, uint32_t offset)
{
    CirDraft *draft = reader->draft;
    const bool starts_cluster =
        draft->clusters.count == 0 ||
        utf8proc_grapheme_break_stateful((utf8proc_int32_t)reader->previous,
                                         (utf8proc_int32_t)character, &reader->grapheme_state);
    reader->previous = character;
    if (starts_cluster && !start_cluster(reader, offset)) {
        return false;
    }

    if (draft->desc.is_masked) {
        return !starts_cluster || append(draft, BULLET);
    }

    const CirDraftCluster *cluster = &draft->clusters.items[draft->clusters.count - 1];
    const uint32_t count = draft->characters.count - cluster->first_character;
    return count == MOST_CHARACTERS_IN_A_CLUSTER || append(draft, shown_for(character));
}

static bool add_text(Reader *reader, const CirMarkupPiece *piece, uint32_t offset)
{
    const uint8_t *bytes = (const uint8_t *)piece->text;
    for (size_t next = 0; next < piece->length;) {
        utf8proc_int32_t decoded = 0;
        const utf8proc_ssize_t size =
            utf8proc_iterate(bytes + next, (utf8proc_ssize_t)(piece->length - next), &decoded);
        const uint32_t character = size > 0 ? (uint32_t)decoded : CIR_REPLACEMENT_CHARACTER;
        if (!add_character(reader, character, offset + (uint32_t)next)) {
            return false;
        }
        next += size > 0 ? (size_t)size : 1;
    }
    return true;
}

// `end` is the offset that follows the piece.
static bool add_piece(Reader *reader, const CirMarkupPiece *piece, uint32_t end)
{
    static const CirTextAlign aligns[] = {
        [CIR_MARKUP_LEFT] = CIR_TEXT_LEFT,
        [CIR_MARKUP_CENTER] = CIR_TEXT_CENTER,
        [CIR_MARKUP_RIGHT] = CIR_TEXT_RIGHT,
    };
    if (piece->kind == CIR_MARKUP_ALIGN) {
        reader->style.align = aligns[piece->align];
        return true;
    }

    const char *text = reader->draft->desc.text;
    reader->style.color = piece->color;
    reader->style.tab_stop = CIR_NO_TAB_STOP;
    if (piece->kind == CIR_MARKUP_TAB) {
        reader->style.tab_stop = (uint16_t)piece->offset;
        return add_character(reader, '\t', (uint32_t)(piece->text - text));
    }

    // An escaped character is two bytes of the text, and its piece points elsewhere.
    const uint32_t start = end - (uint32_t)piece->length;
    return add_text(reader, piece, piece->text == text + start ? start : end - 2);
}

// Unicode leaves it open whether small kana and the mark of a long vowel may start a line.
// libunibreak lets them, but Japanese readers expect them to stay with their syllable.
static bool is_small_kana(uint32_t character)
{
    static const uint32_t small[] = U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶーｧｨｩｪｫｬｭｮｯｰ";
    for (uint32_t i = 0; character >= small[0] && small[i] != 0; i++) {
        if (small[i] == character) {
            return true;
        }
    }
    return false;
}

// Each of libunibreak's answers is about the place after a character.
static bool find_breaks(CirDraft *draft)
{
    const uint32_t count = draft->characters.count;
    if (!CIR_ARRAY_RESIZE(draft->heap, draft->scratch, count)) {
        return false;
    }

    const CirTextLibraries *libraries = &draft->fonts->libraries;
    char *lines = (char *)draft->scratch.items;
    char *words = lines + count;
    libraries->set_linebreaks_utf32(draft->characters.items, count, draft->language, lines);
    libraries->set_wordbreaks_utf32(draft->characters.items, count, draft->language, words);

    draft->clusters.items[0].starts_word = true;
    for (uint32_t i = 1; i < draft->cluster_count; i++) {
        CirDraftCluster *cluster = &draft->clusters.items[i];
        const uint32_t before = cluster->first_character - 1;
        const bool is_within_gap = cluster->is_space && cluster[-1].is_space;
        cluster->may_start_line = lines[before] == LINEBREAK_ALLOWBREAK &&
                                  !is_small_kana(draft->characters.items[before + 1]);
        cluster->starts_word =
            words[before] == WORDBREAK_BREAK && !is_within_gap && !draft->desc.is_masked;
    }
    return true;
}

bool cir_draft_read(CirDraft *draft)
{
    const char *text = draft->desc.text;
    Reader reader = {draft, .style.align = draft->desc.align};
    draft->characters.count = 0;
    draft->clusters.count = 0;

    CirMarkup markup = cir_markup_begin(text);
    markup.is_off = draft->desc.is_plain;
    for (CirMarkupPiece piece; cir_markup_next(&markup, &piece);) {
        if (!add_piece(&reader, &piece, (uint32_t)(markup.next - text))) {
            return false;
        }
    }

    draft->cluster_count = draft->clusters.count;
    return start_cluster(&reader, (uint32_t)(markup.next - text)) &&
           (draft->cluster_count == 0 || find_breaks(draft));
}
