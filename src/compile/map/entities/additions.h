// compile/map/entities/additions.h: gives a map keys and entities that its file does not have.
//
// Each is false when memory runs out. What they copy lives in the job's arena.
#pragma once

#include "compile/map/import.h"

// It holds over any of the same name. Both texts are borrowed, and a NULL `value` is a failure.
bool cir_map_add_key(CirArena *arena, CirMapEntity *entity, const char *key, const char *value);
bool cir_map_add_number(CirArena *arena, CirMapEntity *entity, const char *key, float value);
bool cir_map_add_vector(CirArena *arena, CirMapEntity *entity, const char *key, CirVec3 value);

// Moves `map->entities`.
bool cir_map_add_entities(CirMapImport *map, const CirMapEntity *added, uint32_t count);
