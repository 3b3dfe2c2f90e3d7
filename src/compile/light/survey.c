#include "compile/light/survey.h"

#include "compile/light/sites.h"
#include "compile/light/surface.h"

// A texel is seen up to a step from its middle along each axis, so a site may have this many steps
// to go before it is clear of a slanted wall.
#define MOST_STEPS_OUT 2.0f

// The farthest that sites in neighbouring texels can be, in steps.
#define NEIGHBOUR_STEPS 2.5f

// What the four rays along a surface have met.
typedef struct Surroundings {
    uint32_t inside_count;
    uint32_t outside_count;
    CirVec3 ways_out[CIR_SITE_SIDES]; // To just past the back of a face.
    float steps_out[CIR_SITE_SIDES];  // To that face. CIR_TRACE_FAR if the ray met none.
} Surroundings;

static CirVec3 step_towards(const CirSite *site, uint32_t side)
{
    return glms_vec3_scale(site->steps[side / 2], side % 2 == 0 ? 1 : -1);
}

static CirVec3 way_past(const CirBaker *baker, CirTraceRay ray, const CirTraceHit *hit)
{
    const CirVec3 face =
        cir_bake_unit(cir_bake_area_vector(&baker->scene->triangles[hit->triangle]));
    const float slant = fmaxf(glms_vec3_dot(face, ray.direction), 0.1f);
    return glms_vec3_scale(ray.direction, hit->distance + 2 * cir_baker_lift(ray.origin) / slant);
}

// Also fills the site's `room`.
static Surroundings feel_around(const CirBaker *baker, CirSite *site)
{
    Surroundings found = {0};
    const uint32_t mover = cir_baker_mesh(baker, site)->mover;
    for (uint32_t side = 0; side < CIR_SITE_SIDES; side++) {
        const CirVec3 step = step_towards(site, side);
        const float length = glms_vec3_norm(step);
        const CirTraceRay ray = {site->position, cir_bake_unit(step), CIR_TRACE_FAR};
        const CirTraceHit hit = cir_trace(baker->tracer, CIR_TRACE_SOLID, ray, mover);
        const float steps = hit.distance / length;

        site->room[side] = fminf(steps, 1);
        found.inside_count += hit.is_inside;
        found.outside_count += !hit.is_inside && hit.triangle != CIR_TRACE_MISS;
        found.steps_out[side] = hit.is_inside ? steps : CIR_TRACE_FAR;
        if (hit.is_inside && steps < MOST_STEPS_OUT) {
            found.ways_out[side] = way_past(baker, ray, &hit);
        }
    }
    return found;
}

// One back is no proof, since a lone sheet has one.
static bool is_inside(const Surroundings *found)
{
    return found->inside_count >= 2 && found->inside_count >= found->outside_count;
}

// Raises a site to the smooth surface that its normals describe. Otherwise flat triangles would
// shadow each other in steps where light grazes them (Hanika, 2021).
static void round_off(const CirBaker *baker, CirSite *site)
{
    const CirBakeTriangle *triangle = &baker->scene->triangles[site->triangle];
    CirVec3 rise = {{0}};
    for (int i = 0; i < 3; i++) {
        const CirVec3 offset = glms_vec3_sub(site->position, triangle->corners[i]);
        const float depth = fmaxf(-glms_vec3_dot(offset, triangle->normals[i]), 0);
        rise = glms_vec3_muladds(triangle->normals[i], depth * site->weights.raw[i], rise);
    }

    const float height = glms_vec3_dot(rise, site->face);
    if (height > CIR_BAKE_LIFT) {
        const CirTraceRay ray = {site->position, site->face, 2 * height};
        const uint32_t mover = cir_baker_mesh(baker, site)->mover;
        const CirTraceHit hit = cir_trace(baker->tracer, CIR_TRACE_SOLID, ray, mover);
        site->position = glms_vec3_muladds(site->face, hit.distance / 2, site->position);
    }
}

