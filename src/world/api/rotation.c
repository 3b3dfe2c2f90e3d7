#include "cirrate/rotation.h"

#include "base/math.h"
#include "cirrate/api_table.h"
#include "world/api/tables.h"
#include "world/orientation.h"

#include <cglm/struct.h>

static CirQuat normalized(CirQuat rotation)
{
    return cir_rotation_normalize(&rotation) ? rotation : CIR_QUAT_IDENTITY;
}

static CirQuat rotation_from_angles(CirContext *context, float pitch, float yaw, float roll)
{
    (void)context;
    return cir_quat_from_angles((CirVec3){{pitch, yaw, roll}});
}

static CirQuat rotation_from_axis(CirContext *context, CirVec3 axis, float angle)
{
    if (!cir_direction_normalize(&axis)) {
        cir_call_fail(context, CIR_ERROR_VALUE, "the axis is zero, so it has no direction");
        return CIR_QUAT_IDENTITY;
    }

    const float sine = sinf(angle / 2);
    return (CirQuat){{axis.x * sine, axis.y * sine, axis.z * sine, cosf(angle / 2)}};
}

static CirQuat rotation_looking(CirContext *context, CirVec3 direction, CirVec3 up)
{
    (void)context;
    CirQuat rotation;
    return cir_rotation_look(direction, up, &rotation) ? rotation : CIR_QUAT_IDENTITY;
}

static CirVec3 rotation_angles(CirContext *context, CirQuat rotation)
{
    (void)context;
    return cir_quat_to_angles(normalized(rotation));
}

static CirQuat rotation_inverse(CirContext *context, CirQuat rotation)
{
    (void)context;
    return glms_quat_conjugate(normalized(rotation));
}

static CirQuat rotation_combine(CirContext *context, CirQuat first, CirQuat second)
{
    (void)context;
    return normalized(glms_quat_mul(normalized(second), normalized(first)));
}

static CirVec3 rotation_apply(CirContext *context, CirQuat rotation, CirVec3 offset)
{
    (void)context;
    return glms_quat_rotatev(normalized(rotation), offset);
}

static CirQuat rotation_slerp(CirContext *context, CirQuat from, CirQuat to, float fraction)
{
    (void)context;
    from = normalized(from);
    to = normalized(to);

    // cglm forgets to take the short way between rotations that are nearly the same.
    if (glms_quat_dot(from, to) < 0) {
        to = (CirQuat){{-to.x, -to.y, -to.z, -to.w}};
    }
    return normalized(glms_quat_slerp(from, to, fraction));
}

CIR_API_DEFINE(cir_rotation_api, CIR_ROTATION_API);
