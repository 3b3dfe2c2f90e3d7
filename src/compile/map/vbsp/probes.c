// Turns the light samples that a Source map keeps in its leaves into a grid of probes.
#include <cglm/struct.h>
#include <math.h>
#include <string.h>

#include "compile/map/vbsp/steps.h"

#define FINEST_SPACING 64.0f // In map units.

enum {
    MOST_PROBES = 1 << 16
};

// The engine's Y is the map's Z, and its Z runs against the map's Y.
static const uint32_t stored_sides[CIR_PROBE_SIDES] = {0, 1, 4, 5, 3, 2};

typedef struct Conversion {
    const CirVbsp *bsp;
    CirVec3 first; // In the map's space.
    float spacing;
    uint32_t sizes[3]; // Along the engine's axes.
    uint32_t *sides;
    uint8_t *is_buried;
} Conversion;

static bool has_samples(const CirVbsp *bsp, uint32_t leaf)
{
    return bsp->leaves.items[leaf].cluster >= 0 && leaf < bsp->leaf_samples.count &&
           bsp->leaf_samples.items[leaf].count > 0;
}

static uint32_t find_leaf(const CirVbsp *bsp, CirVec3 point)
{
    int32_t child = 0;
    while (child >= 0) {
        const CirVbspNode *node = &bsp->nodes.items[child];
        const CirVbspPlane *plane = &bsp->planes.items[node->plane];
        child = node->children[glms_vec3_dot(plane->normal, point) < plane->distance];
    }
    return (uint32_t)(-1 - child);
}

static CirVec3 place_in_leaf(const CirVbspLeaf *leaf, const uint8_t place[3])
{
    CirVec3 point;
    for (uint32_t axis = 0; axis < 3; axis++) {
        point.raw[axis] = glm_lerp(leaf->min[axis], leaf->max[axis], (float)place[axis] / 255);
    }
    return point;
}

// Nearer samples count for more.
static void blend_samples(const CirVbsp *bsp, uint32_t leaf, CirVec3 point, uint32_t *sides)
{
    const CirVbspLeafSamples range = bsp->leaf_samples.items[leaf];
    CirVec3 sums[CIR_PROBE_SIDES] = {0};
    float total = 0;
    for (uint32_t i = 0; i < range.count; i++) {
        const CirVbspSample *sample = &bsp->samples.items[range.first + i];
        const CirVec3 place = place_in_leaf(&bsp->leaves.items[leaf], sample->place);
        const float weight = 1 / (glms_vec3_distance2(place, point) + 1);
        for (uint32_t side = 0; side < CIR_PROBE_SIDES; side++) {
            const CirVec3 light = cir_vbsp_color(sample->sides[stored_sides[side]]);
            sums[side] = glms_vec3_muladds(light, weight, sums[side]);
        }
        total += weight;
    }

    for (uint32_t side = 0; side < CIR_PROBE_SIDES; side++) {
        sides[side] = cir_rgb9e5_pack(glms_vec3_divs(sums[side], total));
    }
}

static void convert_range(void *context, uint32_t begin, uint32_t end)
{
    const Conversion *conversion = context;
    const uint32_t *sizes = conversion->sizes;
    for (uint32_t i = begin; i < end; i++) {
        const uint32_t y = i / sizes[0] % sizes[1];
        const uint32_t z = i / sizes[0] / sizes[1];
        const CirVec3 steps = {{(float)(i % sizes[0]), -(float)z, (float)y}};
        const CirVec3 point = glms_vec3_muladds(steps, conversion->spacing, conversion->first);

        const uint32_t leaf = find_leaf(conversion->bsp, point);
        conversion->is_buried[i] = !has_samples(conversion->bsp, leaf);
        if (!conversion->is_buried[i]) {
            blend_samples(conversion->bsp, leaf, point, &conversion->sides[i * CIR_PROBE_SIDES]);
        }
    }
}

