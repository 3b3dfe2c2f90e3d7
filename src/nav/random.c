// Picks a point evenly by area. Detour's own ways favour small tiles, and overshoot their circle.
#include "nav/search.h"

#include "nav/recast/query.h"
#include "nav/recast/tiles.h"

#include <cglm/struct.h>
#include <float.h>
#include <math.h>

enum {
    MAX_CORNERS = 2 * CIR_DETOUR_MAX_CORNERS + 4,

    // Most of a square is within its circle, so this many misses in a row are as good as unknown.
    MAX_TRIES = 32,
};

typedef struct Patch {
    CirVec3 corners[MAX_CORNERS];
    uint32_t count;
} Patch;

// Keeps what is no farther than `limit` along an axis, or with a `sign` of -1, against it.
static Patch clip(const Patch *patch, int axis, float sign, float limit)
{
    Patch kept = {0};
    for (uint32_t i = 0; i < patch->count && kept.count + 2 <= MAX_CORNERS; i++) {
        const CirVec3 from = patch->corners[i];
        const CirVec3 to = patch->corners[(i + 1) % patch->count];
        const float from_excess = sign * from.raw[axis] - limit;
        const float to_excess = sign * to.raw[axis] - limit;
        if (from_excess <= 0) {
            kept.corners[kept.count++] = from;
        }
        if ((from_excess <= 0) != (to_excess <= 0)) {
            const float fraction = from_excess / (from_excess - to_excess);
            kept.corners[kept.count++] = glms_vec3_lerp(from, to, fraction);
        }
    }
    return kept;
}

// The part of a polygon within the square about the start.
static Patch patch_of(const CirNavSearch *search, CirNavPolygon polygon, float distance)
{
    const CirDetourShape shape = cir_detour_shape(search->mesh->info.detour, polygon);
    Patch patch = {.count = shape.count};
    for (uint32_t i = 0; i < shape.count; i++) {
        patch.corners[i] = shape.corners[i];
    }

    for (int axis = 0; axis < 3 && isfinite(distance); axis += 2) {
        const float middle = search->start.position.raw[axis];
        patch = clip(&patch, axis, 1, middle + distance);
        patch = clip(&patch, axis, -1, distance - middle);
    }
    return patch;
}

// Seen from above, of the triangle in a patch's fan that ends with corner `last`.
static float doubled_area(const Patch *patch, uint32_t last)
{
    const CirVec3 a = glms_vec3_sub(patch->corners[last - 1], patch->corners[0]);
    const CirVec3 b = glms_vec3_sub(patch->corners[last], patch->corners[0]);
    return fabsf(a.x * b.z - a.z * b.x);
}

typedef struct Triangle {
    CirNavPolygon polygon; // 0: there is none.
    CirVec3 corners[3];
    double area_so_far;
} Triangle;

// Gives the first triangle at which the areas add up to more than `wanted`, or else the last.
static Triangle walk_triangles(const CirNavSearch *search, uint32_t count, float distance,
                               double wanted)
{
    Triangle found = {0};
    for (uint32_t i = 0; i < count && found.area_so_far <= wanted; i++) {
        const Patch patch = patch_of(search, search->polygons[i], distance);
        for (uint32_t last = 2; last < patch.count && found.area_so_far <= wanted; last++) {
            found = (Triangle){
                search->polygons[i],
                {patch.corners[0], patch.corners[last - 1], patch.corners[last]},
                found.area_so_far + doubled_area(&patch, last),
            };
        }
    }
    return found;
}

static CirVec3 pick_within(CirContext *context, const CirVec3 corners[3])
{
    const float outward = sqrtf(cir_random_number(context));
    const float across = cir_random_number(context);
    return glms_vec3_lerp(corners[0], glms_vec3_lerp(corners[1], corners[2], across), outward);
}

CirNavSpot cir_nav_search_random(CirContext *context, const CirNavSearch *search, float distance)
{
    CirDetour *detour = search->mesh->info.detour;
    const float radius = fminf(distance, FLT_MAX); // Detour refuses an infinite one.
    const uint32_t count =
        cir_detour_flood(detour, &search->costs, search->start, radius, search->polygons);
    const double total = walk_triangles(search, count, distance, INFINITY).area_so_far;

    for (uint32_t i = 0; total > 0 && i < MAX_TRIES; i++) {
        const Triangle triangle =
            walk_triangles(search, count, distance, total * cir_random_number(context));
        const CirVec3 point = pick_within(context, triangle.corners);
        const CirVec3 offset = glms_vec3_sub(point, search->start.position);
        if (offset.x * offset.x + offset.z * offset.z <= distance * distance) {
            return (CirNavSpot){triangle.polygon,
                                cir_detour_nearest_on(detour, triangle.polygon, point)};
        }
    }
    return search->start;
}
