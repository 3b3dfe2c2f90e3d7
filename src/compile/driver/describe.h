// compile/driver/describe.h: what may be typed in each type of source file, for a tool's forms.
#pragma once

#include "compile/driver/unit.h"

// Appends one JSON object, with a key for each type of resource that has files of its own.
void cir_describe_sources(const CirWorkshop *workshop, CirBuffer *json);
