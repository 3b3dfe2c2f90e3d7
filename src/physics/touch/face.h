// physics/touch/face.h: the flat parts by which convex shapes rest on each other.
#pragma once

#include "physics/geometry/figure.h"

enum {
    CIR_FACE_CORNERS = 16
};

// A polygon, the straight line along a round side, or for a ball one point.
typedef struct CirFace {
    uint32_t count;
    CirPoint corners[2 * CIR_FACE_CORNERS]; // In order. Clipping adds one for each edge at most.
    CirPoint normal;                        // Of a polygon, out of its shape. Otherwise zero.
} CirFace;

// Finds the face of a convex figure that best looks along a direction of length 1.
void cir_figure_face(const CirFigure *figure, CirPoint direction, CirFace *face);

// The same for a triangle, which has a face on each side.
void cir_triangle_face(const CirPoint corners[3], CirPoint direction, CirFace *face);

// Cuts away what does not lie over a polygon, seen along `direction`; or, if `over` is a line, what
// lies beyond its ends.
void cir_face_clip(CirFace *face, const CirFace *over, CirPoint direction);
