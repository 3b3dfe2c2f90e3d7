#include "compile/light/sites.h"

#include "base/array.h"
#include "compile/light/surface.h"

#include <float.h>
#include <string.h>

// How far a site keeps from its triangle's edges, in lifts. A wall may stand on one.
#define EDGE_MARGIN 3.0f

// Of the angle between the normals of two sites that may be blended.
#define SMOOTH_COSINE 0.8f

// A triangle that is smaller than this many texels is only a point of the lightmap.
#define LEAST_AREA 1e-7f

// Filtering gives no weight to a texel whose middle is a whole texel away.
#define FILTER_REACH 0.999f

enum {
    MAX_STRIDE = 16,
    TILE = 16, // Sites are listed a tile at a time, so that those in a range trace alike.
};

// A triangle in the lightmap.
typedef struct Outline {
    CirVec2 corners[3];
    float area; // Doubled, and negative if it is clockwise.
} Outline;

typedef struct Placing {
    CirBaker *baker;
    uint32_t *owners; // For each texel, the nearest triangle, plus 1.
    float *distances; // To that, squared.
    uint32_t owned_count;
    CIR_ARRAY(CirSite) sites;
} Placing;

static Outline outline_of(const CirBaker *baker, const CirBakeTriangle *triangle)
{
    Outline outline;
    CirVec2 *corners = outline.corners;
    cir_baker_corners(baker, triangle, corners);
    outline.area = glms_vec2_cross(glms_vec2_sub(corners[1], corners[0]),
                                   glms_vec2_sub(corners[2], corners[0]));
    return outline;
}

// Gives the square of the distance to the triangle's nearest point, and that point.
static float find_nearest(const Outline *outline, CirVec2 point, CirVec3 *weights)
{
    float least = FLT_MAX;
    CirVec3 inner = {{0}};
    for (int i = 0; i < 3; i++) {
        const CirVec2 edge = glms_vec2_sub(outline->corners[(i + 1) % 3], outline->corners[i]);
        const CirVec2 offset = glms_vec2_sub(point, outline->corners[i]);
        const float side = glms_vec2_cross(edge, offset) / outline->area;
        inner.raw[(i + 2) % 3] = side;
        if (side >= 0) {
            continue;
        }

        const float along = glm_clamp_zo(glms_vec2_dot(offset, edge) / glms_vec2_norm2(edge));
        const float distance = glms_vec2_distance2(offset, glms_vec2_scale(edge, along));
        if (distance < least) {
            least = distance;
            weights->raw[i] = 1 - along;
            weights->raw[(i + 1) % 3] = along;
            weights->raw[(i + 2) % 3] = 0;
        }
    }

    if (least == FLT_MAX) {
        *weights = inner;
        return 0;
    }
    return least;
}

// The least and greatest X of the part of a triangle between two heights.
static CirVec2 span_between(const Outline *outline, float top, float bottom)
{
    CirVec2 span = {{FLT_MAX, -FLT_MAX}};
    for (int i = 0; i < 3; i++) {
        const CirVec2 from = outline->corners[i];
        const CirVec2 to = outline->corners[(i + 1) % 3];
        if (CIR_MAX(from.y, to.y) < top || CIR_MIN(from.y, to.y) > bottom) {
            continue;
        }

        float ends[2] = {from.x, to.x};
        if (fabsf(to.y - from.y) > 1e-6f) {
            const float slope = (to.x - from.x) / (to.y - from.y);
            ends[0] = from.x + slope * (glm_clamp(from.y, top, bottom) - from.y);
            ends[1] = from.x + slope * (glm_clamp(to.y, top, bottom) - from.y);
        }
        span.x = CIR_MIN(span.x, CIR_MIN(ends[0], ends[1]));
        span.y = CIR_MAX(span.y, CIR_MAX(ends[0], ends[1]));
    }
    return span;
}

// The texels, from `*first` up to but without `*end`, that filtering reads between two places.
static void texels_between(float low, float high, uint32_t side, uint32_t *first, uint32_t *end)
{
    *first = (uint32_t)glm_clamp(ceilf(low - 0.5f - FILTER_REACH), 0, (float)side);
    *end = (uint32_t)glm_clamp(floorf(high - 0.5f + FILTER_REACH) + 1, 0, (float)side);
}

