// render/view/batches.h: turns a scene's meshes into as few draws as their layers' orders allow.
//
// Culling and sort keys run as a job over ranges of meshes (cull.c). Sorting follows it, and joins
// neighbours that share a primitive and a material into one instanced draw (batches.c).
//
// Zero is empty. The arrays keep their memory from view to view.
#pragma once

#include "jobs/jobs.h"
#include "render/materials.h"
#include "render/view/camera.h"
#include "render/view/sort.h"

#include <stdatomic.h>

// One part of one mesh, in one pass of its material.
typedef struct CirDrawItem {
    uint64_t key;
    const CirTechnique *technique;
    const CirDeviceModel *model;
    const CirModelPart *part;
    uint32_t mesh;
    bool is_mirrored;
} CirDrawItem;

typedef struct CirBatch {
    const CirDrawItem *item; // The first; the others differ only in their instances.
    uint32_t first_instance;
    uint32_t instance_count;
} CirBatch;

typedef struct CirItemRange {
    uint32_t first;
    uint32_t count;
} CirItemRange;

typedef struct CirBatchesInput {
    const CirDevice *device;
    const CirMap *materials;
    const CirScene *scene;
    const CirViewportSetup *viewport;
    uint32_t viewport_index;
    CirFrustum frustum;
} CirBatchesInput;

typedef struct CirBatches {
    CirBatchesInput input;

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
    CirInstance *instances;
} CirBatches;

// False when memory runs out.
bool cir_batches_build(CirBatches *batches, CirJobs *jobs, const CirBatchesInput *input);

// Starts writing one instance for each item. Wait for the task before anything here changes.
CirTask cir_batches_write_instances(CirBatches *batches, CirJobs *jobs, CirInstance *instances);

void cir_batches_free(CirBatches *batches, CirHeap *heap);

// For this folder alone.

enum {
    CIR_CULL_GRAIN = 1024
};

// A CirRangeFunction over the scene's meshes, whose context is the CirBatches.
void cir_cull_range(void *context, uint32_t begin, uint32_t end);

uint32_t cir_sort_key_pass(uint64_t key);

// The key that orders a batch among the others, from that of its first item.
uint64_t cir_sort_key_of_batch(uint64_t key, const CirGraph *graph);
