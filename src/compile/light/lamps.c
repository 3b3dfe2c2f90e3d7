#include "compile/light/lamps.h"

#include "base/sort.h"
#include "compile/light/glows.h"
#include "compile/light/spiral.h"
#include "compile/light/surface.h"

// These are the renderer's: see render/view/lights.c and render/lights/texels.c.
#define FAINTEST_LUX (1.0f / 256)
#define MIN_RANGE 1e-4f
#define MAX_RANGE 1e7f
#define MAX_INTENSITY 1e20f
#define MAX_SPOT_COSINE 0.99999f
#define MIN_CONE_FADE 0.001f

// A shadow ray stops this many metres short, so that a lamp may lie on a surface.
#define LAMP_CLEARANCE 0.01f

// Light that is fainter than this has no edge worth smoothing.
#define FAINT_LIGHT 0.002f

// The share of a site's room that rays may start in.
#define ROOM_USED 0.45f

enum {
    FITTING_RAYS = 64
};

typedef struct DirectJob {
    const CirBaker *baker;
    const CirBakeLayer *layer;
} DirectJob;

// A lamp as it is seen from one site: a disc.
typedef struct Sighting {
    const CirLamp *lamp;
    const CirSite *site;
    CirVec3 across;
    CirVec3 along;
    float spread[CIR_SITE_SIDES]; // The steps from the site within which rays start.
} Sighting;

// A lamp that reached through a wall would light the room behind it.
static float fit_radius(const CirBaker *baker, CirVec3 position, float radius)
{
    CirSpiral spiral = cir_spiral(FITTING_RAYS);
    for (uint32_t i = 0; radius > 0 && i < FITTING_RAYS; i++) {
        const CirTraceRay ray = {position, cir_spiral_next_on_sphere(&spiral), radius / 0.9f};
        const CirTraceHit hit = cir_trace(baker->tracer, CIR_TRACE_SOLID, ray, 0);
        radius = hit.triangle == CIR_TRACE_MISS ? radius : hit.distance * 0.9f;
    }
    return radius;
}

static CirLamp make_lamp(const CirBaker *baker, const CirBakeLight *light)
{
    const CirLight *values = &light->values;
    CirLamp lamp = {
        .position = light->position,
        .direction = light->direction,
        .type = values->type,
        .cone_offset = 1,
        .light_sets = values->light_sets,
        .style = values->style,
        .is_live = values->mode == CIR_LIGHT_BOTH,
    };
    for (int i = 0; i < 3; i++) {
        lamp.color[i] = glm_clamp(values->color.raw[i] * values->intensity, 0, MAX_INTENSITY);
    }

    if (lamp.type == CIR_LIGHT_DIRECTIONAL) {
        lamp.range = MAX_RANGE;
        lamp.radius = tanf(fminf(values->radius, 80) * CIR_DEGREES);
        return lamp;
    }

    const float visible_range = sqrtf(cir_bake_brightness(lamp.color) / FAINTEST_LUX);
    lamp.range = glm_clamp(values->range > 0 ? values->range : visible_range, MIN_RANGE, MAX_RANGE);
    lamp.core = fminf(values->radius, lamp.range);
    lamp.radius = fit_radius(baker, lamp.position, lamp.core);
    if (lamp.type == CIR_LIGHT_SPOT) {
        const float outer = glm_clamp(cosf(values->outer_angle * CIR_DEGREES), 0, MAX_SPOT_COSINE);
        const float inner = fmaxf(cosf(values->inner_angle * CIR_DEGREES), outer);
        lamp.cone_scale = 1 / fmaxf(inner - outer, fminf(MIN_CONE_FADE, 1 - outer));
        lamp.cone_offset = -outer * lamp.cone_scale;
    }
    return lamp;
}

static int compare_styles(const void *left, const void *right)
{
    const CirName first = ((const CirLamp *)left)->style;
    const CirName second = ((const CirLamp *)right)->style;
    return (first > second) - (first < second);
}

CirLamp *cir_bake_make_lamps(const CirBaker *baker)
{
    const CirBakeScene *scene = baker->scene;
    CirLamp *lamps = CIR_ARENA_NEW(baker->arena, CirLamp, scene->light_count);
    if (lamps == NULL) {
        return NULL;
    }

    for (uint32_t i = 0; i < scene->light_count; i++) {
        lamps[i] = make_lamp(baker, &scene->lights[i]);
    }
    cir_sort(lamps, scene->light_count, sizeof *lamps, compare_styles);
    return lamps;
}

