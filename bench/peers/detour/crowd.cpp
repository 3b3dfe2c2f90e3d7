// The `crowd` workload in bare Recast and Detour, with dtCrowd. It writes measure.py's marks.
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

#include "crowd_course.h"

namespace
{

constexpr float radius = 0.4f;
constexpr float height = 1.8f;
constexpr float cell_size = 0.2f;
constexpr float cell_height = 0.1f;
constexpr int cells_high = 18;
constexpr int cells_climbed = 4;

bool is_in_pillar(float x, float z)
{
    for (uint32_t i = 0; i < COURSE_PILLARS_ACROSS * COURSE_PILLARS_ACROSS; i++) {
        const CoursePoint center = course_pillar(i);
        if (fabsf(x - center.x) < 1 && fabsf(z - center.z) < 1) {
            return true;
        }
    }
    return false;
}

// The floor, with a hole for each pillar.
bool lay_floor(rcContext *context, rcHeightfield *field)
{
    const float half = COURSE_WIDTH / 2.0f;
    const float low[] = {-half, -cell_height, -half};
    const float high[] = {half, 4, half};
    const int across = (int)lroundf(COURSE_WIDTH / cell_size);
    if (!rcCreateHeightfield(context, *field, across, across, low, high, cell_size, cell_height)) {
        return false;
    }

    for (int row = 0; row < across; row++) {
        for (int column = 0; column < across; column++) {
            const float x = (column + 0.5f) * cell_size - half;
            const float z = (row + 0.5f) * cell_size - half;
            if (!is_in_pillar(x, z)) {
                rcAddSpan(context, *field, column, row, 0, 1, RC_WALKABLE_AREA, 1);
            }
        }
    }
    return true;
}

bool build_polygons(rcPolyMesh *polygons)
{
    rcContext context(false);
    rcHeightfield field;
    rcCompactHeightfield open;
    rcContourSet contours;
    return lay_floor(&context, &field) &&
           rcBuildCompactHeightfield(&context, cells_high, cells_climbed, field, open) &&
           rcErodeWalkableArea(&context, (int)lroundf(radius / cell_size), open) &&
           rcBuildDistanceField(&context, open) && rcBuildRegions(&context, open, 0, 64, 400) &&
           rcBuildContours(&context, open, 1.3f, 60, contours) &&
           rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, *polygons);
}

bool build_mesh(dtNavMesh *mesh)
{
    rcPolyMesh polygons;
    if (!build_polygons(&polygons)) {
        return false;
    }
    std::fill_n(polygons.flags, polygons.npolys, 1);

    dtNavMeshCreateParams tile = {};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyAreas = polygons.areas;
    tile.polyFlags = polygons.flags;
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.walkableHeight = height;
    tile.walkableRadius = radius;
    tile.walkableClimb = cells_climbed * cell_height;
    tile.cs = cell_size;
    tile.ch = cell_height;
    tile.buildBvTree = true;
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);

    unsigned char *bytes = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&tile, &bytes, &size) &&
           dtStatusSucceed(mesh->init(bytes, size, DT_TILE_FREE_DATA));
}

// As many samples as Cirrate's agents take, and they look as far.
void add_agents(dtCrowd *crowd)
{
    dtObstacleAvoidanceParams avoidance = *crowd->getObstacleAvoidanceParams(0);
    avoidance.adaptiveDivs = 7;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 3;
    crowd->setObstacleAvoidanceParams(0, &avoidance);

    dtCrowdAgentParams agent = {};
    agent.radius = radius;
    agent.height = height;
    agent.maxAcceleration = 10;
    agent.maxSpeed = 3.5f;
    agent.collisionQueryRange = 3.4f;
    agent.pathOptimizationRange = 12;
    agent.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS;
    for (uint32_t i = 0; i < COURSE_AGENTS; i++) {
        const CoursePoint start = course_start(i);
        const float position[] = {start.x, 0, start.z};
        crowd->addAgent(position, &agent);
    }
}

void send(dtCrowd *crowd, int agent, CoursePoint goal)
{
    const float wanted[] = {goal.x, 0, goal.z};
    float nearest[3];
    dtPolyRef polygon = 0;
    crowd->getNavMeshQuery()->findNearestPoly(wanted, crowd->getQueryHalfExtents(),
                                              crowd->getFilter(0), &polygon, nearest);
    crowd->requestMoveTarget(agent, polygon, nearest);
}

void run_ticks(dtCrowd *crowd, CourseRunner *runners, int count)
{
    for (int tick = 0; tick < count; tick++) {
        for (int i = 0; i < COURSE_AGENTS; i++) {
            const float *position = crowd->getAgent(i)->npos;
            if (course_follow(&runners[i], i, CoursePoint{position[0], position[2]})) {
                send(crowd, i, runners[i].goal);
            }
        }
        crowd->update(1.0f / 60, nullptr);
    }
}

} // namespace

int main()
{
    dtNavMesh mesh;
    dtCrowd crowd;
    if (!build_mesh(&mesh) || !crowd.init(COURSE_AGENTS, radius, &mesh)) {
        fputs("the mesh could not be built\n", stderr);
        return 1;
    }

    std::vector<CourseRunner> runners(COURSE_AGENTS);
    add_agents(&crowd);
    run_ticks(&crowd, runners.data(), COURSE_UNTIMED_TICKS);

    fputs("@begin\n", stderr);
    const auto began = std::chrono::steady_clock::now();
    run_ticks(&crowd, runners.data(), COURSE_TIMED_TICKS);
    const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now() - began;
    fprintf(stderr, "@end steps=%d wall=%f\n", COURSE_TIMED_TICKS, wall.count());
    fprintf(stderr, "@check %u\n", course_count_moving(runners.data()));
    return 0;
}
