// compile/map/source/projection.h: a face's plane, and each editor's way of placing its texture.
//
// These fill a side's axes in texels, but for a brush primitive's, which are in whole images.
#pragma once

#include "compile/map/source/file.h"

// No map reaches this far, and the sums on a coordinate that did would lose whole units.
#define CIR_MAP_FARTHEST 1e7

// The three points of a face. They are clockwise from outside.
typedef struct CirMapFacePoints {
    double points[3][3];
} CirMapFacePoints;

// All zero if they are in a line, or out of reach.
CirMapPlane cir_map_plane_through(const CirMapFacePoints *face);

// Quake's: along the nearest of the world's axes. The numbers are the two offsets, the turn in
// degrees, and the two scales. It needs the side's plane, as the last does.
void cir_map_project_standard(CirMapSide *side, const double numbers[5]);

// Valve's: the side has its axes and offsets as they are written, which this scales.
void cir_map_project_valve(CirMapSide *side, const double scales[2]);

// QuArK's: the points are three corners of 128 texels. `mark` is 1 or 2, for their order.
void cir_map_project_quark(CirMapSide *side, const CirMapFacePoints *face, uint32_t mark);

// Radiant's: two rows of a matrix, over axes that follow from the plane alone.
void cir_map_project_primitive(CirMapSide *side, const double u_row[3], const double v_row[3]);
