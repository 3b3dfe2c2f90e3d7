// compile/map/source/entity_lump.h: the entities of a .bsp file, which are text as in a .map file.
#pragma once

#include "compile/map/import.h"

// Fills the map's entities, with the worldspawn first, and the count in its summary. The text may
// be in any encoding, and need not end in a zero byte. It also makes the map's models, which are
// empty but for their origins: a "model" such as "*3" is stored relative to its entity's.
bool cir_map_read_entity_lump(CirMapImport *map, const void *text, size_t size,
                              uint32_t model_count);
