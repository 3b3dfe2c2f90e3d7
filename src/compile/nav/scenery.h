// compile/nav/scenery.h: the colliders of a level that stay where they are and stop a walker.
#pragma once

#include "compile/job.h"
#include "physics/cooked/triangles.h"
#include "world/level.h"

typedef struct CirNavFixture {
    const CirCollider *collider;
    const CirCooked *cooked;
    const CirAffine *matrix;
    CirBounds bounds;
} CirNavFixture;

typedef struct CirNavScenery {
    CirNavFixture *fixtures;
    uint32_t count;
    CirBounds bounds; // Of them all, cut down to the region. It may be empty.
} CirNavScenery;

// Each entity's matrix in the world. NULL when memory runs out.
const CirAffine *cir_level_matrices(CirArena *arena, const CirLevelData *level);

// Lists those that touch a region, in the job's arena. False after reporting what is wrong.
bool cir_nav_gather_scenery(CirCompileJob *job, const CirLevelData *level,
                            const CirAffine *matrices, CirBounds region, CirNavScenery *scenery);
