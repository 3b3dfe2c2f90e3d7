// compile/map/entities/values.h: reads the text of an entity's keys.
//
// A key whose value is empty counts as absent, as editors leave such keys behind. One that is wrong
// is a warning at its line, and then counts as absent too.
#pragma once

#include "compile/map/entities/plan.h"

// NULL if it is absent.
const CirMapKey *cir_map_find_key(const CirMapEntity *entity, const char *name);

// "" if it is absent.
const char *cir_map_key_text(const CirMapEntity *entity, const char *name);

// Gives how many there are; or 0 if there are more than `most`, or anything else.
uint32_t cir_map_parse_numbers(const char *text, float *values, uint32_t most);

// Reads from `least` to `most` numbers, and gives how many; or 0, leaving `values` alone. `most` is
// at most 4, and `key` may be NULL.
uint32_t cir_plan_read_numbers(CirMapPlan *plan, const CirMapKey *key, float *values,
                               uint32_t least, uint32_t most);

float cir_plan_number(CirMapPlan *plan, const char *name, float otherwise);
bool cir_plan_vector(CirMapPlan *plan, const char *name, CirVec3 *vector);
uint32_t cir_plan_flags(CirMapPlan *plan);

// Gives linear values. A colour is written as it is shown, from 0 to 1 or from 0 to 255.
CirVec3 cir_map_linear_color(CirVec3 written);
CirVec3 cir_plan_color(CirMapPlan *plan, const char *name, CirVec3 otherwise);

void cir_plan_warn(CirMapPlan *plan, const CirMapKey *key, const char *problem);
