// compile/light/lamps.h: the light that comes straight from a scene's lights.
#pragma once

#include "compile/light/baker.h"

// What would reach a point from a lamp, with nothing in the way.
typedef struct CirArrival {
    float strength; // Times the lamp's colour, it is lux.
    CirVec3 direction;
    float distance;
} CirArrival;

// One for each of the scene's lights, in order of style. NULL when memory runs out.
CirLamp *cir_bake_make_lamps(const CirBaker *baker);

// Outside its core, it fades exactly as a live light does: see core/shaders/light_type.glsl.
CirArrival cir_lamp_arrival(const CirLamp *lamp, CirVec3 point);

// The share of a lamp that is seen from the surface around a site, up to half a step from it.
float cir_lamp_visibility(const CirBaker *baker, const CirLamp *lamp, const CirSite *site,
                          uint32_t mover, uint32_t ray_count);

// Fills `direct` and `live` at a layer's sites.
void cir_bake_direct_light(CirBaker *baker, const CirBakeLayer *layer, float share);
