// compile/cplus/compiler.h: the compiler of `.cplus` files.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_cplus_compiler;
