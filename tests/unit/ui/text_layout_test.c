// Shaping, order, line breaks and carets. What is expected follows from Unicode's rules by hand.
#include "typesetting.h"
#include "ui/text/caret.h"

#include <math.h>
#include <string.h>

// Letters that run from right to left, by name, since an editor would reorder them.
#define ALEF "\u0627"
#define BEH "\u0628"
#define TEH "\u062a"
#define LAM "\u0644"
#define FATHA "\u064e"
#define ISOLATE "\xe2\x81\xa8"
#define END_ISOLATE "\xe2\x81\xa9"
#define SOFT_HYPHEN "\u00ad"
#define ACUTE "\u0301"

// The text of each cluster that takes room, from left to right, with a slash between lines.
static void assert_shows(const CirTextLayout *layout, const char *text, const char *expected)
{
    char shown[256] = "";
    size_t length = 0;
    for (const CirTextLine *line = layout->lines; line < layout->lines + layout->line_count;
         line++) {
        if (line > layout->lines) {
            shown[length++] = '/';
        }
        for (uint32_t i = 0; i < line->cluster_count; i++) {
            const CirTextCluster *cluster = &layout->clusters[line->first_cluster + i];
            const size_t size = cluster->right > cluster->left ? cluster->end - cluster->start : 0;
            memcpy(shown + length, text + cluster->start, size);
            length += size;
        }
    }
    assert_string_equal(shown, expected);
}

static void assert_order(void **state, CirTextDirection direction, const char *text,
                         const char *expected)
{
    assert_shows(lay_out(state, (CirTextDesc){text, .direction = direction}), text, expected);
}

static void assert_wraps(void **state, const char *text, float width, const char *expected)
{
    assert_shows(lay_out_in_columns(state, (CirTextDesc){text, .width = width}), text, expected);
}

static CirTextGlyph glyph_at(void **state, const char *text, uint32_t index)
{
    const CirTextLayout *layout = lay_out(state, (CirTextDesc){text});
    assert_true(index < layout->glyph_count);
    return layout->glyphs[index];
}

static void mixed_text_is_put_in_the_order_seen(void **state)
{
    assert_order(state, 0, "ab " BEH TEH " cd", "ab " TEH BEH " cd");
    assert_order(state, 0, BEH TEH " ab 12", "ab 12 " TEH BEH);
    assert_order(state, 0, BEH " 12 " TEH "!", "!" TEH " 12 " BEH);
    assert_order(state, 0, "ab!\n" BEH "!", "ab!/!" BEH);
    assert_order(state, CIR_TEXT_RIGHT_TO_LEFT, "ab!", "!ab");
    assert_order(state, CIR_TEXT_LEFT_TO_RIGHT, BEH TEH "!", TEH BEH "!");

    // An isolated name neither turns the paragraph nor captures the number after it.
    assert_order(state, 0, BEH ": 3 a", "a 3 :" BEH);
    assert_order(state, 0, ISOLATE BEH END_ISOLATE ": 3 a", BEH ": 3 a");

    const uint16_t closing = glyph_at(state, ")", 0).index;
    assert_int_equal(glyph_at(state, BEH " (", 0).index, closing);
}

static void arabic_letters_join_even_across_a_change_of_colour(void **state)
{
    const uint16_t alone = glyph_at(state, BEH, 0).index;
    const uint16_t last = glyph_at(state, BEH BEH BEH, 0).index;
    const uint16_t middle = glyph_at(state, BEH BEH BEH, 1).index;
    assert_true(alone != last && alone != middle && last != middle);

    const CirTextGlyph coloured = glyph_at(state, BEH "^a" BEH "^." BEH, 1);
    assert_int_equal(coloured.index, middle);
    assert_int_equal(coloured.color, 'a');

    const CirTextLayout *marked = lay_out(state, (CirTextDesc){BEH FATHA});
    assert_int_equal(marked->cluster_count, 1);
    assert_int_equal(marked->glyph_count, 2);
}

static void a_ligature_is_one_glyph_with_room_for_a_caret(void **state)
{
    const CirTextLayout *layout = lay_out(state, (CirTextDesc){"fi"});
    assert_int_equal(layout->glyph_count, 1);
    assert_true(fabsf(cir_caret_box(layout, (CirCaret){1}).left - layout->size.x / 2) <= 0.5f);

    assert_shows(lay_out(state, (CirTextDesc){LAM ALEF, .width = 1}), LAM ALEF, ALEF LAM);
    assert_int_equal(lay_out_in_columns(state, (CirTextDesc){"fi"})->glyph_count, 2);
}

