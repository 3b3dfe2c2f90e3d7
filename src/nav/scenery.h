// nav/scenery.h: all that one navigation mesh is built from, picked out of its level.
//
// Only the compiler reads it. It stands between the two so that an edit of anything else in the
// level, such as a light, leaves it the same, and so builds no mesh again.
#pragma once

#include "nav/baked.h"
#include "physics/cooked/data.h"

// A collider that stays where it is and stops a walker.
typedef struct CirNavSolid {
    CirCollider collider;
    CirName cooked; // 0 for a simple shape.
    CirAffine matrix;
} CirNavSolid;

typedef struct CirNavScenery {
    CirNavSettings settings;
    CirBounds region; // Empty if the level has no such mesh.
    CIR_LIST(CirNavSolid) solids;
} CirNavScenery;

extern const CirResourceType cir_nav_scenery_resource;
