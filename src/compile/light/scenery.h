// compile/light/scenery.h: finds what a level has to light, and to light it with.
#pragma once

#include "compile/job.h"
#include "compile/light/scene.h"
#include "world/level.h"

// `owner` is the entity that has the `baked_light`. The scene's lists live in the job's arena.
// False after reporting why not.
bool cir_bake_gather_scenery(CirCompileJob *job, const CirLevelData *level, uint32_t owner,
                             CirBakeScene *scene);
