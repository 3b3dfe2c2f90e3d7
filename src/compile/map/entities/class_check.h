// compile/map/entities/class_check.h: finds the mistakes of a `map_class` in the unit that has it.
#pragma once

#include "base/path.h"
#include "compile/map/entities/class.h"

// What to say of a path such as "light.rnage"; or "" if it is right, or is like no component's.
CirPath cir_map_field_advice(const CirRegistry *registry, const char *path);

// Of a CirMapKeyMeaning: whether its default is of its type.
bool cir_map_check_default(const void *meaning, CirError *error);

// Whether each `field` of a `map_class` exists. False after reporting one that does not.
bool cir_map_check_fields(CirCompileJob *job, CirReader *reader, const CirNode *map_class);

// Warns of a key or a flag that sets a property which the unit's script never names. It reads that
// script, so it is not for a map's job, which would then run again at each edit of the script.
void cir_map_check_properties(CirCompileJob *job, const char *unit_path);
