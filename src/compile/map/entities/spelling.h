// compile/map/entities/spelling.h: finds what a mistyped key or class was meant to be.
//
// Maps are full of the words of other games and tools, so only a slip of one letter counts.
#pragma once

#include "base/path.h"
#include "compile/map/entities/plan.h"

// Gives what to say of a key, such as `did you mean "x"?`; or "" if it is known, or like none.
CirPath cir_map_key_advice(const CirMapPlan *plan, const char *key);

// The known class that is one slip away, or "".
CirPath cir_map_near_class(CirCompileJob *job, const char *name);
