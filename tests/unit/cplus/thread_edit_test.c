// What an edit does to globals and to waiting threads, and a rewind or a load across one.
#include "stage.h"

#include "base/path.h"
#include "world/random.h"

#include <stdlib.h>
#include <string.h>

#define SAY "void say(int value) { test::say((string)value); }\n"

typedef struct Edit {
    const char *before;
    uint32_t ticks;
    const char *after;
    const char *said; // In the next second.
} Edit;

// Each `main` has these functions before it. `era` tells which code is running.
static CirPath with_helpers(const char *era, const char *main)
{
    return cir_path_format(SAY "void era() { test::say(\"%s\"); }\n"
                               "thread int slowly(int value) { yield(); yield(); return value; }\n"
                               "thread void bump(int &value) { yield(); yield(); value++; }\n"
                               "%s\n",
                           era, main);
}

static void check_edits(const Edit *edits, uint32_t count)
{
    CirTestStage *stage = cir_test_stage_create(NULL);
    for (uint32_t round = 0; round < 2 * count; round++) {
        const uint32_t i = round / 2;
        stage->is_plain = round % 2;
        cir_test_stage_start(stage, with_helpers("old", edits[i].before).text);
        cir_test_stage_tick(stage, edits[i].ticks);
        cir_test_stage_edit(stage, with_helpers("new", edits[i].after).text);

        const char *said = cir_test_stage_tick(stage, 60);
        if (strcmp(said, edits[i].said) != 0) {
            fail_msg("%s\nsaid \"%s\", not \"%s\"", edits[i].after, said, edits[i].said);
        }
    }
    cir_test_stage_destroy(stage);
}

#define MAIN(body) "thread void main() { " body " }"

CIR_TEST(a_thread_finds_its_place_in_the_new_code)
{
    static const Edit edits[] = {
        // Nothing, or only another function, has changed.
        {MAIN("yield(); say(1); yield(); say(2); era();"), 1,
         "thread void first() { yield(); }" MAIN("yield(); say(1); yield(); say(2); era();"),
         "2 new "},

        // Its wait has, and the time that is left is kept.
        {MAIN("wait(0.5); era();"), 1, MAIN("wait(20); era();"), "new "},
        {MAIN("yield(); era();"), 0, MAIN("wait(20); era();"), "new "},
        {MAIN("say(1); wait(0.1); say(2); wait(0.2); say(3); era();"), 7,
         MAIN("say(1); wait(0.2); say(2); wait(0.3); say(3); era();"), "3 new "},

        // One is added before it, or after.
        {MAIN("say(1); wait(0.1); say(2); era();"), 1,
         MAIN("wait(0.1); say(1); wait(0.1); say(2); era();"), "2 new "},
        {MAIN("say(1); wait(0.1); say(2); era();"), 1,
         MAIN("say(1); wait(9); wait(0.1); say(2); era();"), "2 new "},
        {MAIN("say(1); yield(); say(2); era();"), 0,
         MAIN("say(1); yield(); say(5); yield(); say(2); era();"), "2 new "},
        {MAIN("yield(); say(1); yield(); say(2); yield(); era();"), 1,
         MAIN("yield(); say(0); yield(); say(1); yield(); say(2); yield(); era();"), "2 new "},
        {MAIN("yield(); say(1); era();"), 0, MAIN("yield(); say(1); yield(); say(2); era();"),
         "1 2 new "},

        // All around it has changed, but it is the only one.
        {MAIN("say(1); wait(0.1); say(2);"), 1, MAIN("if (true) { wait(0.2); era(); }"), "new "},

        // It has gone, so the thread moves at the next.
        {MAIN("say(1); wait(0.1); era(); wait(0.2); era();"), 1,
         MAIN("say(1); era(); wait(0.2); era();"), "old new "},
        {"int n;" MAIN("for (;;) { n += slowly(5); era(); wait(0.5); say(n); }"), 1,
         "int first; int n;" MAIN("for (;;) { n += 5; era(); wait(0.5); say(-n); }"),
         "old -5 new "},

        // It has gone, or could be either of two.
        {MAIN("yield(); era();"), 0, MAIN("say(1); yield(); say(2); yield(); say(3);"), "old "},
        {MAIN("say(slowly(4)); era();"), 1, MAIN("say(4); era();"), "4 old "},
        {MAIN("yield(); era();"), 0, "", "old "},
    };
    check_edits(edits, CIR_COUNT(edits));
}

