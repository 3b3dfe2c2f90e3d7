// compile/model/assimp/load.h: has assimp read a file, and any that it names, through the job.
//
// This is C++ inside only because assimp's C API keeps its error message in one unguarded global,
// and models compile in parallel. The scene that it gives is read from C.
#pragma once

#include "compile/model/import.h"

struct aiScene;

// Gives triangles, lines and points in meshes of their own, with normals on all triangles; or NULL
// after reporting why not. Counts the scene's triangles.
struct aiScene *cir_assimp_load(CirImport *scene);

void cir_assimp_free(struct aiScene *source);
