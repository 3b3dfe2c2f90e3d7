// nav/recast/links.h: off-mesh links, kept in one tile of their own after those of the grid.
//
// Detour's own way keeps a link in the tile that it starts in. Then it reaches no farther than the
// next tile, and changing it rebuilds both. Here they are all taken out, and joined again in order.
#pragma once

#include "nav/nav.h"

typedef struct CirDetourLink {
    CirNavSpot ends[2];
    uint8_t area;
    uint16_t flags;
    bool is_one_way;
} CirDetourLink;

// The memory that cir_detour_add_links needs, which is Detour's until they are removed.
size_t cir_detour_links_size(uint32_t count);

// Adds links that are joined to nothing yet.
bool cir_detour_add_links(CirDetour *detour, uint64_t version, uint32_t count, uint8_t *memory);

// Does nothing unless the ends are on two polygons, and their tiles have room.
void cir_detour_join_link(CirDetour *detour, uint32_t index, const CirDetourLink *link);

// Does nothing if there are none.
void cir_detour_remove_links(CirDetour *detour);

// False for a polygon that is ground, or is not valid.
bool cir_detour_find_link(const CirDetour *detour, CirNavPolygon polygon, uint32_t *index);
