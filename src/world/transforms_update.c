// Works out world matrices: all that are out of date, one on demand, or blended for drawing.
#include "world/transforms.h"

#include "base/math.h"
#include "jobs/jobs.h"
#include "world/offsets.h"

#include <cglm/struct/quat.h>
#include <math.h>

enum {
    ENOUGH_SUBTREES = 256,   // To keep any number of workers evenly busy.
    SMALL_WORLD_SIZE = 4096, // Up to here, waking a worker costs more than it saves.
    RANGES_FOR_EACH_WORKER = 8,
};

typedef float Row __attribute__((vector_size(16), aligned(4), may_alias));

// cir_affine_multiply, a row at a time: this is nearly all of an update's arithmetic.
static inline void multiply(const CirAffine *outer, const CirAffine *inner, CirAffine *product)
{
    const Row *weights = (const Row *)outer->rows;
    const Row x = ((const Row *)inner->rows)[0];
    const Row y = ((const Row *)inner->rows)[1];
    const Row z = ((const Row *)inner->rows)[2];
    const Row w = {0, 0, 0, 1};

#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const Row row = weights[i];
        ((Row *)product->rows)[i] = row[0] * x + row[1] * y + row[2] * z + row * w;
    }
}

static inline CirAffine compose(const CirPose *pose)
{
    return cir_affine_compose(pose->position, pose->rotation, pose->scale);
}

CirAffine cir_transforms_matrix(CirTransforms *transforms, uint32_t index)
{
    if (transforms->changed_count == 0) {
        return transforms->worlds[index];
    }

    // The path to the root, of which the part up to the highest change is out of date.
    uint32_t *path = transforms->scratch;
    uint32_t length = 0;
    uint32_t stale_length = 0;
    for (uint32_t i = index; i != 0; i = transforms->links[i].parent) {
        path[length++] = i;
        if (transforms->flags[i] & CIR_TRANSFORM_CHANGED) {
            stale_length = length;
        }
    }

    const bool is_root_stale = stale_length == length;
    uint32_t step = is_root_stale ? length - 1 : stale_length;
    CirAffine world =
        is_root_stale ? compose(&transforms->poses[path[step]]) : transforms->worlds[path[step]];
    while (step-- > 0) {
        const CirAffine local = compose(&transforms->poses[path[step]]);
        multiply(&world, &local, &world);
    }
    return world;
}

// One visit to each entity of some subtrees that do not overlap, parents first.
typedef struct Pass {
    CirTransforms *transforms;
    const uint32_t *tops;
    float fraction;
} Pass;

typedef void Visit(const Pass *pass, uint32_t index);

// Lists in `scratch` those of the candidates that have no ancestor with the flag.
static uint32_t find_tops(CirTransforms *transforms, const uint32_t *candidates, uint32_t count,
                          CirTransformFlag flag)
{
    uint32_t top_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t ancestor = transforms->links[candidates[i]].parent;
        while (ancestor != 0 && !(transforms->flags[ancestor] & flag)) {
            ancestor = transforms->links[ancestor].parent;
        }

        if (ancestor == 0) {
            transforms->scratch[top_count++] = candidates[i];
        }
    }
    return top_count;
}

static void run_pass(Pass *pass, CirJobs *jobs, uint32_t top_count, Visit *visit,
                     CirRangeFunction *visit_subtrees)
{
    const CirLinks *links = pass->transforms->links;
    uint32_t *queue = pass->transforms->scratch;

    // A few large trees would leave workers idle, so trade their tops for their children.
    uint32_t head = 0;
    uint32_t tail = top_count;
    while (head < tail && tail - head < ENOUGH_SUBTREES) {
        const uint32_t top = queue[head++];
        visit(pass, top);
        for (uint32_t i = links[top].first_child; i != 0; i = links[i].next_sibling) {
            queue[tail++] = i;
        }
    }

    const uint32_t count = tail - head;
    pass->tops = &queue[head];
    if (count == 0 || pass->transforms->capacity <= SMALL_WORLD_SIZE) {
        visit_subtrees(pass, 0, count);
        return;
    }

    // A matrix depends only on its ancestors, so how the work is divided cannot change its bits.
    const uint32_t range_count = cir_jobs_worker_count(jobs) * RANGES_FOR_EACH_WORKER;
    cir_jobs_for(jobs, count, count / range_count + 1, visit_subtrees, pass);
}

static inline void update_child(const CirTransforms *transforms, const CirAffine *above,
                                uint32_t index)
{
    if (__builtin_expect(transforms->flags[index] & CIR_TRANSFORM_CHANGED, 0)) {
        transforms->flags[index] &= (uint8_t)~CIR_TRANSFORM_CHANGED;
        transforms->locals[index] = compose(&transforms->poses[index]);
    }
    multiply(above, &transforms->locals[index], &transforms->worlds[index]);
}

static inline void update_entity(const Pass *pass, uint32_t index)
{
    const CirTransforms *transforms = pass->transforms;
    const uint32_t parent = transforms->links[index].parent;
    if (parent != 0) {
        update_child(transforms, &transforms->worlds[parent], index);
        return;
    }

    // A root's local matrix is never read: it is made when the root gets a parent.
    transforms->flags[index] &= (uint8_t)~CIR_TRANSFORM_CHANGED;
    transforms->worlds[index] = compose(&transforms->poses[index]);
}

