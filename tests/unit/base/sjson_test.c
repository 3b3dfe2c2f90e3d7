#include "support/test.h"

#include "base/json_writer.h"

#include <stdio.h>
#include <string.h>

static const char sample[] = "// A level.\n"
                             "name = \"D\\u00e9mo\" /* a comment */\n"
                             "\"two words\": [1, -2.5e1 true null]\n"
                             "nested = { raw = \"\"\"a \"quoted\" \\n\"\"\", empty = {} }\n";

// Gives the text as JSON with no layout, or "" if it does not parse.
static const char *as_json(const char *text, CirTestDiagnostics *diagnostics)
{
    static char compact[1024];
    CirHeap heap = {0};
    CirArena arena = {.heap = &heap};
    CirBuffer json = {.heap = &heap};
    const CirSource source = {"a.sjson", text, strlen(text)};
    const CirNode *root = cir_sjson_parse(&arena, source, cir_test_diagnostics(diagnostics));
    if (root != NULL) {
        cir_json_write_node(&json, root);
    }

    char *to = compact;
    for (const char *from = cir_buffer_text(&json); *from != '\0'; from++) {
        if (*from == '\n') {
            from += strspn(from + 1, " ");
        } else {
            *to++ = *from;
        }
    }
    *to = '\0';

    cir_buffer_free(&json);
    cir_arena_free(&arena);
    return compact;
}

CIR_TEST(every_form_reads_as_its_json)
{
    static const char *const pairs[][2] = {
        {sample, "{\"name\": \"D\u00e9mo\",\"two words\": [1,-25,true,null],"
                 "\"nested\": {\"raw\": \"a \\\"quoted\\\" \\\\n\",\"empty\": {}}}"},
        {"", "{}"},
        {"{\"a\":[1,2,],}", "{\"a\": [1, 2]}"},
        {"\xEF\xBB\xBF"
         "a = 1\r\nb = \"\"\"x\r\ny\"\"\"\r\n",
         "{\"a\": 1,\"b\": \"x\\ny\"}"},
        {"units/a-b.c#1 = 1 9 = 2", "{\"units/a-b.c#1\": 1,\"9\": 2}"},
        {"a = [.5 +2 5. 1e2]// end", "{\"a\": [0.5, 2, 5, 100]}"},
        {"id = 18446744073709551615", "{\"id\": 18446744073709551615}"},
        {"a = \"\\ud834\\udd1e \\ud800 \\u0000\"", "{\"a\": \"\U0001D11E \uFFFD \\u0000\"}"},
        {"a = \"http://x /* y */\"", "{\"a\": \"http://x /* y */\"}"},
    };

    for (uint32_t i = 0; i < CIR_COUNT(pairs); i++) {
        CirTestDiagnostics diagnostics;
        assert_string_equal(as_json(pairs[i][0], &diagnostics), pairs[i][1]);
        assert_int_equal(diagnostics.kept_count, 0);
    }
}

CIR_TEST(a_repeated_key_takes_its_last_value_with_a_warning)
{
    // The repeat lies past the keys that are compared one by one.
    char text[512] = "";
    for (int i = 0; i < 30; i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "k%d = 1\n", i);
    }
    snprintf(text + strlen(text), sizeof text - strlen(text), "k25 = 7\nk0 = 8");

    CirTestDiagnostics diagnostics;
    const char *json = as_json(text, &diagnostics);
    assert_contains(json, "{\"k0\": 8,\"k1\": 1,");
    assert_contains(json, "\"k25\": 7,\"k26\"");
    assert_contains(json, "\"k29\": 1}");
    assert_int_equal(diagnostics.sink.warning_count, 2);
    assert_int_equal(diagnostics.kept[0].place.line, 31);
}

