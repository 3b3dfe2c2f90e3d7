// compile/light/sites.h: finds the point of a surface that each texel stands for.
#pragma once

#include "compile/light/baker.h"

// Fills the baker's `stride`, `sites` and `site_of_texel`. A texel that filtering reads for a
// triangle, but whose middle is outside it, gets the nearest point of that triangle.
bool cir_bake_place_sites(CirBaker *baker);

// Whether two sites are on one smooth surface, and no more than so many steps apart.
bool cir_sites_adjoin(const CirSite *first, const CirSite *second, float steps);
