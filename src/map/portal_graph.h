// map/portal_graph.h: the openings between a map's clusters, which its visibility is made from.
//
// It is the part `NAME.map|portals`, and is in map units with Z up. No game loads it.
#pragma once

#include "cirrate/module.h"

// A convex polygon. The front cluster is where dot(point, plane.xyz) > plane.w.
typedef struct CirClusterPortal {
    CirVec4 plane;
    uint32_t front_cluster;
    uint32_t back_cluster;
    uint32_t first_point;
    uint32_t point_count;
} CirClusterPortal;

typedef struct CirPortalGraph {
    uint64_t cluster_stamp;
    uint32_t cluster_count;
    CIR_LIST(CirClusterPortal) portals;
    CIR_LIST(CirVec3) points;
} CirPortalGraph;

extern const CirResourceType cir_portal_graph_resource;
