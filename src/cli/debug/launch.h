// cli/debug/launch.h: starts the game or the script that a `launch` request describes.
#pragma once

#include "base/arena.h"
#include "cirrate/node.h"
#include "platform/child.h"

// It writes `port_file`, and then waits for a debugger.
bool cir_debug_launch(CirArena *arena, const CirNode *arguments, const char *port_file,
                      CirChild *child, CirError *error);
