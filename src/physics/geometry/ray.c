// Rays against each kind of figure, in that figure's own space.
#include "physics/geometry/figure.h"

// A ray that passes this share of a triangle outside it still hits, so none slips between two.
#define SEAM 1e-9

typedef struct Ray {
    const CirFigure *figure;
    CirPoint from;
    CirPoint motion;
    bool has_hit;
    double fraction; // Of the nearest hit so far, or 1.
    CirPoint normal; // Of any length.

    // For triangles.
    bool skips_sheets;
    bool is_from_inside;
    uint32_t triangle;
} Ray;

static bool offer(Ray *ray, double fraction, CirPoint normal)
{
    const bool is_nearest =
        fraction >= 0 && (ray->has_hit ? fraction < ray->fraction : fraction <= 1);
    if (is_nearest) {
        ray->has_hit = true;
        ray->fraction = fraction;
        ray->normal = normal;
    }
    return is_nearest;
}

// The part of the ray's whole line that is inside a convex shape.
typedef struct Span {
    double enters;
    double leaves;
    CirPoint normal; // Where it enters.
} Span;

#define WHOLE_LINE ((Span){-INFINITY, INFINITY})
#define NO_SPAN ((Span){INFINITY, -INFINITY})

static Span intersect(Span first, Span second)
{
    Span both = second.enters > first.enters ? second : first;
    both.leaves = CIR_MIN(first.leaves, second.leaves);
    return both.enters <= both.leaves ? both : NO_SPAN;
}

static Span earlier(Span first, Span second)
{
    return second.enters < first.enters ? second : first;
}

static Span span_of_slab(const Ray *ray, int axis, double half)
{
    const double from = ray->from.raw[axis];
    const double motion = ray->motion.raw[axis];
    if (motion == 0) {
        return fabs(from) <= half ? WHOLE_LINE : NO_SPAN;
    }

    const double side = motion > 0 ? -1 : 1;
    Span span = {(side * half - from) / motion, (-side * half - from) / motion};
    span.normal.raw[axis] = side;
    return span;
}

// About the origin.
static Span span_of_ball(CirPoint from, CirPoint motion, double radius)
{
    const double speed_squared = cir_point_dot(motion, motion);
    if (speed_squared == 0) {
        return cir_point_length(from) <= radius ? WHOLE_LINE : NO_SPAN;
    }

    const double middle = -cir_point_dot(from, motion) / speed_squared;
    const CirPoint nearest = cir_point_add_scaled(from, motion, middle);
    const double room = radius * radius - cir_point_dot(nearest, nearest);
    if (room < 0) {
        return NO_SPAN;
    }

    const double half = sqrt(room / speed_squared);
    return (Span){middle - half, middle + half, cir_point_add_scaled(nearest, motion, -half)};
}

static Span span_of_cylinder(const Ray *ray, double radius, double half_height)
{
    const CirPoint flat = {{1, 0, 1}};
    const Span tube = span_of_ball(cir_point_multiply(ray->from, flat),
                                   cir_point_multiply(ray->motion, flat), radius);
    return intersect(tube, span_of_slab(ray, 1, half_height));
}

static Span span_of_capsule(const Ray *ray, double radius, double half_height)
{
    const CirPoint top = {{0, half_height, 0}};
    const Span ends = earlier(span_of_ball(cir_point_sub(ray->from, top), ray->motion, radius),
                              span_of_ball(cir_point_add(ray->from, top), ray->motion, radius));
    return earlier(ends, span_of_cylinder(ray, radius, half_height));
}

static Span span_of(const Ray *ray, const CirConvex *convex)
{
    if (convex->kind == CIR_CORE_CYLINDER) {
        return span_of_cylinder(ray, convex->extent.x, convex->extent.y);
    }
    if (convex->radius > 0) {
        return span_of_capsule(ray, convex->radius, convex->extent.y);
    }

    Span span = WHOLE_LINE;
    for (int axis = 0; axis < 3; axis++) {
        span = intersect(span, span_of_slab(ray, axis, convex->extent.raw[axis]));
    }
    return span;
}

// By Möller and Trumbore's method.
static uint32_t role_of(const Ray *ray, uint32_t triangle)
{
    return CIR_ITEMS(ray->figure->cooked->triangles)[triangle].role;
}

