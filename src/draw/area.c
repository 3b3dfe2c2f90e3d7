#include "draw/area.h"

#include <math.h>

static bool is_oversized(float side)
{
    return isfinite(side) && side > CIR_LARGEST_AREA;
}

bool cir_area_check(CirVec4 area, CirError *error)
{
    if (is_oversized(area.z) && is_oversized(area.w)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"area\" is %g by %g screens; give fractions of the screen, not pixels: "
                        "the right half is 0.5, 0, 0.5, 1",
                        area.z, area.w);
    }
    return true;
}

bool cir_camera_is_plain(const CirCamera *camera)
{
    const CirVec4 area = camera->area;
    return camera->viewport == 0 && camera->texture == 0 && area.x == 0 && area.y == 0 &&
           area.z == 1 && area.w == 1;
}
