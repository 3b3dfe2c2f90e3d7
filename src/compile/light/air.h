// compile/light/air.h: the light of a sky that is an atmosphere.
#pragma once

#include "compile/light/scene.h"

// The radiance along a direction, for each lux of sunlight. It leaves out the sun's own disc.
CirTexel cir_air_light(const CirSky *sky, CirVec3 to_sun, CirVec3 direction);