static double meet_triangle(void *user, uint32_t triangle, const CirPoint corners[3])
{
    Ray *ray = user;
    if (ray->skips_sheets && role_of(ray, triangle) == CIR_TRIANGLE_SHEET) {
        return ray->fraction;
    }

    const CirPoint first = cir_point_sub(corners[1], corners[0]);
    const CirPoint second = cir_point_sub(corners[2], corners[0]);
    const CirPoint normal = cir_point_cross(first, second);
    const double closing = -cir_point_dot(ray->motion, normal);

    const CirPoint size = ray->figure->size;
    const bool is_from_inside = closing * size.x * size.y * size.z < 0;
    if (closing == 0 || (is_from_inside && ray->figure->kind == CIR_SHAPE_CONVEX)) {
        return ray->fraction;
    }

    const CirPoint start = cir_point_sub(ray->from, corners[0]);
    const CirPoint across = cir_point_cross(start, ray->motion);
    const double along_first = cir_point_dot(second, across) / closing;
    const double along_second = -cir_point_dot(first, across) / closing;
    if (along_first >= -SEAM && along_second >= -SEAM && along_first + along_second <= 1 + SEAM &&
        offer(ray, cir_point_dot(start, normal) / closing,
              cir_point_scale(normal, closing < 0 ? -1 : 1))) {
        ray->is_from_inside = is_from_inside;
        ray->triangle = triangle;
    }
    return ray->fraction;
}

bool cir_figure_ray(const CirFigure *figure, CirPoint from, CirPoint motion, CirFigureHit *hit)
{
    const CirBasis *basis = &figure->basis;
    Ray ray = {figure, cir_basis_move_in(basis, from), cir_basis_turn_in(basis, motion),
               .fraction = 1};
    if (figure->cooked != NULL) {
        const CirProbe probe = {.center = ray.from, .motion = ray.motion};
        cir_cooked_visit(figure->cooked, figure->size, &probe, meet_triangle, &ray);
    } else {
        const CirConvex convex = cir_figure_convex(figure);
        const Span span = span_of(&ray, &convex);
        offer(&ray, span.enters, span.normal);
    }

    hit->face = cir_point_unit(cir_basis_turn_out(basis, ray.normal));
    hit->touch = (CirTouch){cir_point_add_scaled(from, motion, ray.fraction), hit->face,
                            .fraction = ray.fraction};
    return ray.has_hit;
}

static bool has_skin(const CirFigure *figure)
{
    return figure->kind == CIR_SHAPE_MESH && figure->cooked != NULL && figure->cooked->has_skin;
}

static Ray cast_at_skin(const CirFigure *figure, CirPoint from, CirPoint motion)
{
    const CirBasis *basis = &figure->basis;
    Ray ray = {figure, cir_basis_move_in(basis, from), cir_basis_turn_in(basis, motion),
               .fraction = 1, .skips_sheets = true};
    const CirProbe probe = {.center = ray.from, .motion = ray.motion};
    cir_cooked_visit(figure->cooked, figure->size, &probe, meet_triangle, &ray);
    return ray;
}

bool cir_figure_buries(const CirFigure *figure, CirPoint from, CirPoint motion)
{
    // The first soon meets a floor. The second has a say in case that one ran along an edge.
    static const CirPoint directions[] = {{{0, -1, 0}}, {{0.31, 0.83, 0.47}}};
    if (!has_skin(figure)) {
        return false;
    }
    if (cast_at_skin(figure, from, motion).has_hit) {
        return true;
    }

    const CirBounds bounds = cir_cooked_bounds(figure->cooked);
    const CirPoint size = cir_point_sub(cir_point(bounds.max), cir_point(bounds.min));
    const double reach = 2 * cir_point_length(cir_point_multiply(size, figure->size));

    bool is_inside = true;
    for (uint32_t i = 0; is_inside && i < CIR_COUNT(directions); i++) {
        is_inside =
            cast_at_skin(figure, from, cir_point_scale(directions[i], reach)).is_from_inside;
    }
    return is_inside;
}

bool cir_figure_shows_outside(const CirFigure *figure, CirPoint from, CirPoint motion)
{
    if (!has_skin(figure)) {
        return false;
    }

    const Ray ray = cast_at_skin(figure, from, motion);
    return ray.has_hit && role_of(&ray, ray.triangle) == CIR_TRIANGLE_OUTER_SKIN;
}
