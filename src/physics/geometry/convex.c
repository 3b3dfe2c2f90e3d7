#include "physics/geometry/convex.h"

#include "physics/bullet/overlap.h"

enum {
    MAX_ADVANCES = 48,
    POLISH_ROUNDS = 2,
};

#define POLISH_GAP 1e-3

// A sweep passes what it would only graze by less than this, such as the seam in a floor.
#define GRAZE 1e-4

static CirPoint support_of_hull(const CirConvex *hull, CirPoint direction)
{
    const CirPoint unscaled = cir_point_multiply(direction, hull->extent);
    uint32_t best = 0;
    double furthest = -INFINITY;
    for (uint32_t i = 0; i < hull->point_count; i++) {
        const double along = cir_point_dot(cir_point(hull->points[i]), unscaled);
        if (along > furthest) {
            furthest = along;
            best = i;
        }
    }
    return cir_point_multiply(cir_point(hull->points[best]), hull->extent);
}

CirPoint cir_convex_support(const CirConvex *convex, CirPoint direction)
{
    const CirPoint along = cir_basis_turn_in(&convex->basis, direction);
    if (convex->kind == CIR_CORE_TRIANGLE) {
        const int better = along.y > along.x ? 1 : 0;
        return convex->basis.axes[along.z > along.raw[better] ? 2 : better];
    }

    CirPoint point;
    for (int i = 0; i < 3; i++) {
        point.raw[i] = along.raw[i] < 0 ? -convex->extent.raw[i] : convex->extent.raw[i];
    }
    if (convex->kind == CIR_CORE_CYLINDER) {
        const CirPoint outward = cir_point_unit((CirPoint){{along.x, 0, along.z}});
        point.x = outward.x * convex->extent.x;
        point.z = outward.z * convex->extent.x;
    } else if (convex->kind == CIR_CORE_HULL) {
        point = support_of_hull(convex, along);
    }
    return cir_basis_move_out(&convex->basis, point);
}

CirPoint cir_convex_reach(const CirConvex *convex, const CirBasis *basis)
{
    CirPoint reach;
    for (int i = 0; i < 3; i++) {
        const CirPoint axis = basis->axes[i];
        const CirPoint arm = cir_point_sub(cir_convex_support(convex, axis), convex->basis.origin);
        reach.raw[i] = cir_point_dot(arm, axis) + convex->radius;
    }
    return reach;
}

static CirTouch add_radii(CirTouch touch, const CirConvex *first, const CirConvex *second)
{
    touch.gap -= first->radius + second->radius;
    touch.position = cir_point_add_scaled(touch.position, touch.normal, second->radius);
    return touch;
}

// Two cores that meet, and the shortest way apart that has been found.
typedef struct Parting {
    const CirConvex *first;
    const CirConvex *second;
    CirPoint center; // Near both, so that floats are enough for what is measured from it.
    CirTouch best;
} Parting;

// Takes it, or its opposite, if that is shorter by more than `lead`.
static void try_direction(Parting *parting, CirPoint direction, double lead)
{
    if (cir_point_dot(direction, direction) < 1e-12) {
        return;
    }

    CirPoint normal = cir_point_unit(direction);
    for (int side = 0; side < 2; side++) {
        const CirPoint opposite = cir_point_scale(normal, -1);
        const CirPoint between = cir_point_sub(cir_convex_support(parting->first, opposite),
                                               cir_convex_support(parting->second, normal));
        const double gap = cir_point_dot(between, normal);
        if (gap > parting->best.gap + lead) {
            parting->best = (CirTouch){.normal = normal, .gap = gap};
        }
        normal = opposite;
    }
}

static void try_faces(Parting *parting, const CirConvex *convex)
{
    if (convex->kind == CIR_CORE_TRIANGLE) {
        try_direction(parting, cir_triangle_normal(convex->basis.axes), CIR_TOUCHING);
        return;
    }

    // Up comes first, and so wins a tie.
    for (int i = 1; i <= 3; i++) {
        try_direction(parting, convex->basis.axes[i % 3], CIR_TOUCHING);
    }
}