// Light spreads from the open probes, so that each buried one has that of the nearest.
static bool fill_buried(CirArena *arena, const Conversion *conversion, uint32_t count)
{
    uint32_t *queue = CIR_ARENA_NEW(arena, uint32_t, count);
    uint8_t *is_dark = cir_arena_copy(arena, conversion->is_buried, count);
    if (queue == NULL || is_dark == NULL) {
        return false;
    }

    uint32_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_dark[i]) {
            queue[end++] = i;
        }
    }

    const uint32_t *sizes = conversion->sizes;
    const uint32_t strides[] = {1, sizes[0], sizes[0] * sizes[1]};
    for (uint32_t next = 0; next < end; next++) {
        const size_t from = queue[next];
        for (uint32_t side = 0; side < CIR_PROBE_SIDES; side++) {
            const uint32_t axis = side / 2;
            const size_t edge = side % 2 == 0 ? sizes[axis] - 1 : 0;
            const size_t to = side % 2 == 0 ? from + strides[axis] : from - strides[axis];
            if (from / strides[axis] % sizes[axis] != edge && is_dark[to]) {
                is_dark[to] = false;
                queue[end++] = (uint32_t)to;
                memcpy(&conversion->sides[to * CIR_PROBE_SIDES],
                       &conversion->sides[from * CIR_PROBE_SIDES],
                       sizeof(uint32_t[CIR_PROBE_SIDES]));
            }
        }
    }
    return true;
}

// False if no leaf has samples.
static bool bound_samples(const CirVbsp *bsp, CirBounds *bounds)
{
    static const uint8_t least[3] = {0, 0, 0};
    static const uint8_t most[3] = {255, 255, 255};
    *bounds = (CirBounds){glms_vec3_fill(INFINITY), glms_vec3_fill(-INFINITY)};
    for (uint32_t i = 0; i < bsp->leaves.count; i++) {
        if (has_samples(bsp, i)) {
            bounds->min = glms_vec3_minv(bounds->min, place_in_leaf(&bsp->leaves.items[i], least));
            bounds->max = glms_vec3_maxv(bounds->max, place_in_leaf(&bsp->leaves.items[i], most));
        }
    }
    return glms_vec3_min(glms_vec3_sub(bounds->max, bounds->min)) >= 0;
}

// Probes stand in the middle of cells, and so off the walls, which tend to be on round numbers.
static uint32_t fit_grid(CirBounds bounds, Conversion *conversion)
{
    const CirVec3 size = glms_vec3_abs(cir_map_direction(glms_vec3_sub(bounds.max, bounds.min)));
    uint64_t count = UINT64_MAX;
    for (uint32_t step = 0; count > MOST_PROBES; step++) {
        conversion->spacing = FINEST_SPACING * (1 + (float)step / 4);
        count = 1;
        for (uint32_t axis = 0; axis < 3; axis++) {
            conversion->sizes[axis] =
                (uint32_t)fmaxf(ceilf(size.raw[axis] / conversion->spacing), 2);
            count *= conversion->sizes[axis];
        }
    }

    const float half = conversion->spacing / 2;
    conversion->first = (CirVec3){{bounds.min.x + half, bounds.max.y - half, bounds.min.z + half}};
    return (uint32_t)count;
}

bool cir_vbsp_convert_probes(const CirVbspImport *import, CirProbeGrid *grid)
{
    const CirMapImport *map = import->map;
    CirCompileJob *job = map->job;
    CirBounds bounds;
    if (!bound_samples(&import->bsp, &bounds)) {
        return true;
    }

    Conversion conversion = {&import->bsp};
    const uint32_t count = fit_grid(bounds, &conversion);
    conversion.sides = CIR_ARENA_NEW(job->arena, uint32_t, count * CIR_PROBE_SIDES);
    conversion.is_buried = CIR_ARENA_NEW(job->arena, uint8_t, count);
    if (conversion.sides == NULL || conversion.is_buried == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    cir_jobs_for(job->jobs, count, 1024, convert_range, &conversion);
    *grid = (CirProbeGrid){
        .origin = cir_map_point(map, conversion.first),
        .spacing = glms_vec3_fill(conversion.spacing / map->settings.units_per_metre),
        .size_x = conversion.sizes[0],
        .size_y = conversion.sizes[1],
        .size_z = conversion.sizes[2],
    };
    CIR_SET_ITEMS(grid->sides, conversion.sides, count * CIR_PROBE_SIDES);
    CIR_SET_ITEMS(grid->is_buried, conversion.is_buried, count);
    return fill_buried(job->arena, &conversion, count) || cir_report_memory(job->diagnostics);
}