static void claim_row(Placing *placing, const Outline *outline, uint32_t triangle, uint32_t y)
{
    const uint32_t width = placing->baker->width;
    const float middle = (float)y + 0.5f;
    const CirVec2 span = span_between(outline, middle - FILTER_REACH, middle + FILTER_REACH);

    uint32_t x;
    uint32_t end;
    for (texels_between(span.x, span.y, width, &x, &end); x < end; x++) {
        const uint32_t texel = y * width + x;
        const bool is_free = placing->owners[texel] == 0;
        if (!is_free && placing->distances[texel] == 0) {
            continue;
        }

        CirVec3 weights;
        const float distance =
            find_nearest(outline, (CirVec2){{(float)x + 0.5f, middle}}, &weights);
        if (is_free || distance < placing->distances[texel]) {
            placing->owned_count += is_free;
            placing->owners[texel] = triangle + 1;
            placing->distances[texel] = distance;
        }
    }
}

static void claim_texels(Placing *placing, uint32_t triangle)
{
    const CirBaker *baker = placing->baker;
    const Outline outline = outline_of(baker, &baker->scene->triangles[triangle]);
    if (!(fabsf(outline.area) > LEAST_AREA)) {
        return;
    }

    const CirVec2 *corners = outline.corners;
    const float top = fminf(corners[0].y, fminf(corners[1].y, corners[2].y));
    const float bottom = fmaxf(corners[0].y, fmaxf(corners[1].y, corners[2].y));

    uint32_t y;
    uint32_t end;
    for (texels_between(top, bottom, baker->height, &y, &end); y < end; y++) {
        claim_row(placing, &outline, triangle, y);
    }
}

static CirVec3 away_from_edges(const CirBakeTriangle *triangle, CirVec3 face, CirVec3 point,
                               float margin)
{
    CirVec3 moved = point;
    for (int i = 0; i < 3; i++) {
        const CirVec3 edge = glms_vec3_sub(triangle->corners[(i + 1) % 3], triangle->corners[i]);
        const CirVec3 inwards = cir_bake_unit(glms_vec3_cross(face, edge));
        const float depth = glms_vec3_dot(glms_vec3_sub(point, triangle->corners[i]), inwards);
        if (depth < margin) {
            moved = glms_vec3_muladds(inwards, margin - depth, moved);
        }
    }
    return moved;
}

static void find_steps(const CirBakeTriangle *triangle, const Outline *outline, float stride,
                       CirVec3 steps[2])
{
    const CirVec3 first = glms_vec3_sub(triangle->corners[1], triangle->corners[0]);
    const CirVec3 second = glms_vec3_sub(triangle->corners[2], triangle->corners[0]);
    const float scale = stride / outline->area;
    const CirVec2 one = glms_vec2_sub(outline->corners[1], outline->corners[0]);
    const CirVec2 two = glms_vec2_sub(outline->corners[2], outline->corners[0]);
    steps[0] = glms_vec3_muladds(first, two.y * scale, glms_vec3_scale(second, -one.y * scale));
    steps[1] = glms_vec3_muladds(second, one.x * scale, glms_vec3_scale(first, -two.x * scale));
}

static CirSite site_of(const Placing *placing, uint32_t x, uint32_t y)
{
    const CirBaker *baker = placing->baker;
    CirSite site = {.texel = y * baker->width + x};
    site.triangle = placing->owners[site.texel] - 1;

    const CirBakeTriangle *triangle = &baker->scene->triangles[site.triangle];
    const Outline outline = outline_of(baker, triangle);
    find_nearest(&outline, (CirVec2){{(float)x + 0.5f, (float)y + 0.5f}}, &site.weights);
    find_steps(triangle, &outline, (float)baker->stride, site.steps);

    site.face = cir_bake_unit(cir_bake_area_vector(triangle));
    site.normal = cir_bake_unit(cir_bake_mix3(triangle->normals, site.weights));
    if (!(glms_vec3_dot(site.normal, site.face) > 0)) {
        site.normal = site.face;
    }

    const CirVec3 point = cir_bake_mix3(triangle->corners, site.weights);
    const float lift = cir_baker_lift(point);
    const CirVec3 inner = away_from_edges(triangle, site.face, point, EDGE_MARGIN * lift);
    site.position = glms_vec3_muladds(site.face, lift, inner);
    return site;
}

