// app/served/stand_in.h: takes the place of cirrate-compile in a game whose project is on a file
// server. See asset/served.h.
#pragma once

#include "asset/assets.h"
#include "base/arena.h"

// Does nothing unless `desc->project` is a file server's port file. Then checks that the server
// answers, and has the assets use it. The arena must outlast them.
bool cir_stand_in_describe(CirArena *arena, CirAssetsDesc *desc, CirError *error);
