// cirrate-bench: runs one workload, and writes measure.py's marks.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "workload.h"

enum {
    MOST_SETTINGS = 8
};

typedef struct Options {
    const Workload *workload;
    const char *project;
    const char *screenshot;              // May be NULL.
    const char *render_config;           // NULL: the project's.
    const char *mount;                   // May be NULL.
    const char *server;                  // HOST:PORT, for a workload that joins.
    uint32_t worker_count;               // 0: one for each core.
    const char *settings[MOST_SETTINGS]; // Each is NAME=VALUE.
    uint32_t setting_count;
    bool is_headless;
    bool has_null_device; // Leaves only the engine's own share of drawing.
} Options;

double milliseconds_now(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

// Returns only once the device is done too, so that no work falls outside the span that is timed.
static bool run_steps(CirEngine *engine, uint32_t count, CirError *error)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!cir_engine_step(engine, error)) {
            return false;
        }
    }
    return cir_engine_finish(engine, error);
}

static bool mark_first_frame(CirEngine *engine, CirError *error)
{
    if (!run_steps(engine, 1, error)) {
        return false;
    }
    fputs("@first\n", stderr);
    return true;
}

static bool mark_timed_steps(CirEngine *engine, const Workload *workload, const void *data,
                             CirError *error)
{
    if (!run_steps(engine, workload->untimed_steps, error)) {
        return false;
    }

    fputs("@begin\n", stderr);
    const double began = milliseconds_now();
    if (!run_steps(engine, workload->timed_steps, error)) {
        return false;
    }

    fprintf(stderr, "@end steps=%u wall=%f\n", workload->timed_steps, milliseconds_now() - began);
    fprintf(stderr, "@check %f\n", workload->checksum(engine, data));
    return true;
}

static bool mark(CirEngine *engine, const Options *options, void *data, CirError *error)
{
    const Workload *workload = options->workload;
    if (workload->join != NULL) {
        return workload->join(engine, data, options->server, error);
    }
    if (workload->measure != NULL) {
        return workload->measure(engine, error);
    }

    const bool is_timed = workload->timed_steps > 0;
    if ((!is_timed || workload->marks_first_frame) && !mark_first_frame(engine, error)) {
        return false;
    }
    return !is_timed || mark_timed_steps(engine, workload, data, error);
}

static CirEngineMode mode_of(const Options *options)
{
    if (options->workload->mode != CIR_ENGINE_WINDOW) {
        return options->workload->mode;
    }
    if (options->has_null_device) {
        return CIR_ENGINE_NULL_GPU;
    }
    return options->is_headless ? CIR_ENGINE_HEADLESS : CIR_ENGINE_WINDOW;
}

static bool run(const Options *options, void *data)
{
    const Workload *workload = options->workload;
    const char *screenshot = options->screenshot;
    const CirEngineDesc desc = {
        .project = options->project,
        .render_config = options->render_config,
        .game = {.data = data, .init = workload->init, .update = workload->update},
        .mounts = &options->mount,
        .mount_count = options->mount == NULL ? 0 : 1,
        .mode = mode_of(options),
        .worker_count = options->worker_count,
        .modules = workload->modules,
        .keeps_history = workload->measure != NULL || workload->join != NULL,
        .audio_out = workload->is_heard ? "/dev/null" : NULL,
        .width = workload->width > 0 ? workload->width : 640,
        .height = workload->height > 0 ? workload->height : 360,
        .settings = options->settings,
        .setting_count = options->setting_count,
    };

    CirError error;
    CirEngine *engine = cir_engine_create(&desc, &error);
    const bool has_run = engine != NULL && mark(engine, options, data, &error) &&
                         (screenshot == NULL || cir_engine_screenshot(engine, screenshot, &error));
    if (!has_run) {
        cir_error_print(&error);
    }

    const bool is_sound = has_run && cir_engine_stats(engine).errors == 0;
    cir_engine_destroy(engine);
    return is_sound;
}

static const Workload *find_workload(const char *name)
{
    const Workload *const all[] = {
        &bodies_workload,
        // clang-format off
        &startup_workload,
        &cubes_workload,
        &lights_workload,
        &lights_many_workload,
        &transforms_workload,
        &skinning_workload,
        &props_workload,
        &particles_workload,
        &voices_workload,
        &stream_workload,
        &menu_workload,
        &list_workload,
        &q3map_workload,
        &crowd_workload,
        &rewind_workload,
        &rewind_lua_workload,
        &client_workload,
        &rival_workload,
        &cplus_threads_workload,
        // clang-format on
    };
    for (uint32_t i = 0; i < CIR_COUNT(all); i++) {
        if (strcmp(all[i]->name, name) == 0) {
            return all[i];
        }
    }
    return NULL;
}

// The flags come first. False if the arguments make no sense.
static bool read_options(int count, char **arguments, Options *options)
{
    int next = 1;
    for (; next < count && arguments[next][0] == '-'; next++) {
        if (strcmp(arguments[next], "--headless") == 0) {
            options->is_headless = true;
        } else if (strcmp(arguments[next], "--null-device") == 0) {
            options->has_null_device = true;
        } else if (strcmp(arguments[next], "--set") == 0 && next + 1 < count &&
                   options->setting_count < MOST_SETTINGS) {
            options->settings[options->setting_count++] = arguments[++next];
        } else if (strcmp(arguments[next], "--workers") == 0 && next + 1 < count) {
            options->worker_count = (uint32_t)strtoul(arguments[++next], NULL, 10);
        } else if (strcmp(arguments[next], "--join") == 0 && next + 1 < count) {
            options->server = arguments[++next];
        } else if (strcmp(arguments[next], "--mount") == 0 && next + 1 < count) {
            options->mount = arguments[++next];
        } else if (strcmp(arguments[next], "--render-config") == 0 && next + 1 < count) {
            options->render_config = arguments[++next];
        } else {
            return false;
        }
    }
    if (count - next < 2) {
        return false;
    }

    options->workload = find_workload(arguments[next]);
    options->project = arguments[next + 1];
    options->screenshot = arguments[next + 2];
    return options->workload != NULL &&
           (options->workload->join == NULL) == (options->server == NULL);
}

int main(int argument_count, char **arguments)
{
    Options options = {.settings = {"window.vsync=false"}, .setting_count = 1};
    if (!read_options(argument_count, arguments, &options)) {
        fputs("usage: cirrate-bench [--headless] [--null-device] [--render-config PATH] "
              "[--mount DIR] [--set NAME=VALUE] [--workers N] [--join HOST:PORT] "
              "WORKLOAD PROJECT [SCREENSHOT]\n",
              stderr);
        return 2;
    }

    void *data = calloc(1, CIR_MAX(options.workload->data_size, 1));
    const bool succeeded = data != NULL && run(&options, data);
    free(data);
    return succeeded ? 0 : 1;
}
