// asset/progress.h: one line on a terminal that says what is being compiled. Elsewhere, nothing.
#pragma once

#include "cirrate/types.h"

typedef struct CirProgress {
    CirName unit; // 0: nothing is being compiled.
    uint32_t done_count;
    uint32_t unit_count;
    float fraction; // Of that one unit, if it says; else 0.
} CirProgress;

// Draws over the last such line. `is_shown` remembers whether there is one.
void cir_progress_show(bool *is_shown, CirProgress progress);

// Call before anything else is printed.
void cir_progress_clear(bool *is_shown);