// What lies under a point near a site, within half a step.
static CirTraceHit look_down(const CirBaker *baker, const CirSite *site, CirVec3 point)
{
    const float depth = glms_vec3_norm(site->steps[0]) / 2 + 2 * cir_baker_lift(point);
    const CirTraceRay ray = {point, glms_vec3_negate(site->face), depth};
    return cir_trace(baker->tracer, CIR_TRACE_SOLID, ray, cir_baker_mesh(baker, site)->mover);
}

// Its surface must go on there, or else the way out leads off the edge of the world.
static bool try_moving(const CirBaker *baker, CirSite *site, CirVec3 way_out)
{
    CirSite moved = *site;
    moved.position = glms_vec3_add(site->position, way_out);
    const CirTraceHit ground = look_down(baker, site, moved.position);
    if (ground.triangle == CIR_TRACE_MISS || ground.is_inside) {
        return false;
    }

    const Surroundings there = feel_around(baker, &moved);
    if (is_inside(&there)) {
        return false;
    }
    *site = moved;
    return true;
}

static void settle(const CirBaker *baker, CirSite *site)
{
    round_off(baker, site);

    Surroundings found = feel_around(baker, site);
    bool is_buried = is_inside(&found);
    for (uint32_t i = 0; is_buried && i < CIR_SITE_SIDES; i++) {
        uint32_t nearest = 0;
        for (uint32_t side = 1; side < CIR_SITE_SIDES; side++) {
            nearest = found.steps_out[side] < found.steps_out[nearest] ? side : nearest;
        }

        is_buried = !(found.steps_out[nearest] < MOST_STEPS_OUT &&
                      try_moving(baker, site, found.ways_out[nearest]));
        found.steps_out[nearest] = CIR_TRACE_FAR;
    }
    site->is_buried = is_buried;
}

static void settle_range(void *context, uint32_t begin, uint32_t end)
{
    const CirBaker *baker = context;
    for (uint32_t i = begin; i < end; i++) {
        settle(baker, &baker->sites[i]);
    }
}

// CIR_NO_SITE if there is none, or if that is off the lightmap.
static uint32_t site_beside(const CirBaker *baker, uint32_t texel, uint32_t side, uint32_t distance)
{
    const uint32_t shift = side % 2 == 0 ? distance : 0 - distance;
    const uint32_t x = texel % baker->width + (side < 2 ? shift : 0);
    const uint32_t y = texel / baker->width + (side < 2 ? 0 : shift);
    const bool is_within = x < baker->width && y < baker->height;
    return is_within ? baker->site_of_texel[y * baker->width + x] : CIR_NO_SITE;
}

// Spreads outwards from the good sites, so that each buried one gets the nearest on its surface.
static void find_donors(const CirBaker *baker, uint32_t *donors, uint32_t *queue)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < baker->site_count; i++) {
        donors[i] = baker->sites[i].is_buried ? CIR_NO_SITE : i;
        if (donors[i] == i) {
            queue[count++] = i;
        }
    }

    for (uint32_t next = 0; next < count && count < baker->site_count; next++) {
        const CirSite *site = &baker->sites[queue[next]];
        for (uint32_t side = 0; side < CIR_SITE_SIDES; side++) {
            const uint32_t other = site_beside(baker, site->texel, side, baker->stride);
            if (other != CIR_NO_SITE && donors[other] == CIR_NO_SITE &&
                cir_sites_adjoin(site, &baker->sites[other], NEIGHBOUR_STEPS + MOST_STEPS_OUT)) {
                donors[other] = donors[queue[next]];
                queue[count++] = other;
            }
        }
    }
}

