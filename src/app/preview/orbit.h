// app/preview/orbit.h: a camera that circles a target, and flies.
#pragma once

#include "cirrate/draw.h"

typedef struct CirOrbit {
    CirVec3 target;
    float distance;
    float yaw;   // Radians. At 0 the camera is on the target's +Z side.
    float pitch; // Below 0, it looks down.
} CirOrbit;

// From the front and a little above, as near as shows all of `bounds`. `fov` is vertical, in
// degrees, and `aspect` is width over height.
CirOrbit cir_orbit_framing(CirBounds bounds, float fov, float aspect);

// The same from another side: see `yaw`.
CirOrbit cir_orbit_framing_from(CirBounds bounds, float yaw, float fov, float aspect);

// Straight on, so that a flat picture in the XY plane just fills the view.
CirOrbit cir_orbit_facing(CirBounds bounds, float fov, float aspect);

CirOrbit cir_orbit_looking(CirVec3 eye, CirVec3 target);

CirQuat cir_orbit_rotation(const CirOrbit *orbit);
CirVec3 cir_orbit_eye(const CirOrbit *orbit);

// A camera whose near and far planes hold all of `bounds` that is in front of it.
CirCamera cir_orbit_camera(const CirOrbit *orbit, CirBounds bounds, float fov);

// Moves the camera as this tick's input says, at a speed that suits the size of `bounds`. True if
// it has moved.
bool cir_orbit_steer(CirOrbit *orbit, CirContext *context, CirBounds bounds, float seconds);
