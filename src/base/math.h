// base/math.h: what the engine needs of vector maths beyond cglm, which is <cglm/struct.h>.
//
// sinf, cosf and the rest of <math.h>'s transcendental functions give the same bits on every
// machine in this program: see repeatable_math.c.
#pragma once

#include "cirrate/types.h"

#define CIR_PI 3.14159265358979323846f
#define CIR_DEGREES (CIR_PI / 180.0f)

#define CIR_QUAT_IDENTITY ((CirQuat){{0, 0, 0, 1}})
#define CIR_AFFINE_IDENTITY ((CirAffine){{{{1, 0, 0, 0}}, {{0, 1, 0, 0}}, {{0, 0, 1, 0}}}})
#define CIR_BOUNDS_EMPTY ((CirBounds){{{3e38f, 3e38f, 3e38f}}, {{-3e38f, -3e38f, -3e38f}}})

// Pitch about X, yaw about Y and roll about Z, in radians. Roll is applied first and yaw last.
CirQuat cir_quat_from_angles(CirVec3 pitch_yaw_roll);
CirVec3 cir_quat_to_angles(CirQuat rotation);

// The transform that applies `inner`, then `outer`.
static inline CirAffine cir_affine_multiply(const CirAffine *outer, const CirAffine *inner)
{
    CirAffine product;
    for (int row = 0; row < 3; row++) {
        const CirVec4 weights = outer->rows[row];
        const CirVec4 moved = {{0, 0, 0, weights.w}};
        for (int column = 0; column < 4; column++) {
            product.rows[row].raw[column] =
                weights.x * inner->rows[0].raw[column] + weights.y * inner->rows[1].raw[column] +
                weights.z * inner->rows[2].raw[column] + moved.raw[column];
        }
    }
    return product;
}

// Scales, then turns, then moves. The rotation must have unit length.
static inline CirAffine cir_affine_compose(CirVec3 position, CirQuat rotation, CirVec3 scale)
{
    const float x = rotation.x;
    const float y = rotation.y;
    const float z = rotation.z;
    const float w = rotation.w;
    return (CirAffine){{
        {{(1 - 2 * (y * y + z * z)) * scale.x, 2 * (x * y - w * z) * scale.y,
          2 * (x * z + w * y) * scale.z, position.x}},
        {{2 * (x * y + w * z) * scale.x, (1 - 2 * (x * x + z * z)) * scale.y,
          2 * (y * z - w * x) * scale.z, position.y}},
        {{2 * (x * z - w * y) * scale.x, 2 * (y * z + w * x) * scale.y,
          (1 - 2 * (x * x + y * y)) * scale.z, position.z}},
    }};
}

// Columns 0 to 2 are the X, Y and Z axes, and column 3 is the position.
static inline CirVec3 cir_affine_column(const CirAffine *affine, int column)
{
    const CirVec4 *rows = affine->rows;
    return (CirVec3){{rows[0].raw[column], rows[1].raw[column], rows[2].raw[column]}};
}

static inline CirVec3 cir_affine_direction(const CirAffine *affine, CirVec3 direction)
{
    CirVec3 result;
    for (int row = 0; row < 3; row++) {
        const CirVec4 weights = affine->rows[row];
        result.raw[row] =
            weights.x * direction.x + weights.y * direction.y + weights.z * direction.z;
    }
    return result;
}

static inline CirVec3 cir_affine_point(const CirAffine *affine, CirVec3 point)
{
    const CirVec3 turned = cir_affine_direction(affine, point);
    const CirVec3 position = cir_affine_column(affine, 3);
    return (CirVec3){{turned.x + position.x, turned.y + position.y, turned.z + position.z}};
}

// Negative if the transform mirrors.
static inline float cir_affine_determinant(const CirAffine *affine)
{
    const CirVec4 *rows = affine->rows;
    return rows[0].x * (rows[1].y * rows[2].z - rows[1].z * rows[2].y) -
           rows[0].y * (rows[1].x * rows[2].z - rows[1].z * rows[2].x) +
           rows[0].z * (rows[1].x * rows[2].y - rows[1].y * rows[2].x);
}

// Gives the identity for a transform that has no inverse.
CirAffine cir_affine_inverse(const CirAffine *affine);

// The reverse of cir_affine_compose. Shear is lost, and a mirror becomes a negative scale in X.
void cir_affine_decompose(const CirAffine *affine, CirVec3 *position, CirQuat *rotation,
                          CirVec3 *scale);

// To and from cglm's column-major matrices.
mat4s cir_affine_to_matrix(const CirAffine *affine);
CirAffine cir_affine_from_matrix(const mat4s *matrix);

CirBounds cir_bounds_add_point(CirBounds bounds, CirVec3 point);

// The first may be empty, but not the second.
static inline CirBounds cir_bounds_join(CirBounds first, CirBounds second)
{
    return cir_bounds_add_point(cir_bounds_add_point(first, second.min), second.max);
}

// The box around a transformed box.
CirBounds cir_bounds_transform(CirBounds bounds, const CirAffine *affine);

static inline bool cir_bounds_is_empty(CirBounds bounds)
{
    return bounds.min.x > bounds.max.x;
}
