// compile/nav/bake.h: turns a level's scenery into tiles, with a job for each.
#pragma once

#include "compile/nav/scenery.h"
#include "nav/baked.h"

typedef struct CirNavBake {
    CirNavSettings settings;
    CirPosition position; // Of the `nav_mesh`, for errors.
    CirBounds region;
    CirNavScenery scenery;
} CirNavBake;

// Emits a CirNavBaked, or reports why not.
bool cir_nav_bake(CirCompileJob *job, const CirNavBake *request);
