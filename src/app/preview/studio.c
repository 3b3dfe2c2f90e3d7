#include "app/preview/studio.h"

#include "base/math.h"
#include "cirrate/draw.h"
#include "cirrate/transform.h"

// How much of the sun and the sky is left for a model that brings its own lights.
#define DIMMED 0.25f

// Nearly grey, so that it does not tint the model, over a dark ground that pale models stand out
// on.
static const CirSky studio_sky = {
    .zenith = {{0.62f, 0.65f, 0.7f}},
    .horizon = {{0.2f, 0.21f, 0.24f}},
    .ground = {{0.05f, 0.052f, 0.06f}},
    .intensity = 1,
};

CirEntity cir_studio_create_sun(CirContext *context)
{
    // From above the viewer's right shoulder.
    const CirVec3 angles = {{-40 * CIR_DEGREES, 35 * CIR_DEGREES, 0}};
    const CirEntity sun = cir_entity_create(context, "sun", CIR_NO_ENTITY);
    cir_entity_set_local_rotation(context, sun, cir_quat_from_angles(angles));
    return sun;
}

void cir_studio_light(CirContext *context, CirEntity sun, bool is_dimmed)
{
    CirLight light = CIR_LIGHT_DEFAULTS;
    CirSky sky = studio_sky;
    light.shadows = true;
    if (is_dimmed) {
        light.intensity *= DIMMED;
        sky.intensity *= DIMMED;
    }
    cir_component_set(context, &cir_light_component, sun, &light);
    cir_component_set(context, &cir_sky_component, sun, &sky);
}

void cir_studio_darken(CirContext *context, CirEntity backdrop)
{
    const CirVec3 ground = studio_sky.ground;
    const CirSky sky = {ground, ground, ground, .intensity = 1};
    cir_component_set(context, &cir_sky_component, backdrop, &sky);
}
