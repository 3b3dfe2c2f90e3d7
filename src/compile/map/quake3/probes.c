// Turns Quake 3's light grid, an ambient and a directed light at each point, into probes.
#include <cglm/struct.h>
#include <math.h>
#include <string.h>

#include "base/math.h"
#include "compile/map/quake3/brightness.h"
#include "compile/map/quake3/steps.h"

// The game dims the ambient part by this much.
#define AMBIENT_SCALE 0.6f

typedef struct Conversion {
    const CirIbspProbe *probes;
    uint32_t sizes[3]; // Along the map's axes.
    uint32_t *sides;
    uint8_t *is_buried;
} Conversion;

// NULL, which is outside the grid, counts as buried.
static bool is_buried(const CirIbspProbe *probe)
{
    static const uint8_t black[3] = {0};
    return probe == NULL ||
           (memcmp(probe->ambient, black, 3) == 0 && memcmp(probe->directed, black, 3) == 0);
}

// NULL outside the grid.
static const CirIbspProbe *probe_at(const Conversion *conversion, uint32_t x, uint32_t y,
                                    uint32_t z)
{
    const uint32_t *sizes = conversion->sizes;
    const bool is_inside = x < sizes[0] && y < sizes[1] && z < sizes[2];
    return is_inside ? &conversion->probes[(z * sizes[1] + y) * sizes[0] + x] : NULL;
}

static void add_factors(const CirIbspProbe *probe, CirVec3 sums[CIR_PROBE_SIDES])
{
    const float polar_angle = (float)probe->polar_angle * (CIR_PI / 128);
    const float bearing = (float)probe->bearing * (CIR_PI / 128);
    const CirVec3 to_light = cir_map_direction((CirVec3){
        {cosf(bearing) * sinf(polar_angle), sinf(bearing) * sinf(polar_angle), cosf(polar_angle)}});
    const CirVec3 ambient = glms_vec3_scale(cir_quake3_factor(probe->ambient), AMBIENT_SCALE);
    const CirVec3 directed = cir_quake3_factor(probe->directed);

    for (uint32_t side = 0; side < CIR_PROBE_SIDES; side++) {
        const float facing = side % 2 == 0 ? to_light.raw[side / 2] : -to_light.raw[side / 2];
        const CirVec3 factor = glms_vec3_add(ambient, glms_vec3_scale(directed, fmaxf(facing, 0)));
        sums[side] =
            glms_vec3_add(sums[side], glms_vec3_clamp(factor, 0, CIR_QUAKE3_LARGEST_FACTOR));
    }
}

// Gives how many it has added.
static uint32_t add_neighbours(const Conversion *conversion, uint32_t x, uint32_t y, uint32_t z,
                               CirVec3 sums[CIR_PROBE_SIDES])
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < 27; i++) {
        const CirIbspProbe *probe =
            probe_at(conversion, x + i % 3 - 1, y + i / 3 % 3 - 1, z + i / 9 - 1);
        if (!is_buried(probe)) {
            add_factors(probe, sums);
            count++;
        }
    }
    return count;
}

// The engine's Y is the map's Z, and its Z runs against the map's Y.
static void convert_range(void *context, uint32_t begin, uint32_t end)
{
    const Conversion *conversion = context;
    const uint32_t *sizes = conversion->sizes;

    for (uint32_t i = begin; i < end; i++) {
        const uint32_t x = i % sizes[0];
        const uint32_t y = sizes[1] - 1 - i / sizes[0] / sizes[2];
        const uint32_t z = i / sizes[0] % sizes[2];
        const CirIbspProbe *probe = probe_at(conversion, x, y, z);

        CirVec3 sums[CIR_PROBE_SIDES] = {0};
        uint32_t count = 1;
        conversion->is_buried[i] = is_buried(probe);
        if (conversion->is_buried[i]) {
            count = add_neighbours(conversion, x, y, z, sums);
        } else {
            add_factors(probe, sums);
        }

        for (uint32_t side = 0; side < CIR_PROBE_SIDES && count > 0; side++) {
            const CirVec3 light = cir_quake3_light(glms_vec3_divs(sums[side], (float)count));
            conversion->sides[i * CIR_PROBE_SIDES + side] = cir_rgb9e5_pack(light);
        }
    }
}

// The grid's points are the multiples of its spacing that lie within the world.
static bool find_grid(const CirIbspImport *import, CirVec3 spacing, CirVec3 *first,
                      uint32_t sizes[3])
{
    const CirIbspModel *world = &import->bsp.models.items[0];
    double count = 1;

    for (uint32_t axis = 0; axis < 3; axis++) {
        const float low = ceilf(world->min[axis] / spacing.raw[axis]);
        const float size = floorf(world->max[axis] / spacing.raw[axis]) - low + 1;
        if (!(spacing.raw[axis] >= 1 && size >= 1 && size <= (float)import->bsp.probes.count)) {
            return false;
        }
        first->raw[axis] = low * spacing.raw[axis];
        sizes[axis] = (uint32_t)size;
        count *= sizes[axis];
    }
    return count == import->bsp.probes.count;
}

bool cir_ibsp_convert_probes(const CirIbspImport *import, CirProbeGrid *grid)
{
    const CirMapImport *map = import->map;
    CirVec3 spacing;
    if (!cir_map_entity_vector(&map->entities[0], "gridsize", &spacing)) {
        spacing = (CirVec3){{64, 64, 128}};
    }

    CirVec3 corner;
    Conversion conversion = {import->bsp.probes.items};
    if (!find_grid(import, spacing, &corner, conversion.sizes)) {
        return true;
    }

    const uint32_t count = import->bsp.probes.count;
    conversion.sides = CIR_ARENA_NEW(map->job->arena, uint32_t, (size_t)count * CIR_PROBE_SIDES);
    conversion.is_buried = CIR_ARENA_NEW(map->job->arena, uint8_t, count);
    if (conversion.sides == NULL || conversion.is_buried == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }
    cir_jobs_for(map->job->jobs, count, 1024, convert_range, &conversion);

    corner.y += spacing.y * (float)(conversion.sizes[1] - 1);
    *grid = (CirProbeGrid){
        .origin = cir_map_point(map, corner),
        .spacing = glms_vec3_abs(cir_map_point(map, spacing)),
        .size_x = conversion.sizes[0],
        .size_y = conversion.sizes[2],
        .size_z = conversion.sizes[1],
    };
    CIR_SET_ITEMS(grid->sides, conversion.sides, count * CIR_PROBE_SIDES);
    CIR_SET_ITEMS(grid->is_buried, conversion.is_buried, count);
    return true;
}
