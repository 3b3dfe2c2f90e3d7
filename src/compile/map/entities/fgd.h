// compile/map/entities/fgd.h: `project.sjson?fgd`, which tells map editors of a project's classes.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_fgd_compiler;
