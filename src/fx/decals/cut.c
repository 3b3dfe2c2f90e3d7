#include "fx/decals/cut.h"

#include "asset/triangles.h"
#include "base/math.h"
#include "physics/tree.h"

#include <cglm/struct.h>
#include <string.h>

// Cosines of the angle between a face and the decal: below the first it is a back face, and below
// the second a wall to the decal's floor.
#define LEAST_FACING (-0.25f)
#define STEEP_FACING 0.3f

// The share of its depth beyond which a decal fades.
#define SOLID_DEPTH 0.75f

// Twice the area, in square metres, of a triangle too small to keep.
#define SLIVER 1e-10f

enum {
    // Each of the thirteen planes that may cut a triangle adds one corner, or more by rounding.
    MOST_CORNERS = 24
};

// In the decal's space.
typedef struct Corner {
    CirVec3 position;
    CirVec3 normal;
    CirVec3 unfolded;
    CirVec2 lightmap_uv;
    CirVec3 shade; // Multiplies the lightmap's light.
} Corner;

typedef struct Polygon {
    Corner corners[MOST_CORNERS];
    uint32_t count;
} Polygon;

typedef struct Cutter {
    CirDecalCut *cut;
    const CirPrimitive *primitive;
    const uint8_t *geometry;
    CirBounds box;
    CirAffine to_decal; // From the primitive's space.
    CirAffine normal_to_decal;
    CirAffine to_model; // From the decal's space.
    CirAffine normal_to_model;
    bool is_part_mirrored;  // Between the primitive's space and the decal's.
    bool is_model_mirrored; // Between the decal's space and the model's.
} Cutter;

CirBounds cir_decal_bounds(const CirDecal *decal)
{
    const CirVec2 half = glms_vec2_scale(decal->size, 0.5f);
    const float longer = CIR_MAX(half.x, half.y);
    const CirVec3 reach = {{half.x, half.y, decal->depth > 0 ? decal->depth : longer}};
    return (CirBounds){glms_vec3_negate(reach), reach};
}

CirAffine cir_decal_normal_matrix(const CirAffine *transform)
{
    const CirAffine inverse = cir_affine_inverse(transform);
    CirAffine transposed;
    for (int row = 0; row < 3; row++) {
        transposed.rows[row] = glms_vec4(cir_affine_column(&inverse, row), 0);
    }
    return transposed;
}

static Corner corner_between(const Corner *from, const Corner *to, float share)
{
    return (Corner){
        glms_vec3_lerp(from->position, to->position, share),
        glms_vec3_lerp(from->normal, to->normal, share),
        glms_vec3_lerp(from->unfolded, to->unfolded, share),
        glms_vec2_lerp(from->lightmap_uv, to->lightmap_uv, share),
        glms_vec3_lerp(from->shade, to->shade, share),
    };
}

// Keeps what is at most `limit` along an axis, which `sign` may reverse. Sutherland and Hodgman.
static void clip(Polygon *polygon, int axis, float sign, float limit)
{
    Corner kept[MOST_CORNERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < polygon->count && count + 2 <= MOST_CORNERS; i++) {
        const Corner *from = &polygon->corners[i];
        const Corner *to = &polygon->corners[(i + 1) % polygon->count];
        const float from_room = limit - sign * from->unfolded.raw[axis];
        const float to_room = limit - sign * to->unfolded.raw[axis];
        if (from_room >= 0) {
            kept[count++] = *from;
        }

        // Always from the inside, so that two triangles cut the edge that they share alike.
        if (from_room > 0 && to_room < 0) {
            kept[count++] = corner_between(from, to, from_room / (from_room - to_room));
        } else if (from_room < 0 && to_room > 0) {
            kept[count++] = corner_between(to, from, to_room / (to_room - from_room));
        }
    }

    memcpy(polygon->corners, kept, count * sizeof *kept);
    polygon->count = count;
}

