// compile/anim/compiler.h: the two ways to a CirAnimationSet.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_animation_compiler;       // `.animation`
extern const CirCompiler cir_model_animation_compiler; // `MODEL?animation`

// inspect.c: their `inspect`.
void cir_animation_inspect(const void *data, CirBuffer *json);
