// Ticks that are simulated again, as network play's are, with the same input and with other input.
//
// Each case is held to the samples of a run with no rollback, in which the sounds are asked for at
// the ticks when they ought to be heard.
#include "booth.h"

#include "cirrate/sound.h"
#include "world/world.h"

enum {
    SNAPSHOT_TICK = 5,
    PRESENT_TICK = 15,
    LAST_TICK = 30,
};

// A is a shot on the left, and B one on the right, which is asked for first. C is A, a little way
// off. D plays a sweep in place of any earlier one, E stops that, and F is a blip.
// M moves the camera.
static const char script[] =
    "function game.update()\n"
    "    local held = cir.input.held\n"
    "    if held('b') then cir.sound.play('tone.wav', { 4, 0, 0 }) end\n"
    "    if held('a') then cir.sound.play('tone.wav', { -4, 0, 0 }) end\n"
    "    if held('c') then cir.sound.play('tone.wav', { -4, 0, 0.5 }) end\n"
    "    if held('d') or held('e') then cir.sound.stop('line') end\n"
    "    if held('d') then cir.sound.play_flat('sweep.wav', { tag = 'line', volume = 0.3 }) end\n"
    "    if held('f') then cir.sound.play_flat('blip.wav') end\n"
    "    if held('m') then cir.entity.set_position(cir.entity.find('camera'), { 0, 0, -2 }) end\n"
    "end";

static const char level[] = "{ position = [0 0 -9] sound = \"low.wav\" }";

typedef struct Press {
    uint32_t tick; // 0 ends a list.
    char key;
} Press;

typedef struct Case {
    const char *name;
    Press guessed[4];
    Press actual[4];
    Press heard[4];
} Case;

static void fill_input(CirInput *input, const Press *presses, uint32_t tick)
{
    *input = (CirInput){0};
    for (const Press *press = presses; press->tick != 0; press++) {
        if (press->tick == tick) {
            cir_input_set_key(input, CIR_KEY_A + (press->key - 'a'), true);
        }
    }
}

static void play(Booth *booth, const Press *presses, uint32_t first, uint32_t last)
{
    CirError error;
    for (uint32_t tick = first; tick <= last; tick++) {
        fill_input(cir_engine_input(booth->engine), presses, tick);
        assert_true(cir_engine_step(booth->engine, &error));
    }
}

static void roll_back(Booth *booth, const CirSnapshot *snapshot, const Press *presses,
                      uint32_t present)
{
    CirError error;
    assert_true(cir_engine_restore(booth->engine, snapshot, &error));
    booth->context->phase = CIR_PHASE_TICK_AGAIN;
    for (uint32_t tick = SNAPSHOT_TICK + 1; tick <= present; tick++) {
        CirInput input;
        fill_input(&input, presses, tick);
        cir_world_step(booth->context->world, &input, 1);
    }
    booth->context->phase = CIR_PHASE_OUTSIDE;
}

static Take run_plainly(Booth *booth, const Press *presses)
{
    booth_start(booth, &(BoothDesc){level, script});
    play(booth, presses, 1, LAST_TICK);
    return booth_run(booth, 0);
}

// The input is put right at the present, and then the same ticks are run again in every frame.
static Take run_with_rollbacks(Booth *booth, const Case *test)
{
    booth_start(booth, &(BoothDesc){level, script});
    play(booth, test->guessed, 1, SNAPSHOT_TICK);
    CirError error;
    CirSnapshot *snapshot = cir_engine_snapshot(booth->engine, &error);
    play(booth, test->guessed, SNAPSHOT_TICK + 1, PRESENT_TICK);

    for (uint32_t tick = PRESENT_TICK; tick < LAST_TICK; tick++) {
        roll_back(booth, snapshot, test->actual, tick);
        play(booth, test->actual, tick + 1, tick + 1);
    }
    cir_engine_free_snapshot(booth->engine, snapshot);
    return booth_run(booth, 0);
}

