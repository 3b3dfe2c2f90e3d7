// A navigation mesh made by Recast and Detour alone, in their usual steps, to compare ours with.
#pragma once

#include "cirrate/nav.h"

typedef struct PlainMesh PlainMesh;

// Reads an OBJ file itself. With `tile_cells` of 0 the mesh is one piece. NULL if any step fails.
PlainMesh *plain_mesh_create(const char *obj_path, const CirNavSettings *settings);
void plain_mesh_destroy(PlainMesh *plain);

// The length of findPath's corridor once it is pulled straight. Negative if that is partial.
float plain_mesh_path_length(PlainMesh *plain, CirVec3 from, CirVec3 to);
