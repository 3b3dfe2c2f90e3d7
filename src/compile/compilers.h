// compile/compilers.h: the one list of the compilers built into cirrate-compile.
#pragma once

#include "compile/job.h"

// Ended by NULL.
extern const CirCompiler *const cir_builtin_compilers[];