static CirVec3 support_for_bullet(const void *user, uint32_t which, CirVec3 direction)
{
    const Parting *parting = user;
    const CirConvex *convex = which == 0 ? parting->first : parting->second;
    const CirPoint point = cir_convex_support(convex, cir_point(direction));
    return cir_point_round(cir_point_sub(point, parting->center));
}

static CirTouch touch_once_parted(const Parting *parting, double gap)
{
    const CirTouch *best = &parting->best;
    CirConvex parted = *parting->first;
    parted.basis.origin = cir_point_add_scaled(parted.basis.origin, best->normal, gap - best->gap);
    return cir_cores_touch(&parted, parting->second, best->normal);
}

// Bullet's search handles any pair, but only roughly. The likely directions that are tried before
// it make the usual cases exact.
static CirTouch part_cores(const CirConvex *first, const CirConvex *second, CirPoint shared)
{
    Parting parting = {first, second, shared, {.gap = -INFINITY}};
    try_faces(&parting, second);
    try_faces(&parting, first);
    try_direction(&parting, cir_point_cross(first->basis.axes[1], second->basis.axes[1]),
                  CIR_TOUCHING);

    CirVec3 found;
    if (cir_bullet_way_out(support_for_bullet, &parting, &found)) {
        try_direction(&parting, cir_point(found), CIR_TOUCHING);
    }

    // Once they are apart, the line between them is exact, and a better way out still.
    for (int round = 0; round < POLISH_ROUNDS; round++) {
        try_direction(&parting, touch_once_parted(&parting, POLISH_GAP).normal, 0);
    }

    parting.best.position = touch_once_parted(&parting, CIR_TOUCHING).position;
    return parting.best;
}

static CirPoint guess_normal(const CirConvex *first, const CirConvex *second)
{
    const bool is_triangle = second->kind == CIR_CORE_TRIANGLE;
    return cir_point_sub(first->basis.origin,
                         is_triangle ? second->basis.axes[0] : second->basis.origin);
}

CirTouch cir_convex_touch(const CirConvex *first, const CirConvex *second)
{
    CirTouch touch = cir_cores_touch(first, second, guess_normal(first, second));
    if (touch.gap <= CIR_TOUCHING) {
        touch = part_cores(first, second, touch.position);
    }
    return add_radii(touch, first, second);
}

// Moves the first shape up to the plane that parts the two, again and again. That is Newton's
// method on a convex function, so it never goes too far. If they touch at the start, it gives a
// fraction of 0 and nothing else.
static bool advance(CirConvex first, CirPoint motion, double limit, const CirConvex *second,
                    CirTouch *touch)
{
    const CirPoint start = first.basis.origin;
    CirPoint normal = guess_normal(&first, second);
    double fraction = 0;

    for (uint32_t step = 0;; step++) {
        CirTouch cores = cir_cores_touch(&first, second, normal);
        const double gap = cores.gap - first.radius - second->radius;

        // Sharp cores that touch give no direction, but the plane that they came up to does.
        normal = cores.gap > CIR_TOUCHING ? cores.normal : normal;
        if (gap <= CIR_TOUCHING || step == MAX_ADVANCES) {
            cores.normal = normal;
            *touch = (CirTouch){add_radii(cores, &first, second).position, normal, 0, fraction};
            return true;
        }

        const double closing = -cir_point_dot(motion, normal);
        if (closing * (limit - fraction) < gap) {
            return false;
        }
        fraction += gap / closing;
        first.basis.origin = cir_point_add_scaled(start, motion, fraction);
    }
}

static CirConvex shrink(CirConvex convex)
{
    if (convex.radius > 0) {
        convex.radius -= CIR_MIN(GRAZE, convex.radius);
        return convex;
    }

    for (int i = 0; i < 3; i++) {
        convex.extent.raw[i] -= CIR_MIN(GRAZE, convex.extent.raw[i]);
    }
    return convex;
}

bool cir_convex_sweep(const CirConvex *first, CirPoint motion, double limit,
                      const CirConvex *second, CirTouch *touch)
{
    if (!advance(shrink(*first), motion, 1, second, touch) ||
        !advance(*first, motion, limit, second, touch)) {
        return false;
    }
    if (touch->fraction > 0) {
        return true;
    }

    *touch = cir_convex_touch(first, second);
    return cir_motion_enters(motion, touch->normal);
}
