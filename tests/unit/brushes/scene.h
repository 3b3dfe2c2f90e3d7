// Brushes made by hand, with no file between, and the map that they are built into.
#pragma once

#include "compile/map/brushes/brushes.h"
#include "physics/geometry/point.h"
#include "support/level.h"
#include "support/map_text.h"

#define BOX CIR_TEST_BOX
#define AT(x, y, z) ((CirVec3){{x, y, z}})

// Each is a material, and gives its contents to a brush that is made of it.
typedef enum Stuff {
    STONE,
    WOOD,
    TRIM, // Detail.
    GLASS,
    LEAVES, // Drawn, and not solid.
    WATER,
    LAVA,
    CAULK,
    CLIP,
    HINT,
    SKIP,
    AREA_PORTAL,
    ORIGIN,
    STUFF_COUNT,
} Stuff;

typedef struct Scene {
    CirHeap heap;
    CirArena arena; // The job's.
    CirArena input;
    CirTestDiagnostics diagnostics;
    CirCompileJob job;
    CirMapImport map;

    CirMapBrushSet sets[2]; // The world and one entity.
    CirMapBrushSet *set;    // That which brushes are added to.
    CirMapEntity entities[8];
    uint32_t entity_count;
    CirMapMaterial materials[STUFF_COUNT];
} Scene;

Scene *scene_create(uint32_t worker_count);

// Checks that nothing is left on the heap.
void scene_destroy(Scene *scene);

// The Nth brush of a set is at line 100 N, and its sides are on the lines after. They are -X, +X,
// -Y, +Y, -Z and +Z.
CirMapBrush *scene_box(Scene *scene, CirBounds box, Stuff stuff);

// Adds a side that faces `normal` and passes through `point`.
void scene_cut(CirMapBrush *brush, CirPoint normal, CirPoint point);

// Six boxes, 16 units thick.
void scene_room(Scene *scene, CirBounds inside, Stuff stuff);

void scene_entity(Scene *scene, CirVec3 origin);

// Builds the map afresh. The first fails the test if that fails.
const CirMapImport *scene_build(Scene *scene);
bool scene_try_build(Scene *scene);

// The area of the world's surfaces that are of one stuff.
double scene_area(const Scene *scene, Stuff stuff);
