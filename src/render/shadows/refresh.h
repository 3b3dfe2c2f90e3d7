// render/shadows/refresh.h: decides what must be drawn to bring shadows up to date, and which of
// them the budget has room for.
//
// A face is left alone if nothing in it has changed. If dynamic casters move among static ones, the
// static ones are drawn once into the cache, and each frame starts from a copy of that. Where the
// cache would save nothing, all are drawn straight into the atlas.
#pragma once

#include "render/shadows/store.h"
#include "render/view/sub_views.h"

enum {
    CIR_SHADOW_FACE_COST = 8 // What clearing or copying a face counts as, in casters.
};

// In the order in which they are done.
typedef struct CirFaceSteps {
    bool draws_static; // Into the cache.
    bool copies;
    bool draws_dynamic;
    bool draws_all; // In place of the other three.
} CirFaceSteps;

typedef struct CirRefresh {
    CirShadow *shadow;
    CirShadowPose pose;                         // That it should have.
    CirMeshCensus census[CIR_SHADOW_MAX_FACES]; // From that pose.

    // The results.
    CirFaceSteps steps[CIR_SHADOW_MAX_FACES];
    CirGpuArea copies[CIR_SHADOW_MAX_FACES]; // For the faces whose steps have one.
    uint32_t face_count;                     // That have any step.
    uint32_t caster_count;                   // That those draw.
    bool is_granted;
} CirRefresh;

// Plans each refresh, grants those that fit, and notes in their shadows that they are done. The
// list has the most important first.
//
// The sun's cascades, and shadows that have just come into use, are always granted. The others take
// turns, the more important more often, and at least one is granted. One that must wait keeps its
// old pose and picture, which still agree.
void cir_refreshes_plan(CirRefresh *refreshes, uint32_t count, uint32_t budget, uint32_t frame);
