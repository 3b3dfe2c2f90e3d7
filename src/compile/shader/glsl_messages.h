// compile/shader/glsl_messages.h: turns shaderc's log into errors and warnings with positions.
#pragma once

#include "compile/shader/glsl_tokens.h"

// Reports to the job. After a run that failed, at least one error has been reported. `tokens` is
// NULL for a run of the preprocessor.
void cir_glsl_report(const CirGlslFiles *files, const CirGlslTokens *tokens,
                     shaderc_compilation_result_t result);
