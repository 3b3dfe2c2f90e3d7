// Native code against the interpreter. One script serves every test, since each C compile is slow.
//
// Each test writes a diary of all that a run shows: what it gives the host, what is left of its
// budget then, where it pauses, and its fault with every frame. The two diaries must be the same.
#include <string.h>

#include "base/name.h"
#include "compile/cplus/native/templates.h"
#include "compile/cplus/native/toolchain.h"
#include "compile/cplus/native/translate.h"
#include "platform/files.h"
#include "platform/scratch.h"
#include "script/cplus/native/code.h"
#include "script/cplus/vm/values.h"
#include "support/cplus.h"
#include "support/test.h"

enum {
    MOST_TURNS = 50,
    JUNK = 0xA5,
    SMALL_STACK = 8192,
};

static const CirCplusLimits roomy = {.max_depth = 200, .stack_limit = SMALL_STACK};

typedef enum BackEnd {
    INTERPRETER,
    NATIVE,
    NATIVE_FIRST, // And then each in turn, at every pause.
    NATIVE_SECOND,
    BACK_END_COUNT,
} BackEnd;

static struct {
    CirHeap heap;
    CirTestCplus *compiler;
    const CirCplusProgram *program;
    CirBuffer source;
    CirBuffer library;
    CirCplusNativeCode native;
} fixture;

typedef struct Trial {
    CirCplusMachine machine;
    CirCplusCode code;
    CirCplusSlot *globals;
    BackEnd back_end;
    CirBuffer diary;
} Trial;

static const CirCplusFunction *function_at(uint32_t index)
{
    return &CIR_ITEMS(fixture.program->functions)[index];
}

// Floats in hexadecimal, so that every bit counts.
static void note_value(Trial *trial, CirCplusKind kind, const CirCplusSlot *slots)
{
    if (kind == CIR_CPLUS_STRING) {
        cir_buffer_format(&trial->diary, "%s ", (const char *)slots);
        return;
    }
    for (uint32_t i = 0; i < cir_cplus_kind_slots(kind); i++) {
        if (kind == CIR_CPLUS_INT || kind == CIR_CPLUS_HANDLE) {
            cir_buffer_format(&trial->diary, "%d ", slots[i].integer);
        } else {
            cir_buffer_format(&trial->diary, "%a ", cir_cplus_printable_float(slots[i].number));
        }
    }
}

static void note_account(Trial *trial)
{
    const CirCplusMachine *machine = &trial->machine;
    cir_buffer_format(&trial->diary, "(%lld left)\n", (long long)machine->budget);
}

static void note_frames(Trial *trial, const CirCplusRun *run)
{
    const uint64_t hash = cir_hash(run->frames, run->frame_count * sizeof *run->frames);
    cir_buffer_format(&trial->diary, "%u frames %llx ", run->frame_count, (unsigned long long)hash);
}

// Nothing but each site's locals is kept of a thread that waits.
static void keep_only_locals(CirCplusRun *run)
{
    CirCplusSlot kept[SMALL_STACK];
    memset(kept, JUNK, sizeof kept);
    uint32_t end = 0;

    for (uint32_t i = 0; i < run->frame_count; i++) {
        const CirCplusFrame *frame = &run->frames[i];
        const CirCplusFunction *function = function_at(frame->function);
        const uint32_t index = CIR_ITEMS(fixture.program->instructions)[frame->instruction].d.bits;
        const CirCplusSite *site = &CIR_ITEMS(function->sites)[index];
        end = frame->base + function->frame_slots;
        assert_true(end <= SMALL_STACK);

        for (uint32_t j = 0; j < site->locals.count; j++) {
            const CirCplusLocal *local = &CIR_ITEMS(function->locals)[CIR_ITEMS(site->locals)[j]];
            const uint32_t slot = frame->base + local->slot;
            memcpy(kept + slot, run->stack + slot,
                   cir_cplus_type_slots(local->type) * sizeof *kept);
        }
    }
    memcpy(run->stack, kept, end * sizeof *kept);
}