CirArrival cir_lamp_arrival(const CirLamp *lamp, CirVec3 point)
{
    if (lamp->type == CIR_LIGHT_DIRECTIONAL) {
        return (CirArrival){1, glms_vec3_negate(lamp->direction), CIR_TRACE_FAR};
    }

    const CirVec3 offset = glms_vec3_sub(lamp->position, point);
    const float distance_squared = glm_max(glms_vec3_norm2(offset), 1e-4f);
    const float reach_squared = distance_squared / (lamp->range * lamp->range);
    if (reach_squared >= 1) {
        return (CirArrival){0};
    }

    const float distance = sqrtf(distance_squared);
    const CirVec3 direction = glms_vec3_scale(offset, 1 / distance);
    const float cosine = -glms_vec3_dot(direction, lamp->direction);
    const float cone = glm_clamp_zo(cosine * lamp->cone_scale + lamp->cone_offset);
    const float within_range = 1 - reach_squared * reach_squared;
    const float spreading = glm_max(distance_squared, lamp->core * lamp->core);
    return (CirArrival){within_range * cone * cone / spreading, direction, distance};
}

static Sighting sight(const CirLamp *lamp, const CirSite *site)
{
    Sighting sighting = {lamp, site};
    const CirVec3 axis = lamp->type == CIR_LIGHT_DIRECTIONAL
                             ? lamp->direction
                             : cir_bake_unit(glms_vec3_sub(lamp->position, site->position));
    cir_bake_basis(axis, &sighting.across, &sighting.along);

    // Half the room along each axis stays clear even of a wall that runs across a corner.
    for (uint32_t i = 0; i < CIR_SITE_SIDES; i++) {
        sighting.spread[i] = site->room[i] * (site->room[i] < 1 ? ROOM_USED : 0.5f);
    }
    return sighting;
}

// `start` runs from -1 to 1 over the site's surface. `aim` is in the lamp's disc, of radius 1.
static CirTraceRay shadow_ray(const Sighting *sighting, CirVec2 start, CirVec3 aim)
{
    const CirLamp *lamp = sighting->lamp;
    CirVec3 origin = sighting->site->position;
    for (int axis = 0; axis < 2; axis++) {
        const float steps = start.raw[axis] * sighting->spread[2 * axis + (start.raw[axis] < 0)];
        origin = glms_vec3_muladds(sighting->site->steps[axis], steps, origin);
    }

    const bool is_sun = lamp->type == CIR_LIGHT_DIRECTIONAL;
    const CirVec3 middle =
        is_sun ? glms_vec3_negate(lamp->direction) : glms_vec3_sub(lamp->position, origin);
    const CirVec3 offset = glms_vec3_muladds(aim, lamp->radius, middle);
    const float length = glms_vec3_norm(offset);
    if (length < 2 * LAMP_CLEARANCE) {
        return (CirTraceRay){origin, sighting->across, 0};
    }
    return (CirTraceRay){origin, glms_vec3_scale(offset, 1 / length),
                         is_sun ? CIR_TRACE_FAR : length - LAMP_CLEARANCE};
}

static CirVec3 on_disc(const Sighting *sighting, float x, float y)
{
    return glms_vec3_muladds(sighting->across, x, glms_vec3_scale(sighting->along, y));
}

// The middle, and the rays that pass farthest from it all round.
static void aim_at_rim(const Sighting *sighting, CirTraceRay rays[CIR_TRACE_BUNDLE])
{
    static const CirVec2 rim[CIR_TRACE_BUNDLE] = {
        {{0, 0}},
        {{1, 0}},
        {{0.623f, 0.782f}},
        {{-0.223f, 0.975f}},
        {{-0.901f, 0.434f}},
        {{-0.901f, -0.434f}},
        {{-0.223f, -0.975f}},
        {{0.623f, -0.782f}},
    };
    for (uint32_t i = 0; i < CIR_TRACE_BUNDLE; i++) {
        const CirVec3 aim = on_disc(sighting, rim[i].x, rim[i].y);
        const CirVec2 start = {{glm_signf(glms_vec3_dot(aim, sighting->site->steps[0])),
                                glm_signf(glms_vec3_dot(aim, sighting->site->steps[1]))}};
        rays[i] = shadow_ray(sighting, start, aim);
    }
}

// Every site has the same rays, so a shadow's edge has no noise.
static float sample_evenly(const CirBaker *baker, const Sighting *sighting, uint32_t mover,
                           uint32_t ray_count)
{
    CirSpiral spiral = cir_spiral(ray_count);
    float sum = 0;
    for (uint32_t first = 0; first < ray_count; first += CIR_TRACE_BUNDLE) {
        CirTraceRay rays[CIR_TRACE_BUNDLE];
        for (uint32_t i = 0; i < CIR_TRACE_BUNDLE; i++) {
            // A lattice, with each ray in a row and a column of its own.
            const uint32_t column = (first + i) * 7 % ray_count;
            const uint32_t row = (first + i) * 27 % ray_count;
            const CirVec2 start = {{(float)(2 * column + 1) / (float)ray_count - 1,
                                    (float)(2 * row + 1) / (float)ray_count - 1}};
            const CirVec3 point = cir_spiral_next_on_disc(&spiral);
            rays[i] = shadow_ray(sighting, start, on_disc(sighting, point.x, point.y));
        }

        float clearness[CIR_TRACE_BUNDLE];
        cir_trace_shadows(baker->tracer, rays, CIR_TRACE_BUNDLE, mover, clearness);
        for (uint32_t i = 0; i < CIR_TRACE_BUNDLE; i++) {
            sum += clearness[i];
        }
    }
    return sum / (float)ray_count;
}

