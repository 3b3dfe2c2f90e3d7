// render/view/mesh_history.h: what each mesh was like when it was last drawn.
//
// That tells which meshes are static, and where the others have come from. It is brought up to
// date only in frames that ask, so a config with no use for it pays nothing.
//
// Zero is empty. One history serves all worlds.
#pragma once

#include "cirrate/worlds.h"
#include "draw/scene.h"
#include "jobs/jobs.h"
#include "render/device/device.h"

typedef struct CirMeshRecord {
    CirAffine transform;          // Of a first-person mesh, it is within its camera.
    CirAffine previous_transform; // In the frame before. The same, if it was not there.
    uint64_t hash;                // Of all that decides how it is drawn.
    CirEntity entity;
    uint32_t frame; // The last that it was in.
    uint32_t changed_frame;
    bool is_static;
    bool has_moved; // Since the frame before, or its pose has changed.
    bool is_held;
} CirMeshRecord;

typedef struct CirMeshHistory {
    CIR_ARRAY(CirMeshRecord) records; // By the mesh's `slot`.
    uint32_t frames[CIR_MAX_WORLDS];  // When each world was last followed.
} CirMeshHistory;

// Frames count from 1, and only the first call for a world in each does any work. False when
// memory runs out.
bool cir_mesh_history_follow(CirMeshHistory *history, const CirDevice *device, CirJobs *jobs,
                             const CirScene *scene, uint32_t frame);

void cir_mesh_history_free(CirMeshHistory *history, CirHeap *heap);
