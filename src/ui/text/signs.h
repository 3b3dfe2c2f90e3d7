// ui/text/signs.h: puts the world's `sign` components on the canvas.
#pragma once

#include "cirrate/module.h"

// Call it once for each picture. `fraction` is the moment within the latest tick, as it is for
// cir_scene_extract, so that a sign keeps its place on a mesh that moves.
void cir_signs_draw(CirContext *context, float fraction);

extern const CirModule cir_sign_module;
