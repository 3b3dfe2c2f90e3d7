// map/bsp.h: how a map divides space: its tree, clusters and areas, and what is drawn in each leaf.
//
//     const CirBspLeaf *leaf = cir_bsp_find_leaf(bsp, eye);
//
// It is the part `NAME.map|bsp` of a compiled map, and the same for a .bsp file. Everything is in
// metres with Y up, in the space of the map's first entity. One that has loaded has passed its
// `check`, so its indices can be trusted, but for those into the model, which is another resource.
#pragma once

#include "cirrate/module.h"

// In place of an index.
#define CIR_BSP_NONE UINT32_MAX

// Set in a child that is a leaf.
#define CIR_BSP_LEAF 0x80000000u

typedef enum CirContents {
    CIR_CONTENTS_SOLID = 1 << 0, // Stops everything.
    CIR_CONTENTS_PLAYER_CLIP = 1 << 1,
    CIR_CONTENTS_AGENT_CLIP = 1 << 2,
    CIR_CONTENTS_WATER = 1 << 3,
    CIR_CONTENTS_SLIME = 1 << 4,
    CIR_CONTENTS_LAVA = 1 << 5,
    CIR_CONTENTS_LADDER = 1 << 6,
    CIR_CONTENTS_TRIGGER = 1 << 7,
    CIR_CONTENTS_AREA_PORTAL = 1 << 8,
    CIR_CONTENTS_ORIGIN = 1 << 9,  // Only marks the point that its entity turns about.
    CIR_CONTENTS_HINT = 1 << 10,   // Only suggests a plane to split along.
    CIR_CONTENTS_DETAIL = 1 << 11, // With any of the above: it hides nothing, and seals no leak.
} CirContents;

// A point is in front where dot(point, plane.xyz) >= plane.w. A child that is a node comes later in
// the list than its parent.
typedef struct CirBspNode {
    CirVec4 plane;
    uint32_t front;
    uint32_t back;
} CirBspNode;

typedef struct CirBspLeaf {
    CirBounds bounds;
    uint32_t cluster;    // CIR_BSP_NONE: in a wall or outside, from where anything may be seen.
    uint32_t area;       // Likewise.
    uint32_t first_mark; // Its surfaces are a range of `marks`.
    uint32_t mark_count;
} CirBspLeaf;

// A few of the world's triangles, which are shown or hidden together. Those of one primitive are
// listed together and tile its indices, in an order that keeps neighbours near each other. One that
// no leaf marks is always drawn.
typedef struct CirBspSurface {
    CirBounds bounds;
    uint32_t primitive;
    uint32_t first_index;
    uint32_t index_count;
} CirBspSurface;

// A doorway between two areas, which hides each from the other while it is shut.
typedef struct CirBspAreaPortal {
    CirBounds bounds;
    uint32_t front_area;
    uint32_t back_area;
} CirBspAreaPortal;

// What `cirrate inspect` shows. Counts are of the file as it is written.
typedef struct CirBspSummary {
    CirName flavour;
    uint32_t version; // Of a .bsp file. Else 0.
    uint32_t entities;
    uint32_t brushes;
    uint32_t patches;
    uint32_t vis_clusters;
    uint32_t triangles;
    uint32_t portals;
    bool has_start;
    CirVec3 player_start;       // In map units, with Z up.
    CIR_LIST(CirName) textures; // Each once, in byte order.
} CirBspSummary;

typedef struct CirBsp {
    CirName model;              // The world's, which `surfaces` divides. 0: it draws nothing.
    uint64_t model_stamp;       // That model's `layout_stamp`.
    CIR_LIST(CirBspNode) nodes; // The first is the root. With none, the one leaf is everywhere.
    CIR_LIST(CirBspLeaf) leaves;
    CIR_LIST(uint32_t) marks; // Indices of surfaces.
    CIR_LIST(CirBspSurface) surfaces;
    uint32_t cluster_count;
    uint32_t area_count;
    CIR_LIST(CirBspAreaPortal) area_portals;

    CirName visibility;     // Lazy. 0: it has none.
    uint64_t cluster_stamp; // Of the division into clusters.

    CIR_LIST(CirVec3) leak; // A way from an entity to the outside. Empty if there is none.
    CirBspSummary summary;
} CirBsp;

// Which clusters may be seen from which. It arrives after its map, and counts only if its stamp is
// that map's.
typedef struct CirVisibility {
    uint64_t cluster_stamp;
    uint32_t cluster_count;
    CIR_LIST(uint8_t) rows; // For each cluster, a bit for each, lowest first: see the row size.
} CirVisibility;

extern const CirResourceType cir_bsp_resource;
extern const CirResourceType cir_visibility_resource;
extern const CirModule cir_bsp_module;

static inline uint32_t cir_visibility_row_size(uint32_t cluster_count)
{
    return (cluster_count + 63) / 64 * 8;
}

const CirBspLeaf *cir_bsp_find_leaf(const CirBsp *bsp, CirVec3 point);

// Visits each leaf that a box may touch, until the visitor gives false. Gives false if it did.
typedef bool CirLeafVisitor(void *user, const CirBspLeaf *leaf);
bool cir_bsp_visit_leaves(const CirBsp *bsp, CirBounds box, CirLeafVisitor *visit, void *user);
