// cirrate/camera_rig.h: a camera that follows its parent, for the player who has that.
//
//     { character = {} player = {} children = [
//         { camera = {} camera_rig = { type = "third_person" distance = 4 } }
//     ] }
//
// A player's rig is what the screen shows, and the screen is split between several players'. The
// camera's pose is state, so a tick may aim along it.
#pragma once

#include "cirrate/component.h"

typedef enum CirCameraRigType {
    CIR_RIG_FIRST_PERSON,
    CIR_RIG_THIRD_PERSON,
    CIR_RIG_CHASE,
} CirCameraRigType;

// The reference describes each field.
typedef struct CirCameraRig {
    uint32_t type; // CirCameraRigType
    float height;
    float side;
    float distance;
    float tilt; // In degrees.
    float clearance;
    float solid_mass;
    float smoothing;
    float swing;

    // Where the latest two ticks left it. Drawing blends between them.
    CirVec3 arm;   // From the parent to the point that the camera turns about, in the world.
    CirVec3 orbit; // Pitch and yaw in degrees, and the metres behind that point.
    CirVec3 last_arm;
    CirVec3 last_orbit;

    CirVec3 glide; // See CirFigure.
    float idle_time;
    bool is_placed;
    uint8_t reserved[3];
} CirCameraRig;

// On a child of a character, which holds its meshes: it glides over steps, and crouches.
typedef struct CirFigure {
    float smoothing;
    CirVec3 glide; // How far it is above the feet, its share of the full height, and the feet's Y.
    bool squashes;
    bool is_placed;
    uint8_t reserved[2];
} CirFigure;

// clang-format off
#define CIR_CAMERA_RIG_DEFAULTS                                                                    \
    {.height = 1.6f, .distance = 4, .tilt = -15, .clearance = 0.2f, .solid_mass = 100,              \
     .smoothing = 0.08f, .swing = 4}
// clang-format on

extern const CirComponentType cir_camera_rig_component;
extern const CirComponentType cir_figure_component;
