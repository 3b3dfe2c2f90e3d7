// nav/recast/build.h: Recast's two halves: from triangles to voxels, and from voxels to polygons.
//
// All that they allocate, results included, is in `arena`. Threads: any.
#pragma once

#include "nav/field.h"

// The part of one collider that touches a tile.
typedef struct CirRecastPiece {
    const CirVec3 *corners; // Three for each triangle, counter-clockwise from outside.
    uint32_t triangle_count;
    bool is_convex; // It is filled, so that no ground is found inside it.
} CirRecastPiece;

// False when memory runs out.
bool cir_recast_build_field(CirArena *arena, const CirNavGrid *grid, uint32_t tile,
                            const CirRecastPiece *pieces, uint32_t piece_count, CirNavField *field);

// `flags` has those of each area. The result may be empty. False if it would have more than the
// grid's limit of polygons, or if memory runs out.
bool cir_recast_build_polygons(CirArena *arena, const CirNavGrid *grid, uint32_t tile,
                               const CirNavField *field, const uint16_t *flags,
                               CirNavBytes *polygons);
