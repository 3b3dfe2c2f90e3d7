// app/hud/panels.h: what the debug HUD draws.
#pragma once

#include "app/hud/faults.h"
#include "gpu/gpu.h"

enum {
    CIR_HUD_FRAMES = 128
};

// What the figures are made from. Zero is empty.
typedef struct CirHudHistory {
    float frame_milliseconds[CIR_HUD_FRAMES]; // A ring.
    uint64_t frame_count;
    double latest_seconds;
    float pass_milliseconds[CIR_GPU_MAX_SCOPES]; // Smoothed, so that they can be read.
} CirHudHistory;

// Notes that a picture is being drawn now.
void cir_hud_count_frame(CirHudHistory *history);

// `screen` is the picture's size. Each leaves the pen changed.

// The frame times, the network, passes, draws and memory, at the top right.
void cir_hud_draw_figures(CirEngine *engine, CirHudHistory *history, CirVec2 screen);

// A line for each bake that is under way, at the top left.
void cir_hud_draw_bakes(CirContext *context, CirVec2 screen);

// Along the bottom. `is_paused` says that a script's error has stopped the game.
void cir_hud_draw_faults(CirContext *context, const CirFaults *faults, bool is_paused,
                         CirVec2 screen);

// How many pixels one unit of a panel takes: more on a screen with very many.
static inline float cir_hud_scale(CirVec2 screen)
{
    return screen.y >= 1600 ? 2.0f : 1.0f;
}
