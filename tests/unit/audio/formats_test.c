// Sound files as people save them.
#include <math.h>
#include <string.h>

#include "compile/sound/bytes.h"
#include "signals.h"

#define EXACT 2e-5 // Rounding to 16 bits.
#define CLOSE 0.02 // One sample early or late gives more, at the rates used here.

enum {
    FIXTURE_FRAMES = 20001,
    WAV_HEADER_SIZE = 44,
};

static double whole_error(const CirRecording *recording)
{
    return signal_error(recording, cir_recording_samples(recording), 0, recording->frame_count);
}

static const CirRecording *compile_fixture(CirTestProject *project, const char *name,
                                           const char *path)
{
    CirBuffer file = signal_fixture(&project->heap, name);
    const CirRecording *recording = signal_compile(project, path, file.bytes, file.size);
    cir_buffer_free(&file);
    return recording;
}

static void every_format_gives_its_samples_whatever_it_is_called(void **state)
{
    static const struct {
        Signal signal;
        CirSoundFormat format;
        double error;
    } cases[] = {
        {{SIGNAL_WAV, 44100, 2, 3001}, CIR_SOUND_FORMAT_WAV, EXACT},
        {{SIGNAL_WAV, 11127, 1, 1}, CIR_SOUND_FORMAT_WAV, EXACT},
        {{SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 7999, 1, 3001}, CIR_SOUND_FORMAT_WAV, 0.005},
        {{SF_FORMAT_WAV | SF_FORMAT_FLOAT, 192000, 2, 3001}, CIR_SOUND_FORMAT_WAV, EXACT},
        {{SF_FORMAT_WAV | SF_FORMAT_ULAW, 8000, 1, 3000}, CIR_SOUND_FORMAT_WAV, 0.005},
        {{SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 96000, 2, 3001}, CIR_SOUND_FORMAT_WAV, EXACT},
        {{SF_FORMAT_WAVEX | SF_FORMAT_DOUBLE, 48000, 1, 3001}, CIR_SOUND_FORMAT_WAV, EXACT},
        {{SF_FORMAT_RF64 | SF_FORMAT_PCM_32, 48000, 2, 3001}, CIR_SOUND_FORMAT_WAV, EXACT},
        {{SF_FORMAT_AIFF | SF_FORMAT_PCM_16, 44100, 2, 3001}, CIR_SOUND_FORMAT_OTHER, EXACT},
        {{SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 88200, 2, 5001}, CIR_SOUND_FORMAT_FLAC, EXACT},
        {{SIGNAL_VORBIS, 22051, 2, 5001}, CIR_SOUND_FORMAT_VORBIS, CLOSE},
        {{SIGNAL_OPUS, 24000, 2, 9001}, CIR_SOUND_FORMAT_OPUS, CLOSE},
        {{SIGNAL_MP3, 44100, 1, 9001}, CIR_SOUND_FORMAT_MP3, CLOSE},
        {{SIGNAL_MP3, 22050, 2, 5001}, CIR_SOUND_FORMAT_MP3, CLOSE},
        {{SIGNAL_MP3, 8000, 1, 301}, CIR_SOUND_FORMAT_MP3, CLOSE},
    };
    static const char *const paths[] = {"a.mp3", "a.WAV", "a.ogg", "a.opus", "a.flac", "a.oga"};

    CirTestProject *project = *state;
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        const Signal signal = cases[i].signal;
        CirBuffer file = signal_encode(&project->heap, signal);
        const CirRecording *recording =
            signal_compile(project, paths[i % CIR_COUNT(paths)], file.bytes, file.size);
        cir_buffer_free(&file);

        assert_int_equal(project->diagnostics.kept_count, 0);
        assert_int_equal(recording->format, cases[i].format);
        assert_int_equal(recording->rate, signal.rate);
        assert_int_equal(recording->channel_count, signal.channel_count);
        assert_int_equal(recording->frame_count, signal.frame_count);
        assert_float_equal(whole_error(recording), 0, cases[i].error);
    }
}

