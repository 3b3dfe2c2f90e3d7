#include "nav/recast/detour.hpp"

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNode.h>
#include <recastnavigation/DetourObstacleAvoidance.h>
#include <recastnavigation/DetourPathCorridor.h>

#include <algorithm>
#include <cmath>
#include <new>

extern "C" {
#include "nav/recast/pilot.h"
}

struct CirPilot {
    dtNavMeshQuery query; // For local searches only, which use its small pool of nodes.
    dtQueryFilter filter;
    dtPathCorridor corridor;
    dtObstacleAvoidanceQuery avoidance;
    CirDetour *detour;
};

namespace
{

constexpr int query_nodes = 16;

// A search leaves room in the corridor for the polygons that a detour adds.
constexpr int most_searched = CIR_CORRIDOR_CAPACITY - 32;

// One move adds at most 16 polygons, and setCorridor wants room to spare.
constexpr int scratch_capacity = CIR_CORRIDOR_CAPACITY + 17;

void load(CirPilot *pilot, const CirCorridor *corridor)
{
    pilot->corridor.reset(corridor->polygons[0], corridor->position.raw);
    pilot->corridor.setCorridor(corridor->end.raw, corridor->polygons, (int)corridor->count);
}

void store(const CirPilot *pilot, CirCorridor *corridor)
{
    dtVcopy(corridor->position.raw, pilot->corridor.getPos());
    dtVcopy(corridor->end.raw, pilot->corridor.getTarget());
    corridor->count = std::min<uint32_t>(pilot->corridor.getPathCount(), CIR_CORRIDOR_CAPACITY);
    std::copy_n(pilot->corridor.getPath(), corridor->count, corridor->polygons);
}

float cost_of(const CirPilot *pilot, dtPolyRef polygon)
{
    unsigned char area = 0;
    pilot->detour->mesh.getPolyArea(polygon, &area);
    return pilot->filter.getAreaCost(area);
}

// Whether a ray's polygons cost no more than the cheapest of the corridor's that they pass by.
bool is_cheap(const CirPilot *pilot, const CirCorridor *corridor, const dtPolyRef *ray, int count)
{
    float highest = 0;
    for (int i = 0; i < count; i++) {
        highest = std::max(highest, cost_of(pilot, ray[i]));
    }
    for (uint32_t i = 0; i < corridor->count; i++) {
        if (cost_of(pilot, corridor->polygons[i]) < highest) {
            return false;
        }
        if (corridor->polygons[i] == ray[count - 1]) {
            break;
        }
    }
    return true;
}

// The nearest walls so far, in order.
struct NearWalls {
    CirWall *walls;
    float distances[CIR_MOST_WALLS];
    uint32_t count;
};

void offer_wall(NearWalls *near, const float *ends, float distance)
{
    if (near->count == CIR_MOST_WALLS && distance >= near->distances[CIR_MOST_WALLS - 1]) {
        return;
    }

    near->count = std::min<uint32_t>(near->count + 1, CIR_MOST_WALLS);
    uint32_t place = near->count - 1;
    for (; place > 0 && near->distances[place - 1] > distance; place--) {
        near->distances[place] = near->distances[place - 1];
        near->walls[place] = near->walls[place - 1];
    }
    near->distances[place] = distance;
    near->walls[place] = CirWall{{{ends[0], ends[2]}}, {{ends[3], ends[5]}}};
}

CirVec3 lift(CirVec2 flat)
{
    return CirVec3{{flat.x, 0, flat.y}};
}

} // namespace

CirPilot *cir_pilot_create(CirHeap *heap)
{
    void *memory = cir_heap_allocate(heap, sizeof(CirPilot));
    if (memory == nullptr) {
        return nullptr;
    }

    const CirRecastMemory scope(heap);
    CirPilot *pilot = new (memory) CirPilot();
    if (dtStatusFailed(pilot->query.init(nullptr, query_nodes)) ||
        !pilot->corridor.init(scratch_capacity) ||
        !pilot->avoidance.init(CIR_MOST_NEIGHBORS, CIR_MOST_WALLS)) {
        cir_pilot_destroy(pilot, heap);
        return nullptr;
    }
    return pilot;
}

void cir_pilot_destroy(CirPilot *pilot, CirHeap *heap)
{
    if (pilot != nullptr) {
        pilot->~CirPilot();
        cir_heap_free(heap, pilot);
    }
}

