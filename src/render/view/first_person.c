#include "render/view/first_person.h"

#include <cglm/struct.h>

// The end of their depths. The world comes into it only within 1% of the near plane.
#define FIRST_PERSON_DEPTH (1.0f / 128)

// In metres, for meshes that have been shrunk: see draw/held.h.
#define NEAR_DISTANCE 0.005f

CirProjections cir_first_person_projections(const CirViewValues *values, const CirCamera *camera)
{
    mat4s projection = cir_rows_matrix(values->projection);
    if (camera->first_person_fov > 0) {
        const float height = 1 / tanf(camera->first_person_fov * CIR_DEGREES / 2);
        projection.m00 *= height / projection.m11;
        projection.m11 = height;
    }

    // It has no far plane, so the depth only nears its end.
    projection.m22 = -FIRST_PERSON_DEPTH;
    projection.m32 = -FIRST_PERSON_DEPTH * NEAR_DISTANCE;

    CirProjections projections;
    cir_rows_set_matrix(projections.projection, projection);
    cir_rows_set_matrix(projections.view_projection,
                        glms_mat4_mul(projection, cir_rows_matrix(values->view)));
    return projections;
}

void cir_projections_exchange(CirProjections *projections, CirViewValues *values)
{
    const CirProjections given = *projections;
    memcpy(projections->projection, values->projection, sizeof given.projection);
    memcpy(projections->view_projection, values->view_projection, sizeof given.view_projection);
    memcpy(values->projection, given.projection, sizeof given.projection);
    memcpy(values->view_projection, given.view_projection, sizeof given.view_projection);
}
