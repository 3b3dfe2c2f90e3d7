// render/visibility/sight.h: what walls may leave in view of one eye.
//
//     cir_sight_find(&sight, heap, maps, &scene->spaces, &eye);
//     if (cir_sight_reaches(&sight, &box, NULL)) { ... draw it, or light with it ... }
//
// A thing is hidden if the rooms hide it, or any map that the eye is within. Meshes, lights and so
// shadows all ask here.
//
// Zero hides nothing. Threads: any may ask of one that has been found.
#pragma once

#include "render/visibility/map_sight.h"
#include "render/visibility/room_sight.h"

typedef struct CirSight {
    bool hides;                  // Otherwise there is no need to ask.
    CIR_ARRAY(CirMapSight) maps; // Past `map_count`, they only keep their memory.
    uint32_t map_count;
    CirRoomSight rooms;
} CirSight;

extern const CirVariableDesc cir_visibility_variable;
extern const CirVariableDesc cir_freeze_visibility_variable;

// When memory runs out it gives false, and the sight hides nothing.
bool cir_sight_find(CirSight *sight, CirHeap *heap, CirFrameMaps maps, const CirSceneSpaces *spaces,
                    const CirEye *eye);

// False only if all of the box is hidden. A `place` that is kept for a thing makes this quicker
// while it stands still. Both pointers may be NULL.
bool cir_sight_reaches(const CirSight *sight, const CirBox *box, CirMapPlace *place);

// The same for one surface of a map.
bool cir_sight_reaches_surface(const CirSight *sight, const CirFrameMap *map, uint32_t surface);

void cir_sight_free(CirSight *sight, CirHeap *heap);