static void what_was_played_goes_on_and_what_is_new_is_heard_late(void **state)
{
    enum {
        NEXT = PRESENT_TICK + 1
    };
    static const Case cases[] = {
        {"the same", {{8, 'a'}, {7, 'f'}}, {{8, 'a'}, {7, 'f'}}, {{8, 'a'}, {7, 'f'}}},
        {"only guessed", {{8, 'a'}}, {{0}}, {{8, 'a'}}},
        {"only actual", {{0}}, {{8, 'a'}, {7, 'f'}}, {{NEXT, 'a'}, {NEXT, 'f'}}},
        {"shifted and moved", {{8, 'a'}}, {{10, 'c'}}, {{8, 'a'}}},
        {"shifted past the present", {{14, 'a'}}, {{17, 'a'}}, {{14, 'a'}}},
        {"too far to be the same", {{6, 'a'}}, {{14, 'a'}}, {{6, 'a'}, {NEXT, 'a'}}},
        {"one more, elsewhere", {{8, 'a'}}, {{8, 'a'}, {8, 'b'}}, {{8, 'a'}, {NEXT, 'b'}}},
        {"one more, just before", {{8, 'c'}}, {{7, 'a'}, {8, 'c'}}, {{8, 'c'}, {NEXT, 'a'}}},
        {"stopped and played", {{7, 'd'}, {9, 'd'}}, {{7, 'd'}, {9, 'd'}}, {{7, 'd'}, {9, 'd'}}},
        {"a new stop", {{3, 'd'}}, {{3, 'd'}, {9, 'e'}}, {{3, 'd'}, {NEXT, 'e'}}},
    };

    Booth *booth = *state;
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        const Take expected = run_plainly(booth, cases[i].heard);
        assert_true(take_level(expected) > 0.06);
        if (take_difference(run_with_rollbacks(booth, &cases[i]), expected) > 1e-4) {
            fail_msg("\"%s\" sounds wrong", cases[i].name);
        }
    }
}

static void what_is_very_late_joins_in_where_it_would_be(void **state)
{
    Booth *booth = *state;
    static const Press none[] = {{0}};
    static const Press actual[] = {{10, 'd'}, {10, 'f'}, {0}};
    booth_start(booth, &(BoothDesc){.script = script});
    play(booth, none, 1, SNAPSHOT_TICK);
    CirError error;
    CirSnapshot *snapshot = cir_engine_snapshot(booth->engine, &error);
    assert_true(take_level(booth_run(booth, 65)) == 0);

    roll_back(booth, snapshot, actual, 70);
    cir_engine_free_snapshot(booth->engine, snapshot);

    // The blip is long over, and the sweep a second in.
    assert_float_equal(take_pitch(booth_run(booth, 3)), 2025, 20);
    assert_int_equal(cir_sound_voice_count(booth->context), 1);
}

static void a_corrected_position_is_no_burst_of_speed(void **state)
{
    Booth *booth = *state;
    static const Press none[] = {{0}};
    static const Press actual[] = {{7, 'm'}, {0}};
    booth_start(booth, &(BoothDesc){level, script});
    play(booth, none, 1, SNAPSHOT_TICK);
    CirError error;
    CirSnapshot *snapshot = cir_engine_snapshot(booth->engine, &error);
    const double far = take_level(take_ticks(booth_run(booth, 10), 12, 3));

    roll_back(booth, snapshot, actual, PRESENT_TICK);
    cir_engine_free_snapshot(booth->engine, snapshot);
    const Take after = booth_run(booth, 4);
    assert_float_equal(take_pitch(after), 300, 0.5);
    assert_float_equal(take_level(take_ticks(after, 1, 3)) / far, 9.0 / 7, 0.01);
}

static void checking_determinism_plays_nothing_twice(void **state)
{
    Booth *booth = *state;
    static const Press presses[] = {{2, 'a'}, {3, 'a'}, {3, 'd'}, {0}};
    const Take expected = run_plainly(booth, presses);
    uint64_t hashes[2];
    CirError error;
    assert_true(cir_engine_hash(booth->engine, &hashes[0], &error));

    booth_start(booth, &(BoothDesc){level, script, .checks_determinism = true});
    play(booth, presses, 1, LAST_TICK);
    assert_true(take_difference(booth_run(booth, 0), expected) == 0);
    assert_true(cir_engine_hash(booth->engine, &hashes[1], &error));
    assert_int_equal(hashes[0], hashes[1]);
}

int rollback_tests(void)
{
    const struct CMUnitTest tests[] = {
        BOOTH_TEST(what_was_played_goes_on_and_what_is_new_is_heard_late),
        BOOTH_TEST(what_is_very_late_joins_in_where_it_would_be),
        BOOTH_TEST(a_corrected_position_is_no_burst_of_speed),
        BOOTH_TEST(checking_determinism_plays_nothing_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
