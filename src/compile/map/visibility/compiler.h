// compile/map/visibility/compiler.h: compiles `NAME.map?visibility` from that map's portals.
//
// It reads nothing else of the map, so an edit that moves no structural brush leaves it as it is.
#pragma once

#include "compile/map/import.h"

extern const CirCompiler cir_visibility_compiler;

// For the map's own job: emits the part `portals`, and names the visibility in `bsp`.
bool cir_map_emit_portals(const CirMapImport *map, CirBsp *bsp);
