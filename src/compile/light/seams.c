#include "compile/light/seams.h"

#include "base/map.h"
#include "base/name.h"
#include "compile/light/surface.h"

// Corners are the same if they round to the same point of a grid this fine, in metres.
#define WELD_GRID (1.0f / 1024)

#define SMOOTH_COSINE 0.99f
#define STITCHES_IN_A_TEXEL 2.0f

enum {
    ROUND_COUNT = 12
};

typedef struct Edge {
    const CirBakeTriangle *triangle;
    uint32_t from;
    uint32_t to;
} Edge;

// Edges are numbered three to a triangle.
static Edge edge_of(const CirBakeScene *scene, uint64_t number)
{
    return (Edge){&scene->triangles[number / 3], number % 3, (number + 1) % 3};
}

static uint64_t key_of(const CirBakeScene *scene, Edge edge)
{
    float values[7] = {(float)scene->meshes[edge.triangle->mesh].mover};
    for (int i = 0; i < 3; i++) {
        values[1 + i] = floorf(edge.triangle->corners[edge.from].raw[i] / WELD_GRID + 0.5f);
        values[4 + i] = floorf(edge.triangle->corners[edge.to].raw[i] / WELD_GRID + 0.5f);
    }
    return cir_hash(values, sizeof values) | 1;
}

static Edge reversed(Edge edge)
{
    return (Edge){edge.triangle, edge.to, edge.from};
}

// False if a texel that is read there has no site.
static bool place_side(const CirBaker *baker, CirVec2 point, CirStitch *stitch, int side)
{
    const CirVec2 corner = {{floorf(point.x - 0.5f), floorf(point.y - 0.5f)}};
    if (!(corner.x >= 0 && corner.x + 1 < (float)baker->width && corner.y >= 0 &&
          corner.y + 1 < (float)baker->height)) {
        return false;
    }

    stitch->texels[side] = (uint32_t)corner.y * baker->width + (uint32_t)corner.x;
    stitch->fractions[side] = glms_vec2_sub(glms_vec2_subs(point, 0.5f), corner);
    return baker->site_of_texel[(uint32_t)point.y * baker->width + (uint32_t)point.x] !=
           CIR_NO_SITE;
}

// A wall with no thickness may stand on the edge, and then the two sides should differ.
static bool is_open(const CirBaker *baker, const Edge edges[2], float along)
{
    const CirBakeTriangle *triangle = edges[0].triangle;
    const CirVec3 from = triangle->corners[edges[0].from];
    const CirVec3 to = triangle->corners[edges[0].to];
    const CirVec3 normal = cir_bake_unit(
        glms_vec3_lerp(triangle->normals[edges[0].from], triangle->normals[edges[0].to], along));
    const CirVec3 across = cir_bake_unit(glms_vec3_cross(normal, glms_vec3_sub(to, from)));

    const float reach = 4 * cir_baker_lift(from);
    const CirVec3 above = glms_vec3_muladds(normal, reach, glms_vec3_lerp(from, to, along));
    const CirTraceRay ray = {glms_vec3_muladds(across, -reach, above), across, 2 * reach};
    const uint32_t mover = baker->scene->meshes[triangle->mesh].mover;
    return cir_trace(baker->tracer, CIR_TRACE_SOLID, ray, mover).triangle == CIR_TRACE_MISS;
}

static bool is_smooth(const Edge edges[2])
{
    const CirVec3 *first = edges[0].triangle->normals;
    const CirVec3 *second = edges[1].triangle->normals;
    return glms_vec3_dot(first[edges[0].from], second[edges[1].from]) > SMOOTH_COSINE &&
           glms_vec3_dot(first[edges[0].to], second[edges[1].to]) > SMOOTH_COSINE;
}

