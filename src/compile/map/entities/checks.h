// compile/map/entities/checks.h: warns of the slips that a designer would else find only in play.
//
// They are for a .map file alone, since nobody can mend a compiled one.
#pragma once

#include "compile/map/entities/plan.h"

// Each fault is said once, at the first entity that has it. False when memory runs out.
bool cir_map_check_entities(CirMapScene *scene);
