// compile/light/compiler.h: bakes a level's light, as `LEVEL?light`.
//
// It runs in the background, and sends a running game a preview first.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_light_compiler;
