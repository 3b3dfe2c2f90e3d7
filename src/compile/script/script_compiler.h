// compile/script/script_compiler.h: checks the syntax of a .lua file, and keeps its text.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_script_compiler;
extern const CirCompiler cir_data_compiler;