static bool replace_buried(CirBaker *baker)
{
    uint32_t *donors = CIR_ARENA_NEW(baker->arena, uint32_t, baker->site_count);
    uint32_t *places = CIR_ARENA_NEW(baker->arena, uint32_t, baker->site_count);
    if (donors == NULL || places == NULL) {
        return false;
    }
    find_donors(baker, donors, places);

    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < baker->site_count; i++) {
        donors[i] = donors[i] == CIR_NO_SITE ? i : donors[i];
        if (donors[i] == i) {
            places[i] = kept_count;
            baker->sites[kept_count++] = baker->sites[i];
        }
    }
    baker->site_count = kept_count;

    for (uint32_t i = 0; i < baker->width * baker->height; i++) {
        const uint32_t site = baker->site_of_texel[i];
        baker->site_of_texel[i] = site == CIR_NO_SITE ? site : places[donors[site]];
    }
    return true;
}

static bool may_link(const CirBaker *baker, const CirSite *site, uint32_t other)
{
    if (other == CIR_NO_SITE || &baker->sites[other] == site) {
        return false;
    }

    const CirSite *neighbour = &baker->sites[other];
    return site->is_buried == neighbour->is_buried &&
           cir_sites_adjoin(site, neighbour, NEIGHBOUR_STEPS);
}

static bool is_in_sight(const CirBaker *baker, const CirSite *site, const CirSite *other)
{
    const CirVec3 offset = glms_vec3_sub(other->position, site->position);
    const CirTraceRay ray = {site->position, cir_bake_unit(offset), glms_vec3_norm(offset)};
    const uint32_t mover = cir_baker_mesh(baker, site)->mover;
    return ray.length == 0 ||
           cir_trace(baker->tracer, CIR_TRACE_SOLID, ray, mover).triangle == CIR_TRACE_MISS;
}

// Takes a step off the edge of a chart, and looks down for the surface that goes on from there.
static uint32_t site_across_seam(const CirBaker *baker, const CirSite *site, uint32_t side)
{
    const CirVec3 beyond = glms_vec3_add(site->position, step_towards(site, side));
    const uint32_t mover = cir_baker_mesh(baker, site)->mover;
    const CirTraceHit hit = look_down(baker, site, beyond);
    if (hit.triangle == CIR_TRACE_MISS || hit.is_inside) {
        return CIR_NO_SITE;
    }

    const uint32_t other = cir_baker_site_at(baker, &hit);
    const bool is_linked = may_link(baker, site, other) &&
                           cir_baker_mesh(baker, &baker->sites[other])->mover == mover &&
                           is_in_sight(baker, site, &baker->sites[other]);
    return is_linked ? other : CIR_NO_SITE;
}

static uint32_t find_link(const CirBaker *baker, const CirSite *site, uint32_t side)
{
    const bool is_clear = site->room[side] >= 1;
    const uint32_t other = site_beside(baker, site->texel, side, baker->stride);
    if (!may_link(baker, site, other)) {
        return is_clear && baker->effort.mends_seams ? site_across_seam(baker, site, side)
                                                     : CIR_NO_SITE;
    }

    // Most neighbours are just where the step leads, which a ray has been to already.
    const CirVec3 step = step_towards(site, side);
    const CirVec3 expected = glms_vec3_add(site->position, step);
    const float straying = glms_vec3_distance2(expected, baker->sites[other].position);
    const bool is_as_expected = straying < 1e-4f * glms_vec3_norm2(step);
    return (is_clear && is_as_expected) || is_in_sight(baker, site, &baker->sites[other])
               ? other
               : CIR_NO_SITE;
}

static void link_range(void *context, uint32_t begin, uint32_t end)
{
    const CirBaker *baker = context;
    for (uint32_t i = begin; i < end; i++) {
        for (uint32_t side = 0; side < CIR_SITE_SIDES; side++) {
            baker->links[i].sides[side] = find_link(baker, &baker->sites[i], side);
        }
    }
}

bool cir_bake_survey(CirBaker *baker, float share)
{
    cir_baker_for(baker, share / 2, baker->site_count, settle_range, baker);
    if (!replace_buried(baker)) {
        return false;
    }

    baker->links = CIR_ARENA_NEW(baker->arena, CirSiteLinks, baker->site_count);
    if (baker->links != NULL) {
        cir_baker_for(baker, share / 2, baker->site_count, link_range, baker);
    }
    return baker->links != NULL;
}
