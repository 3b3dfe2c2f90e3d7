// physics/touch/touch.h: finds where two solids touch.
#pragma once

#include "physics/physics.h"

// Brings a manifold up to date. The first solid is convex. Threads: any.
void cir_solids_touch(const CirSolid *first, const CirSolid *second, CirManifold *manifold);
