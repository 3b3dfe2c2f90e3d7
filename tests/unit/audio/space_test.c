// Where a sound is heard from: sides, distance, cones, Doppler, HRTF and listeners.
#include "booth.h"

#include <math.h>

#include "cirrate/lua.h"
#include "cirrate/sound.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"

#define SOURCE(keys) "{ name = \"source\" position = [0 0 -2] sound = { " keys " } }"
#define TONE "file = \"tone.wav\" "

static void move(Booth *booth, const char *name, float x, float y, float z)
{
    const CirEntity entity = cir_entity_find(booth->context, name);
    cir_entity_set_position(booth->context, entity, (CirVec3){{x, y, z}});
}

static void turn(Booth *booth, const char *name, float degrees)
{
    const float half = degrees * 3.14159265f / 360;
    const CirEntity entity = cir_entity_find(booth->context, name);
    cir_entity_set_rotation(booth->context, entity, (CirQuat){{0, sinf(half), 0, cosf(half)}});
}

// Once a change has been eased in.
static Take settled(Booth *booth)
{
    return take_ticks(booth_run(booth, 6), 3, 3);
}

static void a_sound_comes_from_its_side_and_falls_with_distance(void **state)
{
    Booth *booth = *state;
    booth_start(booth, &(BoothDesc){.level = SOURCE(TONE "range = 40")});
    const Take ahead = settled(booth);
    const double full = take_level(ahead);
    assert_true(full > 0.15);
    assert_float_equal(take_left_level(ahead), take_right_level(ahead), 1e-3);

    move(booth, "source", -2, 0, 0);
    const Take left = settled(booth);
    assert_true(take_left_level(left) > 8 * take_right_level(left));

    turn(booth, "camera", 180);
    const Take right = settled(booth);
    assert_true(take_right_level(right) > 8 * take_left_level(right));
    turn(booth, "camera", 0);

    // The radius over the distance, and half of that half way through the range's last quarter.
    const float shares[][2] = {{1.5f, 1},  {4, 0.5f},       {8, 0.25f},
                               {20, 0.1f}, {35, 1 / 35.0f}, {41, 0}};
    for (uint32_t i = 0; i < CIR_COUNT(shares); i++) {
        move(booth, "source", 0, 0, -shares[i][0]);
        assert_float_equal(take_level(settled(booth)) / full, shares[i][1], 0.02 * shares[i][1]);
    }
    assert_int_equal(cir_sound_voice_count(booth->context), 0);
}

static void a_cone_is_loudest_in_front(void **state)
{
    Booth *booth = *state;
    booth_start(booth, &(BoothDesc){.level = SOURCE(TONE "cone = 60 rear_volume = 0.25")});
    turn(booth, "source", 180);
    const double full = take_level(settled(booth));

    const float shares[][2] = {{155, 1}, {75, 0.625f}, {-75, 0.625f}, {0, 0.25f}};
    for (uint32_t i = 0; i < CIR_COUNT(shares); i++) {
        turn(booth, "source", shares[i][0]);
        assert_float_equal(take_level(settled(booth)) / full, shares[i][1], 0.01);
    }
}

static void speed_bends_the_pitch_and_a_teleport_does_not(void **state)
{
    Booth *booth = *state;
    static const char script[] =
        "function game.update(state, dt)\n"
        "    if not state.mover then return end\n"
        "    local mover = cir.entity.find(state.mover)\n"
        "    local at = cir.entity.position(mover)\n"
        "    cir.entity.set_position(mover, { at.x, at.y, at.z + state.speed * dt })\n"
        "    if state.jumps then cir.entity.jump(mover) end\n"
        "end";
    booth_start(booth, &(BoothDesc){.level = SOURCE(TONE "radius = 50 range = 500"), script});
    move(booth, "source", 0, 0, -30);
    assert_float_equal(take_pitch(settled(booth)), 1000, 0.5);

    // A tenth of the speed of sound.
    const struct {
        const char *code;
        double hertz;
    } cases[] = {
        {"state.mover, state.speed = 'source', 34.3", 1000 / 0.9},
        {"state.mover, state.speed = 'source', -34.3", 1000 / 1.1},
        {"state.mover, state.speed = 'camera', -34.3", 1100},
        {"state.mover, state.speed = 'camera', 34.3", 900},
        {"state.jumps = true", 1000},
        {"state.jumps = false cir.entity.set(cir.entity.find('source'), 'sound.doppler', 0)", 1000},
    };
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        cir_lua_eval(booth->context, cases[i].code);
        assert_float_equal(take_pitch(settled(booth)), cases[i].hertz, 1);
    }
}

// In samples: how much later the right ear hears what the left does.
static uint32_t lag_between_ears(Take take)
{
    uint32_t best_lag = 0;
    double best = -INFINITY;
    for (uint32_t lag = 0; lag < 60; lag++) {
        double sum = 0;
        for (uint32_t i = 0; i < 1600; i++) {
            sum += (double)take.left[i] * take.right[i + lag];
        }
        best_lag = sum > best ? lag : best_lag;
        best = fmax(best, sum);
    }
    return best_lag;
}

