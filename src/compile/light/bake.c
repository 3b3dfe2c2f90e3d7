#include "compile/light/bake.h"

#include "compile/light/atlas.h"
#include "compile/light/bounces.h"
#include "compile/light/glows.h"
#include "compile/light/lamps.h"
#include "compile/light/lightmap.h"
#include "compile/light/probes.h"
#include "compile/light/sites.h"
#include "compile/light/survey.h"

// Roughly how the time is shared, for the progress that is reported.
#define SURVEY_SHARE 0.03f
#define PLACING_SHARE 0.03f
#define STYLES_SHARE 0.2f
#define DIRECT_SHARE 0.12f // These two are of each layer's own.
#define PROBE_SHARE 0.08f

// clang-format off
static const CirBakeEffort efforts[] = {
    [CIR_BAKE_PREVIEW] = {.most_sites = 24000, .shadow_rays = 1, .most_bounces = 1,
                          .gather_budget = 250000, .least_rays = 6, .most_rays = 16, .smoothing = 8,
                          .most_probes = 6000, .probe_rays = 16},
    [CIR_BAKE_LOW] = {.most_sites = 1 << 22, .shadow_rays = 16, .most_bounces = UINT32_MAX,
                      .gather_budget = 12000000, .least_rays = 16, .most_rays = 64, .smoothing = 20,
                      .most_probes = 1 << 16, .probe_rays = 64, .mends_seams = true},
    [CIR_BAKE_NORMAL] = {.most_sites = 1 << 22, .shadow_rays = 32, .most_bounces = UINT32_MAX,
                         .gather_budget = 60000000, .least_rays = 32, .most_rays = 256,
                         .smoothing = 12, .most_probes = 1 << 17, .probe_rays = 256,
                         .mends_seams = true},
    [CIR_BAKE_HIGH] = {.most_sites = 1 << 24, .shadow_rays = 128, .most_bounces = UINT32_MAX,
                       .gather_budget = 400000000, .least_rays = 256, .most_rays = 1024,
                       .smoothing = 6, .most_probes = 1 << 19, .probe_rays = 1024,
                       .mends_seams = true},
};
// clang-format on

typedef struct Bake {
    CirBaker baker;
    CirBounces bounces;
    CirBakeProbes probes;
    CirLightmapCanvas canvas;
    CirLamp *lamps;
    uint32_t *layer_sites;
    uint32_t style_count;
} Bake;

static bool allocate_light(Bake *bake)
{
    CirBaker *baker = &bake->baker;
    baker->direct = CIR_ARENA_NEW(baker->arena, CirTexel, baker->site_count);
    baker->live = CIR_ARENA_NEW(baker->arena, CirTexel, baker->site_count);
    baker->gathered = CIR_ARENA_NEW(baker->arena, CirTexel, baker->site_count);
    baker->leaving = CIR_ARENA_NEW(baker->arena, CirTexel, baker->site_count);
    bake->layer_sites = CIR_ARENA_NEW(baker->arena, uint32_t, baker->site_count);
    bake->lamps = cir_bake_make_lamps(baker);
    return baker->direct != NULL && baker->live != NULL && baker->gathered != NULL &&
           baker->leaving != NULL && bake->layer_sites != NULL && bake->lamps != NULL;
}

static bool prepare(Bake *bake)
{
    CirBaker *baker = &bake->baker;
    return cir_bake_lay_out(baker) && cir_bake_place_sites(baker) &&
           cir_bake_survey(baker, SURVEY_SHARE) && !baker->is_cancelled &&
           cir_lightmap_canvas_create(baker, &bake->canvas) && cir_bake_make_glows(baker) &&
           cir_bake_probes_place(baker, &bake->probes, PLACING_SHARE) && allocate_light(bake) &&
           cir_bounces_create(baker, &bake->bounces);
}

// The layer of the lamps from `first` on that have this style.
static CirBakeLayer layer_of(const Bake *bake, uint32_t first, CirName style)
{
    const CirBaker *baker = &bake->baker;
    CirBakeLayer layer = {style, &bake->lamps[first], .sites = bake->layer_sites};
    while (first + layer.lamp_count < baker->scene->light_count &&
           layer.lamps[layer.lamp_count].style == style) {
        layer.lamp_count++;
    }

    for (uint32_t i = 0; i < baker->site_count; i++) {
        if (cir_bake_layer_reach(&layer, baker->sites[i].position) > 0) {
            bake->layer_sites[layer.site_count++] = i;
        }
    }
    return layer;
}

// All styles together get half as many rays as the rest of the light.
static uint32_t rays_for(const Bake *bake, const CirBakeLayer *layer)
{
    const CirBakeEffort *effort = &bake->baker.effort;
    const uint32_t divisor = layer->style == 0 ? 1 : 2 * bake->style_count;
    const uint32_t count = effort->gather_budget / divisor / CIR_MAX(layer->site_count, 1);
    return CIR_MAX(effort->least_rays, CIR_MIN(count, effort->most_rays));
}

