// app/console/interpreter.h: runs what is typed into either console, bound to a key, or in a file.
//
// A line that starts with a command, a function or a variable is that, and any other is Lua.
// Both functions add their answers to `answer`, each ended by a line break. Call between ticks.
#pragma once

#include "base/buffer.h"
#include "cirrate/api.h"

bool cir_interpret_line(CirContext *context, const char *line, CirBuffer *answer, CirError *error);

// Stops at the first line that fails. The error has that line's position.
bool cir_interpret_file(CirContext *context, const char *path, CirBuffer *answer, CirError *error);
