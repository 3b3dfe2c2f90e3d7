// render/shadows/choice.h: which of a view's point and spot lights have shadows, and how strong.
//
// The most important are chosen. One that is chosen keeps its place until a rival matters half as
// much again, and then the one shadow fades out as the other fades in. A light that has only just
// come into view has its shadow at once, since nobody has seen it without.
//
// Zero is empty. Keep one for each view, from frame to frame.
#pragma once

#include "render/view/lights.h"

enum {
    CIR_SHADOW_FADE_FRAMES = 20,
    CIR_SHADOW_MAX_CANDIDATES = 3 * CIR_MAX_SHADOWED_LIGHTS,
};

typedef struct CirShadowCandidate {
    uint64_t id;
    uint32_t light;    // Its index among the view's ranked lights.
    uint32_t strength; // From 0, which needs no map, to CIR_SHADOW_FADE_FRAMES.
    float score;
    bool is_chosen;
    bool is_new;
} CirShadowCandidate;

// Best first. At most CIR_MAX_SHADOWED_LIGHTS have any strength.
typedef struct CirShadowChoice {
    CirShadowCandidate items[CIR_SHADOW_MAX_CANDIDATES];
    uint32_t count;
} CirShadowChoice;

// Moves on by one frame. With `settles`, every fade ends at once.
void cir_shadow_choose(CirShadowChoice *choice, const CirViewLights *lights, uint32_t budget,
                       bool settles);
