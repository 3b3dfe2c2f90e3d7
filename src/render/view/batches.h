// render/view/batches.h: turns a scene's meshes into as few draws as their layers' orders allow.
//
// Culling and sort keys run as a job over ranges of meshes (cull.c). Sorting follows it, and joins
// neighbours that share a primitive and a material into one instanced draw (batches.c).
//
// Zero is empty. The arrays keep their memory from view to view.
#pragma once

#include "jobs/jobs.h"
#include "render/baked/bakes.h"
#include "render/decals/models.h"
#include "render/view/detail.h"
#include "render/view/lights.h"
#include "render/view/mesh_tree.h"
#include "render/visibility/pieces.h"

#include <stdatomic.h>

// One part of one mesh, in one pass of its material.
typedef struct CirDrawItem {
    uint64_t key;
    const CirTechnique *technique;
    const CirDeviceModel *model;
    const CirModelPart *part;
    const CirPiece *piece; // Of a map, in place of the whole part. Else NULL.
    uint32_t mesh;
    uint8_t level; // Of detail.
    bool is_mirrored;
    bool is_held;  // A first-person mesh.
    bool is_posed; // `part` is that of a CirPosedPart.
} CirDrawItem;

// NULL if the item is drawn at rest.
static inline const CirPosedPart *cir_item_posed_part(const CirDrawItem *item)
{
    return item->is_posed ? (const CirPosedPart *)item->part : NULL;
}

typedef struct CirBatch {
    const CirDrawItem *item; // The first; the others differ only in their instances.
    uint32_t first_instance;
    uint32_t instance_count;
} CirBatch;

typedef struct CirItemRange {
    uint32_t first;
    uint32_t count;
} CirItemRange;

// Which meshes a pass draws.
typedef enum CirTakes {
    CIR_TAKES_NONE,
    CIR_TAKES_ALL,
    CIR_TAKES_MOVING,
} CirTakes;

typedef struct CirBatchesInput {
    const CirDevice *device;
    CirMeshMaterials materials;
    const CirScene *scene;
    const CirMeshHistory *history; // Up to date only if some pass has a use for it.
    const CirViewportSetup *viewport;
    uint32_t viewport_index;
    uint8_t takes[CIR_GRAPH_MAX_PASSES]; // CirTakes
    CirFrustum frustum;
    CirViewer triangle_viewer;   // Chooses the levels of detail,
    CirViewer shader_viewer;     // and this the passes that go by distance.
    uint32_t holder;             // Of the first-person meshes that are drawn. 0: none.
    const CirViewLights *lights; // All that may reach the meshes. NULL: they are not known.

    CirFrameMaps maps;
    const CirSight *sight; // May be NULL.
    CirMapPlace *places;   // By the mesh's `slot`. May be NULL.
    bool is_unordered;     // It draws only depth, so a map needs no sorting.

    // In place of all the scene's meshes, those that are known to touch the frustum.
    bool is_culled;
    const CirMeshLeaf *const *leaves;
    uint32_t leaf_count;
} CirBatchesInput;

typedef struct CirBatches {
    CirBatchesInput input;
    CirPieces pieces;

    // Each range of meshes claims a run of `items`. Their order there varies from run to run, so
    // they are read through `ranges`.
    CIR_ARRAY(CirDrawItem) items;
    CIR_ARRAY(CirItemRange) ranges;
    atomic_size_t claimed;
    _Atomic(CirDeviceMaterial *) undrawn; // One that was in view, has no pass, and is unexplained.

    CIR_ARRAY(CirSortEntry) entries; // Working memory.
    CIR_ARRAY(CirBatch) batches;
    const CirSortEntry *item_order; // One for each instance.
    uint32_t instance_count;
    const CirSortEntry *batch_order;
    CirItemRange passes[CIR_GRAPH_MAX_PASSES]; // What each has of `batch_order`.
    bool reads_previous;                       // Some batch's shader reads `object_previous_rows`.
    bool reads_baked_light;
    bool reads_poses;

    // The caller gives these room for each instance; the last two only if they are read.
    CirGpuTransient instances;
    CirGpuTransient previous_rows;
    CirGpuTransient baked_light;

    CirGpuRange poses; // It gives this too, if they are read.
} CirBatches;

// False when memory runs out.
bool cir_batches_build(CirBatches *batches, CirJobs *jobs, const CirBatchesInput *input);

// Threads: any, for different ranges of the instances. The first also writes the pieces' indices.
void cir_batches_write_instances(const CirBatches *batches, uint32_t begin, uint32_t end);

// The mesh whose baked light an item takes: its own, or the one that its decals lie on.
static inline const CirSceneMesh *cir_batches_lit_mesh(const CirBatches *batches,
                                                       const CirDrawItem *item)
{
    const CirDecalModel *decals = item->model->decals;
    return decals != NULL ? &decals->receiver : &batches->input.scene->meshes.items[item->mesh];
}

// The bake whose lightmap an item is drawn with, or NULL.
static inline const CirLiveBake *cir_batches_bake_of(const CirBatches *batches,
                                                     const CirDrawItem *item)
{
    if (!item->technique->link->reads_baked_light) {
        return NULL;
    }
    return cir_bakes_lightmap_of(batches->input.device->bakes, cir_batches_lit_mesh(batches, item));
}

void cir_batches_free(CirBatches *batches, CirHeap *heap);

// For this folder alone.

enum {
    CIR_CULL_GRAIN = 1024
};

// A CirRangeFunction over the meshes or the leaves, whose context is the CirBatches.
void cir_cull_range(void *context, uint32_t begin, uint32_t end);

uint32_t cir_sort_key_pass(uint64_t key);

// The key that orders a batch among the others, from that of its first item.
uint64_t cir_sort_key_of_batch(uint64_t key, const CirGraph *graph);
