// compile/light/atlas.h: gives each mesh that receives light a rectangle of the lightmap.
#pragma once

#include "compile/light/baker.h"

// Fills the baker's `width`, `height` and `rects`. All shrink alike if they would not fit.
bool cir_bake_lay_out(CirBaker *baker);
