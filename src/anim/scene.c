#include "anim/scene.h"

#include "anim/animator/match.h"
#include "cirrate/animation.h"
#include "jobs/jobs.h"
#include "world/state.h"

#include <cglm/struct.h>
#include <string.h>

enum {
    BLEND_GRAIN = 32
};

// An axis that blending leaves with less than this of its squared length has turned by more than
// 120 degrees in a tick. That is a cut, and what lies between is no pose.
#define LEAST_SQUARED_SHARE 0.25f

typedef struct BlendJob {
    const CirScene *scene;
    const CirWorld *world;
    float fraction;
} BlendJob;

static CirVec4 squared_columns(const CirAffine *affine)
{
    const CirVec4 *rows = affine->rows;
    const CirVec4 sum = glms_vec4_muladd(rows[1], rows[1], glms_vec4_mul(rows[0], rows[0]));
    return glms_vec4_muladd(rows[2], rows[2], sum);
}

CirAffine cir_blend_joint(const CirAffine *from, const CirAffine *to, float fraction)
{
    CirAffine blend;
    for (int row = 0; row < 3; row++) {
        blend.rows[row] = glms_vec4_lerp(from->rows[row], to->rows[row], fraction);
    }

    const CirVec4 lengths = glms_vec4_lerp(glms_vec4_sqrt(squared_columns(from)),
                                           glms_vec4_sqrt(squared_columns(to)), fraction);
    const CirVec4 wanted = glms_vec4_mul(lengths, lengths);
    const CirVec4 left = squared_columns(&blend);

    CirVec4 stretch = {{1, 1, 1, 1}};
    for (int axis = 0; axis < 3; axis++) {
        if (left.raw[axis] < LEAST_SQUARED_SHARE * wanted.raw[axis]) {
            return fraction < 0.5f ? *from : *to;
        }
        stretch.raw[axis] = left.raw[axis] > 0 ? wanted.raw[axis] / left.raw[axis] : 1;
    }

    stretch = glms_vec4_sqrt(stretch);
    for (int row = 0; row < 3; row++) {
        blend.rows[row] = glms_vec4_mul(blend.rows[row], stretch);
    }
    return blend;
}

static void blend_pose(const BlendJob *job, const CirScenePose *pose)
{
    const CirScene *scene = job->scene;
    const CirSceneMesh *mesh = &scene->meshes.items[pose->mesh];
    const CirPuppet *puppet = cir_puppet_drawn(job->world, mesh->entity.index);
    const CirModelPose *from = &puppet->previous;
    const CirModelPose *to = &puppet->latest;

    // A pose that is held keeps its very bits, so that its shadows can be cached.
    CirAffine *matrices = &scene->node_matrices.items[pose->first_node];
    const size_t size = pose->node_count * sizeof *matrices;
    if (job->fraction == 1 || memcmp((const void *)from->matrices, to->matrices, size) == 0) {
        memcpy(matrices, to->matrices, size);
    } else {
        for (uint32_t i = 0; i < pose->node_count; i++) {
            matrices[i] = cir_blend_joint(&from->matrices[i], &to->matrices[i], job->fraction);
        }
    }

    for (uint32_t i = 0; i < pose->shape_count; i++) {
        scene->shape_weights.items[pose->first_shape + i] =
            to->shapes[i] + (from->shapes[i] - to->shapes[i]) * (1 - job->fraction);
    }
}

static void blend_range(void *context, uint32_t begin, uint32_t end)
{
    const BlendJob *job = context;
    for (uint32_t i = begin; i < end; i++) {
        blend_pose(job, &job->scene->poses.items[i]);
    }
}

static bool list_poses(CirScene *scene, const CirWorld *world)
{
    size_t node_count = 0;
    size_t shape_count = 0;
    for (uint32_t i = 0; i < scene->meshes.count; i++) {
        CirSceneMesh *mesh = &scene->meshes.items[i];
        const CirPuppet *puppet = cir_puppet_drawn(world, mesh->entity.index);
        if (puppet == NULL || puppet->joint_count == 0 ||
            !cir_is_same_model(puppet->model, mesh->model)) {
            continue;
        }

        CirScenePose *pose = CIR_ARRAY_PUSH(scene->heap, scene->poses);
        if (pose == NULL) {
            return false;
        }
        *pose = (CirScenePose){i, (uint32_t)node_count, puppet->joint_count, (uint32_t)shape_count,
                               puppet->shape_count};
        mesh->is_posed = true;
        node_count += puppet->joint_count;
        shape_count += puppet->shape_count;
    }

    return CIR_ARRAY_RESIZE(scene->heap, scene->node_matrices, node_count) &&
           CIR_ARRAY_RESIZE(scene->heap, scene->shape_weights, shape_count);
}

static bool extract_world(CirScene *scene, const CirWorld *world, float fraction)
{
    if (!list_poses(scene, world)) {
        scene->poses.count = 0;
        return false;
    }

    BlendJob job = {scene, world, fraction};
    cir_jobs_for(world->context->jobs, scene->poses.count, BLEND_GRAIN, blend_range, &job);
    return true;
}

bool cir_poses_extract(CirScene *scene, const CirWorld *world, float fraction, CirError *error)
{
    if (cir_world_store(world, &cir_animator_component)->entities.count == 0) {
        return true;
    }

    const CirScope scope = cir_scope_begin(world->context, "extract poses");
    fraction = cir_world_tick(world) > 0 && fraction < 1 ? CIR_MAX(fraction, 0) : 1;
    bool has_room = extract_world(scene, world, fraction);
    for (uint32_t i = 0; has_room && i < scene->other_count; i++) {
        has_room = extract_world(&scene->others.items[i], world, fraction);
    }
    cir_scope_end(scope);
    return has_room || cir_fail_memory(error);
}