static void hrtf_delays_the_far_ear(void **state)
{
    Booth *booth = *state;
    booth_start(booth, &(BoothDesc){.level = SOURCE("file = \"low.wav\"")});
    move(booth, "source", -2, 0, -1);
    assert_int_equal(lag_between_ears(settled(booth)), 0);

    // Sound takes some 0.6 ms to go round a head.
    booth_set(booth, "sound.hrtf", "true");
    assert_in_range(lag_between_ears(settled(booth)), 18, 42);

    booth_set(booth, "sound.hrtf", "false");
    assert_int_equal(lag_between_ears(settled(booth)), 0);
}

static void the_nearest_listener_hears_in_place_of_the_camera(void **state)
{
    Booth *booth = *state;
    static const char level[] =
        SOURCE(TONE) "{ position = [100 0 0] listener = {} }"
                     "{ position = [-100 0 0] listener = { volume = 0.5 } }";
    booth_start(booth, &(BoothDesc){.level = level});
    assert_true(take_level(settled(booth)) == 0);

    move(booth, "source", 98, 0, 0);
    const Take first = settled(booth);
    assert_true(take_left_level(first) > 8 * take_right_level(first));

    move(booth, "source", -98, 0, 0);
    assert_float_equal(take_right_level(settled(booth)), take_left_level(first) / 2, 2e-3);
}

static void a_player_hears_through_the_rig_and_not_an_older_camera(void **state)
{
    Booth *booth = *state;
    static const char level[] =
        SOURCE(TONE) "{ position = [4 0 -2] player = {} children = [\n"
                     "    { camera = {} camera_rig = { type = \"first_person\" height = 0 } }] }";
    booth_start(booth, &(BoothDesc){.level = level});
    const Take take = settled(booth);
    assert_true(take_left_level(take) > 8 * take_right_level(take));
}

static void a_played_sound_follows_its_entity_and_outlasts_it(void **state)
{
    Booth *booth = *state;
    booth_start(booth, &(BoothDesc){.level = "{ name = \"source\" position = [-2 0 0] }"});
    const CirEntity source = cir_entity_find(booth->context, "source");
    cir_sound_play_on(booth->context, "tone.wav", source, NULL);
    const Take left = settled(booth);
    assert_true(take_left_level(left) > 8 * take_right_level(left));

    move(booth, "source", 2, 0, 0);
    booth_run(booth, 1);
    cir_entity_destroy(booth->context, source);
    assert_float_equal(take_right_level(settled(booth)), take_left_level(left), 2e-3);
}

static void only_the_world_that_is_seen_is_heard(void **state)
{
    Booth *booth = *state;
    booth_start(booth, &(BoothDesc){.level = SOURCE(TONE)});
    const CirEntity source = cir_entity_find(booth->context, "source");
    const CirWorldId other = cir_world_create(booth->context);
    cir_entity_set_world(booth->context, source, other);
    assert_true(take_level(settled(booth)) == 0);

    cir_world_use(booth->context, other);
    assert_true(take_level(settled(booth)) > 0.05);
}

static void stereo_keeps_its_sides_unless_it_has_a_place(void **state)
{
    Booth *booth = *state;
    booth_start(booth, &(BoothDesc){0});

    cir_sound_play_flat(booth->context, "left.wav", NULL);
    const Take flat = settled(booth);
    assert_float_equal(take_left_level(flat), 0.5 / sqrt(2), 2e-3);
    assert_true(take_right_level(flat) == 0);
    assert_float_equal(take_pitch(flat), 1000, 0.5);

    cir_sound_stop(booth->context, "", CIR_NO_ENTITY);
    cir_sound_play(booth->context, "left.wav", (CirVec3){{2, 0, 0}}, NULL);
    const Take placed = settled(booth);
    assert_true(take_right_level(placed) > 0.1);
    assert_true(take_right_level(placed) > 8 * take_left_level(placed));
}

int space_tests(void)
{
    const struct CMUnitTest tests[] = {
        BOOTH_TEST(a_sound_comes_from_its_side_and_falls_with_distance),
        BOOTH_TEST(a_cone_is_loudest_in_front),
        BOOTH_TEST(speed_bends_the_pitch_and_a_teleport_does_not),
        BOOTH_TEST(stereo_keeps_its_sides_unless_it_has_a_place),
        BOOTH_TEST(hrtf_delays_the_far_ear),
        BOOTH_TEST(the_nearest_listener_hears_in_place_of_the_camera),
        BOOTH_TEST(a_player_hears_through_the_rig_and_not_an_older_camera),
        BOOTH_TEST(a_played_sound_follows_its_entity_and_outlasts_it),
        BOOTH_TEST(only_the_world_that_is_seen_is_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
