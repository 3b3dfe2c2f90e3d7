// cirrate/pace.h: how fast this machine draws, for a game that picks its own quality, or that
// animates something while its own time stands still or runs backwards.
//
//     if (cir_window_is_software(context)) { ... }
//     fade += cir_window_frame_seconds(context) / FADE_SECONDS;
#pragma once

#include "cirrate/world.h"

// clang-format off
#define CIR_PACE_API(API)                                                                          \
    API(window, frame_seconds, LOCAL, FLOAT,                                                       \
        "Gives the real time between the last two frames. With no window it is one tick, so that " \
        "every run draws the same pictures.")                                                      \
    API(window, is_software, LOCAL, BOOL,                                                          \
        "Whether the processor does the drawing, as with lavapipe, for want of a GPU.")
// clang-format on

CIR_PACE_API(CIR_API_DECLARE)
