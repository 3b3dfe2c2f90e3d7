#include "signals.h"

#include <math.h>

#include "compile/sound/encode.h"
#include "platform/library.h"
#include "world/random.h"

#define TURN 6.283185307179586

double signal_sweep(uint32_t channel, double seconds)
{
    return 0.4 * sin(TURN * ((300 + 170 * channel) * seconds + 150 * seconds * seconds));
}

double signal_hiss(uint32_t channel, double seconds)
{
    CirRandom random = {(uint64_t)(seconds * 1e6) + channel};
    return (double)cir_random_up_to(&random, 1000) / 2000 - 0.25;
}

// libsndfile 1.2.0 garbles stereo integers on their way to an MP3.
static void write_as_floats(const CirEncoder *encoder, Signal signal, const int16_t *samples)
{
    CirLibrary *library = cir_library_open("sndfile", 1, NULL);
    __typeof__(sf_writef_float) *write =
        (__typeof__(write))cir_library_function(library, "sf_writef_float");
    for (uint32_t frame = 0; frame < signal.frame_count; frame++) {
        float levels[2];
        for (uint32_t i = 0; i < signal.channel_count; i++) {
            levels[i] = (float)*samples++ / 32768;
        }
        write(encoder->file, levels, 1);
    }
}

CirBuffer signal_encode(CirHeap *heap, Signal signal)
{
    double (*level)(uint32_t, double) = signal.level == NULL ? signal_sweep : signal.level;
    const uint32_t sample_count = signal.frame_count * signal.channel_count;
    int16_t *samples = cir_heap_allocate(heap, sample_count * sizeof *samples);
    for (uint32_t i = 0; i < sample_count; i++) {
        const uint32_t frame = i / signal.channel_count;
        const double seconds = (double)frame / signal.rate;
        samples[i] = (int16_t)lround(level(i % signal.channel_count, seconds) * 32768);
    }

    const SF_INFO info = {.samplerate = (int)signal.rate,
                          .channels = (int)signal.channel_count,
                          .format = signal.format};
    CirBuffer file = {.heap = heap};
    CirEncoder encoder;
    assert_true(cir_encoder_open(&encoder, info, &file, NULL));
    encoder.sndfile.command(encoder.file, SFC_SET_SCALE_INT_FLOAT_WRITE, NULL, SF_TRUE);
    if (signal.format == SIGNAL_MP3) {
        write_as_floats(&encoder, signal, samples);
    } else {
        cir_encoder_write(&encoder, samples, signal.frame_count);
    }
    cir_encoder_close(&encoder);

    cir_heap_free(heap, samples);
    return file;
}

CirBuffer signal_fixture(CirHeap *heap, const char *name)
{
    const CirPath path = cir_path_format(CIR_TEST_SOURCE_DIR "/tests/fixtures/sounds/%s", name);
    CirBuffer file = {.heap = heap};
    assert_true(cir_file_read(path.text, &file, NULL));
    return file;
}

void signal_write(CirTestProject *project, const char *path, Signal signal)
{
    CirBuffer file = signal_encode(&project->heap, signal);
    cir_test_project_write_bytes(project, path, file.bytes, file.size);
    cir_buffer_free(&file);
}

const CirRecording *signal_compile(CirTestProject *project, const char *path, const void *bytes,
                                   size_t size)
{
    cir_test_project_write_bytes(project, path, bytes, size);
    const CirSound *sound = cir_test_project_compile(project, path);
    if (sound == NULL) {
        fail_msg("%s: %s", path, project->diagnostics.kept[0].message);
    }
    return &sound->recording;
}

double signal_error(const CirRecording *recording, const int16_t *samples, uint32_t first_frame,
                    uint32_t frame_count)
{
    const uint32_t sample_count = frame_count * recording->channel_count;
    double sum = 0;
    for (uint32_t i = 0; i < sample_count; i++) {
        const uint32_t frame = first_frame + i / recording->channel_count;
        const double seconds = (double)frame / recording->rate;
        const double wanted = signal_sweep(i % recording->channel_count, seconds);
        const double difference = samples[i] / 32768.0 - wanted;
        sum += difference * difference;
    }
    return sqrt(sum / sample_count);
}

int signal_set_up(void **state)
{
    *state = cir_test_project_create(NULL);
    return 0;
}

int signal_tear_down(void **state)
{
    cir_test_project_destroy(*state);
    return 0;
}
