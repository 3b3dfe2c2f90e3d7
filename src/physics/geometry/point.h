// physics/geometry/point.h: vectors of doubles.
//
// A normal is the direction between two points that nearly touch. With floats, a gap of a
// millimetre above a floor of 100 metres would tilt it by a degree.
#pragma once

#include "base/math.h"

#include <math.h>

typedef union CirPoint {
    struct {
        double x;
        double y;
        double z;
    };
    double raw[3];
} CirPoint;

static inline CirPoint cir_point(CirVec3 vector)
{
    return (CirPoint){{vector.x, vector.y, vector.z}};
}

static inline CirVec3 cir_point_round(CirPoint point)
{
    // Adding zero turns -0 into 0, which reads better and hashes the same way each time.
    return (CirVec3){{(float)point.x + 0.0f, (float)point.y + 0.0f, (float)point.z + 0.0f}};
}

static inline CirPoint cir_point_add(CirPoint left, CirPoint right)
{
    return (CirPoint){{left.x + right.x, left.y + right.y, left.z + right.z}};
}

static inline CirPoint cir_point_sub(CirPoint left, CirPoint right)
{
    return (CirPoint){{left.x - right.x, left.y - right.y, left.z - right.z}};
}

static inline CirPoint cir_point_multiply(CirPoint left, CirPoint right)
{
    return (CirPoint){{left.x * right.x, left.y * right.y, left.z * right.z}};
}

static inline CirPoint cir_point_divide(CirPoint left, CirPoint right)
{
    return (CirPoint){{left.x / right.x, left.y / right.y, left.z / right.z}};
}

static inline CirPoint cir_point_scale(CirPoint point, double factor)
{
    return (CirPoint){{point.x * factor, point.y * factor, point.z * factor}};
}

static inline CirPoint cir_point_add_scaled(CirPoint point, CirPoint step, double factor)
{
    return cir_point_add(point, cir_point_scale(step, factor));
}

static inline double cir_point_dot(CirPoint left, CirPoint right)
{
    return left.x * right.x + left.y * right.y + left.z * right.z;
}

static inline CirPoint cir_point_cross(CirPoint left, CirPoint right)
{
    return (CirPoint){{left.y * right.z - left.z * right.y, left.z * right.x - left.x * right.z,
                       left.x * right.y - left.y * right.x}};
}

static inline double cir_point_length(CirPoint point)
{
    return sqrt(cir_point_dot(point, point));
}

// Zero stays zero.
static inline CirPoint cir_point_unit(CirPoint point)
{
    const double length = cir_point_length(point);
    return length > 0 ? cir_point_scale(point, 1 / length) : point;
}

// Of length 1, towards the side from which the corners run counter-clockwise.
static inline CirPoint cir_triangle_normal(const CirPoint corners[3])
{
    return cir_point_unit(cir_point_cross(cir_point_sub(corners[1], corners[0]),
                                          cir_point_sub(corners[2], corners[0])));
}

// A place and three axes of length 1.
typedef struct CirBasis {
    CirPoint origin;
    CirPoint axes[3];
} CirBasis;

static inline CirBasis cir_basis(const CirAffine *unscaled)
{
    CirBasis basis = {.origin = cir_point(cir_affine_column(unscaled, 3))};
    for (int i = 0; i < 3; i++) {
        basis.axes[i] = cir_point(cir_affine_column(unscaled, i));
    }
    return basis;
}

static inline CirPoint cir_basis_turn_in(const CirBasis *basis, CirPoint direction)
{
    const CirPoint *axes = basis->axes;
    return (CirPoint){{cir_point_dot(axes[0], direction), cir_point_dot(axes[1], direction),
                       cir_point_dot(axes[2], direction)}};
}

static inline CirPoint cir_basis_turn_out(const CirBasis *basis, CirPoint direction)
{
    CirPoint sum = cir_point_scale(basis->axes[0], direction.x);
    sum = cir_point_add_scaled(sum, basis->axes[1], direction.y);
    return cir_point_add_scaled(sum, basis->axes[2], direction.z);
}

static inline CirPoint cir_basis_move_in(const CirBasis *basis, CirPoint point)
{
    return cir_basis_turn_in(basis, cir_point_sub(point, basis->origin));
}

static inline CirPoint cir_basis_move_out(const CirBasis *basis, CirPoint point)
{
    return cir_point_add(basis->origin, cir_basis_turn_out(basis, point));
}

// Where `inner` is in the space of `outer`.
static inline CirBasis cir_basis_within(const CirBasis *outer, const CirBasis *inner)
{
    CirBasis within = {.origin = cir_basis_move_in(outer, inner->origin)};
    for (int i = 0; i < 3; i++) {
        within.axes[i] = cir_basis_turn_in(outer, inner->axes[i]);
    }
    return within;
}
