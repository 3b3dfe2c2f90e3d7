// render/environment.h: lays a camera's shading environments over the config's defaults.
//
// Numbers are blended, and anything else changes halfway. A setting such as `fog_color` belongs to
// the effect `fog`. Where that is 0 on one side, only the strength is blended, so an effect fades
// in with the look that it will have; and between two images, the strength passes through 0.
#pragma once

#include "cirrate/draw.h"
#include "render/setup.h"

// Call between cir_settings_reset and cir_settings_override. Settings that the config lacks are
// ignored, and a file that has not loaded leaves the defaults.
void cir_environment_apply(CirSetup *setup, const CirAssets *assets,
                           const CirEnvironment *environment);
