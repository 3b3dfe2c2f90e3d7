// Paths and rays.
#include "nav/corridor.h"

#include "nav/recast/query.h"
#include "nav/recast/tiles.h"

#include <cglm/struct.h>
#include <math.h>
#include <string.h>

// A point that is no farther than this to the side of a path is not a corner of it.
#define SIDEWAYS_SLACK 0.001f

// Over uneven ground, a path's height is looked up this often.
#define SAMPLE_CELLS 2

typedef struct Builder {
    const CirNavSearch *search;
    CirNavLine *legs; // On the ground, with a link between each and the next.
    CirNavCrossing *crossings;
    uint32_t leg_count;
} Builder;

static bool lies_between(CirVec3 from, CirVec3 to, CirVec3 point, float height_slack)
{
    const CirVec3 along = glms_vec3_sub(to, from);
    const CirVec3 offset = glms_vec3_sub(point, from);
    const float run_squared = along.x * along.x + along.z * along.z;
    const float projection = offset.x * along.x + offset.z * along.z;
    const float fraction = run_squared > 0 ? glm_clamp_zo(projection / run_squared) : 0;

    const CirVec3 error = glms_vec3_muladds(along, -fraction, offset);
    return error.x * error.x + error.z * error.z <= SIDEWAYS_SLACK * SIDEWAYS_SLACK &&
           fabsf(error.y) <= height_slack;
}

static bool is_straight(const CirNavLine *line, uint32_t first, uint32_t last, float height_slack)
{
    for (uint32_t i = first + 1; i < last; i++) {
        if (!lies_between(line->points[first], line->points[last], line->points[i], height_slack)) {
            return false;
        }
    }
    return true;
}

// Keeps the ends, the corners, and the brow and the foot of each slope.
static void drop_needless_points(CirNavLine *line, float height_slack)
{
    uint32_t count = 1;
    for (uint32_t from = 0; from + 1 < line->count;) {
        uint32_t next = from + 1;
        while (next + 1 < line->count && is_straight(line, from, next + 1, height_slack)) {
            next++;
        }
        line->points[count++] = line->points[next];
        from = next;
    }
    line->count = count;
}

// The samples in the stretch that starts at a point of the line, with that point. 0: it is level.
static uint32_t count_samples(const CirNavMesh *mesh, const CirNavLine *line, uint32_t point)
{
    const CirNavSettings *settings = &mesh->grid.settings;
    if (cir_detour_relief(mesh->info.detour, line->entered[point]) <= settings->cell_height) {
        return 0;
    }

    const float length = glms_vec3_distance(line->points[point], line->points[point + 1]);
    return 1 + (uint32_t)(length / (SAMPLE_CELLS * settings->cell_size));
}

// Detour's line goes straight from edge to edge, through any hill or stair within a polygon.
static bool drape(const CirNavSearch *search, CirNavLine *line)
{
    uint32_t total = 1;
    for (uint32_t i = 0; i + 1 < line->count; i++) {
        total += CIR_MAX(count_samples(search->mesh, line, i), 1u);
    }
    CirVec3 *points = CIR_ARENA_NEW(search->arena, CirVec3, total);
    if (points == NULL) {
        return false;
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i + 1 < line->count; i++) {
        const uint32_t sample_count = count_samples(search->mesh, line, i);
        if (sample_count == 0) {
            points[count++] = line->points[i];
        }
        for (uint32_t j = 0; j < sample_count; j++) {
            const float fraction = (float)j / (float)sample_count;
            CirVec3 point = glms_vec3_lerp(line->points[i], line->points[i + 1], fraction);
            point.y = cir_detour_nearest_on(search->mesh->info.detour, line->entered[i], point).y;
            points[count++] = point;
        }
    }

    points[count++] = line->points[line->count - 1];
    *line = (CirNavLine){.points = points, .count = count};
    return true;
}

static bool add_leg(Builder *builder, CirNavCorridor corridor)
{
    const CirNavSearch *search = builder->search;
    CirNavLine *line = &builder->legs[builder->leg_count++];
    if (!cir_nav_corridor_straighten(search, &corridor) ||
        !cir_nav_corridor_pull(search, &corridor, true, line) || !drape(search, line)) {
        return false;
    }

    drop_needless_points(line, 2 * search->mesh->grid.settings.cell_height);
    return true;
}

