// Finding the phrases of scripts, and writing them as a `.pot` file.
#include "cli/extract/script_phrases.h"
#include "support/test.h"

#include <string.h>

// Gives the warnings, and checks the entries that follow the header.
static CirTestDiagnostics expect_entries(const char *path, const char *script, const char *entries)
{
    CirHeap heap = {0};
    CirTestDiagnostics diagnostics;
    CirPhraseList list = cir_phrase_list_make(&heap, cir_test_diagnostics(&diagnostics));
    cir_script_list_phrases((CirSource){path, script, strlen(script)}, &list);

    CirBuffer pot = {.heap = &heap};
    cir_phrase_list_write(&list, &pot);
    const char *gap = strstr(cir_buffer_text(&pot), "\n\n");
    if (entries != NULL) {
        assert_string_equal(gap == NULL ? "" : gap + 2, entries);
    }

    cir_buffer_free(&pot);
    cir_phrase_list_free(&list);
    return diagnostics;
}

static const char lua[] = "local tr = cir.locale.text\n"
                          "-- cir.locale.text('No') --[[\n"
                          "--[==[ tr('No') ]] ]==] print(\"tr('No')\", other.tr('No'), tr(name))\n"
                          "-- Translators: a verb,\n"
                          "-- on a button.\n"
                          "show(tr('Open', { a = f(1, ')'), b = 'c' }, 'door'))\n"
                          "\n"
                          "cir.locale.plural('{count} k\\101y', \"{count} \" .. 'keys', #keys)\n"
                          "x = tr [[\nA \"b\"\n\\c]] .. cir.locale.mark('\\u{e9}\\z\n  \\x41')\n"
                          "tr('Open', nil, 'door') tr('{a} / {b}')\n";

CIR_TEST(lua_gives_its_phrases_with_their_contexts_plurals_and_notes)
{
    const CirTestDiagnostics diagnostics =
        expect_entries("a.lua", lua,
                       "#. a verb,\n#. on a button.\n#: a.lua:6\n#: a.lua:13\n"
                       "msgctxt \"door\"\nmsgid \"Open\"\nmsgstr \"\"\n\n"
                       "#: a.lua:8\n#, python-brace-format\n"
                       "msgid \"{count} key\"\nmsgid_plural \"{count} keys\"\n"
                       "msgstr[0] \"\"\nmsgstr[1] \"\"\n\n"
                       "#: a.lua:9\nmsgid \"\"\n\"A \\\"b\\\"\\n\"\n\"\\\\c\"\nmsgstr \"\"\n\n"
                       "#: a.lua:11\nmsgid \"éA\"\nmsgstr \"\"\n");
    assert_int_equal(diagnostics.kept_count, 0);
}

CIR_TEST(cplus_gives_its_phrases)
{
    expect_entries("a.cplus",
                   "/* locale.text(\"No\") */ int quote = '\"'; i--; // locale.text(\"No\")\n"
                   "string s = locale.mark(\"\\101\" \"b\", \"c\"); /* Translators: late */\n",
                   "#: a.cplus:2\nmsgctxt \"c\"\nmsgid \"Ab\"\nmsgstr \"\"\n");
}

CIR_TEST(text_that_is_put_together_is_left_out_with_a_warning)
{
    const CirTestDiagnostics diagnostics =
        expect_entries("a.lua", "\ncir.locale.text('Gold: ' .. gold)", "");
    assert_int_equal(diagnostics.kept_count, 1);
    assert_true(diagnostics.kept[0].is_warning);
    assert_int_equal(diagnostics.kept[0].place.line, 2);
}

CIR_TEST(a_script_that_is_cut_off_anywhere_gives_no_error)
{
    for (size_t size = 0; size < sizeof lua; size++) {
        char *exact = test_calloc(size + 1, 1);
        memcpy(exact, lua, size);
        assert_int_equal(expect_entries("a.lua", exact, NULL).sink.error_count, 0);
        assert_int_equal(expect_entries("a.cplus", exact, NULL).sink.error_count, 0);
        test_free(exact);
    }
}

int extract_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lua_gives_its_phrases_with_their_contexts_plurals_and_notes),
        cmocka_unit_test(cplus_gives_its_phrases),
        cmocka_unit_test(text_that_is_put_together_is_left_out_with_a_warning),
        cmocka_unit_test(a_script_that_is_cut_off_anywhere_gives_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