static void tags_pictures_and_an_encoders_padding_leave_no_trace(void **state)
{
    static const char *const names[] = {"tagged.ogg", "tagged.opus", "tagged.flac", "tagged.mp3",
                                        "checksummed.mp3"};
    CirTestProject *project = *state;
    for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
        const CirRecording *recording = compile_fixture(project, names[i], names[i]);
        assert_int_equal(project->diagnostics.kept_count, 0);
        assert_int_equal(recording->frame_count, FIXTURE_FRAMES);
        assert_float_equal(whole_error(recording), 0, CLOSE);

        const bool has_loop = recording->format != CIR_SOUND_FORMAT_MP3;
        assert_int_equal(recording->loop_start, has_loop ? 4800 : 0);
        assert_int_equal(recording->loop_end, has_loop ? 14400 : FIXTURE_FRAMES);
    }

    // Each picture is 50,000 bytes.
    cir_test_project_write(project, "long.ogg.import", "load = \"stream\"");
    assert_in_range(compile_fixture(project, "tagged.ogg", "long.ogg")->file.count, 1, 15000);
    assert_in_range(compile_fixture(project, "tagged.mp3", "long.ogg")->file.count, 1, 15000);
}

static void an_id3_tag_may_come_before_any_format(void **state)
{
    static const uint8_t tag[210] = {'I', 'D', '3', 3, 0, 0, 0, 0, 1, 72};
    static const int formats[] = {SIGNAL_WAV, SIGNAL_FLAC, SIGNAL_VORBIS, SIGNAL_MP3};
    static const char trailer[128] = "TAGSweep";

    CirTestProject *project = *state;
    for (uint32_t i = 0; i < CIR_COUNT(formats); i++) {
        CirBuffer plain = signal_encode(&project->heap, (Signal){formats[i], 22050, 1, 5000});
        CirBuffer file = {.heap = &project->heap};
        cir_buffer_write(&file, tag, sizeof tag);
        cir_buffer_write(&file, plain.bytes, plain.size);
        cir_buffer_write(&file, trailer, sizeof trailer);

        const CirRecording *recording = signal_compile(project, "id3.mp3", file.bytes, file.size);
        assert_int_equal(project->diagnostics.kept_count, 0);
        assert_int_equal(recording->frame_count, 5000);
        assert_float_equal(whole_error(recording), 0, CLOSE);
        cir_buffer_free(&plain);
        cir_buffer_free(&file);
    }
}

static void an_mp3_of_varying_rate_is_whole_without_its_summary(void **state)
{
    // Nothing says how late the encoder made it, so the silence in front stays.
    const uint32_t delay = 576 + 529;
    const CirRecording *recording = compile_fixture(*state, "no_summary.mp3", "bare.mp3");
    assert_in_range(recording->frame_count, delay + FIXTURE_FRAMES, delay + FIXTURE_FRAMES + 2304);
    const int16_t *samples = cir_recording_samples(recording) + (size_t)delay * 2;
    assert_float_equal(signal_error(recording, samples, 0, FIXTURE_FRAMES), 0, CLOSE);
}

static void mp3s_that_were_joined_play_one_after_the_other(void **state)
{
    CirTestProject *project = *state;
    CirBuffer one = signal_fixture(&project->heap, "tagged.mp3");
    CirBuffer two = signal_fixture(&project->heap, "tagged.mp3");
    cir_buffer_write(&two, one.bytes, one.size);

    const CirRecording *recording = signal_compile(project, "two.mp3", two.bytes, two.size);
    assert_int_equal(project->diagnostics.kept_count, 0);

    // The first one's padding, the second's summary and its delay lie between them.
    const uint32_t second_start = recording->frame_count - FIXTURE_FRAMES;
    assert_in_range(second_start, FIXTURE_FRAMES, FIXTURE_FRAMES + 4 * 1152);
    const int16_t *second = cir_recording_samples(recording) + (size_t)second_start * 2;
    assert_float_equal(signal_error(recording, second, 0, FIXTURE_FRAMES), 0, CLOSE);
    cir_buffer_free(&one);
    cir_buffer_free(&two);
}

static double in_turn(uint32_t channel, double seconds)
{
    return (uint32_t)(seconds * 20) == channel ? signal_sweep(0, seconds) : 0;
}

