// Playing, looping and stopping; buses; the voice limit; and the device.
#include "booth.h"

#include <math.h>

#include "audio/mixer/mixer.h"
#include "cirrate/lua.h"
#include "cirrate/transform.h"

#define FLAT(file, keys) "{ sound = { file = \"" file "\" flat = true " keys " } }\n"

static Take settled(Booth *booth)
{
    return take_ticks(booth_run(booth, 6), 3, 3);
}

static void a_sound_starts_in_its_tick_and_plays_once(void **state)
{
    Booth *booth = *state;
    static const char script[] =
        "function game.init() cir.sound.play_flat('blip.wav', { pitch = 0.5, volume = 0.5 }) end\n"
        "function game.update()\n"
        "    if cir.time.tick() == 11 then cir.sound.play_flat('blip.wav', { tag = 'b' }) end\n"
        "end";
    booth_start(booth, &(BoothDesc){.script = script});
    const Take first = booth_run(booth, 10);
    assert_int_equal(first.frame_count, 10 * BOOTH_TICK_FRAMES);
    assert_float_equal(take_pitch(take_ticks(first, 0, 6)), 500, 1);
    assert_true(take_level(take_ticks(first, 7, 3)) == 0);
    assert_false(cir_sound_is_playing(booth->context, "b"));

    const Take second = booth_run(booth, 2);
    assert_float_equal(take_level(take_ticks(second, 1, 1)),
                       2 * take_level(take_ticks(first, 5, 1)), 5e-3);
    assert_true(take_level(take_ticks(second, 0, 1)) > 0.15);
    assert_true(cir_sound_is_playing(booth->context, "b"));

    assert_true(take_level(take_ticks(booth_run(booth, 6), 2, 4)) == 0);
    assert_false(cir_sound_is_playing(booth->context, "b"));
}

static void nothing_clicks_at_a_loop_a_change_or_a_stop(void **state)
{
    Booth *booth = *state;
    booth_write_tone(booth, "loop.wav", 0.07, 300, 0);
    booth_start(
        booth,
        &(BoothDesc){
            .level =
                "{ name = \"hum\" sound = { file = \"loop.wav\" flat = true pitch = 1.01 } }"});
    const Take loops = booth_run(booth, 30);
    const double smooth = 1.05 * take_greatest_step(take_ticks(loops, 1, 2));
    assert_true(take_greatest_step(loops) < smooth);
    assert_float_equal(take_pitch(loops), 303, 0.1);

    const char *const changes[] = {
        "cir.entity.set(cir.entity.find('hum'), 'sound.volume', 0)",
        "cir.entity.set(cir.entity.find('hum'), 'sound.volume', 1)",
        "cir.entity.destroy(cir.entity.find('hum'))",
    };
    for (uint32_t i = 0; i < CIR_COUNT(changes); i++) {
        cir_lua_eval(booth->context, changes[i]);
        const Take take = booth_run(booth, 7);
        assert_true(take_greatest_step(take) < smooth);
        assert_true((take_level(take_ticks(take, 2, 5)) > 0) == (i == 1));
    }
}

static void a_stop_goes_by_tag_and_by_entity(void **state)
{
    Booth *booth = *state;
    booth_start(booth, &(BoothDesc){.level = "{ name = \"bell\" position = [0 0 -2] }"});
    cir_lua_eval(booth->context,
                 "cir.sound.play_flat('tone.wav', { tag = 'alarm', volume = 0.5 })\n"
                 "cir.sound.play_on('low.wav', cir.entity.find('bell'), { volume = 0.5 })\n"
                 "cir.sound.play_flat('high.wav', { volume = 0.5 })");

    const char *const stops[] = {"", "cir.sound.stop('alarm')",
                                 "cir.sound.stop(nil, cir.entity.find('bell'))",
                                 "cir.sound.stop()"};
    const double tones[] = {1000, 300, 8000};
    for (uint32_t i = 0; i < CIR_COUNT(stops); i++) {
        cir_lua_eval(booth->context, stops[i]);
        const Take take = settled(booth);
        for (uint32_t tone = 0; tone < CIR_COUNT(tones); tone++) {
            assert_true((take_amplitude(take, tones[tone]) > 0.01) == (tone >= i));
        }
    }
}

static void no_variation_is_played_twice_in_a_row(void **state)
{
    Booth *booth = *state;
    cir_test_project_write(booth->project, "step.sound",
                           "variations = [\"tone.wav\" \"low.wav\"] pitch = 2");
    booth_start(booth, &(BoothDesc){0});

    double earlier = 0;
    for (uint32_t i = 0; i < 8; i++) {
        cir_sound_stop(booth->context, "", CIR_NO_ENTITY);
        cir_sound_play_flat(booth->context, "step.sound", NULL);
        const double pitch = take_pitch(settled(booth));
        assert_true(i == 0 || fabs(earlier + pitch - 2 * (1000 + 300)) < 2);
        earlier = pitch;
    }
}

