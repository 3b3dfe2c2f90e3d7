// compile/map/brushes/division.h: the world's tree, and which of its leaves each surface is in.
#pragma once

#include "compile/map/brushes/tree.h"

typedef struct CirDivision {
    CirTree tree;   // With no nodes if the map is not divided.
    bool is_filled; // Only the inside is passable.
} CirDivision;

// `extent` holds the patches. False if memory ran out.
bool cir_division_build(CirWorkspace *work, CirMapImport *map, const CirPolyhedra *all,
                        CirExtent extent, CirDivision *division);

// marks.c

// Removes the faces that only a filled outside sees. Gives the passable leaves of each that stays,
// or NULL if memory ran out.
CirIndexList *cir_division_place_faces(CirWorkspace *work, const CirDivision *division,
                                       CirFaceList *faces);

// The passable leaves that a surface's triangles touch.
CirIndexList cir_division_place_surface(CirWorkspace *work, const CirDivision *division,
                                        const CirMapSurface *surface);

// Lists a surface in those leaves. Mark the surfaces in order.
void cir_division_mark(CirWorkspace *work, CirDivision *division, const CirIndexList *leaves,
                       uint32_t surface);
