// A text field's line, its limits and its history, with no menu around it.
#include <string.h>

#include "support/test.h"
#include "ui/menu/widgets/editor.h"

#define ACUTE "\u0301"
#define FLAG_OF_POLAND "\U0001F1F5\U0001F1F1"

typedef struct Fixture {
    CirHeap heap;
    CirEditor editor;
} Fixture;

static Fixture fixture;
static CirEditor *const editor = &fixture.editor;

static int start(void **state)
{
    (void)state;
    fixture = (Fixture){0};
    cir_editor_reset(editor, &fixture.heap, "");
    return 0;
}

static int finish(void **state)
{
    (void)state;
    cir_editor_free(editor);
    return fixture.heap.live_bytes != 0;
}

static void type(const char *letters)
{
    for (; *letters != '\0'; letters++) {
        cir_editor_insert(editor, (const char[]){*letters, '\0'}, CIR_EDIT_TYPING);
    }
}

CIR_TEST(what_is_pasted_becomes_one_valid_line)
{
    cir_editor_insert(editor, "\r\none\r\n\r\ntwo\tthree\x1b\xff\n", CIR_EDIT_SINGLE);
    assert_string_equal(cir_editor_text(editor), "one two three\uFFFD");
}

CIR_TEST(the_caret_never_enters_a_grapheme)
{
    cir_editor_reset(editor, &fixture.heap, "e" ACUTE FLAG_OF_POLAND FLAG_OF_POLAND);
    const uint32_t expected[] = {0,  0,  0,  3,  3,  3,  3,  3,  3,  3, 3,
                                 11, 11, 11, 11, 11, 11, 11, 11, 19, 19};
    for (uint32_t place = 0; place < CIR_COUNT(expected); place++) {
        cir_editor_place_caret(editor, place, false);
        assert_int_equal(cir_editor_caret(editor), expected[place]);
    }

    // A letter typed before a lone accent takes it.
    cir_editor_reset(editor, &fixture.heap, ACUTE);
    cir_editor_place_caret(editor, 0, false);
    type("a");
    assert_int_equal(cir_editor_caret(editor), 3);
}

CIR_TEST(the_limit_counts_what_a_reader_sees)
{
    editor->max_length = 3;
    cir_editor_insert(editor, "ż" FLAG_OF_POLAND "elephant", CIR_EDIT_SINGLE);
    assert_string_equal(cir_editor_text(editor), "ż" FLAG_OF_POLAND "e");
    assert_false(cir_editor_insert(editor, "x", CIR_EDIT_TYPING));
    assert_true(cir_editor_insert(editor, ACUTE, CIR_EDIT_TYPING));

    cir_editor_select_range(editor, (CirTextRange){0, 2});
    cir_editor_insert(editor, "ab", CIR_EDIT_SINGLE);
    assert_string_equal(cir_editor_text(editor), "a" FLAG_OF_POLAND "e" ACUTE);
}

CIR_TEST(a_huge_paste_is_cut_between_characters)
{
    static char huge[3 * CIR_EDITOR_MAX_BYTES + 1];
    for (size_t i = 0; i + 3 < sizeof huge; i += 3) {
        memcpy(huge + i, "語", sizeof "語");
    }

    cir_editor_insert(editor, huge, CIR_EDIT_SINGLE);
    assert_int_equal(strlen(cir_editor_text(editor)), CIR_EDITOR_MAX_BYTES / 3 * 3);
    assert_false(cir_editor_insert(editor, "語", CIR_EDIT_TYPING));
}

CIR_TEST(typing_is_undone_by_words_and_erasing_by_runs)
{
    type("red fox");
    cir_editor_erase(editor, 6);
    cir_editor_erase(editor, 5);

    const char *const steps[] = {"red f", "red fox", "red ", ""};
    for (uint32_t i = 0; i < CIR_COUNT(steps); i++) {
        assert_string_equal(cir_editor_text(editor), steps[i]);
        assert_int_equal(cir_editor_undo(editor), i + 1 < CIR_COUNT(steps));
    }

    assert_true(cir_editor_redo(editor));
    type("hen");
    assert_string_equal(cir_editor_text(editor), "red hen");
    assert_false(cir_editor_redo(editor));
}

CIR_TEST(undoing_brings_back_the_selection_that_was_replaced)
{
    cir_editor_reset(editor, &fixture.heap, "abcdef");
    cir_editor_select_range(editor, (CirTextRange){4, 1});
    type("xy");
    assert_string_equal(cir_editor_text(editor), "axyef");

    cir_editor_undo(editor);
    assert_int_equal(cir_editor_caret(editor), 1);
    assert_int_equal(cir_editor_selection(editor).end, 4);
}

CIR_TEST(the_history_keeps_the_latest_steps)
{
    for (int i = 0; i < 100; i++) {
        cir_editor_insert(editor, "x", CIR_EDIT_SINGLE);
    }
    while (cir_editor_undo(editor)) {
    }
    assert_int_equal(strlen(cir_editor_text(editor)), 100 - (CIR_EDITOR_VERSIONS - 1));
}

CIR_TEST(an_edit_that_finds_no_memory_is_left_out)
{
    type("kept");
    char long_text[400] = {0};
    memset(long_text, 'x', sizeof long_text - 1);

    for (CirEditKind kind = CIR_EDIT_SINGLE; kind <= CIR_EDIT_TYPING; kind++) {
        fixture.heap.fail_at = fixture.heap.allocation_count + 1;
        assert_false(cir_editor_insert(editor, long_text, kind));
        assert_string_equal(cir_editor_text(editor), "kept");
    }
    assert_true(cir_editor_insert(editor, long_text, CIR_EDIT_TYPING));
}

int editor_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(what_is_pasted_becomes_one_valid_line, start, finish),
        cmocka_unit_test_setup_teardown(the_caret_never_enters_a_grapheme, start, finish),
        cmocka_unit_test_setup_teardown(the_limit_counts_what_a_reader_sees, start, finish),
        cmocka_unit_test_setup_teardown(a_huge_paste_is_cut_between_characters, start, finish),
        cmocka_unit_test_setup_teardown(typing_is_undone_by_words_and_erasing_by_runs, start,
                                        finish),
        cmocka_unit_test_setup_teardown(undoing_brings_back_the_selection_that_was_replaced, start,
                                        finish),
        cmocka_unit_test_setup_teardown(the_history_keeps_the_latest_steps, start, finish),
        cmocka_unit_test_setup_teardown(an_edit_that_finds_no_memory_is_left_out, start, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
