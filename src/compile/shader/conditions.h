// compile/shader/conditions.h: the `when` of a .shader file.
#pragma once

#include "compile/shader/parameters.h"

// `sources` were typed in the file at `path`, and test the parameters of `shader`.
bool cir_shader_compile_conditions(CirCompileJob *job, const char *path, const CirShader *shader,
                                   const CirConditionSources *sources, CirShaderConditions *when);