static void clip_between(Polygon *polygon, int axis, float low, float high)
{
    clip(polygon, axis, -1, -low);
    clip(polygon, axis, 1, high);
}

// Turns each corner's tangent plane into the decal's, about the line where the two meet. That is
// exact for a flat face, and on a ball it is the stereographic map, which keeps shapes.
static void unfold(Polygon *polygon, CirVec3 face_normal)
{
    for (Corner *corner = polygon->corners; corner < polygon->corners + polygon->count; corner++) {
        const CirVec3 smooth = glms_vec3_normalize(corner->normal);
        const bool is_usable =
            smooth.z > 2 * LEAST_FACING && glms_vec3_dot(smooth, face_normal) > 0;
        corner->normal = is_usable ? smooth : face_normal;

        const float shift = corner->position.z / (1 + corner->normal.z);
        corner->unfolded.x -= corner->normal.x * shift;
        corner->unfolded.y -= corner->normal.y * shift;
    }
}

static CirDecalVertex vertex_of(const Cutter *cutter, const Corner *corner)
{
    const CirDecal *decal = cutter->cut->decal;
    const float side = decal->mirrored ? -1.0f : 1.0f;

    // The decal's X axis, turned as the face was.
    const CirVec3 normal = glms_vec3_normalize(corner->normal);
    const CirVec3 halfway = {{normal.x, normal.y, normal.z + 1}};
    const CirVec3 right = glms_vec3_muladds(halfway, -normal.x / halfway.z, (CirVec3){{1, 0, 0}});
    const CirVec3 tangent = cir_affine_direction(&cutter->to_model, glms_vec3_scale(right, side));

    const float depth_share = fabsf(corner->position.z) / cutter->box.max.z;
    return (CirDecalVertex){
        .position = cir_affine_point(&cutter->to_model, corner->position),
        .normal = cir_affine_direction(&cutter->normal_to_model, normal),
        .tangent = glms_vec4(tangent, cutter->is_model_mirrored ? -side : side),
        .uv = {{0.5f + side * corner->unfolded.x / decal->size.x,
                0.5f - corner->unfolded.y / decal->size.y}},
        .lightmap_uv = corner->lightmap_uv,
        .color = glms_vec4(corner->shade, glm_clamp_zo((1 - depth_share) / (1 - SOLID_DEPTH))),
    };
}

static CirVec3 area_normal(CirVec3 first, CirVec3 second, CirVec3 third)
{
    return glms_vec3_cross(glms_vec3_sub(second, first), glms_vec3_sub(third, first));
}

static bool add_fan(const Cutter *cutter, const Polygon *polygon)
{
    CirDecalCut *cut = cutter->cut;
    const Corner *corners = polygon->corners;
    for (uint32_t i = 2; i < polygon->count; i++) {
        const Corner *second = &corners[cutter->is_model_mirrored ? i : i - 1];
        const Corner *third = &corners[cutter->is_model_mirrored ? i - 1 : i];
        const CirVec3 area = area_normal(corners->position, second->position, third->position);
        if (!(glms_vec3_norm(area) > SLIVER)) {
            continue;
        }
        if (cut->triangle_count == CIR_DECAL_MAX_TRIANGLES) {
            cut->is_too_fine = true;
            return true;
        }

        const uint32_t first = cut->vertices->count;
        if (!CIR_ARRAY_RESIZE(cut->heap, *cut->vertices, (size_t)first + 3)) {
            return false;
        }
        cut->vertices->items[first] = vertex_of(cutter, corners);
        cut->vertices->items[first + 1] = vertex_of(cutter, second);
        cut->vertices->items[first + 2] = vertex_of(cutter, third);
        cut->triangle_count++;
    }
    return true;
}

// Alpha goes straight from corner to corner, so there must be corners where the fading starts.
static bool add_in_bands(const Cutter *cutter, const Polygon *polygon)
{
    static const float edges[] = {-1, -SOLID_DEPTH, SOLID_DEPTH, 1};
    const float depth = cutter->box.max.z;

    bool has_room = true;
    for (uint32_t i = 1; has_room && i < CIR_COUNT(edges); i++) {
        Polygon band = *polygon;
        clip_between(&band, 2, edges[i - 1] * depth, edges[i] * depth);
        has_room = add_fan(cutter, &band);
    }
    return has_room;
}

