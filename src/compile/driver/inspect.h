// compile/driver/inspect.h: describes compiled data as JSON, for `cirrate inspect`.
#pragma once

#include "compile/driver/unit.h"

// Appends one object that describes the unit's output called `name`. The unit must have succeeded.
bool cir_inspect(const CirUnit *unit, CirName name, CirBuffer *json, CirError *error);
