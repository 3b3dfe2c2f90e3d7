// app/net/looks/looks.h: what a player sees of a match. Nothing here changes the state.
#pragma once

#include "app/net/rollback/prediction.h"
#include "play/player/rig.h"

// For a client's rollback: smooths each correction, in a run that draws.
CirCorrectionWatcher cir_looks_watcher(CirContext *context);

// For a picture, after its poses have been extracted.
void cir_looks_smooth_poses(CirContext *context, CirScene *scene, float fraction);
const CirRigOffsets *cir_looks_rig_offsets(CirContext *context);

// List it before the menus.
extern const CirModule cir_looks_module;