CIR_TEST(locals_are_carried_over_by_name)
{
    static const Edit edits[] = {
        {MAIN("int a = 1; int b = 2; a += 10; yield(); say(a); say(b);"), 0,
         MAIN("int b = 0; int c = 3; int d; int a = 0; yield(); say(a); say(b); say(c); say(d);"),
         "11 2 3 0 "},
        {MAIN("int a = 3; int gone = 4; yield();"), 0,
         MAIN("float a = 0; yield(); test::say((string)(a / 2));"), "1.5 "},
        {MAIN("int a[2][2]; a[1][1] = 5; yield();"), 0,
         MAIN("int a[3][3]; yield(); say(a[1][1]); say(a[1][0]); say(a[2][2]);"), "5 0 0 "},
        {MAIN("int a = 1; { int a = 2; yield(); say(a); } say(a);"), 0,
         MAIN("int a = 0; { int a = 0; yield(); say(a); } say(a); era();"), "2 1 new "},
        {MAIN("int a = 5; say(a * 2 + slowly(1));"), 1,
         MAIN("int b; int a = 0; say(a * 2 + slowly(1)); era();"), "11 new "},

        // A reference follows its variable, wherever that now lies.
        {MAIN("int a[3]; bump(a[2]);"), 1,
         MAIN("int z[9]; int a[4]; bump(a[0]); say(a[2]); era();"), "1 new "},
        {"int grid[2][2];" MAIN("bump(grid[1][1]);"), 1,
         "int first; int grid[2][5];" MAIN("bump(first); say(grid[1][1]); era();"), "1 new "},

        // These do not fit.
        {MAIN("int a[3]; bump(a[2]); era();"), 1, MAIN("int a[2]; bump(a[1]); era();"), "old "},
        {MAIN("int a = 1; yield(); era();"), 0, MAIN("string a; yield(); test::say(a);"), "old "},
        {MAIN("yield(); era();"), 0, MAIN("int a = entity.count(); yield(); say(a);"), "old "},
        {MAIN("for (int i = 0; i < 2; i++) yield(); era();"), 1,
         MAIN("for (int k = 0; k < 2; k++) yield(); era();"), "old "},
        {MAIN("int a = 5; say(a * 2 + slowly(1)); era();"), 1,
         MAIN("int a = 5; say(slowly(1)); era();"), "11 old "},
    };
    check_edits(edits, CIR_COUNT(edits));
}

#define WAITING MAIN("yield(); era();"), 0
#define WITH_N(rest) MAIN("int n = entity.count(); " rest)

CIR_TEST(a_local_is_in_the_way_only_if_its_value_will_be_read)
{
    static const Edit edits[] = {
        {WAITING, WITH_N("say(n); yield(); era();"), "new "},
        {WAITING, WITH_N("wait(n); era();"), "new "},
        {WAITING, WITH_N("yield(); n = 4; say(n);"), "4 "},
        {WAITING, WITH_N("yield(); n = slowly(4); say(n);"), "4 "},
        {WAITING, WITH_N("if (n > 0) { yield(); era(); return; } say(n);"), "new "},
        {MAIN("say(slowly(4));"), 0, WITH_N("n = slowly(4); say(-n);"), "-4 "},
        {MAIN("int a = 1; yield(); era();"), 0, MAIN("string a; yield(); era();"), "new "},
        {MAIN("int a = 1; yield(); era();"), 0, WITH_N("yield(); era();"), "new "},
        {MAIN("for (int i = 0; i < 3; i++) { say(i); yield(); }"), 0,
         MAIN("for (int i = 0; i < 3; i++) { vector v = vector(i, i, i); say((int)-v.y); yield(); "
              "}"),
         "-1 -2 "},

        // On some path, in part, by its address, or in a later round.
        {WAITING, WITH_N("yield(); if (entity.count() > 9) n = 1; say(n);"), "old "},
        {WAITING, WITH_N("yield(); n++; say(n);"), "old "},
        {WAITING, WITH_N("yield(); bump(n);"), "old "},
        {WAITING, WITH_N("vector v = vector(n, n, n); yield(); v.x = 1; say((int)v.z);"), "old "},
        {WAITING, WITH_N("int a[2] = {n, n}; yield(); say(a[entity.count()]);"), "old "},
        {WAITING, WITH_N("for (;;) { say(n); yield(); }"), "old "},
    };
    check_edits(edits, CIR_COUNT(edits));
}

