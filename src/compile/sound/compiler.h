// compile/sound/compiler.h: compiles sound files, and the `.sound` files that pick among them.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_recording_compiler;
extern const CirCompiler cir_variations_compiler;

void cir_sound_inspect(const void *data, CirBuffer *json);
