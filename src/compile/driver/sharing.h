// compile/driver/sharing.h: takes a unit's result from the shared cache, or gives it to that.
//
// What a unit depends on is known only once it has been compiled, so there are two kinds of entry:
//
//     index    named for the compiler, the unit and its own file: a record of the last few results
//     blocks   named for one of those results and the checksums of its outputs
//
// A result serves if each of its dependencies gives the same answer here. Blocks are stored before
// their index, so the worst that two builds at once can do is to lose a result from it.
#pragma once

#include "compile/driver/unit.h"

// True if the unit is now in the project's own cache.
bool cir_unit_fetch(CirUnit *unit);

// Does nothing if the unit failed, or if the shared cache has had this result from here already.
void cir_unit_publish(CirUnit *unit);
