// Compares a built map with its brushes, one by one, at random points and along random rays.
#include "measure.h"

#include "support/test.h"

// In map units: more than snapping and welding move anything.
#define SLACK 0.06

typedef struct Ray {
    CirPoint start;
    CirPoint direction;
} Ray;

static CirPoint along(Ray ray, double distance)
{
    return cir_point_add_scaled(ray.start, ray.direction, distance);
}

static CirPoint normal_of(const CirMapSide *side)
{
    return (CirPoint){{side->plane.normal[0], side->plane.normal[1], side->plane.normal[2]}};
}

// How far the point is within the brush, leaving out one side. Negative outside.
static double depth_in(const CirMapBrush *brush, CirPoint point, const CirMapSide *but)
{
    double depth = INFINITY;
    for (uint32_t i = 0; i < brush->side_count; i++) {
        const CirMapSide *side = &brush->sides[i];
        if (side != but && cir_point_length(normal_of(side)) > 0) {
            depth = fmin(depth, side->plane.distance - cir_point_dot(normal_of(side), point));
        }
    }
    return depth;
}

static double deepest(const CirMapBrushSet *world, CirPoint point, uint32_t but_contents)
{
    double depth = -INFINITY;
    for (uint32_t i = 0; i < world->brush_count; i++) {
        const CirMapBrush *brush = &world->brushes[i];
        if (brush->is_opaque && (brush->contents & but_contents) == 0) {
            depth = fmax(depth, depth_in(brush, point, NULL));
        }
    }
    return depth;
}

// Gives how far it is to the first opaque brush, and whether the ray squarely meets a drawn side.
static double meet_brushes(const CirMapImport *map, const CirMapBrushSet *world, Ray ray,
                           bool *must_show)
{
    double nearest = INFINITY;
    for (uint32_t i = 0; i < world->brush_count; i++) {
        const CirMapBrush *brush = &world->brushes[i];
        for (uint32_t j = 0; brush->is_opaque && j < brush->side_count; j++) {
            const CirMapSide *side = &brush->sides[j];
            const double closing = -cir_point_dot(normal_of(side), ray.direction);
            const double height = cir_point_dot(normal_of(side), ray.start) - side->plane.distance;
            if (closing <= 0 || height < 0 || height / closing >= nearest) {
                continue;
            }

            const double depth = depth_in(brush, along(ray, height / closing), side);
            if (depth >= 0) {
                nearest = height / closing;
                *must_show = map->materials[side->material].resource != 0 && closing > 0.1 &&
                             depth > 10 * SLACK;
            }
        }
    }
    return nearest;
}

// From the front only, by Moller and Trumbore's method.
static double meet_triangle(const CirMapSurface *surface, uint32_t first_index, Ray ray)
{
    const uint32_t *indices = &surface->indices[first_index];
    const CirPoint corner = cir_point(surface->vertices[indices[0]].position);
    const CirPoint first = cir_point_sub(cir_point(surface->vertices[indices[1]].position), corner);
    const CirPoint second =
        cir_point_sub(cir_point(surface->vertices[indices[2]].position), corner);

    const CirPoint sideways = cir_point_cross(ray.direction, second);
    const double scale = cir_point_dot(first, sideways);
    const CirPoint offset = cir_point_sub(ray.start, corner);
    const double u = cir_point_dot(offset, sideways);
    if (scale <= 0 || u < 0 || u > scale) {
        return INFINITY;
    }

    const CirPoint upward = cir_point_cross(offset, first);
    const double v = cir_point_dot(ray.direction, upward);
    const double distance = cir_point_dot(second, upward) / scale;
    return v >= 0 && u + v <= scale && distance > 0 ? distance : INFINITY;
}

static double meet_surfaces(const CirMapModel *world, Ray ray, uint32_t *met)
{
    double nearest = INFINITY;
    for (uint32_t i = 0; i < world->surface_count; i++) {
        for (uint32_t j = 0; j < world->surfaces[i].index_count; j += 3) {
            const double distance = meet_triangle(&world->surfaces[i], j, ray);
            if (distance < nearest) {
                nearest = distance;
                *met = i;
            }
        }
    }
    return nearest;
}

