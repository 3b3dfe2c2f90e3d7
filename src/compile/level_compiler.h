// compile/level_compiler.h: compiles levels and units, merging in the units that they name.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_level_compiler;
extern const CirCompiler cir_unit_compiler;
