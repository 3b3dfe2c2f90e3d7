// What the generator and the optimiser make, apart from what it computes.
#include "compile/cplus/generate.h"
#include "outcome.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

typedef struct Fixture {
    CirHeap heap;
    CirTestCplus *compiler;
    CirBuffer source;
    CirBuffer text;
} Fixture;

static int set_up(void **state)
{
    Fixture *fixture = test_calloc(1, sizeof *fixture);
    fixture->compiler = cir_test_cplus_create();
    fixture->source.heap = &fixture->heap;
    fixture->text.heap = &fixture->heap;
    *state = fixture;
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    cir_test_cplus_destroy(fixture->compiler);
    cir_buffer_free(&fixture->source);
    cir_buffer_free(&fixture->text);
    test_free(fixture);
    return 0;
}

static const CirCplusFunction *first_function(Fixture *fixture, const char *source)
{
    return CIR_ITEMS(cir_test_cplus_compile(fixture->compiler, source)->functions);
}

static const char *list(Fixture *fixture, const char *source)
{
    cir_buffer_clear(&fixture->text);
    cir_cplus_write_listing(cir_test_cplus_compile(fixture->compiler, source), &fixture->text);
    return cir_buffer_text(&fixture->text);
}

static void the_listing_names_what_it_can(void **state)
{
    const char *listing = list(*state, "vector home;\n"
                                       "thread void greet(int &times, float pause) {\n"
                                       "    print(\"a\\\"b\", home.y);\n"
                                       "    wait(pause);\n"
                                       "}\n");

    assert_contains(listing, "thread void greet(int &times, float pause)    // ");
    assert_contains(listing,
                    ".cplus:2, 67 slots\n"
                    "    0  *    3  set_string                   r2, \"a\\\"b\"\n"
                    "    1       3  load_global_float            r66, home+1\n"
                    "    2       3  call_out                     print, from r2\n"
                    "    3  *    4  wait                         pause, keeps {times pause}\n"
                    "    4  *    5  return\n");
}

// Counted by hand. More operations can only make these fewer.
static void common_code_takes_few_instructions(void **state)
{
    static const struct {
        const char *source;
        uint32_t most;
    } cases[] = {
        {"int f(int n) { if (n < 2) return n; return f(n - 1) + f(n - 2); }", 8},
        {"int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }", 8},
        {"void f(int x, int n) { for (int i = 0; i <= n; i++) x = (31 * x + i) % 7; }", 8},
        {"void f(int x) { for (int i = 0; i < 9; i++) x ^= i; }", 4},
        {"void f(vector a, vector b, float s) { a += b * s; a.y = -a.x; }", 4},
        {"void f(int a, float b) { if (!(a > 1 && b < b) || a == 5) a = 0; }", 5},
        {"int a[9]; void f(int i, int x) { a[i] += x; a[3] = x; }", 5},
        {"string f(string a) { a = a + a; a = f(a); return a; a = a + a; }", 4},
    };

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        if (first_function(*state, cases[i].source)->code.count > cases[i].most) {
            fail_msg("%s\n%s", cases[i].source, list(*state, cases[i].source));
        }
    }
}

static void blocks_and_temporaries_share_their_slots(void **state)
{
    const CirCplusFunction *function =
        first_function(*state, "void f(int kept, int passed) {\n"
                               "    { int a[100]; string s; s = s + s + s + s; }\n"
                               "    { float b[60]; int c; string t; add(c, passed); }\n"
                               "}\n"
                               "void add(int &to, int &from) { }\n");

    // The parameters, the larger array, a string and one temporary.
    assert_int_equal(function->frame_slots, 2 + 100 + 64 + 64);
    assert_int_equal(function->pinned.count, 1);
    assert_int_equal(CIR_ITEMS(function->pinned)[0].first, 1);
    assert_int_equal(CIR_ITEMS(function->pinned)[0].count, 101);
}

static const char *describe_sites(Fixture *fixture, const CirCplusFunction *function)
{
    cir_buffer_clear(&fixture->text);
    for (uint32_t i = 0; i < function->sites.count; i++) {
        const CirCplusSite *site = &CIR_ITEMS(function->sites)[i];
        cir_buffer_format(&fixture->text, "%s:", cir_name_text(site->callee));

        for (uint32_t k = 0; k < site->locals.count; k++) {
            const CirCplusLocal *local = &CIR_ITEMS(function->locals)[CIR_ITEMS(site->locals)[k]];
            cir_buffer_format(&fixture->text, " %s %s,", cir_cplus_type_text(local->type).text,
                              cir_name_text(local->name));
        }
        cir_buffer_write_text(&fixture->text, "\n");
    }
    return cir_buffer_text(&fixture->text);
}

