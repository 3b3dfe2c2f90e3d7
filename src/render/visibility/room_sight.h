// render/visibility/room_sight.h: which rooms an eye may see, and through what part of its picture.
//
// Each room, each doorway and the outside is a cell, with the one rectangle of the picture that
// holds all ways to it. Rectangles only grow, so the search ends however many ways there are
// (Luebke and Georges 1995).
//
// Zero is empty. The arrays keep their memory from view to view.
#pragma once

#include "render/visibility/eye.h"

// From -1 to 1 each way. It is empty unless `min` is below `max`.
typedef struct CirWindow {
    CirVec2 min;
    CirVec2 max;
} CirWindow;

typedef struct CirSeenCell {
    const CirSceneRoom *room; // NULL for a doorway.
    CirBounds bounds;
    CirFrustum frustum;
} CirSeenCell;

typedef struct CirRoomSight {
    const CirSceneSpaces *spaces; // NULL: it has no rooms, and the rest means nothing.
    CIR_ARRAY(CirSeenCell) cells;
    bool sees_outside;
    CirFrustum outside;

    // Working memory: of each room, the outside, each doorway, and then each opening.
    CIR_ARRAY(CirWindow) windows;
} CirRoomSight;

// False when memory runs out.
bool cir_room_sight_find(CirRoomSight *sight, CirHeap *heap, const CirSceneSpaces *spaces,
                         const CirEye *eye);

// For a sight that has rooms. What is not wholly within one of them is also outside.
bool cir_room_sight_reaches(const CirRoomSight *sight, const CirBox *box);

void cir_room_sight_free(CirRoomSight *sight, CirHeap *heap);
