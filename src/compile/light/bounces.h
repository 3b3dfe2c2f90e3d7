// compile/light/bounces.h: the light that comes from the sky and from other surfaces.
#pragma once

#include "compile/light/baker.h"

// Room for the work, which every layer reuses.
typedef struct CirBounces {
    CirTexel *albedos;
    CirTexel *spare;
    float *variances; // Of the brightness that each site has gathered.
} CirBounces;

bool cir_bounces_create(CirBaker *baker, CirBounces *bounces);

// Fills `gathered` at a layer's sites, from `direct` and `live`. Each pass gathers what the last
// one left in `leaving`, and only the last pass has all `ray_count` rays.
void cir_bake_bounces(CirBaker *baker, CirBounces *bounces, const CirBakeLayer *layer,
                      uint32_t ray_count, float share);

// The radiance that comes back along a ray, given what it met. The fourth number is 0.
CirTexel cir_bake_radiance(const CirBaker *baker, const CirBakeLayer *layer, CirVec3 direction,
                           const CirTraceHit *hit);

// A style's bounces fade out a little beyond its lamps' range, so that it stays local. This is the
// share of them that is kept at a point, and 0 where the style gives nothing.
float cir_bake_layer_reach(const CirBakeLayer *layer, CirVec3 point);