static void each_bus_has_a_volume(void **state)
{
    Booth *booth = *state;
    booth_start(booth,
                &(BoothDesc){.level = FLAT("tone.wav", "") FLAT("low.wav", "bus = \"ambience\"")});
    const Take full = settled(booth);

    booth_set(booth, "sound.volume", "0.5");
    booth_set(booth, "sound.ambience_volume", "0.2");
    const Take take = settled(booth);
    assert_float_equal(take_amplitude(take, 1000) / take_amplitude(full, 1000), 0.5, 0.005);
    assert_float_equal(take_amplitude(take, 300) / take_amplitude(full, 300), 0.1, 0.005);
}

static void speech_ducks_all_but_the_menus(void **state)
{
    Booth *booth = *state;
    booth_start(booth, &(BoothDesc){.level = FLAT("low.wav", "bus = \"music\"")
                                        FLAT("high.wav", "bus = \"menu\""),
                                    .setting = "sound.volume=0.5"});
    const Take before = settled(booth);
    const double music = take_amplitude(before, 300);

    cir_lua_eval(booth->context, "cir.sound.play_flat('tone.wav', { bus = 'speech' })");
    const Take spoken = take_ticks(booth_run(booth, 9), 6, 3);
    assert_float_equal(take_amplitude(spoken, 300) / music, 0.5, 0.01);
    assert_float_equal(take_amplitude(spoken, 1000), music, 1e-3);
    assert_float_equal(take_amplitude(spoken, 8000), take_amplitude(before, 8000), 1e-3);

    cir_sound_stop(booth->context, "", CIR_NO_ENTITY);
    const Take after = booth_run(booth, 30);
    assert_float_equal(take_amplitude(take_ticks(after, 10, 3), 300) / music, 0.75, 0.03);
    assert_float_equal(take_amplitude(take_ticks(after, 27, 3), 300) / music, 1, 0.01);

    cir_lua_eval(booth->context, "cir.sound.play_flat('tone.wav', { ducking = 0.9 })");
    assert_float_equal(take_amplitude(take_ticks(booth_run(booth, 10), 7, 3), 300) / music, 0.1,
                       0.01);
}

static void the_limit_keeps_priority_then_loudness_and_the_rest_keep_time(void **state)
{
    Booth *booth = *state;
    booth_start(booth, &(BoothDesc){.setting = "sound.voices=2"});
    cir_lua_eval(booth->context,
                 "cir.sound.play_flat('sweep.wav', { volume = 0.3 })\n"
                 "cir.sound.play_flat('low.wav', { volume = 0.1, priority = 1, tag = 'x' })\n"
                 "cir.sound.play_flat('high.wav', { volume = 0.6, tag = 'x' })");
    const Take crowded = take_ticks(booth_run(booth, 30), 3, 3);
    assert_int_equal(cir_sound_voice_count(booth->context), 2);
    assert_true(take_amplitude(crowded, 300) > 0.02);
    assert_true(take_amplitude(crowded, 8000) > 0.1);
    assert_true(take_amplitude(crowded, 1075) < 2e-3);

    cir_sound_stop(booth->context, "x", CIR_NO_ENTITY);
    assert_float_equal(take_pitch(settled(booth)), 1000 + 1000 * 34.5 / 60, 3);
}

static void a_flood_of_sounds_neither_clips_nor_grows(void **state)
{
    Booth *booth = *state;
    static const char script[] =
        "function game.update()\n"
        "    for i = 1, 300 do cir.sound.play('low.wav', { i % 7, 0, -2 }) end\n"
        "end";
    booth_start(booth, &(BoothDesc){.script = script, .setting = "rewind.seconds=0"});
    const Take take = booth_run(booth, 6);
    assert_int_equal(cir_sound_voice_count(booth->context), 64);
    assert_true(take_level(take) > 0.3);

    uint32_t clipped_count = 0;
    for (uint32_t i = 0; i < take.frame_count; i++) {
        clipped_count += fabsf(take.right[i]) > 0.9999f;
    }
    assert_true(clipped_count < take.frame_count / 50);

    const size_t bytes = cir_heap_usage(&booth->heap).live_bytes;
    CirError error;
    assert_true(cir_engine_step(booth->engine, &error));
    assert_int_equal(cir_heap_usage(&booth->heap).live_bytes, bytes);
    assert_int_equal(cir_engine_stats(booth->engine).heap_allocations, 0);
}

static void an_edited_file_is_heard_at_once(void **state)
{
    Booth *booth = *state;
    booth_start(booth, &(BoothDesc){.level = FLAT("tone.wav", "")});
    assert_float_equal(take_pitch(settled(booth)), 1000, 1);

    booth_write_tone(booth, "tone.wav", 0.04, 2000, 0);
    cir_engine_refresh(booth->engine);
    assert_float_equal(take_pitch(settled(booth)), 2000, 1);
}

