#include "compile/physics/cook.h"

#include "compile/keyed.h"

enum {
    // Of the triangles at one edge, each looks at no more than this many for its neighbour.
    MAX_SHARERS = 16
};

// Corners within about this share of the model's size are one.
#define WELD 0x1p-20

static uint64_t cell_of(CirVec3 corner, CirBounds bounds)
{
    const CirPoint size = cir_point_sub(cir_point(bounds.max), cir_point(bounds.min));
    const double step = CIR_MAX(CIR_MAX(size.x, size.y), CIR_MAX(size.z, 1e-9)) * WELD;

    uint64_t cell = 0;
    for (int i = 0; i < 3; i++) {
        cell = cell << 21 | (uint64_t)(((double)corner.raw[i] - bounds.min.raw[i]) / step + 0.5);
    }
    return cell;
}

// Fills in the corners of every triangle, and gives the number of points.
static uint32_t weld(const CirCorners *corners, CirKeyed *order, CirVec3 *points,
                     CirCookedTriangle *triangles)
{
    CirBounds bounds = CIR_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < corners->count; i++) {
        bounds = cir_bounds_add_point(bounds, corners->items[i]);
    }
    for (uint32_t i = 0; i < corners->count; i++) {
        order[i] = (CirKeyed){cell_of(corners->items[i], bounds), i};
    }
    cir_sort_keyed(order, corners->count);

    uint32_t count = 0;
    for (uint32_t i = 0; i < corners->count; i++) {
        const uint32_t corner = order[i].index;
        if (i == 0 || order[i].key != order[i - 1].key) {
            points[count++] = corners->items[corner];
        }
        triangles[corner / 3].corners[corner % 3] = count - 1;
    }
    return count;
}

static uint32_t drop_slivers(const CirVec3 *points, CirCookedTriangle *triangles, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *corners = triangles[i].corners;
        const CirPoint start = cir_point(points[corners[0]]);
        const CirPoint first = cir_point_unit(cir_point_sub(cir_point(points[corners[1]]), start));
        const CirPoint second = cir_point_unit(cir_point_sub(cir_point(points[corners[2]]), start));
        if (cir_point_length(cir_point_cross(first, second)) > 1e-7) {
            triangles[kept++] = triangles[i];
        }
    }
    return kept;
}

// An edge is known by its triangle's index times 3, plus its own.
static uint32_t corner_of(const CirCookedTriangle *triangles, uint32_t edge, uint32_t step)
{
    return triangles[edge / 3].corners[(edge + step) % 3];
}

// Where several triangles share an edge, as a floor's two and a wall's do, the neighbour is the one
// that goes on most nearly straight.
static uint32_t find_neighbor(const CirVec3 *points, const CirCookedTriangle *triangles,
                              uint32_t edge, const CirKeyed *sharers, uint32_t count)
{
    CirPoint corners[3];
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = cir_point(points[corner_of(triangles, edge, i)]);
    }
    const CirPoint own = cir_triangle_normal(corners);

    uint32_t neighbor = CIR_COOKED_NONE;
    double most_folded = 2;
    for (uint32_t i = 0; i < count && i < MAX_SHARERS; i++) {
        const uint32_t far = corner_of(triangles, sharers[i].index, 2);
        corners[2] = cir_point(points[far]);
        const double folded = cir_point_dot(own, cir_triangle_normal(corners));

        // The back of a two-sided sheet lies on its front, and is no neighbour.
        if (folded < most_folded && folded < 1 - 1e-6) {
            most_folded = folded;
            neighbor = sharers[i].index / 3;
        }
    }
    return neighbor;
}

static void link_edges(const CirVec3 *points, CirCookedTriangle *triangles, uint32_t edge_count,
                       CirKeyed *edges)
{
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        const uint64_t start = corner_of(triangles, edge, 0);
        const uint64_t end = corner_of(triangles, edge, 1);
        edges[edge] = (CirKeyed){CIR_MIN(start, end) << 32 | CIR_MAX(start, end), edge};
    }
    cir_sort_keyed(edges, edge_count);

    for (uint32_t first = 0, end = 0; first < edge_count; first = end) {
        while (end < edge_count && edges[end].key == edges[first].key) {
            end++;
        }
        for (uint32_t i = first; i < end; i++) {
            const uint32_t edge = edges[i].index;
            triangles[edge / 3].neighbors[edge % 3] =
                find_neighbor(points, triangles, edge, &edges[first], end - first);
        }
    }
}

bool cir_cook_check_corners(CirCompileJob *job, const CirCorners *corners)
{
    for (uint32_t i = 0; i < corners->count; i++) {
        if (!(cir_point_length(cir_point(corners->items[i])) < 1e9)) {
            return cir_cook_fail(job, CIR_ERROR_VALUE,
                                 "the model is too large or too far away to be a collider");
        }
    }
    return true;
}

bool cir_cook_skin(CirCompileJob *job, const CirCorners *corners, const uint8_t *roles,
                   CirCooked *cooked)
{
    CirKeyed *order = CIR_ARENA_NEW(job->arena, CirKeyed, corners->count);
    CirVec3 *points = CIR_ARENA_NEW(job->arena, CirVec3, corners->count);
    CirCookedTriangle *triangles = CIR_ARENA_NEW(job->arena, CirCookedTriangle, corners->count / 3);
    if (order == NULL || points == NULL || triangles == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    if (!cir_cook_check_corners(job, corners)) {
        return false;
    }

    for (uint32_t i = 0; roles != NULL && i < corners->count / 3; i++) {
        triangles[i].role = roles[i];
        cooked->has_skin |= roles[i] != CIR_TRIANGLE_SHEET;
    }

    const uint32_t point_count = weld(corners, order, points, triangles);
    const uint32_t count = drop_slivers(points, triangles, corners->count / 3);
    if (count == 0) {
        return cir_cook_fail(job, CIR_ERROR_VALUE,
                             "the model has no triangles to make a collider of; give the collider "
                             "another `model`, or a simple shape");
    }

    CIR_SET_ITEMS(cooked->points, points, point_count);
    CIR_SET_ITEMS(cooked->triangles, triangles, count);
    if (!cir_cook_tree(job, triangles, cooked)) {
        return false;
    }

    link_edges(points, triangles, 3 * count, order);
    return true;
}

bool cir_cook_mesh(CirCompileJob *job, const CirCorners *corners, CirCooked *cooked)
{
    return cir_cook_skin(job, corners, NULL, cooked);
}
