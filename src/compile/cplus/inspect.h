// compile/cplus/inspect.h: what `cirrate inspect` says of a C+ script.
#pragma once

#include "base/buffer.h"

// As a CirCompiler's, for a CirCplusProgram.
void cir_cplus_inspect(const void *data, CirBuffer *json);
