// A sound file that is cut off or damaged is an error, or gives what there is of it.
#include <stdlib.h>
#include <string.h>

#include "audio/samples/decoder.h"
#include "compile/sound/file.h"
#include "signals.h"
#include "world/random.h"

enum {
    RATE = 16000,
    FRAME_COUNT = 48000,
    MOST_FRAMES = 2 * FRAME_COUNT,
};

static const int formats[] = {
    SIGNAL_WAV,
    SIGNAL_FLAC,
    SIGNAL_VORBIS,
    SIGNAL_OPUS,
    SIGNAL_MP3,
    SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
    SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM,
    SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM,
};

static bool is_long_run(void)
{
    return getenv("CIRRATE_TEST_LONG") != NULL;
}

// From a copy of exactly that size, so that the sanitiser sees an overread. 0 if it is refused.
static uint32_t decode(CirHeap *heap, const uint8_t *bytes, size_t size, int16_t *samples)
{
    uint8_t *copy = cir_heap_allocate(heap, size);
    memcpy(copy, bytes, size);

    CirError error = {0};
    CirSoundFile file = {.tidied = {.heap = heap}};
    CirDecoder decoder = {0};
    const bool is_open =
        cir_sound_file_prepare((CirBytes){copy, size}, &file, &error) &&
        cir_decoder_open(&decoder, heap, (CirByteSource){file.bytes.start, file.bytes.size},
                         &error);
    assert_true(is_open || error.code != CIR_OK);
    const uint32_t frame_count =
        is_open ? cir_decoder_read(&decoder, samples, MOST_FRAMES / decoder.downmix.output_count)
                : 0;

    cir_decoder_close(&decoder);
    cir_buffer_free(&file.tidied);
    cir_heap_free(heap, copy);
    return frame_count;
}

static void a_file_cut_anywhere_gives_the_start_of_the_same_samples(void **state)
{
    static int16_t whole[MOST_FRAMES];
    static int16_t part[MOST_FRAMES];
    CirHeap *heap = &((CirTestProject *)*state)->heap;

    for (uint32_t i = 0; i < CIR_COUNT(formats); i++) {
        CirBuffer file =
            signal_encode(heap, (Signal){formats[i], RATE, 1, FRAME_COUNT, signal_hiss});
        const uint32_t whole_count = decode(heap, file.bytes, file.size, whole);
        assert_true(whole_count >= FRAME_COUNT);

        // Headers are where most can go wrong.
        const size_t step = file.size / (is_long_run() ? 997 : 29);
        uint32_t count = 0;
        for (size_t size = 1; size < file.size; size += size < 100 ? 1 : step) {
            count = decode(heap, file.bytes, size, part);
            assert_memory_equal(part, whole, CIR_MIN(count, whole_count) * sizeof *part);
            assert_in_range(count, 0, whole_count + 1152); // An MP3's padding is no longer known.
        }
        assert_true(count > FRAME_COUNT / 2);
        cir_buffer_free(&file);
    }
}

static void a_cut_off_file_warns_and_one_with_nothing_left_fails(void **state)
{
    CirTestProject *project = *state;
    for (uint32_t i = 0; i < CIR_COUNT(formats); i++) {
        CirBuffer file =
            signal_encode(&project->heap, (Signal){formats[i], RATE, 1, FRAME_COUNT, signal_hiss});
        const CirRecording *recording =
            signal_compile(project, "cut.ogg", file.bytes, file.size * 9 / 10);
        assert_in_range(recording->frame_count, FRAME_COUNT / 2, FRAME_COUNT - 1);
        assert_int_equal(project->diagnostics.kept_count, 1);
        assert_true(project->diagnostics.kept[0].is_warning);
        assert_contains(project->diagnostics.kept[0].message, "cut off");

        cir_test_project_write_bytes(project, "cut.ogg", file.bytes, 44);
        assert_null(cir_test_project_compile(project, "cut.ogg"));
        assert_int_equal(project->diagnostics.kept_count, 1);
        assert_int_equal(project->diagnostics.kept[0].code, CIR_ERROR_FORMAT);
        assert_string_equal(project->diagnostics.kept[0].path, "cut.ogg");
        cir_buffer_free(&file);
    }
}

