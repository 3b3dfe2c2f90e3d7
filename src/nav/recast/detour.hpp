// nav/recast/detour.hpp: Detour's own objects, for the other shims in this folder.
//
//     CirRecastMemory memory(heap);
//     const dtQueryFilter filter = cir_detour_filter(costs);
//     detour->query.findPath(start, end, from, to, &filter, path, &count, capacity);
//
// Scripts share the query, so a sliced search must end within the call that began it.
#pragma once

#include <cglm/types.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshQuery.h>

extern "C" {
#include "base/arena.h"
#include "nav/nav.h"
}

struct CirDetour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
};

// While one of these lives, what Recast and Detour allocate on this thread comes from its heap or
// arena. Freeing needs none.
class CirRecastMemory
{
  public:
    explicit CirRecastMemory(CirHeap *heap);
    explicit CirRecastMemory(CirArena *arena);
    ~CirRecastMemory();
    CirRecastMemory(const CirRecastMemory &) = delete;
    CirRecastMemory &operator=(const CirRecastMemory &) = delete;

    static void *allocate(size_t size);

  private:
    CirRecastMemory(CirHeap *heap, CirArena *arena);

    CirHeap *heap_;
    CirArena *arena_;
    CirRecastMemory *outer_;
};

inline dtQueryFilter cir_detour_filter(const CirNavCosts *costs)
{
    dtQueryFilter filter;
    for (int area = 0; area < CIR_NAV_AREA_COUNT; area++) {
        filter.setAreaCost(area, costs->by_area[area]);
    }
    filter.setExcludeFlags(costs->avoided_flags);
    return filter;
}

// As findPath, and gives the corridor's length. One that fails ends on the nearest polygon.
int cir_detour_search(dtNavMeshQuery &query, const dtQueryFilter &filter, CirNavSpot start,
                      CirNavSpot goal, dtPolyRef *corridor, int capacity);

inline const dtMeshTile *cir_detour_tile(const CirDetour *detour, uint32_t index)
{
    return detour->mesh.getTile(static_cast<int>(index));
}

// The reference that one version of a tile always has.
dtTileRef cir_detour_tile_reference(const dtNavMesh &mesh, uint32_t index, uint64_t version);