CIR_TEST(globals_are_carried_over_by_name)
{
    static const Edit edits[] = {
        {"int a = 1; int b = 2; const int c[2] = {3, 3};" MAIN("a = 5; yield();"), 0,
         "int fresh = 9; const int c[2] = {4, 4}; int b = 7; int a;" MAIN(
             "yield(); say(a); say(b); say(c[b - 1]); say(fresh);"),
         "5 2 4 9 "},
        {"int a; float b; int c[3];" MAIN("a = 3; b = 2; c[1] = 4; c[2] = 5; yield();"), 0,
         "float a; int b = 8; float c[2];" MAIN(
             "yield(); test::say((string)(a / 2)); say(b); say((int)c[1]);"),
         "1.5 8 4 "},
        {"property int a = 1; property int b = 1; property string c = \"x\";" MAIN(
             "b = 2; yield();"),
         0,
         "property int a = 5; property int b = 5; property string c = \"y\";" MAIN(
             "yield(); say(a); say(b); test::say(c);"),
         "5 2 y "},

        // Old code shares what it can, even in the middle of an event, and keeps the rest.
        {"int n = 1; int gone = 6; event void add::ten() {}" MAIN(
             "yield(); n++; add::ten(); say(n); yield(); say(gone); era();"),
         0, "string first; int n; event void add::ten() { say(n); n += 10; }", "2 12 6 old "},

        // What it starts is new.
        {"thread void next() { era(); }" MAIN("yield(); start next(); era();"), 0,
         "thread void next() { era(); }", "new old "},
    };
    check_edits(edits, CIR_COUNT(edits));
}

CIR_TEST(a_property_that_is_set_to_its_default_keeps_that)
{
    CirTestStage *stage = cir_test_stage_create(NULL);
    const char *rest = SAY "event void tell::all() { say(speed); } void main() {}";
    cir_test_stage_start(stage, cir_path_format("property int speed = 1; %s", rest).text);
    cir_cplus_instance_mark_set(cir_cplus_instance_of(stage->runtime, stage->entity), 0);

    cir_test_stage_edit(stage, cir_path_format("property int speed = 2; %s", rest).text);
    assert_string_equal(cir_test_stage_send(stage, stage->entity, "tell::all"), "1 ");

    cir_cplus_instance_reset(cir_cplus_instance_of(stage->runtime, stage->entity), 0);
    cir_test_stage_edit(stage, cir_path_format("property int speed = 3; %s", rest).text);
    assert_string_equal(cir_test_stage_send(stage, stage->entity, "tell::all"), "3 ");
    cir_test_stage_destroy(stage);
}

static const char first_version[] =
    SAY "int n; thread void keep() { for (;;) { yield(); say(++n); } }\n"
        "thread void main() { start keep(); wait(0.05); test::say(\"old\"); }\n";
static const char second_version[] =
    SAY "int n; thread void keep() { for (;;) { yield(); say(-++n); } }\n"
        "event void engine::thread_lost(string function) { test::say(function); }\n"
        "void main() {}\n";