static void what_cannot_be_shown_is_replaced(void **state)
{
    const uint16_t replacement = glyph_at(state, "\ufffd", 0).index;
    assert_int_not_equal(replacement, 0);

    static const char *const texts[] = {"\xff", "\xc3", "\xed\xa0\x80", "\x01", "\U000f0000"};
    for (uint32_t i = 0; i < CIR_COUNT(texts); i++) {
        assert_int_equal(glyph_at(state, texts[i], 0).index, replacement);
    }

    const char *unseen = "\xef\xbb\xbf" ISOLATE "a\r" END_ISOLATE "\u200b" SOFT_HYPHEN;
    assert_int_equal(lay_out_in_columns(state, (CirTextDesc){unseen})->size.x, COLUMN);
}

static void a_heap_of_accents_is_cut_short(void **state)
{
    char text[1002] = "q";
    for (size_t i = 1; i + 2 < sizeof text; i += 2) {
        memcpy(text + i, ACUTE, sizeof ACUTE);
    }

    const CirTextLayout *layout = lay_out(state, (CirTextDesc){text});
    assert_int_equal(layout->glyph_count, 32);
    assert_int_equal(layout->clusters[0].end, strlen(text));
}

static void lines_break_where_the_language_allows(void **state)
{
    assert_wraps(state, "one two three", 7 * COLUMN, "one two /three");
    assert_wraps(state, "a abcdefg", 3 * COLUMN, "a /abc/def/g");
    assert_wraps(state, "a well-known", 8 * COLUMN, "a well-/known");
    assert_wraps(state, "a w\u00a0domu", 6 * COLUMN, "a /w\u00a0domu");
    assert_wraps(state, "a\r\n\nb\n", 0, "a//b/");
    assert_wraps(state, "ab c", 1, "a/b /c");
    assert_wraps(state, BEH TEH " " ALEF BEH, 3 * COLUMN, " " TEH BEH "/" BEH ALEF);

    // Japanese breaks between any two characters, but keeps punctuation and small kana in place.
    assert_wraps(state, "日本語です", 3 * MONO_SIZE, "日本語/です");
    assert_wraps(state, "日本語。次", 3 * MONO_SIZE, "日本/語。次");
    assert_wraps(state, "日本「語」", 3 * MONO_SIZE, "日本/「語」");
    assert_wraps(state, "もう待って", 3 * MONO_SIZE, "もう/待って");
}

static void a_soft_hyphen_shows_only_where_it_ends_a_line(void **state)
{
    CirTextDesc desc = {"ab" SOFT_HYPHEN "cd" SOFT_HYPHEN "ef", .width = 5 * COLUMN};
    const CirTextLayout *layout = lay_out_in_columns(state, desc);
    assert_shows(layout, desc.text, "abcd/ef");
    assert_int_equal(layout->size.x, 5 * COLUMN);

    desc.width = 4 * COLUMN;
    assert_shows(lay_out_in_columns(state, desc), desc.text, "ab/cdef");
}

static void an_ellipsis_ends_what_is_cut(void **state)
{
    const uint16_t ellipsis = lay_out_in_columns(state, (CirTextDesc){"…"})->glyphs[0].index;
    CirTextDesc desc = {"one two three", .width = 6 * COLUMN, .max_lines = 2};
    const CirTextLayout *layout = lay_out_in_columns(state, desc);
    assert_shows(layout, desc.text, "one /two t");
    assert_true(layout->is_cut);
    assert_int_equal(layout->glyphs[layout->glyph_count - 1].index, ellipsis);
    assert_int_equal(layout->glyphs[layout->glyph_count - 1].x, 5 * COLUMN);

    desc.max_lines = 3;
    assert_false(lay_out_in_columns(state, desc)->is_cut);

    desc = (CirTextDesc){"abcdef\ng", .width = 3 * COLUMN, .max_lines = 2, .never_wraps = true};
    assert_shows(lay_out_in_columns(state, desc), desc.text, "ab/g");

    desc = (CirTextDesc){BEH TEH BEH TEH, .width = 3 * COLUMN, .max_lines = 1};
    layout = lay_out_in_columns(state, desc);
    assert_shows(layout, desc.text, TEH BEH);
    assert_int_equal(layout->glyphs[layout->glyph_count - 1].x, 0);
}

static int left_of(void **state, CirTextDesc desc, uint32_t cluster)
{
    return (int)lay_out_in_columns(state, desc)->clusters[cluster].left;
}

