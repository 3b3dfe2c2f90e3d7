// render/surroundings/capture.h: the eyes and the lights with which a reflection probe is captured.
//
// A capture owes nothing to the camera: it has its own list of lights, and its own map of the sun's
// shadow. core/shaders/probes/capture.glsl is the other half.
#pragma once

#include "render/lights/texels.h"
#include "render/surroundings/probes.h"
#include "render/view/sub_views.h"

enum {
    CIR_CAPTURE_FACES = 6,
    CIR_CAPTURE_MAX_LIGHTS = 32,
};

// The faces lie in two rows of three: +X, +Y and +Z over their opposites.
CirSubView cir_capture_face(const CirViewProbe *probe, uint32_t face, uint32_t side, float far);

// What the sun sees of the probe's surroundings.
CirSubView cir_capture_sun_view(const CirViewProbe *probe, CirVec3 to_sun, uint32_t side);

// The probe's box and its blend, for a census.
CirFrustum cir_capture_region(const CirSceneProbe *probe);

typedef struct CirCaptureTexels {
    CirProbeTexels probe;
    CirVec4 ambient;  // w: how many lights there are.
    CirAffine to_sun; // Into the clip space of its shadow map. Zero if it has none.
    CirLightTexels lights[CIR_CAPTURE_MAX_LIGHTS];
} CirCaptureTexels;

// `lights` is working memory. `sun_view` may be NULL.
CirCaptureTexels cir_capture_texels(const CirViewCall *call, CirViewLights *lights,
                                    const CirViewProbe *probe, const CirSubView *sun_view);
