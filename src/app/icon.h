// app/icon.h: a game's icon, which is a PNG file that is never compiled.
#pragma once

#include "base/arena.h"
#include "cirrate/engine.h"

// The pixels keep their alpha, and live in the arena.
bool cir_icon_read(CirArena *arena, const char *path, CirPicture *icon, CirError *error);
