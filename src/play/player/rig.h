// play/player/rig.h: camera rigs. A tick places them, and each picture shows the players' own.
#pragma once

#include "cirrate/camera_rig.h"
#include "cirrate/player.h"
#include "draw/scene.h"

// The player who has a rig's parent, or NULL.
CirPlayer *cir_rig_player(CirContext *context, CirEntity camera);

// The pitch and yaw that a rig shows for a player, in degrees.
CirVec2 cir_rig_angles(const CirCameraRig *rig, const CirPlayer *player);

// The pose of a camera that turns about `pivot`.
void cir_rig_pose(CirVec3 pivot, CirVec3 orbit, CirVec3 *position, CirQuat *rotation);

typedef struct CirRigOffsets CirRigOffsets;

typedef struct CirRigFrame {
    float fraction; // As cir_scene_extract was given.

    // Gives the part of the axis `look` that a player has made since the latest tick. May be NULL.
    CirVec2 (*look_ahead)(CirContext *context, uint32_t player, float fraction);

    const CirRigOffsets *offsets; // May be NULL.
} CirRigFrame;

// Has a scene that was just extracted show the rigs of this machine's players, in place of its
// first camera, with the screen split between them. Gives whether the first of those players has
// one. It changes no state.
bool cir_rigs_present(CirContext *context, CirScene *scene, const CirRigFrame *frame);

// The part of the screen that shows a player's view of the current world, as fractions. All of it
// for one who has no camera.
CirVec4 cir_rigs_share_of_player(CirContext *context, uint32_t player);

// List it after all that moves what the cameras follow.
extern const CirModule cir_rig_module;
