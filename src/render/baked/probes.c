// Reads a bake's grid of probes. Styles are added as a probe is read, so a change costs nothing.
#include "render/baked/bake.h"

#include <cglm/struct.h>

// A buried probe counts only where all of the eight are buried. It is not 0, so nothing jumps.
#define BURIED_WEIGHT 1e-4f

bool cir_probes_link_styles(CirLiveBake *bake, CirHeap *heap)
{
    const CirBakedLight *data = bake->data;
    const uint32_t probe_count = data->styles.count == 0 ? 0 : data->grid.is_buried.count;
    bool has_room = CIR_ARRAY_RESIZE(heap, bake->probe_links, probe_count);

    for (uint32_t index = 0; index < data->styles.count; index++) {
        const CirBakedStyle *style = &CIR_ITEMS(data->styles)[index];
        for (uint32_t i = 0; has_room && i < style->probes.count; i++) {
            uint32_t *list = &bake->probe_links.items[CIR_ITEMS(style->probes)[i]];
            has_room = cir_live_bake_link(bake, heap, list, index, i);
        }
    }
    return has_room;
}

static CirVec3 in_cells(const CirProbeGrid *grid, CirVec3 point)
{
    return glms_vec3_div(glms_vec3_sub(point, grid->origin), grid->spacing);
}

static CirVec3 last_probe(const CirProbeGrid *grid)
{
    return (CirVec3){{(float)grid->size_x - 1, (float)grid->size_y - 1, (float)grid->size_z - 1}};
}

float cir_probes_cover(const CirProbeGrid *grid, CirBounds box)
{
    if (grid->is_buried.count == 0) {
        return 0;
    }

    const CirVec3 below = glms_vec3_negate(in_cells(grid, box.max));
    const CirVec3 above = glms_vec3_sub(in_cells(grid, box.min), last_probe(grid));
    const float outside = fmaxf(glms_vec3_max(below), glms_vec3_max(above));
    return fminf(fmaxf(1.5f - outside, 0), 1);
}

static void add_sides(CirAmbientCube *cube, const uint32_t *all_sides, uint32_t probe, float weight)
{
    const uint32_t *sides = all_sides + (size_t)probe * CIR_PROBE_SIDES;
    for (uint32_t i = 0; i < CIR_PROBE_SIDES; i++) {
        cube->sides[i] = glms_vec3_muladds(cir_rgb9e5_unpack(sides[i]), weight, cube->sides[i]);
    }
}

static void add_probe(const CirLiveBake *bake, uint32_t probe, float nearness, CirProbeSum *sum)
{
    const CirBakedLight *data = bake->data;
    const float weight = nearness * (CIR_ITEMS(data->grid.is_buried)[probe] ? BURIED_WEIGHT : 1);
    sum->weight += weight;
    add_sides(&sum->light, CIR_ITEMS(data->grid.sides), probe, weight);

    uint32_t next = bake->probe_links.count == 0 ? 0 : bake->probe_links.items[probe];
    while (next != 0) {
        const CirStyleLink *link = &bake->links.items[next - 1];
        const CirBakedStyle *style = &CIR_ITEMS(data->styles)[link->style];
        add_sides(&sum->light, CIR_ITEMS(style->probe_sides), link->item,
                  weight * bake->levels.items[link->style]);
        next = link->next;
    }
}

void cir_probes_gather(const CirLiveBake *bake, CirVec3 point, CirProbeSum *sum)
{
    const CirProbeGrid *grid = &bake->data->grid;
    const uint32_t strides[3] = {1, grid->size_x, grid->size_x * grid->size_y};
    const CirVec3 cells = in_cells(grid, point);
    const CirVec3 last = last_probe(grid);

    uint32_t first = 0;
    CirVec3 fraction;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const float place = fminf(fmaxf(cells.raw[axis], 0), last.raw[axis]);
        first += (uint32_t)place * strides[axis];
        fraction.raw[axis] = place - floorf(place);
    }

    // Past the last probe, the fraction is 0.
    for (uint32_t corner = 0; corner < 8; corner++) {
        uint32_t probe = first;
        float nearness = 1;
        for (uint32_t axis = 0; axis < 3; axis++) {
            const bool is_far = (corner >> axis & 1) != 0;
            probe += is_far ? strides[axis] : 0;
            nearness *= is_far ? fraction.raw[axis] : 1 - fraction.raw[axis];
        }
        if (nearness > 0) {
            add_probe(bake, probe, nearness, sum);
        }
    }
}
