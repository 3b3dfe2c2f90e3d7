// compile/nav/bake.h: turns a level's scenery into tiles, with a job for each.
#pragma once

#include "compile/job.h"
#include "nav/baked.h"
#include "physics/cooked/triangles.h"

typedef struct CirNavFixture {
    const CirCollider *collider;
    const CirCooked *cooked;
    const CirAffine *matrix;
    CirBounds bounds;
} CirNavFixture;

typedef struct CirNavBake {
    CirNavSettings settings;
    CirPosition (*locate)(CirCompileJob *job); // Where the `nav_mesh` is written, for errors.
    CirBounds region;
    CirNavFixture *fixtures; // Those that touch the region.
    uint32_t fixture_count;
    CirBounds bounds; // Of them all, cut down to the region. It may be empty.
} CirNavBake;

// Emits a CirNavBaked, or reports why not.
bool cir_nav_bake(CirCompileJob *job, const CirNavBake *request);
