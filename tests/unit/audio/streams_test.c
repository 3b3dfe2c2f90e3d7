// Reading a recording a piece at a time.
#include <stdlib.h>

#include "audio/samples/stream.h"
#include "compile/sound/bytes.h"
#include "signals.h"
#include "world/random.h"

enum {
    RATE = 24000,
    FRAME_COUNT = 36001,
    LOOP_START = 7001,
    LOOP_END = 30003,
};

// The same file, compiled both ways.
typedef struct Pair {
    const CirRecording *whole;
    const CirRecording *streamed;
} Pair;

static const int formats[] = {SIGNAL_WAV, SIGNAL_FLAC, SIGNAL_VORBIS, SIGNAL_OPUS, SIGNAL_MP3};

// Noise fills many of an Ogg file's pages. After a silence, an MP3's frames lean on earlier ones.
static double bursts(uint32_t channel, double seconds)
{
    return seconds > 0.3 && seconds < 0.7 ? 0 : signal_hiss(channel, seconds);
}

static Pair compile_pair(CirTestProject *project, int format, uint32_t loop_start,
                         uint32_t loop_end)
{
    const CirPath settings =
        cir_path_format("load = \"stream\" loop_start = %u loop_end = %u", loop_start, loop_end);
    cir_test_project_write(project, "streamed.ogg.import", settings.text);

    CirBuffer file = signal_encode(&project->heap, (Signal){format, RATE, 2, FRAME_COUNT, bursts});
    const Pair pair = {
        .whole = signal_compile(project, "whole.ogg", file.bytes, file.size),
        .streamed = signal_compile(project, "streamed.ogg", file.bytes, file.size),
    };
    cir_buffer_free(&file);

    assert_false(cir_recording_is_streamed(pair.whole));
    assert_true(cir_recording_is_streamed(pair.streamed));
    return pair;
}

// The music's tests listen to these frames.
static bool is_mended(const CirRecording *recording, uint32_t frame)
{
    return (recording->loop_head.count > 0 && frame < CIR_SEAM_FRAMES) ||
           (recording->loop_tail.count > 0 && frame >= FRAME_COUNT - CIR_SEAM_FRAMES);
}

static void assert_plays(CirTestProject *project, Pair pair, uint32_t first_frame, bool loops,
                         uint32_t frame_count)
{
    const CirStreamDesc desc = {pair.streamed, first_frame, loops};
    CirStream *stream = cir_stream_open(&project->heap, &desc, NULL);
    int16_t *samples = cir_heap_allocate(&project->heap, (size_t)frame_count * 4);
    const uint32_t count = cir_stream_read(stream, samples, frame_count);
    cir_stream_close(stream);

    int worst = 0;
    uint32_t frame = first_frame;
    for (size_t i = 0; i < count; i++) {
        const int16_t *wanted = cir_recording_samples(pair.whole) + (size_t)frame * 2;
        if (!loops || !is_mended(pair.streamed, frame)) {
            worst = CIR_MAX(worst, abs(samples[i * 2] - wanted[0]));
            worst = CIR_MAX(worst, abs(samples[i * 2 + 1] - wanted[1]));
        }
        frame++;
        frame = loops && frame == pair.streamed->loop_end ? pair.streamed->loop_start : frame;
    }
    cir_heap_free(&project->heap, samples);

    assert_in_range(worst, 0, 1);
    assert_int_equal(count, loops ? frame_count : CIR_MIN(frame_count, FRAME_COUNT - first_frame));
}

static void a_stream_goes_round_its_loop_with_no_sample_lost_or_added(void **state)
{
    for (uint32_t i = 0; i < CIR_COUNT(formats); i++) {
        assert_plays(*state, compile_pair(*state, formats[i], 0, 0), 0, true, 3 * FRAME_COUNT);

        const Pair pair = compile_pair(*state, formats[i], LOOP_START, LOOP_END);
        assert_plays(*state, pair, 0, true, 3 * FRAME_COUNT);
        assert_plays(*state, pair, 0, false, 3 * FRAME_COUNT);
    }
}

static void a_stream_starts_at_any_sample(void **state)
{
    static const uint32_t edges[] = {1, 100, FRAME_COUNT - 700, FRAME_COUNT - 1, FRAME_COUNT};
    CirRandom random = {9};
    for (uint32_t i = 0; i < CIR_COUNT(formats); i++) {
        const Pair pair = compile_pair(*state, formats[i], 0, 0);
        for (uint32_t k = 0; k < CIR_COUNT(edges); k++) {
            assert_plays(*state, pair, edges[k], false, 2000);
        }
        for (uint32_t k = 0; k < (getenv("CIRRATE_TEST_LONG") != NULL ? 2000 : 12); k++) {
            const uint32_t frame = (uint32_t)cir_random_up_to(&random, FRAME_COUNT - 1);
            assert_plays(*state, pair, frame, false, 2000);
        }
    }
}

static void a_short_recording_streams_from_its_samples(void **state)
{
    Pair pair = compile_pair(*state, SIGNAL_WAV, 0, 0);
    pair.streamed = pair.whole;
    assert_plays(*state, pair, 500, true, 2 * FRAME_COUNT);
    assert_plays(*state, pair, 500, false, 2 * FRAME_COUNT);
}

static void a_long_file_streams_by_itself_at_any_rate(void **state)
{
    static const uint32_t rates[] = {44100, 11127, 96001, 384000};
    CirTestProject *project = *state;
    CirBuffer file = signal_encode(&project->heap, (Signal){SIGNAL_WAV, 48000, 2, 270000});
    for (uint32_t i = 0; i < CIR_COUNT(rates); i++) {
        cir_store_little_endian(file.bytes + 24, rates[i], 4);
        const CirRecording *recording = signal_compile(project, "long.wav", file.bytes, file.size);
        assert_true(cir_recording_is_streamed(recording));
        assert_int_equal(recording->rate, rates[i]);

        int16_t samples[200];
        CirStream *stream =
            cir_stream_open(&project->heap, &(CirStreamDesc){recording, 269950}, NULL);
        assert_int_equal(cir_stream_read(stream, samples, 100), 50);
        assert_memory_equal(samples, file.bytes + file.size - 200, 200);
        cir_stream_close(stream);
    }
    cir_buffer_free(&file);
}

CIR_TEST(a_time_past_the_end_is_found_within_the_loop)
{
    const CirRecording recording = {
        .rate = 10, .frame_count = 50, .loop_start = 10, .loop_end = 40};
    assert_int_equal(cir_recording_frame_at(&recording, -1, true), 0);
    assert_int_equal(cir_recording_frame_at(&recording, 3.9, true), 39);
    assert_int_equal(cir_recording_frame_at(&recording, 4, true), 10);
    assert_int_equal(cir_recording_frame_at(&recording, 3e9 + 1.2, true), 12);
    assert_int_equal(cir_recording_frame_at(&recording, 4.5, false), 45);
    assert_int_equal(cir_recording_frame_at(&recording, 3e9, false), 50);
}

int streams_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_goes_round_its_loop_with_no_sample_lost_or_added),
        cmocka_unit_test(a_stream_starts_at_any_sample),
        cmocka_unit_test(a_short_recording_streams_from_its_samples),
        cmocka_unit_test(a_long_file_streams_by_itself_at_any_rate),
        cmocka_unit_test(a_time_past_the_end_is_found_within_the_loop),
    };
    return cmocka_run_group_tests(tests, signal_set_up, signal_tear_down);
}
