// compile/map/source/flavour.h: tells which game a .map file is for.
#pragma once

#include "compile/map/source/parse.h"

// Quake 2 and Quake 3 write faces alike, but give their flags other meanings.
CirMapGame cir_map_find_game(const CirWrittenMap *written);

// What `cirrate inspect` calls it: "valve220".
const char *cir_map_flavour_name(const CirWrittenMap *written, CirMapGame game);
