// play/player/rig_offsets.h: what draw/smoothing.h does for entities, for the players' camera rigs.
//
// A rig is drawn about its parent, which is smoothed as any entity is. That leaves its own swing.
#pragma once

#include "cirrate/input.h"

// During a correction, the rig's `arm` and `orbit` as they were shown. After it, the way there.
typedef struct CirRigOffset {
    CirEntity camera;
    CirVec3 arm;
    CirVec3 orbit;
} CirRigOffset;

// Zero is empty.
typedef struct CirRigOffsets {
    CirRigOffset items[CIR_MAX_PLAYERS];
    uint32_t count;
} CirRigOffsets;

// Before cir_smoothing_begin, and after cir_smoothing_end.
void cir_rig_offsets_begin(CirRigOffsets *offsets, CirContext *context);
void cir_rig_offsets_end(CirRigOffsets *offsets, CirContext *context);

// Adds what is still hidden of a camera's offset, if it has one.
void cir_rig_offsets_apply(const CirRigOffsets *offsets, CirContext *context, CirEntity camera,
                           float fraction, CirVec3 *arm, CirVec3 *orbit);
