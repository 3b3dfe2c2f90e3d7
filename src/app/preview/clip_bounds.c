#include "app/preview/clip_bounds.h"

#include <cglm/struct.h>

#include "base/math.h"

enum {
    INTERVAL_COUNT = 32,
    MOST_SAMPLED_VERTICES = 1024, // Of each primitive.
    JOINTS_OF_VERTEX = 4,
};

// Each vertex goes with its strongest joint alone, which is near enough for framing.
static CirBounds add_skinned(CirBounds bounds, const CirModel *model, const CirPrimitive *primitive,
                             const CirSkin *skin, const CirAffine *matrices)
{
    const uint8_t *geometry = CIR_ITEMS(model->geometry);
    const CirVec3 *positions = (const void *)(geometry + primitive->streams[CIR_STREAM_POSITION]);
    const uint16_t *joints = (const void *)(geometry + primitive->streams[CIR_STREAM_JOINTS]);

    const size_t stride = primitive->vertex_count / MOST_SAMPLED_VERTICES + 1;
    for (size_t i = 0; i < primitive->vertex_count; i += stride) {
        const size_t index = CIR_MIN(joints[i * JOINTS_OF_VERTEX], skin->joints.count - 1);
        const CirSkinJoint *joint = &CIR_ITEMS(skin->joints)[index];
        const CirVec3 bound = cir_affine_point(&joint->inverse_bind, positions[i]);
        bounds = cir_bounds_add_point(bounds, cir_affine_point(&matrices[joint->node], bound));
    }
    return bounds;
}

static CirBounds add_pose(CirBounds bounds, const CirModel *model, const CirAffine *matrices)
{
    const CirPrimitive *primitives = CIR_ITEMS(model->primitives);
    for (uint32_t i = 0; i < model->parts.count; i++) {
        const CirModelPart *part = &CIR_ITEMS(model->parts)[i];
        const CirPrimitive *stored = &primitives[primitives[part->primitive].source];
        const uint32_t index = CIR_ITEMS(model->nodes)[part->node].skin;
        const CirSkin *skin = index == CIR_MODEL_NONE ? NULL : &CIR_ITEMS(model->skins)[index];

        if (skin != NULL && skin->joints.count > 0 && stored->streams[CIR_STREAM_JOINTS] != 0) {
            bounds = add_skinned(bounds, model, stored, skin, matrices);
        } else {
            const CirBounds moved = cir_bounds_transform(stored->bounds, &matrices[part->node]);
            bounds = cir_bounds_join(bounds, moved);
        }
    }
    return bounds;
}

CirBounds cir_clip_bounds(CirHeap *heap, const CirModel *model, const CirSkeleton *skeleton,
                          const CirAnimationClip *clip)
{
    if (skeleton->joints.count != model->nodes.count || clip->is_additive) {
        return model->bounds;
    }

    const size_t pose_size = cir_pose_size(skeleton);
    uint8_t *memory = cir_heap_allocate(heap, pose_size + model->nodes.count * sizeof(CirAffine));
    if (memory == NULL) {
        return model->bounds;
    }

    const CirLocalPose pose = cir_pose_at(skeleton, memory);
    CirAffine *matrices = (CirAffine *)(memory + pose_size);
    CirBounds bounds = model->bounds;
    for (uint32_t i = 0; i <= INTERVAL_COUNT; i++) {
        cir_clip_sample(clip, skeleton, clip->duration * (float)i / INTERVAL_COUNT, pose);
        cir_pose_matrices(skeleton, pose, matrices);
        bounds = add_pose(bounds, model, matrices);
    }
    cir_heap_free(heap, memory);
    return isfinite(glms_vec3_distance(bounds.min, bounds.max)) ? bounds : model->bounds;
}
