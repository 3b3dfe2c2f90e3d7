// Reading `.po` files: their syntax, plural rules, and the checks on their arguments.
#include "compile/locale/plural_rule.h"
#include "compile/locale/po.h"
#include "support/project.h"
#include "ui/locale/catalogue.h"

#include <string.h>

#define HEADER(fields) "msgid \"\"\nmsgstr \"\"\n\"" fields "\\n\"\n"
#define POLISH_RULE                                                                                \
    "nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;"

static const char polish[] = HEADER("Plural-Forms: " POLISH_RULE) // Line 4 follows.
    "msgid \"Open\"\nmsgstr \"Otw\\303\\263rz\"\n"
    "msgctxt \"door\"\nmsgid \"Open\"\nmsgstr \"Otwarte\"\n"
    "#, fuzzy\n#~ msgid \"Old\"\n#~ msgstr \"Stary\"\n"
    "msgid \"\"\n\"Say \\\"hi\\\"\\n\"\n\"twice\"\nmsgstr \"\\x41\\t\" \"\\\\\"\n"
    "#, c-format, fuzzy\nmsgid \"Rope\"\nmsgstr \"Zupa\"\n"
    "msgid \"Ladder\"\nmsgstr \"\"\n"
    "msgid \"{count} key\"\nmsgid_plural \"{count} keys\"\n"
    "msgstr[0] \"klucz\"\nmsgstr[1] \"{count} klucze\"\nmsgstr[2] \"\"\n";

static const CirCatalogue *compile(CirTestProject *project, const char *text)
{
    cir_test_project_write(project, "pl.po", text);
    return cir_test_project_compile(project, "pl.po");
}

CIR_TEST(a_catalogue_holds_what_is_translated_and_nothing_else)
{
    CirTestProject *project = cir_test_project_create(NULL);
    const CirCatalogue *catalogue = compile(project, polish);
    assert_non_null(catalogue);

    assert_int_equal(catalogue->translations.count, 4);
    assert_string_equal(cir_catalogue_find(catalogue, "", "Open", 1), "Otwórz");
    assert_string_equal(cir_catalogue_find(catalogue, "door", "Open", 1), "Otwarte");
    assert_string_equal(cir_catalogue_find(catalogue, "", "Say \"hi\"\ntwice", 1), "A\t\\");
    assert_string_equal(cir_catalogue_find(catalogue, "", "{count} key", 1), "klucz");
    assert_string_equal(cir_catalogue_find(catalogue, "", "{count} key", 22), "{count} klucze");

    assert_null(cir_catalogue_find(catalogue, "", "{count} key", 12));
    assert_null(cir_catalogue_find(catalogue, "window", "Open", 1));
    assert_null(cir_catalogue_find(catalogue, "", "Rope", 1));
    assert_null(cir_catalogue_find(catalogue, "", "Ladder", 1));
    assert_null(cir_catalogue_find(catalogue, "", "", 1));
    cir_test_project_destroy(project);
}

CIR_TEST(a_catalogue_is_read_in_its_own_character_set_and_line_endings)
{
    // The second byte of this one in Shift JIS is a backslash.
    static const char *const cases[][2] = {
        {HEADER("Content-Type: text/plain; charset=ISO-8859-2") "msgid \"a\" msgstr \"\xA3\xF3\"",
         "Łó"},
        {HEADER("Content-Type: text/plain; charset=Shift_JIS") "msgid \"a\" msgstr \"\x95\x5C\"",
         "表"},
        {"\xEF\xBB\xBF" HEADER("Content-Type: text/plain; charset=CP1250") "msgid \"a\"\r\n"
                                                                           "msgstr \"Łó\"\r\n",
         "Łó"},
        {"# A comment.\rmsgid \"a\"\rmsgstr \"b\"\r", "b"},
    };

    CirTestProject *project = cir_test_project_create(NULL);
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        const CirCatalogue *catalogue = compile(project, cases[i][0]);
        assert_non_null(catalogue);
        assert_string_equal(cir_catalogue_find(catalogue, "", "a", 1), cases[i][1]);
    }
    cir_test_project_destroy(project);
}

