// The scheduler, events, faults and limits.
#include "stage.h"

#include "base/path.h"
#include "cirrate/worlds.h"

#include <string.h>

static CirEntity add_actor(CirTestStage *stage, const char *name, const char *script)
{
    const CirEntity entity = cir_entity_create(stage->context, name, CIR_NO_ENTITY);
    assert_non_null(cir_cplus_instance_add(stage->runtime, entity, cir_name(script)));
    return entity;
}

static uint32_t count_ticks_until_speech(CirTestStage *stage)
{
    uint32_t count = 1;
    while (cir_test_stage_tick(stage, 1)[0] == '\0' && count < 1000) {
        count++;
    }
    return count;
}

CIR_TEST(threads_resume_in_the_order_that_they_began)
{
    CirTestStage *stage = cir_test_stage_create(NULL);

    // `outer` begins before `inner`, though it pauses after it.
    const char *text = "thread void say(string word, int times) {\n"
                       "    while (times-- > 0) { test::say(word); yield(); }\n"
                       "}\n"
                       "thread void outer() { start say(\"inner\", 3); say(\"outer\", 2); }\n"
                       "thread int main() {\n"
                       "    start outer();\n"
                       "    yield();\n"
                       "    start say(\"late\", 2);\n"
                       "    say(\"main\", 2);\n"
                       "    return 7;\n"
                       "}\n";
    assert_string_equal(cir_test_stage_start(stage, text), "inner outer ");
    assert_string_equal(cir_test_stage_tick(stage, 1), "late main outer inner ");
    assert_int_equal(cir_cplus_thread_count(stage->runtime), 4);
    assert_string_equal(cir_test_stage_tick(stage, 1), "main inner late ");
    assert_int_equal(cir_cplus_main_result(stage->runtime), 0);

    assert_string_equal(cir_test_stage_tick(stage, 1), "");
    assert_int_equal(cir_cplus_main_result(stage->runtime), 7);
    assert_int_equal(cir_cplus_thread_count(stage->runtime), 0);
    cir_test_stage_destroy(stage);
}

CIR_TEST(a_wait_takes_whole_ticks_of_its_world)
{
    static const struct {
        const char *seconds;
        float time_scale;
        uint32_t ticks;
    } cases[] = {
        {"1", 1, 60},     {"0.5", 1, 30}, {"0.1", 1, 6},       {"0.105", 1, 7},
        {"0", 1, 1},      {"-3", 1, 1},   {"0.0 / 0.0", 1, 1}, {"3 * tick_seconds()", 1, 3},
        {"1", 0.5F, 120}, {"1", 4, 15},   {"0.7", 0.7F, 60},   {"0", 0.01F, 1},
    };

    CirTestStage *stage = cir_test_stage_create(NULL);
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        cir_world_set_time_scale(stage->context, cir_world_main(stage->context),
                                 cases[i].time_scale);
        const CirPath text = cir_path_format("thread void main() { wait(%s); test::say(\"now\"); }",
                                             cases[i].seconds);
        cir_test_stage_start(stage, text.text);
        assert_int_equal(count_ticks_until_speech(stage), cases[i].ticks);
    }
    cir_test_stage_destroy(stage);
}

CIR_TEST(a_thread_follows_its_entity_into_a_paused_world)
{
    CirTestStage *stage = cir_test_stage_create(NULL);
    CirContext *context = stage->context;
    cir_test_stage_start(stage, "thread void spin() { yield(); yield(); test::say(\"spun\"); }\n"
                                "thread void main() {\n"
                                "    start spin();\n"
                                "    wait(0.1);\n"
                                "    test::say((string)entity.count());\n"
                                "    test::say((string)tick_seconds());\n"
                                "}\n");
    cir_test_stage_tick(stage, 1);

    const CirWorldId other = cir_world_create(context);
    cir_entity_create(context, "", CIR_NO_ENTITY);
    cir_entity_create(context, "", CIR_NO_ENTITY);
    cir_entity_set_world(context, stage->entity, other);
    cir_world_set_paused(context, other, true);
    assert_string_equal(cir_test_stage_tick(stage, 20), "");

    // It has five ticks of its wait left, and counts the entities of its own world.
    cir_world_set_paused(context, other, false);
    cir_world_set_time_scale(context, other, 3);
    assert_string_equal(cir_test_stage_tick(stage, 1), "spun ");
    assert_string_equal(cir_test_stage_tick(stage, 1), "1 0.05 ");
    assert_true(cir_entity_equals(cir_world_current(context), cir_world_main(context)));
    cir_test_stage_destroy(stage);
}