static void a_compressed_file_ends_where_it_is_damaged(void **state)
{
    static const int compressed[] = {SIGNAL_FLAC, SIGNAL_VORBIS, SIGNAL_OPUS, SIGNAL_MP3};
    CirTestProject *project = *state;
    CirRandom random = {3};
    for (uint32_t i = 0; i < CIR_COUNT(compressed); i++) {
        const Signal signal = {compressed[i], RATE, 1, FRAME_COUNT, signal_hiss};
        CirBuffer file = signal_encode(&project->heap, signal);
        const CirRecording *whole = signal_compile(project, "good.ogg", file.bytes, file.size);
        for (size_t at = file.size * 7 / 10; at < file.size * 8 / 10; at++) {
            file.bytes[at] = (uint8_t)cir_random_next(&random);
        }

        const CirRecording *recording = signal_compile(project, "bad.ogg", file.bytes, file.size);
        assert_int_equal(project->diagnostics.kept_count, 1);
        assert_contains(project->diagnostics.kept[0].message, "damaged");
        assert_in_range(recording->frame_count, 1000, FRAME_COUNT * 8 / 10);
        assert_memory_equal(cir_recording_samples(recording), cir_recording_samples(whole),
                            recording->samples.count);
        cir_buffer_free(&file);
    }
}

static void no_change_to_a_header_crashes_or_hangs(void **state)
{
    static int16_t samples[MOST_FRAMES];
    CirHeap *heap = &((CirTestProject *)*state)->heap;
    CirRandom random = {5};

    for (uint32_t i = 0; i < CIR_COUNT(formats); i++) {
        CirBuffer file = signal_encode(heap, (Signal){formats[i], RATE, 1, 1500});
        for (uint32_t round = 0; round < (is_long_run() ? 2000 : 60); round++) {
            uint8_t *byte = &file.bytes[cir_random_up_to(&random, 99)];
            const uint8_t original = *byte;
            *byte = (uint8_t)cir_random_next(&random);
            decode(heap, file.bytes, file.size, samples);
            *byte = original;
        }
        cir_buffer_free(&file);
    }
}

static void what_is_no_sound_is_named_for_what_it_is(void **state)
{
    static const struct {
        char start[40];
        const char *mentions;
    } cases[] = {
        {"\0\0\0\x20"
         "ftypM4A ",
         "M4A"},
        {"ID3\3\0\0\0\0\0\0\xff\xf1", "AAC"},
        {"MThd", "MIDI"},
        {"<!DOCTYPE html><title>404</title>", "not a WAV"},
        {"ID3\3\0\0\x7f\x7f\x7f\x7f", "cut off"},
    };

    CirTestProject *project = *state;
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        cir_test_project_write_bytes(project, "odd.mp3", cases[i].start, sizeof cases[i].start);
        assert_null(cir_test_project_compile(project, "odd.mp3"));
        assert_int_equal(project->diagnostics.kept_count, 1);
        assert_contains(project->diagnostics.kept[0].message, cases[i].mentions);
    }

    signal_write(project, "odd.mp3", (Signal){SIGNAL_WAV, 8000, 9, 10});
    assert_null(cir_test_project_compile(project, "odd.mp3"));
    assert_contains(project->diagnostics.kept[0].message, "9 channels");
}

static void preparing_reports_each_failed_allocation(void **state)
{
    static const char *const names[] = {"tagged.ogg", "tagged.mp3"};
    for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
        CirBuffer original = signal_fixture(&((CirTestProject *)*state)->heap, names[i]);
        bool is_prepared = false;
        for (size_t nth = 1; !is_prepared; nth++) {
            CirHeap heap = {.fail_at = nth};
            CirSoundFile file = {.tidied = {.heap = &heap}};
            CirError error = {0};
            is_prepared =
                cir_sound_file_prepare((CirBytes){original.bytes, original.size}, &file, &error);
            cir_buffer_free(&file.tidied);

            assert_int_equal(is_prepared, heap.allocation_count < nth);
            assert_int_equal(error.code, is_prepared ? CIR_OK : CIR_ERROR_MEMORY);
            assert_int_equal(heap.live_bytes, 0);
        }
        cir_buffer_free(&original);
    }
}

int broken_files_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_anywhere_gives_the_start_of_the_same_samples),
        cmocka_unit_test(a_cut_off_file_warns_and_one_with_nothing_left_fails),
        cmocka_unit_test(a_compressed_file_ends_where_it_is_damaged),
        cmocka_unit_test(no_change_to_a_header_crashes_or_hangs),
        cmocka_unit_test(what_is_no_sound_is_named_for_what_it_is),
        cmocka_unit_test(preparing_reports_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, signal_set_up, signal_tear_down);
}
