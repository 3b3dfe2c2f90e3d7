#include "compile/model/strain.h"

#include <cglm/struct.h>
#include <math.h>

#include "base/math.h"

// How far each joint pushes its vertices, as a share of the size of the box around them.
#define JOINT_STRAIN 0.1f

#define GOLDEN_SECTION 0.618034f

// From 0 to 1, and far from those of the numbers near it.
static float scattered(uint32_t number)
{
    return fmodf((float)number * GOLDEN_SECTION, 1);
}

// Their weights differ, so that shapes which are opposites do not cancel.
static void add_shapes(const CirVertices *vertices, CirVec3 *positions)
{
    for (uint32_t shape = 0; shape < vertices->morph_count; shape++) {
        const CirVec3 *offsets = vertices->morphs[shape].positions;
        const float weight = 0.3f + 0.4f * scattered(shape);
        for (uint32_t i = 0; offsets != NULL && i < vertices->count; i++) {
            positions[i] = glms_vec3_muladds(offsets[i], weight, positions[i]);
        }
    }
}

static CirVec3 push_of(uint32_t joint, CirBounds moved)
{
    const float turn = 2 * CIR_PI * scattered(joint);
    const CirVec3 direction = {{cosf(turn), sinf(turn), cosf(2 * turn + 1)}};
    return glms_vec3_scale_as(direction, JOINT_STRAIN * glms_vec3_distance(moved.min, moved.max));
}

static uint32_t joint_count(const CirVertices *vertices)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < vertices->count; i++) {
        for (uint32_t k = 0; k < CIR_MAX_INFLUENCES; k++) {
            count = CIR_MAX(count, vertices->influences[i].joints[k] + 1);
        }
    }
    return count;
}

static bool add_joints(CirArena *arena, const CirVertices *vertices, CirVec3 *positions)
{
    const uint32_t count = joint_count(vertices);
    CirBounds *moved = CIR_ARENA_NEW(arena, CirBounds, count);
    CirVec3 *pushes = CIR_ARENA_NEW(arena, CirVec3, count);
    if (moved == NULL || pushes == NULL) {
        return false;
    }

    for (uint32_t joint = 0; joint < count; joint++) {
        moved[joint] = CIR_BOUNDS_EMPTY;
    }
    for (uint32_t i = 0; i < vertices->count; i++) {
        const CirInfluences *influences = &vertices->influences[i];
        for (uint32_t k = 0; k < CIR_MAX_INFLUENCES && influences->weights[k] > 0; k++) {
            CirBounds *bounds = &moved[influences->joints[k]];
            *bounds = cir_bounds_add_point(*bounds, vertices->positions[i]);
        }
    }
    for (uint32_t joint = 0; joint < count; joint++) {
        if (!cir_bounds_is_empty(moved[joint])) {
            pushes[joint] = push_of(joint, moved[joint]);
        }
    }

    for (uint32_t i = 0; i < vertices->count; i++) {
        const CirInfluences *influences = &vertices->influences[i];
        for (uint32_t k = 0; k < CIR_MAX_INFLUENCES; k++) {
            const CirVec3 push = pushes[influences->joints[k]];
            positions[i] = glms_vec3_muladds(push, influences->weights[k], positions[i]);
        }
    }
    return true;
}

const CirVec3 *cir_strained_positions(CirArena *arena, const CirVertices *vertices)
{
    if (vertices->morph_count == 0 && vertices->influences == NULL) {
        return vertices->positions;
    }

    CirVec3 *positions =
        cir_arena_copy(arena, vertices->positions, vertices->count * sizeof(CirVec3));
    if (positions == NULL ||
        (vertices->influences != NULL && !add_joints(arena, vertices, positions))) {
        return NULL;
    }
    add_shapes(vertices, positions);

    // Huge offsets can add up to infinity, which the simplifier cannot take.
    for (uint32_t i = 0; i < vertices->count; i++) {
        if (!isfinite(glms_vec3_norm2(positions[i]))) {
            return vertices->positions;
        }
    }
    return positions;
}
