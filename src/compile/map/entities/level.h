// compile/map/entities/level.h: makes an ordinary level of a map's entities.
//
// The worldspawn is its first entity, and all the others are its children. What is wrong with an
// entity is only a warning.
#pragma once

#include "compile/map/emit.h"

// Emits the job's main output.
bool cir_map_emit_level(CirMapImport *map, const CirMapParts *parts);
