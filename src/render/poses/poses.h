// render/poses/poses.h: the meshes that have a pose, as every view of one frame draws them.
//
//     if (cir_poses_place(&poses, device, materials, scene)) { ... build the materials again ... }
//     cir_poses_fill(&poses, jobs);                             // In the frame's job.
//     const CirPosedMesh *posed = cir_poses_find(&poses, mesh);
//
// An instance names its own record among the frame's texels, so a crowd of one model is one draw
// for each of its primitives. rig.h has the layout.
//
// Zero is empty. The arrays keep their memory from frame to frame.
#pragma once

#include "draw/scene.h"
#include "render/poses/rig.h"

typedef struct CirPosedPart {
    CirModelPart part; // What is drawn in place of the model's. First, so that it leads back here.
    const CirModelPart *rest_part;
    CirAffine previous_transform; // Of `part`, in the frame before.
    CirBounds bounds;             // In the model's space.
    uint32_t posing;              // CirPosing bits.
    uint32_t record;              // Among the frame's texels.
} CirPosedPart;

typedef struct CirPosedMesh {
    const CirDeviceModel *model; // These three last only for their own frame.
    const CirAffine *matrices;
    const float *shapes;

    CirEntity entity;
    uint32_t slot;
    uint32_t model_version;
    uint32_t first_part;
    uint32_t first_skin;
    uint32_t first_texel;

    CirBounds bounds; // In the model's space.
    uint64_t hash;    // Of the pose.
    bool has_changed; // Since the frame before.
} CirPosedMesh;

typedef struct CirPosedSkin {
    CirBounds bounds;
    float largest_scale; // Of its joints. 0 unless the model has shapes.
    bool is_mirrored;
} CirPosedSkin;

typedef struct CirPosedFrame {
    CIR_ARRAY(CirPosedMesh) meshes;
    CIR_ARRAY(CirPosedPart) parts;
    CIR_ARRAY(CirPosedSkin) skins;
    CIR_ARRAY(CirVec4) texels;
    CIR_ARRAY(uint32_t) by_slot; // Indexes `meshes`, if the one there has that slot.
} CirPosedFrame;

typedef struct CirPoses {
    CirPosedFrame current;
    CirPosedFrame previous;
    CirGpuRange uploaded; // Null until a view of this frame has asked.
    bool has_uploaded_previous;
    bool has_warned_of_room;
} CirPoses;

// Starts a frame, on the main thread, for all of the scene's worlds. A mesh whose pose does not fit
// its model, as just after an edit, is left at rest. True if some material has to be built again,
// because it has never drawn such a part.
bool cir_poses_place(CirPoses *poses, CirDevice *device, const CirMap *materials,
                     const CirScene *scene);

// Works out the joints, records and bounds of all that was placed. It reads the scene.
void cir_poses_fill(CirPoses *poses, CirJobs *jobs);

// The frame's texels, followed if wanted by those of the frame before. Null if memory runs out.
CirGpuRange cir_poses_upload(CirPoses *poses, CirGpu *gpu, bool wants_previous);

void cir_poses_free(CirPoses *poses, CirHeap *heap);

static inline const CirPosedMesh *cir_posed_frame_find(const CirPosedFrame *frame, uint32_t slot)
{
    const uint32_t index = slot < frame->by_slot.count ? frame->by_slot.items[slot] : UINT32_MAX;
    const bool is_there = index < frame->meshes.count && frame->meshes.items[index].slot == slot;
    return is_there ? &frame->meshes.items[index] : NULL;
}

// NULL if the mesh is drawn at rest.
static inline const CirPosedMesh *cir_poses_find(const CirPoses *poses, const CirSceneMesh *mesh)
{
    return mesh->is_posed ? cir_posed_frame_find(&poses->current, mesh->slot) : NULL;
}

// Of the mesh as it is drawn, in its model's space.
static inline const CirBounds *cir_poses_bounds(const CirPoses *poses, const CirSceneMesh *mesh,
                                                const CirModel *model)
{
    const CirPosedMesh *posed = cir_poses_find(poses, mesh);
    return posed == NULL ? &model->bounds : &posed->bounds;
}