static void text_aligns_by_its_direction_and_its_markup(void **state)
{
    assert_int_equal(left_of(state, (CirTextDesc){"a", .width = 100}, 0), 0);
    assert_int_equal(left_of(state, (CirTextDesc){BEH, .width = 100}, 0), 100 - COLUMN);
    assert_int_equal(left_of(state, (CirTextDesc){BEH, .width = 100, .align = CIR_TEXT_END}, 0), 0);
    assert_int_equal(left_of(state, (CirTextDesc){"a^|b^>c", .width = 100}, 1), 50 - COLUMN / 2);
    assert_int_equal(left_of(state, (CirTextDesc){"^>a\nbcd"}, 0), 2 * COLUMN);
    assert_int_equal(left_of(state, (CirTextDesc){"^>a", .is_anchored = true}, 0), -COLUMN);
    assert_int_equal(left_of(state, (CirTextDesc){"a|050b"}, 2), 50);
    assert_int_equal(left_of(state, (CirTextDesc){"a\tb"}, 2), 4 * COLUMN);

    assert_shows(lay_out(state, (CirTextDesc){"^>^a|050", .is_plain = true}), "^>^a|050",
                 "^>^a|050");
    assert_int_equal(lay_out(state, (CirTextDesc){"a^^b"})->clusters[2].start, 3);
}

static void a_password_shows_only_its_length(void **state)
{
    const uint16_t dot = glyph_at(state, "•", 0).index;
    const CirTextLayout *layout =
        lay_out(state, (CirTextDesc){"e" ACUTE " " BEH, .is_masked = true});
    assert_int_equal(layout->glyph_count, 3);
    for (uint32_t i = 0; i < layout->glyph_count; i++) {
        assert_int_equal(layout->glyphs[i].index, dot);
    }
    assert_int_equal(cir_caret_move(layout, (CirCaret){0}, CIR_CARET_NEXT_WORD).offset, 6);
}

// The offsets that a move reaches in turn, ended by the one at which it stays.
static void assert_moves(const CirTextLayout *layout, uint32_t start, CirCaretMove move,
                         const uint32_t *offsets)
{
    CirCaret caret = {start};
    for (uint32_t i = 0; i < 2 || offsets[i - 1] != offsets[i - 2]; i++) {
        caret = cir_caret_move(layout, caret, move);
        assert_int_equal(caret.offset, offsets[i]);
    }
}

static void a_caret_steps_over_whole_clusters_and_words(void **state)
{
    const CirTextLayout *layout = lay_out_in_columns(state, (CirTextDesc){"e" ACUTE "a  b\r\ncd"});
    assert_moves(layout, 0, CIR_CARET_NEXT, (uint32_t[]){3, 4, 5, 6, 7, 9, 10, 11, 11});
    assert_moves(layout, 11, CIR_CARET_LEFT, (uint32_t[]){10, 9, 7, 6, 5, 4, 3, 0, 0});
    assert_moves(layout, 0, CIR_CARET_WORD_RIGHT, (uint32_t[]){6, 7, 9, 11, 11});
    assert_moves(layout, 3, CIR_CARET_DOWN, (uint32_t[]){10, 10});
    assert_moves(layout, 999, CIR_CARET_UP, (uint32_t[]){4, 4});
    assert_moves(layout, 1, CIR_CARET_LINE_END, (uint32_t[]){7, 7});

    const CirTextRange word = cir_caret_word(layout, (CirCaret){3});
    const CirTextRange gap = cir_caret_word(layout, (CirCaret){5});
    assert_true(word.start == 0 && word.end == 4 && gap.start == 4 && gap.end == 6);
}

static void a_caret_has_two_places_at_a_wrap_and_at_a_turn(void **state)
{
    const CirTextLayout *layout = lay_out_in_columns(state, (CirTextDesc){"ab cd", .width = 40});
    assert_int_equal(cir_caret_box(layout, (CirCaret){3, true}).left, 3 * COLUMN);
    assert_int_equal(cir_caret_box(layout, (CirCaret){3}).top, layout->line_height);

    // Seen as a, teh, beh, b.
    layout = lay_out_in_columns(state, (CirTextDesc){"a" BEH TEH "b"});
    assert_int_equal(cir_caret_box(layout, (CirCaret){1, true}).left, COLUMN);
    assert_int_equal(cir_caret_box(layout, (CirCaret){1}).left, 3 * COLUMN);
    assert_moves(layout, 0, CIR_CARET_RIGHT, (uint32_t[]){1, 3, 1, 6, 6});
    assert_int_equal(cir_caret_at_point(layout, (CirVec2){{COLUMN + 2, -50}}).offset, 5);

    static const int lefts[] = {0, 2 * COLUMN};
    uint32_t next = 0;
    CirTextBox box;
    for (uint32_t i = 0; i < CIR_COUNT(lefts); i++) {
        assert_true(cir_selection_next_box(layout, (CirTextRange){0, 3}, &next, &box));
        assert_true((int)box.left == lefts[i] && (int)box.right == lefts[i] + COLUMN);
    }
    assert_false(cir_selection_next_box(layout, (CirTextRange){0, 3}, &next, &box));

    layout = lay_out(state, (CirTextDesc){"", .width = 90, .direction = CIR_TEXT_RIGHT_TO_LEFT});
    assert_int_equal(cir_caret_box(layout, (CirCaret){0}).left, 90);
}

