#include "nav/corridor.h"

#include "nav/recast/query.h"
#include "nav/recast/tiles.h"

#include <cglm/struct.h>
#include <string.h>

enum {
    MAX_PASSES = 3,
    MAX_SHORTCUT = 256, // Polygons.
};

// A ray that starts or ends on a corner may take any polygon there, so its ends are moved this much
// of the way to the middle of the one that is meant.
#define INSET 0.002f

// A corner of the line.
typedef struct Stop {
    CirNavSpot spot;
    uint32_t index; // In the corridor.
} Stop;

typedef struct Shortcut {
    CirNavPolygon polygons[MAX_SHORTCUT];
    uint32_t length;
} Shortcut;

bool cir_nav_corridor_pull(const CirNavSearch *search, const CirNavCorridor *corridor,
                           bool has_crossings, CirNavLine *line)
{
    // Each polygon may add the point where it is entered, and a corner.
    const uint32_t capacity = 2 * corridor->length + 2;
    line->points = CIR_ARENA_NEW(search->arena, CirVec3, capacity);
    line->entered = CIR_ARENA_NEW(search->arena, CirNavPolygon, capacity);
    if (line->points == NULL || line->entered == NULL) {
        return false;
    }

    const CirDetourString string = {corridor->from, corridor->to, corridor->polygons,
                                    corridor->length, has_crossings};
    line->count = cir_detour_pull_string(search->mesh->info.detour, &string, line->points,
                                         line->entered, capacity);
    if (line->count == 0) {
        line->points[line->count++] = corridor->from;
    }
    return true;
}

static float length_of(const CirNavLine *line)
{
    float length = 0;
    for (uint32_t i = 1; i < line->count; i++) {
        length += glms_vec3_distance(line->points[i - 1], line->points[i]);
    }
    return length;
}

static Stop find_stop(const CirNavSearch *search, const CirNavCorridor *corridor,
                      const CirNavLine *line, uint32_t point, uint32_t earliest)
{
    uint32_t index = earliest;
    while (index + 1 < corridor->length && corridor->polygons[index] != line->entered[point]) {
        index++;
    }

    const CirNavPolygon polygon = corridor->polygons[index];
    const CirDetourShape shape = cir_detour_shape(search->mesh->info.detour, polygon);
    CirVec3 middle = {{0, 0, 0}};
    for (uint32_t i = 0; i < shape.count; i++) {
        middle = glms_vec3_muladds(shape.corners[i], 1 / (float)shape.count, middle);
    }
    return (Stop){{polygon, glms_vec3_lerp(line->points[point], middle, INSET)}, index};
}

static float cost_of(const CirNavSearch *search, CirNavPolygon polygon)
{
    return search->costs.by_area[cir_detour_area(search->mesh->info.detour, polygon)];
}

static bool find_shortcut(const CirNavSearch *search, const CirNavCorridor *corridor, Stop from,
                          Stop to, Shortcut *shortcut)
{
    const CirDetourRay ray =
        cir_detour_cast_ray(search->mesh->info.detour, &search->costs, from.spot, to.spot.position,
                            shortcut->polygons, MAX_SHORTCUT);
    shortcut->length = ray.length;
    if (ray.length == 0 || shortcut->polygons[ray.length - 1] != to.spot.polygon) {
        return false;
    }

    float cheapest = CIR_NAV_HIGHEST_COST;
    for (uint32_t i = from.index; i <= to.index; i++) {
        cheapest = CIR_MIN(cheapest, cost_of(search, corridor->polygons[i]));
    }
    for (uint32_t i = 0; i < ray.length; i++) {
        if (cost_of(search, shortcut->polygons[i]) > cheapest) {
            return false;
        }
    }
    return true;
}

// From each corner, goes straight to the farthest one that is in sight, as all between them are.
// Gives the new corridor's length, or 0 if it is no different.
static uint32_t cut_corners(const CirNavSearch *search, const CirNavCorridor *corridor,
                            const CirNavLine *line, CirNavPolygon *polygons, uint32_t capacity)
{
    bool has_cut = false;
    uint32_t length = 0;
    Stop from = find_stop(search, corridor, line, 0, 0);
    for (uint32_t point = 1; point < line->count; point++) {
        Stop to = find_stop(search, corridor, line, point, from.index);
        const CirNavPolygon *way = &corridor->polygons[from.index];
        uint32_t step_count = to.index - from.index;

        Shortcut shortcuts[2];
        for (; point + 1 < line->count; point++) {
            const Stop next = find_stop(search, corridor, line, point + 1, to.index);
            Shortcut *shortcut = &shortcuts[point % 2];
            if (!find_shortcut(search, corridor, from, next, shortcut)) {
                break;
            }
            to = next;
            way = shortcut->polygons;
            step_count = shortcut->length - 1;
            has_cut = true;
        }

        if (length + step_count >= capacity) {
            return 0;
        }
        memcpy(&polygons[length], way, step_count * sizeof *way);
        length += step_count;
        from = to;
    }

    polygons[length++] = from.spot.polygon;
    return has_cut && from.index + 1 == corridor->length ? length : 0;
}

bool cir_nav_corridor_straighten(const CirNavSearch *search, CirNavCorridor *corridor)
{
    CirNavLine line;
    if (!cir_nav_corridor_pull(search, corridor, false, &line)) {
        return false;
    }

    for (uint32_t pass = 0; pass < MAX_PASSES && line.count > 2; pass++) {
        const uint32_t capacity = 2 * corridor->length + MAX_SHORTCUT;
        CirNavPolygon *polygons = CIR_ARENA_NEW(search->arena, CirNavPolygon, capacity);
        if (polygons == NULL) {
            return false;
        }

        const CirNavCorridor cut = {corridor->from, corridor->to, polygons,
                                    cut_corners(search, corridor, &line, polygons, capacity)};
        if (cut.length == 0) {
            break;
        }

        const float length = length_of(&line);
        if (!cir_nav_corridor_pull(search, &cut, false, &line)) {
            return false;
        }
        if (length_of(&line) > length) {
            break;
        }
        *corridor = cut;
    }
    return true;
}
