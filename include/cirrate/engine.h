// cirrate/engine.h: the whole engine, for a program of your own.
//
//     static void update(CirContext *context, void *data, float seconds) { ... }
//
//     CirError error;
//     CirEngine *engine = cir_engine_create(
//         &(CirEngineDesc){.project = "game", .game = {.update = update}}, &error);
//     if (engine == NULL || !cir_engine_run(engine, &(CirRunDesc){0}, &error)) {
//         cir_error_print(&error);
//     }
//     cir_engine_destroy(engine);
//
// Faults in content and scripts are reported and counted, and the game goes on. A function here
// fails only when the engine cannot: no driver, a lost device, a file that cannot be written.
//
// The program uses the `cirrate-compile` beside it and the core/ in ../share/cirrate, or else those
// of the installation that it was built with.
// Threads: the one that created the engine. Callbacks use the API of their context, not this.
#pragma once

#include "cirrate/input.h"
#include "cirrate/module.h"

enum {
    CIR_DEFAULT_WIDTH = 1280,
    CIR_DEFAULT_HEIGHT = 720,
};

typedef struct CirEngine CirEngine;
typedef struct CirSnapshot CirSnapshot;

typedef enum CirEngineMode {
    CIR_ENGINE_WINDOW,
    CIR_ENGINE_HEADLESS,  // Draws off screen. Never loads SDL.
    CIR_ENGINE_NO_RENDER, // Does not draw. Loads neither SDL nor Vulkan.
    CIR_ENGINE_NULL_GPU,  // Does all the work of drawing, for a device that ignores it.
} CirEngineMode;

// A game in C. Each callback may be NULL, and runs before its namesake in the project's script.
typedef struct CirGame {
    void *data;        // Passed to each callback.
    size_t state_size; // The bytes at the start of `data` that snapshots and the hash cover.

    // Called once the level has loaded, and again if project.sjson comes to name another.
    void (*init)(CirContext *context, void *data);
    void (*update)(CirContext *context, void *data, float seconds);

    // Once for each picture. It may read the world and ask for views, but change nothing.
    void (*draw)(CirContext *context, void *data);

    // Once a frame, and before each tick of an engine.step. Any call is allowed: for tools.
    void (*between_ticks)(CirContext *context, void *data);

    // The schema of the state: a struct of scalars, saved field by field. NULL: saved as bytes.
    const CirType *state_type;

    // Called after loading a save of an earlier `version` of the project. A failed call refuses it.
    void (*migrate)(CirContext *context, void *data, uint32_t from_version);

    // The most ticks that the game's own cir_engine_rewind goes back, if no project gives more.
    uint32_t rewind_reach;

    // Called after such a rewind, or any that carries values. See cir_engine_carried.
    void (*rewound)(CirContext *context, void *data);
} CirGame;

// Texts and lists are borrowed for the call, except that modules must outlive the engine.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped for the reader; there is one.
typedef struct CirEngineDesc {
    const char *project;    // The folder that holds project.sjson. NULL: the working folder.
    const char *loose_file; // In place of a project: start empty, and name content from this file.
    const char *level;      // The level to start in, as content names it. NULL: the project's.
    CirGame game;
    const CirModule *const *modules; // The game's own components and systems. Ended by NULL.

    CirEngineMode mode;
    uint32_t width;            // 0: CIR_DEFAULT_WIDTH.
    uint32_t height;           // 0: CIR_DEFAULT_HEIGHT.
    const char *render_config; // NULL: the project's.
    uint64_t parent_window;    // An X11 window to draw inside, at its size. 0: none.
    bool validate;             // Turns on Vulkan's validation layer.
    bool profiles;             // Starts the profiler before the game loads.

    uint64_t seed;
    uint32_t worker_count;       // 0: one for each core.
    const char *const *settings; // Each is `NAME=VALUE`, for a variable.
    uint32_t setting_count;
    const char *const *mounts; // Folders and zip files over the project. A later one wins.
    uint32_t mount_count;

    const char *user_folder; // For slots and the profile. NULL: the game's, under XDG_DATA_HOME.

    bool runs_loose_file;   // It is a C+ or Lua script, and there is no pipeline to load.
    bool edits;             // For the tools: there is no game, only what `editor.show` stages.
    bool paused;            // Ticks only on engine.step until engine.resume, but still reloads.
    bool keeps_history;     // For engine.rewind.
    bool check_determinism; // Runs each tick twice, and reports the first field that differs.
    const char *load;       // A save file to start from. May be NULL, as may the next two.
    const char *record;     // Where to write a recording, as the game runs.
    const char *replay;     // A recording to take the seed and the input from.

    const char *port_file; // Opens the socket, and writes its port and token here. May be NULL.
    const char *listen_address; // The socket's IPv4 address. NULL: 127.0.0.1.
    const char *html_log;       // Where to write the log as a web page. May be NULL.
    const char *console_file;   // Console lines to run before the first tick. May be NULL.

    // A WAV file that gets the sound of each tick, in place of the speakers. Without one, only a
    // game in a window is heard. May be NULL.
    const char *audio_out;

    // Gets each error and warning about content, with `game.data`. NULL: they are printed.
    void (*report)(void *data, const CirError *error);
    struct CirHeap *heap;    // NULL: one of the engine's own.
    bool stops_on_interrupt; // Ctrl+C and SIGTERM end the run, in place of the process.
} CirEngineDesc;

