// compile/render/unused.h: warns of what a config declares, but can never show.
#pragma once

#include "compile/job.h"
#include "render/graph/graph.h"

// Finds passes whose results nothing uses under any setting, and generators and layer configs that
// nothing names. `graphs` has one for each viewport. False after reporting that memory ran out.
bool cir_config_warn_of_unused(CirCompileJob *job, const CirRenderConfig *config,
                               const CirGraph *const *graphs);
