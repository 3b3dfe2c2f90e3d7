// compile/render/environment_compiler.h: compiles .shading_environment files.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_shading_environment_compiler;
