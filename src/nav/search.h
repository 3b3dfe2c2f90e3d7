// nav/search.h: paths, rays and random points on one mesh.
#pragma once

#include "nav/mesh.h"

typedef struct CirNavSearch {
    const CirNavMesh *mesh;
    CirNavCosts costs;
    CirNavSpot start;
    CirNavPolygon *polygons; // Working memory, for CIR_DETOUR_NODE_COUNT.
    CirArena *arena;         // For results.
} CirNavSearch;

// False when memory runs out.
bool cir_nav_search_path(const CirNavSearch *search, CirVec3 goal, CirNavPath *path);

CirNavRay cir_nav_search_ray(const CirNavSearch *search, CirVec3 to);

// Uses the game's random numbers. `distance` may be INFINITY.
CirNavSpot cir_nav_search_random(CirContext *context, const CirNavSearch *search, float distance);