CIR_TEST(a_fault_in_a_catalogue_is_one_error_at_its_line)
{
    static const struct {
        const char *text;
        uint32_t line;
        const char *mentions;
    } cases[] = {
        {"msgid \"Hi {name}\"\nmsgstr \"Hej {imie}\"", 2, "{imie}"},
        {"msgid \"Hi {name}\"\nmsgstr \"Hej\"", 2, "{name}"},
        {"msgid \"{count} of {all}\"\nmsgid_plural \"{count} of {all}\"\n"
         "msgstr[0] \"jeden z {all}\"\nmsgstr[1] \"{count}\"",
         4, "{all}"},
        {"#, lua-format\nmsgid \"%s has %d\"\nmsgstr \"%d ma %s\"", 3, "%d"},
        {"#, python-format\nmsgid \"%(a)s, 5%%\"\nmsgstr \"5%%\"", 3, "%(a)s"},
        {"msgid \"a\"\nmsgstr \"b\"\nmsgid \"a\"\nmsgstr \"c\"", 3, "line 1"},
        {"msgid \"a\"\nmsgstr \"b\nmsgid \"c\"", 2, "does not end"},
        {"msgid \"a\"\nmsgstr \"say \"hi\"\"", 2, "\\\""},
        {"msgid \"a\"\nmsgstr \"C:\\games\"", 2, "backslash"},
        {"msgid \"a\"\nmsgstr \"\\0\"", 2, "backslash"},
        {"msgid \"a\"\nmsgid \"b\"\nmsgstr \"c\"", 2, "msgstr"},
        {"msgid \"a\"\nmsgstr b", 2, "quotes"},
        {"msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"c\"\nmsgstr[2] \"d\"", 4, "msgstr[1]"},
        {"msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"c\"", 3, "Plural-Forms"},
        {"msgid \"a\"\nmsgstr \"\xA3\"", 2, "UTF-8"},
        {HEADER("Plural-Forms: nplurals=2; plural=n;"), 3, "when n is 2"},
        {HEADER("Plural-Forms: nplurals=2; plural=(n != 1;"), 3, "`)`"},
        {HEADER("Plural-Forms: nplurals=2; plural=n = 1;"), 3, "`;`"},
        {HEADER("Plural-Forms: nplurals=0; plural=0;"), 3, "nplurals"},
        {HEADER("Content-Type: text/plain; charset=KLINGON"), 0, "KLINGON"},
    };

    CirTestProject *project = cir_test_project_create(NULL);
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        assert_null(compile(project, cases[i].text));
        assert_contains(project->diagnostics.kept[0].message, cases[i].mentions);
        assert_int_equal(project->diagnostics.kept[0].place.line, cases[i].line);
        assert_int_equal(project->diagnostics.kept_count, 1);
    }
    cir_test_project_destroy(project);
}

CIR_TEST(arguments_may_move_and_braces_may_be_plain)
{
    CirTestProject *project = cir_test_project_create(NULL);
    const CirCatalogue *catalogue =
        compile(project, "msgid \"{a} hit {b}\" msgstr \"{b} {a} {b} {{c}} { }\"\n"
                         "#, c-format\nmsgid \"%s has %5.1f\" msgstr \"%2$.2f: %1$s\"\n"
                         "#, no-python-brace-format\nmsgid \"gold\" msgstr \"{gold}\"\n"
                         "msgid \"100% sure\" msgstr \"na 100 %\"\n");
    assert_non_null(catalogue);
    assert_int_equal(catalogue->translations.count, 4);
    cir_test_project_destroy(project);
}

CIR_TEST(every_start_of_a_catalogue_is_read_or_has_a_placed_error)
{
    CirHeap heap = {0};
    uint32_t refused_count = 0;
    for (size_t size = 0; size < sizeof polish; size++) {
        char *exact = test_calloc(size + 1, 1);
        memcpy(exact, polish, size);

        CirArena arena = {.heap = &heap};
        CirError error = {0};
        CirPoReader reader;
        CirPoEntry entry;
        bool is_read = cir_po_open(&reader, &arena, (CirSource){"pl.po", exact, size}, &error);
        do {
            is_read = is_read && cir_po_read(&reader, &entry, &error);
        } while (is_read && entry.source.text != NULL);

        assert_true(is_read || error.place.line > 0);
        refused_count += !is_read;
        cir_arena_free(&arena);
        test_free(exact);
    }
    assert_in_range(refused_count, sizeof polish / 2, sizeof polish - 1);
}

