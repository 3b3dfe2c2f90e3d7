// From text to a checked tree: constants, includes, and input that is damaged or past the limits.
#include "support/cplus.h"

#include <stdlib.h>
#include <string.h>

static const char sample[] =
    "#include \"lib/common.cplus\"\n"
    "class entity { string name(); void look_at(vector target, vector up = {}); };\n"
    "property float seconds = 2.0f; /* é */\n"
    "int grid[2][SIZE] = {{1}, {0x2, '\\n'}};\n"
    "void bump(int &x, float by) { x += <int>by; }\n"
    "thread int walk(vector to)\n"
    "{\n"
    "    for (int i = 0; i < SIZE; ++i) {\n"
    "        if (i ^^ !grid[0][i]) continue; else if (to.y > 1) break;\n"
    "        self.set_position(to * (i ? .5 : -1e2));\n"
    "        yield();\n"
    "    }\n"
    "    return 1;\n"
    "}\n"
    "event thread void door::open(entity who)\n"
    "{\n"
    "    hit h = physics.raycast(who->position(), vector(0, 1, 2));\n"
    "    string s = \"a\\t\" + (string)h.depth(); // More.\n"
    "    switch (walk(h.normal())) { case 1: bump(grid[1][0], 2); default: start walk(-who.up()); "
    "}\n"
    "    do { wait(seconds--); } while (who != none && seconds);\n"
    "    who.door::shut(s, min(1, 2));\n"
    "}\n";

static int set_up(void **state)
{
    CirTestCplus *cplus = cir_test_cplus_create();
    cir_test_cplus_file(cplus, "lib/common.cplus", "const int SIZE = 3;\n");
    *state = cplus;
    return 0;
}

static int tear_down(void **state)
{
    cir_test_cplus_destroy(*state);
    return 0;
}

static void constants_are_folded_as_they_would_run(void **state)
{
    static const char *const cases[][2] = {
        {"1 + 2 * 3 - 8 / 3 % 2", "7"},
        {"1 << 2 + 1", "8"},
        {"6 & 3 ^ 1 | 8", "11"},
        {"1 < 2 == 1", "1"},
        {"1 ^^ 1 && 0", "1"},
        {"1 || 1 ^^ 1", "1"},
        {"0 ? 1 : 0 ? 2 : 3", "3"},
        {"0 && self.exists()", "0"},
        {"-7 / 2 * 10 + -7 % 2", "-31"},
        {"2147483647 + 1", "-2147483648"},
        {"-2147483648 / -1", "-2147483648"},
        {"(1 << 33) + (-8 >> 1)", "-2"},
        {"0xFFFFFFFF + 010 + 0b11 + 'A' + true", "76"},
        {"~5 + !0.0 + !none", "-4"},
        {"<int>-2.7 + int(1.9)", "-1"},
        {"(int)1e20", "2147483647"},
        {"(int)(0.0 / 0.0)", "0"},
        {"16777217 == 16777216.0", "1"},
        {"1 / 2 + 1 / 2.0", "0.5"},
        {"abs(-3) / 2 + max(1, 2.5) + floor(-0.5) + sqrt(16)", "6.5"},
        {"cross(vector(1, 0, 0), vector(0, 1, 0)) * 2 - 3 * vector(1, 1, 1) / 3", "-1 -1 1"},
        {"normalize(vector(0, 3, 4)).z + length(vector(0, 3, 4))", "5.8"},
        {"\"a\" \"\\x42\" + \"\\u00E9\\101\"", "aBéA"},
        {"length(\"é\") + (\"a\" != \"b\")", "3"},
    };

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        CirTestCplus *cplus = *state;
        const char *text = cir_arena_format(&cplus->arena, "string s = (string)(%s);", cases[i][0]);
        const CirCplusTree *tree = cir_test_cplus_tree(cplus, text);
        assert_string_equal(tree == NULL ? text : tree->globals->initializer->text, cases[i][1]);
    }
}

