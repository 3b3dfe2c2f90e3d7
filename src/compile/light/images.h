// compile/light/images.h: small copies of compiled textures, for the tracer to read.
#pragma once

#include "base/arena.h"
#include "compile/light/scene.h"

// Copies one layer, with neither side longer than `most_side`. A texture whose pixels cannot be
// read here, such as a procedural one, gives an even grey. False when memory runs out.
bool cir_bake_image_from(CirArena *arena, const CirTexture *texture, uint32_t layer,
                         uint32_t most_side, CirBakeImage *image);
