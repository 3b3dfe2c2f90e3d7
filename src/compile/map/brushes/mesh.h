// compile/map/brushes/mesh.h: joins loose faces into triangles that meet without cracks.
#pragma once

#include "compile/map/brushes/polyhedron.h"

// In map units: how far apart different cuts may leave one point.
#define CIR_SAME_POINT (10 * CIR_ON_PLANE)

// In map units. Corners this near are one, and a corner this near to an edge is on it.
#define CIR_WELD_DISTANCE 0.025

// A convex polygon. Some of its corners may lie along its edges.
typedef struct CirFacePolygon {
    const CirFace *face;    // One of those that it was made from.
    CirIndexList corners;   // Indices of points. Empty if nothing is left of it.
    CirIndexList triangles; // Indices of corners, three each.
} CirFacePolygon;

typedef struct CirFaceMesh {
    CIR_ARRAY(CirPoint) points;
    CirFacePolygon *polygons; // One for each face.
    uint32_t polygon_count;
    uint32_t *merged_into; // For each face, the polygon that now covers it.
} CirFaceMesh;

// Runs the steps below, each of which does nothing once memory has run out. False if it has.
bool cir_face_mesh_build(CirWorkspace *work, const CirFaceList *faces, CirFaceMesh *mesh);

// weld.c: makes one point of the corners that are within `tolerance`.
void cir_face_mesh_weld(CirWorkspace *work, CirFaceMesh *mesh, double tolerance);

// merge.c: joins neighbours that look alike, where the result is convex.
void cir_face_mesh_merge(CirWorkspace *work, CirFaceMesh *mesh);

// mend.c: adds to each edge the corners of other polygons that lie on it.
void cir_face_mesh_mend(CirWorkspace *work, CirFaceMesh *mesh, double tolerance);

// triangulate.c
void cir_face_mesh_triangulate(CirWorkspace *work, CirFaceMesh *mesh);

// surfaces.c: fills in a textured surface for each polygon, in the job's arena.
bool cir_face_mesh_surfaces(CirWorkspace *work, CirCompileJob *job, const CirFaceMesh *mesh,
                            CirMapSurface *surfaces);

// The point of a corner, counted round and round.
static inline uint32_t cir_polygon_corner(const CirFacePolygon *polygon, uint32_t index)
{
    return polygon->corners.items[index % polygon->corners.count];
}
