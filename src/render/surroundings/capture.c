#include "render/surroundings/capture.h"

#include <cglm/clipspace/ortho_rh_zo.h>
#include <cglm/clipspace/persp_rh_zo.h>
#include <cglm/struct.h>

#define NEAR_DISTANCE 0.05f

// A probe sees past its box, so its lights and the sun's shadow reach this many times as far.
#define LIT_SCALE 2.0f

CirSubView cir_capture_face(const CirViewProbe *probe, uint32_t face, uint32_t side, float far)
{
    const uint32_t axis = face % 3;
    const uint32_t row = face / 3;
    CirVec3 forward = {{0}};
    CirVec3 up = {{0}};
    forward.raw[axis] = row == 0 ? 1 : -1;
    up.raw[(axis + 1) % 3] = 1;

    CirSubView view = {
        .view = glms_look(cir_probe_eye(probe->source), forward, up),
        .area = {axis * side, row * side, side, side},
        .layer = probe->layer,
        .clears = true,
        .is_walled_in = true,
    };
    glm_perspective_rh_zo(GLM_PI_2f, 1, NEAR_DISTANCE, far, view.projection.raw);
    view.frustum = cir_frustum_from_matrix(glms_mat4_mul(view.projection, view.view));
    return view;
}

CirSubView cir_capture_sun_view(const CirViewProbe *probe, CirVec3 to_sun, uint32_t side)
{
    const CirBox reach = cir_probe_reach(probe->source);
    const float radius = glms_vec3_norm(reach.half_size) * LIT_SCALE;
    const CirVec3 up = fabsf(to_sun.y) < 0.9f ? (CirVec3){{0, 1, 0}} : (CirVec3){{1, 0, 0}};

    CirSubView view = {
        .view = glms_look(reach.center, glms_vec3_negate(to_sun), up),
        .filter.casters_only = true,
        .area = {0, 0, side, side},
        .layer = probe->layer,
        .clears = true,
    };
    glm_ortho_rh_zo(-radius, radius, -radius, radius, -radius, radius, view.projection.raw);
    view.frustum = cir_frustum_from_matrix(glms_mat4_mul(view.projection, view.view));

    // Casters that are nearer to the sun are flattened onto the near plane.
    view.frustum.planes[GLM_NEAR] = (CirVec4){{0}};
    return view;
}

static CirFrustum frustum_around(CirBox box)
{
    CirFrustum frustum = {0};
    for (uint32_t i = 0; i < CIR_COUNT(frustum.planes); i++) {
        const uint32_t axis = i / 2;
        const float sign = i % 2 == 0 ? 1 : -1;
        frustum.planes[i].raw[axis] = sign;
        frustum.planes[i].w = box.half_size.raw[axis] - sign * box.center.raw[axis];
    }
    return frustum;
}

CirFrustum cir_capture_region(const CirSceneProbe *probe)
{
    return frustum_around(cir_probe_reach(probe));
}

// These lights have no shadow maps here, so the box of an interior stands in for its walls.
static bool is_shut_out(const CirViewLight *light, const CirProbeTexels *box, bool is_interior)
{
    if (!is_interior || !light->wants_shadows) {
        return false;
    }

    const CirVec3 place = glms_vec3_abs(cir_affine_point(&box->to_box, light->position));
    return light->type == CIR_LIGHT_DIRECTIONAL ||
           glms_vec3_max(glms_vec3_sub(place, glms_vec3(box->half_size))) > 0;
}

static void gather_lights(const CirViewCall *call, CirViewLights *lights,
                          const CirSceneProbe *probe)
{
    CirBox region = cir_probe_reach(probe);
    region.half_size = glms_vec3_scale(region.half_size, LIT_SCALE);
    const CirFrustum frustum = frustum_around(region);

    CirViewValues values = {.camera_position = {glms_vec4(cir_probe_eye(probe), 1)}};
    if (!cir_view_lights_gather(lights, call->device, call->scene, &frustum, NULL, &values)) {
        cir_report_memory(&call->device->diagnostics);
    }
}

CirCaptureTexels cir_capture_texels(const CirViewCall *call, CirViewLights *lights,
                                    const CirViewProbe *probe, const CirSubView *sun_view)
{
    const CirReflectionProbe *values = &probe->source->values;
    CirCaptureTexels texels = {.probe = cir_probe_texels(probe)};
    if (sun_view != NULL) {
        const mat4s to_sun = glms_mat4_mul(sun_view->projection, sun_view->view);
        texels.to_sun = cir_affine_from_matrix(&to_sun);
    }

    // The first directional light is the sun, which shaders have already.
    gather_lights(call, lights, probe->source);
    uint32_t count = 0;
    for (uint32_t i = CIR_MIN(lights->directional_count, 1); i < lights->ranked.count; i++) {
        const CirViewLight *light = &lights->ranked.items[i];
        if (count < CIR_CAPTURE_MAX_LIGHTS &&
            !is_shut_out(light, &texels.probe, values->interior)) {
            texels.lights[count++] = cir_light_texels(light, 1);
        }
    }
    texels.ambient = glms_vec4(values->ambient, (float)count);
    return texels;
}
