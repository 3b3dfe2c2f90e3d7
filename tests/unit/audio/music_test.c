// Music, as it is heard. The sweep's pitch tells how far it has played.
#include <math.h>

#include "booth.h"
#include "cirrate/lua.h"
#include "cirrate/music.h"
#include "cirrate/sound.h"
#include "cirrate/timeline.h"
#include "signals.h"

// Runs four ticks, and checks how many ticks into the sweep the first of them was.
#define assert_sweep_at(booth, ticks)                                                              \
    assert_float_equal((take_pitch(take_ticks(booth_run(booth, 4), 2, 2)) - 1000) * 0.06 - 3,      \
                       ticks, 0.2)

static CirContext *start_streaming(Booth *booth, const char *script)
{
    cir_test_project_write(booth->project, "sweep.wav.import", "load = \"stream\"");
    cir_test_project_write(booth->project, "tone.wav.import", "load = \"stream\"");
    booth_start(booth, &(BoothDesc){.script = script, .checks_determinism = script != NULL});
    return booth->context;
}

static double settled_amplitude(Booth *booth, double hertz)
{
    return take_amplitude(take_ticks(booth_run(booth, 5), 2, 3), hertz);
}

static void a_cross_fade_keeps_the_power_even_and_ends_the_old_track(void **state)
{
    Booth *booth = *state;
    CirContext *context = start_streaming(booth, NULL);
    cir_music_play(context, "tone.wav", NULL);
    const double full = settled_amplitude(booth, 1000);
    assert_true(full > 0.2);

    cir_music_play(context, "low.wav", &(CirMusicOptions){.fade = 1});
    assert_string_equal(cir_music_current(context), "low.wav");
    const Take fade = booth_run(booth, 66);
    for (uint32_t tick = 0; tick < 60; tick += 6) {
        const Take part = take_ticks(fade, tick, 3);
        const double both = hypot(take_amplitude(part, 1000), take_amplitude(part, 300));
        assert_float_equal(both, full, full * 0.03);
    }

    const Take middle = take_ticks(fade, 28, 3);
    assert_float_equal(take_amplitude(middle, 1000), take_amplitude(middle, 300), full * 0.05);
    assert_float_equal(take_amplitude(take_ticks(fade, 63, 3), 1000), 0, 1e-3);
    assert_int_equal(cir_sound_voice_count(context), 1);

    cir_music_play(context, "", &(CirMusicOptions){.fade = 0.2f});
    assert_string_equal(cir_music_current(context), "");
    const Take end = booth_run(booth, 16);
    assert_in_range(take_amplitude(take_ticks(end, 4, 3), 300) / full * 100, 50, 90);
    assert_true(take_level(take_ticks(end, 14, 2)) == 0);
}

static void a_game_may_ask_for_the_same_track_in_every_tick(void **state)
{
    Booth *booth = *state;
    start_streaming(booth, "function game.update()\n"
                           "    cir.music.play('sweep.wav', { fade = 0.25 })\n"
                           "end");
    const Take take = booth_run(booth, 30);
    assert_float_equal(take_level(take_ticks(take, 16, 3)), take_level(take_ticks(take, 27, 3)),
                       0.003);
    assert_sweep_at(booth, 30);
    assert_float_equal(cir_music_seconds(booth->context), 33 / 60.0, 1e-6);
}

static void a_track_that_is_fading_comes_back_unless_it_is_restarted(void **state)
{
    Booth *booth = *state;
    CirContext *context = start_streaming(booth, NULL);
    cir_music_play(context, "sweep.wav", &(CirMusicOptions){.start = 0.5f});
    booth_run(booth, 10);
    cir_music_play(context, "low.wav", &(CirMusicOptions){.fade = 1});
    booth_run(booth, 10);

    const float before = cir_music_seconds(context);
    cir_music_play(context, "sweep.wav", NULL);
    assert_float_equal(cir_music_seconds(context) - before, 0.5 + 10 / 60.0, 1e-6);
    assert_sweep_at(booth, 51);

    cir_music_play(context, "sweep.wav", &(CirMusicOptions){.restart = true});
    assert_sweep_at(booth, 1);
    assert_int_equal(cir_sound_voice_count(context), 1);
}

static void a_fifth_track_takes_the_place_of_the_faintest(void **state)
{
    Booth *booth = *state;
    CirContext *context = start_streaming(booth, NULL);
    cir_music_play(context, "low.wav", NULL);
    const double full = settled_amplitude(booth, 300);

    for (uint32_t i = 0; i < 8; i++) {
        cir_music_play(context, "high.wav", &(CirMusicOptions){.fade = 10, .restart = true});
        booth_run(booth, 1);
    }
    assert_int_equal(cir_sound_voice_count(context), 4);
    assert_float_equal(settled_amplitude(booth, 300), full, full * 0.01);
}

static void a_rewind_and_a_load_find_the_track_and_the_place(void **state)
{
    static const char script[] =
        "function game.update()\n"
        "    if cir.time.tick() == 10 then cir.music.play('sweep.wav') end\n"
        "    if cir.time.tick() == 50 then cir.music.play('low.wav') end\n"
        "end";
    Booth *booth = *state;
    const CirPath save = cir_path_format("%s/at30.save", booth->project->folder.text);
    CirContext *context = start_streaming(booth, script);
    booth_run(booth, 30);
    cir_engine_save(context, save.text);
    booth_run(booth, 30);
    assert_string_equal(cir_music_current(context), "low.wav");

    cir_engine_rewind(context, 21, NULL);
    assert_sweep_at(booth, 30);
    cir_engine_load(context, save.text);
    assert_sweep_at(booth, 21);

    booth_start(booth, &(BoothDesc){.script = script, .load = save.text});
    assert_sweep_at(booth, 21);
    assert_string_equal(cir_music_current(booth->context), "sweep.wav");
}

