// The shape of the clusters, and which of them a light reaches.
#include "render/lights/clusters.h"

#include <cglm/struct.h>
#include <float.h>

enum {
    MAX_CLUSTERS = 1 << 17
};

// Limits on how many times thicker the last slice is than the first.
#define MIN_GROWTH 1.25f
#define MAX_GROWTH 64.0f

static CirClusterLight place_light(const CirTileScreen *screen, const CirViewLight *light)
{
    const CirAffine *from_world = &screen->from_world;
    CirClusterLight placed = {
        .bounds = {cir_affine_point(from_world, light->bounds.center), light->bounds.radius},
        .type = light->type,
    };
    if (light->type == CIR_LIGHT_SPOT) {
        placed.apex = cir_affine_point(from_world, light->position);
        for (int axis = 0; axis < 3; axis++) {
            const CirVec3 row = glms_vec3(from_world->rows[axis]);
            placed.direction.raw[axis] = glms_vec3_dot(row, light->direction);
        }
        placed.cosine = light->outer_cosine;
        placed.sine = sqrtf(1 - placed.cosine * placed.cosine);
        placed.range = light->range;
    }
    return placed;
}

static CirInterval depths_of_all(const CirClusters *clusters)
{
    CirInterval all = {FLT_MAX, -FLT_MAX};
    for (uint32_t i = 0; i < clusters->lights.count; i++) {
        const CirClusterLight *light = &clusters->lights.items[i];
        if (light->type != CIR_LIGHT_DIRECTIONAL) {
            const CirInterval depths = cir_tile_screen_depths(&clusters->screen, light->bounds);
            all.low = fminf(all.low, depths.low);
            all.high = fmaxf(all.high, depths.high);
        }
    }
    return all.low < all.high ? all : (CirInterval){clusters->screen.near, clusters->screen.far};
}

// In perspective, slices thicken as tiles widen, which keeps clusters about as deep as they are
// wide.
static void cut_slices(CirClusters *clusters)
{
    const CirInterval depths = depths_of_all(clusters);
    const float widening = clusters->screen.is_perspective ? depths.high / depths.low : 1;
    const float growth = glm_clamp(widening, MIN_GROWTH, MAX_GROWTH);

    clusters->depth_scale = (growth - 1) / (depths.high - depths.low);
    clusters->depth_offset = 1 - depths.low * clusters->depth_scale;
    clusters->slices_per_doubling = (float)clusters->slice_count / log2f(growth);
    for (uint32_t i = 0; i <= clusters->slice_count; i++) {
        const float grown = exp2f((float)i / clusters->slices_per_doubling);
        clusters->slice_depths[i] = depths.low + (grown - 1) / clusters->depth_scale;
    }
}

static float slice_at(const CirClusters *clusters, float depth)
{
    const float grown = depth * clusters->depth_scale + clusters->depth_offset;
    return log2f(fmaxf(grown, 1)) * clusters->slices_per_doubling;
}

static void find_spans(const CirClusters *clusters, CirClusterLight *light)
{
    const CirTileScreen *screen = &clusters->screen;
    if (light->type == CIR_LIGHT_DIRECTIONAL) {
        light->rows = (CirTileSpan){0, screen->counts[1]};
        light->slices = (CirTileSpan){0, clusters->slice_count};
        return;
    }

    const CirSphere bounds = light->bounds;
    const CirInterval depths = cir_tile_screen_depths(screen, bounds);
    if (depths.low <= depths.high) {
        const CirInterval slices = {slice_at(clusters, depths.low),
                                    slice_at(clusters, depths.high)};
        light->rows = cir_tile_screen_span(screen, 1, bounds.center.y, bounds.radius, depths);
        light->slices = cir_tile_span(slices, clusters->slice_count);
    }
}

void cir_clusters_lay_out(CirClusters *clusters, const CirClustersDesc *desc)
{
    // Most of the words are left for the lists.
    const uint32_t max_clusters = CIR_MIN(desc->max_words / 4, MAX_CLUSTERS);
    clusters->slice_count = CIR_MIN(desc->slice_count, desc->light_count);

    CirTileScreen *screen = &clusters->screen;
    uint32_t tile_size = desc->tile_size;
    *screen = cir_tile_screen(desc->values, desc->width, desc->height, tile_size);
    while ((uint64_t)screen->counts[0] * screen->counts[1] * clusters->slice_count > max_clusters) {
        tile_size += desc->tile_size;
        *screen = cir_tile_screen(desc->values, desc->width, desc->height, tile_size);
    }
    clusters->cluster_count = screen->counts[0] * screen->counts[1] * clusters->slice_count;

    clusters->lights.count = desc->light_count;
    for (uint32_t i = 0; i < desc->light_count; i++) {
        clusters->lights.items[i] = place_light(screen, &desc->lights[i]);
    }
    cut_slices(clusters);
    for (uint32_t i = 0; i < desc->light_count; i++) {
        find_spans(clusters, &clusters->lights.items[i]);
    }
}