void cir_pilot_use(CirPilot *pilot, CirDetour *detour, const CirNavCosts *costs)
{
    // The pools are large enough already, so this allocates nothing and cannot fail.
    pilot->query.init(&detour->mesh, query_nodes);
    pilot->filter = cir_detour_filter(costs);
    pilot->detour = detour;
}

CirSearch cir_pilot_search(CirPilot *pilot, CirCorridor *corridor, CirNavSpot goal)
{
    dtNavMeshQuery &query = pilot->detour->query;
    const CirNavSpot start = {corridor->polygons[0], corridor->position};
    const int count =
        cir_detour_search(query, pilot->filter, start, goal, corridor->polygons, most_searched);
    corridor->count = std::max(count, 1);

    const dtPolyRef last = corridor->polygons[corridor->count - 1];
    corridor->end = cir_pilot_clamp(pilot, last, goal.position);

    // With no search to make, the nodes are still those of an earlier one.
    if (count == 0 || start.polygon == goal.polygon) {
        return CirSearch{0, count > 0, false};
    }

    const dtNodePool *nodes = query.getNodePool();
    const bool has_given_up = nodes->getNodeCount() == nodes->getMaxNodes() && count > 1;
    CirSearch search = {};
    search.work = nodes->getNodeCount();
    search.has_reached = has_given_up || query.isInClosedList(goal.polygon);
    search.is_unfinished = last != goal.polygon && (has_given_up || count == most_searched);
    return search;
}

uint32_t cir_pilot_count_valid(const CirPilot *pilot, const CirCorridor *corridor, uint32_t count)
{
    uint32_t valid = 0;
    while (valid < count &&
           pilot->query.isValidPolyRef(corridor->polygons[valid], &pilot->filter)) {
        valid++;
    }
    return valid;
}

CirVec3 cir_pilot_clamp(const CirPilot *pilot, CirNavPolygon polygon, CirVec3 point)
{
    CirVec3 nearest = point;
    pilot->query.closestPointOnPoly(polygon, point.raw, nearest.raw, nullptr);
    return nearest;
}

void cir_pilot_move(CirPilot *pilot, CirCorridor *corridor, CirVec3 toward)
{
    load(pilot, corridor);
    if (pilot->corridor.movePosition(toward.raw, &pilot->query, &pilot->filter)) {
        store(pilot, corridor);
    }
}

void cir_pilot_move_end(CirPilot *pilot, CirCorridor *corridor, CirVec3 toward)
{
    load(pilot, corridor);
    if (pilot->corridor.moveTargetPosition(toward.raw, &pilot->query, &pilot->filter)) {
        store(pilot, corridor);
        corridor->end =
            cir_pilot_clamp(pilot, corridor->polygons[corridor->count - 1], corridor->end);
    }
}

uint32_t cir_pilot_corners(CirPilot *pilot, const CirCorridor *corridor, CirCorner *corners,
                           uint32_t capacity)
{
    // Detour would pass over a link whose start is exactly where the corridor's is.
    float link_end[3];
    if (corridor->count > 1 &&
        dtStatusSucceed(pilot->detour->mesh.getOffMeshConnectionPolyEndPoints(
            corridor->polygons[0], corridor->polygons[1], corners[0].position.raw, link_end))) {
        corners[0].link = corridor->polygons[1];
        corners[0].is_end = false;
        return 1;
    }

    // Detour starts with the position itself, and then drops it.
    float points[3 * (CIR_MOST_CORNERS + 1)];
    unsigned char flags[CIR_MOST_CORNERS + 1];
    dtPolyRef polygons[CIR_MOST_CORNERS + 1];
    load(pilot, corridor);
    const int found = pilot->corridor.findCorners(points, flags, polygons, (int)capacity + 1,
                                                  &pilot->query, &pilot->filter);

    const uint32_t count = std::min<uint32_t>(found, capacity);
    for (uint32_t i = 0; i < count; i++) {
        dtVcopy(corners[i].position.raw, &points[3 * i]);
        corners[i].link = (flags[i] & DT_STRAIGHTPATH_OFFMESH_CONNECTION) != 0 ? polygons[i] : 0;
        corners[i].is_end = (flags[i] & DT_STRAIGHTPATH_END) != 0;
    }
    return count;
}

float cir_pilot_length(const CirPilot *pilot, const CirCorridor *corridor)
{
    constexpr int capacity = 2 * CIR_CORRIDOR_CAPACITY;
    float points[3 * capacity];
    int count = 0;
    pilot->query.findStraightPath(corridor->position.raw, corridor->end.raw, corridor->polygons,
                                  (int)corridor->count, points, nullptr, nullptr, &count, capacity);

    float length = 0;
    for (int i = 1; i < count; i++) {
        length += dtVdist(&points[3 * (i - 1)], &points[3 * i]);
    }
    return length;
}

