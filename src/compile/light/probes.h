// compile/light/probes.h: the grid of probes that lights whatever has no lightmap.
#pragma once

#include "compile/light/baker.h"

typedef struct CirBakeProbe {
    CirTexel sides[CIR_PROBE_SIDES]; // In the layer at hand.
    CirVec3 position;                // Where it measures, which may be off the grid.
    uint32_t source;                 // The probe whose light it has: itself, if it measures any.
    bool is_buried;
} CirBakeProbe;

typedef struct CirBakeProbes {
    CirProbeGrid grid; // Without its lists.
    CirBakeProbe *items;
    uint32_t count;
} CirBakeProbes;

// Spreads the grid over the scene. A probe in a solid is marked, and measures from just outside if
// that is near, or else shares the light of the nearest that does measure.
bool cir_bake_probes_place(CirBaker *baker, CirBakeProbes *probes, float share);

// Measures a layer, once its bounces are done.
void cir_bake_probes_light(CirBaker *baker, const CirBakeLayer *layer, const CirBakeProbes *probes,
                           float share);

// Packs what has been measured into `arena`: all of it, or the probes that are not black.
bool cir_bake_probes_pack(const CirBakeProbes *probes, CirArena *arena, CirProbeGrid *grid);
bool cir_bake_probes_pack_style(const CirBakeProbes *probes, CirArena *arena, CirBakedStyle *style);
