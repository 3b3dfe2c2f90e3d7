// compile/nav/scenery.h: picks out of a level what one of its navigation meshes is built from, as
// `LEVEL?nav_scenery=INDEX`.
#pragma once

#include "compile/job.h"
#include "nav/scenery.h"
#include "world/level.h"

extern const CirCompiler cir_nav_scenery_compiler;

// Each entity's matrix in the world. NULL when memory runs out.
const CirAffine *cir_level_matrices(CirArena *arena, const CirLevelData *level);

// The entity's `nav_mesh`, or NULL.
const CirLevelComponent *cir_level_nav_mesh(const CirLevelData *level, uint32_t entity);

// The entity that has the mesh whose index is this text, or else the count of entities.
uint32_t cir_level_find_nav_mesh(const CirLevelData *level, const char *index);
