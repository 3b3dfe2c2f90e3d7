// What walls and rooms do to a sound.
#include "booth.h"

#include "cirrate/lua.h"
#include "cirrate/sound.h"
#include "cirrate/transform.h"

static void move(Booth *booth, const char *name, float x, float y, float z)
{
    const CirEntity entity = cir_entity_find(booth->context, name);
    cir_entity_set_position(booth->context, entity, (CirVec3){{x, y, z}});
}

static void a_wall_muffles_what_is_behind_it(void **state)
{
    Booth *booth = *state;
    static const char level[] =
        "{ position = [0 0 -4] sound = \"low.wav\" }\n"
        "{ position = [0 0 -4] sound = \"high.wav\" }\n"
        "{ name = \"wall\" position = [9 0 -2] collider = { size = [4 4 0.2] } }";
    booth_start(booth, &(BoothDesc){.level = level});
    const Take open = take_ticks(booth_run(booth, 6), 3, 3);

    move(booth, "wall", 0, 0, -2);
    const Take change = booth_run(booth, 21);
    const Take behind = take_ticks(change, 18, 3);
    assert_float_equal(take_amplitude(behind, 300) / take_amplitude(open, 300), 0.4, 0.02);
    assert_true(take_amplitude(behind, 8000) / take_amplitude(open, 8000) < 0.1);
    assert_true(take_greatest_step(change) < 1.05 * take_greatest_step(open));

    move(booth, "wall", 9, 0, -2);
    const Take again = take_ticks(booth_run(booth, 21), 18, 3);
    assert_float_equal(take_level(again), take_level(open), 1e-3);
}

// Of a blip's second tick, so a wall must count from the start.
static double level_of(Booth *booth, const char *call)
{
    cir_lua_eval(booth->context, call);
    return take_level(take_ticks(booth_run(booth, 5), 1, 1));
}

static void only_what_lies_between_is_a_wall(void **state)
{
    Booth *booth = *state;
    static const char level[] =
        "{ position = [0 0 2] collider = { size = [4 4 0.2] } }\n"
        "{ position = [0 0 -4.5] collider = {} }\n"
        "{ position = [0 -2 0] collider = { groups = \"player\" } }\n"
        "{ position = [2 0 0] body = { type = \"kinematic\" } collider = {}\n"
        "  children = [{ name = \"engine\" position = [2 0 0] }] }\n"
        "{ position = [-2 0 0] collider = {}\n"
        "  children = [{ name = \"radio\" position = [-2 0 0] }] }";
    booth_start(booth, &(BoothDesc){.level = level});

    const struct {
        const char *call;
        bool is_blocked;
    } cases[] = {
        {"play('blip.wav', { 0, 0, 4 }", true},
        {"play('blip.wav', { 0, 0, -4 }", false},   // On a crate.
        {"play('blip.wav', { 0, 0, -4.5 }", false}, // In it.
        {"play('blip.wav', { 0, -4, 0 }", false},
        {"play_on('blip.wav', cir.entity.find('engine')", false},
        {"play_on('blip.wav', cir.entity.find('radio')", true},
    };
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        const CirPath plain = cir_path_format("cir.sound.%s, { occlusion = 0 })", cases[i].call);
        const CirPath usual = cir_path_format("cir.sound.%s)", cases[i].call);
        const double open = level_of(booth, plain.text);
        assert_float_equal(level_of(booth, usual.text) / open, cases[i].is_blocked ? 0.4 : 1, 0.04);
    }
}

// What is left a quarter of a second after a blip beside the camera, wherever that is put.
static double echo_at(Booth *booth, float x, const CirSoundOptions *options)
{
    move(booth, "camera", x, 0, 0);
    cir_sound_play(booth->context, "blip.wav", (CirVec3){{x, 0, -2}}, options);
    const Take take = booth_run(booth, 60);
    assert_true(take_level(take_ticks(take, 0, 3)) > 0.1);
    return take_level(take_ticks(take, 15, 6));
}

static void a_zone_echoes_and_fades_at_its_edge(void **state)
{
    Booth *booth = *state;
    static const char level[] =
        "{ scale = 2 reverb_zone = { room = \"cave\" size = 10 fade = 4 decay = 0.6 } }\n"
        "{ position = [-6 0 0] reverb_zone = { size = 2 fade = 0 volume = 0 } }";
    booth_start(booth, &(BoothDesc){.level = level});
    const double inside = echo_at(booth, 0, NULL);
    assert_true(inside > 1e-3);
    assert_float_equal(echo_at(booth, 12, NULL) / inside, 0.5, 0.05);
    assert_true(echo_at(booth, 15, NULL) < inside / 50);
    assert_true(echo_at(booth, -6, NULL) < inside / 50);

    CirSoundOptions dry = {CIR_SOUND_DEFAULTS};
    dry.settings.reverb = 0;
    assert_true(echo_at(booth, 0, &dry) < inside / 50);
}

static void a_hall_rings_longer_than_a_room(void **state)
{
    Booth *booth = *state;
    static const char level[] = "{ reverb_zone = \"room\" }\n"
                                "{ position = [50 0 0] reverb_zone = \"hall\" }";
    booth_start(booth, &(BoothDesc){.level = level});
    const double room = echo_at(booth, 0, NULL);
    assert_true(room > 0);
    assert_true(echo_at(booth, 50, NULL) > 4 * room);
}

int surroundings_tests(void)
{
    const struct CMUnitTest tests[] = {
        BOOTH_TEST(a_wall_muffles_what_is_behind_it),
        BOOTH_TEST(only_what_lies_between_is_a_wall),
        BOOTH_TEST(a_zone_echoes_and_fades_at_its_edge),
        BOOTH_TEST(a_hall_rings_longer_than_a_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
