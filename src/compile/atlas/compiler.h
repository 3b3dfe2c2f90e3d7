// compile/atlas/compiler.h: compiles a .atlas file to one texture, and a part for each sprite.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_atlas_compiler;
