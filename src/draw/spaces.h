// draw/spaces.h: the maps, rooms and portals of a scene, which say what can be seen from where.
//
// map/spaces_scene.c fills these lists. Everything is in the world's space.
#pragma once

#include "base/array.h"
#include "cirrate/entity.h"

// In place of a room: all that is in none.
#define CIR_OUTSIDE UINT32_MAX

// A map whose own mesh is drawn.
typedef struct CirSceneMap {
    CirName bsp;
    uint32_t mesh;       // Indexes the scene's.
    uint32_t first_door; // It has one of `doors` for each of its area portals.
    uint32_t door_count;
} CirSceneMap;

// All that is in front of each of its planes.
typedef struct CirSceneRoom {
    CirBounds bounds;
    uint32_t first_plane;
    uint32_t plane_count;
} CirSceneRoom;

typedef struct CirPortalLink {
    uint32_t room;
    int32_t side; // 1: along the portal's Z. -1: against it. 0: both.
} CirPortalLink;

typedef struct CirScenePortal {
    CirAffine box; // From the cube of -1 to 1 to the doorway. The opening is where Z is 0.
    uint32_t first_link;
    uint32_t link_count;
    bool is_shut;
} CirScenePortal;

typedef struct CirSceneSeal {
    CirAffine box; // As a portal's.
    bool is_closed;
} CirSceneSeal;

// Zero is empty.
typedef struct CirSceneSpaces {
    CIR_ARRAY(CirSceneMap) maps;
    CIR_ARRAY(bool) doors; // True while shut.
    CIR_ARRAY(CirSceneRoom) rooms;
    CIR_ARRAY(CirVec4) planes; // Their normals are of length 1, and point inwards.
    CIR_ARRAY(CirScenePortal) portals;
    CIR_ARRAY(CirPortalLink) links;
    CIR_ARRAY(CirSceneSeal) seals;

    CIR_ARRAY(CirEntity) faulty; // Those that have had their warning. It outlasts the frame.
} CirSceneSpaces;

void cir_scene_spaces_empty(CirSceneSpaces *spaces);
void cir_scene_spaces_free(CirSceneSpaces *spaces, CirHeap *heap);