// Takes siblings together, so that their parent's matrix stays in registers. Parents that wait for
// their turn form a list through `next_waiting`.
static inline void update_descendants(const CirTransforms *transforms, uint32_t top)
{
    const CirLinks *links = transforms->links;
    uint32_t *next_waiting = transforms->next_waiting;

    uint32_t last = top;
    for (uint32_t parent = top;; parent = next_waiting[parent]) {
        const CirAffine above = transforms->worlds[parent];
        for (uint32_t i = links[parent].first_child; i != 0; i = links[i].next_sibling) {
            update_child(transforms, &above, i);
            if (links[i].first_child != 0) {
                next_waiting[last] = i;
                last = i;
            }
        }

        if (parent == last) {
            return;
        }
    }
}

static void update_subtrees(void *context, uint32_t begin, uint32_t end)
{
    // With a copy, the compiler knows that no store changes the arrays' addresses.
    const Pass *shared = context;
    CirTransforms transforms = *shared->transforms;
    const Pass pass = {.transforms = &transforms};

    for (uint32_t i = begin; i < end; i++) {
        const uint32_t top = shared->tops[i];
        update_entity(&pass, top);
        if (transforms.links[top].first_child != 0) {
            update_descendants(&transforms, top);
        }
    }
}

void cir_transforms_update(CirTransforms *transforms, CirJobs *jobs)
{
    const uint32_t top_count = find_tops(transforms, transforms->changed, transforms->changed_count,
                                         CIR_TRANSFORM_CHANGED);
    run_pass(&(Pass){transforms}, jobs, top_count, update_entity, update_subtrees);
    transforms->changed_count = 0;
}

static inline CirVec3 blend_vectors(CirVec3 from, CirVec3 to, float fraction)
{
    for (int i = 0; i < 3; i++) {
        from.raw[i] += (to.raw[i] - from.raw[i]) * fraction;
    }
    return from;
}

static inline CirQuat blend_rotations(CirQuat from, CirQuat to, float fraction)
{
    // A quaternion and its negative are one rotation; the nearer of the two is the short way.
    const float dot = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    const float weight = dot < 0 ? -fraction : fraction;

    CirQuat blend;
    float squares = 0;
    for (int i = 0; i < 4; i++) {
        blend.raw[i] = from.raw[i] * (1 - fraction) + to.raw[i] * weight;
        squares += blend.raw[i] * blend.raw[i];
    }

    const float factor = 1 / sqrtf(squares);
    return (CirQuat){{blend.x * factor, blend.y * factor, blend.z * factor, blend.w * factor}};
}

// Poses are blended, not matrices: so a fast turn keeps its size, and children follow its arc.
static inline CirPose blended_pose(const CirTransforms *transforms, uint32_t index, float fraction)
{
    CirPose pose = transforms->poses[index];
    if (transforms->flags[index] == CIR_TRANSFORM_MOVED) {
        const CirPose *previous = &transforms->previous_poses[index];
        pose.position = blend_vectors(previous->position, pose.position, fraction);
        pose.rotation = blend_rotations(previous->rotation, pose.rotation, fraction);
        pose.scale = blend_vectors(previous->scale, pose.scale, fraction);
    }
    return pose;
}

static inline void draw_at(const CirTransforms *transforms, uint32_t index, const CirPose *pose)
{
    const uint32_t parent = transforms->links[index].parent;
    CirAffine *blend = &transforms->blends[index];
    *blend = compose(pose);
    if (parent != 0) {
        multiply(cir_transforms_drawn(transforms, parent), blend, blend);
    }
    transforms->blend_stamps[index] = transforms->blend_stamp;
}

static inline void blend_entity(const Pass *pass, uint32_t index)
{
    const CirPose pose = blended_pose(pass->transforms, index, pass->fraction);
    draw_at(pass->transforms, index, &pose);
}

static void blend_subtrees(void *context, uint32_t begin, uint32_t end)
{
    const Pass *pass = context;
    const CirLinks *links = pass->transforms->links;

    for (uint32_t i = begin; i < end; i++) {
        const uint32_t top = pass->tops[i];
        for (uint32_t at = top; at != 0; at = cir_links_next_in_subtree(links, top, at)) {
            blend_entity(pass, at);
        }
    }
}

void cir_transforms_blend(CirTransforms *transforms, CirJobs *jobs, float fraction)
{
    cir_transforms_update(transforms, jobs);

    transforms->blend_stamp++;
    if (fraction < 1) {
        const uint32_t top_count =
            find_tops(transforms, transforms->moved, transforms->moved_count, CIR_TRANSFORM_MOVED);
        Pass pass = {transforms, .fraction = fraction};
        run_pass(&pass, jobs, top_count, blend_entity, blend_subtrees);
    }
}

CirPose cir_pose_add_offset(CirPose pose, const CirPoseOffset *offset, float weight)
{
    const CirQuat turn = blend_rotations(CIR_QUAT_IDENTITY, offset->rotation, weight);
    pose.rotation = glms_quat_mul(turn, pose.rotation);
    for (int i = 0; i < 3; i++) {
        pose.position.raw[i] += offset->position.raw[i] * weight;
        pose.scale.raw[i] += offset->scale.raw[i] * weight;
    }
    return pose;
}

void cir_transforms_offset(CirTransforms *transforms, uint32_t top, const CirPoseOffsets *offsets,
                           float fraction)
{
    for (uint32_t at = top; at != 0; at = cir_links_next_in_subtree(transforms->links, top, at)) {
        CirPose pose = blended_pose(transforms, at, fraction);
        if (at < offsets->entity_count && offsets->by_entity[at].is_set) {
            pose = cir_pose_add_offset(pose, &offsets->by_entity[at], offsets->weight);
        }
        draw_at(transforms, at, &pose);
    }
}