CIR_TEST(threads_end_with_their_entity)
{
    CirTestStage *stage = cir_test_stage_create(NULL);
    cir_test_stage_start(stage, "thread void hum() { for (;;) { yield(); test::say(\"hum\"); } }\n"
                                "event void engine::destroy() { test::say(\"gone\"); }\n"
                                "thread void main() {\n"
                                "    start hum();\n"
                                "    yield();\n"
                                "    self.destroy();\n"
                                "    start hum();\n"
                                "    test::say(\"bye\");\n"
                                "    yield();\n"
                                "    test::say(\"never\");\n"
                                "}\n");
    assert_string_equal(cir_test_stage_tick(stage, 3), "bye ");
    assert_int_equal(cir_cplus_thread_count(stage->runtime), 0);

    assert_string_equal(cir_test_stage_send(stage, CIR_NO_ENTITY, "engine::destroy"), "");
    assert_string_equal(cir_test_stage_send(stage, stage->entity, "engine::destroy"), "gone ");
    cir_test_stage_destroy(stage);
}

static CirTestStage *doomed_stage;

static void remove_the_actor(CirContext *context)
{
    (void)context;
    CirCplusInstance *instance = cir_cplus_instance_of(doomed_stage->runtime, doomed_stage->entity);
    if (instance != NULL) {
        cir_cplus_instance_remove(doomed_stage->runtime, instance);
    }
}

CIR_TEST(an_instance_may_be_removed_while_it_runs)
{
    CirTestStage *stage =
        cir_test_stage_create(&(CirCplusRuntimeDesc){.before_event = remove_the_actor});
    doomed_stage = stage;
    cir_test_stage_start(stage, "string word = \"kept\";\n"
                                "thread void rest() { wait(9); }\n"
                                "thread void main() {\n"
                                "    start rest();\n"
                                "    yield();\n"
                                "    test::say(\"removed\");\n"
                                "    start rest();\n"
                                "    test::say(word);\n"
                                "    yield();\n"
                                "    test::say(\"never\");\n"
                                "}\n");
    assert_string_equal(cir_test_stage_tick(stage, 1), "removed kept ");
    assert_int_equal(cir_cplus_thread_count(stage->runtime), 0);
    assert_string_equal(cir_test_stage_tick(stage, 3), "");
    cir_test_stage_destroy(stage);
}

CIR_TEST(an_event_reaches_the_oldest_first_or_only_its_target)
{
    CirTestStage *stage = cir_test_stage_create(NULL);
    cir_test_stage_edit_file(stage, "bell.cplus",
                             "event thread void bell::ring(float loudness) {\n"
                             "    test::say(self.name() + (string)(loudness / 2));\n"
                             "    yield();\n"
                             "    test::say(self.name());\n"
                             "}\n");
    add_actor(stage, "b", "bell.cplus");
    add_actor(stage, "a", "bell.cplus");

    const char *text = "void main() { bell::ring(1); entity.find(\"a\").bell::ring(3); }";
    assert_string_equal(cir_test_stage_start(stage, text), "b0.5 a0.5 a1.5 ");
    assert_string_equal(cir_test_stage_tick(stage, 1), "b a a ");

    cir_test_stage_start(stage, "void main() { bell::ring(\"loud\"); }");
    assert_contains(cir_test_stage_take_diagnostic(stage).message, "float loudness");
    cir_test_stage_start(stage, "void main() { bell::ring(1, 2); }");
    assert_int_equal(cir_test_stage_take_diagnostic(stage).code, CIR_ERROR_TYPE);
    cir_test_stage_start(stage, "void main() { entity.find(\"nobody\").bell::ring(1); }");
    assert_int_equal(cir_test_stage_take_diagnostic(stage).code, CIR_ERROR_HANDLE);
    cir_test_stage_destroy(stage);
}

