// compile/shader/compilers.h: the compilers of GLSL, of .shader files and of .material files.
#pragma once

#include "asset/program.h"
#include "compile/job.h"

extern const CirCompiler cir_program_compiler;
extern const CirCompiler cir_shader_compiler;
extern const CirCompiler cir_material_compiler;

// Compiles the stage at `path` into the job's arena, with the job's options as its defines. In it,
// `#include <HOOK>` reads the file at `hook`, which may be NULL.
bool cir_program_build(CirCompileJob *job, const char *path, const char *hook, CirProgram *program);
