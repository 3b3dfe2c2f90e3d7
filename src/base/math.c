#include "base/math.h"

#include <cglm/struct.h>

CirQuat cir_quat_from_angles(CirVec3 pitch_yaw_roll)
{
    const CirQuat pitch = glms_quatv(pitch_yaw_roll.x, GLMS_XUP);
    const CirQuat yaw = glms_quatv(pitch_yaw_roll.y, GLMS_YUP);
    const CirQuat roll = glms_quatv(pitch_yaw_roll.z, GLMS_ZUP);
    return glms_quat_mul(glms_quat_mul(yaw, pitch), roll);
}

CirVec3 cir_quat_to_angles(CirQuat rotation)
{
    const CirAffine turn = cir_affine_compose(GLMS_VEC3_ZERO, rotation, GLMS_VEC3_ONE);
    const CirVec4 *rows = turn.rows;
    const float level = sqrtf(rows[1].x * rows[1].x + rows[1].y * rows[1].y);
    const float pitch = atan2f(-rows[1].z, level);

    // Looking straight up or down, yaw and roll turn about one axis: call it all yaw.
    if (level < 1e-4f) {
        return (CirVec3){{pitch, atan2f(-rows[2].x, rows[0].x), 0}};
    }
    return (CirVec3){{pitch, atan2f(rows[0].z, rows[2].z), atan2f(rows[1].x, rows[1].y)}};
}

CirAffine cir_affine_inverse(const CirAffine *affine)
{
    const float scale = 1 / cir_affine_determinant(affine);
    if (!isfinite(scale)) {
        return CIR_AFFINE_IDENTITY;
    }

    CirAffine inverse;
    const CirVec3 position = cir_affine_column(affine, 3);
    for (int row = 0; row < 3; row++) {
        const CirVec3 across = glms_vec3_cross(cir_affine_column(affine, (row + 1) % 3),
                                               cir_affine_column(affine, (row + 2) % 3));
        const CirVec3 axis = glms_vec3_scale(across, scale);
        inverse.rows[row] = glms_vec4(axis, -glms_vec3_dot(axis, position));
    }
    return inverse;
}

// Makes the axes unit length and square to each other, inventing any that are flattened to zero.
static void make_orthonormal(CirVec3 axes[3])
{
    int first = 0;
    while (first < 2 && glms_vec3_norm2(axes[first]) == 0) {
        first++;
    }
    CirVec3 *anchor = &axes[first];
    CirVec3 *second = &axes[(first + 1) % 3];
    CirVec3 *third = &axes[(first + 2) % 3];
    *anchor = glms_vec3_norm2(*anchor) == 0 ? GLMS_ZUP : glms_vec3_normalize(*anchor);

    CirVec3 normal = glms_vec3_cross(*anchor, *second);
    if (glms_vec3_norm2(normal) == 0) {
        normal = glms_vec3_cross(*anchor, glms_vec3_cross(*third, *anchor));
    }
    if (glms_vec3_norm2(normal) == 0) {
        normal = glms_vec3_cross(*anchor, fabsf(anchor->x) < 0.9f ? GLMS_XUP : GLMS_YUP);
    }
    *third = glms_vec3_normalize(normal);
    *second = glms_vec3_cross(*third, *anchor);
}

void cir_affine_decompose(const CirAffine *affine, CirVec3 *position, CirQuat *rotation,
                          CirVec3 *scale)
{
    mat3s turn;
    for (int axis = 0; axis < 3; axis++) {
        const CirVec3 column = cir_affine_column(affine, axis);
        const float sign = axis == 0 && cir_affine_determinant(affine) < 0 ? -1.0f : 1.0f;
        scale->raw[axis] = sign * glms_vec3_norm(column);
        turn.col[axis] = scale->raw[axis] == 0 ? column : glms_vec3_divs(column, scale->raw[axis]);
    }

    make_orthonormal(turn.col);
    *rotation = glms_quat_normalize(glms_mat3_quat(turn));
    *position = cir_affine_column(affine, 3);
}

mat4s cir_affine_to_matrix(const CirAffine *affine)
{
    mat4s matrix;
    for (int column = 0; column < 4; column++) {
        matrix.col[column] = glms_vec4(cir_affine_column(affine, column), column == 3 ? 1 : 0);
    }
    return matrix;
}

CirAffine cir_affine_from_matrix(const mat4s *matrix)
{
    const mat4s transposed = glms_mat4_transpose(*matrix);
    return (CirAffine){{transposed.col[0], transposed.col[1], transposed.col[2]}};
}

CirBounds cir_bounds_add_point(CirBounds bounds, CirVec3 point)
{
    return (CirBounds){glms_vec3_minv(bounds.min, point), glms_vec3_maxv(bounds.max, point)};
}

CirBounds cir_bounds_transform(CirBounds bounds, const CirAffine *affine)
{
    if (cir_bounds_is_empty(bounds)) {
        return bounds;
    }

    // Arvo's method: each axis of the box adds its nearer end to one side and its farther to the
    // other.
    const CirVec3 position = cir_affine_column(affine, 3);
    CirBounds result = {position, position};
    for (int axis = 0; axis < 3; axis++) {
        const CirVec3 column = cir_affine_column(affine, axis);
        const CirVec3 low = glms_vec3_scale(column, bounds.min.raw[axis]);
        const CirVec3 high = glms_vec3_scale(column, bounds.max.raw[axis]);
        result.min = glms_vec3_add(result.min, glms_vec3_minv(low, high));
        result.max = glms_vec3_add(result.max, glms_vec3_maxv(low, high));
    }
    return result;
}
