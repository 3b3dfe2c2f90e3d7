// render/surroundings/probes.h: the reflection probes that matter to a view, as shaders read them.
// core/shaders/probes/probes.glsl is the other half.
#pragma once

#include "render/surroundings/layer_cache.h"
#include "render/view/camera.h"

enum {
    // Past the budget, this many more are counted, so that the last within it can fade.
    CIR_MAX_RANKED_PROBES = 2 * CIR_MAX_CACHED_LAYERS,
};

typedef struct CirViewProbe {
    const CirSceneProbe *source;
    float importance;
    float strength; // Below 1 near the end of the budget.
    uint32_t layer;
} CirViewProbe;

typedef struct CirViewProbes {
    CirViewProbe items[CIR_MAX_RANKED_PROBES];
    uint32_t count;
} CirViewProbes;

// The most important of those that reach into the view, in that order.
void cir_probes_choose(CirViewProbes *probes, const CirScene *scene, const CirFrustum *frustum,
                       CirVec3 eye, uint32_t budget);

// Puts first those that win where boxes overlap.
void cir_probes_sort_by_priority(CirViewProbes *probes);

// Around a probe's box and its blend.
CirBox cir_probe_reach(const CirSceneProbe *probe);

static inline CirVec3 cir_probe_eye(const CirSceneProbe *probe)
{
    return cir_affine_point(&probe->transform, probe->values.offset);
}

typedef struct CirProbeTexels {
    CirAffine to_box;
    CirVec4 half_size; // w: the blend distance.
    CirVec4 eye;       // w: its layer.
    CirVec4 options;   // Its strength and intensity; and whether it projects, and is an interior.
} CirProbeTexels;

CirProbeTexels cir_probe_texels(const CirViewProbe *probe);
