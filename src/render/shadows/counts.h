// render/shadows/counts.h: the work that shadows took, over all the views of a frame.
#pragma once

#include "cirrate/types.h"

typedef struct CirShadowCounts {
    uint32_t maps; // In use: one for a cascade or a spot, six for a point light.
    uint32_t redrawn;
    uint32_t casters; // Meshes drawn into those, counted once for each map.
} CirShadowCounts;