CIR_TEST(each_slip_is_named_at_its_place)
{
    static const struct {
        const char *text;
        uint32_t line;
        uint32_t column;
        const char *mentions;
    } slips[] = {
        {"a = 1\nb = [1 2\n}", 3, 1, "list from line 2"},
        {"a = {\nb = 1", 2, 6, "object from line 1"},
        {"\u00e9 = \"open\nb = 1", 1, 5, "does not end"},
        {"a = red", 1, 5, "quotes"},
        {"a = 1,5", 1, 7, "decimal comma"},
        {"a = 1.0f", 1, 5, "1.0f"},
        {"a = 0x10", 1, 5, "0x10"},
        {"a = 1e999", 1, 5, "too large"},
        {"a = \u201Cred\u201D", 1, 5, "curly quote"},
        {"a\u00A0= 1", 1, 1, "no-break space"},
        {"a = \"dir\\wood.png\"", 1, 5, "backslash"},
        {"# note\na = 1", 1, 1, "comment"},
        {"a = 1 /* open", 1, 7, "comment"},
        {"a =", 1, 4, "ends"},
        {"{a = 1} b = 2", 1, 9, "more follows"},
        {"a = 1\nb = \"caf\xE9\"", 2, 9, "UTF-8"},
        {"a = 1\n<<<<<<< HEAD\n", 2, 1, "merge conflict"},
        {"version https://git-lfs.github.com/spec/v1\n", 0, 0, "LFS"},
    };

    for (uint32_t i = 0; i < CIR_COUNT(slips); i++) {
        CirTestDiagnostics diagnostics;
        assert_string_equal(as_json(slips[i].text, &diagnostics), "");
        assert_int_equal(diagnostics.sink.error_count, 1);
        assert_contains(diagnostics.kept[0].message, slips[i].mentions);
        assert_int_equal(diagnostics.kept[0].place.line, slips[i].line);
        assert_int_equal(diagnostics.kept[0].place.column, slips[i].column);
    }
}

CIR_TEST(deep_nesting_is_refused_before_the_stack_runs_out)
{
    static char text[100000] = "a = ";
    memset(text + 4, '[', sizeof text - 5);

    CirTestDiagnostics diagnostics;
    as_json(text, &diagnostics);
    assert_int_equal(diagnostics.kept[0].code, CIR_ERROR_LIMIT);
}

CIR_TEST(every_prefix_parses_or_gives_a_position)
{
    CirHeap heap = {0};
    for (size_t size = 0; size < sizeof sample; size++) {
        char *exact = memcpy(cir_heap_allocate(&heap, size), sample, size);
        CirArena arena = {.heap = &heap};
        CirTestDiagnostics diagnostics;
        const CirSource source = {"a.sjson", exact, size};

        if (cir_sjson_parse(&arena, source, cir_test_diagnostics(&diagnostics)) == NULL) {
            assert_in_range(diagnostics.kept[0].place.line, 1, 4);
        }
        cir_arena_free(&arena);
        cir_heap_free(&heap, exact);
    }
}

CIR_TEST(each_failed_allocation_is_reported)
{
    char text[4096] = "";
    for (int i = 0; i < 200; i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "k%d = [\"x\"]\n", i);
    }

    bool has_parsed = false;
    for (size_t nth = 1; !has_parsed; nth++) {
        CirHeap heap = {.fail_at = nth};
        CirArena arena = {.heap = &heap};
        CirTestDiagnostics diagnostics;
        const CirSource source = {"a.sjson", text, strlen(text)};

        has_parsed = cir_sjson_parse(&arena, source, cir_test_diagnostics(&diagnostics)) != NULL;
        assert_int_equal(has_parsed, heap.allocation_count < nth);
        assert_int_equal(diagnostics.kept[0].code, has_parsed ? CIR_OK : CIR_ERROR_MEMORY);
        cir_arena_free(&arena);
        assert_int_equal(heap.live_bytes, 0);
    }
}

int sjson_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_reads_as_its_json),
        cmocka_unit_test(a_repeated_key_takes_its_last_value_with_a_warning),
        cmocka_unit_test(each_slip_is_named_at_its_place),
        cmocka_unit_test(deep_nesting_is_refused_before_the_stack_runs_out),
        cmocka_unit_test(every_prefix_parses_or_gives_a_position),
        cmocka_unit_test(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests_name("sjson", tests, NULL, NULL);
}