// dtPathCorridor has this too, but would cut across the areas that a search has gone round.
bool cir_pilot_shorten(CirPilot *pilot, CirCorridor *corridor, CirVec3 toward)
{
    constexpr int capacity = 32;
    dtPolyRef ray[capacity];
    int count = 0;
    float share = 0;
    float normal[3];
    pilot->query.raycast(corridor->polygons[0], corridor->position.raw, toward.raw, &pilot->filter,
                         &share, normal, ray, &count, capacity);

    if (count < 2 || share < 0.99f || !is_cheap(pilot, corridor, ray, count)) {
        return false;
    }
    corridor->count = dtMergeCorridorStartShortcut(corridor->polygons, (int)corridor->count,
                                                   CIR_CORRIDOR_CAPACITY, ray, count);
    return true;
}

bool cir_pilot_cross(CirPilot *pilot, CirCorridor *corridor, CirNavPolygon link)
{
    dtPolyRef polygons[2];
    float start[3];
    float end[3];
    load(pilot, corridor);
    if (!pilot->corridor.moveOverOffmeshConnection(link, polygons, start, end, &pilot->query)) {
        return false;
    }

    store(pilot, corridor);
    corridor->position = cir_pilot_clamp(pilot, corridor->polygons[0], corridor->position);
    return true;
}

uint32_t cir_pilot_walls(CirPilot *pilot, const CirCorridor *corridor, float range, CirWall *walls)
{
    constexpr int most_polygons = 16;
    constexpr int most_edges = 3 * DT_VERTS_PER_POLYGON;
    const float *position = corridor->position.raw;
    dtPolyRef polygons[most_polygons];
    int polygon_count = 0;
    pilot->query.findLocalNeighbourhood(corridor->polygons[0], position, range, &pilot->filter,
                                        polygons, nullptr, &polygon_count, most_polygons);

    NearWalls near = {walls, {}, 0};
    for (int i = 0; i < polygon_count; i++) {
        float edges[6 * most_edges];
        int edge_count = 0;
        pilot->query.getPolyWallSegments(polygons[i], &pilot->filter, edges, nullptr, &edge_count,
                                         most_edges);
        for (int edge = 0; edge < edge_count; edge++) {
            const float *ends = &edges[6 * edge];
            float along = 0;
            const float distance = dtDistancePtSegSqr2D(position, ends, ends + 3, along);
            if (distance <= range * range) {
                offer_wall(&near, ends, distance);
            }
        }
    }
    return near.count;
}

CirVec2 cir_pilot_avoid(CirPilot *pilot, const CirAvoidance *avoidance)
{
    dtObstacleAvoidanceQuery &query = pilot->avoidance;
    const CirDisc *self = &avoidance->self;
    const CirVec3 position = lift(self->position);

    query.reset();
    for (uint32_t i = 0; i < avoidance->other_count; i++) {
        const CirDisc *other = &avoidance->others[i];
        query.addCircle(lift(other->position).raw, other->radius, lift(other->velocity).raw,
                        lift(other->wish).raw);
    }
    for (uint32_t i = 0; i < avoidance->wall_count; i++) {
        const CirVec3 from = lift(avoidance->walls[i].from);
        const CirVec3 to = lift(avoidance->walls[i].to);
        const bool faces_it = dtTriArea2D(position.raw, from.raw, to.raw) >= 0;
        if (faces_it) {
            query.addSegment(from.raw, to.raw);
        }
    }

    dtObstacleAvoidanceParams weights = {};
    weights.velBias = 0.4f;
    weights.weightDesVel = 2;
    weights.weightCurVel = 0.75f;
    weights.weightSide = 0.75f;
    weights.weightToi = 2.5f;
    weights.horizTime = avoidance->horizon;
    weights.adaptiveDivs = 7; // With an even number, Detour leaves one of its samples unset.
    weights.adaptiveRings = 2;
    weights.adaptiveDepth = 3;

    CirVec3 chosen;
    query.sampleVelocityAdaptive(position.raw, self->radius, avoidance->top_speed,
                                 lift(self->velocity).raw, lift(self->wish).raw, chosen.raw,
                                 &weights);
    return CirVec2{{chosen.x, chosen.z}};
}
