// compile/field/compiler.h: makes a texture from a .distance_field file.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_field_compiler;