static uint32_t below(uint32_t *seed, uint32_t count)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % count;
}

static void write_random_text(uint32_t *seed, char *text)
{
    static const char *const pieces[] = {
        "a",    "fi", "12",        " ",     " ",          "\n",           "\r",           "\t",
        "(",    ")",  BEH,         LAM,     ALEF,         FATHA,          ACUTE,          "\u05d0",
        "語",   "。", SOFT_HYPHEN, ISOLATE, END_ISOLATE,  "\xe2\x80\xae", "\xe2\x80\xac", "\u200d",
        "\xff", "^a", "^^",        "^",     "\U0001f600",
    };
    for (uint32_t count = below(seed, 24); count > 0; count--) {
        const char *piece = pieces[below(seed, CIR_COUNT(pieces))];
        memcpy(text, piece, strlen(piece));
        text += strlen(piece);
    }
    *text = '\0';
}

static void assert_carets_agree_with_clicks(const CirTextLayout *layout, uint32_t length)
{
    for (uint32_t offset = 0; offset <= length; offset++) {
        const CirCaret caret = {offset, offset % 2 == 0};
        const CirTextBox box = cir_caret_box(layout, caret);
        const CirCaret clicked = cir_caret_at_point(layout, (CirVec2){{box.left, box.top + 1}});
        assert_float_equal(cir_caret_box(layout, clicked).left, box.left, 0.01f);
        assert_float_equal(cir_caret_box(layout, clicked).top, box.top, 0.01f);

        const CirCaretMove move = offset % (CIR_CARET_NEXT_WORD + 1);
        assert_true(cir_caret_move(layout, caret, move).offset <= length);
    }
}

static void any_text_gives_a_layout_that_holds_together(void **state)
{
    uint32_t seed = 1;
    for (int round = 0; round < 1500; round++) {
        char text[128];
        write_random_text(&seed, text);
        CirTextDesc desc = {text, .width = (float)below(&seed, 120)};
        desc.direction = below(&seed, 3);
        desc.is_scalable = below(&seed, 2);
        desc.max_lines = below(&seed, 2) * 2;

        const CirTextLayout *layout = lay_out(state, desc);
        assert_carets_agree_with_clicks(layout, (uint32_t)strlen(text));
        for (uint32_t i = 1; i < layout->line_count; i++) {
            assert_true(layout->lines[i].start >= layout->lines[i - 1].end);
        }
        assert_true(layout->is_cut || desc.max_lines > 0 ||
                    layout->lines[layout->line_count - 1].end == strlen(text));

        // A box that is fitted to unwrapped text does not then wrap it.
        desc.width = 0;
        const CirVec2 size = lay_out(state, desc)->size;
        desc.width = size.x;
        assert_float_equal(lay_out(state, desc)->size.y, size.y, 0);
    }
}

int text_layout_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mixed_text_is_put_in_the_order_seen),
        cmocka_unit_test(arabic_letters_join_even_across_a_change_of_colour),
        cmocka_unit_test(a_ligature_is_one_glyph_with_room_for_a_caret),
        cmocka_unit_test(what_cannot_be_shown_is_replaced),
        cmocka_unit_test(a_heap_of_accents_is_cut_short),
        cmocka_unit_test(lines_break_where_the_language_allows),
        cmocka_unit_test(a_soft_hyphen_shows_only_where_it_ends_a_line),
        cmocka_unit_test(an_ellipsis_ends_what_is_cut),
        cmocka_unit_test(text_aligns_by_its_direction_and_its_markup),
        cmocka_unit_test(a_password_shows_only_its_length),
        cmocka_unit_test(a_caret_steps_over_whole_clusters_and_words),
        cmocka_unit_test(a_caret_has_two_places_at_a_wrap_and_at_a_turn),
        cmocka_unit_test(any_text_gives_a_layout_that_holds_together),
    };
    return cmocka_run_group_tests(tests, typesetting_set_up, typesetting_tear_down);
}
