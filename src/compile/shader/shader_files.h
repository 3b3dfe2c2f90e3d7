// compile/shader/shader_files.h: reads a .shader file, and merges in those that it extends.
#pragma once

#include "compile/job.h"
#include "compile/shader/shader_source.h"

// Every parameter, texture, pass and file that `source` names says which file it was typed in.
// What a file inherits comes first in each list, in its old place even if it is declared again.
bool cir_shader_read_source(CirCompileJob *job, const char *path, CirShaderSource *source);

// The file behind a shader's name, which in core/ may lack its extension.
CirPath cir_shader_file_of(CirName name);

// Adds to `own` the parameters that it inherits. False if memory runs out.
bool cir_parameter_sources_merge(CirArena *arena, const CirParameterSources *base,
                                 CirParameterSources *own);

// The path of a hook's file; NULL after reporting that it is missing.
const char *cir_shader_find_hook(CirCompileJob *job, const CirHookSource *hook);
