// nav/recast/tiles.h: puts tiles into a dtNavMesh so that nothing depends on when they were put.
//
// A tile's index is its place in the grid, and its salt comes from its version. Detour lists a
// polygon's links in the order that its neighbours came, so they are sorted after each change.
#pragma once

#include "nav/field.h"
#include "nav/nav.h"

enum {
    CIR_DETOUR_NODE_COUNT = 16384, // The most polygons that one search visits.
    CIR_DETOUR_MAX_CORNERS = 6,
};

typedef struct CirDetourShape {
    CirVec3 corners[CIR_DETOUR_MAX_CORNERS];
    bool is_wall[CIR_DETOUR_MAX_CORNERS]; // For the edge from each corner to the next.
    uint32_t count;                       // 2 for a link, or 0 if that is not joined.
    uint8_t area;
} CirDetourShape;

// NULL when memory runs out.
CirDetour *cir_detour_create(CirHeap *heap, const CirNavGrid *grid);

// Accepts NULL.
void cir_detour_destroy(CirHeap *heap, CirDetour *detour);

// Whether the bytes have the header and the size of that tile of a grid.
bool cir_detour_tile_fits(const CirNavGrid *grid, uint32_t index, CirNavBytes polygons);

// The memory that cir_detour_add_tile needs, which is Detour's until the tile is removed.
size_t cir_detour_tile_size(CirNavBytes polygons);

// The links of nav/recast/links.h must be out while either is called.
bool cir_detour_add_tile(CirDetour *detour, uint32_t index, uint64_t version, CirNavBytes polygons,
                         uint8_t *memory);
void cir_detour_remove_tile(CirDetour *detour, uint32_t index);

// Gives how many polygons a tile has. Their references count up from `first`.
uint32_t cir_detour_list_tile(const CirDetour *detour, uint32_t index, CirNavPolygon *first);

// The polygon must be valid.
CirDetourShape cir_detour_shape(const CirDetour *detour, CirNavPolygon polygon);
