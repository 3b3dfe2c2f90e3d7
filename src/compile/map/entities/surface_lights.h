// compile/map/entities/surface_lights.h: lights that are repeated over the faces of one texture.
#pragma once

#include "compile/map/import.h"

// On such a light, gives each copy a `scale` of the square units that it stands for.
#define CIR_BY_AREA_KEY "_scale_by_area"

// Replaces each light that has the key `_surface` with copies, just in front of the faces that have
// that texture. Every other entity keeps its index. False when memory runs out.
bool cir_map_spread_surface_lights(CirMapImport *map);
