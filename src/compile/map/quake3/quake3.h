// compile/map/quake3/quake3.h: imports Quake 3's compiled maps, which are IBSP 46.
#pragma once

#include "compile/map/import.h"

// Fills all of the map but its portals and leak, and emits its materials and its light.
bool cir_map_import_quake3(CirMapImport *map, CirSource source);