static void a_site_lists_what_the_frame_holds(void **state)
{
    Fixture *fixture = *state;
    const char *source = "thread void f(int i) {\n"
                         "    { float gone; }\n"
                         "    entity who = find();\n"
                         "    { float i = 2; set(i, self == find()); }\n"
                         "    return;\n"
                         "    yield();\n"
                         "}\n"
                         "thread entity find() { return self; }\n"
                         "void set(float &to, int from) { }\n";

    for (int is_plain = 0; is_plain <= 1; is_plain++) {
        fixture->compiler->is_plain = is_plain;
        assert_string_equal(describe_sites(fixture, first_function(fixture, source)),
                            "find: int i,\n"
                            "find: int i, entity who, float i#2, float & #1, entity #2,\n"
                            "yield: int i, entity who,\n");
    }
}

static void a_thread_s_locals_know_a_constant_start(void **state)
{
    const CirCplusFunction *function =
        first_function(*state, "thread void f(int p) { int a = 7, b, c = p, d[9] = {0, 3, 0}; }");
    const CirCplusLocal *locals = CIR_ITEMS(function->locals);

    const uint32_t counts[] = {0, 1, 1, 0, 2};
    for (uint32_t i = 0; i < CIR_COUNT(counts); i++) {
        assert_int_equal(locals[i].initial.count, counts[i]);
    }
    assert_int_equal(CIR_ITEMS(locals[1].initial)[0], 7);
    assert_int_equal(CIR_ITEMS(locals[2].initial)[0], 0);
    assert_int_equal(CIR_ITEMS(locals[4].initial)[1], 3);
}

static void a_debugger_can_stop_at_each_statement(void **state)
{
    Fixture *fixture = *state;
    const CirCplusProgram *program =
        cir_test_cplus_compile(fixture->compiler, "int f(int n) {\n"
                                                  "    int sum = 1;\n"
                                                  "    for (int i = 0; i < n; i++) {\n"
                                                  "        if (i == 2)\n"
                                                  "            continue;\n"
                                                  "        else if (i == 5)\n"
                                                  "            break;\n"
                                                  "        sum =\n"
                                                  "            sum * 2;\n"
                                                  "    }\n"
                                                  "    return sum;\n"
                                                  "}\n");

    for (uint32_t i = 0; i < program->places.count; i++) {
        if (CIR_ITEMS(program->places)[i].starts_statement) {
            cir_buffer_format(&fixture->text, "%u ", CIR_ITEMS(program->places)[i].line);
        }
    }
    assert_string_equal(cir_buffer_text(&fixture->text), "2 3 4 5 6 7 8 3 11 ");
}

static void the_stamp_follows_meaning_and_not_layout(void **state)
{
    static const char *const different[] = {
        "int g = 1; void f(int a) { print(\"x\", a + 1); }",
        "int g = 2; void f(int a) { print(\"x\", a + 1); }",
        "int h = 1; void f(int a) { print(\"x\", a + 1); }",
        "int g = 1; void e(int a) { print(\"x\", a + 1); }",
        "int g = 1; void f(int b) { print(\"x\", b + 1); }",
        "int g = 1; void f(int a) { print(\"y\", a + 1); }",
        "int g = 1; void f(int a) { print(\"x\", a + 2); }",
    };
    CirTestCplus *compiler = ((Fixture *)*state)->compiler;
    const uint64_t stamp = cir_test_cplus_compile(compiler, different[0])->stamp;

    const char *moved = "// Moved.\nint g = 1;\nvoid f(int a)\n{\n  print(\"x\", a+1);\n}\n";
    assert_int_equal(cir_test_cplus_compile(compiler, moved)->stamp, stamp);
    for (uint32_t i = 1; i < CIR_COUNT(different); i++) {
        assert_int_not_equal(cir_test_cplus_compile(compiler, different[i])->stamp, stamp);
    }
}

// The constant is on each side, and the result is stored, used again and branched on both ways.
static void write_uses(CirBuffer *source, const char *operation, const char *constant)
{
    for (int side = 0; side < 2; side++) {
        const bool could_fault = side == 1 && strchr("/%", operation[0]) != NULL;
        char use[96];
        snprintf(use, sizeof use, "(%s %s %s)", side == 0 ? "x" : constant, operation,
                 side == 0 ? constant : "x");

        cir_buffer_format(source, "if (%s) { y = %s; print(y, %s + x);", could_fault ? "x" : "1",
                          use, use);
        cir_buffer_format(source, " if %s print(1); if (!%s) print(0); }\n", use, use);
    }
}

static void compare_forms(Fixture *fixture, const char *type, const char *const *operations,
                          const char *const *values, uint32_t value_count)
{
    CirBuffer *source = &fixture->source;
    cir_buffer_clear(source);
    cir_buffer_format(source, "void test(%s x) { %s y;\n", type, type);
    for (const char *const *operation = operations; *operation != NULL; operation++) {
        for (uint32_t i = 0; i < value_count; i++) {
            if (strchr("/%", **operation) == NULL || strcmp(values[i], "0") != 0) {
                write_uses(source, *operation, values[i]);
            }
        }
    }

    cir_buffer_write_text(source, "}\nvoid main() {");
    for (uint32_t i = 0; i < value_count; i++) {
        cir_buffer_format(source, " test(%s);", values[i]);
    }
    cir_buffer_write_text(source, " }");

    cir_buffer_clear(&fixture->text);
    fixture->compiler->is_plain = true;
    cir_test_run_main(cir_test_cplus_compile(fixture->compiler, cir_buffer_text(source)),
                      &fixture->text);
    assert_null(strchr(cir_buffer_text(&fixture->text), '!'));
    cir_test_expect_outcome(cir_buffer_text(source), cir_buffer_text(&fixture->text));
}

