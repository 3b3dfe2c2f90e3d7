// Tangents in the manner of MikkTSpace, which normal maps are baked for: each triangle's direction
// of rising U is laid into the plane of the vertex normal and weighted by the corner's angle, and
// mirrored triangles are never averaged with plain ones.
#include <cglm/struct.h>
#include <math.h>

#include "compile/model/vertices.h"

typedef enum Side {
    SIDE_PLAIN,
    SIDE_MIRRORED,
    SIDE_COUNT,
    SIDE_EITHER = SIDE_COUNT, // A corner whose triangle has no area in UV space.
} Side;

typedef struct Sums {
    CirVec3 tangents[SIDE_COUNT];
    bool used[SIDE_COUNT];
    uint32_t twin; // The mirrored copy, if both sides are used.
} Sums;

typedef struct Work {
    const CirVertices *vertices;
    const uint32_t *indices;
    const CirVec2 *uvs;
    const CirUvTransform *transform;
    Sums *sums;     // For each vertex.
    uint8_t *sides; // For each corner.
} Work;

static CirVec2 uv_edge(const Work *work, uint32_t from, uint32_t to)
{
    const CirVec2 edge = glms_vec2_sub(work->uvs[to], work->uvs[from]);
    const CirVec3 *rows = work->transform->rows;
    return (CirVec2){
        {rows[0].x * edge.x + rows[0].y * edge.y, rows[1].x * edge.x + rows[1].y * edge.y}};
}

static CirVec3 flatten(CirVec3 vector, CirVec3 normal)
{
    return glms_vec3_sub(vector, glms_vec3_scale(normal, glms_vec3_dot(vector, normal)));
}

static float corner_angle(const CirVec3 *positions, const uint32_t *triangle, uint32_t corner)
{
    const CirVec3 at = positions[triangle[corner]];
    CirVec3 first = glms_vec3_sub(positions[triangle[(corner + 1) % 3]], at);
    CirVec3 second = glms_vec3_sub(positions[triangle[(corner + 2) % 3]], at);
    if (!cir_make_unit(&first) || !cir_make_unit(&second)) {
        return 0;
    }
    return acosf(glm_clamp(glms_vec3_dot(first, second), -1, 1));
}

static void add_triangle(const Work *work, uint32_t first)
{
    const uint32_t *triangle = &work->indices[first];
    const CirVec3 *positions = work->vertices->positions;
    const CirVec3 edge1 = glms_vec3_sub(positions[triangle[1]], positions[triangle[0]]);
    const CirVec3 edge2 = glms_vec3_sub(positions[triangle[2]], positions[triangle[0]]);
    const CirVec2 uv1 = uv_edge(work, triangle[0], triangle[1]);
    const CirVec2 uv2 = uv_edge(work, triangle[0], triangle[2]);

    // Only directions matter, so the sign of the area stands in for dividing by it. A normal map's
    // Y points up the image, which is the way that V falls.
    const float area = uv1.x * uv2.y - uv2.x * uv1.y;
    const float sign = (float)(area > 0) - (float)(area < 0);
    const CirVec3 right =
        glms_vec3_sub(glms_vec3_scale(edge1, uv2.y * sign), glms_vec3_scale(edge2, uv1.y * sign));
    const CirVec3 up =
        glms_vec3_sub(glms_vec3_scale(edge1, uv2.x * sign), glms_vec3_scale(edge2, uv1.x * sign));

    for (uint32_t corner = 0; corner < 3; corner++) {
        const CirVec3 normal = work->vertices->normals[triangle[corner]];
        CirVec3 tangent = flatten(right, normal);
        if (!cir_make_unit(&tangent)) {
            work->sides[first + corner] = SIDE_EITHER;
            continue;
        }

        const bool mirrored = glms_vec3_dot(glms_vec3_cross(normal, tangent), up) < 0;
        const Side side = mirrored ? SIDE_MIRRORED : SIDE_PLAIN;
        const float weight = corner_angle(positions, triangle, corner);
        Sums *sums = &work->sums[triangle[corner]];
        sums->tangents[side] = glms_vec3_muladds(tangent, weight, sums->tangents[side]);
        sums->used[side] = true;
        work->sides[first + corner] = side;
    }
}

static CirVec4 finish(const Sums *sums, Side side, CirVec3 normal)
{
    CirVec3 tangent = sums->tangents[side];
    if (!cir_make_unit(&tangent)) {
        const CirVec3 axis = fabsf(normal.x) < 0.9f ? (CirVec3){{1, 0, 0}} : (CirVec3){{0, 1, 0}};
        tangent = glms_vec3_normalize(flatten(axis, normal));
    }
    return glms_vec4(tangent, side == SIDE_MIRRORED ? -1.0f : 1.0f);
}

bool cir_vertices_add_tangents(CirArena *arena, CirVertices *vertices, uint32_t *indices,
                               uint32_t index_count, uint32_t uv_set,
                               const CirUvTransform *transform)
{
    const uint32_t old_count = vertices->count;
    const Work work = {
        .vertices = vertices,
        .indices = indices,
        .uvs = vertices->uvs[uv_set],
        .transform = transform,
        .sums = CIR_ARENA_NEW(arena, Sums, old_count),
        .sides = CIR_ARENA_NEW(arena, uint8_t, index_count),
    };
    uint32_t *sources = CIR_ARENA_NEW(arena, uint32_t, (size_t)old_count * SIDE_COUNT);
    CirVec4 *tangents = CIR_ARENA_NEW(arena, CirVec4, (size_t)old_count * SIDE_COUNT);
    if (work.sums == NULL || work.sides == NULL || sources == NULL || tangents == NULL) {
        return false;
    }

    for (uint32_t first = 0; first < index_count; first += 3) {
        add_triangle(&work, first);
    }

    uint32_t count = old_count;
    for (uint32_t i = 0; i < old_count; i++) {
        Sums *sums = &work.sums[i];
        const bool only_mirrored = sums->used[SIDE_MIRRORED] && !sums->used[SIDE_PLAIN];
        sources[i] = i;
        tangents[i] =
            finish(sums, only_mirrored ? SIDE_MIRRORED : SIDE_PLAIN, vertices->normals[i]);
        sums->twin = i;

        if (sums->used[SIDE_MIRRORED] && sums->used[SIDE_PLAIN]) {
            sums->twin = count++;
            sources[sums->twin] = i;
            tangents[sums->twin] = finish(sums, SIDE_MIRRORED, vertices->normals[i]);
        }
    }

    for (uint32_t i = 0; i < index_count; i++) {
        if (work.sides[i] == SIDE_MIRRORED) {
            indices[i] = work.sums[indices[i]].twin;
        }
    }
    if (count > old_count && !cir_vertices_gather(arena, vertices, sources, count)) {
        return false;
    }
    vertices->tangents = tangents;
    return true;
}
