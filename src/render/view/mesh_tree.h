// render/view/mesh_tree.h: a world's meshes in nested boxes, for the many frusta of one frame.
//
// The meshes lie in an order that keeps neighbours together. Each node is the box around a run of
// them, or of the nodes one level down, so the tree is fitted anew in one sweep.
//
// Zero is empty. Threads: any may ask of a tree that has been fitted.
#pragma once

#include "render/view/mesh_history.h"
#include "render/view/mesh_materials.h"
#include "render/view/sort.h"
#include "render/view/sub_views.h"

enum {
    CIR_MESH_TREE_BRANCHING = 16,
    CIR_MESH_TREE_LEVELS = 3,
};

typedef struct CirMeshLeaf {
    CirBox box;
    const CirDeviceModel *model; // NULL: the mesh cannot be drawn, or is for one camera alone.
    uint64_t hash;
    uint32_t mesh; // Indexes the scene's.
    uint8_t light_sets;
    bool is_static;
    bool casts_shadows;
} CirMeshLeaf;

typedef struct CirMeshNode {
    CirBounds bounds; // Of the leaves that can be drawn.
    bool has_static;
    bool has_dynamic;
} CirMeshNode;

typedef struct CirMeshTree {
    CIR_ARRAY(CirMeshLeaf) leaves;
    CIR_ARRAY(CirMeshNode) levels[CIR_MESH_TREE_LEVELS]; // From the leaves up.
    CirBounds bounds;
    uint32_t frame; // When it was fitted.
    uint32_t sorted_frame;
    CIR_ARRAY(CirSortEntry) entries; // Working memory.
} CirMeshTree;

typedef struct CirMeshTreeInput {
    const CirDevice *device;
    CirJobs *jobs;
    CirMeshMaterials materials;
    const CirScene *scene;
    const CirMeshHistory *history; // It has followed the scene in this frame.
    uint32_t frame;
} CirMeshTreeInput;

// Only the first call in a frame does any work. False when memory runs out.
bool cir_mesh_tree_fit(CirMeshTree *tree, const CirMeshTreeInput *input);

typedef void CirMeshVisitor(void *context, const CirMeshLeaf *leaf);

// Visits each leaf that touches the frustum and passes the filter.
void cir_mesh_tree_visit(const CirMeshTree *tree, const CirFrustum *frustum, CirMeshFilter filter,
                         CirMeshVisitor *visit, void *context);

void cir_mesh_tree_free(CirMeshTree *tree, CirHeap *heap);