// Loads the project and starts its game.
CirEngine *cir_engine_create(const CirEngineDesc *desc, CirError *error);

// Free its snapshots first. Accepts NULL.
void cir_engine_destroy(CirEngine *engine);

// For calling the API between frames.
CirContext *cir_engine_context(CirEngine *engine);

// The record that the next tick takes. A window's events go here; a test may write it too.
CirInput *cir_engine_input(CirEngine *engine);

// Runs one frame of exactly one tick, at once, with all content loaded: for tests and benchmarks.
// A job may still be drawing it on return, so its errors can come with the next step. Whatever
// needs it to be done, as cir_engine_stats does, waits for it.
bool cir_engine_step(CirEngine *engine, CirError *error);

typedef struct CirRunDesc {
    bool has_frame_limit;
    uint32_t frame_limit;
    const char *screenshot; // Where to write the last frame as PNG. May be NULL.
    const char *save;       // Where to write the last state. May be NULL.
    const char *stats;      // Where to write figures about the run as JSON. May be NULL.
} CirRunDesc;

// Runs frames until the game quits, the window closes or the limit is reached. In a window, ticks
// follow the clock and drawing blends between them; otherwise each frame is one tick. With no limit
// the run is interactive: it keeps to real time, and a script's error pauses it until a reload.
// With one, state that a snapshot could not hold is reported as an error at the end.
bool cir_engine_run(CirEngine *engine, const CirRunDesc *desc, CirError *error);

// Waits for every file that has been edited so far, so that the next frame is sure to show it.
void cir_engine_refresh(CirEngine *engine);

// Waits until every frame so far has been submitted, and the device has finished it.
bool cir_engine_finish(CirEngine *engine, CirError *error);

typedef struct CirPicture {
    const uint8_t *pixels; // Opaque 8-bit sRGB RGBA, top row first. Valid until the next picture.
    uint32_t width;
    uint32_t height;
} CirPicture;

// Each draws the present state, with all content loaded and without a tick. Neither changes the
// state: an edit to the level, the script or the project waits for the next frame.
bool cir_engine_picture(CirEngine *engine, CirPicture *picture, CirError *error);
bool cir_engine_screenshot(CirEngine *engine, const char *png_path, CirError *error);

// A copy of the whole game, to go back to any number of times. NULL on failure.
CirSnapshot *cir_engine_snapshot(CirEngine *engine, CirError *error);
bool cir_engine_restore(CirEngine *engine, const CirSnapshot *snapshot, CirError *error);
void cir_engine_free_snapshot(CirEngine *engine, CirSnapshot *snapshot);

// Equal states give equal hashes, on any machine and in any mode.
bool cir_engine_hash(CirEngine *engine, uint64_t *hash, CirError *error);

typedef struct CirEngineStats {
    uint64_t frames;
    uint64_t tick;
    uint32_t errors; // In content and scripts, since the start.
    uint32_t validation_errors;
    uint64_t heap_bytes;
    uint64_t history_bytes; // What rewinding takes of those.
    uint64_t history_ticks; // How far back it reaches.

    // Of the last frame.
    uint32_t draw_calls;
    uint32_t command_lists; // Above 1 if jobs shared the recording.
    uint64_t triangles;
    uint32_t shadow_maps;
    uint32_t shadow_maps_redrawn;
    uint32_t shadow_casters; // Meshes drawn into those, counted once for each map.
    uint64_t heap_allocations;
    uint64_t target_bytes;
    uint64_t target_bytes_saved;
} CirEngineStats;

// Waits until the last frame has been submitted.
CirEngineStats cir_engine_stats(CirEngine *engine);

// clang-format off
#define CIR_ENGINE_API(API)                                                                        \
    API(engine, quit, EFFECT, VOID, "Ends the run once this frame is done.")                       \
    API(engine, restart, EFFECT, VOID, "Starts the game afresh next frame, as Ctrl+F5 does.")      \
    API(window, capture_mouse, EFFECT, VOID,                                                       \
        "Hides the cursor and keeps it in the window, for looking around with the mouse.",         \
        (BOOL, captured, "False lets it go."))                                                     \
    API(window, picture_size, LOCAL, VEC2, "Gives the width and height drawn at, in pixels.")
// clang-format on

CIR_ENGINE_API(CIR_API_DECLARE)
