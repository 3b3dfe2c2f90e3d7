// Saves of waiting threads: the same from every back end, listed by name, and checked when read.
#include "stage.h"

#include "compile/cplus/native/toolchain.h"
#include "compile/cplus/native/translate.h"
#include "platform/files.h"
#include "script/cplus/native/code.h"
#include "world/state.h"
#include "world/state_stream.h"

#include <string.h>

enum {
    TICKS = 36, // By which all the errands are done.
    BUSY_TICK = 3,
};

static CirHeap heap;
static CirBuffer errands = {.heap = &heap};

// What a run that is never interrupted says in each tick, and its state after that.
static CirPath speeches[TICKS + 1];
static CirBuffer states[TICKS + 1];

static int run_errands(__attribute__((unused)) void **unused_state)
{
    assert_true(cir_file_read(CIR_TEST_SOURCE_DIR "/tests/unit/cplus/errands.cplus", &errands,
                              &(CirError){0}));

    CirTestStage *stage = cir_test_stage_create(NULL);
    cir_test_stage_start(stage, cir_buffer_text(&errands));
    for (uint32_t tick = 0; tick <= TICKS; tick++) {
        speeches[tick] = cir_path_format("%s", cir_test_stage_tick(stage, tick > 0));
        states[tick] = (CirBuffer){.heap = &heap};
        cir_test_stage_save(stage, &states[tick]);
    }

    assert_int_equal(cir_cplus_thread_count(stage->runtime), 0);
    cir_test_stage_destroy(stage);
    return 0;
}

static int forget_errands(__attribute__((unused)) void **unused_state)
{
    for (uint32_t tick = 0; tick <= TICKS; tick++) {
        cir_buffer_free(&states[tick]);
    }
    cir_buffer_free(&errands);
    return 0;
}

static CirTestStage *stage_with_errands(bool is_plain)
{
    CirTestStage *stage = cir_test_stage_create(NULL);
    stage->is_plain = is_plain;
    cir_test_stage_edit(stage, cir_buffer_text(&errands));
    return stage;
}

CIR_TEST(the_errands_come_out_as_worked_by_hand)
{
    CirPath all = {""};
    for (uint32_t tick = 0; tick <= TICKS; tick++) {
        all = cir_path_format("%s%s", all.text, speeches[tick].text);
    }

    const char *const parts[] = {
        "fibonacci 5157 ",
        "total=106 ",
        "hidden=42 ",
        "nothing=nan ",
        "either=5 ",
        "sweep=9 ",
        "actor:begun:long first name=4 ",
    };
    for (uint32_t i = 0; i < CIR_COUNT(parts); i++) {
        assert_contains(all.text, parts[i]);
    }
}

static void assert_state(CirTestStage *stage, uint32_t tick, CirBuffer *bytes)
{
    cir_test_stage_save(stage, bytes);
    assert_int_equal(bytes->size, states[tick].size);
    assert_memory_equal(bytes->bytes, states[tick].bytes, bytes->size);
}

// `from` plays on, and `to` finishes the game from its save of each tick.
static void resume_every_tick(CirTestStage *from, CirTestStage *to)
{
    CirBuffer save = {.heap = &heap};
    CirBuffer bytes = {.heap = &heap};
    cir_cplus_clear(from->runtime);
    CirCplusInstance *instance =
        cir_cplus_instance_add(from->runtime, from->entity, cir_name(CIR_TEST_SCRIPT));
    assert_true(cir_cplus_call_main(from->runtime, instance, &(CirError){0}));

    for (uint32_t saved = 0; saved < TICKS; saved++) {
        assert_state(from, saved, &save);
        cir_test_stage_restore(to, &save);
        for (uint32_t tick = saved + 1; tick <= TICKS; tick++) {
            assert_string_equal(cir_test_stage_tick(to, 1), speeches[tick].text);
            assert_state(to, tick, &bytes);
        }
        assert_int_equal(cir_cplus_main_result(to->runtime), 15);
        assert_string_equal(cir_test_stage_tick(from, 1), speeches[saved + 1].text);
    }
    cir_buffer_free(&save);
    cir_buffer_free(&bytes);
}

