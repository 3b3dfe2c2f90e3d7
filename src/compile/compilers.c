#include "compile/compilers.h"

#include "compile/texture/texture_compiler.h"

// The first whose extensions match a file compiles it.
const CirCompiler *const cir_builtin_compilers[] = {
    &cir_texture_compiler,
    NULL,
};
