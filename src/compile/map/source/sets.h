// compile/map/source/sets.h: gives written brushes and patches their materials and contents.
#pragma once

#include "compile/map/source/roles.h"

// Adds those of one entity to a set, which has room for them.
bool cir_map_add_to_set(CirMapImport *map, CirMapTextures *textures, const CirWrittenMap *written,
                        const CirWrittenEntity *entity, CirMapRole role, CirMapBrushSet *set);
