#include "world/orientation.h"

#include "base/math.h"

#include <cglm/struct.h>

static bool normalize(float *numbers, int count)
{
    double squares = 0;
    for (int i = 0; i < count; i++) {
        squares += (double)numbers[i] * numbers[i];
    }
    if (squares == 0 || !isfinite(squares)) {
        return false;
    }

    const double length = sqrt(squares);
    for (int i = 0; i < count; i++) {
        numbers[i] = (float)(numbers[i] / length);
    }
    return true;
}

bool cir_direction_normalize(CirVec3 *direction)
{
    return normalize(direction->raw, 3);
}

bool cir_rotation_rescale(CirQuat *rotation)
{
    return normalize(rotation->raw, 4);
}

bool cir_rotation_look(CirVec3 direction, CirVec3 up, CirQuat *rotation)
{
    CirVec3 back = glms_vec3_negate(direction);
    if (!cir_direction_normalize(&back)) {
        return false;
    }
    if (!cir_direction_normalize(&up)) {
        up = (CirVec3){{0, 1, 0}};
    }

    // Looking along `up` leaves the roll open. Settle it as a plain pitch would.
    CirVec3 right = glms_vec3_cross(up, back);
    if (glms_vec3_norm2(right) < 1e-10f) {
        const bool is_along_z = fabsf(back.z) > 0.9f;
        const CirVec3 other_up = {{0, is_along_z, is_along_z ? 0 : -copysignf(1, back.y)}};
        right = glms_vec3_cross(other_up, back);
    }
    right = glms_vec3_normalize(right);

    const mat3s axes = {.col = {right, glms_vec3_cross(back, right), back}};
    *rotation = glms_mat3_quat(axes);
    return cir_rotation_normalize(rotation);
}
