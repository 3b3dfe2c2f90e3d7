// platform/move.h: gives a file, a link or a folder another path on the same file system.
#pragma once

#include "cirrate/error.h"

// Fails rather than replace anything at `to`, whose folder must exist.
bool cir_file_move(const char *from, const char *to, CirError *error);

// Moves `from` to `to` in one step. What was at `to`, if anything, is then at `from`.
bool cir_file_swap_in(const char *from, const char *to, CirError *error);