static void make_native(void *data, CirName script, CirCplusCode *code)
{
    (void)script;
    CirCplusNativeCode *native = data;
    CirBuffer source = {.heap = &heap};
    CirBuffer library = {.heap = &heap};
    cir_cplus_translate(code->program, &source);

    CirTestProject *project = cir_test_project_create(NULL);
    const CirCplusToolchainDesc desc = {
        .program = code->program, .source = &source, .folder = project->folder.text};
    CirError error;
    if (!cir_cplus_build_library(&desc, &library, &error) ||
        !cir_cplus_native_load(native, library.bytes, library.size, &error)) {
        fail_msg("%s", error.message);
    }

    code->native = &native->hook;
    cir_test_project_destroy(project);
    cir_buffer_free(&source);
    cir_buffer_free(&library);
}

CIR_TEST(a_save_of_every_tick_goes_on_in_each_other_back_end)
{
    CirTestStage *stages[] = {stage_with_errands(false), stage_with_errands(true),
                              stage_with_errands(false)};
    CirCplusNativeCode native = {0};
    cir_cplus_visit_scripts(stages[2]->runtime, make_native, &native);

    for (uint32_t from = 0; from < CIR_COUNT(stages); from++) {
        for (uint32_t to = 0; to < CIR_COUNT(stages); to++) {
            if (from != to) {
                resume_every_tick(stages[from], stages[to]);
            }
        }
    }

    assert_true(native.run_count > TICKS * TICKS);
    for (uint32_t i = 0; i < CIR_COUNT(stages); i++) {
        cir_test_stage_destroy(stages[i]);
    }
    cir_cplus_native_unload(&native);
}

// As lines of `path = value`.
static bool list(CirTestStage *stage, CirStateReader reader, CirBuffer *text)
{
    CirStateLister lister = {{.heap = &heap}, &stage->game->world->entities};
    const bool is_listed = cir_cplus_list(&reader, &lister, &(CirError){0});

    cir_buffer_clear(text);
    const char *path = cir_buffer_text(&lister.entries);
    for (const char *end = path + lister.entries.size; path < end;) {
        const char *value = path + strlen(path) + 1;
        cir_buffer_format(text, "%s = %s\n", path, value);
        path = value + strlen(value) + 1;
    }
    cir_buffer_free(&lister.entries);
    return is_listed;
}

CIR_TEST(a_save_lists_threads_by_their_names)
{
    CirTestStage *stage = cir_test_stage_create(NULL);
    CirBuffer text = {.heap = &heap};
    assert_true(list(stage, cir_state_reader_of(&states[1]), &text));

    const char *const lines[] = {
        "actor[1].cplus.globals.totals[0][2] = 1\n",
        "actor[1].cplus.globals.diary = \"begun\"\n",
        "actor[1].cplus.threads[2].calls[0] = count_up, at add_slowly (site 1)\n",
        "actor[1].cplus.threads[2].calls[0].counts[0] = 1\n",
        "actor[1].cplus.threads[2].calls[1].sum = &calls[0].counts[0]\n",
        "actor[1].cplus.threads[3].calls[1].value = &calls[0].at.y\n",
        "actor[1].cplus.threads[4].calls[0].sum = &globals.totals[0][2]\n",
        "actor[1].cplus.threads[5].calls[0].where = vector(4, 0, 0)\n",
        "actor[1].cplus.threads[5].ticks_left = 3\n",
    };
    for (uint32_t i = 0; i < CIR_COUNT(lines); i++) {
        assert_contains(cir_buffer_text(&text), lines[i]);
    }
    cir_buffer_free(&text);
    cir_test_stage_destroy(stage);
}

// From a copy of exactly that size, so that the sanitiser sees an overread.
static bool try_restore(CirTestStage *stage, const uint8_t *bytes, size_t size)
{
    uint8_t *copy = cir_heap_allocate(&heap, size);
    memcpy(copy, bytes, size);

    CirError error = {0};
    const bool is_restored =
        cir_cplus_restore(stage->runtime, &(CirStateReader){copy, size}, &error);
    assert_true(is_restored || error.code != CIR_OK);
    assert_true(is_restored || cir_cplus_thread_count(stage->runtime) == 0);
    cir_heap_free(&heap, copy);
    return is_restored;
}

