// The greedy triangulation: edges are taken shortest first, unless they cross one already taken or
// pass through a point. Unlike Delaunay's, it needs no special care for points on one circle or
// line, which is how people lay out blend spaces.
#include "base/sort.h"
#include "compile/anim/machine/build.h"

#include <math.h>

// A point this near an edge, in parts of its length, lies on it.
#define NEARNESS 1e-5

enum {
    MAX_PAIRS = CIR_MAX_BLEND_POINTS * (CIR_MAX_BLEND_POINTS - 1) / 2,
    MAX_EDGES = 3 * CIR_MAX_BLEND_POINTS,
    MAX_TRIANGLES = 2 * CIR_MAX_BLEND_POINTS,
};

typedef struct Pair {
    CirBlendEdge edge;
    double squared_length;
} Pair;

typedef struct Mesh {
    const CirBlendPoint *points;
    uint32_t point_count;
    CirBlendEdge edges[MAX_EDGES];
    uint32_t edge_count;
    CirBlendTriangle triangles[MAX_TRIANGLES];
    uint32_t triangle_count;
    bool is_joined[CIR_MAX_BLEND_POINTS][CIR_MAX_BLEND_POINTS];
} Mesh;

static double squared_distance(const Mesh *mesh, uint32_t first, uint32_t second)
{
    const double x = (double)mesh->points[first].at.x - mesh->points[second].at.x;
    const double y = (double)mesh->points[first].at.y - mesh->points[second].at.y;
    return x * x + y * y;
}

static double area(const Mesh *mesh, uint32_t first, uint32_t second, uint32_t third)
{
    return cir_blend_area(mesh->points[first].at, mesh->points[second].at, mesh->points[third].at);
}

static int compare_pairs(const void *left, const void *right)
{
    const Pair *first = left;
    const Pair *second = right;
    if (first->squared_length != second->squared_length) {
        return first->squared_length < second->squared_length ? -1 : 1;
    }
    if (first->edge.first != second->edge.first) {
        return first->edge.first < second->edge.first ? -1 : 1;
    }
    return (int)first->edge.second - (int)second->edge.second;
}

static bool passes_through_point(const Mesh *mesh, const Pair *pair)
{
    const CirBlendEdge edge = pair->edge;
    for (uint32_t i = 0; i < mesh->point_count; i++) {
        const bool is_between = squared_distance(mesh, i, edge.first) < pair->squared_length &&
                                squared_distance(mesh, i, edge.second) < pair->squared_length;
        if (is_between &&
            fabs(area(mesh, edge.first, edge.second, i)) <= NEARNESS * pair->squared_length) {
            return true;
        }
    }
    return false;
}

static bool parts_ends(const Mesh *mesh, CirBlendEdge line, CirBlendEdge other)
{
    const double first_side = area(mesh, line.first, line.second, other.first);
    const double second_side = area(mesh, line.first, line.second, other.second);
    return first_side * second_side < 0;
}

static bool crosses_an_edge(const Mesh *mesh, CirBlendEdge edge)
{
    for (uint32_t i = 0; i < mesh->edge_count; i++) {
        if (parts_ends(mesh, edge, mesh->edges[i]) && parts_ends(mesh, mesh->edges[i], edge)) {
            return true;
        }
    }
    return false;
}

static void add_edges(Mesh *mesh)
{
    Pair pairs[MAX_PAIRS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->point_count; i++) {
        for (uint32_t j = i + 1; j < mesh->point_count; j++) {
            pairs[count++] = (Pair){{i, j}, squared_distance(mesh, i, j)};
        }
    }
    cir_sort(pairs, count, sizeof(Pair), compare_pairs);

    for (uint32_t i = 0; i < count && mesh->edge_count < MAX_EDGES; i++) {
        const CirBlendEdge edge = pairs[i].edge;
        if (!passes_through_point(mesh, &pairs[i]) && !crosses_an_edge(mesh, edge)) {
            mesh->edges[mesh->edge_count++] = edge;
            mesh->is_joined[edge.first][edge.second] = true;
        }
    }
}

static bool is_face(const Mesh *mesh, CirBlendTriangle corners)
{
    const double whole = area(mesh, corners.first, corners.second, corners.third);
    if (whole == 0 || !mesh->is_joined[corners.first][corners.third] ||
        !mesh->is_joined[corners.second][corners.third]) {
        return false;
    }

    for (uint32_t i = 0; i < mesh->point_count; i++) {
        if (area(mesh, corners.first, corners.second, i) * whole > 0 &&
            area(mesh, corners.second, corners.third, i) * whole > 0 &&
            area(mesh, corners.third, corners.first, i) * whole > 0) {
            return false;
        }
    }
    return true;
}

static void add_triangles(Mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->edge_count; i++) {
        const CirBlendEdge edge = mesh->edges[i];
        for (uint32_t third = edge.second + 1; third < mesh->point_count; third++) {
            const CirBlendTriangle corners = {edge.first, edge.second, third};
            if (mesh->triangle_count < MAX_TRIANGLES && is_face(mesh, corners)) {
                mesh->triangles[mesh->triangle_count++] = corners;
            }
        }
    }
}

bool cir_triangulate_blend_space(CirArena *arena, CirBlendSpace *space)
{
    Mesh *mesh = CIR_ARENA_NEW(arena, Mesh, 1);
    if (mesh == NULL) {
        return false;
    }

    mesh->points = CIR_ITEMS(space->points);
    mesh->point_count = space->points.count;
    add_edges(mesh);
    add_triangles(mesh);
    CIR_SET_ITEMS(space->edges, mesh->edges, mesh->edge_count);
    CIR_SET_ITEMS(space->triangles, mesh->triangles, mesh->triangle_count);
    return true;
}
