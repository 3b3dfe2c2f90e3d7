#include "compile/physics/cook.h"

#include "physics/bullet/cooked.h"

// Triangles that are being added to a list of corners.
typedef struct Wrapping {
    CirHeap *heap;
    const CirVec3 *points;
    CirCorners corners;
    bool is_short_of_memory;
} Wrapping;

static void add_triangle(void *user, const uint32_t corners[3])
{
    Wrapping *wrapping = user;
    for (uint32_t i = 0; i < 3; i++) {
        CirVec3 *corner = CIR_ARRAY_PUSH(wrapping->heap, wrapping->corners);
        if (corner == NULL) {
            wrapping->is_short_of_memory = true;
            return;
        }
        *corner = wrapping->points[corners[i]];
    }
}

bool cir_cook_wrap(CirCompileJob *job, CirCorners *corners, uint32_t first)
{
    const uint32_t count = corners->count - first;
    if (count == 0 || !cir_cook_check_corners(job, corners)) {
        return count == 0;
    }

    const CirVec3 *points =
        cir_arena_copy(job->arena, corners->items + first, count * sizeof *points);
    if (points == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    Wrapping wrapping = {job->heap, points, *corners};
    wrapping.corners.count = first;
    cir_bullet_find_hull(points, count, add_triangle, &wrapping);
    *corners = wrapping.corners;
    return !wrapping.is_short_of_memory || cir_report_memory(job->diagnostics);
}

static CirVec3 furthest(const CirCooked *hull, CirPoint direction)
{
    const CirVec3 *points = CIR_ITEMS(hull->points);
    uint32_t best = 0;
    for (uint32_t i = 1; i < hull->points.count; i++) {
        const CirPoint gain = cir_point_sub(cir_point(points[i]), cir_point(points[best]));
        best = cir_point_dot(gain, direction) > 0 ? i : best;
    }
    return points[best];
}

// The six along the axes, then a golden spiral from pole to pole.
static CirPoint spread_direction(uint32_t index)
{
    if (index < 6) {
        CirPoint axis = {{0}};
        axis.raw[index / 2] = index % 2 == 0 ? 1 : -1;
        return axis;
    }

    const double height = 1 - (2.0 * (index - 6) + 1) / (CIR_MAX_HULL_POINTS - 6);
    const double radius = sqrt(1 - height * height);
    const double angle = index * CIR_PI * (3 - sqrt(5));
    return (CirPoint){{radius * cos(angle), height, radius * sin(angle)}};
}

// Keeps the points that are furthest in directions which are spread as if the hull were as wide as
// it is long. So its box stays the same.
static void thin(const CirCooked *hull, CirCorners *corners)
{
    const CirBounds bounds = cir_cooked_bounds(hull);
    const CirPoint size = cir_point_sub(cir_point(bounds.max), cir_point(bounds.min));
    const CirPoint divisor = cir_point_add(size, (CirPoint){{1e-6, 1e-6, 1e-6}});

    corners->count = CIR_MAX_HULL_POINTS;
    for (uint32_t i = 0; i < CIR_MAX_HULL_POINTS; i++) {
        corners->items[i] = furthest(hull, cir_point_divide(spread_direction(i), divisor));
    }
}

// Sums over the tetrahedra between each face and one point of the hull.
static void weigh(CirCooked *hull)
{
    const CirPoint origin = cir_point(CIR_ITEMS(hull->points)[0]);
    double volume = 0;
    CirPoint first_moment = {{0}};
    CirPoint second_moment = {{0}};

    for (uint32_t i = 0; i < hull->triangles.count; i++) {
        CirPoint corners[3];
        cir_cooked_corners(hull, i, (CirPoint){{1, 1, 1}}, corners);
        CirPoint sum = {{0}};
        CirPoint squares = {{0}};
        for (uint32_t k = 0; k < 3; k++) {
            corners[k] = cir_point_sub(corners[k], origin);
            sum = cir_point_add(sum, corners[k]);
            squares = cir_point_add(squares, cir_point_multiply(corners[k], corners[k]));
        }

        const double part = cir_point_dot(corners[0], cir_point_cross(corners[1], corners[2])) / 6;
        squares = cir_point_add(squares, cir_point_multiply(sum, sum));
        volume += part;
        first_moment = cir_point_add_scaled(first_moment, sum, part / 4);
        second_moment = cir_point_add_scaled(second_moment, squares, part / 20);
    }

    if (volume > 1e-12) {
        const CirPoint center = cir_point_scale(first_moment, 1 / volume);
        const CirPoint mean_square = cir_point_scale(second_moment, 1 / volume);
        hull->volume = (float)volume;
        hull->center = cir_point_round(cir_point_add(origin, center));
        hull->spread =
            cir_point_round(cir_point_sub(mean_square, cir_point_multiply(center, center)));
    }
}

bool cir_cook_hull(CirCompileJob *job, CirCorners *corners, CirCooked *cooked)
{
    if (!cir_cook_wrap(job, corners, 0) || !cir_cook_mesh(job, corners, cooked)) {
        return false;
    }
    if (cooked->points.count > CIR_MAX_HULL_POINTS) {
        thin(cooked, corners);
        if (!cir_cook_wrap(job, corners, 0) || !cir_cook_mesh(job, corners, cooked)) {
            return false;
        }
    }

    weigh(cooked);
    return true;
}
