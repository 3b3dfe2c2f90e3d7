// A chart grows from one triangle over those that face much the same way, and is their shadow on
// that triangle's plane.
#include "compile/lightmap/unwrap.h"

#include "base/map.h"
#include "base/name.h"

#include <cglm/struct.h>

enum {
    // Each triangle is tried against all that its chart has so far.
    MAX_CHART_TRIANGLES = 1024
};

#define NONE UINT32_MAX

// The cosine of the steepest slope, and so the most that a texel is stretched.
#define LEAST_FACING 0.6f

typedef struct Growth {
    const CirUnwrapping *mesh;
    CirMap edges; // From the two ends of an edge, in order, to its triangle.

    CirVec3 normal;
    CirVec3 axes[2];
    uint32_t members[MAX_CHART_TRIANGLES];
    CirChart boxes[MAX_CHART_TRIANGLES];
    uint32_t member_count;
} Growth;

// By position, since a mesh has several vertices wherever its normals or UVs part.
static uint64_t edge_key(CirVec3 start, CirVec3 end)
{
    const CirVec3 ends[] = {glms_vec3_adds(start, 0.0f), glms_vec3_adds(end, 0.0f)};
    return cir_hash(ends, sizeof ends) | 1;
}

static const CirVec3 *corners_of(const Growth *growth, uint32_t triangle)
{
    return &growth->mesh->corners[(size_t)3 * triangle];
}

static CirVec2 *points_of(const Growth *growth, uint32_t triangle)
{
    return &growth->mesh->points[(size_t)3 * triangle];
}

static bool list_edges(Growth *growth)
{
    for (uint32_t i = 0; i < growth->mesh->triangle_count; i++) {
        const CirVec3 *corners = corners_of(growth, i);
        growth->mesh->charts[i] = NONE;
        for (uint32_t k = 0; k < 3; k++) {
            const uint64_t key = edge_key(corners[k], corners[(k + 1) % 3]);
            if (!cir_map_put(&growth->edges, key, (CirMapValue){.number = i})) {
                return false;
            }
        }
    }
    return true;
}

// As long as twice the triangle's area.
static CirVec3 area_normal(const CirVec3 corners[3])
{
    return glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                           glms_vec3_sub(corners[2], corners[0]));
}

// Whether an edge of the first has all of the second outside it, or on it.
static bool is_parted_from(const CirVec2 first[3], const CirVec2 second[3])
{
    for (uint32_t i = 0; i < 3; i++) {
        const CirVec2 edge = glms_vec2_sub(first[(i + 1) % 3], first[i]);
        const float margin = glms_vec2_norm2(edge) * 1e-4f;
        bool is_outside = true;
        for (uint32_t k = 0; k < 3; k++) {
            is_outside &= glms_vec2_cross(edge, glms_vec2_sub(second[k], first[i])) <= margin;
        }
        if (is_outside) {
            return true;
        }
    }
    return false;
}

// A spiral stair faces up all the way, and yet covers itself.
static bool overlaps_chart(const Growth *growth, const CirVec2 points[3], const CirChart *box)
{
    for (uint32_t i = 0; i < growth->member_count; i++) {
        const CirChart *other_box = &growth->boxes[i];
        const CirVec2 *other = points_of(growth, growth->members[i]);
        if (box->min.x < other_box->max.x && other_box->min.x < box->max.x &&
            box->min.y < other_box->max.y && other_box->min.y < box->max.y &&
            !is_parted_from(points, other) && !is_parted_from(other, points)) {
            return true;
        }
    }
    return false;
}

static void try_to_add(Growth *growth, uint32_t triangle, CirCharts *charts)
{
    const CirVec3 *corners = corners_of(growth, triangle);
    const CirVec3 normal = area_normal(corners);
    if (growth->member_count > 0 &&
        glms_vec3_dot(normal, growth->normal) < LEAST_FACING * glms_vec3_norm(normal)) {
        return;
    }

    CirVec2 *points = points_of(growth, triangle);
    CirChart box = CIR_CHART_EMPTY;
    for (uint32_t i = 0; i < 3; i++) {
        points[i] = (CirVec2){{glms_vec3_dot(corners[i], growth->axes[0]),
                               glms_vec3_dot(corners[i], growth->axes[1])}};
        cir_chart_add_point(&box, points[i]);
    }
    if (overlaps_chart(growth, points, &box)) {
        return;
    }

    CirChart *chart = &charts->items[charts->count - 1];
    cir_chart_add_point(chart, box.min);
    cir_chart_add_point(chart, box.max);
    growth->mesh->charts[triangle] = charts->count - 1;
    growth->boxes[growth->member_count] = box;
    growth->members[growth->member_count++] = triangle;
}

static void grow_chart(Growth *growth, uint32_t seed, CirCharts *charts)
{
    growth->normal = glms_vec3_normalize(area_normal(corners_of(growth, seed)));
    if (!(glms_vec3_norm2(growth->normal) > 0.5f)) {
        growth->normal = (CirVec3){{0, 1, 0}};
    }
    cir_chart_axes(growth->normal, growth->axes);
    growth->member_count = 0;
    try_to_add(growth, seed, charts);

    for (uint32_t i = 0; i < growth->member_count; i++) {
        const CirVec3 *corners = corners_of(growth, growth->members[i]);
        for (uint32_t k = 0; k < 3 && growth->member_count < MAX_CHART_TRIANGLES; k++) {
            const CirMapValue *neighbor =
                cir_map_find(&growth->edges, edge_key(corners[(k + 1) % 3], corners[k]));
            if (neighbor != NULL && growth->mesh->charts[neighbor->number] == NONE) {
                try_to_add(growth, (uint32_t)neighbor->number, charts);
            }
        }
    }
}

bool cir_unwrap(CirHeap *heap, const CirUnwrapping *mesh, CirCharts *charts)
{
    Growth growth = {mesh, .edges = {.heap = heap}};
    bool has_memory = list_edges(&growth);
    for (uint32_t i = 0; has_memory && i < mesh->triangle_count; i++) {
        if (mesh->charts[i] != NONE) {
            continue;
        }

        CirChart *chart = CIR_ARRAY_PUSH(heap, *charts);
        has_memory = chart != NULL;
        if (has_memory) {
            *chart = CIR_CHART_EMPTY;
            grow_chart(&growth, i, charts);
        }
    }
    cir_map_free(&growth.edges);
    return has_memory;
}