CIR_TEST(a_save_that_is_cut_or_damaged_is_refused_or_runs_safely)
{
    CirTestStage *stage = stage_with_errands(false);
    CirBuffer *state = &states[BUSY_TICK];
    for (size_t size = 0; size < state->size; size++) {
        assert_false(try_restore(stage, state->bytes, size));
    }

    CirBuffer text = {.heap = &heap};
    CirRandom random = {3};
    uint32_t accepted = 0;
    for (size_t i = 0; i < state->size; i++) {
        const uint8_t kept = state->bytes[i];
        state->bytes[i] ^= (uint8_t)(1U << cir_random_up_to(&random, 7));
        if (try_restore(stage, state->bytes, state->size)) {
            accepted++;
            cir_test_stage_tick(stage, 2);
            assert_true(i % 8 != 0 || list(stage, cir_state_reader_of(state), &text));
        }
        state->bytes[i] = kept;
    }

    assert_in_range(accepted, 1, state->size - 1);
    stage->game->diagnostics->kept_count = 0;
    cir_buffer_free(&text);
    cir_test_stage_destroy(stage);
}

CIR_TEST(a_save_of_a_missing_script_or_a_later_format_says_so)
{
    CirTestStage *stage = cir_test_stage_create(NULL);
    CirError error;
    CirStateReader reader = cir_state_reader_of(&states[0]);
    assert_false(cir_cplus_restore(stage->runtime, &reader, &error));
    assert_contains(error.message, CIR_TEST_SCRIPT);

    const uint8_t later[] = {2, 0, 0, 0};
    assert_false(cir_cplus_restore(stage->runtime, &(CirStateReader){later, sizeof later}, &error));
    assert_int_equal(error.code, CIR_ERROR_UNSUPPORTED);
    cir_test_stage_destroy(stage);
}

CIR_TEST(an_edit_and_a_restore_report_each_failed_allocation)
{
    CirTestCplus *compiler = cir_test_cplus_create();
    const CirCplusProgram *program = cir_test_cplus_compile(compiler, cir_buffer_text(&errands));
    const CirCplusProgram *edited =
        cir_test_cplus_compile(compiler, "thread int later(int value) { yield(); return value; }");
    const CirName script = cir_name(CIR_TEST_SCRIPT);

    bool has_succeeded = false;
    for (size_t nth = 1; !has_succeeded; nth++) {
        CirTestStage *stage = cir_test_stage_create(NULL);
        CirHeap *game_heap = &stage->game->heap;
        game_heap->fail_at = game_heap->allocation_count + nth;

        CirError error = {0};
        CirStateReader reader = cir_state_reader_of(&states[BUSY_TICK]);
        const bool is_done = cir_cplus_set_program(stage->runtime, script, program, &error) &&
                             cir_cplus_restore(stage->runtime, &reader, &error) &&
                             cir_cplus_set_program(stage->runtime, script, edited, &error);
        assert_true(is_done || error.code == CIR_ERROR_MEMORY);

        has_succeeded = game_heap->allocation_count < game_heap->fail_at;
        game_heap->fail_at = 0;
        cir_test_stage_tick(stage, 2);
        cir_test_stage_destroy(stage);
    }
    cir_test_cplus_destroy(compiler);
}

int thread_save_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_errands_come_out_as_worked_by_hand),
        cmocka_unit_test(a_save_of_every_tick_goes_on_in_each_other_back_end),
        cmocka_unit_test(a_save_lists_threads_by_their_names),
        cmocka_unit_test(a_save_that_is_cut_or_damaged_is_refused_or_runs_safely),
        cmocka_unit_test(a_save_of_a_missing_script_or_a_later_format_says_so),
        cmocka_unit_test(an_edit_and_a_restore_report_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, run_errands, forget_errands);
}
