// render/shadows/cascades.h: cuts a view into slices, and fits a box of the sun's to each.
//
// A box goes around its slice's bounding sphere, so turning the camera does not change its size,
// and it moves by whole texels. So the edge of a shadow never crawls (Valient, "Stable Cascaded
// Shadow Maps"). It is a little larger than it need be, and stays where it is until the slice
// leaves it, so that its map can be kept.
#pragma once

#include "render/shadows/pose.h"

typedef struct CirCascadesDesc {
    const CirSceneCamera *camera;
    float aspect;
    float distance;  // How deep into the view there are shadows. Above 0.
    uint32_t count;  // From 1 to CIR_MAX_CASCADES.
    CirBounds scene; // An orthographic view starts where this does. It may be empty.
} CirCascadesDesc;

typedef struct CirCascade {
    float fade; // The depth at which the next takes over; after the last comes no shadow.
    float end;
    CirSphere bounds;
} CirCascade;

typedef struct CirCascades {
    CirVec4 depth; // Dotted with a position and 1, gives its depth beyond the first one's start.
    CirCascade items[CIR_MAX_CASCADES];
} CirCascades;

CirCascades cir_cascades_split(const CirCascadesDesc *desc);

// `size` is that of the map. Returns `kept`, which may be all zero, if that still serves.
CirShadowPose cir_cascade_pose(CirSphere bounds, const CirViewLight *sun, uint32_t size,
                               const CirShadowPose *kept);
