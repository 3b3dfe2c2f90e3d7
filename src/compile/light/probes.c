#include "compile/light/probes.h"

#include "compile/light/bounces.h"
#include "compile/light/glows.h"
#include "compile/light/lamps.h"
#include "compile/light/spiral.h"
#include "compile/light/surface.h"

#define NO_SOURCE UINT32_MAX

// A style that adds less than this to every side of a probe is left out there.
#define FAINTEST_PROBE (1.0f / 2048)

// A probe stands for a whole cell, so it takes a lamp to be at least this many cells away.
#define NEAREST_LAMP 0.5f

// Of the spacing: how far a buried probe may move, and how far from the surface it then keeps.
#define LONGEST_MOVE 0.75f
#define CLEARANCE 0.1f

enum {
    MAX_PROBES_ALONG = 256,
    MAX_FEELERS = 48,
};

typedef struct ProbeJob {
    const CirBaker *baker;
    const CirBakeProbes *probes;
    const CirBakeLayer *layer;
} ProbeJob;

static const CirVec3 side_normals[CIR_PROBE_SIDES] = {
    {{1, 0, 0}}, {{-1, 0, 0}}, {{0, 1, 0}}, {{0, -1, 0}}, {{0, 0, 1}}, {{0, 0, -1}},
};

static CirBounds bounds_of(const CirBakeScene *scene)
{
    CirBounds bounds = CIR_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < scene->triangle_count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            bounds = cir_bounds_add_point(bounds, scene->triangles[i].corners[corner]);
        }
    }
    return cir_bounds_is_empty(bounds) ? (CirBounds){0} : bounds;
}

// Probes are in the middles of cells, since walls tend to lie on round numbers. There is a layer
// above the highest surface, for what stands on it.
static CirProbeGrid size_grid(CirBounds bounds, float spacing, uint32_t most_probes)
{
    for (;; spacing *= 1.125f) {
        CirVec3 size = glms_vec3_divs(glms_vec3_sub(bounds.max, bounds.min), spacing);
        size = (CirVec3){{fmaxf(ceilf(size.x), 1), ceilf(size.y) + 1, fmaxf(ceilf(size.z), 1)}};
        if (glms_vec3_max(size) <= MAX_PROBES_ALONG &&
            size.x * size.y * size.z <= (float)most_probes) {
            const CirVec3 middle = glms_vec3_center(bounds.min, bounds.max);
            const CirVec3 origin = {{middle.x - (size.x - 1) * spacing / 2,
                                     bounds.min.y + spacing / 2,
                                     middle.z - (size.z - 1) * spacing / 2}};
            return (CirProbeGrid){origin, glms_vec3_fill(spacing), (uint32_t)size.x,
                                  (uint32_t)size.y, (uint32_t)size.z};
        }
    }
}

// If it is, `way_out` is the shortest ray to a surface.
static bool is_in_solid(const CirBaker *baker, CirVec3 point, CirTraceRay *way_out)
{
    const uint32_t ray_count = CIR_MIN(baker->effort.probe_rays, MAX_FEELERS);
    CirSpiral spiral = cir_spiral(ray_count);
    uint32_t inside_count = 0;
    uint32_t outside_count = 0;
    way_out->length = CIR_TRACE_FAR;

    for (uint32_t i = 0; i < ray_count; i++) {
        const CirTraceRay ray = {point, cir_spiral_next_on_sphere(&spiral), CIR_TRACE_FAR};
        const CirTraceHit hit = cir_trace(baker->tracer, CIR_TRACE_SOLID, ray, 0);
        inside_count += hit.is_inside;
        outside_count += !hit.is_inside && hit.triangle != CIR_TRACE_MISS;
        if (hit.is_inside && hit.distance < way_out->length) {
            *way_out = (CirTraceRay){point, ray.direction, hit.distance};
        }
    }
    return 2 * inside_count > outside_count;
}

static void place_range(void *context, uint32_t begin, uint32_t end)
{
    const ProbeJob *job = context;
    const CirProbeGrid *grid = &job->probes->grid;
    const float spacing = grid->spacing.x;

    for (uint32_t i = begin; i < end; i++) {
        const uint32_t row = i / grid->size_x;
        const uint32_t slice = row / grid->size_y;
        const CirVec3 cell = {
            {(float)(i % grid->size_x), (float)(row % grid->size_y), (float)slice}};
        CirBakeProbe *probe = &job->probes->items[i];
        probe->position = glms_vec3_muladds(cell, spacing, grid->origin);

        CirTraceRay way_out;
        probe->is_buried = is_in_solid(job->baker, probe->position, &way_out);
        probe->source = probe->is_buried ? NO_SOURCE : i;
        if (probe->is_buried && way_out.length < LONGEST_MOVE * spacing) {
            const float move = way_out.length + CLEARANCE * spacing;
            probe->position = glms_vec3_muladds(way_out.direction, move, probe->position);
            probe->source = is_in_solid(job->baker, probe->position, &way_out) ? NO_SOURCE : i;
        }
    }
}

