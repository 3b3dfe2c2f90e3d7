#include "anim/joint_offsets.h"

#include "anim/animator/puppet.h"
#include "anim/scene.h"
#include "base/context.h"
#include "base/math.h"
#include "cirrate/animation.h"
#include "draw/smoothing.h"

#include <math.h>
#include <string.h>

// Two matrices whose numbers all differ by less than this look the same.
#define NEGLIGIBLE 1e-3f

// A joint that is scaled to nothing, as one may be to hide it, has no space of its own.
#define LEAST_VOLUME 1e-18f

// NULL if it has none, or they were measured on another skeleton.
static const CirAffine *find_offsets(const CirOffsetPoses *poses, const CirPuppet *puppet)
{
    if (puppet->entity.index >= poses->by_entity.count) {
        return NULL;
    }

    const CirOffsetPose *pose = &poses->by_entity.items[puppet->entity.index];
    const bool fits = cir_entity_equals(pose->entity, puppet->entity) &&
                      pose->model == puppet->model && pose->joint_count == puppet->joint_count;
    return fits ? &poses->joints.items[pose->first_joint] : NULL;
}

static void add_offsets(CirAffine *joints, const CirAffine *offsets, uint32_t count, float weight)
{
    for (uint32_t i = 0; offsets != NULL && weight > 0 && i < count; i++) {
        const CirAffine whole = cir_affine_multiply(&joints[i], &offsets[i]);
        joints[i] = cir_blend_joint(&joints[i], &whole, weight);
    }
}

// Gives where its joints are kept. NULL when memory runs out.
static CirAffine *keep_pose(CirOffsetPoses *poses, CirHeap *heap, const CirPuppet *puppet)
{
    const uint32_t index = puppet->entity.index;
    const uint32_t first = poses->joints.count;
    if (!CIR_ARRAY_RESIZE(heap, poses->by_entity, CIR_MAX(poses->by_entity.count, index + 1)) ||
        !CIR_ARRAY_RESIZE(heap, poses->joints, (size_t)first + puppet->joint_count)) {
        return NULL;
    }

    poses->by_entity.items[index] =
        (CirOffsetPose){puppet->entity, puppet->model, first, puppet->joint_count};
    return memcpy(&poses->joints.items[first], puppet->latest.matrices,
                  puppet->joint_count * sizeof(CirAffine));
}

void cir_joint_offsets_begin(CirJointOffsets *offsets, CirContext *context)
{
    const CirOffsetPoses earlier = offsets->latest;
    offsets->latest = offsets->spare;
    offsets->spare = earlier;
    offsets->latest.by_entity.count = 0;
    offsets->latest.joints.count = 0;

    const float weight = cir_smoothing_weight(context, 0);
    const CirComponentArray all = cir_component_array(context, &cir_animator_component);
    for (uint32_t i = 0; i < all.count; i++) {
        const CirPuppet *puppet = cir_puppet_drawn(context->world, all.entities[i].index);
        CirAffine *shown =
            puppet == NULL ? NULL : keep_pose(&offsets->latest, context->heap, puppet);
        if (shown != NULL && cir_smoothing_covers(context, puppet->entity)) {
            add_offsets(shown, find_offsets(&earlier, puppet), puppet->joint_count, weight);
        }
    }
}

static bool looks_different(const CirAffine *left, const CirAffine *right)
{
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            if (fabsf(left->rows[row].raw[column] - right->rows[row].raw[column]) > NEGLIGIBLE) {
                return true;
            }
        }
    }
    return false;
}

// Replaces each joint of `shown` with its offset. False if none is worth drawing.
static bool measure(CirAffine *shown, const CirAffine *actual, uint32_t count)
{
    bool differs = false;
    for (uint32_t i = 0; i < count; i++) {
        if (!looks_different(&shown[i], &actual[i]) ||
            fabsf(cir_affine_determinant(&actual[i])) < LEAST_VOLUME) {
            shown[i] = CIR_AFFINE_IDENTITY;
            continue;
        }

        const CirAffine into_joint = cir_affine_inverse(&actual[i]);
        shown[i] = cir_affine_multiply(&into_joint, &shown[i]);
        differs = true;
    }
    return differs;
}

void cir_joint_offsets_end(CirJointOffsets *offsets, CirContext *context)
{
    CirOffsetPoses *poses = &offsets->latest;
    for (uint32_t i = 0; i < poses->by_entity.count; i++) {
        CirOffsetPose *pose = &poses->by_entity.items[i];
        const CirPuppet *puppet = cir_smoothing_covers(context, pose->entity)
                                      ? cir_puppet_drawn(context->world, i)
                                      : NULL;
        if (puppet == NULL || find_offsets(poses, puppet) == NULL ||
            !measure(&poses->joints.items[pose->first_joint], puppet->latest.matrices,
                     pose->joint_count)) {
            pose->entity = CIR_NO_ENTITY;
        }
    }
}

static void apply_to_world(const CirOffsetPoses *poses, CirContext *context, const CirScene *scene,
                           float weight)
{
    for (uint32_t i = 0; i < scene->poses.count; i++) {
        const CirScenePose *pose = &scene->poses.items[i];
        const CirEntity entity = scene->meshes.items[pose->mesh].entity;
        if (cir_smoothing_covers(context, entity)) {
            const CirPuppet *puppet = cir_puppet_drawn(context->world, entity.index);
            add_offsets(&scene->node_matrices.items[pose->first_node], find_offsets(poses, puppet),
                        pose->node_count, weight);
        }
    }
}

void cir_joint_offsets_apply(const CirJointOffsets *offsets, CirContext *context, CirScene *scene,
                             float fraction)
{
    const float weight = cir_smoothing_weight(context, fraction);
    for (uint32_t i = 0; weight > 0 && i <= scene->other_count; i++) {
        apply_to_world(&offsets->latest, context, cir_scene_nth_world(scene, i), weight);
    }
}

void cir_joint_offsets_free(CirJointOffsets *offsets, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, offsets->latest.by_entity);
    CIR_ARRAY_FREE(heap, offsets->latest.joints);
    CIR_ARRAY_FREE(heap, offsets->spare.by_entity);
    CIR_ARRAY_FREE(heap, offsets->spare.joints);
}