static void choose_back_end(Trial *trial, uint32_t turn)
{
    const BackEnd back_end = trial->back_end;
    const bool is_native =
        back_end == NATIVE || back_end == (turn % 2 == 0 ? NATIVE_FIRST : NATIVE_SECOND);
    trial->code.native = is_native ? &fixture.native.hook : NULL;
}

static CirCplusOutcome take_turns(Trial *trial, CirCplusRun *run, uint32_t function)
{
    choose_back_end(trial, 0);
    CirCplusOutcome outcome = cir_cplus_run_call(run, function);

    for (uint32_t turn = 1; outcome == CIR_CPLUS_PAUSED && turn < MOST_TURNS; turn++) {
        cir_buffer_format(&trial->diary, "pause %d %g ", run->is_yield, (double)run->wait_seconds);
        note_frames(trial, run);
        note_account(trial);
        keep_only_locals(run);
        choose_back_end(trial, turn);
        outcome = cir_cplus_run_resume(run);
    }
    return outcome;
}

static void run_function(Trial *trial, uint32_t index, const CirCplusSlot *arguments)
{
    const CirCplusFunction *function = function_at(index);
    CirCplusRun run = {&trial->machine, .code = &trial->code,  .globals = trial->globals,
                       .self = {7, 3},  .tick_seconds = 0.25F, .owner = trial};
    if (!cir_cplus_run_begin(&run, function->frame_slots, 1)) {
        cir_buffer_format(&trial->diary, "refused\n");
        return;
    }

    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const CirCplusLocal *parameter = &CIR_ITEMS(function->locals)[i];
        memmove(run.stack + parameter->slot, arguments + parameter->slot,
                cir_cplus_type_slots(parameter->type) * sizeof *arguments);
    }

    if (take_turns(trial, &run, index) == CIR_CPLUS_FAULTED) {
        CirError error;
        cir_cplus_describe_fault(&run, &error);
        cir_buffer_format(&trial->diary, "%u:%u: %s ", error.place.line, error.place.column,
                          error.message);
        note_frames(trial, &run);
    } else {
        cir_buffer_format(&trial->diary, "gives ");
        note_value(trial, function->result.kind, run.stack);
    }
    note_account(trial);
    cir_cplus_run_end(&run);
}

// Gives back the first argument, and refuses the string "refuse".
static bool call_out(CirCplusRun *run, uint32_t index, CirCplusSlot *arguments)
{
    Trial *trial = run->owner;
    const CirCplusImport *import = &CIR_ITEMS(fixture.program->imports)[index];
    const CirCplusSlot *argument = arguments;

    for (uint32_t i = 0; i < import->arguments.count; i++) {
        const CirCplusKind kind = CIR_ITEMS(import->arguments)[i].kind;
        if (kind == CIR_CPLUS_STRING && strcmp((const char *)argument, "refuse") == 0) {
            return cir_cplus_fault(run, CIR_ERROR_SCRIPT, "refused by the host");
        }
        note_value(trial, kind, argument);
        argument += cir_cplus_kind_slots(kind);
    }

    cir_buffer_format(&trial->diary, "above %u %u ", run->machine->slots_in_use,
                      run->machine->frames_in_use);
    note_account(trial);
    return true;
}

static bool start(CirCplusRun *run, uint32_t function, const CirCplusSlot *arguments)
{
    run_function(run->owner, function, arguments);
    return true;
}

static uint32_t find_function(const char *name)
{
    for (uint32_t i = 0; i < fixture.program->functions.count; i++) {
        if (function_at(i)->name == cir_name_hash(name)) {
            return i;
        }
    }
    fail_msg("no function %s", name);
    return 0;
}

