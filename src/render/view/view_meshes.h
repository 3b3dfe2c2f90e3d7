// render/view/view_meshes.h: all the meshes that one view draws, its sub-views' included.
//
//     cir_view_meshes_begin(&meshes, &input);
//     ... `prepare` hooks add to meshes.sub_views, and the view is scheduled ...
//     if (cir_view_meshes_build(&meshes)) {
//         ... record ...
//         cir_view_meshes_finish(&meshes);
//     }
//
// Zero is empty. The arrays keep their memory from view to view.
#pragma once

#include "render/view/batches.h"

// What lasts from frame to frame, for all views. Zero is empty.
typedef struct CirMeshMemory {
    CirMeshHistory history;
    CirMeshTree trees[CIR_MAX_WORLDS];
    CirSightings sightings;
    CIR_ARRAY(CirMapPlace) places; // By the mesh's `slot`.
} CirMeshMemory;

typedef struct CirViewMeshesInput {
    CirDevice *device;
    CirJobs *jobs;
    float lod_threshold;
    const CirMap *materials;
    CirMeshMemory *memory;
    const CirScene *scene;
    const CirViewportSetup *viewport;
    uint32_t viewport_index;
    uint32_t frame_number;

    CirEntity camera;
    const CirViewValues *values; // The camera's are filled.
    CirFrustum frustum;
    const CirViewLights *lights;
    uint32_t holder; // Of the first-person meshes that it draws. 0: none.

    CirFrameMaps maps;
    const CirSight *sight; // The camera's. May be NULL.
    bool uses_visibility;
} CirViewMeshesInput;

typedef struct CirSubViewDraws {
    CirSubView view;
    uint32_t pass;
    CIR_ARRAY(const CirMeshLeaf *) leaves;
    CirSight sight;
    CirBatches batches;
    bool is_built;
} CirSubViewDraws;

struct CirSubViews {
    CirViewMeshesInput input;
    CirBatchesInput common; // The view's own, which each sub-view amends.
    float lod_threshold;

    CIR_ARRAY(CirSubViewDraws) items; // Past `count`, they only keep their memory.
    uint32_t count;
};

typedef struct CirViewMeshes {
    CirBatches batches;
    CirSubViews sub_views;
    CirTask writing[2];
} CirViewMeshes;

extern const CirVariableDesc cir_lod_threshold_variable;

void cir_view_meshes_begin(CirViewMeshes *meshes, const CirViewMeshesInput *input);

// Culls and batches for the passes that the viewport's schedule runs. Commands only name the
// instances' memory, so jobs go on filling that. False after reporting that memory ran out.
bool cir_view_meshes_build(CirViewMeshes *meshes);

// Waits for those jobs.
void cir_view_meshes_finish(CirViewMeshes *meshes);

void cir_view_meshes_free(CirViewMeshes *meshes, CirHeap *heap);
void cir_mesh_memory_free(CirMeshMemory *memory, CirHeap *heap);

// For this folder alone.

// Starts a job for each sub-view. Those that are not `is_built` afterwards ran out of memory.
CirTask cir_sub_views_build(CirSubViews *sub_views);
