// compile/map/source/entity_lump.h: the entities of a .bsp file, which are text as in a .map file.
#pragma once

#include "compile/map/import.h"

// Fills the map's entities, with the worldspawn first, and the count in its summary. The text may
// be in any encoding, and need not end in a zero byte. A "model" such as "*3" becomes the entity's
// `model` if it is below the map's `model_count`, so set that first.
bool cir_map_read_entity_lump(CirMapImport *map, const void *text, size_t size);
