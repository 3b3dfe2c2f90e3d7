// render/visibility/map_sight.h: which leaves and surfaces of one map an eye may see.
//
// A leaf is seen if it is in the frustum, in the visible set of a cluster that the eye is in, and
// in an area that open doors lead to.
//
// Zero is empty. The arrays keep their memory from view to view.
#pragma once

#include "render/visibility/eye.h"
#include "render/visibility/maps.h"

typedef struct CirMapSight {
    const CirFrameMap *map;
    CirBounds start; // The eye's, in the map's space.
    bool hides;      // The eye is within the map. Otherwise the arrays mean nothing.

    CIR_ARRAY(uint8_t) clusters; // A bit for each.
    CIR_ARRAY(bool) areas;
    CIR_ARRAY(bool) leaves;
    CIR_ARRAY(bool) nodes; // True if any leaf below is.
    CIR_ARRAY(bool) surfaces;
} CirMapSight;

// Where in a map's tree a box was found, which holds while neither changes. Zero is nowhere.
typedef struct CirMapPlace {
    CirBox box; // In the map's space.
    uint32_t map_version;
    uint32_t top;    // The lowest child that has all of it.
    bool is_outside; // It touches no cluster.
} CirMapPlace;

// False when memory runs out.
bool cir_map_sight_find(CirMapSight *sight, CirHeap *heap, const CirFrameMap *map,
                        const CirEye *eye);

// For a sight that `hides`. What is wholly in walls or outside is left to the depth test.
bool cir_map_sight_reaches(const CirMapSight *sight, const CirBox *box, CirMapPlace *place);

void cir_map_sight_free(CirMapSight *sight, CirHeap *heap);
