// Measures what was built, by plain means that share nothing with the compiler.
#pragma once

#include "compile/map/brushes/brushes.h"
#include "physics/geometry/point.h"
#include "world/random.h"

typedef struct Measures {
    uint32_t triangles;
    uint32_t open_edges; // With no edge of the same bits running the other way.
    double area;
    double volume;
    double least_height; // Of any triangle, over its longest edge.
} Measures;

Measures measure_surfaces(CirHeap *heap, const CirMapSurface *surfaces, uint32_t count);

// The skin of the world's solids that have those contents.
Measures measure_skin(const CirMapImport *map, uint32_t contents);

const CirBspLeaf *leaf_at(const CirMapImport *map, CirPoint point);

double random_between(CirRandom *random, double low, double high);

// What was wrong at random points, and along a random ray from each that is in a cluster.
typedef struct Probing {
    uint32_t rays;
    uint32_t wrong_leaves;  // In a cluster and in a structural brush; or, if unfilled, in neither.
    uint32_t missing_faces; // The ray met a drawn side of an opaque brush before any triangle.
    uint32_t missing_marks; // The leaf from which it met a triangle does not list that.
    uint32_t missing_portals; // It passed between clusters that have no portal.
} Probing;

Probing probe_map(const CirMapImport *map, const CirMapBrushSet *world, bool is_filled,
                  uint32_t ray_count);

void assert_probing_is_clean(Probing probing);
