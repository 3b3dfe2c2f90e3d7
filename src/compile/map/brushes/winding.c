#include "compile/map/brushes/winding.h"

#include <string.h>

CirWinding cir_winding_of_plane(CirWorkspace *work, const CirMapPlane *plane)
{
    CirPoint *points = CIR_WORK_NEW(work, CirPoint, 4);
    if (points == NULL) {
        return (CirWinding){0};
    }

    // A plane from a .bsp file has a normal of floats, whose length is not quite 1.
    const CirPoint normal = cir_plane_normal(plane);
    const CirPoint middle =
        cir_point_scale(normal, plane->distance / cir_point_dot(normal, normal));

    const CirPoint aside = fabs(normal.z) < 0.7 ? (CirPoint){{0, 0, 1}} : (CirPoint){{1, 0, 0}};
    const CirPoint right = cir_point_unit(cir_point_cross(aside, normal));
    const CirPoint up = cir_point_cross(normal, right);

    static const double corners[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    for (int i = 0; i < 4; i++) {
        points[i] = cir_point_add_scaled(middle, right, corners[i][0] * 4 * CIR_MAP_REACH);
        points[i] = cir_point_add_scaled(points[i], up, corners[i][1] * 4 * CIR_MAP_REACH);
    }
    return (CirWinding){points, 4};
}

CirWinding cir_winding_copy(CirWorkspace *work, CirWinding winding)
{
    CirPoint *points = CIR_WORK_NEW(work, CirPoint, winding.count);
    if (points == NULL || winding.count == 0) {
        return (CirWinding){0};
    }

    memcpy(points, winding.points, winding.count * sizeof *points);
    return (CirWinding){points, winding.count};
}

CirPlaneSides cir_winding_sides(CirWinding winding, const CirMapPlane *plane, double tolerance)
{
    unsigned sides = CIR_SIDES_ON;
    for (uint32_t i = 0; i < winding.count; i++) {
        const double height = cir_plane_height(plane, winding.points[i]);
        sides |= height > tolerance ? CIR_SIDES_FRONT : 0;
        sides |= height < -tolerance ? CIR_SIDES_BACK : 0;
    }
    return (CirPlaneSides)sides;
}

static CirPoint crossing(const CirMapPlane *plane, CirPoint start, CirPoint end)
{
    const double start_height = cir_plane_height(plane, start);
    const double share = start_height / (start_height - cir_plane_height(plane, end));
    CirPoint point = cir_point_add_scaled(start, cir_point_sub(end, start), share);

    // Most planes are square to an axis, and then that coordinate is known exactly.
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(plane->normal[axis]) == 1 && plane->normal[(axis + 1) % 3] == 0 &&
            plane->normal[(axis + 2) % 3] == 0) {
            point.raw[axis] = plane->normal[axis] * plane->distance;
        }
    }
    return point;
}

CirWinding cir_winding_part(CirWorkspace *work, CirWinding winding, const CirMapPlane *plane,
                            CirPlaneSides side)
{
    const CirPlaneSides sides = cir_winding_sides(winding, plane, CIR_ON_PLANE);
    if (sides != CIR_SIDES_BOTH) {
        return sides == side ? winding : (CirWinding){0};
    }

    // A convex polygon gains at most one point. The bound below holds even if rounding has dented
    // it.
    const uint32_t capacity = winding.count + 1;
    CirPoint *points = CIR_WORK_NEW(work, CirPoint, capacity + 1);
    if (points == NULL) {
        return (CirWinding){0};
    }

    const double sign = side == CIR_SIDES_FRONT ? 1 : -1;
    uint32_t count = 0;
    CirPoint start = winding.points[winding.count - 1];
    double start_height = sign * cir_plane_height(plane, start);
    for (uint32_t i = 0; i < winding.count && count < capacity; i++) {
        const CirPoint end = winding.points[i];
        const double end_height = sign * cir_plane_height(plane, end);
        if (CIR_MIN(start_height, end_height) < -CIR_ON_PLANE &&
            CIR_MAX(start_height, end_height) > CIR_ON_PLANE) {
            points[count++] = crossing(plane, start, end);
        }
        if (end_height >= -CIR_ON_PLANE) {
            points[count++] = end;
        }
        start = end;
        start_height = end_height;
    }
    return (CirWinding){points, count};
}

CirExtent cir_winding_extent(CirWinding winding)
{
    CirExtent extent = CIR_EXTENT_EMPTY;
    for (uint32_t i = 0; i < winding.count; i++) {
        extent = cir_extent_add(extent, winding.points[i]);
    }
    return extent;
}

CirPoint cir_winding_middle(CirWinding winding)
{
    CirPoint sum = {0};
    for (uint32_t i = 0; i < winding.count; i++) {
        sum = cir_point_add(sum, winding.points[i]);
    }
    return cir_point_scale(sum, 1.0 / CIR_MAX(winding.count, 1));
}

double cir_winding_area(CirWinding winding)
{
    CirPoint sum = {0};
    for (uint32_t i = 2; i < winding.count; i++) {
        const CirPoint first = cir_point_sub(winding.points[i - 1], winding.points[0]);
        const CirPoint second = cir_point_sub(winding.points[i], winding.points[0]);
        sum = cir_point_add(sum, cir_point_cross(first, second));
    }
    return cir_point_length(sum) / 2;
}

double cir_winding_width(CirWinding winding)
{
    double perimeter = 0;
    for (uint32_t i = 0; i < winding.count; i++) {
        const CirPoint next = winding.points[(i + 1) % winding.count];
        perimeter += cir_point_length(cir_point_sub(next, winding.points[i]));
    }
    return perimeter > 0 ? 2 * cir_winding_area(winding) / perimeter : 0;
}
