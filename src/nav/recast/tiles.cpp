#include "nav/recast/detour.hpp"

#include <cstring>
#include <new>
#include <recastnavigation/DetourCommon.h>

extern "C" {
#include "nav/recast/tiles.h"
}

static_assert(sizeof(CirNavPolygon) == sizeof(dtPolyRef) && CIR_NAV_AREA_COUNT == DT_MAX_AREAS);
static_assert(CIR_DETOUR_MAX_CORNERS == DT_VERTS_PER_POLYGON);

namespace
{

// Room in each tile for the ends of off-mesh links, over what its walls leave unused.
constexpr int spare_link_count = 64;

const dtMeshHeader *header_of(CirNavBytes polygons)
{
    return reinterpret_cast<const dtMeshHeader *>(polygons.bytes);
}

// Every item's size is a multiple of 4, so a tile's arrays have no gaps between them.
size_t size_up_to_links(const dtMeshHeader *header)
{
    return sizeof(dtMeshHeader) + 3 * sizeof(float) * header->vertCount +
           sizeof(dtPoly) * header->polyCount;
}

size_t size_from_links(const dtMeshHeader *header)
{
    return sizeof(dtLink) * header->maxLinkCount + sizeof(dtPolyDetail) * header->detailMeshCount +
           3 * sizeof(float) * header->detailVertCount + size_t{4} * header->detailTriCount +
           sizeof(dtBVNode) * header->bvNodeCount;
}

bool comes_before(const dtLink &a, const dtLink &b)
{
    return a.edge != b.edge ? a.edge < b.edge : a.ref < b.ref;
}

void sort_links(const dtMeshTile *tile, dtPoly *polygon)
{
    unsigned unsorted = polygon->firstLink;
    polygon->firstLink = DT_NULL_LINK;
    while (unsorted != DT_NULL_LINK) {
        const unsigned index = unsorted;
        dtLink &link = tile->links[index];
        unsorted = link.next;

        unsigned *place = &polygon->firstLink;
        while (*place != DT_NULL_LINK && comes_before(tile->links[*place], link)) {
            place = &tile->links[*place].next;
        }
        link.next = *place;
        *place = index;
    }
}

void sort_links_around(const dtNavMesh &mesh, int column, int row)
{
    static const int steps[][2] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (const auto &step : steps) {
        const dtMeshTile *tile = mesh.getTileAt(column + step[0], row + step[1], 0);
        for (int i = 0; tile != nullptr && i < tile->header->polyCount; i++) {
            sort_links(tile, &tile->polys[i]);
        }
    }
}

} // namespace

dtTileRef cir_detour_tile_reference(const dtNavMesh &mesh, uint32_t index, uint64_t version)
{
    const unsigned highest_salt = mesh.decodePolyIdSalt(~dtPolyRef{0});
    return mesh.encodePolyId(1 + version % highest_salt, index, 0);
}

CirDetour *cir_detour_create(CirHeap *heap, const CirNavGrid *grid)
{
    void *block = cir_heap_allocate(heap, sizeof(CirDetour));
    if (block == nullptr) {
        return nullptr;
    }

    dtNavMeshParams shape{};
    dtVcopy(shape.orig, grid->bounds.min.raw);
    shape.tileWidth = grid->tile_size;
    shape.tileHeight = grid->tile_size;
    shape.maxTiles = static_cast<int>(grid->tile_count) + 1;
    shape.maxPolys = static_cast<int>(grid->polygon_limit);

    const CirRecastMemory memory(heap);
    CirDetour *detour = new (block) CirDetour;
    if (dtStatusFailed(detour->mesh.init(&shape)) ||
        dtStatusFailed(detour->query.init(&detour->mesh, CIR_DETOUR_NODE_COUNT))) {
        cir_detour_destroy(heap, detour);
        return nullptr;
    }
    return detour;
}

void cir_detour_destroy(CirHeap *heap, CirDetour *detour)
{
    if (detour != nullptr) {
        detour->~CirDetour();
        cir_heap_free(heap, detour);
    }
}

bool cir_detour_tile_fits(const CirNavGrid *grid, uint32_t index, CirNavBytes polygons)
{
    const dtMeshHeader *header = header_of(polygons);
    return polygons.size >= sizeof *header && header->magic == DT_NAVMESH_MAGIC &&
           header->version == DT_NAVMESH_VERSION && header->offMeshConCount == 0 &&
           static_cast<uint32_t>(header->x) == index % grid->columns &&
           static_cast<uint32_t>(header->y) == index / grid->columns &&
           static_cast<uint32_t>(header->polyCount) <= grid->polygon_limit &&
           size_up_to_links(header) + size_from_links(header) == polygons.size;
}

size_t cir_detour_tile_size(CirNavBytes polygons)
{
    return polygons.size + spare_link_count * sizeof(dtLink);
}

bool cir_detour_add_tile(CirDetour *detour, uint32_t index, uint64_t version, CirNavBytes polygons,
                         uint8_t *memory)
{
    const size_t front = size_up_to_links(header_of(polygons));
    const size_t spare = spare_link_count * sizeof(dtLink);
    memcpy(memory, polygons.bytes, front);
    memset(memory + front, 0, spare);
    memcpy(memory + front + spare, polygons.bytes + front, polygons.size - front);

    auto *header = reinterpret_cast<dtMeshHeader *>(memory);
    header->maxLinkCount += spare_link_count;

    const dtTileRef reference = cir_detour_tile_reference(detour->mesh, index, version);
    const int size = static_cast<int>(cir_detour_tile_size(polygons));
    if (dtStatusFailed(detour->mesh.addTile(memory, size, 0, reference, nullptr))) {
        return false;
    }
    sort_links_around(detour->mesh, header->x, header->y);
    return true;
}

void cir_detour_remove_tile(CirDetour *detour, uint32_t index)
{
    const dtMeshTile *tile = cir_detour_tile(detour, index);
    if (tile->header != nullptr) {
        detour->mesh.removeTile(detour->mesh.getTileRef(tile), nullptr, nullptr);
    }
}

uint32_t cir_detour_list_tile(const CirDetour *detour, uint32_t index, CirNavPolygon *first)
{
    const dtMeshTile *tile = cir_detour_tile(detour, index);
    *first = detour->mesh.getPolyRefBase(tile);
    return tile->header == nullptr ? 0 : tile->header->polyCount;
}

CirDetourShape cir_detour_shape(const CirDetour *detour, CirNavPolygon polygon)
{
    const dtMeshTile *tile = nullptr;
    const dtPoly *data = nullptr;
    detour->mesh.getTileAndPolyByRefUnsafe(polygon, &tile, &data);

    CirDetourShape shape{};
    shape.area = data->getArea();
    const bool is_loose = data->getType() != DT_POLYTYPE_GROUND && data->firstLink == DT_NULL_LINK;
    shape.count = is_loose ? 0 : data->vertCount;
    for (uint32_t i = 0; i < shape.count; i++) {
        dtVcopy(shape.corners[i].raw, &tile->verts[size_t{3} * data->verts[i]]);
        shape.is_wall[i] = true;
    }
    for (unsigned i = data->firstLink; i != DT_NULL_LINK; i = tile->links[i].next) {
        if (tile->links[i].edge < shape.count) {
            shape.is_wall[tile->links[i].edge] = false;
        }
    }
    return shape;
}
