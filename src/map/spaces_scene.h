// map/spaces_scene.h: what the files that extract and outline spaces share.
#pragma once

#include "draw/scene.h"
#include "map/spaces.h"

typedef struct CirSpacesFiller {
    CirContext *context;
    CirScene *scene;
} CirSpacesFiller;

// Where the entity is drawn. NULL if it is in another world than the scene's.
const CirAffine *cir_spaces_place(const CirSpacesFiller *filler, CirEntity entity);

// Whether some seal touches a box, and all that do are closed. The box is as a portal's.
bool cir_spaces_are_sealed(const CirSceneSpaces *spaces, const CirAffine *box);

// rooms.c: adds the rooms and the portals, after the seals. False when memory runs out.
bool cir_spaces_add_rooms(const CirSpacesFiller *filler);

// From the cube of -1 to 1, to a box within the space of `place`.
CirAffine cir_spaces_box(const CirAffine *place, CirVec3 center, CirVec3 size);

// How far such a box reaches from its middle along a direction.
float cir_spaces_reach(const CirAffine *box, CirVec3 direction);

CirAffine cir_portal_box(const CirAffine *place, const CirRoomPortal *portal);

// spaces_debug.c

extern const CirVariableDesc cir_leaks_variable;
extern const CirVariableDesc cir_clusters_variable;
extern const CirVariableDesc cir_portals_variable;
extern const CirService cir_spaces_debug_service;
