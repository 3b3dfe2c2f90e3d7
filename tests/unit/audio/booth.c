#include "booth.h"

#include <math.h>
#include <string.h>

#include "base/context.h"
#include "base/variables.h"
#include "platform/files.h"

#define TURN 6.283185307179586

enum {
    WAV_HEADER_SIZE = 44
};

typedef struct Tone {
    double seconds;
    double hertz;
    double rise;
    uint32_t channel_count; // A second one is silent.
} Tone;

static void write_tone(Booth *booth, const char *path, Tone tone)
{
    const uint32_t frame_count = (uint32_t)lround(tone.seconds * BOOTH_RATE);
    const uint32_t frame_size = tone.channel_count * sizeof(int16_t);
    const uint32_t size = frame_count * frame_size;
    const uint32_t format[] = {16, 1 | tone.channel_count << 16, BOOTH_RATE,
                               frame_size * BOOTH_RATE, frame_size | 16 << 16};

    CirBuffer file = {.heap = &booth->heap};
    cir_buffer_write(&file, "RIFF", 4);
    cir_buffer_write(&file, &(uint32_t){size + WAV_HEADER_SIZE - 8}, 4);
    cir_buffer_write(&file, "WAVEfmt ", 8);
    cir_buffer_write(&file, format, sizeof format);
    cir_buffer_write(&file, "data", 4);
    cir_buffer_write(&file, &size, 4);
    for (uint32_t i = 0; i < frame_count; i++) {
        const double time = (double)i / BOOTH_RATE;
        const double turns = (tone.hertz + tone.rise * time / 2) * time;
        const int16_t frame[2] = {(int16_t)lround(16384 * sin(TURN * turns))};
        cir_buffer_write(&file, frame, frame_size);
    }

    cir_test_project_write_bytes(booth->project, path, file.bytes, file.size);
    cir_buffer_free(&file);
}

void booth_write_tone(Booth *booth, const char *path, double seconds, double hertz, double rise)
{
    write_tone(booth, path, (Tone){seconds, hertz, rise, 1});
}

Booth *booth_create(void)
{
    Booth *booth = test_calloc(1, sizeof *booth);
    booth->project = cir_test_project_create(NULL);
    booth->takes.heap = &booth->heap;

    // It has no shaders, which would take longer to compile than any test takes to run.
    cir_test_project_write(
        booth->project, "bare.render_config",
        "layer_configs = { default = [{ name = \"all\" render_targets = \"back_buffer\" }] }\n"
        "viewports = { default = { layer_config = \"default\" } }");
    booth_write_tone(booth, "tone.wav", 1, 1000, 0);
    booth_write_tone(booth, "low.wav", 1, 300, 0);
    booth_write_tone(booth, "high.wav", 1, 8000, 0);
    booth_write_tone(booth, "blip.wav", 0.05, 1000, 0);
    booth_write_tone(booth, "sweep.wav", 2, 1000, 1000);
    write_tone(booth, "left.wav", (Tone){0.2, 1000, 0, 2});
    return booth;
}

static void stop(Booth *booth)
{
    cir_engine_destroy(booth->engine);
    booth->engine = NULL;
    if (booth->diagnostics.kept_count > 0) {
        fail_msg("%s: %s", booth->diagnostics.kept[0].path, booth->diagnostics.kept[0].message);
    }
}

void booth_destroy(Booth *booth)
{
    stop(booth);
    cir_arena_free(&booth->takes);
    assert_int_equal(cir_heap_usage(&booth->heap).live_bytes, 0);
    cir_test_project_destroy(booth->project);
    test_free(booth);
}

int booth_set_up(void **state)
{
    *state = booth_create();
    return 0;
}

int booth_tear_down(void **state)
{
    booth_destroy(*state);
    return 0;
}

static void keep_report(void *data, const CirError *error)
{
    cir_diagnostics_add(data, error);
}

static void write_between(Booth *booth, const char *path, const char *before, const char *text,
                          const char *after)
{
    CirBuffer file = {.heap = &booth->heap};
    cir_buffer_write(&file, before, strlen(before));
    cir_buffer_write(&file, text == NULL ? "" : text, text == NULL ? 0 : strlen(text));
    cir_buffer_write(&file, after, strlen(after));
    cir_test_project_write_bytes(booth->project, path, file.bytes, file.size);
    cir_buffer_free(&file);
}

static CirPath mix_path(const Booth *booth)
{
    return cir_path_format("%s/mix.out", booth->project->folder.text);
}

