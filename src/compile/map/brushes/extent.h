// compile/map/brushes/extent.h: boxes of doubles, and a tree that finds those that overlap another.
#pragma once

#include "compile/map/brushes/workspace.h"
#include "physics/geometry/point.h"

typedef struct CirExtent {
    CirPoint min;
    CirPoint max;
} CirExtent;

#define CIR_EXTENT_EMPTY ((CirExtent){{{1e30, 1e30, 1e30}}, {{-1e30, -1e30, -1e30}}})

static inline CirExtent cir_extent_join(CirExtent first, CirExtent second)
{
    for (int axis = 0; axis < 3; axis++) {
        first.min.raw[axis] = CIR_MIN(first.min.raw[axis], second.min.raw[axis]);
        first.max.raw[axis] = CIR_MAX(first.max.raw[axis], second.max.raw[axis]);
    }
    return first;
}

static inline CirExtent cir_extent_add(CirExtent extent, CirPoint point)
{
    return cir_extent_join(extent, (CirExtent){point, point});
}

static inline CirExtent cir_extent_grow(CirExtent extent, double margin)
{
    const CirPoint step = {{margin, margin, margin}};
    return (CirExtent){cir_point_sub(extent.min, step), cir_point_add(extent.max, step)};
}

static inline CirPoint cir_extent_middle(CirExtent extent)
{
    return cir_point_scale(cir_point_add(extent.min, extent.max), 0.5);
}

static inline bool cir_extent_is_empty(CirExtent extent)
{
    return extent.min.x > extent.max.x;
}

static inline bool cir_extents_overlap(const CirExtent *first, const CirExtent *second)
{
    return first->min.x <= second->max.x && second->min.x <= first->max.x &&
           first->min.y <= second->max.y && second->min.y <= first->max.y &&
           first->min.z <= second->max.z && second->min.z <= first->max.z;
}

static inline CirBounds cir_extent_round(CirExtent extent)
{
    return (CirBounds){cir_point_round(extent.min), cir_point_round(extent.max)};
}

typedef struct CirExtentNode CirExtentNode;

typedef struct CirExtentTree {
    CirExtentNode *nodes;
    uint32_t node_count;
} CirExtentTree;

CirExtentTree cir_extent_tree(CirWorkspace *work, const CirExtent *extents, uint32_t count);

// Replaces what `found` holds with the indices of the boxes that overlap or touch `extent`.
void cir_extent_tree_find(const CirExtentTree *tree, CirExtent extent, CirWorkspace *work,
                          CirIndexList *found);