static const void *item_of(const Cutter *cutter, CirStream stream, uint32_t vertex)
{
    const size_t offset = (size_t)vertex * cir_stream_stride(stream);
    return cutter->geometry + cutter->primitive->streams[stream] + offset;
}

static Corner corner_of(const Cutter *cutter, uint32_t vertex)
{
    const CirVec3 *position = item_of(cutter, CIR_STREAM_POSITION, vertex);
    const int16_t *packed = item_of(cutter, CIR_STREAM_NORMAL, vertex);
    const CirVec3 normal = {{packed[0], packed[1], packed[2]}};

    Corner corner = {
        .position = cir_affine_point(&cutter->to_decal, *position),
        .normal = glms_vec3_normalize(cir_affine_direction(&cutter->normal_to_decal, normal)),
        .shade = {{1, 1, 1}},
    };
    corner.unfolded = corner.position;
    if (cutter->primitive->streams[CIR_STREAM_UV1] != 0) {
        corner.lightmap_uv = *(const CirVec2 *)item_of(cutter, CIR_STREAM_UV1, vertex);
    }
    return corner;
}

// A face of a Quake 3 map that has no lightmap reads one bright texel, and has its light in its
// vertices' colours.
static bool is_lit_by_vertices(const Cutter *cutter, const Corner corners[3])
{
    return cutter->cut->model->lightmap_width > 0 &&
           cutter->primitive->streams[CIR_STREAM_COLOR] != 0 &&
           glms_vec2_eqv(corners[0].lightmap_uv, corners[1].lightmap_uv) &&
           glms_vec2_eqv(corners[0].lightmap_uv, corners[2].lightmap_uv);
}

// It winds counter-clockwise in the decal's space.
static Polygon triangle_of(const Cutter *cutter, const uint32_t vertices[3])
{
    const bool is_mirrored = cutter->is_part_mirrored;
    const uint32_t wound[] = {vertices[is_mirrored ? 2 : 0], vertices[1],
                              vertices[is_mirrored ? 0 : 2]};

    Polygon triangle = {.count = 3};
    for (int i = 0; i < 3; i++) {
        triangle.corners[i] = corner_of(cutter, wound[i]);
    }
    for (int i = 0; i < 3 && is_lit_by_vertices(cutter, triangle.corners); i++) {
        const uint16_t *color = item_of(cutter, CIR_STREAM_COLOR, wound[i]);
        const CirVec3 shade = {{color[0], color[1], color[2]}};
        triangle.corners[i].shade = glms_vec3_divs(shade, UINT16_MAX);
    }
    return triangle;
}

static bool cut_triangle(const Cutter *cutter, const uint32_t vertices[3])
{
    Polygon polygon = triangle_of(cutter, vertices);
    const Corner *corners = polygon.corners;
    const CirVec3 area = area_normal(corners[0].position, corners[1].position, corners[2].position);
    const CirVec3 face_normal = glms_vec3_divs(area, glms_vec3_norm(area));
    if (!(face_normal.z > LEAST_FACING)) {
        return true;
    }

    // A wall that rises with its back to the decal's middle is the far side of something.
    if (face_normal.z < STEEP_FACING && glms_vec3_dot(face_normal, corners[0].position) > 0) {
        clip(&polygon, 2, 1, 0);
    }

    // Unfolding holds only near the decal, so a large triangle is cut down first.
    const CirBounds *box = &cutter->box;
    for (int axis = 0; axis < 3; axis++) {
        clip_between(&polygon, axis, box->min.raw[axis], box->max.raw[axis]);
    }
    unfold(&polygon, face_normal);
    for (int axis = 0; axis < 2; axis++) {
        clip_between(&polygon, axis, box->min.raw[axis], box->max.raw[axis]);
    }
    return polygon.count < 3 || add_in_bands(cutter, &polygon);
}

