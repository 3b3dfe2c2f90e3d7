#include "compile/light/bounces.h"

#include "compile/light/sky.h"
#include "compile/light/spiral.h"
#include "compile/light/surface.h"

// How far a style's bounces go, as a multiple of its lamps' ranges.
#define STYLE_REACH 1.5f

// Neighbours are blended freely while they differ by less than this many standard errors.
#define NOISE_TOLERANCE 2.0f

// The most that a site takes from each of its four neighbours in a round.
#define BLEND_RATE 0.2f

enum {
    // What is gathered before the last pass is only ever seen averaged, and may be rough.
    EARLY_RAY_DIVISOR = 8,
    LEAST_EARLY_RAYS = 4,
};

typedef struct Pass {
    const CirBaker *baker;
    const CirBounces *bounces;
    const CirBakeLayer *layer;
    uint32_t number;
    uint32_t ray_count;
    CirTexel blend_rates;
} Pass;

// A dark colour's hue would be too strong if it were only scaled up, so it also turns paler.
static CirTexel lighten(CirTexel albedo, float least)
{
    const float brightness = cir_bake_brightness(albedo);
    if (brightness >= least) {
        return albedo;
    }

    const float gain = brightness > 1e-6f ? sqrtf(least / brightness) : 0;
    return albedo * gain + (CirTexel){1, 1, 1, 0} * (least - brightness * gain);
}

static void albedo_range(void *context, uint32_t begin, uint32_t end)
{
    const Pass *pass = context;
    const CirBakeScene *scene = pass->baker->scene;
    for (uint32_t i = begin; i < end; i++) {
        const CirSite *site = &pass->baker->sites[i];
        const CirTexel albedo =
            cir_bake_albedo(scene, &scene->triangles[site->triangle], site->weights);
        pass->bounces->albedos[i] = lighten(albedo, pass->baker->desc->settings.least_albedo);
    }
}

bool cir_bounces_create(CirBaker *baker, CirBounces *bounces)
{
    *bounces = (CirBounces){
        .albedos = CIR_ARENA_NEW(baker->arena, CirTexel, baker->site_count),
        .spare = CIR_ARENA_NEW(baker->arena, CirTexel, baker->site_count),
        .variances = CIR_ARENA_NEW(baker->arena, float, baker->site_count),
    };
    if (bounces->albedos == NULL || bounces->spare == NULL || bounces->variances == NULL) {
        return false;
    }

    cir_baker_for(baker, 0, baker->site_count, albedo_range, &(Pass){baker, bounces});
    return true;
}

float cir_bake_layer_reach(const CirBakeLayer *layer, CirVec3 point)
{
    float share = layer->style == 0;
    for (uint32_t i = 0; share < 1 && i < layer->lamp_count; i++) {
        const CirLamp *lamp = &layer->lamps[i];
        const float ranges = glms_vec3_distance(lamp->position, point) / lamp->range;
        share = glm_max(share, glm_clamp_zo((STYLE_REACH - ranges) / (STYLE_REACH - 1)));
    }
    return share;
}

CirTexel cir_bake_radiance(const CirBaker *baker, const CirBakeLayer *layer, CirVec3 direction,
                           const CirTraceHit *hit)
{
    const CirBakeScene *scene = baker->scene;
    if (hit->is_inside) {
        return (CirTexel){0};
    }

    const CirBakeTriangle *triangle =
        hit->triangle == CIR_TRACE_MISS ? NULL : &scene->triangles[hit->triangle];
    if (triangle == NULL || scene->materials[triangle->material].cover == CIR_COVER_SKY) {
        const bool has_sky = layer->style == 0 && scene->sky != NULL;
        return has_sky ? scene->sky->cells[cir_bake_sky_cell(direction)] : (CirTexel){0};
    }

    const uint32_t site = cir_baker_site_at(baker, hit);
    CirTexel radiance = site == CIR_NO_SITE ? (CirTexel){0} : baker->leaving[site];
    if (layer->style == 0 && baker->is_found_by_rays[hit->triangle]) {
        radiance += cir_bake_emission(scene, triangle, hit->weights);
    }
    return radiance;
}

// A smooth normal leans, so some of its rays would go into the surface. Those are mirrored.
static CirVec3 above_face(const CirSite *site, CirVec3 direction)
{
    const float height = glms_vec3_dot(direction, site->face);
    return height < 0 ? glms_vec3_muladds(site->face, -2 * height, direction) : direction;
}

