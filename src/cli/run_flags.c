#include "cli/run_flags.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "app/socket/guard.h"
#include "cirrate/profiler.h"

#define FLAG(member) offsetof(CirRunFlags, member)

bool cir_run_check_setting(const char *text, CirError *error)
{
    const char *equals = strchr(text, '=');
    if (equals == NULL || equals == text) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "--set takes NAME=VALUE, such as window.vsync=false, not \"%s\"", text);
    }
    return true;
}

const CirOption cir_simulation_options[] = {
    {"frames", CIR_OPTION_UINT, FLAG(frames), "N",
     "Stop after N frames, or at tick N of a match, with status 1 if there was an error."},
    {"workers", CIR_OPTION_UINT, FLAG(workers), "N",
     "Threads for jobs. Default: one for each core.", .min = 1, .max = 256},
    {"seed", CIR_OPTION_UINT64, FLAG(seed), "N", "Seeds the random numbers. Default: 0."},
    {"set", CIR_OPTION_LIST, FLAG(settings), "NAME=VALUE", "Set a variable. May be repeated.",
     .check = cir_run_check_setting},
    {"mount", CIR_OPTION_LIST, FLAG(mounts), "DIR_OR_ZIP",
     "Lay these files over the project. A later mount wins."},
    {"stats", CIR_OPTION_TEXT, FLAG(stats), "F.json", "Write figures about the run when it ends."},
    {"save", CIR_OPTION_TEXT, FLAG(save), "F", "Write a save file when the run ends."},
    {"load", CIR_OPTION_TEXT, FLAG(load), "F", "Start from a save file."},
    {"record", CIR_OPTION_TEXT, FLAG(record), "F", "Record the run, for --replay."},
    {"check-determinism", CIR_OPTION_FLAG, FLAG(check_determinism), NULL,
     "Run each tick twice, and name the first field that differs."},
    {"trace", CIR_OPTION_TEXT, FLAG(trace), "F.json", "Profile the run, and write a Chrome trace."},
    {"port-file", CIR_OPTION_TEXT, FLAG(port_file), "F",
     "Take JSON-RPC calls on a loopback port, and write the port and a token to F."},
    {"listen", CIR_OPTION_TEXT, FLAG(listen_address), "ADDRESS",
     "Open that port on this IPv4 address instead. Nothing is encrypted."},
    {"exec", CIR_OPTION_TEXT, FLAG(console_file), "F",
     "Run this file of console lines before the first tick."},
    {"log-html", CIR_OPTION_TEXT, FLAG(html_log), "F.html", "Also write the log as a web page."},
    CIR_VISUAL_STUDIO_OPTION(FLAG(visual_studio)),
    {0},
};

const CirOption cir_playing_options[] = {
    {"headless", CIR_OPTION_FLAG, FLAG(headless), NULL,
     "Draw with no window or display. Each frame is exactly one tick."},
    {"no-render", CIR_OPTION_FLAG, FLAG(no_render), NULL,
     "As --headless, without drawing: needs no Vulkan driver."},
    {"size", CIR_OPTION_SIZE, FLAG(size), "WxH", "The picture's size. Default: 1280x720.", .min = 1,
     .max = 16384},
    {"render-config", CIR_OPTION_TEXT, FLAG(render_config), "PATH",
     "Draw with this pipeline: a core/ path, or a file of your own."},
    {"screenshot", CIR_OPTION_TEXT, FLAG(screenshot), "F.png", "Write the last frame."},
    {"audio-out", CIR_OPTION_TEXT, FLAG(audio_out), "F.wav",
     "Write each tick's sound here, in place of playing it."},
    {"replay", CIR_OPTION_TEXT, FLAG(replay), "F",
     "Play a recording, with status 1 at the first tick that differs."},
    {"paused", CIR_OPTION_FLAG, FLAG(paused), NULL, "Tick only on engine.step, but still reload."},
    {"parent-window", CIR_OPTION_TEXT, FLAG(parent_window), "ID",
     "Draw inside another program's X11 window, at its size."},
    {"validate", CIR_OPTION_FLAG, FLAG(validate), NULL,
     "Turn on Vulkan validation, with synchronisation checks."},
    {0},
};