// Most of a block's triangles fail this, so it is all that they cost.
static bool may_touch(const Cutter *cutter, const uint32_t vertices[3], const CirBounds *bounds)
{
    const CirVec3 *positions = item_of(cutter, CIR_STREAM_POSITION, 0);
    for (int axis = 0; axis < 3; axis++) {
        const float first = positions[vertices[0]].raw[axis];
        const float second = positions[vertices[1]].raw[axis];
        const float third = positions[vertices[2]].raw[axis];
        if (CIR_MIN(CIR_MIN(first, second), third) > bounds->max.raw[axis] ||
            CIR_MAX(CIR_MAX(first, second), third) < bounds->min.raw[axis]) {
            return false;
        }
    }
    return true;
}

static bool cut_block(const Cutter *cutter, uint32_t first, const CirBounds *reach)
{
    const CirModel *model = cutter->cut->model;
    const uint32_t end = CIR_MIN(first + CIR_INDICES_IN_A_BLOCK, cutter->primitive->index_count);
    for (uint32_t i = first; i + 2 < end && !cutter->cut->is_too_fine; i += 3) {
        const uint32_t vertices[] = {cir_primitive_vertex(model, cutter->primitive, i),
                                     cir_primitive_vertex(model, cutter->primitive, i + 1),
                                     cir_primitive_vertex(model, cutter->primitive, i + 2)};
        if (may_touch(cutter, vertices, reach) && !cut_triangle(cutter, vertices)) {
            return false;
        }
    }
    return true;
}

bool cir_decal_may_reach_part(const CirDecalCut *cut, const CirModelPart *part)
{
    const CirPrimitive *primitive = &CIR_ITEMS(cut->model->primitives)[part->primitive];
    const CirAffine to_decal = cir_affine_multiply(&cut->to_decal, &part->transform);
    const CirBounds bounds = cir_bounds_transform(primitive->bounds, &to_decal);
    const CirBounds box = cir_decal_bounds(cut->decal);
    return cir_bounds_overlap(&bounds, &box);
}

bool cir_decal_cut_part(CirDecalCut *cut, const CirModelPart *part)
{
    Cutter cutter = {
        .cut = cut,
        .primitive = &CIR_ITEMS(cut->model->primitives)[part->primitive],
        .geometry = CIR_ITEMS(cut->model->geometry),
        .box = cir_decal_bounds(cut->decal),
        .to_decal = cir_affine_multiply(&cut->to_decal, &part->transform),
    };
    const float determinant = cir_affine_determinant(&cutter.to_decal);
    const CirAffine to_primitive = cir_affine_inverse(&cutter.to_decal);
    const CirBounds reach = cir_bounds_transform(cutter.box, &to_primitive);
    if (cutter.primitive->mode != CIR_PRIMITIVE_TRIANGLES || !isnormal(determinant)) {
        return true;
    }

    cutter.normal_to_decal = cir_decal_normal_matrix(&cutter.to_decal);
    cutter.to_model = cir_affine_inverse(&cut->to_decal);
    cutter.normal_to_model = cir_decal_normal_matrix(&cutter.to_model);
    cutter.is_part_mirrored = determinant < 0;
    cutter.is_model_mirrored = cir_affine_determinant(&cut->to_decal) < 0;

    const CirBounds *boxes =
        cir_decal_blocks_of(cut->blocks, cut->model, cut->checksum, part->primitive);
    bool has_room = boxes != NULL;
    for (uint32_t first = 0; has_room && first < cutter.primitive->index_count;
         first += CIR_INDICES_IN_A_BLOCK) {
        if (cir_bounds_overlap(&boxes[first / CIR_INDICES_IN_A_BLOCK], &reach)) {
            has_room = cut_block(&cutter, first, &reach);
        }
    }
    return has_room;
}