// Seen from the side, a row's part of a slice is a trapezoid. This is the square of the distance to
// it, which is to its nearest depth unless the point lies above or below it there.
static float distance_squared_to_row(const CirTileScreen *screen, CirVec3 point, uint32_t row,
                                     CirInterval depths)
{
    const float depth = glm_clamp(point.z, depths.low, depths.high);
    const bool is_above = point.y < cir_tile_screen_place(screen, 1, (float)row, depth);
    const bool is_below = point.y > cir_tile_screen_place(screen, 1, (float)row + 1, depth);
    if (!is_above && !is_below) {
        return glm_pow2(point.z - depth);
    }

    const float edge = (float)(row + is_below);
    const float start = cir_tile_screen_place(screen, 1, edge, 0);
    const float slope = cir_tile_screen_place(screen, 1, edge, 1) - start;
    const float on_line = (point.z + (point.y - start) * slope) / (1 + slope * slope);
    const float on_edge = glm_clamp(on_line, depths.low, depths.high);
    return glm_pow2(point.z - on_edge) + glm_pow2(point.y - start - slope * on_edge);
}

static CirSphere sphere_around(const CirTileScreen *screen, uint32_t column, uint32_t row,
                               CirInterval depths)
{
    const float depth = (depths.low + depths.high) / 2;
    CirVec3 center = {{0, 0, depth}};
    CirVec3 half_size = {{0, 0, depths.high - depth}};

    for (int axis = 0; axis < 2; axis++) {
        const float middle = (float)(axis == 0 ? column : row) + 0.5f;
        const float far_middle = cir_tile_screen_place(screen, axis, middle, depths.high);
        const float far_edge = cir_tile_screen_place(screen, axis, middle + 0.5f, depths.high);
        center.raw[axis] = cir_tile_screen_place(screen, axis, middle, depth);
        half_size.raw[axis] = fabsf(far_middle - center.raw[axis]) + far_edge - far_middle;
    }
    return (CirSphere){center, glms_vec3_norm(half_size)};
}

// After Wronski, "Cull that cone!" (2017).
static bool cone_touches(const CirClusterLight *light, CirSphere sphere)
{
    const CirVec3 offset = glms_vec3_sub(sphere.center, light->apex);
    const float along = glms_vec3_dot(offset, light->direction);
    const float aside = glms_vec3_norm(glms_vec3_cross(offset, light->direction));
    return aside * light->cosine - along * light->sine <= sphere.radius &&
           along >= -sphere.radius &&
           glms_vec3_norm2(offset) <= glm_pow2(light->range + sphere.radius);
}

// A cone is convex, so it misses columns only at the ends of a span.
static CirTileSpan trim_to_cone(const CirTileScreen *screen, const CirClusterLight *light,
                                CirTileSpan span, uint32_t row, CirInterval depths)
{
    while (span.first < span.end &&
           !cone_touches(light, sphere_around(screen, span.first, row, depths))) {
        span.first++;
    }
    while (span.first + 1 < span.end &&
           !cone_touches(light, sphere_around(screen, span.end - 1, row, depths))) {
        span.end--;
    }
    return span;
}

CirTileSpan cir_clusters_reached(const CirClusters *clusters, const CirClusterLight *light,
                                 uint32_t row, uint32_t slice)
{
    const CirTileScreen *screen = &clusters->screen;
    if (light->type == CIR_LIGHT_DIRECTIONAL) {
        return (CirTileSpan){0, screen->counts[0]};
    }

    // A small light in a thick slice lies in only a part of its depth.
    const CirSphere bounds = light->bounds;
    const CirInterval depths = {
        CIR_MAX(clusters->slice_depths[slice], bounds.center.z - bounds.radius),
        CIR_MIN(clusters->slice_depths[slice + 1], bounds.center.z + bounds.radius),
    };
    const float reach_squared =
        glm_pow2(bounds.radius) - distance_squared_to_row(screen, bounds.center, row, depths);
    if (!(reach_squared > 0)) {
        return (CirTileSpan){0};
    }

    const CirTileSpan span =
        cir_tile_screen_span(screen, 0, bounds.center.x, sqrtf(reach_squared), depths);
    return light->type == CIR_LIGHT_SPOT ? trim_to_cone(screen, light, span, row, depths) : span;
}

void cir_clusters_fill_values(const CirClusters *clusters, CirViewValues *values)
{
    const CirTileScreen *screen = &clusters->screen;
    const CirVec4 *rows = screen->from_world.rows;
    values->light_grid_rows[0] = glms_vec4_scale(rows[0], screen->scale.x);
    values->light_grid_rows[1] = glms_vec4_scale(rows[1], screen->scale.y);
    values->light_grid_rows[2] = glms_vec4_scale(rows[2], clusters->depth_scale);
    values->light_grid_rows[2].w += clusters->depth_offset;
    values->light_grid_rows[3] = screen->is_perspective ? rows[2] : (CirVec4){{0, 0, 0, 1}};

    values->light_grid_mapping[0] =
        (CirVec4){{screen->center.x, screen->center.y, clusters->slices_per_doubling}};
    values->light_grid_last[0] =
        (CirVec4){{(float)screen->counts[0] - 1, (float)screen->counts[1] - 1,
                   (float)clusters->slice_count - 1}};
}
