// compile/map/vbsp/vbsp.h: imports the compiled maps of the Source engine: VBSP 19 to 21.
#pragma once

#include "compile/map/import.h"

// Whether a file starts as one does, of whatever version.
bool cir_map_is_vbsp(CirSource source);

// Fills all of the map but its portals and leak, and emits its materials and its light.
bool cir_map_import_vbsp(CirMapImport *map, CirSource source);