// The two edges run the same way.
static bool add_seam(const CirBaker *baker, const Edge edges[2], CirStitches *stitches)
{
    CirVec2 starts[2];
    CirVec2 ends[2];
    for (int side = 0; side < 2; side++) {
        CirVec2 corners[3];
        cir_baker_corners(baker, edges[side].triangle, corners);
        starts[side] = corners[edges[side].from];
        ends[side] = corners[edges[side].to];
    }

    const float gap =
        glms_vec2_distance(starts[0], starts[1]) + glms_vec2_distance(ends[0], ends[1]);
    const float length =
        fmaxf(glms_vec2_distance(starts[0], ends[0]), glms_vec2_distance(starts[1], ends[1]));
    if (gap < 0.01f || !(length < 2 * CIR_LIGHTMAP_MAX_SIDE) || !is_smooth(edges)) {
        return true;
    }

    const uint32_t count = (uint32_t)(length * STITCHES_IN_A_TEXEL) + 1;
    for (uint32_t i = 0; i < count; i++) {
        const float along = ((float)i + 0.5f) / (float)count;
        CirStitch stitch;
        if (place_side(baker, glms_vec2_lerp(starts[0], ends[0], along), &stitch, 0) &&
            place_side(baker, glms_vec2_lerp(starts[1], ends[1], along), &stitch, 1) &&
            is_open(baker, edges, along)) {
            CirStitch *added = CIR_ARRAY_PUSH(baker->arena->heap, *stitches);
            if (added == NULL) {
                return false;
            }
            *added = stitch;
        }
    }
    return true;
}

bool cir_bake_find_seams(const CirBaker *baker, CirStitches *stitches)
{
    const CirBakeScene *scene = baker->scene;
    CirMap seen = {.heap = baker->arena->heap};
    bool has_room = true;
    for (uint64_t i = 0; has_room && i < 3 * (uint64_t)scene->triangle_count; i++) {
        const Edge edge = edge_of(scene, i);
        if (!cir_bake_receives(scene, edge.triangle)) {
            continue;
        }

        const CirMapValue *twin = cir_map_find(&seen, key_of(scene, reversed(edge)));
        if (twin != NULL) {
            const Edge edges[2] = {edge, reversed(edge_of(scene, twin->number))};
            has_room = add_seam(baker, edges, stitches);
        }
        has_room = has_room && cir_map_put(&seen, key_of(scene, edge), (CirMapValue){.number = i});
    }
    cir_map_free(&seen);
    return has_room;
}

// The least change that makes the two sides equal at one point: a step of Kaczmarz's method.
static void pull_together(const CirStitch *stitch, uint32_t width, float strength, CirTexel *image)
{
    CirTexel *texels[8];
    float weights[8];
    CirTexel gap = {0};
    float norm = 0;
    for (uint32_t i = 0; i < 8; i++) {
        const CirVec2 fraction = stitch->fractions[i / 4];
        const bool is_right = (i & 1) != 0;
        const bool is_below = (i & 2) != 0;
        texels[i] = &image[stitch->texels[i / 4] + is_right + is_below * width];
        weights[i] = (is_right ? fraction.x : 1 - fraction.x) *
                     (is_below ? fraction.y : 1 - fraction.y) * (i < 4 ? 1.0f : -1.0f);
        gap += *texels[i] * weights[i];
        norm += weights[i] * weights[i];
    }

    for (uint32_t i = 0; i < 8; i++) {
        const CirTexel mended = *texels[i] - gap * (strength * weights[i] / norm);
        for (int channel = 0; channel < 3; channel++) {
            (*texels[i])[channel] = glm_max(mended[channel], 0);
        }
    }
}

// Texels of different sizes cannot agree everywhere. Ever weaker pulls settle on the least error.
void cir_bake_mend_seams(const CirBaker *baker, const CirStitches *stitches, CirTexel *image)
{
    for (uint32_t round = 0; round < ROUND_COUNT; round++) {
        for (uint32_t i = 0; i < stitches->count; i++) {
            pull_together(&stitches->items[i], baker->width, 2 / (float)(round + 2), image);
        }
    }
}
