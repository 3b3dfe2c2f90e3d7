// compile/model/assimp/fbx_shapes.h: keeps assimp from dropping FBX blend shapes.
#pragma once

#include "compile/model/import.h"

// A shape's normals are optional, but assimp reads no shape without them. This gives each such
// shape normals that change nothing, and leaves any other or damaged file alone. Text keeps its
// lines. False, once that has been reported, when memory runs out.
bool cir_fbx_add_shape_normals(CirImport *scene, CirSource *source);
