// compile/shader/glsl_messages.h: turns shaderc's log into errors and warnings with positions.
#pragma once

#include "compile/shader/glsl_files.h"

// Reports to the job. After a run that failed, at least one error has been reported.
void cir_glsl_report(const CirGlslFiles *files, shaderc_compilation_result_t result);
