#include "nav/recast/detour.hpp"

#include <cfloat>
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNode.h>

extern "C" {
#include "nav/recast/query.h"
#include "nav/recast/tiles.h"
}

namespace
{

class NearestSpot : public dtPolyQuery
{
  public:
    NearestSpot(const dtNavMeshQuery &query, const float *point) : query_(query), point_(point)
    {
    }

    void offer(dtPolyRef polygon)
    {
        CirVec3 position;
        query_.closestPointOnPoly(polygon, point_, position.raw, nullptr);
        const float distance = dtVdistSqr(position.raw, point_);
        if (distance < least_ || (distance == least_ && polygon < spot_.polygon)) {
            least_ = distance;
            spot_ = CirNavSpot{polygon, position};
        }
    }

    void process(const dtMeshTile *, dtPoly **, dtPolyRef *polygons, int count) override
    {
        for (int i = 0; i < count; i++) {
            offer(polygons[i]);
        }
    }

    CirNavSpot spot() const
    {
        return spot_;
    }

  private:
    const dtNavMeshQuery &query_;
    const float *point_;
    float least_ = FLT_MAX;
    CirNavSpot spot_{};
};

// Of those that the last search visited.
dtPolyRef nearest_ground(const dtNavMeshQuery &query, const float *goal)
{
    NearestSpot nearest(query, goal);
    const dtNodePool *nodes = query.getNodePool();
    for (int i = 1; i <= nodes->getNodeCount(); i++) {
        const dtPolyRef polygon = nodes->getNodeAtIdx(i)->id;
        if (query.getAttachedNavMesh()->getOffMeshConnectionByRef(polygon) == nullptr) {
            nearest.offer(polygon);
        }
    }
    return nearest.spot().polygon;
}

} // namespace

// Detour ends a failed search at the edge whose middle is nearest, which may be far from the best.
int cir_detour_search(dtNavMeshQuery &query, const dtQueryFilter &filter, CirNavSpot start,
                      CirNavSpot goal, dtPolyRef *corridor, int capacity)
{
    int length = 0;
    const dtStatus status = query.findPath(start.polygon, goal.polygon, start.position.raw,
                                           goal.position.raw, &filter, corridor, &length, capacity);

    int better_length = 0;
    if (dtStatusDetail(status, DT_PARTIAL_RESULT) &&
        dtStatusSucceed(query.getPathFromDijkstraSearch(nearest_ground(query, goal.position.raw),
                                                        corridor, &better_length, capacity))) {
        return better_length;
    }
    return length;
}

CirNavSpot cir_detour_nearest(const CirDetour *detour, const CirNavCosts *costs, CirVec3 point,
                              CirBounds box)
{
    float middle[3];
    float half[3];
    dtVlerp(middle, box.min.raw, box.max.raw, 0.5f);
    dtVsub(half, box.max.raw, middle);

    const dtQueryFilter filter = cir_detour_filter(costs);
    NearestSpot nearest(detour->query, point.raw);
    detour->query.queryPolygons(middle, half, &filter, &nearest);
    return nearest.spot();
}

CirVec3 cir_detour_nearest_on(const CirDetour *detour, CirNavPolygon polygon, CirVec3 point)
{
    CirVec3 nearest = point;
    detour->query.closestPointOnPoly(polygon, point.raw, nearest.raw, nullptr);
    return nearest;
}

uint32_t cir_detour_find_corridor(CirDetour *detour, const CirNavCosts *costs, CirNavSpot start,
                                  CirNavSpot goal, CirNavPolygon *corridor)
{
    return cir_detour_search(detour->query, cir_detour_filter(costs), start, goal, corridor,
                             CIR_DETOUR_NODE_COUNT);
}

uint32_t cir_detour_pull_string(const CirDetour *detour, const CirDetourString *string,
                                CirVec3 *points, CirNavPolygon *entered, uint32_t capacity)
{
    int count = 0;
    detour->query.findStraightPath(string->from.raw, string->to.raw, string->corridor,
                                   static_cast<int>(string->length), points->raw, nullptr, entered,
                                   &count, static_cast<int>(capacity),
                                   string->has_crossings ? DT_STRAIGHTPATH_ALL_CROSSINGS : 0);
    return count;
}

void cir_detour_link_ends(const CirDetour *detour, CirNavPolygon before, CirNavPolygon link,
                          CirVec3 *from, CirVec3 *to)
{
    detour->mesh.getOffMeshConnectionPolyEndPoints(before, link, from->raw, to->raw);
}

uint8_t cir_detour_area(const CirDetour *detour, CirNavPolygon polygon)
{
    unsigned char area = 0;
    detour->mesh.getPolyArea(polygon, &area);
    return area;
}

float cir_detour_relief(const CirDetour *detour, CirNavPolygon polygon)
{
    const dtMeshTile *tile = nullptr;
    const dtPoly *data = nullptr;
    if (dtStatusFailed(detour->mesh.getTileAndPolyByRef(polygon, &tile, &data))) {
        return 0;
    }

    const dtPolyDetail &detail = tile->detailMeshes[data - tile->polys];
    float lowest = FLT_MAX;
    float highest = -FLT_MAX;
    for (int i = 0; i < data->vertCount + detail.vertCount; i++) {
        const float y = i < data->vertCount
                            ? tile->verts[3 * data->verts[i] + 1]
                            : tile->detailVerts[3 * (detail.vertBase + i - data->vertCount) + 1];
        lowest = dtMin(lowest, y);
        highest = dtMax(highest, y);
    }
    return highest - lowest;
}

CirDetourRay cir_detour_cast_ray(const CirDetour *detour, const CirNavCosts *costs,
                                 CirNavSpot start, CirVec3 to, CirNavPolygon *corridor,
                                 uint32_t capacity)
{
    const dtQueryFilter filter = cir_detour_filter(costs);
    dtRaycastHit hit{};
    hit.path = corridor;
    hit.maxPath = static_cast<int>(capacity);
    detour->query.raycast(start.polygon, start.position.raw, to.raw, &filter, 0, &hit);

    CirDetourRay ray{hit.t, {}, static_cast<uint32_t>(hit.pathCount)};
    dtVcopy(ray.normal.raw, hit.hitNormal);
    return ray;
}

uint32_t cir_detour_flood(CirDetour *detour, const CirNavCosts *costs, CirNavSpot start,
                          float radius, CirNavPolygon *polygons)
{
    const dtQueryFilter filter = cir_detour_filter(costs);
    int count = 0;
    detour->query.findPolysAroundCircle(start.polygon, start.position.raw, radius, &filter,
                                        polygons, nullptr, nullptr, &count, CIR_DETOUR_NODE_COUNT);
    return count;
}