CIR_TEST(a_fault_ends_only_its_own_thread_and_is_reported_once)
{
    CirTestStage *stage = cir_test_stage_create(NULL);
    const char *text = "int items[2];\n"
                       "thread void overrun(int index) { items[index] = 1; test::say(\"no\"); }\n"
                       "event void bad::news(int zero) { test::say((string)(1 / zero)); }\n"
                       "thread void main() {\n"
                       "    for (int i = 2; i < 50; i++) start overrun(i);\n"
                       "    test::say(\"started\");\n"
                       "    yield();\n"
                       "    bad::news(0);\n"
                       "    test::say(\"sent\");\n"
                       "}\n";
    assert_string_equal(cir_test_stage_start(stage, text), "started ");
    assert_int_equal(cir_test_stage_take_diagnostic(stage).place.line, 2);
    assert_int_equal(cir_cplus_thread_count(stage->runtime), 1);

    assert_string_equal(cir_test_stage_tick(stage, 1), "sent ");
    assert_int_equal(cir_test_stage_take_diagnostic(stage).place.line, 3);
    assert_int_equal(cir_cplus_failure(stage->runtime)->place.line, 3);

    cir_cplus_forgive(stage->runtime);
    assert_null(cir_cplus_failure(stage->runtime));
    cir_test_stage_destroy(stage);
}

CIR_TEST(a_runaway_spares_its_caller_and_its_neighbours)
{
    CirTestStage *stage = cir_test_stage_create(NULL);
    const char *text = "thread void spin(int later) { if (later) yield(); for (;;) {} }\n"
                       "thread void count() { yield(); for (int i = 0; i < 90000; i++) {}\n"
                       "    test::say(\"counted\"); }\n"
                       "void main() {\n"
                       "    start spin(1);\n"
                       "    start spin(0);\n"
                       "    start count();\n"
                       "    start count();\n"
                       "}\n";
    cir_test_stage_start(stage, text);
    assert_string_equal(cir_test_stage_tick(stage, 1), "counted counted ");
    assert_int_equal(cir_test_stage_take_diagnostic(stage).code, CIR_ERROR_LIMIT);

    // One that keeps starting runaways is a runaway itself.
    cir_test_stage_start(stage, "thread void spin() { for (;;) {} }\n"
                                "void main() { for (;;) start spin(); }\n");
    assert_int_equal(stage->game->diagnostics->kept_count, 2);
    assert_int_equal(cir_cplus_failure(stage->runtime)->place.line, 2);
    stage->game->diagnostics->kept_count = 0;

    cir_test_stage_start(stage, "thread void again() { start again(); }\n"
                                "void main() { start again(); }\n");
    assert_contains(cir_test_stage_take_diagnostic(stage).message, "nested");
    cir_test_stage_destroy(stage);
}

CIR_TEST(threads_and_their_memory_are_limited)
{
    CirTestStage *stage =
        cir_test_stage_create(&(CirCplusRuntimeDesc){.max_threads = 10, .max_thread_bytes = 4096});
    cir_test_stage_start(stage, "thread void rest() { wait(1); }\n"
                                "void main() { for (;;) start rest(); }\n");
    CirError error = cir_test_stage_take_diagnostic(stage);
    assert_int_equal(error.code, CIR_ERROR_LIMIT);
    assert_int_equal(error.place.line, 2);
    assert_int_equal(cir_cplus_thread_count(stage->runtime), 10);

    // The threads of the instance that this replaces count no longer.
    cir_test_stage_start(stage, "thread void hoard() { int items[300]; wait(1); items[0]++; }\n"
                                "void main() { for (int i = 0; i < 5; i++) start hoard(); }\n");
    error = cir_test_stage_take_diagnostic(stage);
    assert_int_equal(error.code, CIR_ERROR_LIMIT);
    assert_int_equal(error.place.line, 1);
    assert_int_equal(cir_cplus_thread_count(stage->runtime), 3);
    cir_test_stage_destroy(stage);
}

