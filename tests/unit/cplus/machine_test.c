// The machine's account of a run: its faults, its budget, its stack and its watcher.
#include <stdio.h>
#include <string.h>

#include "bare_machine.h"
#include "support/cplus.h"
#include "support/test.h"

static const CirCplusLimits usual = {.max_depth = 100, .stack_limit = 4096, .budget = 10000};

typedef struct Ending {
    CirCplusOutcome outcome;
    int32_t result;
    int64_t spent;
    uint32_t fault_count;
    CirError fault;
} Ending;

static Ending run_main(CirTestCplus *compiler, const char *text, CirCplusLimits limits)
{
    const CirCplusProgram *program = cir_test_cplus_compile(compiler, text);
    BareMachine bare;
    bare_machine_create(&bare, program, limits);

    const CirCplusOutcome outcome = bare_machine_call(&bare, bare_machine_find(program, "main"));
    const Ending ending = {outcome, bare.result, limits.budget - bare.machine.budget,
                           bare.fault_count, bare.first_fault};
    bare_machine_destroy(&bare);
    return ending;
}

static void each_fault_says_what_and_where(void **state)
{
    static const struct {
        const char *line; // The script's third.
        CirErrorCode code;
        const char *words;
    } cases[] = {
        {"int main() { return 1 / zero; }", CIR_ERROR_SCRIPT, "division by zero"},
        {"int main() { return 1 % zero; }", CIR_ERROR_SCRIPT, "division by zero"},
        {"int main() { return row[zero + 5]; }", CIR_ERROR_SCRIPT, "index 5 is"},
        {"void main() { row[zero - 1] = 1; }", CIR_ERROR_SCRIPT, "index -1 is"},
        {"void main() { vector v[7]; v[zero + 9].y = 1; }", CIR_ERROR_SCRIPT, "array of 7"},
        {"int main() { return grid[zero + 2][0]; }", CIR_ERROR_SCRIPT, "array of 2"},
        {"int main() { return grid[zero][zero + 3]; }", CIR_ERROR_SCRIPT, "array of 3"},
        {"void f(int &x) {} void main() { f(row[zero + 6]); }", CIR_ERROR_SCRIPT, "index 6 is"},
        {"void main() { string s = \"x\"; for (;;) s += s; }", CIR_ERROR_LIMIT, "255 bytes"},
        {"void main() { for (;;); }", CIR_ERROR_LIMIT, "budget of 10000"},
        {"void main() { main(); }", CIR_ERROR_LIMIT, "100 deep"},
        {"void main() { int a[1000]; a[zero] = 1; main(); }", CIR_ERROR_LIMIT, "16 KiB"},
        {"void main() { int a[5000]; a[zero] = 1; }", CIR_ERROR_LIMIT, "16 KiB"},
        {"void main() { print(\"refuse\"); }", CIR_ERROR_HANDLE, "told to refuse"},
    };

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "int zero;\nint row[5], grid[2][3];\n%s\n", cases[i].line);
        const Ending ending = run_main(*state, text, usual);

        assert_contains(ending.fault.message, cases[i].words);
        assert_contains(ending.fault.message, ":3 in main");
        assert_int_equal(ending.outcome, CIR_CPLUS_FAULTED);
        assert_int_equal(ending.fault.code, cases[i].code);
        assert_int_equal(ending.fault.place.line, 3);
        assert_true(ending.fault.place.column > 0 && ending.fault.path[0] != '\0');
    }
}

static void a_trace_runs_outwards_and_counts_a_recursion(void **state)
{
    const char *text = "int fall(int n) {\n"
                       "    if (n > 0) return fall(n - 1) + 1;\n"
                       "    return 1 / n;\n"
                       "}\n"
                       "int main() { return fall(40); }\n";
    const CirError fault = run_main(*state, text, usual).fault;

    char expected[sizeof fault.path * 4];
    snprintf(expected, sizeof expected,
             "division by zero [stack: %s:3 in fall, %s:2 in fall (40 times), %s:5 in main]",
             fault.path, fault.path, fault.path);
    assert_string_equal(fault.message, expected);
}