// In decimal, or in hexadecimal as X11's tools print it. 0 if it is neither.
static uint64_t read_window_id(const char *text)
{
    if (text == NULL || !isdigit((unsigned char)text[0])) {
        return 0;
    }

    char *end;
    const uint64_t id = strtoull(text, &end, tolower((unsigned char)text[1]) == 'x' ? 16 : 10);
    return *end == '\0' ? id : 0;
}

static CirEngineMode mode_of(const CirRunFlags *flags)
{
    if (flags->no_render) {
        return CIR_ENGINE_NO_RENDER;
    }
    return flags->headless ? CIR_ENGINE_HEADLESS : CIR_ENGINE_WINDOW;
}

CirExitStatus cir_run_flags_describe(const CirInvocation *invocation, CirEngineDesc *desc)
{
    const CirRunFlags *flags = invocation->settings;
    if (flags->no_render && flags->screenshot != NULL) {
        return cir_command_misuse(invocation->command,
                                  "--no-render draws nothing for --screenshot; use --headless");
    }

    if (flags->listen_address != NULL && flags->port_file == NULL) {
        return cir_command_misuse(invocation->command,
                                  "--listen needs --port-file, which gives the port and the token");
    }
    if (!cir_endpoint_set_address(&(CirEndpoint){0}, flags->listen_address)) {
        return cir_command_misuse(invocation->command,
                                  "--listen takes one interface's IPv4 address, such as "
                                  "192.168.1.20, not \"%s\"",
                                  flags->listen_address);
    }

    const uint64_t parent_window = read_window_id(flags->parent_window);
    if (flags->parent_window != NULL && parent_window == 0) {
        return cir_command_misuse(invocation->command,
                                  "--parent-window takes an id such as 0x3a00007, not \"%s\"",
                                  flags->parent_window);
    }
    if (parent_window != 0 && mode_of(flags) != CIR_ENGINE_WINDOW) {
        return cir_command_misuse(invocation->command,
                                  "--headless and --no-render make no window for --parent-window");
    }

    *desc = (CirEngineDesc){
        .mode = mode_of(flags),
        .width = flags->size[0],
        .height = flags->size[1],
        .render_config = flags->render_config,
        .validate = flags->validate,
        .profiles = flags->trace != NULL,
        .parent_window = parent_window,
        .seed = flags->seed,
        .worker_count = flags->workers,
        .settings = flags->settings.items,
        .setting_count = flags->settings.count,
        .mounts = flags->mounts.items,
        .mount_count = flags->mounts.count,
        .paused = flags->paused,
        .check_determinism = flags->check_determinism,
        .load = flags->load,
        .record = flags->record,
        .replay = flags->replay,
        .port_file = flags->port_file,
        .listen_address = flags->listen_address,
        .audio_out = flags->audio_out,
        .html_log = flags->html_log,
        .console_file = flags->console_file,
        .stops_on_interrupt = true,
        .heap = invocation->heap,
    };
    return CIR_EXIT_DONE;
}

static bool write_trace(CirEngine *engine, const char *path, CirError *error)
{
    if (path != NULL) {
        cir_profiler_stop(cir_engine_context(engine), path);
    }
    return !cir_call_take_error(cir_engine_context(engine), error);
}

CirExitStatus cir_run_flags_run(const CirInvocation *invocation, CirEngine *engine)
{
    const CirRunFlags *flags = invocation->settings;
    const CirRunDesc run = {
        .has_frame_limit = cir_arguments_have(&invocation->arguments, "frames"),
        .frame_limit = flags->frames,
        .screenshot = flags->screenshot,
        .save = flags->save,
        .stats = flags->stats,
    };

    CirError error;
    if (!cir_engine_run(engine, &run, &error) || !write_trace(engine, flags->trace, &error)) {
        return cir_command_fail(&error);
    }

    // Someone who watches an interactive run has seen its errors, and has likely mended them.
    const bool is_checked = run.has_frame_limit || flags->check_determinism;
    const bool has_failed = is_checked && cir_engine_stats(engine).errors > 0;
    return has_failed ? CIR_EXIT_FAILED : CIR_EXIT_DONE;
}
