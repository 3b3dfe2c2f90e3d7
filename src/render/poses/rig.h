// render/poses/rig.h: what posing a model needs, worked out when a mesh of it first has a pose.
//
// Its texels, of four floats each, are read by core/shaders/pose.glsl. They are not attributes,
// since Vulkan promises only 16 of those and a mesh has 15. The first texel is zero. A skinned
// primitive has two for each vertex, its joints and their weights, and a shape has one for each
// vertex and each stream that it changes.
//
// One pose takes `pose_texel_count` texels of the frame's: three rows for each joint of each skin
// that is drawn, and then a *record* for each part that deforms:
//
//     how far back its joints are, its influences in the rig, its count of shapes, the last record
//     for each shape with any weight: its positions, normals and tangents in the rig, that weight
#pragma once

#include "render/device/device.h"
#include "render/link/link.h"

enum {
    CIR_TEXELS_OF_JOINT = 3
};

typedef struct CirRigJoint {
    CirBounds bounds;    // Of the vertices that it moves, as they are stored. May be empty.
    uint32_t lead_count; // The vertices of which it has the largest share.
} CirRigJoint;

typedef struct CirRigSkin {
    CirRigJoint *joints; // NULL if no part has this skin.
    uint32_t first_texel;
} CirRigSkin;

// Each stream is its first texel, or 0.
typedef struct CirRigShape {
    uint32_t positions;
    uint32_t normals;
    uint32_t tangents;
    float reach; // The farthest that it moves a vertex.
} CirRigShape;

typedef struct CirRigPrimitive {
    uint32_t influences; // The first texel, or 0.
    CirRigShape *shapes;
} CirRigPrimitive;

typedef struct CirRigPart {
    uint32_t primitive; // As it was before the rest pose was baked in.
    uint32_t posing;    // CirPosing bits. 0: it only follows its node.
    uint32_t skin;
    uint32_t first_shape; // Among a pose's weights.
    uint32_t record;      // Among a pose's texels.
    CirAffine within_node;
} CirRigPart;

// Its lists match the model's.
struct CirRig {
    CirArena arena;
    CirGpuBuffer texels; // Null if no part deforms.
    CirRigSkin *skins;
    CirRigPrimitive *primitives;
    CirRigPart *parts;
    CirAffine *lights; // Each within its node.
    uint32_t shape_count;
    uint32_t pose_texel_count;
};

// The most texels in one buffer. Places in it are passed as floats, which must hold them exactly.
static inline size_t cir_most_pose_texels(const CirDevice *device)
{
    return CIR_MIN(cir_gpu_info(device->gpu)->max_texel_count, (size_t)1 << 24);
}

// NULL after reporting why not.
CirRig *cir_rig_create(CirDevice *device, const CirDeviceModel *model);

// Accepts NULL.
void cir_rig_destroy(CirDevice *device, CirRig *rig);
