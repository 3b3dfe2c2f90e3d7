// cli/run_flags.h: the flags that `run`, `view` and `serve` share, and what they ask of the engine.
#pragma once

#include "cirrate/engine.h"
#include "cli/command.h"

// Must come first in a command's settings.
typedef struct CirRunFlags {
    bool headless;
    bool no_render;
    bool validate;
    bool visual_studio;
    uint32_t frames;
    uint32_t size[2];
    uint32_t workers;
    uint64_t seed;
    const char *parent_window;
    const char *render_config;
    CirTextList settings;
    CirTextList mounts;
    const char *screenshot;
    const char *audio_out;
    const char *stats;
    const char *save;
    const char *load;
    const char *record;
    const char *replay;
    bool paused;
    bool check_determinism;
    const char *trace;
    const char *port_file;
    const char *listen_address;
    const char *html_log;
    const char *console_file;
} CirRunFlags;

// Those that a dedicated server has too, and the rest.
extern const CirOption cir_simulation_options[];
extern const CirOption cir_playing_options[];

// Fills in all but what to run. Gives CIR_EXIT_USAGE, after saying why, if the flags conflict.
CirExitStatus cir_run_flags_describe(const CirInvocation *invocation, CirEngineDesc *desc);

// Runs the engine as the flags say.
CirExitStatus cir_run_flags_run(const CirInvocation *invocation, CirEngine *engine);

// The `check` of a --set flag.
bool cir_run_check_setting(const char *text, CirError *error);