float cir_lamp_visibility(const CirBaker *baker, const CirLamp *lamp, const CirSite *site,
                          uint32_t mover, uint32_t ray_count)
{
    const Sighting sighting = sight(lamp, site);
    CirTraceRay rays[CIR_TRACE_BUNDLE];
    float clearness[CIR_TRACE_BUNDLE];
    if (ray_count == 1) {
        rays[0] = shadow_ray(&sighting, (CirVec2){{0}}, (CirVec3){{0}});
        cir_trace_shadows(baker->tracer, rays, 1, mover, clearness);
        return clearness[0];
    }

    aim_at_rim(&sighting, rays);
    cir_trace_shadows(baker->tracer, rays, CIR_TRACE_BUNDLE, mover, clearness);
    for (uint32_t i = 1; i < CIR_TRACE_BUNDLE; i++) {
        if (clearness[i] != clearness[0]) {
            return sample_evenly(baker, &sighting, mover, ray_count);
        }
    }
    return clearness[0];
}

// A spot's edge may be sharper than a texel, so it is averaged over the site's surface.
static float irradiance_at(const CirLamp *lamp, const CirSite *site)
{
    const uint32_t side = lamp->type == CIR_LIGHT_SPOT ? 3 : 1;
    float sum = 0;
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t column = i % side;
        const uint32_t row = i / side;
        const float x = ((float)column + 0.5f) / (float)side - 0.5f;
        const float y = ((float)row + 0.5f) / (float)side - 0.5f;
        const CirVec3 shift =
            glms_vec3_muladds(site->steps[0], x, glms_vec3_scale(site->steps[1], y));
        const CirArrival arrival = cir_lamp_arrival(lamp, glms_vec3_add(site->position, shift));
        sum += arrival.strength * glm_max(glms_vec3_dot(arrival.direction, site->normal), 0);
    }
    return sum / (float)(side * side);
}

static void add_lamp(const CirBaker *baker, const CirLamp *lamp, uint32_t index)
{
    const CirSite *site = &baker->sites[index];
    const bool is_out_of_range =
        glms_vec3_distance2(lamp->position, site->position) >= lamp->range * lamp->range;
    if (is_out_of_range) {
        return;
    }

    const CirTexel light = lamp->color * (irradiance_at(lamp, site) / CIR_PI);
    const float brightness = cir_bake_brightness(light);
    const CirBakeMesh *mesh = cir_baker_mesh(baker, site);
    if (!(brightness > 0) || (mesh->light_sets & lamp->light_sets) == 0) {
        return;
    }

    const bool is_rough = lamp->is_live || brightness < FAINT_LIGHT;
    const uint32_t ray_count = is_rough ? 1 : baker->effort.shadow_rays;
    CirTexel *sums = lamp->is_live ? baker->live : baker->direct;
    sums[index] += light * cir_lamp_visibility(baker, lamp, site, mesh->mover, ray_count);
}

static void light_range(void *context, uint32_t begin, uint32_t end)
{
    const DirectJob *job = context;
    const CirBaker *baker = job->baker;
    const CirBakeLayer *layer = job->layer;

    CirBounds bounds = CIR_BOUNDS_EMPTY;
    for (uint32_t i = begin; i < end; i++) {
        bounds = cir_bounds_add_point(bounds, baker->sites[layer->sites[i]].position);
    }

    for (uint32_t j = 0; j < layer->lamp_count; j++) {
        const CirLamp *lamp = &layer->lamps[j];
        const CirVec3 nearest =
            glms_vec3_minv(glms_vec3_maxv(lamp->position, bounds.min), bounds.max);
        const bool is_in_range = glms_vec3_distance(nearest, lamp->position) < lamp->range;
        for (uint32_t i = begin; is_in_range && i < end; i++) {
            add_lamp(baker, lamp, layer->sites[i]);
        }
    }

    for (uint32_t i = begin; layer->style == 0 && baker->glow_count > 0 && i < end; i++) {
        const CirSite *site = &baker->sites[layer->sites[i]];
        baker->direct[layer->sites[i]] += cir_bake_glows_at(baker, site->position, site->normal,
                                                            cir_baker_mesh(baker, site)->mover);
    }
}

void cir_bake_direct_light(CirBaker *baker, const CirBakeLayer *layer, float share)
{
    cir_baker_for(baker, share, layer->site_count, light_range, &(DirectJob){baker, layer});
}
