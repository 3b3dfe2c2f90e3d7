// render/view/lights.h: picks the lights of a view, and lays them out for shaders.
#pragma once

#include "render/device/device.h"
#include "render/view/camera.h"

// The first directional light is the sun. Of the others that reach into the frustum, those of
// models included, the CIR_MAX_LIGHTS that look brightest from the camera are kept.
void cir_lights_fill_values(CirViewValues *values, const CirDevice *device, const CirScene *scene,
                            const CirFrustum *frustum);
