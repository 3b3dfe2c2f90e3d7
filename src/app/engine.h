// app/engine.h: what an engine is made of, for the files of this folder. cirrate/engine.h is the
// manual.
#pragma once

#include "app/content.h"
#include "app/display.h"
#include "app/game.h"
#include "app/plugins/host.h"
#include "app/state/timeline.h"
#include "base/variables.h"
#include "cirrate/engine.h"
#include "render/renderer.h"

struct CirEngine {
    CirContext context; // Owns the jobs, the assets and the world.
    CirHeap own_heap;
    CirArena arena;
    CirRegistry registry;
    CirDiagnostics diagnostics;
    CirVariables variables;

    CirPath user_folder; // Empty: the usual one.
    CirPluginHost plugins;
    CirContent content;
    CirNativeGame game;
    CirTimeline timeline;
    CirDisplay display;
    CirRenderer *renderer;
    CirScene scene;
    CirArena picture_arena;
    CirBuffer spare_bytes; // Of the snapshot last freed: fresh pages cost more than the copy does.

    uint64_t frame_count;
    uint64_t
        change_count; // Of the ticks, loads and tools' calls that may have changed the picture.
    uint64_t frame_allocations; // Made during the last frame.
    uint64_t allocations_before_frame;
    bool is_frame_open; // Its job may add to those, and the next frame has not begun.
    bool is_stepping;   // An engine.step is in progress.
    bool was_stopped;   // By a debugger, since the last frame was planned.
    bool stops_on_interrupt;
    bool wants_to_quit;
    bool needs_drawing; // A tick has run or a file has loaded since the last picture.
};

// NULL after failing the API call in progress.
CirEngine *cir_engine_of(CirContext *context);

// Waits for the job that draws the last frame. Do so before using the GPU anywhere but in a `draw`
// callback, and before changing the registry or the profiler.
void cir_engine_join(CirEngine *engine);

// Fails if a picture cannot be taken now.
bool cir_engine_check_can_capture(const CirEngine *engine, CirError *error);

// Whether the game has quit, or has been interrupted.
bool cir_engine_is_ending(const CirEngine *engine);

// Whether the main loop is running no ticks: after engine.pause, or a script's error.
bool cir_engine_is_paused(CirEngine *engine);

typedef struct CirTickPlan {
    bool may_pause; // No tick runs after engine.pause.
    bool ends_with_replay;
    bool waits_for_content;
    bool skips_tools; // Leaves out every `between_ticks` callback.
} CirTickPlan;

// The only way to a tick, for the main loop, engine.step and tests alike. First come reloads, a
// restart, what the game has asked for, and each `between_ticks`. False if the tick then cannot
// run: the game has quit, is paused, or waits for its script to be mended.
bool cir_engine_advance(CirEngine *engine, const CirTickPlan *plan);

// The API of cirrate/engine.h, the window's variables, and the system that ticks a game in C.
extern const CirModule cir_engine_module;
