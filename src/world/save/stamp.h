// world/save/stamp.h: says whether the exact part of a system's save still fits.
#pragma once

#include "cirrate/system.h"
#include "world/world.h"

// A hash of the engine's build, the system's, the world's levels and units, and the files that its
// components name. Waits for those to load.
uint64_t cir_world_stamp(CirWorld *world, const CirSystem *system);