// Of one side, in the middle of a channel's turn, as a share of what that channel had.
static double gain_in_turn(const CirRecording *recording, uint32_t turn, uint32_t side)
{
    double sum = 0;
    for (uint32_t frame = turn * 2400 + 600; frame < turn * 2400 + 1800; frame++) {
        const double level = cir_recording_samples(recording)[frame * 2 + side] / 32768.0;
        sum += level * level;
    }
    return sqrt(sum / 1200 * 2) / 0.4;
}

static void assert_mixed_down(const CirRecording *recording)
{
    // Left, right, centre, bass, rear left, rear right: 1 and 0.707, over 1 + 0.707 + 0.707.
    static const double gains[6][2] = {{0.414, 0}, {0, 0.414}, {0.293, 0.293},
                                       {0, 0},     {0.293, 0}, {0, 0.293}};
    assert_int_equal(recording->file_channel_count, 6);
    assert_int_equal(recording->channel_count, 2);
    for (uint32_t turn = 0; turn < 6; turn++) {
        assert_float_equal(gain_in_turn(recording, turn, 0), gains[turn][0], 0.02);
        assert_float_equal(gain_in_turn(recording, turn, 1), gains[turn][1], 0.02);
    }
}

static void surround_sound_keeps_its_sides_in_every_formats_order(void **state)
{
    CirTestProject *project = *state;
    assert_mixed_down(compile_fixture(project, "surround.ogg", "surround.ogg"));
    assert_mixed_down(compile_fixture(project, "surround.opus", "surround.opus"));
    assert_mixed_down(compile_fixture(project, "surround.flac", "surround.flac"));

    // With the surrounds at the back, at the sides, and not named.
    static const uint32_t masks[] = {0x3f, 0x60f, 0, 0x3};
    const int format = SF_FORMAT_WAVEX | SF_FORMAT_PCM_16;
    CirBuffer file = signal_encode(&project->heap, (Signal){format, 48000, 6, 14400, in_turn});
    for (uint32_t i = 0; i < CIR_COUNT(masks); i++) {
        cir_store_little_endian(file.bytes + 40, masks[i], 4);
        assert_mixed_down(signal_compile(project, "surround.wav", file.bytes, file.size));
    }

    // A mask may also say that the third and fourth are the rear pair.
    cir_store_little_endian(file.bytes + 40, 0x633, 4);
    const CirRecording *hexagon = signal_compile(project, "surround.wav", file.bytes, file.size);
    assert_float_equal(gain_in_turn(hexagon, 3, 0), 0, 0.001);
    assert_float_equal(gain_in_turn(hexagon, 3, 1), 0.293, 0.02);
    cir_buffer_free(&file);
}

static void floats_beyond_full_scale_clip_and_never_wrap(void **state)
{
    const float levels[] = {0.5f, 1, 1.5f, -3, INFINITY, -INFINITY, NAN, -0.25f};
    static const int16_t wanted[] = {16384, 32767, 32767, -32768, 32767, -32768, 0, -8192};

    CirTestProject *project = *state;
    const int format = SF_FORMAT_WAV | SF_FORMAT_FLOAT;
    CirBuffer file = signal_encode(&project->heap, (Signal){format, 8000, 1, CIR_COUNT(levels)});
    memcpy(file.bytes + file.size - sizeof levels, levels, sizeof levels);

    const CirRecording *recording = signal_compile(project, "hot.wav", file.bytes, file.size);
    assert_memory_equal(cir_recording_samples(recording), wanted, sizeof wanted);
    cir_buffer_free(&file);
}

static void a_wav_whose_sizes_were_never_filled_in_is_whole(void **state)
{
    static const uint32_t sizes[] = {0, 0x7ffff000, 0xffffffff};
    CirTestProject *project = *state;
    CirBuffer file = signal_encode(&project->heap, (Signal){SIGNAL_WAV, 8000, 2, 1000});
    for (uint32_t i = 0; i < CIR_COUNT(sizes); i++) {
        cir_store_little_endian(file.bytes + 4, sizes[i] == 0 ? 36 : sizes[i], 4);
        cir_store_little_endian(file.bytes + WAV_HEADER_SIZE - 4, sizes[i], 4);

        const CirRecording *recording = signal_compile(project, "pipe.wav", file.bytes, file.size);
        assert_int_equal(project->diagnostics.kept_count, 0);
        assert_int_equal(recording->frame_count, 1000);
        assert_float_equal(whole_error(recording), 0, EXACT);
    }
    cir_buffer_free(&file);
}

