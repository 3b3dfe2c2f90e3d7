// compile/map/textures/project_material.h: a .material file that stands for a map's texture.
#pragma once

#include "compile/map/textures/search.h"

// Fills the `resource` of `material` and what its file says of it, with the size of its base colour
// image if it has one. Leaves it alone if no material has the name. A fault in the file is for its
// own compiler to report.
void cir_map_find_project_material(const CirTextureSearch *search, const char *name,
                                   CirMapMaterial *material);
