// app/console/history.h: the lines typed before, in one file that both consoles and all games
// share.
//
// History is a convenience: where its file cannot be read or written, it lasts for this run only.
#pragma once

#include "base/buffer.h"

enum {
    CIR_HISTORY_MAX_LINES = 500
};

typedef struct CirTypedLines {
    CirBuffer text; // Each line is ended by a zero byte, oldest first. Set its heap before use.
    uint32_t count;
} CirTypedLines;

void cir_typed_lines_load(CirTypedLines *lines);

// Also saves it. Passes over a blank line, and a repeat of the latest.
void cir_typed_lines_add(CirTypedLines *lines, const char *line);

// Age 1 is the latest, and `count` the oldest.
const char *cir_typed_lines_at(const CirTypedLines *lines, uint32_t age);
