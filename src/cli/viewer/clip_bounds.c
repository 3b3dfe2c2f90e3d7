#include "cli/viewer/clip_bounds.h"

#include <cglm/struct.h>

#include "base/math.h"

enum {
    INTERVAL_COUNT = 32
};

static CirBounds add_pose(CirBounds bounds, const CirModel *model, const CirAffine *matrices)
{
    for (uint32_t i = 0; i < model->parts.count; i++) {
        const CirModelPart *part = &CIR_ITEMS(model->parts)[i];
        if (CIR_ITEMS(model->nodes)[part->node].skin == CIR_MODEL_NONE) {
            const CirBounds own = CIR_ITEMS(model->primitives)[part->primitive].bounds;
            bounds = cir_bounds_join(bounds, cir_bounds_transform(own, &matrices[part->node]));
        }
    }

    for (uint32_t i = 0; i < model->skins.count; i++) {
        const CirSkin *skin = &CIR_ITEMS(model->skins)[i];
        for (uint32_t k = 0; k < skin->joints.count; k++) {
            const CirAffine *joint = &matrices[CIR_ITEMS(skin->joints)[k].node];
            bounds = cir_bounds_add_point(bounds, cir_affine_column(joint, 3));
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