static void a_constant_operand_changes_no_result(void **state)
{
    static const char *const int_operations[] = {
        "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "<", "<=", ">", ">=", "==", "!=", NULL,
    };
    static const char *const ints[] = {"0",  "1",  "-1",         "2",
                                       "-7", "33", "2147483647", "(-2147483647 - 1)"};
    compare_forms(*state, "int", int_operations, ints, CIR_COUNT(ints));

    static const char *const float_operations[] = {
        "+", "-", "*", "/", "<", "<=", ">", ">=", "==", "!=", NULL,
    };
    static const char *const floats[] = {"0.0",  "-0.0",        "4.0",
                                         "-0.1", "(1.0 / 0.0)", "(0.0 / 0.0)"};
    compare_forms(*state, "float", float_operations, floats, CIR_COUNT(floats));
}

static void expect_of_chain(Fixture *fixture, const char *begin, const char *link, const char *end,
                            const char *outcome)
{
    CirBuffer *source = &fixture->source;
    cir_buffer_clear(source);
    cir_buffer_format(source, "void main() { int x = 1, y = 0; %s", begin);
    for (int i = 0; i < 30000; i++) {
        cir_buffer_write_text(source, link);
    }
    cir_buffer_format(source, "%s }", end);

    cir_buffer_clear(&fixture->text);
    cir_test_run_main(cir_test_cplus_compile(fixture->compiler, cir_buffer_text(source)),
                      &fixture->text);
    assert_string_equal(cir_buffer_text(&fixture->text), outcome);
}

static void chains_may_be_any_length(void **state)
{
    expect_of_chain(*state, "print(x + (y++", "+x", "));", "30001|");
    expect_of_chain(*state, "int z = x", "&&x", "|| y; print(z);", "1|");
    expect_of_chain(*state, "", "if (y) y++; else ", "print(7);", "7|");
}

static void too_large_a_frame_is_an_error(void **state)
{
    CirTestCplus *compiler = ((Fixture *)*state)->compiler;
    assert_null(cir_test_cplus_try(compiler, "\nvoid f() { int a[3000000]; int b[3000000]; }"));
    assert_int_equal(compiler->diagnostics.kept[0].code, CIR_ERROR_LIMIT);
    assert_int_equal(compiler->diagnostics.kept[0].place.line, 2);
}

static void each_failed_allocation_is_reported(void **state)
{
    Fixture *fixture = *state;
    cir_buffer_write_text(&fixture->source, "string g[2] = {\"a\"};\nthread int f(int i) {\n");
    for (int i = 0; i < 12; i++) {
        cir_buffer_format(&fixture->source,
                          "int v%d = 2; switch (i) { case 1: int i = v0 * v0 + f(1); default: }\n"
                          "while (i && v0 + 1 + i) print(\"%d\", g[i]);\n",
                          i, i);
    }
    cir_buffer_write_text(&fixture->source, "return 0; }");
    const CirCplusTree *tree =
        cir_test_cplus_tree(fixture->compiler, cir_buffer_text(&fixture->source));

    for (size_t nth = 1;; nth++) {
        CirHeap heap = {.fail_at = nth};
        CirArena arena = {.heap = &heap};
        CirCplusProgram program;
        CirError error = {0};

        const bool is_made = cir_cplus_generate(tree, false, &arena, &program, &error);
        cir_arena_free(&arena);
        assert_int_equal(heap.live_bytes, 0);
        assert_int_equal(is_made, heap.allocation_count < nth);
        if (is_made) {
            break;
        }
        assert_int_equal(error.code, CIR_ERROR_MEMORY);
    }
}

#define WITH_FIXTURE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int generate_tests(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(the_listing_names_what_it_can),
        WITH_FIXTURE(common_code_takes_few_instructions),
        WITH_FIXTURE(blocks_and_temporaries_share_their_slots),
        WITH_FIXTURE(a_site_lists_what_the_frame_holds),
        WITH_FIXTURE(a_thread_s_locals_know_a_constant_start),
        WITH_FIXTURE(a_debugger_can_stop_at_each_statement),
        WITH_FIXTURE(the_stamp_follows_meaning_and_not_layout),
        WITH_FIXTURE(a_constant_operand_changes_no_result),
        WITH_FIXTURE(chains_may_be_any_length),
        WITH_FIXTURE(too_large_a_frame_is_an_error),
        WITH_FIXTURE(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