static void a_track_played_once_ends_and_its_length_is_known(void **state)
{
    Booth *booth = *state;
    cir_test_project_write(booth->project, "any.sound", "variations = [\"low.wav\" \"sweep.wav\"]");
    CirContext *context = start_streaming(booth, NULL);
    assert_float_equal(cir_music_length(context, "tone.wav"), 1, 1e-6);
    assert_float_equal(cir_music_length(context, "any.sound"), 2, 1e-6);

    cir_music_play(context, "tone.wav", &(CirMusicOptions){.start = 0.75f, .once = true});
    const Take take = booth_run(booth, 30);
    assert_true(take_level(take_ticks(take, 12, 1)) > 0.1);
    assert_true(take_level(take_ticks(take, 16, 14)) == 0);

    assert_float_equal(cir_music_seconds(context), 1.25, 1e-6);
    cir_music_stop(context, 0);
    assert_true(cir_music_seconds(context) == 0);
}

// A language's variant, or an edit, would give each machine of a match another answer.
static void no_tick_can_ask_the_length_of_a_track(void **state)
{
    Booth *booth = *state;
    static const char script[] = "function game.update(state)\n"
                                 "    if cir.time.tick() == 1 then\n"
                                 "        state.length = cir.music.length('tone.wav')\n"
                                 "    end\n"
                                 "end";
    booth_start(booth, &(BoothDesc){.script = script});
    booth_run(booth, 2);
    assert_int_equal(booth->diagnostics.kept_count, 1);
    assert_contains(booth->diagnostics.kept[0].message, "a tick may not");
    cir_test_diagnostics(&booth->diagnostics);
}

static double chord(uint32_t channel, double seconds)
{
    return 0.4 * cos(6.283185307179586 * (channel == 0 ? 200 : 300) * seconds);
}

// A whole number of waves, which start at their crest: a sample of silence would be a great step.
static void no_format_clicks_at_its_loop(void **state)
{
    static const int formats[] = {SIGNAL_WAV, SIGNAL_FLAC, SIGNAL_VORBIS, SIGNAL_OPUS, SIGNAL_MP3};
    static const char *const settings[] = {
        "load = \"stream\"",
        "load = \"whole\"",
        "load = \"stream\" loop_start = 2400 loop_end = 9600",
        "load = \"whole\" loop_start = 2400",
    };

    Booth *booth = *state;
    booth_start(booth, &(BoothDesc){0});
    for (uint32_t i = 0; i < CIR_COUNT(formats) * CIR_COUNT(settings); i++) {
        const CirPath path = cir_path_format("loop%u.ogg", i);
        const Signal signal = {formats[i % CIR_COUNT(formats)], 48000, 2, 12000, chord};
        signal_write(booth->project, path.text, signal);
        cir_test_project_write(booth->project, cir_path_format("%s.import", path.text).text,
                               settings[i / CIR_COUNT(formats)]);
    }
    cir_engine_refresh(booth->engine);

    for (uint32_t i = 0; i < CIR_COUNT(formats) * CIR_COUNT(settings); i++) {
        cir_music_play(booth->context, cir_path_format("loop%u.ogg", i).text, NULL);
        const Take take = take_ticks(booth_run(booth, 39), 3, 36);
        assert_float_equal(take_pitch(take), 200, 0.1);

        // The wave's own steepest step is 0.016. A lost sample gives 0.4, and an MP3's ringing
        // 0.15.
        assert_true(take_greatest_step(take) < 0.03);
    }
}

static void a_bad_call_fails_and_leaves_the_music_alone(void **state)
{
    static const char *const calls[] = {
        "cir.music.play('low.png')",
        "cir.music.play('tone.wav', { fade = -1 })",
        "cir.music.play('tone.wav', { volume = 100 })",
        "cir.music.play('tone.wav', { start = 0 / 0 })",
        "cir.music.stop(-1)",
    };

    Booth *booth = *state;
    CirContext *context = start_streaming(booth, NULL);
    cir_music_play(context, "low.wav", NULL);
    for (uint32_t i = 0; i < CIR_COUNT(calls); i++) {
        CirError error;
        cir_lua_eval(context, calls[i]);
        if (!cir_call_take_error(context, &error)) {
            fail_msg("%s", calls[i]);
        }
        assert_string_equal(cir_music_current(context), "low.wav");
    }
}

int music_tests(void)
{
    const struct CMUnitTest tests[] = {
        BOOTH_TEST(a_cross_fade_keeps_the_power_even_and_ends_the_old_track),
        BOOTH_TEST(a_game_may_ask_for_the_same_track_in_every_tick),
        BOOTH_TEST(a_track_that_is_fading_comes_back_unless_it_is_restarted),
        BOOTH_TEST(a_fifth_track_takes_the_place_of_the_faintest),
        BOOTH_TEST(a_rewind_and_a_load_find_the_track_and_the_place),
        BOOTH_TEST(a_track_played_once_ends_and_its_length_is_known),
        BOOTH_TEST(no_tick_can_ask_the_length_of_a_track),
        BOOTH_TEST(no_format_clicks_at_its_loop),
        BOOTH_TEST(a_bad_call_fails_and_leaves_the_music_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
