// compile/light/baker.h: what the steps of one bake share.
//
// Light is worked out at *sites*: one for each texel that filtering reads, or in a preview one for
// each block of them. A *layer* is the lights of one style. That with no style also has the sky
// and whatever glows. A step gives false when memory runs out.
#pragma once

#include "compile/light/bake.h"
#include "compile/light/tracer.h"

#include <stdatomic.h>

#define CIR_NO_SITE UINT32_MAX

// How far light is measured above a surface, in metres, near the origin.
#define CIR_BAKE_LIFT 0.002f

enum {
    CIR_SITE_SIDES = 4 // Towards the lightmap's +X, -X, +Y and -Y.
};

// A point at which light is measured.
typedef struct CirSite {
    CirVec3 position; // Just off its surface.
    CirVec3 normal;   // As it is shaded.
    CirVec3 face;     // Its triangle's own normal.
    CirVec3 weights;
    CirVec3 steps[2]; // To the next site in X and in Y, were the surface flat and endless.
    float room[CIR_SITE_SIDES]; // The share of each step that is clear, up to 1.
    uint32_t triangle;
    uint32_t texel;
    bool is_buried; // It is inside something, and has no neighbour that is not.
} CirSite;

// The sites beside one, with nothing in between, be they in another chart. Or CIR_NO_SITE.
typedef struct CirSiteLinks {
    uint32_t sides[CIR_SITE_SIDES];
} CirSiteLinks;

// How hard a quality tries.
typedef struct CirBakeEffort {
    uint32_t most_sites;  // With more texels than this, blocks of them share a site.
    uint32_t shadow_rays; // To a light that is partly hidden. 1, or a multiple of a bundle.
    uint32_t most_bounces;
    uint32_t gather_budget; // Rays in the last bounce, which all sites share,
    uint32_t least_rays;    // within these limits for each.
    uint32_t most_rays;
    uint32_t smoothing; // Rounds of it.
    uint32_t most_probes;
    uint32_t probe_rays;
    bool mends_seams;
} CirBakeEffort;

// A light, as tracing wants it.
typedef struct CirLamp {
    CirTexel color; // Candela, or lux if it is directional.
    CirVec3 position;
    CirVec3 direction;
    CirLightType type;
    float range;
    float core;   // Within this distance it grows no brighter.
    float radius; // Of the disc that casts its shadows. If it is directional, at a distance of 1.
    float cone_scale;  // A spot's fade is the cosine from its axis times this,
    float cone_offset; // plus this.
    uint32_t light_sets;
    CirName style;
    bool is_live; // It is drawn live, so only its bounces are kept.
} CirLamp;

typedef struct CirBakeLayer {
    CirName style;
    const CirLamp *lamps;
    uint32_t lamp_count;
    const uint32_t *sites; // Those that it may reach.
    uint32_t site_count;
} CirBakeLayer;

typedef struct CirGlow CirGlow;

typedef struct CirBaker {
    const CirBakeDesc *desc;
    const CirBakeScene *scene;
    CirBakeEffort effort;
    CirArena *arena; // Freed when the bake ends.
    const CirTracer *tracer;

    uint32_t width;
    uint32_t height;
    CirVec4 *rects; // For each mesh, in texels: its size, then its corner.

    uint32_t stride; // The texels from one site to the next.
    uint32_t *site_of_texel;
    CirSite *sites; // On the heap.
    CirSiteLinks *links;
    uint32_t site_count;

    CirGlow *glows;
    uint32_t glow_count;
    bool *is_found_by_rays; // For each triangle: it emits, and is no part of a glow.

    // For each site, in the layer at hand.
    CirTexel *direct;   // From lamps that are not live, and from glows.
    CirTexel *live;     // From the other lamps.
    CirTexel *gathered; // From the sky and other surfaces. The fourth number is its occlusion.
    CirTexel *leaving;  // The radiance that it scattered in the last bounce.

    float done;      // The share of the bake before the step at hand,
    float step_size; // and that step's own.
    atomic_bool is_cancelled;
} CirBaker;

// As cir_jobs_for, but reports `share` of the bake as it goes, and does nothing once cancelled.
void cir_baker_for(CirBaker *baker, float share, uint32_t count, CirRangeFunction *run,
                   void *context);

// Where a triangle's corners are in the lightmap, in texels.
static inline void cir_baker_corners(const CirBaker *baker, const CirBakeTriangle *triangle,
                                     CirVec2 corners[3])
{
    const CirVec4 rect = baker->rects[triangle->mesh];
    for (int i = 0; i < 3; i++) {
        const CirVec2 uv = triangle->light_uvs[i];
        corners[i] = (CirVec2){{uv.x * rect.x + rect.z, uv.y * rect.y + rect.w}};
    }
}

static inline const CirBakeMesh *cir_baker_mesh(const CirBaker *baker, const CirSite *site)
{
    return &baker->scene->meshes[baker->scene->triangles[site->triangle].mesh];
}

// The site that stands for a point which a ray has met, or CIR_NO_SITE.
uint32_t cir_baker_site_at(const CirBaker *baker, const CirTraceHit *hit);

// CIR_BAKE_LIFT, or more where floats are coarse.
float cir_baker_lift(CirVec3 position);
