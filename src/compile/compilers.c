#include "compile/compilers.h"

// The first whose extensions match a file compiles it.
const CirCompiler *const cir_builtin_compilers[] = {
    NULL,
};
