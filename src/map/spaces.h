// map/spaces.h: the components that say what can be seen from where.
//
//     world = { map = "e1.map|bsp" }
//     hall = { room = { size = [8 3 8] } }
//     doorway = { portal = { size = [1 2] }  seal = {} }
//
// They change only how much is drawn. The reference describes each field.
#pragma once

#include "cirrate/component.h"

typedef struct CirScene CirScene;

typedef struct CirPlacedMap {
    CirName bsp;
} CirPlacedMap;

typedef struct CirSeal {
    CirVec3 size;
    CirVec3 offset;
    bool closed;
    bool was_closed; // As the latest tick began.
    uint8_t reserved[2];
} CirSeal;

#define CIR_SEAL_DEFAULTS                                                                          \
    {                                                                                              \
        .size = {{1, 1, 1}}, .closed = true, .was_closed = true                                    \
    }

typedef struct CirRoom {
    CirName model;
    CirVec3 size;
    CirVec3 offset;
} CirRoom;

typedef struct CirRoomPortal {
    CirVec2 size;
    float depth;
} CirRoomPortal;

extern const CirComponentType cir_map_component;
extern const CirComponentType cir_seal_component;
extern const CirComponentType cir_room_component;
extern const CirComponentType cir_portal_component;

// Fills the `spaces` of a scene that has just been extracted with this fraction, and those of its
// other worlds. Fails only when memory runs out.
bool cir_spaces_extract(CirContext *context, CirScene *scene, float fraction, CirError *error);

// It must tick before anything that can open or close a seal.
extern const CirModule cir_spaces_module;
