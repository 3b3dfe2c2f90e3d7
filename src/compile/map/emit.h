// compile/map/emit.h: emits an imported map's shapes and tree, as parts of the job's unit.
#pragma once

#include "compile/map/import.h"

// A convex brush that stops nothing: a liquid, a ladder or a trigger.
typedef struct CirMapVolume {
    CirName shape; // A cooked hull.
    uint32_t contents;
    CirBounds bounds;
} CirMapVolume;

// What one model became. All is in metres with Y up, and relative to `position`. A name is 0 if
// there is no such part. The cooked ones go in a collider's or a volume's `cooked`.
typedef struct CirMapShapes {
    CirVec3 position;
    CirBounds bounds;    // Of all that follows.
    CirName model;       // To draw.
    CirName solid;       // Cooked triangles.
    CirName player_clip; // Likewise.
    CirName agent_clip;

    // One for each such brush, and for every brush of an entity whose class starts with "trigger".
    CirMapVolume *volumes;
    uint32_t volume_count;
} CirMapShapes;

typedef struct CirMapParts {
    CirMapShapes *shapes; // One for each model.
    CirName bsp;
    CirName light; // The importer's own, or 0.
} CirMapParts;

bool cir_map_emit_parts(CirMapImport *map, CirMapParts *parts);
