// compile/light/survey.h: feels around each site, so that no light is taken from inside a solid or
// spread through a wall.
#pragma once

#include "compile/light/baker.h"

// Moves sites out of solids, has the texels of those that are too deep share the nearest good site,
// and fills each site's `room` and `links`.
bool cir_bake_survey(CirBaker *baker, float share);
