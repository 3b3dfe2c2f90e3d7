// compile/project_compiler.h: compiles project.sjson.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_project_compiler;
