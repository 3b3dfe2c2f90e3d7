// asset/served.h: what the two ends of a file server share. See docs/tools/machines.md.
//
// A game's tether speaks to a thread in place of cirrate-compile, and that carries each message,
// as one of a WebSocket, to a compiler on the server. Only a RESULT differs on the way: its text is
// the name of its file of blocks, which the game fetches unless it has that already.
#pragma once

#include "cirrate/types.h"

#define CIR_SERVED_VERSION_PATH "/version"
#define CIR_SERVED_COMPILER_PATH "/compiler"
#define CIR_SERVED_BLOCKS_PATH "/blocks/"

enum {
    CIR_BLOCKS_NAME_HALF = 16 // Hexadecimal digits.
};

// True if a project was named by the port file of its server, rather than by its folder.
bool cir_project_is_served(const char *project);

// True for `UNIT-KEY`, as the cache names its files. Each end checks what the other has sent.
bool cir_is_blocks_name(const char *name);
