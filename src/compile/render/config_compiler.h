// compile/render/config_compiler.h: compiles a render_config, and checks its frame graphs.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_render_config_compiler;

// Its `finish`: compiles the programs that some config draws with, and links them as a game would.
void cir_render_config_finish(CirBuild *build);
