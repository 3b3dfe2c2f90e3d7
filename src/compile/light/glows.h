// compile/light/glows.h: small, bright emissive surfaces, as lights.
//
// Rays that are sent all round would find them too seldom, and leave blotches. So the triangles in
// each cell of a grid become a *glow*: a few discs that give the same light.
#pragma once

#include "compile/light/baker.h"

// Fills the baker's `glows` and `is_found_by_rays`.
bool cir_bake_make_glows(CirBaker *baker);

// What all of them give to a surface: its irradiance over pi.
CirTexel cir_bake_glows_at(const CirBaker *baker, CirVec3 position, CirVec3 normal, uint32_t mover);
