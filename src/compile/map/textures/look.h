// compile/map/textures/look.h: the material that a texture's images and traits make together.
#pragma once

#include "compile/map/textures/images.h"
#include "compile/map/textures/traits.h"

// As cir_map_emit_material. With no colour image, all but a sky shows a grid.
bool cir_map_emit_look(CirMapImport *map, const char *key, const CirMapTextureUse *use,
                       const CirMapTraits *traits, const CirMapImages *images,
                       CirMapMaterial *material);
