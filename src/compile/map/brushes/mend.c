// Where a corner meets the middle of another polygon's edge, a rasteriser rounds the two sides
// differently and lets pixels through. So the edge gets that corner too.
#include "compile/map/brushes/mesh.h"

typedef struct Mender {
    CirFaceMesh *mesh;
    double tolerance;
    CirIndexList used; // The points that are still corners after merging.
    CirExtentTree tree;
} Mender;

// How far the point is from an edge, or infinity if it is not between the ends.
static double distance_to_edge(const CirPoint *points, uint32_t point, uint32_t start, uint32_t end)
{
    const CirPoint edge = cir_point_sub(points[end], points[start]);
    const CirPoint offset = cir_point_sub(points[point], points[start]);
    const double share = cir_point_dot(offset, edge) / cir_point_dot(edge, edge);
    if (point == start || point == end || !(share > 0 && share < 1)) {
        return INFINITY;
    }
    return cir_point_length(cir_point_add_scaled(offset, edge, -share));
}

// The points from `start` to `end`, with both. Each one that is added bends the edge a little, so
// the two halves are looked at afresh, as a neighbour that has only a half will do.
static CirIndexList trace_edge(const Mender *mender, uint32_t start, uint32_t end,
                               CirWorkspace *work)
{
    const CirPoint *points = mender->mesh->points.items;
    const CirExtent extent = cir_extent_add((CirExtent){points[start], points[start]}, points[end]);
    CirIndexList found = {0};
    cir_extent_tree_find(&mender->tree, cir_extent_grow(extent, 3 * mender->tolerance), work,
                         &found);

    CirIndexList near = {0};
    for (uint32_t i = 0; i < found.count; i++) {
        const uint32_t point = mender->used.items[found.items[i]];
        if (distance_to_edge(points, point, start, end) < 3 * mender->tolerance) {
            CIR_WORK_ADD(work, near, point);
        }
    }

    CirIndexList way = {0};
    CirIndexList ahead = {0};
    CIR_WORK_ADD(work, way, start);
    CIR_WORK_ADD(work, ahead, end);
    while (ahead.count > 0 && !work->failed) {
        const uint32_t from = way.items[way.count - 1];
        const uint32_t to = ahead.items[ahead.count - 1];

        uint32_t nearest = CIR_BSP_NONE;
        double least = mender->tolerance;
        for (uint32_t i = 0; i < near.count; i++) {
            const double distance = distance_to_edge(points, near.items[i], from, to);
            if (distance < least) {
                least = distance;
                nearest = i;
            }
        }

        if (nearest == CIR_BSP_NONE) {
            CIR_WORK_ADD(work, way, to);
            ahead.count--;
        } else {
            CIR_WORK_ADD(work, ahead, near.items[nearest]);
            near.items[nearest] = near.items[--near.count];
        }
    }
    return way;
}

static void mend_polygon(void *context, uint32_t index, CirWorkspace *kept, CirWorkspace *passing)
{
    const Mender *mender = context;
    CirFacePolygon *polygon = &mender->mesh->polygons[index];

    CirIndexList corners = {0};
    for (uint32_t i = 0; i < polygon->corners.count; i++) {
        // Both polygons at an edge trace it in the same direction, to get the same answer.
        const uint32_t start = polygon->corners.items[i];
        const uint32_t end = cir_polygon_corner(polygon, i + 1);
        const CirIndexList way =
            trace_edge(mender, CIR_MIN(start, end), CIR_MAX(start, end), passing);
        for (uint32_t j = 0; j + 1 < way.count; j++) {
            CIR_WORK_ADD(kept, corners, way.items[start < end ? j : way.count - 1 - j]);
        }
    }
    polygon->corners = corners;
}

void cir_face_mesh_mend(CirWorkspace *work, CirFaceMesh *mesh, double tolerance)
{
    bool *is_used = CIR_WORK_NEW(work, bool, mesh->points.count);
    CirExtent *extents = CIR_WORK_NEW(work, CirExtent, mesh->points.count);
    if (work->failed) {
        return;
    }

    for (uint32_t i = 0; i < mesh->polygon_count; i++) {
        for (uint32_t j = 0; j < mesh->polygons[i].corners.count; j++) {
            is_used[mesh->polygons[i].corners.items[j]] = true;
        }
    }

    Mender mender = {mesh, tolerance};
    for (uint32_t i = 0; i < mesh->points.count; i++) {
        if (is_used[i]) {
            extents[mender.used.count] = (CirExtent){mesh->points.items[i], mesh->points.items[i]};
            CIR_WORK_ADD(work, mender.used, i);
        }
    }

    mender.tree = cir_extent_tree(work, extents, mender.used.count);
    cir_work_each(work, mesh->polygon_count, 256, mend_polygon, &mender);
}