static void short_rows_are_filled_out_with_zeros(void **state)
{
    const CirCplusTree *tree = cir_test_cplus_tree(*state, "int a[][3] = {{1}, {}, 2, 3, 4, {5}};");
    assert_int_equal(tree->globals->type.rows, 4);

    const int32_t expected[] = {1, 0, 0, 0, 0, 0, 2, 3, 4, 5};
    const CirCplusExpression *value = tree->globals->initializer->arguments;
    for (uint32_t i = 0; i < CIR_COUNT(expected); i++, value = value->next) {
        assert_int_equal(value->value[0].integer, expected[i]);
    }
    assert_null(value);
}

static void a_file_is_included_once_from_beside_or_from_the_root(void **state)
{
    CirTestCplus *cplus = *state;
    cir_test_cplus_file(cplus, "common.cplus", "this is hidden by the one in lib");
    cir_test_cplus_file(cplus, "root.cplus",
                        "\xEF\xBB\xBFinclude \"test.cplus\"; int root = SIZE;");
    cir_test_cplus_file(cplus, "lib/a.cplus", "include \"common.cplus\"\ninclude \"root.cplus\"\n");
    cir_test_cplus_file(cplus, "lib/bad.cplus", "\nint b = 0.5;");

    const CirCplusTree *tree = cir_test_cplus_tree(
        cplus, "#include \"lib\\a.cplus\"\n#include \"./lib/../lib/common.cplus\"\nint b[SIZE];");
    assert_int_equal(tree->file_count, 4);
    assert_string_equal(tree->files[2], "lib/common.cplus");
    assert_string_equal(tree->files[3], "root.cplus");

    assert_null(cir_test_cplus_tree(cplus, "include \"lib/bad.cplus\""));
    assert_string_equal(cplus->diagnostics.kept[0].path, "lib/bad.cplus");
    assert_int_equal(cplus->diagnostics.kept[0].place.line, 2);

    // What a missing file would have declared is not reported too.
    assert_null(cir_test_cplus_tree(cplus, "\ninclude \"gone.cplus\"\nint a = FROM_IT;"));
    assert_int_equal(cplus->diagnostics.kept_count, 1);
    assert_int_equal(cplus->diagnostics.kept[0].code, CIR_ERROR_NOT_FOUND);
    assert_int_equal(cplus->diagnostics.kept[0].place.line, 2);
}

static void the_header_for_editors_may_be_included(void **state)
{
    CirTestCplus *cplus = *state;
    CirBuffer header = {.heap = &cplus->heap};
    cir_cplus_write_header(cplus->catalogue, &header);
    cir_test_cplus_file(cplus, "engine.cplus", cir_buffer_text(&header));
    cir_buffer_free(&header);

    cir_test_cplus_compile(cplus, "include \"engine.cplus\"\nvoid f() { print(self.name()); }");
    assert_int_equal(cplus->diagnostics.kept_count, 0);
}

static const char *substitute(CirTestCplus *cplus, char byte, const char *replacement)
{
    CirBuffer text = {.heap = &cplus->heap};
    for (const char *at = sample; *at != '\0'; at++) {
        cir_buffer_write(&text, *at == byte ? replacement : at,
                         *at == byte ? strlen(replacement) : 1);
    }
    const char *copy = cir_arena_copy_string(&cplus->arena, cir_buffer_text(&text));
    cir_buffer_free(&text);
    return copy;
}

// The stamp covers the spelling of each wait, which an edit is matched by.
static void line_ends_and_unseen_spaces_change_nothing(void **state)
{
    const CirCplusProgram *clean = cir_test_cplus_compile(*state, sample);
    const char *const forms[] = {
        substitute(*state, '\n', "\r\n"),    substitute(*state, '\n', "\r"),
        substitute(*state, ' ', "\xC2\xA0"), substitute(*state, ' ', "\t\xE2\x80\x8B"),
        substitute(*state, ';', " /**/ ;"),
    };

    for (uint32_t i = 0; i < CIR_COUNT(forms); i++) {
        const CirCplusProgram *program = cir_test_cplus_compile(*state, forms[i]);
        assert_int_equal(program->stamp, clean->stamp);
        assert_int_equal(CIR_ITEMS(program->functions)[2].place.line, 15);
    }
}

// `before`, `count` of `opening`, `middle`, as many of `closing`, and `after`.
typedef struct Pattern {
    const char *before;
    const char *opening;
    const char *middle;
    const char *closing;
    const char *after;
} Pattern;