bool cir_sites_adjoin(const CirSite *first, const CirSite *second, float steps)
{
    const float step = CIR_MAX(glms_vec3_norm2(first->steps[0]), glms_vec3_norm2(first->steps[1]));
    return glms_vec3_dot(first->normal, second->normal) > SMOOTH_COSINE &&
           glms_vec3_distance2(first->position, second->position) < step * steps * steps;
}

// Has a texel share one of the sites from `first` on, or else adds its own.
static bool place_texel(Placing *placing, uint32_t x, uint32_t y, uint32_t first)
{
    CirBaker *baker = placing->baker;
    const uint32_t texel = y * baker->width + x;
    if (x >= baker->width || y >= baker->height || placing->owners[texel] == 0) {
        return true;
    }

    for (uint32_t i = first; i < placing->sites.count; i++) {
        if (placing->sites.items[i].triangle == placing->owners[texel] - 1) {
            baker->site_of_texel[texel] = i;
            return true;
        }
    }

    const CirSite site = site_of(placing, x, y);
    for (uint32_t i = first; i < placing->sites.count; i++) {
        if (cir_sites_adjoin(&placing->sites.items[i], &site, 1)) {
            baker->site_of_texel[texel] = i;
            return true;
        }
    }

    baker->site_of_texel[texel] = placing->sites.count;
    CirSite *added = CIR_ARRAY_PUSH(baker->arena->heap, placing->sites);
    if (added != NULL) {
        *added = site;
    }
    return added != NULL;
}

// It starts in the middle, which stands best for the rest.
static bool place_block(Placing *placing, uint32_t left, uint32_t top)
{
    const uint32_t stride = placing->baker->stride;
    const uint32_t first = placing->sites.count;
    for (uint32_t row = 0; row < stride; row++) {
        const uint32_t y = top + (row + stride / 2) % stride;
        for (uint32_t column = 0; column < stride; column++) {
            if (!place_texel(placing, left + (column + stride / 2) % stride, y, first)) {
                return false;
            }
        }
    }
    return true;
}

static bool place_all(Placing *placing)
{
    const CirBaker *baker = placing->baker;
    const uint32_t side = TILE * baker->stride;
    for (uint32_t top = 0; top < baker->height; top += side) {
        for (uint32_t left = 0; left < baker->width; left += side) {
            for (uint32_t i = 0; i < TILE * TILE; i++) {
                if (!place_block(placing, left + i % TILE * baker->stride,
                                 top + i / TILE * baker->stride)) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool cir_bake_place_sites(CirBaker *baker)
{
    const size_t texel_count = (size_t)baker->width * baker->height;
    Placing placing = {
        .baker = baker,
        .owners = CIR_ARENA_NEW(baker->arena, uint32_t, texel_count),
        .distances = CIR_ARENA_NEW(baker->arena, float, texel_count),
    };
    baker->site_of_texel = CIR_ARENA_NEW(baker->arena, uint32_t, texel_count);
    if (placing.owners == NULL || placing.distances == NULL || baker->site_of_texel == NULL) {
        return false;
    }
    memset(baker->site_of_texel, 0xff, texel_count * sizeof *baker->site_of_texel);

    for (uint32_t i = 0; i < baker->scene->triangle_count; i++) {
        if (cir_bake_receives(baker->scene, &baker->scene->triangles[i])) {
            claim_texels(&placing, i);
        }
    }

    baker->stride = 1;
    while (baker->stride < MAX_STRIDE &&
           placing.owned_count / (baker->stride * baker->stride) > baker->effort.most_sites) {
        baker->stride++;
    }

    const bool is_placed = place_all(&placing);
    baker->sites = placing.sites.items;
    baker->site_count = placing.sites.count;
    return is_placed;
}
