// compile/physics/cook.h: makes colliders' shapes from models and images.
#pragma once

#include "base/array.h"
#include "compile/job.h"
#include "physics/cooked/data.h"

extern const CirCompiler cir_convex_compiler;
extern const CirCompiler cir_triangles_compiler;
extern const CirCompiler cir_heights_compiler;

// The steps. Each reports what is wrong with the job's file, and gives false.

// Three corners for each triangle. The job's heap owns them.
typedef CIR_ARRAY(CirVec3) CirCorners;

// source.c: the triangles of a model's `colliders`, or else all that it draws.
bool cir_cook_read_model(CirCompileJob *job, CirCorners *corners);

// mesh.c: refuses corners that no arithmetic could be done on.
bool cir_cook_check_corners(CirCompileJob *job, const CirCorners *corners);

// mesh.c: joins the corners that are in one place, and finds each triangle's neighbours.
bool cir_cook_mesh(CirCompileJob *job, const CirCorners *corners, CirCooked *cooked);

// mesh.c: the same, with a CirTriangleRole for each triangle.
bool cir_cook_skin(CirCompileJob *job, const CirCorners *corners, const uint8_t *roles,
                   CirCooked *cooked);

// tree.c: sorts a cooked shape's triangles into a tree.
bool cir_cook_tree(CirCompileJob *job, CirCookedTriangle *triangles, CirCooked *cooked);

// hull.c: replaces the triangles from the corner `first` on with those of their hull.
bool cir_cook_wrap(CirCompileJob *job, CirCorners *corners, uint32_t first);
bool cir_cook_hull(CirCompileJob *job, CirCorners *corners, CirCooked *cooked);

// heights.c: the first reads the grid from any file. The second adds the tree, for the job's own.
bool cir_cook_read_heights(CirCompileJob *job, const char *path, CirCooked *cooked);
bool cir_cook_heights(CirCompileJob *job, CirCooked *cooked);

#define cir_cook_fail(job, code, ...)                                                              \
    cir_report((job)->diagnostics, code, CIR_IN_FILE((job)->path), __VA_ARGS__)