static bool compiles(CirTestCplus *cplus, const Pattern *pattern, uint32_t count)
{
    CirBuffer text = {.heap = &cplus->heap};
    cir_buffer_format(&text, "int a[1];\nint f(int x) { %s", pattern->before);
    for (uint32_t i = 0; i < count; i++) {
        cir_buffer_write_text(&text, pattern->opening);
    }
    cir_buffer_write_text(&text, pattern->middle);
    for (uint32_t i = 0; i < count; i++) {
        cir_buffer_write_text(&text, pattern->closing);
    }
    cir_buffer_format(&text, "%s return x; }", pattern->after);

    const bool has_compiled = cir_test_cplus_try(cplus, cir_buffer_text(&text)) != NULL;
    cir_buffer_free(&text);
    return has_compiled;
}

static uint32_t great_count(void)
{
    return getenv("CIRRATE_TEST_LONG") != NULL ? 100000 : 3000;
}

static void deep_nesting_gets_one_error(void **state)
{
    static const Pattern patterns[] = {
        {"x = ", "(", "x", ")", ";"},
        {"x = ", "x + x * (", "x", ")", ";"},
        {"x = ", "(int)sqrt(", "x", ")", ";"},
        {"x = ", "f(", "x", ")", ";"},
        {"x = ", "a[", "x", "]", ";"},
        {"x = ", "- ", "x", "", ";"},
        {"", "x = ", "1", "", ";"},
        {"x = ", "x ? 1 : ", "2", "", ";"},
        {"", "f(x), ", "x", "", ";"},
        {"x = x", " < 0.5", "", "", ";"},
        {"self", ".parent()", "", "", ";"},
        {"", "{", "", "}", ""},
        {"", "if (x) ", "x++;", "", ""},
        {"", "while (x) {", "x--;", "}", ""},
        {"", "switch (x) { default: ", ";", "}", ""},
    };

    CirTestCplus *cplus = *state;
    for (uint32_t i = 0; i < CIR_COUNT(patterns); i++) {
        const bool is_two_levels = strstr(patterns[i].opening, "(int)") != NULL;
        assert_true(compiles(cplus, &patterns[i], is_two_levels ? 125 : 250));
        assert_false(compiles(cplus, &patterns[i], great_count()));
        assert_int_equal(cplus->diagnostics.kept_count, 1);
        assert_int_equal(cplus->diagnostics.kept[0].code, CIR_ERROR_LIMIT);
    }
}

static void long_chains_have_no_limit(void **state)
{
    static const Pattern patterns[] = {
        {"x = ", "x + ", "1", "", ";"},
        {"x = ", "x && ", "1", "", ";"},
        {"", "if (x == 1) x++; else ", "x--;", "", ""},
        {"int b[] = {", "1, ", "2", "", "};"},
    };
    for (uint32_t i = 0; i < CIR_COUNT(patterns); i++) {
        assert_true(compiles(*state, &patterns[i], great_count()));
    }
}

static void a_string_may_reach_its_limit_but_not_pass_it(void **state)
{
    static const Pattern patterns[] = {
        {"print(\"", "a", "", "", "\");"},
        {"print(", "\"a\" ", "", "", ");"},
        {"print(\"\"", " + \"a\"", "", "", ");"},
    };

    CirTestCplus *cplus = *state;
    for (uint32_t i = 0; i < CIR_COUNT(patterns); i++) {
        assert_true(compiles(cplus, &patterns[i], CIR_CPLUS_MAX_STRING_BYTES));
        assert_false(compiles(cplus, &patterns[i], CIR_CPLUS_MAX_STRING_BYTES + 1));
        assert_int_equal(cplus->diagnostics.kept_count, 1);
        assert_contains(cplus->diagnostics.kept[0].message, "255");
    }
}

static void a_flood_of_errors_is_cut_short(void **state)
{
    CirTestCplus *cplus = *state;
    assert_false(compiles(cplus, &(Pattern){"", "x = 0.5;\n", "", "", ""}, 1000));
    assert_int_equal(cplus->diagnostics.sink.error_count, 31);
}