#define FORMULA(expression)                                                                        \
    {                                                                                              \
        "nplurals=16; plural=(" #expression ") % 16", (expression) % 16                            \
    }

// The C compiler is the reference, since gettext's formulas are C.
CIR_TEST(a_plural_formula_binds_as_c_does)
{
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wparentheses"
    CirHeap heap = {0};
    CirArena arena = {.heap = &heap};
    for (uint64_t n = 0; n < 24; n++) {
        const struct {
            const char *text;
            uint64_t form;
        } cases[] = {
            FORMULA(n - 2 - 1 + n * 3 / 2 % 5),
            FORMULA(n > 9 || n < 5 && n != 2),
            FORMULA(n <= 3 == n >= 2),
            FORMULA(!n + !!(n % 3) * 2),
            FORMULA(n < 4   ? n == 1 ? 7 : 8
                    : n < 9 ? 2
                            : 3),
            FORMULA(n == 0 ? 5 : 12 / n),
        };

        for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
            CirPluralRule rule = {0};
            assert_true(cir_plural_rule_read(&arena, cases[i].text, &rule, NULL));
            assert_int_equal(cir_plural_rule_evaluate(&rule, n), cases[i].form);
        }
    }
    cir_arena_free(&arena);
#pragma GCC diagnostic pop
}

CIR_TEST(a_formula_without_end_is_refused)
{
    static const char *const repeated[] = {"(", "!", "n+", "n?n:", "n+(", "n?"};
    CirHeap heap = {0};
    CirArena arena = {.heap = &heap};

    for (uint32_t i = 0; i < CIR_COUNT(repeated); i++) {
        CirBuffer text = {.heap = &heap};
        cir_buffer_write_text(&text, "nplurals=2; plural=");
        for (uint32_t j = 0; j < 100000; j++) {
            cir_buffer_write_text(&text, repeated[i]);
        }
        cir_buffer_write_text(&text, "n;");

        CirError error;
        assert_false(
            cir_plural_rule_read(&arena, cir_buffer_text(&text), &(CirPluralRule){0}, &error));
        assert_int_equal(error.code, CIR_ERROR_LIMIT);
        cir_buffer_free(&text);
    }
    cir_arena_free(&arena);
}

CIR_TEST(plurals_under_a_templates_placeholder_rule_get_one_warning)
{
#define UNFILLED HEADER("Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;")
#define PLURAL(text) "msgid \"" text "\" msgid_plural \"s\" msgstr[0] \"a\" msgstr[1] \"b\"\n"
    CirTestProject *project = cir_test_project_create(NULL);
    assert_non_null(compile(project, UNFILLED "msgid \"a\" msgstr \"b\""));
    assert_int_equal(project->diagnostics.kept_count, 0);

    assert_non_null(compile(project, UNFILLED PLURAL("a") PLURAL("b")));
    assert_int_equal(project->diagnostics.kept_count, 1);
    assert_true(project->diagnostics.kept[0].is_warning);
    assert_int_equal(project->diagnostics.kept[0].place.line, 3);
    cir_test_project_destroy(project);
}

int catalogue_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_catalogue_holds_what_is_translated_and_nothing_else),
        cmocka_unit_test(a_catalogue_is_read_in_its_own_character_set_and_line_endings),
        cmocka_unit_test(a_fault_in_a_catalogue_is_one_error_at_its_line),
        cmocka_unit_test(arguments_may_move_and_braces_may_be_plain),
        cmocka_unit_test(every_start_of_a_catalogue_is_read_or_has_a_placed_error),
        cmocka_unit_test(a_plural_formula_binds_as_c_does),
        cmocka_unit_test(a_formula_without_end_is_refused),
        cmocka_unit_test(plurals_under_a_templates_placeholder_rule_get_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
