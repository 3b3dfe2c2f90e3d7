#include "render/lights/volumes.h"

#include <cglm/struct.h>

enum {
    TILES_ACROSS = 96,
    UNMARKED = 0, // The key of the first group.
};

// These follow the shapes in light_volume.vert.
#define ICOSAHEDRON_REACH 1.27f
#define PYRAMID_WIDENING 1.06f
#define WIDEST_PYRAMID_COSINE 0.6f

// Holds every vertex of a light's volume. It errs towards the larger shape where the shader, with
// its own rounding, might choose either.
static CirSphere sphere_around_volume(const CirViewLight *light)
{
    const float cosine = light->outer_cosine;
    if (cosine < WIDEST_PYRAMID_COSINE + 0.01f) {
        const float reach = light->type == CIR_LIGHT_SPOT ? 1.8f : ICOSAHEDRON_REACH;
        return (CirSphere){light->position, light->range * reach};
    }

    // The sphere through the apex and the rim, or around the rim alone if that holds the apex.
    const float rim = PYRAMID_WIDENING * sqrtf(1 - cosine * cosine) / cosine;
    const float along = fminf((1 + rim * rim) / 2, 1);
    const CirVec3 offset = glms_vec3_scale(light->direction, along * light->range);
    return (CirSphere){glms_vec3_add(light->position, offset),
                       fmaxf(along, rim) * light->range * 1.01f};
}

// Stacks the volume on those before it, and gives the height at which it comes to rest.
static uint32_t choose_group(CirVolumes *volumes, const CirTileScreen *screen,
                             const CirViewLight *light)
{
    if (light->type == CIR_LIGHT_DIRECTIONAL) {
        return UNMARKED;
    }

    // The faces that shade also wipe the marks, so both sides must have the same outline.
    CirSphere sphere = sphere_around_volume(light);
    sphere.center = cir_affine_point(&screen->from_world, sphere.center);
    const CirInterval depths = cir_tile_screen_depths(screen, sphere);
    if (!(depths.low > screen->near && depths.high < screen->far)) {
        return UNMARKED;
    }

    const CirTileSpan columns =
        cir_tile_screen_span(screen, 0, sphere.center.x, sphere.radius, depths);
    const CirTileSpan rows =
        cir_tile_screen_span(screen, 1, sphere.center.y, sphere.radius, depths);
    uint32_t *heights = volumes->heights.items;
    uint32_t height = UNMARKED;
    for (uint32_t row = rows.first; row < rows.end; row++) {
        for (uint32_t column = columns.first; column < columns.end; column++) {
            height = CIR_MAX(height, heights[row * screen->counts[0] + column]);
        }
    }
    for (uint32_t row = rows.first; row < rows.end; row++) {
        for (uint32_t column = columns.first; column < columns.end; column++) {
            heights[row * screen->counts[0] + column] = height + 1;
        }
    }
    return height + 1;
}

bool cir_volumes_group(CirVolumes *volumes, const CirViewCall *call, const CirChosenLights *lights,
                       bool marks)
{
    const uint32_t tile_size = CIR_MAX(call->width, call->height) / TILES_ACROSS + 1;
    const CirTileScreen screen =
        cir_tile_screen(call->values, call->width, call->height, tile_size);
    const size_t tile_count = marks ? (size_t)screen.counts[0] * screen.counts[1] : 0;

    volumes->groups.count = 0;
    volumes->heights.count = 0;
    if (!CIR_ARRAY_RESERVE(call->heap, volumes->entries, (size_t)lights->count * 2) ||
        !CIR_ARRAY_RESERVE(call->heap, volumes->groups, lights->count) ||
        !CIR_ARRAY_RESIZE(call->heap, volumes->heights, tile_count)) {
        return false;
    }

    CirSortEntry *entries = volumes->entries.items;
    for (uint32_t i = 0; i < lights->count; i++) {
        const uint32_t group = marks ? choose_group(volumes, &screen, &lights->items[i]) : UNMARKED;
        entries[i] = (CirSortEntry){group, i};
    }

    const CirSortEntry *order = cir_sort_entries(entries, entries + lights->count, lights->count);
    for (uint32_t i = 0; i < lights->count; i++) {
        if (i == 0 || order[i].key != order[i - 1].key) {
            volumes->groups.items[volumes->groups.count++] =
                (CirVolumeGroup){.first = i, .is_marked = order[i].key != UNMARKED};
        }
        volumes->groups.items[volumes->groups.count - 1].count++;
    }
    volumes->order = order;
    return true;
}

void cir_volumes_free(CirVolumes *volumes, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, volumes->groups);
    CIR_ARRAY_FREE(heap, volumes->entries);
    CIR_ARRAY_FREE(heap, volumes->heights);
}