static CirBuffer keep_diary(const char *name, int32_t argument, CirCplusLimits limits,
                            BackEnd back_end)
{
    CirHeap *heap = &fixture.heap;
    Trial trial = {.code = {fixture.program}, .back_end = back_end, .diary = {heap}};
    const size_t size = fixture.program->global_slots * sizeof *trial.globals;
    trial.globals = memset(cir_heap_allocate(heap, size), 0, size);
    const CirCplusHost host = {call_out, start};
    assert_true(cir_cplus_machine_create(&trial.machine, heap, limits, host, NULL));

    const uint64_t runs_before = fixture.native.run_count;
    run_function(&trial, find_function(name), &(CirCplusSlot){argument});
    assert_true(back_end != NATIVE || fixture.native.run_count > runs_before);

    cir_cplus_machine_destroy(&trial.machine);
    cir_heap_free(heap, trial.globals);
    return trial.diary;
}

static void assert_alike(const char *name, int32_t argument, CirCplusLimits limits,
                         const char *expected)
{
    CirBuffer interpreted = keep_diary(name, argument, limits, INTERPRETER);
    assert_contains(cir_buffer_text(&interpreted), expected);

    const bool pauses = strstr(cir_buffer_text(&interpreted), "pause") != NULL;
    for (BackEnd each = NATIVE; each < (pauses ? BACK_END_COUNT : NATIVE + 1); each++) {
        CirBuffer diary = keep_diary(name, argument, limits, each);
        assert_string_equal(cir_buffer_text(&diary), cir_buffer_text(&interpreted));
        cir_buffer_free(&diary);
    }
    cir_buffer_free(&interpreted);
}

CIR_TEST(every_operation_but_the_calls_has_a_template)
{
    for (uint32_t i = 0; i < CIR_OP_COUNT; i++) {
        const bool is_return = strncmp(cir_cplus_operations[i].name, "RETURN", 6) == 0;
        const bool is_control = is_return || (i >= CIR_OP_CALL && i <= CIR_OP_WAIT);
        if ((cir_cplus_c_templates[i] == NULL) != is_control) {
            fail_msg("%s needs a row in templates.c", cir_cplus_operations[i].name);
        }
    }
}

CIR_TEST(values_of_every_type_come_out_the_same)
{
    const int32_t arguments[] = {0, 1, -1, 7, 33, -1000003, INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < CIR_COUNT(arguments); i++) {
        assert_alike("test::numbers", arguments[i], roomy, "numbers done");
        assert_alike("test::memory", arguments[i], roomy, "memory done");
    }
    assert_alike("main", 0, roomy, "gives 70 ");
}

CIR_TEST(a_text_never_becomes_code)
{
    assert_alike("test::text", 0, roomy, "\"); trap(); /* ?\?/ \\ %n \xC3\xA9\n#error");
    assert_null(strstr(cir_buffer_text(&fixture.source), "trap();"));
}

CIR_TEST(each_fault_has_the_same_words_place_and_frames)
{
    const char *const expected[] = {
        "index 9 is out of range for an array of 4",
        "index -1 is out of range for an array of 3",
        "index 3 is out of range for an array of 3",
        "index 4 is out of range for an array of 4",
        "division by zero",
        "division by zero",
        "longer than the limit",
        "nested more than 200 deep",
        "nested more than 200 deep",
        "local variables need more",
        "budget of 100000 steps",
        "refused by the host",
        "index 7 is out of range",
    };
    CirCplusLimits limits = roomy;
    limits.budget = 100000;
    for (size_t i = 0; i < CIR_COUNT(expected); i++) {
        assert_alike("test::fault", (int32_t)i, limits, expected[i]);
    }
}

CIR_TEST(either_back_end_continues_the_other_s_threads)
{
    assert_alike("test::threads", 3, roomy, "threads done");
    assert_alike("test::threads", 0, roomy, "division by zero");
}

// Among these, a new thread spends the last of the budget and its starter goes on without any.
CIR_TEST(the_budget_runs_out_at_the_very_same_step)
{
    for (int64_t budget = 1; budget < 150; budget++) {
        const CirCplusLimits limits = {20, SMALL_STACK, budget};
        assert_alike("test::steps", 0, limits, budget < 100 ? "budget of" : "");
    }
    assert_alike("test::steps", 0, (CirCplusLimits){20, SMALL_STACK, 1000}, "steps done");
}