static void find_sources(const CirBakeProbes *probes, uint32_t *queue)
{
    const CirProbeGrid *grid = &probes->grid;
    const uint32_t sizes[] = {grid->size_x, grid->size_y, grid->size_z};
    const uint32_t strides[] = {1, grid->size_x, grid->size_x * grid->size_y};

    uint32_t count = 0;
    for (uint32_t i = 0; i < probes->count; i++) {
        if (probes->items[i].source == i) {
            queue[count++] = i;
        }
    }

    for (uint32_t next = 0; next < count; next++) {
        const uint32_t index = queue[next];
        for (uint32_t side = 0; side < CIR_PROBE_SIDES; side++) {
            const uint32_t stride = strides[side / 2];
            const uint32_t place = index / stride % sizes[side / 2];
            const bool is_last = side % 2 == 0 ? place + 1 == sizes[side / 2] : place == 0;
            const uint32_t other = side % 2 == 0 ? index + stride : index - stride;
            if (!is_last && probes->items[other].source == NO_SOURCE) {
                probes->items[other].source = probes->items[index].source;
                queue[count++] = other;
            }
        }
    }
}

bool cir_bake_probes_place(CirBaker *baker, CirBakeProbes *probes, float share)
{
    const float spacing = fmaxf(baker->desc->settings.probe_spacing, 0.01f);
    probes->grid = size_grid(bounds_of(baker->scene), spacing, baker->effort.most_probes);
    probes->count = probes->grid.size_x * probes->grid.size_y * probes->grid.size_z;
    probes->items = CIR_ARENA_NEW(baker->arena, CirBakeProbe, probes->count);
    uint32_t *queue = CIR_ARENA_NEW(baker->arena, uint32_t, probes->count);
    if (probes->items == NULL || queue == NULL) {
        return false;
    }

    cir_baker_for(baker, share, probes->count, place_range, &(ProbeJob){baker, probes});
    find_sources(probes, queue);
    return true;
}

static void gather(const ProbeJob *job, CirBakeProbe *probe, float reach)
{
    const CirBaker *baker = job->baker;
    CirSpiral spiral = cir_spiral(baker->effort.probe_rays);
    for (uint32_t i = 0; i < baker->effort.probe_rays; i++) {
        const CirVec3 direction = cir_spiral_next_on_sphere(&spiral);
        const CirTraceRay ray = {probe->position, direction, CIR_TRACE_FAR};
        const CirTraceHit hit = cir_trace(baker->tracer, CIR_TRACE_SIGHT, ray, 0);

        // The fourth number sums the weights.
        CirTexel radiance = cir_bake_radiance(baker, job->layer, direction, &hit);
        radiance[3] = 1;
        for (int axis = 0; axis < 3; axis++) {
            const float cosine = direction.raw[axis];
            probe->sides[2 * axis + (cosine < 0)] += radiance * fabsf(cosine);
        }
    }

    for (uint32_t side = 0; side < CIR_PROBE_SIDES; side++) {
        probe->sides[side] *= reach / probe->sides[side][3];
    }
}

static void add_lamp(const ProbeJob *job, CirBakeProbe *probe, const CirLamp *lamp)
{
    const CirArrival arrival = cir_lamp_arrival(lamp, probe->position);
    if (lamp->is_live || !(arrival.strength > 0)) {
        return;
    }

    const uint32_t ray_count = CIR_MIN(job->baker->effort.shadow_rays, CIR_TRACE_BUNDLE);
    const CirSite site = {.position = probe->position};
    const float seen = cir_lamp_visibility(job->baker, lamp, &site, 0, ray_count);
    const float nearness =
        fminf(arrival.distance / (NEAREST_LAMP * job->probes->grid.spacing.x), 1);
    const float strength = arrival.strength * nearness * nearness * seen / CIR_PI;
    for (int axis = 0; axis < 3; axis++) {
        const float cosine = arrival.direction.raw[axis];
        probe->sides[2 * axis + (cosine < 0)] += lamp->color * (strength * fabsf(cosine));
    }
}

