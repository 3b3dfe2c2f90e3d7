// render/lights/unserved.h: tells the user when a config leaves a scene's lights out.
#pragma once

#include "render/view/batches.h"
#include "render/view/lights.h"

// Warns, and returns true, if the view has lights besides the sun, and draws lit meshes in a layer
// that gets no clusters.
bool cir_warn_of_unserved_lights(CirDevice *device, const CirViewLights *lights,
                                 const CirGraph *graph, const CirBatches *batches);
