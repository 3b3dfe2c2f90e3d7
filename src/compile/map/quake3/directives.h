// compile/map/quake3/directives.h: reads the body of one shader in a script.
#pragma once

#include "compile/map/quake3/scripts.h"
#include "compile/map/quake3/words.h"

// Call after its opening brace. `shader->image` stays NULL unless the script names one.
void cir_quake3_read_shader(CirArena *arena, CirQuake3Words *words, CirQuake3Shader *shader);

// A stage that covers what is under it with plain white.
CirQuake3Stage cir_quake3_plain_stage(void);
