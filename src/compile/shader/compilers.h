// compile/shader/compilers.h: the compilers of GLSL, of .shader files and of .material files.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_program_compiler;
extern const CirCompiler cir_shader_compiler;
extern const CirCompiler cir_material_compiler;