static void clear_light(Bake *bake, const CirBakeLayer *layer)
{
    const CirBaker *baker = &bake->baker;
    CirTexel *const buffers[] = {baker->direct, baker->live, baker->gathered, baker->leaving,
                                 bake->bounces.spare};
    for (uint32_t i = 0; i < layer->site_count; i++) {
        for (uint32_t j = 0; j < CIR_COUNT(buffers); j++) {
            buffers[j][layer->sites[i]] = (CirTexel){0};
        }
        bake->bounces.variances[layer->sites[i]] = 0;
    }
}

// Leaves the layer's light on the canvas and in the probes.
static bool trace_layer(Bake *bake, const CirBakeLayer *layer, float share)
{
    CirBaker *baker = &bake->baker;
    cir_bake_direct_light(baker, layer, share * DIRECT_SHARE);
    cir_bake_bounces(baker, &bake->bounces, layer, rays_for(bake, layer),
                     share * (1 - DIRECT_SHARE - PROBE_SHARE));
    cir_bake_probes_light(baker, layer, &bake->probes, share * PROBE_SHARE);

    const bool is_drawn = cir_lightmap_draw(baker, layer, &bake->canvas);
    clear_light(bake, layer);
    return is_drawn && !baker->is_cancelled;
}

static bool trace_styles(Bake *bake, uint32_t first, CirArena *arena, CirBakedLight *baked)
{
    CirBaker *baker = &bake->baker;
    CirBakedStyle *styles = CIR_ARENA_NEW(arena, CirBakedStyle, bake->style_count);
    if (styles == NULL) {
        return false;
    }

    // A preview has no time for their bounces.
    if (baker->desc->settings.quality == CIR_BAKE_PREVIEW) {
        baker->effort.most_bounces = 0;
    }

    for (uint32_t i = 0; i < bake->style_count; i++) {
        const CirBakeLayer layer = layer_of(bake, first, bake->lamps[first].style);
        first += layer.lamp_count;
        styles[i].name = layer.style;
        if (!trace_layer(bake, &layer, STYLES_SHARE / (float)bake->style_count) ||
            !cir_lightmap_pack_style(baker, &bake->canvas, arena, &styles[i]) ||
            !cir_bake_probes_pack_style(&bake->probes, arena, &styles[i])) {
            return false;
        }
    }
    CIR_SET_ITEMS(baked->styles, styles, bake->style_count);
    return true;
}

static bool trace(Bake *bake, CirArena *arena, CirBakedLight *baked)
{
    for (uint32_t i = 0; i < bake->baker.scene->light_count; i++) {
        bake->style_count += bake->lamps[i].style != (i == 0 ? 0 : bake->lamps[i - 1].style);
    }

    const CirBakeLayer layer = layer_of(bake, 0, 0);
    const float share = 1 - bake->baker.done - (bake->style_count > 0 ? STYLES_SHARE : 0);
    return trace_layer(bake, &layer, share) &&
           cir_lightmap_pack(&bake->baker, &bake->canvas, arena, baked) &&
           cir_bake_probes_pack(&bake->probes, arena, &baked->grid) &&
           trace_styles(bake, layer.lamp_count, arena, baked);
}

static bool list_meshes(const CirBaker *baker, CirArena *arena, CirBakedLight *baked)
{
    CirBakedMesh *meshes = CIR_ARENA_NEW(arena, CirBakedMesh, baker->scene->mesh_count);
    if (meshes == NULL) {
        return false;
    }

    const CirVec2 size = {{(float)baker->width, (float)baker->height}};
    uint32_t count = 0;
    for (uint32_t i = 0; i < baker->scene->mesh_count; i++) {
        const CirVec4 rect = baker->rects[i];
        if (rect.x > 0) {
            meshes[count] = baker->scene->meshes[i].identity;
            meshes[count++].rect =
                (CirVec4){{rect.x / size.x, rect.y / size.y, rect.z / size.x, rect.w / size.y}};
        }
    }
    CIR_SET_ITEMS(baked->meshes, meshes, count);
    return true;
}

bool cir_bake_light(CirArena *arena, const CirBakeDesc *desc, CirBakedLight *baked, CirError *error)
{
    CirArena scratch = {.heap = arena->heap};
    CirTracer *tracer = cir_tracer_create(&scratch, desc->scene, error);
    Bake bake = {{desc, desc->scene, efforts[desc->settings.quality], &scratch, tracer}};

    *baked = (CirBakedLight){.anchor = desc->scene->anchor};
    const bool is_baked = tracer != NULL && prepare(&bake) && trace(&bake, arena, baked) &&
                          list_meshes(&bake.baker, arena, baked);
    if (!is_baked && tracer != NULL && !bake.baker.is_cancelled) {
        (void)cir_fail_memory(error);
    }

    cir_lightmap_canvas_destroy(&bake.baker, &bake.canvas);
    cir_heap_free(arena->heap, bake.baker.sites);
    cir_tracer_destroy(tracer);
    cir_arena_free(&scratch);
    return is_baked;
}
