// compile/shader/effect.h: finds a .shader that is well formed, but cannot do what it says.
#pragma once

#include "compile/job.h"
#include "compile/shader/shader_source.h"

// False after reporting that it has no pass. Warns of parameters or textures that nothing can read.
bool cir_shader_check_effect(CirCompileJob *job, const CirShaderSource *source);