// In a block of exactly its size, so that the sanitiser sees a read past the end.
static void check_compiles_or_says_where(CirTestCplus *cplus, const char *text, size_t size)
{
    char *copy = cir_heap_allocate(&cplus->heap, size + 1);
    memcpy(copy, text, size);
    cir_text_replace_broken(copy, size);

    if (cir_test_cplus_try(cplus, copy) == NULL) {
        assert_true(cplus->diagnostics.sink.error_count > 0);
        if (cplus->diagnostics.kept[0].place.line == 0) {
            fail_msg("%s has no place, in:\n%s", cplus->diagnostics.kept[0].message, copy);
        }
    }
    cir_heap_free(&cplus->heap, copy);
}

static void every_prefix_compiles_or_says_where_it_fails(void **state)
{
    for (size_t size = 0; size < sizeof sample; size++) {
        check_compiles_or_says_where(*state, sample, size);
    }
}

static uint32_t next_random(uint64_t *seed, size_t bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 33) % bound);
}

// Whole words are moved too, since that often leaves a script that gets as far as the generator.
static size_t piece_length(const char *text, uint64_t *seed)
{
    const size_t word = strspn(text, "abcdefghijklmnopqrstuvwxyz_0123456789");
    const size_t length = next_random(seed, 3) == 0 ? next_random(seed, 12) : CIR_MAX(word, 1);
    return CIR_MIN(length, strlen(text));
}

static size_t piece_start(const char *text, uint64_t *seed)
{
    size_t start = next_random(seed, strlen(text));
    while (start > 0 && text[start - 1] >= 'a' && text[start - 1] <= 'z') {
        start--;
    }
    return start;
}

static void a_mutated_script_compiles_or_says_where_it_fails(void **state)
{
    const uint32_t round_count = getenv("CIRRATE_TEST_LONG") != NULL ? 20000 : 1000;
    uint64_t seed = 7;
    for (uint32_t round = 0; round < round_count; round++) {
        char text[2 * sizeof sample];
        memcpy(text, sample, sizeof sample);

        for (uint32_t edit = 0; edit <= round % 3; edit++) {
            const char *piece = sample + piece_start(sample, &seed);
            const size_t added = piece_length(piece, &seed);
            char *place = text + piece_start(text, &seed);
            const char *rest = place + piece_length(place, &seed);
            memmove(place + added, rest, strlen(rest) + 1);
            memcpy(place, piece, added);
        }
        check_compiles_or_says_where(*state, text, strlen(text));
    }
}

static void each_failed_allocation_is_reported(void **state)
{
    CirTestCplus *cplus = *state;
    bool has_tree = false;
    for (size_t nth = 1; !has_tree; nth++) {
        CirHeap heap = {.fail_at = nth};
        CirArena arena = {.heap = &heap};
        CirCplusInput input = cir_test_cplus_input(cplus, sample);
        input.arena = &arena;

        has_tree = cir_cplus_read(&input) != NULL;
        assert_int_equal(has_tree, heap.allocation_count < nth);
        assert_int_equal(cplus->diagnostics.kept[0].code, has_tree ? CIR_OK : CIR_ERROR_MEMORY);
        cir_arena_free(&arena);
        assert_int_equal(heap.live_bytes, 0);
    }
}

int reading_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_are_folded_as_they_would_run),
        cmocka_unit_test(short_rows_are_filled_out_with_zeros),
        cmocka_unit_test(a_file_is_included_once_from_beside_or_from_the_root),
        cmocka_unit_test(the_header_for_editors_may_be_included),
        cmocka_unit_test(line_ends_and_unseen_spaces_change_nothing),
        cmocka_unit_test(deep_nesting_gets_one_error),
        cmocka_unit_test(long_chains_have_no_limit),
        cmocka_unit_test(a_string_may_reach_its_limit_but_not_pass_it),
        cmocka_unit_test(a_flood_of_errors_is_cut_short),
        cmocka_unit_test(every_prefix_compiles_or_says_where_it_fails),
        cmocka_unit_test(a_mutated_script_compiles_or_says_where_it_fails),
        cmocka_unit_test(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests_name("reading", tests, set_up, tear_down);
}
