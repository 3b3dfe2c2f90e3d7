// The ray under a point of the screen.
//
// A point is measured in halves of the screen's height, and a camera's field of view is vertical.
// So the ray does not depend on the window's size, and a tick may work it out.
#include "physics/query/query.h"

#include "base/math.h"
#include "cirrate/draw.h"
#include "cirrate/transform.h"

#include <cglm/struct.h>

// The same point, for a screen that the camera's area filled.
static CirVec2 within_area(CirVec4 area, CirVec2 point, float aspect)
{
    const CirVec2 middle = {{(2 * area.x + area.z - 1) * aspect, 1 - 2 * area.y - area.w}};
    return area.w > 0 ? glms_vec2_divs(glms_vec2_sub(point, middle), area.w) : point;
}

// In the camera's space.
static CirVec3 at_distance(const CirCamera *camera, CirVec2 point, float distance)
{
    const float slope = camera->focal_length > 0 ? CIR_FILM_HEIGHT / 2 / camera->focal_length
                                                 : tanf(camera->fov * CIR_DEGREES / 2);
    const float half_height =
        camera->orthographic_height > 0 ? camera->orthographic_height / 2 : slope * distance;
    return (CirVec3){{point.x * half_height, point.y * half_height, -distance}};
}

bool cir_query_camera_ray(CirContext *context, CirEntity camera, CirVec2 point, float aspect,
                          CirRay *ray)
{
    const CirCamera *lens = cir_component_get(context, &cir_camera_component, camera);
    if (lens == NULL) {
        cir_call_fail(context, CIR_ERROR_VALUE, "the entity given as \"camera\" has no camera");
        return false;
    }
    if (aspect < 0) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"aspect\" must be above 0, not %g", aspect);
        return false;
    }

    const CirAffine pose =
        cir_affine_compose(cir_entity_position(context, camera),
                           cir_entity_rotation(context, camera), glms_vec3_one());
    const CirVec2 inner = within_area(lens->area, point, aspect == 0 ? 16.0f / 9 : aspect);
    const CirVec3 start = at_distance(lens, inner, lens->near_distance);
    const CirVec3 end = at_distance(lens, inner, lens->far_distance);

    ray->from = cir_affine_point(&pose, start);
    ray->to = cir_affine_point(&pose, end);
    ray->direction = glms_vec3_normalize(cir_affine_direction(&pose, glms_vec3_sub(end, start)));
    return true;
}
