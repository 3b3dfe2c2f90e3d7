// A resource type. Its schema is all that `.track` files need to compile, be checked and reload.
#pragma once

#include <cirrate/cirrate.h>

typedef struct Track {
    CIR_LIST(CirVec3) points;
} Track;

extern const CirResourceType track_resource;

// Stands an entity on the track, facing along it. `along` counts points, and wraps around.
void track_place(CirContext *context, const Track *track, CirEntity entity, float along);