static bool lists(const CirMapImport *map, const CirBspLeaf *leaf, uint32_t surface)
{
    for (uint32_t i = 0; i < leaf->mark_count; i++) {
        if (map->marks[leaf->first_mark + i] == surface) {
            return true;
        }
    }
    return false;
}

static bool are_joined(const CirMapImport *map, uint32_t first, uint32_t second)
{
    for (uint32_t i = 0; i < map->portal_count; i++) {
        const CirMapPortal *portal = &map->portals[i];
        if ((portal->front_cluster == first && portal->back_cluster == second) ||
            (portal->front_cluster == second && portal->back_cluster == first)) {
            return true;
        }
    }
    return false;
}

// Leaves are convex, so halving the stretch finds every change of leaf.
static uint32_t count_missing_portals(const CirMapImport *map, Ray ray, double near, double far)
{
    const uint32_t first = leaf_at(map, along(ray, near))->cluster;
    const uint32_t second = leaf_at(map, along(ray, far))->cluster;
    if (first == second) {
        return 0;
    }
    if (far - near < 1e-7) {
        return !are_joined(map, first, second);
    }

    const double middle = (near + far) / 2;
    return count_missing_portals(map, ray, near, middle) +
           count_missing_portals(map, ray, middle, far);
}

static void probe_ray(const CirMapImport *map, const CirMapBrushSet *world, Ray ray,
                      Probing *probing)
{
    bool must_show = false;
    uint32_t surface = 0;
    const double to_brush = meet_brushes(map, world, ray, &must_show);
    const double to_surface = meet_surfaces(&map->models[0], ray, &surface);
    probing->rays++;
    probing->missing_faces += must_show && to_surface > to_brush + 10 * SLACK;

    // The leaf may change within the last hair of the way.
    if (to_surface < to_brush + SLACK) {
        bool is_listed = false;
        for (int i = 0; i < 20; i++) {
            is_listed |= lists(map, leaf_at(map, along(ray, to_surface - ldexp(1, -i))), surface);
        }
        probing->missing_marks += !is_listed;
    }

    const double clear = fmin(to_brush - 10 * SLACK, 4096);
    probing->missing_portals += clear > 0 ? count_missing_portals(map, ray, 0, clear) : 0;
}

// Near some leaf, so that small ones get their share.
static CirPoint pick_point(const CirMapImport *map, CirRandom *random)
{
    const CirBounds bounds =
        map->leaves[1 + cir_random_next(random) % (map->leaf_count - 1)].bounds;
    CirPoint point;
    for (int axis = 0; axis < 3; axis++) {
        point.raw[axis] =
            random_between(random, bounds.min.raw[axis] - 8, bounds.max.raw[axis] + 8);
    }
    return point;
}

Probing probe_map(const CirMapImport *map, const CirMapBrushSet *world, bool is_filled,
                  uint32_t ray_count)
{
    assert_true(map->leaf_count > 1);
    Probing probing = {0};
    CirRandom random = {ray_count};

    for (uint32_t i = 0; probing.rays < ray_count; i++) {
        assert_true(i < 100 * ray_count);
        Ray ray = {pick_point(map, &random)};
        const double depth = deepest(world, ray.start, CIR_CONTENTS_DETAIL);
        if (leaf_at(map, ray.start)->cluster == CIR_BSP_NONE) {
            probing.wrong_leaves += !is_filled && depth < -SLACK && depth > -8192;
            continue;
        }

        probing.wrong_leaves += depth > SLACK;
        for (int axis = 0; axis < 3; axis++) {
            ray.direction.raw[axis] = random_between(&random, -1, 1);
        }
        ray.direction = cir_point_unit(ray.direction);
        if (deepest(world, ray.start, 0) < -SLACK && depth > -8192) {
            probe_ray(map, world, ray, &probing);
        }
    }
    return probing;
}

void assert_probing_is_clean(Probing probing)
{
    assert_int_equal(probing.wrong_leaves, 0);
    assert_int_equal(probing.missing_faces, 0);
    assert_int_equal(probing.missing_marks, 0);
    assert_int_equal(probing.missing_portals, 0);
}
