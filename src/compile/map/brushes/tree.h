// compile/map/brushes/tree.h: divides the world into convex leaves, and finds how they join.
//
// The first twelve nodes are two boxes, one within the other. The inner one holds the whole map.
// The six leaves between them are the outside, and the six beyond are left out of everything.
#pragma once

#include "compile/map/brushes/polyhedron.h"

enum {
    CIR_FRAME_NODES = 12
};

typedef enum CirLeafKind {
    CIR_LEAF_OPEN,
    CIR_LEAF_SOLID, // In a structural brush, or filled.
    CIR_LEAF_OUTSIDE,
    CIR_LEAF_BEYOND,
} CirLeafKind;

typedef struct CirTreeNode {
    CirMapPlane plane;
    uint32_t front; // As in a CirBspNode.
    uint32_t back;
    uint32_t parent; // CIR_BSP_NONE at the root.
} CirTreeNode;

typedef struct CirTreeLeaf {
    CirLeafKind kind;
    CirIndexList portals; // All round it, even into what is solid.
    CirExtent extent;
    CirPoint middle;  // Some point inside.
    double thickness; // Twice its volume over its area, which is right for a slab.
    uint32_t area;
    CirIndexList marks;
} CirTreeLeaf;

typedef struct CirTreePortal {
    CirWinding winding;
    uint32_t node;
    uint32_t front_leaf;
    uint32_t back_leaf;
} CirTreePortal;

typedef struct CirTree {
    CIR_ARRAY(CirTreeNode) nodes;
    CIR_ARRAY(CirTreeLeaf) leaves;
    CIR_ARRAY(CirTreePortal) portals;
} CirTree;

static inline bool cir_leaf_is_passable(const CirTreeLeaf *leaf)
{
    return leaf->kind == CIR_LEAF_OPEN || leaf->kind == CIR_LEAF_OUTSIDE;
}

static inline uint32_t cir_portal_far_leaf(const CirTreePortal *portal, uint32_t near_leaf)
{
    return portal->front_leaf == near_leaf ? portal->back_leaf : portal->front_leaf;
}

// partition.c: splits `frame` until each divider is between leaves. Gives false if memory ran out,
// or if that takes more leaves or levels than a map may have.
bool cir_tree_partition(CirWorkspace *work, const CirFaceList *dividers, CirExtent frame,
                        uint32_t max_leaves, CirTree *tree);

// splitter.c: the face whose plane divides a cell's faces best.
const CirFace *cir_tree_choose_splitter(CirWorkspace *work, const CirFaceList *faces);

// portals.c: fills in the portals, and each leaf's list and measures.
bool cir_tree_find_portals(CirWorkspace *work, CirTree *tree);

// descent.c

// The part of a polygon that is in one leaf.
typedef struct CirLeafPiece {
    uint32_t leaf;
    CirWinding winding;
} CirLeafPiece;

typedef CIR_ARRAY(CirLeafPiece) CirLeafPieces;

// Sends a polygon down from a node or leaf, and adds its pieces. Where it lies on a node's plane it
// goes to the side that `facing` points to, or to both if that is zero.
void cir_tree_descend(CirWorkspace *work, const CirTree *tree, uint32_t child, CirWinding winding,
                      CirPoint facing, CirLeafPieces *pieces);

uint32_t cir_tree_find_leaf(const CirTree *tree, CirPoint point);

// leak.c

// In map units. A slit that is narrower is an editor's rounding, and no leak.
#define CIR_LEAST_LEAK_WIDTH 0.125

// The shortest way to the outside from the middle of a portal.
typedef struct CirWayOut {
    CirPoint point;
    double distance; // Infinity if there is none.
    uint32_t next;   // The portal to go to. CIR_BSP_NONE at the outside.
} CirWayOut;

// One for each portal, or NULL if memory ran out.
const CirWayOut *cir_tree_find_ways_out(CirWorkspace *work, const CirTree *tree);

// flood.c

// Where an entity stands, if it is a point entity that has an origin within reach.
bool cir_flood_start(const CirMapEntity *entity, CirPoint *position);

// If some entity is in the open and none can reach the outside, makes solid all that they cannot
// reach, and gives true. If one can, fills in the map's leak.
bool cir_tree_fill_outside(CirWorkspace *work, CirMapImport *map, CirTree *tree);

// areas.c: gives leaves their areas, and fills in the map's areas and area portals.
void cir_tree_find_areas(CirWorkspace *work, CirMapImport *map, const CirPolyhedra *all,
                         CirTree *tree);

// export.c: fills in the map's nodes, leaves, marks, clusters and portals.
bool cir_tree_export(CirWorkspace *work, CirMapImport *map, const CirTree *tree);
