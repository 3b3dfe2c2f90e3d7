// Sounds follow the game's time. The sweep's pitch tells how far it has played.
#include "booth.h"

#include "audio/mixer/mixer.h"
#include "cirrate/lua.h"
#include "cirrate/timeline.h"
#include "cirrate/worlds.h"

static const char sweep_at_10[] =
    "function game.update()\n"
    "    if cir.time.tick() == 10 then cir.sound.play_flat('sweep.wav') end\n"
    "end";

// Runs four ticks, and checks how many ticks into the sweep the first of them was.
#define assert_sweep_at(booth, ticks)                                                              \
    assert_float_equal((take_pitch(take_ticks(booth_run(booth, 4), 2, 2)) - 1000) * 0.06 - 3,      \
                       ticks, 0.2)

static bool is_silent(Booth *booth, uint32_t tick_count)
{
    return take_level(take_ticks(booth_run(booth, tick_count), 2, tick_count - 2)) == 0;
}

static void a_pause_holds_the_game_s_sounds_and_not_a_menu_s(void **state)
{
    Booth *booth = *state;
    booth_start(booth, &(BoothDesc){.script = sweep_at_10});
    booth_run(booth, 29);

    // As frames on speakers would, with no ticks.
    cir_lua_eval(booth->context, "cir.sound.play_flat('low.wav', { tag = 'click' })");
    for (uint32_t i = 0; i < 12; i++) {
        cir_mixer_record_tick(cir_audio_of(booth->context), true);
    }
    const Take paused = take_ticks(booth_run(booth, 0), 3, 9);
    assert_float_equal(take_pitch(paused), 300, 0.5);
    assert_true(take_amplitude(paused, 1400) < 1e-3);

    cir_sound_stop(booth->context, "click", CIR_NO_ENTITY);
    assert_sweep_at(booth, 20);
}

static void a_world_s_pause_and_time_scale_hold_for_its_sounds(void **state)
{
    Booth *booth = *state;
    booth_start(booth, &(BoothDesc){.script = sweep_at_10});
    const CirWorldId world = cir_world_current(booth->context);
    booth_run(booth, 29);

    cir_world_set_paused(booth->context, world, true);
    assert_true(is_silent(booth, 12));
    cir_world_set_paused(booth->context, world, false);
    assert_sweep_at(booth, 20);

    cir_world_set_time_scale(booth->context, world, 0.5f);
    const double pitch = take_pitch(take_ticks(booth_run(booth, 4), 2, 2));
    assert_float_equal(pitch, (1000 + 1000 * 25.5 / 60) / 2, 2);
}

static void a_rewind_finds_each_sound_where_it_was(void **state)
{
    Booth *booth = *state;
    static const char script[] =
        "function game.update()\n"
        "    if cir.time.tick() == 10 then cir.sound.play_flat('sweep.wav') end\n"
        "    if cir.time.tick() == 50 then cir.sound.stop() end\n"
        "end";
    booth_start(booth, &(BoothDesc){.script = script});
    booth_run(booth, 40);
    cir_engine_rewind(booth->context, 21, NULL);
    assert_sweep_at(booth, 10);

    // To before it was stopped, and then to after.
    booth_run(booth, 37);
    cir_engine_rewind(booth->context, 21, NULL);
    assert_sweep_at(booth, 30);
    booth_run(booth, 17);
    cir_engine_rewind(booth->context, 5, NULL);
    assert_true(is_silent(booth, 5));

    // To before it was played: it is played again, and once.
    cir_engine_rewind(booth->context, 40, NULL);
    booth_run(booth, 4);
    cir_engine_rewind(booth->context, 20, NULL);
    assert_true(is_silent(booth, 5));
    assert_sweep_at(booth, 0);
    assert_int_equal(cir_sound_voice_count(booth->context), 1);
}

static void a_load_ends_the_old_game_s_sounds_and_starts_its_own_loops(void **state)
{
    Booth *booth = *state;
    BoothDesc desc = {
        .level = "{ name = \"hum\" sound = { file = \"sweep.wav\" flat = true } }",
        .script = "function game.init() cir.sound.play_flat('blip.wav', { pitch = 0.3 }) end\n"
                  "function game.update()\n"
                  "    if cir.time.tick() == 40 then cir.sound.play_flat('low.wav') end\n"
                  "end",
    };
    const CirPath save = cir_path_format("%s/at30.save", booth->project->folder.text);
    booth_start(booth, &desc);
    booth_run(booth, 30);
    cir_engine_save(booth->context, save.text);
    booth_run(booth, 15);
    cir_entity_destroy(booth->context, cir_entity_find(booth->context, "hum"));
    booth_run(booth, 1);

    cir_engine_load(booth->context, save.text);
    assert_sweep_at(booth, 30);
    assert_int_equal(cir_sound_voice_count(booth->context), 1);

    desc.load = save.text;
    booth_start(booth, &desc);
    assert_sweep_at(booth, 30);
    assert_int_equal(cir_sound_voice_count(booth->context), 1);
}

static void a_restart_ends_all_but_a_menu_s_sounds(void **state)
{
    Booth *booth = *state;
    booth_start(booth, &(BoothDesc){.script = sweep_at_10});
    booth_run(booth, 20);
    cir_sound_play_flat(booth->context, "low.wav", NULL);
    cir_engine_restart(booth->context);
    assert_float_equal(take_pitch(take_ticks(booth_run(booth, 8), 2, 6)), 300, 0.5);
    assert_int_equal(cir_sound_voice_count(booth->context), 1);
}

int time_tests(void)
{
    const struct CMUnitTest tests[] = {
        BOOTH_TEST(a_pause_holds_the_game_s_sounds_and_not_a_menu_s),
        BOOTH_TEST(a_world_s_pause_and_time_scale_hold_for_its_sounds),
        BOOTH_TEST(a_rewind_finds_each_sound_where_it_was),
        BOOTH_TEST(a_load_ends_the_old_game_s_sounds_and_starts_its_own_loops),
        BOOTH_TEST(a_restart_ends_all_but_a_menu_s_sounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
