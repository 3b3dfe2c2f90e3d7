#include "render/view/camera.h"

#include <cglm/clipspace/ortho_rh_zo.h>
#include <cglm/clipspace/persp_rh_zo.h>
#include <cglm/struct.h>

static mat4s projection_of(const CirCamera *camera, float aspect)
{
    mat4s projection;
    if (camera->orthographic_height > 0) {
        const float top = camera->orthographic_height / 2;
        glm_ortho_rh_zo(-top * aspect, top * aspect, -top, top, camera->near_distance,
                        camera->far_distance, projection.raw);
    } else {
        glm_perspective_rh_zo(camera->fov * CIR_DEGREES, aspect, camera->near_distance,
                              camera->far_distance, projection.raw);
    }
    return projection;
}

// The width of the disc that a thin lens makes of a very distant point, as a share of the picture's
// height. At a distance d it is |1 - focus / d| of that.
static float lens_blur_of(const CirCamera *camera)
{
    if (camera->aperture == 0) {
        return 0;
    }

    // No lens focuses as near as its focal length. This stops at life size.
    const float focal_length = camera->focal_length;
    const float beyond_lens = CIR_MAX(camera->focus_distance * 1000 - focal_length, focal_length);
    const float opening = focal_length / CIR_MAX(camera->aperture, 0.01f);
    return opening * focal_length / beyond_lens / CIR_FILM_HEIGHT;
}

CirFrustum cir_frustum_from_matrix(mat4s view_projection)
{
    CirFrustum frustum;
    glms_frustum_planes(view_projection, frustum.planes);

    // cglm's near plane is that of a depth which starts at -1.
    frustum.planes[GLM_NEAR] = glms_mat4_transpose(view_projection).col[2];
    glm_plane_normalize(frustum.planes[GLM_NEAR].raw);
    frustum.depth = frustum.planes[GLM_NEAR];
    return frustum;
}

static CirFrustum frustum_of(mat4s view_projection, const CirAffine *view, const CirCamera *camera)
{
    CirFrustum frustum = {.depth = glms_vec4_negate(view->rows[2])};
    glms_frustum_planes(view_projection, frustum.planes);

    // Taken from the matrix, these two lose all precision when the far plane is very distant.
    frustum.planes[GLM_NEAR] = frustum.depth;
    frustum.planes[GLM_NEAR].w -= camera->near_distance;
    frustum.planes[GLM_FAR] = view->rows[2];
    frustum.planes[GLM_FAR].w += camera->far_distance;
    return frustum;
}

static void fill_sky(CirViewValues *values, const CirSky *sky)
{
    values->sky_zenith[0] = glms_vec4(glms_vec3_scale(sky->zenith, sky->intensity), 0);
    values->sky_horizon[0] = glms_vec4(glms_vec3_scale(sky->horizon, sky->intensity), 0);
    values->sky_ground[0] = glms_vec4(glms_vec3_scale(sky->ground, sky->intensity), 0);
    values->sky_visible[0].x = sky->hidden ? 0.0f : 1.0f;
}

CirFrustum cir_camera_fill_values(CirViewValues *values, const CirScene *scene,
                                  const CirSceneCamera *camera, uint32_t width, uint32_t height)
{
    memset(values, 0, sizeof *values);

    const CirAffine view = cir_affine_inverse(&camera->transform);
    const mat4s view_matrix = cir_affine_to_matrix(&view);
    const mat4s projection = projection_of(&camera->values, (float)width / (float)height);
    const mat4s view_projection = glms_mat4_mul(projection, view_matrix);
    cir_rows_set_matrix(values->view, view_matrix);
    cir_rows_set_matrix(values->projection, projection);
    cir_rows_set_matrix(values->view_projection, view_projection);
    cir_rows_set_matrix(values->inverse_view, cir_affine_to_matrix(&camera->transform));
    cir_rows_set_matrix(values->inverse_projection, glms_mat4_inv(projection));

    // An orthographic camera's eye is infinitely far behind it.
    const bool is_orthographic = camera->values.orthographic_height > 0;
    values->camera_position[0] = glms_vec4(cir_affine_column(&camera->transform, 3), 1);
    values->main_camera_position[0] = values->camera_position[0];
    values->eye[0] = is_orthographic ? glms_vec4(cir_affine_column(&camera->transform, 2), 0)
                                     : values->camera_position[0];
    values->camera_near[0].x = camera->values.near_distance;
    values->camera_far[0].x = camera->values.far_distance;
    values->lens_blur[0].x = lens_blur_of(&camera->values);
    values->focus_distance[0].x = camera->values.focus_distance;

    values->time[0].x = (float)scene->seconds;
    values->viewport_size[0] = (CirVec4){{(float)width, (float)height}};
    fill_sky(values, &scene->sky);
    return frustum_of(view_projection, &view, &camera->values);
}