CIR_TEST(calls_stop_at_the_very_same_depth)
{
    for (uint32_t depth = 1; depth < 20; depth++) {
        const CirCplusLimits limits = {depth, SMALL_STACK};
        assert_alike("test::steps", 0, limits, depth < 5 ? "nested more than" : "");
        assert_alike("test::threads", 3, limits, depth < 5 ? "nested more than" : "");
    }
}

// That many of these calls would take several times the whole C stack.
CIR_TEST(the_deepest_recursion_does_not_overflow_the_c_stack)
{
    const CirCplusLimits limits = {CIR_CPLUS_MAX_DEPTH, SMALL_STACK};
    assert_alike("test::deep", CIR_CPLUS_MAX_DEPTH - 2, limits, "deep done 99998 ");
    assert_alike("test::deep", CIR_CPLUS_MAX_DEPTH - 1, limits, "nested more than 100000 deep");
}

CIR_TEST(code_for_another_program_is_passed_over)
{
    CirCplusProgram *program = (CirCplusProgram *)fixture.program;
    const uint64_t runs_before = fixture.native.run_count;
    program->stamp++;
    CirBuffer diary = keep_diary("main", 0, roomy, NATIVE_FIRST);
    program->stamp--;

    assert_contains(cir_buffer_text(&diary), "gives 70 ");
    assert_int_equal(fixture.native.run_count, runs_before);
    cir_buffer_free(&diary);
}

CIR_TEST(a_library_that_is_cut_off_is_refused)
{
    CirCplusNativeCode native = {0};
    CirError error;
    assert_false(cir_cplus_native_load(&native, fixture.library.bytes, 0, &error));
    assert_false(
        cir_cplus_native_load(&native, fixture.library.bytes, fixture.library.size / 2, &error));
    assert_false(cir_cplus_native_fits(&native, fixture.program));
}

static int build_script(void **state)
{
    (void)state;
    CirBuffer text = {&fixture.heap};
    assert_true(cir_file_read(CIR_TEST_SOURCE_DIR "/tests/unit/cplus/native.cplus", &text, NULL));
    fixture.compiler = cir_test_cplus_create();
    fixture.program = cir_test_cplus_compile(fixture.compiler, cir_buffer_text(&text));
    cir_buffer_free(&text);

    fixture.source.heap = &fixture.heap;
    fixture.library.heap = &fixture.heap;
    cir_cplus_translate(fixture.program, &fixture.source);

    CirPath folder;
    CirError error = {0};
    assert_true(cir_scratch_folder_make(&folder, NULL));
    const CirCplusToolchainDesc desc = {fixture.program, &fixture.source, folder.text};
    const bool is_loaded =
        cir_cplus_build_library(&desc, &fixture.library, &error) &&
        cir_cplus_native_load(&fixture.native, fixture.library.bytes, fixture.library.size, &error);
    cir_scratch_folder_remove(&folder);
    if (!is_loaded) {
        fail_msg("%s", error.message);
    }
    return 0;
}

static int free_script(void **state)
{
    (void)state;
    cir_cplus_native_unload(&fixture.native);
    cir_buffer_free(&fixture.source);
    cir_buffer_free(&fixture.library);
    cir_test_cplus_destroy(fixture.compiler);
    return 0;
}

int native_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operation_but_the_calls_has_a_template),
        cmocka_unit_test(values_of_every_type_come_out_the_same),
        cmocka_unit_test(a_text_never_becomes_code),
        cmocka_unit_test(each_fault_has_the_same_words_place_and_frames),
        cmocka_unit_test(either_back_end_continues_the_other_s_threads),
        cmocka_unit_test(the_budget_runs_out_at_the_very_same_step),
        cmocka_unit_test(calls_stop_at_the_very_same_depth),
        cmocka_unit_test(the_deepest_recursion_does_not_overflow_the_c_stack),
        cmocka_unit_test(code_for_another_program_is_passed_over),
        cmocka_unit_test(a_library_that_is_cut_off_is_refused),
    };
    return cmocka_run_group_tests(tests, build_script, free_script);
}
