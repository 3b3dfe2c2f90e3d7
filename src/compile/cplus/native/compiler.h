// compile/cplus/native/compiler.h: compiles `x.cplus?native`, from what `x.cplus` compiles to.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_cplus_library_compiler;
