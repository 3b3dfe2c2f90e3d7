#include "base/markup.h"

#include "support/test.h"

#include <stdio.h>
#include <string.h>

// Each piece as [colour text], {alignment} or {@offset}.
static const char *describe(CirMarkup markup)
{
    static char result[256];
    size_t used = 0;
    result[0] = '\0';

    for (CirMarkupPiece piece; cir_markup_next(&markup, &piece); used = strlen(result)) {
        char *end = result + used;
        const size_t room = sizeof result - used;
        if (piece.kind == CIR_MARKUP_TEXT) {
            snprintf(end, room, "[%c %.*s]", piece.color == 0 ? '.' : piece.color,
                     (int)piece.length, piece.text);
        } else if (piece.kind == CIR_MARKUP_ALIGN) {
            snprintf(end, room, "{%c}", "<|>"[piece.align]);
        } else {
            snprintf(end, room, "{@%u}", piece.offset);
        }
    }
    return result;
}

static void markup_gives_colours_alignment_and_tabs(void **state)
{
    (void)state;
    assert_string_equal(describe(cir_markup_begin("x^ay^Zz^:w^.v^:u")),
                        "[. x][a y][Z z][a w][. v][a u]");
    assert_string_equal(describe(cir_markup_begin("^<a^|b^>c|0401")),
                        "{<}[. a]{|}[. b]{>}[. c]{@40}[. 1]");
    assert_string_equal(describe((CirMarkup){"^a|040", .is_off = true}), "[. ^a|040]");
}

static void what_is_no_markup_is_shown_as_it_is(void **state)
{
    (void)state;
    char text[32];
    cir_markup_strip(text, sizeof text, "2^^a ^s |12 a|b ^");
    assert_string_equal(text, "2^a ^s |12 a|b ^");

    cir_markup_strip(text, sizeof text, "^gé|032b\n|016c");
    assert_string_equal(text, "é   b\n  c");

    assert_int_equal(cir_markup_strip(text, 3, "^aabcd"), 4);
    assert_string_equal(text, "ab");
}

static void any_escaped_text_is_shown_as_it_is(void **state)
{
    (void)state;
    static const char letters[] = "^|1a.:!<";

    for (uint32_t number = 0; number < 1 << 15; number++) {
        char text[6] = "";
        for (int i = 0; i < 5; i++) {
            text[i] = letters[number >> (3 * i) & 7];
        }

        char escaped[11];
        char shown[16];
        assert_true(cir_markup_escape(escaped, sizeof escaped, text) < sizeof escaped);
        cir_markup_strip(shown, sizeof shown, escaped);
        assert_string_equal(shown, text);
    }
}

int markup_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markup_gives_colours_alignment_and_tabs),
        cmocka_unit_test(what_is_no_markup_is_shown_as_it_is),
        cmocka_unit_test(any_escaped_text_is_shown_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