static void a_deep_trace_keeps_both_of_its_ends(void **state)
{
    const char *text = "void ping() { pong(); }\n"
                       "void pong() { ping(); }\n"
                       "void main() { ping(); }\n";
    const CirError fault = run_main(*state, text, usual).fault;

    assert_contains(fault.message, ":1 in ping, ");
    assert_contains(fault.message, ", ... 93 more, ");
    assert_contains(fault.message, ":3 in main]");
}

static void the_budget_is_exact(void **state)
{
    static const struct {
        const char *text;
        int64_t cost;
    } cases[] = {
        {"int main() { int i = 0; do { i++; } while (i < 10); return i; }", 9},
        {"int f(int n) { return n > 0 ? f(n - 1) : 0; } void main() { f(6); }", 7},
        {"void main() { print(1); print(2); }", 2},
        {"int zero; int main() { int a[100]; return a[zero]; }", 6},
        {"thread void t() { print(); } void main() { t(); print(); }", 3},
    };

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        CirCplusLimits limits = usual;
        limits.budget = cases[i].cost;
        const Ending enough = run_main(*state, cases[i].text, limits);
        assert_int_equal(enough.fault_count, 0);
        assert_int_equal(enough.spent, cases[i].cost);

        limits.budget--;
        const Ending too_little = run_main(*state, cases[i].text, limits);
        assert_int_equal(too_little.outcome, CIR_CPLUS_FAULTED);
        assert_contains(too_little.fault.message, "budget");
    }
}

static void each_outermost_run_has_a_budget_of_its_own(void **state)
{
    const CirCplusProgram *program = cir_test_cplus_compile(
        *state, "void spin() { for (;;); } void main() { for (int i = 0; i < 9000; i++); }");
    BareMachine bare;
    bare_machine_create(&bare, program, usual);

    const uint32_t spin = bare_machine_find(program, "spin");
    assert_int_equal(bare_machine_call(&bare, spin), CIR_CPLUS_FAULTED);
    assert_int_equal(bare_machine_call(&bare, 1 - spin), CIR_CPLUS_RETURNED);
    bare_machine_destroy(&bare);
}

static void calls_may_nest_exactly_as_deep_as_the_limit(void **state)
{
    const char *text = "int f(int n) { return n > 1 ? f(n - 1) + 1 : 1; }\n"
                       "int main() { return f(9999); }";
    CirCplusLimits limits = {.max_depth = 10000};
    assert_int_equal(run_main(*state, text, limits).result, 9999);

    limits.max_depth--;
    assert_int_equal(run_main(*state, text, limits).outcome, CIR_CPLUS_FAULTED);
}

static void threads_that_start_threads_cannot_fill_the_c_stack(void **state)
{
    const char *text = "int count;\n"
                       "thread void again() { count++; start again(); }\n"
                       "int main() { again(); return count; }";
    const Ending ending = run_main(*state, text, (CirCplusLimits){.max_depth = 10000});

    assert_int_equal(ending.result, CIR_CPLUS_MAX_NESTED_RUNS - 1);
    assert_int_equal(ending.fault_count, 1);
    assert_int_equal(ending.fault.code, CIR_ERROR_LIMIT);
}

static void an_inner_run_leaves_the_outer_one_as_it_was(void **state)
{
    const char *text = "int zero;\n"
                       "thread void spoil(int n) { int a[50]; a[n] = 1 / zero; }\n"
                       "int f(int n) { int kept = n * 2; spoil(n); return kept + n; }\n"
                       "int main() { return f(7) + f(8); }";
    const Ending ending = run_main(*state, text, usual);

    assert_int_equal(ending.result, 45);
    assert_int_equal(ending.fault_count, 2);
}

static void a_thread_goes_on_from_inside_its_calls(void **state)
{
    const CirCplusProgram *program = cir_test_cplus_compile(
        *state, "thread int step(int &total, int n) { wait(n); total += n; yield(); return n; }\n"
                "thread int main() { int total; int n = step(total, 2) * step(total, 3);\n"
                "    return n * 10 + total; }");
    BareMachine bare;
    bare_machine_create(&bare, program, usual);

    bare_machine_call(&bare, bare_machine_find(program, "main"));
    assert_int_equal(bare.result, 65);
    assert_int_equal(bare.pause_count, 4);
    assert_true(bare.seconds_waited == 5);
    bare_machine_destroy(&bare);
}