void booth_start(Booth *booth, const BoothDesc *desc)
{
    stop(booth);
    cir_test_project_write(booth->project, "project.sjson",
                           "level = \"start.level\" script = \"main.lua\"\n"
                           "render_config = \"bare.render_config\"");
    write_between(booth, "main.lua", "local game = {}\n", desc->script, "\nreturn game");
    write_between(booth, "start.level",
                  desc->has_no_camera ? "entities = [\n"
                                      : "entities = [{ name = \"camera\" camera = {} }\n",
                  desc->level, "\n]");

    const CirPath mix = mix_path(booth);
    const CirEngineDesc engine = {
        .project = booth->project->folder.text,
        .game = {.data = cir_test_diagnostics(&booth->diagnostics)},
        .mode = CIR_ENGINE_NO_RENDER,
        .worker_count = 1,
        .settings = &desc->setting,
        .setting_count = desc->setting != NULL,
        .user_folder = booth->project->folder.text,
        .keeps_history = true,
        .check_determinism = desc->checks_determinism,
        .load = desc->load,
        .audio_out = mix.text,
        .report = keep_report,
        .heap = &booth->heap,
    };
    CirError error;
    booth->engine = cir_engine_create(&engine, &error);
    if (booth->engine == NULL) {
        fail_msg("%s", error.message);
    }
    booth->context = cir_engine_context(booth->engine);
    booth->bytes_taken = WAV_HEADER_SIZE;
}

Take booth_run(Booth *booth, uint32_t tick_count)
{
    CirError error;
    for (uint32_t i = 0; i < tick_count; i++) {
        assert_true(cir_engine_step(booth->engine, &error));
    }

    CirMapping file;
    assert_true(cir_file_map(mix_path(booth).text, &file, &error));
    const int16_t *samples = (const void *)((const char *)file.bytes + booth->bytes_taken);
    const uint32_t count = (uint32_t)((file.size - booth->bytes_taken) / (2 * sizeof *samples));
    float *left = CIR_ARENA_NEW(&booth->takes, float, 2 * count + 1);
    for (size_t i = 0; i < count; i++) {
        left[i] = (float)samples[2 * i] / 32768;
        left[count + i] = (float)samples[2 * i + 1] / 32768;
    }

    booth->bytes_taken = file.size;
    cir_file_unmap(&file);
    return (Take){left, left + count, count};
}

void booth_set(Booth *booth, const char *variable, const char *value)
{
    CirError error;
    assert_true(cir_variables_set_text(booth->context->variables, variable, value, &error));
}

Take take_ticks(Take take, uint32_t first, uint32_t count)
{
    const size_t offset = (size_t)first * BOOTH_TICK_FRAMES;
    assert_true((first + count) * BOOTH_TICK_FRAMES <= take.frame_count);
    return (Take){take.left + offset, take.right + offset, count * BOOTH_TICK_FRAMES};
}

static double level_of(const float *samples, uint32_t count)
{
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += (double)samples[i] * samples[i];
    }
    return sqrt(sum / count);
}

double take_left_level(Take take)
{
    return level_of(take.left, take.frame_count);
}

double take_right_level(Take take)
{
    return level_of(take.right, take.frame_count);
}

double take_level(Take take)
{
    return hypot(take_left_level(take), take_right_level(take)) / sqrt(2);
}

// Goertzel's filter.
static double amplitude_of(const float *samples, uint32_t count, double hertz)
{
    const double factor = 2 * cos(TURN * hertz / BOOTH_RATE);
    double latest = 0;
    double earlier = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double next = samples[i] + factor * latest - earlier;
        earlier = latest;
        latest = next;
    }
    return 2 * sqrt(fabs(latest * latest + earlier * earlier - factor * latest * earlier)) / count;
}

double take_amplitude(Take take, double hertz)
{
    const double left = amplitude_of(take.left, take.frame_count, hertz);
    return (left + amplitude_of(take.right, take.frame_count, hertz)) / 2;
}

double take_pitch(Take take)
{
    double first = 0;
    double last = 0;
    uint32_t crossing_count = 0;
    for (uint32_t i = 1; i < take.frame_count; i++) {
        const double before = take.left[i - 1];
        if (before < 0 && take.left[i] >= 0) {
            last = i - 1 + before / (before - take.left[i]);
            first = crossing_count++ == 0 ? last : first;
        }
    }
    return crossing_count < 2 ? 0 : (crossing_count - 1) * (double)BOOTH_RATE / (last - first);
}

double take_greatest_step(Take take)
{
    float greatest = 0;
    for (uint32_t i = 1; i < take.frame_count; i++) {
        greatest = fmaxf(greatest, fabsf(take.left[i] - take.left[i - 1]));
        greatest = fmaxf(greatest, fabsf(take.right[i] - take.right[i - 1]));
    }
    return greatest;
}

double take_difference(Take first, Take second)
{
    assert_int_equal(first.frame_count, second.frame_count);
    float greatest = 0;
    for (uint32_t i = 0; i < first.frame_count; i++) {
        greatest = fmaxf(greatest, fabsf(first.left[i] - second.left[i]));
        greatest = fmaxf(greatest, fabsf(first.right[i] - second.right[i]));
    }
    return greatest;
}