static const CirRecording *compile_sampler_loop(CirTestProject *project, uint32_t start,
                                                uint32_t last)
{
    uint8_t chunk[68] = {'s', 'm', 'p', 'l', 60, [36] = 1};
    cir_store_little_endian(chunk + 52, start, 4);
    cir_store_little_endian(chunk + 56, last, 4);

    CirBuffer file = signal_encode(&project->heap, (Signal){SIGNAL_WAV, 8000, 1, 1000});
    cir_buffer_write(&file, chunk, sizeof chunk);
    cir_store_little_endian(file.bytes + 4, file.size - 8, 4);
    const CirRecording *recording = signal_compile(project, "loop.wav", file.bytes, file.size);
    cir_buffer_free(&file);
    return recording;
}

static void loop_points_come_from_the_file_or_its_import_settings(void **state)
{
    CirTestProject *project = *state;
    const CirRecording *recording = compile_sampler_loop(project, 100, 899);
    assert_int_equal(recording->loop_start, 100);
    assert_int_equal(recording->loop_end, 900);

    recording = compile_sampler_loop(project, 100, 1000);
    assert_int_equal(project->diagnostics.kept_count, 0);
    assert_int_equal(recording->loop_end, 1000);

    // As when a file is trimmed by an editor that keeps its tags.
    recording = compile_sampler_loop(project, 100, 5000);
    assert_true(project->diagnostics.kept[0].is_warning);
    assert_int_equal(recording->loop_start, 0);
    assert_int_equal(recording->loop_end, 1000);

    cir_test_project_write(project, "loop.wav.import", "loop_start = 7");
    recording = compile_sampler_loop(project, 100, 899);
    assert_int_equal(recording->loop_start, 7);
    assert_int_equal(recording->loop_end, 1000);

    static const char *const faults[] = {"loop_end = 1001", "loop_start = 1000",
                                         "loop_start = 9 loop_end = 9",
                                         "load = \"stream\" loop_start = 990"};
    for (uint32_t i = 0; i < CIR_COUNT(faults); i++) {
        cir_test_project_write(project, "loop.wav.import", faults[i]);
        assert_null(cir_test_project_compile(project, "loop.wav"));
        assert_int_equal(project->diagnostics.kept[0].code, CIR_ERROR_VALUE);
        assert_string_equal(project->diagnostics.kept[0].path, "loop.wav.import");
    }
}

static void inspect_shows_what_a_file_holds(void **state)
{
    CirTestProject *project = *state;
    compile_fixture(project, "surround.opus", "shown.wav");
    const CirNode *shown = cir_test_project_inspect(project, "shown.wav");
    assert_string_equal(cir_node_find(shown, "format")->text, "opus");
    assert_int_equal(cir_node_find(shown, "channels")->number, 6);
    assert_int_equal(cir_node_find(shown, "rate")->number, 48000);
    assert_float_equal(cir_node_find(shown, "seconds")->number, 0.3, 1e-6);
    assert_false(cir_node_find(shown, "streamed")->boolean);
}

int formats_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_its_samples_whatever_it_is_called),
        cmocka_unit_test(tags_pictures_and_an_encoders_padding_leave_no_trace),
        cmocka_unit_test(an_id3_tag_may_come_before_any_format),
        cmocka_unit_test(an_mp3_of_varying_rate_is_whole_without_its_summary),
        cmocka_unit_test(mp3s_that_were_joined_play_one_after_the_other),
        cmocka_unit_test(surround_sound_keeps_its_sides_in_every_formats_order),
        cmocka_unit_test(floats_beyond_full_scale_clip_and_never_wrap),
        cmocka_unit_test(a_wav_whose_sizes_were_never_filled_in_is_whole),
        cmocka_unit_test(loop_points_come_from_the_file_or_its_import_settings),
        cmocka_unit_test(inspect_shows_what_a_file_holds),
    };
    return cmocka_run_group_tests(tests, signal_set_up, signal_tear_down);
}