CIR_TEST(a_rewind_finds_the_old_code_and_a_new_process_loses_it)
{
    CirHeap heap = {0};
    CirBuffer before = {.heap = &heap};
    CirBuffer after = {.heap = &heap};

    CirTestStage *stage = cir_test_stage_create(NULL);
    cir_test_stage_start(stage, first_version);
    cir_test_stage_tick(stage, 1);
    cir_test_stage_save(stage, &before);
    cir_test_stage_edit(stage, second_version);
    cir_test_stage_save(stage, &after);

    const CirBuffer *saves[] = {&after, &before, &after};
    for (uint32_t i = 0; i < CIR_COUNT(saves); i++) {
        assert_string_equal(cir_test_stage_tick(stage, 3), "-2 old -3 -4 ");
        cir_test_stage_restore(stage, saves[i]);
    }
    cir_test_stage_destroy(stage);

    // The loss is state too, until it has been announced.
    for (uint32_t i = 0; i < 2; i++) {
        stage = cir_test_stage_create(NULL);
        cir_test_stage_edit(stage, second_version);
        cir_test_stage_restore(stage, saves[i]);
        const CirError warning = cir_test_stage_take_diagnostic(stage);
        assert_true(warning.is_warning);
        assert_contains(warning.message, "\"main\"");

        cir_test_stage_edit(stage, second_version);
        assert_string_equal(cir_test_stage_tick(stage, 3), "main -2 -3 -4 ");
        cir_test_stage_destroy(stage);
    }
    cir_buffer_free(&before);
    cir_buffer_free(&after);
}

CIR_TEST(undoing_an_edit_brings_a_thread_back_to_the_latest_code)
{
    CirTestStage *stage = cir_test_stage_create(NULL);
    const char *looping = MAIN("for (;;) { yield(); era(); }");
    cir_test_stage_start(stage, with_helpers("first", looping).text);
    cir_test_stage_edit(stage, with_helpers("second", "").text);
    assert_string_equal(cir_test_stage_tick(stage, 1), "first ");
    cir_test_stage_edit(stage, with_helpers("third", looping).text);
    assert_string_equal(cir_test_stage_tick(stage, 1), "third ");
    cir_test_stage_destroy(stage);
}

// Each line of a random script is one of its forms. Any choice compiles, and none can fault.
static const char *const lines[][4] = {
    {"int total;", "float total;", "property int total = 3;", "string pad; int total = 1;"},
    {"int cells[4];", "int cells[9];", "int spare[3][3]; int cells[4];", "int cells[5] = {1, 2};"},
    {"string log;", "property string log = \"a\";", "vector gap; string log;", "string log;"},
    {"thread int leaf(int &out, int depth) {", "thread int leaf(int &out, int depth) { int a = 2;",
     "thread int leaf(int &out, int depth) { float a = depth;",
     "thread int leaf(int &out, int depth) { int a[3]; string b = log;"},
    {"yield();", "wait(0.04);", "yield(); out++; yield();", ""},
    {"if (depth > 0) out += leaf(out, depth - 1);", "",
     "if (depth > 0) { int mine[2]; leaf(mine[1], depth - 1); out += mine[1]; }",
     "if (depth > 0) out = out * 3 + leaf(cells[depth], 0);"},
    {"return out % 7; }", "yield(); return depth; }", "total++; return 1; }", "return 0; }"},
    {"event thread void poke::all() { int n = 1;", "event thread void poke::all() { int n; int m;",
     "event thread void poke::all() { int m = cells[0]; int n = m;",
     "event thread void poke::all() { vector v; int n;"},
    {"for (int i = 0; i < 3; i++)", "for (int k = 0; k < 2; k++)", "", "if (n < 100)"},
    {"total += leaf(n, 2);", "leaf(cells[3], 3);", "wait(0.1);", "{ yield(); tally::up(); }"},
    {"log = (string)(n + leaf(n, 1));", "log = \"b\";", "yield();", ""},
    {"test::say(log + (string)total); }", "test::say((string)n); }", "tally::up(); }", "}"},
    {"event void tally::up() { total++; }", "event void tally::up() { cells[1]++; }", "",
     "event thread void tally::up() { yield(); log = \"c\"; }"},
};