static void gather(const Pass *pass, uint32_t index)
{
    const CirBaker *baker = pass->baker;
    const CirSite *site = &baker->sites[index];
    const uint32_t mover = cir_baker_mesh(baker, site)->mover;
    const float occlusion_distance = baker->desc->settings.occlusion_distance;

    CirVec3 axes[3] = {[2] = site->normal};
    cir_bake_basis(site->normal, &axes[0], &axes[1]);
    CirSpiral spiral = cir_spiral_seeded(pass->ray_count, (uint64_t)pass->number << 32 | index);

    CirTexel sum = {0};
    float squares = 0;
    for (uint32_t i = 0; i < pass->ray_count; i++) {
        const CirVec3 direction =
            above_face(site, cir_bake_mix3(axes, cir_spiral_next_on_disc(&spiral)));
        const CirTraceRay ray = {site->position, direction, CIR_TRACE_FAR};
        const CirTraceHit hit = cir_trace(baker->tracer, CIR_TRACE_SIGHT, ray, mover);

        CirTexel found = cir_bake_radiance(baker, pass->layer, direction, &hit);
        if (hit.distance < occlusion_distance) {
            found[3] = 1 - hit.distance / occlusion_distance;
        }
        sum += found;
        squares += cir_bake_brightness(found) * cir_bake_brightness(found);
    }

    const float share = 1 / (float)pass->ray_count;
    const float mean = cir_bake_brightness(sum) * share;
    baker->gathered[index] = sum * share;
    pass->bounces->variances[index] = glm_max(squares * share - mean * mean, 0) * share;
}

static void gather_range(void *context, uint32_t begin, uint32_t end)
{
    const Pass *pass = context;
    for (uint32_t i = begin; i < end; i++) {
        gather(pass, pass->layer->sites[i]);
    }
}

// Two sites trade light in proportion, so none is lost. They trade little if they differ by more
// than noise would explain, which keeps the edges of shadows.
static CirTexel blend_with_neighbours(const Pass *pass, uint32_t index)
{
    const CirBaker *baker = pass->baker;
    const float *variances = pass->bounces->variances;
    const CirTexel own = baker->gathered[index];

    CirTexel blended = own;
    for (uint32_t side = 0; side < CIR_SITE_SIDES; side++) {
        const uint32_t other = baker->links[index].sides[side];
        if (other == CIR_NO_SITE) {
            continue;
        }

        const float gap = cir_bake_brightness(baker->gathered[other]) - cir_bake_brightness(own);
        const float noise =
            NOISE_TOLERANCE * NOISE_TOLERANCE * (variances[index] + variances[other]) + 1e-12f;
        const float ratio = noise / (noise + gap * gap);
        const float likeness = ratio > 0 ? ratio : 0;
        const CirTexel rates = pass->blend_rates * (CirTexel){likeness, likeness, likeness, 1};
        blended += (baker->gathered[other] - own) * rates;
    }
    return blended;
}

static void blend_range(void *context, uint32_t begin, uint32_t end)
{
    const Pass *pass = context;
    for (uint32_t i = begin; i < end; i++) {
        const uint32_t index = pass->layer->sites[i];
        pass->bounces->spare[index] = blend_with_neighbours(pass, index);
    }
}

// Occlusion has little noise and is meant to be narrow, so one round does for that.
static void smooth(CirBaker *baker, CirBounces *bounces, Pass *pass, uint32_t round_count)
{
    for (uint32_t i = 0; i < round_count; i++) {
        const float occlusion_rate = i == 0 ? BLEND_RATE : 0;
        pass->blend_rates = (CirTexel){BLEND_RATE, BLEND_RATE, BLEND_RATE, occlusion_rate};
        cir_baker_for(baker, 0, pass->layer->site_count, blend_range, pass);

        CirTexel *blended = bounces->spare;
        bounces->spare = baker->gathered;
        baker->gathered = blended;
    }
}

static void scatter_range(void *context, uint32_t begin, uint32_t end)
{
    const Pass *pass = context;
    const CirBaker *baker = pass->baker;
    for (uint32_t i = begin; i < end; i++) {
        const uint32_t site = pass->layer->sites[i];
        const CirTexel arriving = baker->direct[site] + baker->live[site] + baker->gathered[site];
        baker->leaving[site] = arriving * pass->bounces->albedos[site];
    }
}

void cir_bake_bounces(CirBaker *baker, CirBounces *bounces, const CirBakeLayer *layer,
                      uint32_t ray_count, float share)
{
    // Pass 0 finds only the sky and what glows, and a style has neither.
    const uint32_t first = layer->style != 0;
    const uint32_t last = CIR_MIN(baker->desc->settings.bounces, baker->effort.most_bounces);
    const uint32_t early_rays = CIR_MAX(ray_count / EARLY_RAY_DIVISOR, LEAST_EARLY_RAYS);
    const float all_rays = (float)ray_count + (float)early_rays * ((float)last - (float)first);

    for (uint32_t number = first; number <= last; number++) {
        Pass pass = {baker, bounces, layer, number, number == last ? ray_count : early_rays};
        if (number > 0) {
            cir_baker_for(baker, 0, layer->site_count, scatter_range, &pass);
        }

        const float pass_share = share * (float)pass.ray_count / all_rays;
        cir_baker_for(baker, pass_share, layer->site_count, gather_range, &pass);
        smooth(baker, bounces, &pass, baker->effort.smoothing / (number == last ? 1 : 2));
    }
}