static void measure(const ProbeJob *job, CirBakeProbe *probe, float reach)
{
    gather(job, probe, reach);
    for (uint32_t i = 0; i < job->layer->lamp_count; i++) {
        add_lamp(job, probe, &job->layer->lamps[i]);
    }

    const CirVec3 least = job->baker->desc->settings.minimum_light;
    for (uint32_t side = 0; job->layer->style == 0 && side < CIR_PROBE_SIDES; side++) {
        probe->sides[side] += cir_bake_glows_at(job->baker, probe->position, side_normals[side], 0);
        for (int channel = 0; channel < 3; channel++) {
            probe->sides[side][channel] = glm_max(probe->sides[side][channel], least.raw[channel]);
        }
    }
}

static void light_range(void *context, uint32_t begin, uint32_t end)
{
    const ProbeJob *job = context;
    for (uint32_t i = begin; i < end; i++) {
        CirBakeProbe *probe = &job->probes->items[i];
        if (probe->source != i) {
            continue;
        }

        *probe =
            (CirBakeProbe){.position = probe->position, .source = i, .is_buried = probe->is_buried};
        const float reach = cir_bake_layer_reach(job->layer, probe->position);
        if (reach > 0) {
            measure(job, probe, reach);
        }
    }
}

void cir_bake_probes_light(CirBaker *baker, const CirBakeLayer *layer, const CirBakeProbes *probes,
                           float share)
{
    cir_baker_for(baker, share, probes->count, light_range, &(ProbeJob){baker, probes, layer});
}

static const CirBakeProbe *source_of(const CirBakeProbes *probes, uint32_t index)
{
    const uint32_t source = probes->items[index].source;
    return &probes->items[source == NO_SOURCE ? index : source];
}

static void pack_sides(const CirBakeProbe *probe, uint32_t *sides)
{
    for (uint32_t side = 0; side < CIR_PROBE_SIDES; side++) {
        sides[side] = cir_rgb9e5_pack(cir_bake_rgb(probe->sides[side]));
    }
}

bool cir_bake_probes_pack(const CirBakeProbes *probes, CirArena *arena, CirProbeGrid *grid)
{
    uint32_t *sides = CIR_ARENA_NEW(arena, uint32_t, probes->count * CIR_PROBE_SIDES);
    uint8_t *is_buried = CIR_ARENA_NEW(arena, uint8_t, probes->count);
    if (sides == NULL || is_buried == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < probes->count; i++) {
        pack_sides(source_of(probes, i), &sides[(size_t)i * CIR_PROBE_SIDES]);
        is_buried[i] = probes->items[i].is_buried;
    }
    *grid = probes->grid;
    CIR_SET_ITEMS(grid->sides, sides, probes->count * CIR_PROBE_SIDES);
    CIR_SET_ITEMS(grid->is_buried, is_buried, probes->count);
    return true;
}

// A probe deep in a solid lights nothing, so only those beside their source are counted.
static bool is_lit(const CirBakeProbes *probes, uint32_t index)
{
    const CirBakeProbe *source = source_of(probes, index);
    const float distance = glms_vec3_distance(source->position, probes->items[index].position);
    for (uint32_t side = 0; distance < 3 * probes->grid.spacing.x && side < CIR_PROBE_SIDES;
         side++) {
        if (cir_bake_brightness(source->sides[side]) >= FAINTEST_PROBE) {
            return true;
        }
    }
    return false;
}

bool cir_bake_probes_pack_style(const CirBakeProbes *probes, CirArena *arena, CirBakedStyle *style)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < probes->count; i++) {
        count += is_lit(probes, i);
    }

    uint32_t *indices = CIR_ARENA_NEW(arena, uint32_t, count);
    uint32_t *sides = CIR_ARENA_NEW(arena, uint32_t, count * CIR_PROBE_SIDES);
    if (indices == NULL || sides == NULL) {
        return false;
    }

    for (uint32_t i = 0, next = 0; next < count; i++) {
        if (is_lit(probes, i)) {
            pack_sides(source_of(probes, i), &sides[(size_t)next * CIR_PROBE_SIDES]);
            indices[next++] = i;
        }
    }
    CIR_SET_ITEMS(style->probes, indices, count);
    CIR_SET_ITEMS(style->probe_sides, sides, count * CIR_PROBE_SIDES);
    return true;
}
