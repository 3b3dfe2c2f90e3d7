// compile/nav/compiler.h: builds a level's navigation meshes.
//
// Each is a compilation of its own, `LEVEL?nav=INDEX`, so that the slow work holds up no edit.
#pragma once

#include "compile/job.h"
#include "world/level.h"

extern const CirCompiler cir_nav_compiler;

// Has each `nav_mesh` of a level that has just been read name its mesh.
bool cir_nav_name_meshes(CirCompileJob *job, const CirLevelData *level);