static void report_unplugged(ALCdevice *device, ALCenum name, ALCsizei size, ALCint *values)
{
    (void)device;
    (void)size;
    assert_int_equal(name, ALC_CONNECTED);
    *values = ALC_FALSE;
}

static void sounds_go_on_through_an_unplugged_device(void **state)
{
    Booth *booth = *state;
    booth_start(booth, &(BoothDesc){0});
    cir_sound_play_flat(booth->context, "sweep.wav", NULL);
    booth_run(booth, 6);

    CirOpenAl *al = &cir_audio_of(booth->context)->device.al;
    const CirOpenAl real = *al;
    al->GetIntegerv = report_unplugged;
    assert_true(take_level(booth_run(booth, 27)) == 0);
    al->GetIntegerv = real.GetIntegerv;
    booth_run(booth, 3);
    assert_float_equal(take_pitch(settled(booth)), 1000 + 1000 * 40.5 / 60, 3);
}

static ALCdevice *refuse_to_open(const ALCchar *name)
{
    (void)name;
    return NULL;
}

static const ALCchar *list_headphones(ALCdevice *device, ALCenum list)
{
    (void)device;
    (void)list;
    return "Headphones\0";
}

static const ALCchar *list_nothing(ALCdevice *device, ALCenum list)
{
    (void)device;
    (void)list;
    return "";
}

static void a_machine_with_no_device_tries_again_only_once_one_is_listed(void **state)
{
    (void)state;
    CirHeap heap = {0};
    CirDevice device = {.heap = &heap, .is_loopback = true};
    assert_true(cir_openal_load(&device.al, NULL));
    const CirOpenAl real = device.al;

    device.al.LoopbackOpenDeviceSOFT = refuse_to_open;
    device.al.GetString = list_nothing;
    cir_device_prepare(&device, 0, false);

    device.al.LoopbackOpenDeviceSOFT = real.LoopbackOpenDeviceSOFT;
    cir_device_prepare(&device, 100, false);
    assert_false(cir_device_is_open(&device));

    device.al.GetString = list_headphones;
    cir_device_prepare(&device, 108, false);
    assert_true(cir_device_is_open(&device));
    cir_device_close(&device);
}

static void a_bad_call_is_reported_and_the_tick_goes_on(void **state)
{
    Booth *booth = *state;
    static const char script[] = "function game.update(state)\n"
                                 "    if cir.time.tick() > 1 then return end\n"
                                 "    cir.sound.play_flat('main.lua')\n"
                                 "    cir.sound.play_flat('absent.wav')\n"
                                 "    cir.sound.play('tone.wav', { 3e38, -3e38, 0 })\n"
                                 "    cir.sound.play_flat('low.wav')\n"
                                 "end";
    booth_start(booth, &(BoothDesc){.script = script, .checks_determinism = true});
    assert_float_equal(take_pitch(settled(booth)), 300, 1);
    assert_int_equal(booth->diagnostics.kept_count, 2);
    assert_int_equal(booth->diagnostics.kept[0].place.line, 4);
    assert_contains(booth->diagnostics.kept[1].message, "absent.wav");
    cir_test_diagnostics(&booth->diagnostics);

    CirSoundOptions options = {CIR_SOUND_DEFAULTS};
    options.settings.bus = CIR_BUS_COUNT;
    CirError error;
    cir_sound_play_flat(booth->context, "tone.wav", &options);
    assert_true(cir_call_take_error(booth->context, &error));
    assert_int_equal(error.code, CIR_ERROR_VALUE);
}

int voices_tests(void)
{
    const struct CMUnitTest tests[] = {
        BOOTH_TEST(a_sound_starts_in_its_tick_and_plays_once),
        BOOTH_TEST(nothing_clicks_at_a_loop_a_change_or_a_stop),
        BOOTH_TEST(a_stop_goes_by_tag_and_by_entity),
        BOOTH_TEST(no_variation_is_played_twice_in_a_row),
        BOOTH_TEST(each_bus_has_a_volume),
        BOOTH_TEST(speech_ducks_all_but_the_menus),
        BOOTH_TEST(the_limit_keeps_priority_then_loudness_and_the_rest_keep_time),
        BOOTH_TEST(a_flood_of_sounds_neither_clips_nor_grows),
        BOOTH_TEST(an_edited_file_is_heard_at_once),
        BOOTH_TEST(sounds_go_on_through_an_unplugged_device),
        cmocka_unit_test(a_machine_with_no_device_tries_again_only_once_one_is_listed),
        BOOTH_TEST(a_bad_call_is_reported_and_the_tick_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
