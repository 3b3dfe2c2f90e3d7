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

// From now on, each is a line of its own, on a terminal or not: for another program to read.
void cir_progress_use_lines(void);

typedef struct CirProgressLine {
    uint32_t done_count;
    uint32_t unit_count;
    const char *activity; // The rest of the line, such as "compiling fox.glb 40%".
} CirProgressLine;

// False if the line is not one of those.
bool cir_progress_read_line(const char *line, CirProgressLine *progress);

// Call before anything else is printed.
void cir_progress_clear(bool *is_shown);
