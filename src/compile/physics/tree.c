// Splits triangles at the middle of their longest spread, again and again.
#include "compile/physics/cook.h"

enum {
    LEAF_SIZE = 4,

    // Below this depth, runs are simply halved. That bounds the recursion for any model.
    MAX_SORTED_DEPTH = 64,
};

typedef struct Builder {
    const CirVec3 *points;
    CirCookedTriangle *triangles;
    CirCookedNode *nodes;
    uint32_t node_count;
} Builder;

// Three times its middle.
static CirVec3 corner_sum(const Builder *builder, uint32_t triangle)
{
    CirPoint sum = {{0}};
    for (uint32_t i = 0; i < 3; i++) {
        sum =
            cir_point_add(sum, cir_point(builder->points[builder->triangles[triangle].corners[i]]));
    }
    return cir_point_round(sum);
}

// Gives how many triangles it has put first.
static uint32_t partition(const Builder *builder, uint32_t first, uint32_t count)
{
    CirBounds spread = CIR_BOUNDS_EMPTY;
    for (uint32_t i = first; i < first + count; i++) {
        spread = cir_bounds_add_point(spread, corner_sum(builder, i));
    }
    const CirPoint size = cir_point_sub(cir_point(spread.max), cir_point(spread.min));
    int axis = size.y > size.x ? 1 : 0;
    axis = size.z > size.raw[axis] ? 2 : axis;
    const double middle = spread.min.raw[axis] + size.raw[axis] / 2;

    uint32_t end = first;
    for (uint32_t i = first; i < first + count; i++) {
        if (corner_sum(builder, i).raw[axis] < middle) {
            const CirCookedTriangle moved = builder->triangles[i];
            builder->triangles[i] = builder->triangles[end];
            builder->triangles[end++] = moved;
        }
    }
    return end - first;
}

static CirBounds build(Builder *builder, uint32_t first, uint32_t count, uint32_t depth)
{
    CirCookedNode *node = &builder->nodes[builder->node_count++];
    if (count <= LEAF_SIZE) {
        *node = (CirCookedNode){CIR_BOUNDS_EMPTY, first, count};
        for (uint32_t i = 0; i < 3 * count; i++) {
            const uint32_t point = builder->triangles[first + i / 3].corners[i % 3];
            node->bounds = cir_bounds_add_point(node->bounds, builder->points[point]);
        }
        return node->bounds;
    }

    uint32_t left_count = depth < MAX_SORTED_DEPTH ? partition(builder, first, count) : 0;
    left_count = left_count == 0 || left_count == count ? count / 2 : left_count;
    const CirBounds left = build(builder, first, left_count, depth + 1);
    const CirBounds right = build(builder, first + left_count, count - left_count, depth + 1);
    *node = (CirCookedNode){cir_bounds_join(left, right), builder->node_count};
    return node->bounds;
}

bool cir_cook_tree(CirCompileJob *job, CirCookedTriangle *triangles, CirCooked *cooked)
{
    const uint32_t count = cooked->triangles.count;
    Builder builder = {CIR_ITEMS(cooked->points), triangles,
                       CIR_ARENA_NEW(job->arena, CirCookedNode, 2 * count)};
    if (builder.nodes == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    build(&builder, 0, count, 0);
    CIR_SET_ITEMS(cooked->nodes, builder.nodes, builder.node_count);
    return true;
}
