#include "nav/recast/detour.hpp"

extern "C" {
#include "base/name.h"
#include "digest.h"
}

static uint64_t add_polygon(uint64_t hash, const dtMeshTile *tile, const dtPoly &polygon)
{
    const unsigned traits[] = {polygon.flags, polygon.areaAndtype};
    hash = cir_hash_more(hash, traits, sizeof traits);
    for (unsigned at = polygon.firstLink; at != DT_NULL_LINK; at = tile->links[at].next) {
        const dtLink &link = tile->links[at];
        const unsigned parts[] = {link.ref, link.edge, link.side, link.bmin, link.bmax};
        hash = cir_hash_more(hash, parts, sizeof parts);
    }
    return hash;
}

uint64_t digest_of(const CirDetour *detour)
{
    uint64_t hash = 0;
    for (int i = 0; i < detour->mesh.getMaxTiles(); i++) {
        const dtMeshTile *tile = cir_detour_tile(detour, i);
        if (tile->header == nullptr) {
            continue;
        }

        const dtTileRef reference = detour->mesh.getTileRef(tile);
        hash = cir_hash_more(hash, &reference, sizeof reference);
        hash = cir_hash_more(hash, tile->verts, 3 * sizeof(float) * tile->header->vertCount);
        for (int j = 0; j < tile->header->polyCount; j++) {
            hash = add_polygon(hash, tile, tile->polys[j]);
        }
    }
    return hash;
}

bool is_valid_polygon(const CirDetour *detour, CirNavPolygon polygon)
{
    return detour->mesh.isValidPolyRef(polygon);
}
