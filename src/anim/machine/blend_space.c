#include "anim/machine/blend_space.h"

#include <math.h>

static const CirField point_fields[] = {
    {CIR_FIELD(CirBlendPoint, at, &cir_type_vec2)},
    {CIR_FIELD(CirBlendPoint, clip, &cir_type_uint)},
    {CIR_FIELD(CirBlendPoint, offset, &cir_type_float)},
    {CIR_FIELD(CirBlendPoint, reverse, &cir_type_bool)},
};
static const CirType point_type = {CIR_STRUCT("blend_point", CirBlendPoint, point_fields)};

static const CirField edge_fields[] = {
    {CIR_FIELD(CirBlendEdge, first, &cir_type_uint)},
    {CIR_FIELD(CirBlendEdge, second, &cir_type_uint)},
};
static const CirType edge_type = {CIR_STRUCT("blend_edge", CirBlendEdge, edge_fields)};

static const CirField triangle_fields[] = {
    {CIR_FIELD(CirBlendTriangle, first, &cir_type_uint)},
    {CIR_FIELD(CirBlendTriangle, second, &cir_type_uint)},
    {CIR_FIELD(CirBlendTriangle, third, &cir_type_uint)},
};
static const CirType triangle_type = {
    CIR_STRUCT("blend_triangle", CirBlendTriangle, triangle_fields)};

static const CirField space_fields[] = {
    {CIR_FIELD(CirBlendSpace, points, CIR_LIST_OF(&point_type))},
    {CIR_FIELD(CirBlendSpace, edges, CIR_LIST_OF(&edge_type))},
    {CIR_FIELD(CirBlendSpace, triangles, CIR_LIST_OF(&triangle_type))},
};
const CirType cir_blend_space_type = {CIR_STRUCT("blend_space", CirBlendSpace, space_fields)};

static void add_to_mix(CirMix *mix, const CirBlendPoint *point, double weight)
{
    if ((float)weight > 0) {
        mix->points[mix->count] = point;
        mix->weights[mix->count++] = (float)weight;
    }
}

// Empty if the place is outside the triangle.
static CirMix mix_in_triangle(const CirBlendPoint *points, CirBlendTriangle triangle, CirVec2 at)
{
    const CirBlendPoint *first = &points[triangle.first];
    const CirBlendPoint *second = &points[triangle.second];
    const CirBlendPoint *third = &points[triangle.third];
    const double area = cir_blend_area(first->at, second->at, third->at);
    const double first_share = cir_blend_area(at, second->at, third->at) / area;
    const double second_share = cir_blend_area(at, third->at, first->at) / area;
    const double third_share = cir_blend_area(at, first->at, second->at) / area;

    CirMix mix = {0};
    if (first_share >= 0 && second_share >= 0 && third_share >= 0) {
        add_to_mix(&mix, first, first_share);
        add_to_mix(&mix, second, second_share);
        add_to_mix(&mix, third, third_share);
    }
    return mix;
}

static CirMix mix_on_nearest_edge(const CirBlendSpace *space, CirVec2 at)
{
    const CirBlendPoint *points = CIR_ITEMS(space->points);
    CirBlendEdge nearest = {0};
    double nearest_along = 0;
    double nearest_distance = INFINITY;
    for (uint32_t i = 0; i < space->edges.count; i++) {
        const CirBlendEdge edge = CIR_ITEMS(space->edges)[i];
        const CirVec2 start = points[edge.first].at;
        const double edge_x = (double)points[edge.second].at.x - start.x;
        const double edge_y = (double)points[edge.second].at.y - start.y;
        const double x = (double)at.x - start.x;
        const double y = (double)at.y - start.y;

        const double projected = (x * edge_x + y * edge_y) / (edge_x * edge_x + edge_y * edge_y);
        const double along = CIR_MAX(0, CIR_MIN(projected, 1));
        const double gap_x = x - along * edge_x;
        const double gap_y = y - along * edge_y;
        const double distance = gap_x * gap_x + gap_y * gap_y;
        if (distance < nearest_distance) {
            nearest = edge;
            nearest_along = along;
            nearest_distance = distance;
        }
    }

    CirMix mix = {0};
    add_to_mix(&mix, &points[nearest.first], 1 - nearest_along);
    add_to_mix(&mix, &points[nearest.second], nearest_along);
    return mix;
}

CirMix cir_blend_space_mix(const CirBlendSpace *space, CirVec2 at)
{
    if (space->points.count == 0) {
        return (CirMix){0};
    }

    const CirBlendPoint *points = CIR_ITEMS(space->points);
    for (uint32_t i = 0; i < space->triangles.count; i++) {
        const CirMix mix = mix_in_triangle(points, CIR_ITEMS(space->triangles)[i], at);
        if (mix.count > 0) {
            return mix;
        }
    }
    return mix_on_nearest_edge(space, at);
}

uint32_t cir_blend_space_widest_mix(const CirBlendSpace *space)
{
    return space->triangles.count > 0 ? 3 : CIR_MIN(space->points.count, 2);
}

bool cir_blend_space_is_sound(const CirBlendSpace *space, uint32_t clip_count)
{
    const CirBlendPoint *points = CIR_ITEMS(space->points);
    const uint32_t count = space->points.count;
    bool is_sound = true;
    for (uint32_t i = 0; i < count; i++) {
        is_sound &= points[i].clip < clip_count && isfinite(points[i].at.x) &&
                    isfinite(points[i].at.y) && points[i].offset >= 0 && points[i].offset <= 1;
    }
    for (uint32_t i = 0; i < space->edges.count; i++) {
        const CirBlendEdge edge = CIR_ITEMS(space->edges)[i];
        is_sound &= edge.first < edge.second && edge.second < count;
    }
    for (uint32_t i = 0; i < space->triangles.count; i++) {
        const CirBlendTriangle corners = CIR_ITEMS(space->triangles)[i];
        is_sound &= corners.first < corners.second && corners.second < corners.third &&
                    corners.third < count &&
                    cir_blend_area(points[corners.first].at, points[corners.second].at,
                                   points[corners.third].at) != 0;
    }
    return is_sound;
}
