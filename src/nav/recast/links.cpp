#include "nav/recast/detour.hpp"

#include <cstring>
#include <recastnavigation/DetourCommon.h>

extern "C" {
#include "nav/recast/links.h"
#include "nav/recast/tiles.h"
}

namespace
{

// Outside the grid, and no tile's neighbour.
constexpr int tile_place = -4;

// Detour's mark for a link that leaves by no edge or side.
constexpr unsigned char none = 0xff;

uint32_t tile_index(const CirDetour *detour)
{
    return detour->mesh.getMaxTiles() - 1;
}

// Detour gives its tiles out as constant, and has no call that adds a link.
struct Polygon {
    dtMeshTile *tile;
    dtPoly *data;
};

Polygon open_polygon(const CirDetour *detour, dtPolyRef reference)
{
    const dtMeshTile *tile = nullptr;
    const dtPoly *data = nullptr;
    detour->mesh.getTileAndPolyByRefUnsafe(reference, &tile, &data);
    return {const_cast<dtMeshTile *>(tile), const_cast<dtPoly *>(data)};
}

bool has_room(Polygon polygon)
{
    const unsigned first = polygon.tile->linksFreeList;
    return first != DT_NULL_LINK && polygon.tile->links[first].next != DT_NULL_LINK;
}

void connect(Polygon from, dtPolyRef to, unsigned char edge)
{
    const unsigned index = from.tile->linksFreeList;
    from.tile->linksFreeList = from.tile->links[index].next;
    from.tile->links[index] = dtLink{to, from.data->firstLink, edge, none, 0, 0};
    from.data->firstLink = index;
}

// Those that `connect` gave it are at the front of its list.
void disconnect(Polygon ground)
{
    dtLink *links = ground.tile->links;
    while (ground.data->firstLink != DT_NULL_LINK && links[ground.data->firstLink].edge == none) {
        const unsigned index = ground.data->firstLink;
        ground.data->firstLink = links[index].next;
        links[index].next = ground.tile->linksFreeList;
        ground.tile->linksFreeList = index;
    }
}

} // namespace

size_t cir_detour_links_size(uint32_t count)
{
    const size_t each = 6 * sizeof(float) + sizeof(dtPoly) + 2 * sizeof(dtLink);
    return sizeof(dtMeshHeader) + count * (each + sizeof(dtOffMeshConnection));
}

bool cir_detour_add_links(CirDetour *detour, uint64_t version, uint32_t count, uint8_t *memory)
{
    const size_t size = cir_detour_links_size(count);
    memset(memory, 0, size);

    auto *header = reinterpret_cast<dtMeshHeader *>(memory);
    header->magic = DT_NAVMESH_MAGIC;
    header->version = DT_NAVMESH_VERSION;
    header->x = tile_place;
    header->y = tile_place;
    header->polyCount = static_cast<int>(count);
    header->vertCount = 2 * header->polyCount;
    header->maxLinkCount = 2 * header->polyCount;

    const dtTileRef reference =
        cir_detour_tile_reference(detour->mesh, tile_index(detour), version);
    if (dtStatusFailed(
            detour->mesh.addTile(memory, static_cast<int>(size), 0, reference, nullptr))) {
        return false;
    }

    // They are shown to Detour only now, or it would have looked for their ends in this tile.
    const dtMeshTile *tile = cir_detour_tile(detour, tile_index(detour));
    header->offMeshConCount = header->polyCount;
    for (uint32_t i = 0; i < count; i++) {
        dtPoly &polygon = tile->polys[i];
        polygon.setType(DT_POLYTYPE_OFFMESH_CONNECTION);
        polygon.vertCount = 2;
        polygon.verts[0] = 2 * i;
        polygon.verts[1] = 2 * i + 1;
        tile->offMeshCons[i].poly = i;
        tile->offMeshCons[i].userId = i;
    }
    return true;
}

void cir_detour_join_link(CirDetour *detour, uint32_t index, const CirDetourLink *link)
{
    const dtPolyRef start = link->ends[0].polygon;
    const dtPolyRef end = link->ends[1].polygon;
    if (start == 0 || end == 0 || start == end || !has_room(open_polygon(detour, start)) ||
        !has_room(open_polygon(detour, end))) {
        return;
    }

    const dtMeshTile *tile = cir_detour_tile(detour, tile_index(detour));
    const dtPolyRef reference = detour->mesh.getPolyRefBase(tile) + index;
    const Polygon polygon = open_polygon(detour, reference);
    polygon.data->setArea(link->area);
    polygon.data->flags = link->flags;

    dtOffMeshConnection &connection = tile->offMeshCons[index];
    connection.flags = link->is_one_way ? 0 : DT_OFFMESH_CON_BIDIR;
    for (unsigned char side = 0; side < 2; side++) {
        const CirNavSpot &spot = link->ends[side];
        dtVcopy(&connection.pos[size_t{3} * side], spot.position.raw);
        dtVcopy(&tile->verts[size_t{3} * polygon.data->verts[side]], spot.position.raw);
        connect(polygon, spot.polygon, side);
        if (side == 0 || !link->is_one_way) {
            connect(open_polygon(detour, spot.polygon), reference, none);
        }
    }
}

void cir_detour_remove_links(CirDetour *detour)
{
    const dtMeshTile *tile = cir_detour_tile(detour, tile_index(detour));
    for (int i = 0; tile->header != nullptr && i < tile->header->polyCount; i++) {
        for (unsigned at = tile->polys[i].firstLink; at != DT_NULL_LINK;
             at = tile->links[at].next) {
            disconnect(open_polygon(detour, tile->links[at].ref));
        }
    }
    cir_detour_remove_tile(detour, tile_index(detour));
}

bool cir_detour_find_link(const CirDetour *detour, CirNavPolygon polygon, uint32_t *index)
{
    *index = detour->mesh.decodePolyIdPoly(polygon);
    return detour->mesh.isValidPolyRef(polygon) &&
           detour->mesh.decodePolyIdTile(polygon) == tile_index(detour);
}