static bool add_legs(Builder *builder, uint32_t length, CirVec3 end)
{
    const CirNavSearch *search = builder->search;
    const CirNavPolygon *polygons = search->polygons;
    CirVec3 from = search->start.position;
    uint32_t first = 0;
    for (uint32_t i = 1; i + 1 < length; i++) {
        const CirEntity link = cir_nav_mesh_link(search->mesh, polygons[i]);
        if (cir_entity_is_null(link)) {
            continue;
        }

        CirNavCrossing *crossing = &builder->crossings[builder->leg_count];
        crossing->link = link;
        cir_detour_link_ends(search->mesh->info.detour, polygons[i - 1], polygons[i],
                             &crossing->from, &crossing->to);
        if (!add_leg(builder,
                     (CirNavCorridor){from, crossing->from, &polygons[first], i - first})) {
            return false;
        }
        from = crossing->to;
        first = i + 1;
    }
    return add_leg(builder, (CirNavCorridor){from, end, &polygons[first], length - first});
}

static bool join_legs(const Builder *builder, CirNavPath *path)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i < builder->leg_count; i++) {
        total += builder->legs[i].count;
    }
    CirVec3 *points = CIR_ARENA_NEW(builder->search->arena, CirVec3, total);
    if (points == NULL) {
        return false;
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < builder->leg_count; i++) {
        const CirNavLine *leg = &builder->legs[i];
        if (i > 0) {
            builder->crossings[i - 1].from = points[count - 1];
            builder->crossings[i - 1].to = leg->points[0];
        }
        memcpy(&points[count], leg->points, leg->count * sizeof *points);
        count += leg->count;
    }

    for (uint32_t i = 1; i < count; i++) {
        path->length += glms_vec3_distance(points[i - 1], points[i]);
    }
    CIR_SET_ITEMS(path->points, points, count);
    CIR_SET_ITEMS(path->crossings, builder->crossings, builder->leg_count - 1);
    return true;
}

bool cir_nav_search_path(const CirNavSearch *search, CirVec3 goal, CirNavPath *path)
{
    const CirNavMesh *mesh = search->mesh;
    CirDetour *detour = mesh->info.detour;
    const CirNavSpot target = cir_nav_mesh_locate(mesh, &search->costs, goal, INFINITY);
    uint32_t length =
        cir_detour_find_corridor(detour, &search->costs, search->start, target, search->polygons);
    if (length == 0) {
        search->polygons[length++] = search->start.polygon;
    }

    const CirNavPolygon last = search->polygons[length - 1];
    const CirVec3 end = cir_detour_nearest_on(detour, last, cir_nav_mesh_bring_near(mesh, goal));
    *path = (CirNavPath){
        .is_partial = last != target.polygon || !cir_nav_mesh_reaches(mesh, end, goal),
    };

    // At most every other polygon is a link.
    Builder builder = {search, CIR_ARENA_NEW(search->arena, CirNavLine, length / 2 + 1),
                       CIR_ARENA_NEW(search->arena, CirNavCrossing, length / 2 + 1)};
    return builder.legs != NULL && builder.crossings != NULL && add_legs(&builder, length, end) &&
           join_legs(&builder, path);
}

CirNavRay cir_nav_search_ray(const CirNavSearch *search, CirVec3 to)
{
    const CirDetour *detour = search->mesh->info.detour;
    to = cir_nav_mesh_bring_near(search->mesh, to);
    const CirDetourRay ray = cir_detour_cast_ray(detour, &search->costs, search->start, to,
                                                 search->polygons, CIR_DETOUR_NODE_COUNT);
    if (ray.length == 0) {
        return (CirNavRay){.position = search->start.position, .is_blocked = true};
    }

    const bool is_blocked = ray.fraction <= 1;
    const CirVec3 end = is_blocked ? glms_vec3_lerp(search->start.position, to, ray.fraction) : to;
    return (CirNavRay){
        .position = cir_detour_nearest_on(detour, search->polygons[ray.length - 1], end),
        .normal = ray.normal,
        .is_blocked = is_blocked,
    };
}
