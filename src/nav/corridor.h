// nav/corridor.h: a run of ground polygons between two points, and the line through it.
#pragma once

#include "nav/search.h"

typedef struct CirNavCorridor {
    CirVec3 from;
    CirVec3 to;
    const CirNavPolygon *polygons;
    uint32_t length;
} CirNavCorridor;

typedef struct CirNavLine {
    CirVec3 *points;
    CirNavPolygon *entered; // For each point but the last, the polygon that it goes on in.
    uint32_t count;         // At least 1.
} CirNavLine;

// Both use the search's arena, and give false when memory runs out.

// The shortest line: its corners, and with `has_crossings` each point where it enters a polygon.
bool cir_nav_corridor_pull(const CirNavSearch *search, const CirNavCorridor *corridor,
                           bool has_crossings, CirNavLine *line);

// Detour's search goes by the middles of edges, so its line may bend in the open, at a point where
// tiles meet. This takes the straight way past such bends, where the ground is no dearer.
bool cir_nav_corridor_straighten(const CirNavSearch *search, CirNavCorridor *corridor);
