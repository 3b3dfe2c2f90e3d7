// compile/procedural/compiler.h: compiles .procedural files.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_procedural_compiler;
