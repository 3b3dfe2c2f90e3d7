// compile/map/brushes/polyhedron.h: a brush as the convex shape that its planes enclose.
#pragma once

#include "compile/map/brushes/winding.h"
#include "compile/map/source/file.h"

// In map units. A side whose corners are all this near to a neighbour's plane was meant to be on
// it.
#define CIR_SNAP_DISTANCE 0.01

enum {
    CIR_MAX_BRUSH_SIDES = 1024
};

// A side of a brush, or a piece of one.
typedef struct CirFace {
    CirMapPlane plane;
    CirWinding winding;
    const CirMapBrush *brush; // Both are NULL for a face of a CirMapSolid.
    const CirMapSide *side;
} CirFace;

typedef CIR_ARRAY(CirFace) CirFaceList;

typedef struct CirPolyhedron {
    CirFace *faces;
    uint32_t face_count;
    CirExtent extent;
    const CirMapBrush *brush;
} CirPolyhedron;

// They keep the order of the file.
typedef struct CirPolyhedra {
    CIR_ARRAY(CirPolyhedron) shapes;
    CirExtentTree tree;
} CirPolyhedra;

typedef enum CirShapeFault {
    CIR_SHAPE_SOUND,
    CIR_SHAPE_OPEN, // Or out of reach.
    CIR_SHAPE_FLAT, // Or inside out.
    CIR_SHAPE_TOO_MANY_SIDES,
} CirShapeFault;

// Given faces that have planes, finds their windings and the extent, and removes the faces that
// bound nothing. Of two on one plane, the first stays.
CirShapeFault cir_polyhedron_close(CirPolyhedron *shape, CirWorkspace *kept, CirWorkspace *passing);

// A shape that holds the point and that `counts` accepts, or NULL.
const CirPolyhedron *cir_polyhedra_find(CirWorkspace *work, const CirPolyhedra *all, CirPoint point,
                                        bool (*counts)(const CirMapBrush *brush));

// Does cir_polyhedron_close for all the shapes and removes the faulty ones. Gives a fault for each
// that there was, or NULL if memory ran out.
const CirShapeFault *cir_polyhedra_close(CirWorkspace *work, CirPolyhedra *all);

// snap.c: moves faces that nearly share a plane onto the same one, and fills in the tree.
bool cir_polyhedra_snap(CirWorkspace *work, CirPolyhedra *all);

// check.c: the shapes of a set's brushes, with a warning for each brush or side that makes none.
bool cir_polyhedra_of_brushes(CirWorkspace *work, CirCompileJob *job, const CirMapBrushSet *set,
                              CirPolyhedra *all);