static void edit_at_random(CirTestStage *stage, CirRandom *random, uint32_t *forms)
{
    for (uint32_t count = 1 + cir_random_next(random) % 3; count > 0; count--) {
        forms[cir_random_next(random) % CIR_COUNT(lines)] = cir_random_next(random) % 4;
    }

    CirPath text = {""};
    for (uint32_t i = 0; i < CIR_COUNT(lines); i++) {
        text = cir_path_format("%s%s\n", text.text, lines[i][forms[i]]);
    }
    stage->is_plain = cir_random_next(random) % 2;
    cir_test_stage_edit(stage, text.text);
}

// Putting a snapshot back must change nothing, whichever versions its threads are on.
static void check_replay(CirTestStage *stage, uint32_t ticks, CirBuffer *start)
{
    CirBuffer first = {.heap = start->heap};
    CirBuffer second = {.heap = start->heap};

    cir_test_stage_save(stage, start);
    const CirPath said = cir_path_format("%s", cir_test_stage_tick(stage, ticks));
    cir_test_stage_save(stage, &first);

    cir_test_stage_restore(stage, start);
    assert_string_equal(cir_test_stage_tick(stage, ticks), said.text);
    cir_test_stage_save(stage, &second);
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.bytes, second.bytes, first.size);

    cir_buffer_free(&first);
    cir_buffer_free(&second);
}

CIR_TEST(random_edits_and_rewinds_keep_the_state_sound)
{
    CirHeap heap = {0};
    CirBuffer history[8];
    for (uint32_t i = 0; i < CIR_COUNT(history); i++) {
        history[i] = (CirBuffer){.heap = &heap};
    }

    CirTestStage *stage = cir_test_stage_create(NULL);
    CirRandom random = {7};
    uint32_t forms[CIR_COUNT(lines)] = {0};
    edit_at_random(stage, &random, forms);
    cir_cplus_instance_add(stage->runtime, stage->entity, cir_name(CIR_TEST_SCRIPT));

    const uint32_t edit_count = getenv("CIRRATE_TEST_LONG") != NULL ? 5000 : 200;
    for (uint32_t i = 0; i < edit_count; i++) {
        cir_test_stage_send(stage, stage->entity, "poke::all");
        check_replay(stage, cir_random_next(&random) % 4, &history[i % CIR_COUNT(history)]);

        const uint32_t thread_count = cir_cplus_thread_count(stage->runtime);
        edit_at_random(stage, &random, forms);
        assert_int_equal(cir_cplus_thread_count(stage->runtime), thread_count);
        assert_int_equal(stage->game->diagnostics->kept_count, 0);

        if (i >= CIR_COUNT(history) && cir_random_next(&random) % 5 == 0) {
            cir_test_stage_restore(stage, &history[cir_random_next(&random) % CIR_COUNT(history)]);
        }

        // So far back, some old code may have been dropped.
        assert_int_equal(stage->game->diagnostics->sink.error_count, 0);
        stage->game->diagnostics->kept_count = 0;
    }

    cir_test_stage_tick(stage, 200);
    assert_int_equal(cir_cplus_thread_count(stage->runtime), 0);
    cir_test_stage_destroy(stage);
    for (uint32_t i = 0; i < CIR_COUNT(history); i++) {
        cir_buffer_free(&history[i]);
    }
}

int thread_edit_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thread_finds_its_place_in_the_new_code),
        cmocka_unit_test(locals_are_carried_over_by_name),
        cmocka_unit_test(a_local_is_in_the_way_only_if_its_value_will_be_read),
        cmocka_unit_test(globals_are_carried_over_by_name),
        cmocka_unit_test(a_property_that_is_set_to_its_default_keeps_that),
        cmocka_unit_test(a_rewind_finds_the_old_code_and_a_new_process_loses_it),
        cmocka_unit_test(undoing_an_edit_brings_a_thread_back_to_the_latest_code),
        cmocka_unit_test(random_edits_and_rewinds_keep_the_state_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