enum {
    NOTES_SIZE = 128
};

static void note(char *notes, const CirCplusRun *run, const char *mark)
{
    const uint32_t instruction = run->frames[run->frame_count - 1].instruction;
    const uint32_t line = CIR_ITEMS(run->code->program->places)[instruction].line;
    const size_t used = strlen(notes);
    snprintf(notes + used, NOTES_SIZE - used, "%s%u/%u ", mark, line, run->frame_count);
}

static void note_statement(void *notes, CirCplusRun *run)
{
    note(notes, run, "");
}

static void note_fault(void *notes, CirCplusRun *run)
{
    note(notes, run, "fault ");
}

static CirCplusOutcome pause_at_once(CirCplusRun *run, uint32_t function)
{
    (void)run;
    (void)function;
    return CIR_CPLUS_PAUSED;
}

static CirCplusOutcome return_at_once(CirCplusRun *run)
{
    (void)run;
    return CIR_CPLUS_RETURNED;
}

static void native_code_runs_unless_there_is_a_watcher(void **state)
{
    const CirCplusProgram *program = cir_test_cplus_compile(*state, "int f(int n) {\n"
                                                                    "    return 6 / n;\n"
                                                                    "}\n"
                                                                    "void main() {\n"
                                                                    "    int n = f(7);\n"
                                                                    "    f(n);\n"
                                                                    "}\n");
    const uint32_t entry = bare_machine_find(program, "main");
    BareMachine bare;
    bare_machine_create(&bare, program, usual);
    bare.code.native = &(CirCplusNative){pause_at_once, return_at_once};
    assert_int_equal(bare_machine_call(&bare, entry), CIR_CPLUS_RETURNED);
    assert_int_equal(bare.pause_count, 1);

    char notes[NOTES_SIZE] = "";
    bare.machine.watcher = &(CirCplusWatcher){note_statement, note_fault, notes};
    assert_int_equal(bare_machine_call(&bare, entry), CIR_CPLUS_FAULTED);
    assert_string_equal(notes, "5/1 2/2 6/1 2/2 fault 2/2 ");
    bare_machine_destroy(&bare);
}

CIR_TEST(making_a_machine_reports_each_failure)
{
    CirCplusMachine machine;
    CirError error;
    for (size_t nth = 1; nth <= 2; nth++) {
        CirHeap heap = {.fail_at = nth};
        assert_false(cir_cplus_machine_create(&machine, &heap, usual, (CirCplusHost){0}, &error));
        assert_int_equal(error.code, CIR_ERROR_MEMORY);
        assert_int_equal(heap.live_bytes, 0);
    }

    const CirCplusLimits vast = {.max_depth = UINT32_MAX};
    assert_false(
        cir_cplus_machine_create(&machine, &(CirHeap){0}, vast, (CirCplusHost){0}, &error));
    assert_int_equal(error.code, CIR_ERROR_LIMIT);
}

static int set_up(void **state)
{
    *state = cir_test_cplus_create();
    return 0;
}

static int tear_down(void **state)
{
    cir_test_cplus_destroy(*state);
    return 0;
}

int machine_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_says_what_and_where),
        cmocka_unit_test(a_trace_runs_outwards_and_counts_a_recursion),
        cmocka_unit_test(a_deep_trace_keeps_both_of_its_ends),
        cmocka_unit_test(the_budget_is_exact),
        cmocka_unit_test(each_outermost_run_has_a_budget_of_its_own),
        cmocka_unit_test(calls_may_nest_exactly_as_deep_as_the_limit),
        cmocka_unit_test(threads_that_start_threads_cannot_fill_the_c_stack),
        cmocka_unit_test(an_inner_run_leaves_the_outer_one_as_it_was),
        cmocka_unit_test(a_thread_goes_on_from_inside_its_calls),
        cmocka_unit_test(native_code_runs_unless_there_is_a_watcher),
        cmocka_unit_test(making_a_machine_reports_each_failure),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
