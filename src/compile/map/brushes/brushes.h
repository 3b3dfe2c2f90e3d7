// compile/map/brushes/brushes.h: turns brushes into faces, and the world's into a tree as well.
#pragma once

#include "compile/map/source/file.h"
#include "compile/physics/cook.h"

// Fills the map's models, tree, areas, portals and leak. There is a set for each model.
bool cir_map_build_brushes(CirMapImport *map, const CirMapBrushSet *sets);

// Adds the triangles around the union of the solids that have any of `contents`. They are
// counter-clockwise from outside, with no T-junctions, and in the solids' own space.
bool cir_map_solids_skin(CirCompileJob *job, const CirMapSolid *solids, uint32_t count,
                         uint32_t contents, CirCorners *corners);

// Adds the triangles around one solid, likewise: none if it has no volume.
bool cir_map_solid_skin(CirCompileJob *job, const CirMapSolid *solid, CirCorners *corners);

// A few control points can ask for thousands of vertices, so a small file could use up all memory.
enum {
    CIR_MAP_MAX_PATCH_VERTICES = 1 << 21
};

// Fills a surface's vertices and indices from a patch. Neighbouring patches that share an edge are
// cut alike along it. Normals, `uv` and `color` are blended, and `light_uv` too if the map
// `has_own_light`. It is an error if the map's patches come to more vertices than the limit.
bool cir_map_tessellate_patch(CirMapImport *map, const CirMapPatch *patch, CirMapSurface *surface);