CIR_TEST(a_waiting_thread_takes_under_a_kibibyte)
{
    CirTestStage *stage = cir_test_stage_create(NULL);
    cir_test_stage_start(stage,
                         "thread void rest(string why, float seconds) { wait(seconds); }\n"
                         "thread void guard(int number) {\n"
                         "    string name = \"guard \" + (string)number;\n"
                         "    rest(name, 100);\n"
                         "    print(name, name, name, name, name); // A large frame.\n"
                         "}\n"
                         "event void all::go() { for (int i = 0; i < 2000; i++) guard(i); }\n"
                         "void main() {}\n");

    const size_t before = stage->game->heap.live_bytes;
    cir_test_stage_send(stage, CIR_NO_ENTITY, "all::go");
    assert_int_equal(cir_cplus_thread_count(stage->runtime), 2000);
    assert_in_range(stage->game->heap.live_bytes - before, 2000 * 512, 2000 * 1024);
    cir_test_stage_destroy(stage);
}

CIR_TEST(a_steady_game_allocates_nothing)
{
    CirTestStage *stage = cir_test_stage_create(NULL);
    cir_test_stage_start(stage,
                         "thread void dive(int depth) { yield(); if (depth) dive(depth - 1); }\n"
                         "event thread void prop::wake() { dive(3); wait(1); }\n"
                         "thread void main() {\n"
                         "    for (int i = 0;; i++) { start dive(i % 4); yield(); }\n"
                         "}\n");

    CirBuffer bytes = {.heap = &stage->game->heap};
    size_t allocation_count = 0;
    for (uint32_t i = 0; i < 120; i++) {
        allocation_count = i == 60 ? stage->game->heap.allocation_count : allocation_count;
        const CirEntity prop = add_actor(stage, "", CIR_TEST_SCRIPT);
        cir_test_stage_send(stage, prop, "prop::wake");
        cir_test_stage_tick(stage, 1);
        cir_test_stage_save(stage, &bytes);
        if (i % 10 == 0) {
            cir_test_stage_restore(stage, &bytes);
        }
        cir_cplus_instance_remove(stage->runtime, cir_cplus_instance_of(stage->runtime, prop));
        cir_entity_destroy(stage->context, prop);
    }

    assert_int_equal(stage->game->heap.allocation_count, allocation_count);
    cir_buffer_free(&bytes);
    cir_test_stage_destroy(stage);
}

static void double_the_first_local(void *data, const CirCplusThreadView *thread)
{
    *(float *)data = thread->seconds_left;
    const CirCplusFrame *frame = &thread->frames[thread->frame_count - 1];
    const CirCplusFunction *function = &CIR_ITEMS(thread->program->functions)[frame->function];
    thread->stack[frame->base + CIR_ITEMS(function->locals)[0].slot].integer *= 2;
}

CIR_TEST(a_visitor_may_change_a_waiting_thread)
{
    CirTestStage *stage = cir_test_stage_create(NULL);
    cir_test_stage_start(stage,
                         "thread void tell(int value) { wait(1); test::say((string)value); }\n"
                         "thread void main() { int unused = 5; tell(21); }\n");
    cir_test_stage_tick(stage, 15);

    float seconds_left = 0;
    cir_cplus_visit_threads(stage->runtime, double_the_first_local, &seconds_left);
    assert_float_equal(seconds_left, 0.75F, 1e-6F);
    assert_string_equal(cir_test_stage_tick(stage, 45), "42 ");
    cir_test_stage_destroy(stage);
}

int threads_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_resume_in_the_order_that_they_began),
        cmocka_unit_test(a_wait_takes_whole_ticks_of_its_world),
        cmocka_unit_test(a_thread_follows_its_entity_into_a_paused_world),
        cmocka_unit_test(threads_end_with_their_entity),
        cmocka_unit_test(an_instance_may_be_removed_while_it_runs),
        cmocka_unit_test(an_event_reaches_the_oldest_first_or_only_its_target),
        cmocka_unit_test(a_fault_ends_only_its_own_thread_and_is_reported_once),
        cmocka_unit_test(a_runaway_spares_its_caller_and_its_neighbours),
        cmocka_unit_test(threads_and_their_memory_are_limited),
        cmocka_unit_test(a_waiting_thread_takes_under_a_kibibyte),
        cmocka_unit_test(a_steady_game_allocates_nothing),
        cmocka_unit_test(a_visitor_may_change_a_waiting_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
