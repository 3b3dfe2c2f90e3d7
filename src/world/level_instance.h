// world/level_instance.h: one version of a level, and the entities that it became in a world.
//
// An instance never changes: a reload makes a new one. So a snapshot shares it rather than copying
// it, and a world that is restored to before an edit takes that edit again at its next reload.
#pragma once

#include "world/world.h"

typedef struct CirLevelInstance CirLevelInstance;

// Both accept NULL.
CirLevelInstance *cir_level_instance_retain(CirLevelInstance *instance);
void cir_level_instance_release(CirLevelInstance *instance);
