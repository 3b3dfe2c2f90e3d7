// Makes the simple shapes that a .shape file describes. Each is centred on the origin, and is built
// of grids of quads: flat ones, or a profile swept about the Y axis.
#include <cglm/struct.h>
#include <math.h>

#include "asset/texture.h"
#include "base/math.h"
#include "compile/model/compiler.h"

typedef enum ShapeKind {
    SHAPE_CUBE,
    SHAPE_PLANE,
    SHAPE_SPHERE,
    SHAPE_CYLINDER,
    SHAPE_CONE,
    SHAPE_CAPSULE,
    SHAPE_TORUS,
    SHAPE_HEIGHT_FIELD,
} ShapeKind;

typedef struct Shape {
    ShapeKind shape;
    CirVec3 size;
    uint32_t segments; // 0: what suits the kind.
    uint32_t rings;    // Likewise.
    CirName material;
    CirName image;
} Shape;

static bool check_shape(const void *value, CirError *error)
{
    const Shape *shape = value;
    const float width = CIR_MIN(shape->size.x, shape->size.z);
    if ((shape->shape == SHAPE_HEIGHT_FIELD) != (shape->image != 0)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a \"height_field\" needs an \"image\", and no other shape takes one");
    }
    if (shape->shape >= SHAPE_SPHERE && shape->segments != 0 && shape->segments < 3) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a round shape needs 3 \"segments\" or more");
    }
    if (shape->shape == SHAPE_CAPSULE && shape->size.y < width) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the \"size\" of a capsule must be at least as high as it is wide");
    }
    if (shape->shape == SHAPE_TORUS && shape->size.y > width / 2) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the \"size\" of a torus may be at most half as high as it is wide, such "
                        "as [1 0.25 1]");
    }
    return true;
}

static const CirType kind_type = {CIR_ENUM("shape_kind", "cube", "plane", "sphere", "cylinder",
                                           "cone", "capsule", "torus", "height_field")};

static const CirField shape_fields[] = {
    {CIR_FIELD(Shape, shape, &kind_type), .required = true, .doc = "Which shape."},
    {CIR_FIELD(Shape, size, &cir_type_vec3), .min = 1e-6, .max = 1e6,
     .doc = "Of the box around it. A plane faces up and has no height."},
    {CIR_FIELD(Shape, segments, &cir_type_uint), .min = 0, .max = 1024,
     .doc = "Quads around a round shape (32), or along each edge of a flat one (1)."},
    {CIR_FIELD(Shape, rings, &cir_type_uint), .min = 0, .max = 1024,
     .doc = "Quads from top to bottom of a sphere or capsule, or around a torus's tube (16)."},
    {CIR_FIELD(Shape, material, CIR_RESOURCE_OF(&cir_material_resource)),
     .doc = "Left out: " CIR_DEFAULT_MATERIAL "."},
    {CIR_FIELD(Shape, image, CIR_RESOURCE_OF(&cir_texture_resource)),
     .doc = "The heights of a height field."},
};
const CirType cir_shape_type = {
    CIR_STRUCT("shape", Shape, shape_fields),
    .doc = "A simple model, centred on the origin.",
    .defaults = &(const Shape){.size = {{1, 1, 1}}},
    .check = check_shape,
};

// A point of a profile, in the half plane where X is the distance from the axis.
typedef struct Ring {
    CirVec2 position;
    CirVec2 normal;
    float v;
} Ring;

// Vertices are made for a shape that is 1 wide and deep, and stretched as they are added.
typedef struct Builder {
    CirImportPrimitive *primitive;
    CirVec3 stretch;
    uint32_t segments;
    uint32_t rings;
} Builder;

static void add_vertex(const Builder *builder, CirVec3 position, CirVec3 normal, CirVec2 uv)
{
    CirVertices *vertices = &builder->primitive->vertices;
    vertices->positions[vertices->count] = glms_vec3_mul(position, builder->stretch);
    vertices->normals[vertices->count] = glms_vec3_div(normal, builder->stretch);
    vertices->uvs[0][vertices->count++] = uv;
}

// Leaves out a triangle with no area, as there are at a pole.
static void add_triangle(const Builder *builder, uint32_t first, uint32_t second, uint32_t third)
{
    CirImportPrimitive *primitive = builder->primitive;
    const CirVec3 *positions = primitive->vertices.positions;
    const uint32_t corners[] = {first, second, third};
    for (uint32_t i = 0; i < 3; i++) {
        if (glms_vec3_eqv(positions[corners[i]], positions[corners[(i + 1) % 3]])) {
            return;
        }
    }
    for (uint32_t i = 0; i < 3; i++) {
        primitive->indices[primitive->index_count++] = corners[i];
    }
}

// Joins the last two rows of vertices. From the front, rows run left to right and follow downwards.
static void join_rows(const Builder *builder)
{
    const uint32_t lower = builder->primitive->vertices.count - (builder->segments + 1);
    const uint32_t upper = lower - (builder->segments + 1);
    for (uint32_t i = 0; i < builder->segments; i++) {
        add_triangle(builder, upper + i, lower + i, lower + i + 1);
        add_triangle(builder, upper + i, lower + i + 1, upper + i + 1);
    }
}

static void add_face(const Builder *builder, CirVec3 normal, CirVec3 right, float distance)
{
    const CirVec3 down = glms_vec3_cross(right, normal);
    const float steps = (float)builder->segments;
    for (uint32_t row = 0; row <= builder->segments; row++) {
        for (uint32_t column = 0; column <= builder->segments; column++) {
            const CirVec2 uv = {{(float)column / steps, (float)row / steps}};
            CirVec3 position = glms_vec3_scale(normal, distance);
            position = glms_vec3_muladds(right, uv.x - 0.5f, position);
            position = glms_vec3_muladds(down, uv.y - 0.5f, position);
            add_vertex(builder, position, normal, uv);
        }
        if (row > 0) {
            join_rows(builder);
        }
    }
}

// Exact at each quarter, so that seams and poles close.
static CirVec2 sine_and_cosine(float turns)
{
    static const CirVec2 quarters[] = {{{0, 1}}, {{1, 0}}, {{0, -1}}, {{-1, 0}}};
    if (turns * 4 == floorf(turns * 4)) {
        return quarters[(uint32_t)(turns * 4) % 4];
    }
    return (CirVec2){{sinf(turns * 2 * CIR_PI), cosf(turns * 2 * CIR_PI)}};
}

// U starts at the back, so the middle of an image faces +Z. A flat ring is mapped from above or
// below instead.
static void add_ring(const Builder *builder, Ring ring, bool is_flat, bool joins_last)
{
    for (uint32_t i = 0; i <= builder->segments; i++) {
        const float u = (float)i / (float)builder->segments;
        const CirVec2 out = glms_vec2_negate(sine_and_cosine(u));
        const CirVec3 position = {
            {out.x * ring.position.x, ring.position.y, out.y * ring.position.x}};
        const CirVec3 normal = {{out.x * ring.normal.x, ring.normal.y, out.y * ring.normal.x}};
        const CirVec2 flat_uv = {{0.5f + position.x, 0.5f + position.z * normal.y}};
        add_vertex(builder, position, normal, is_flat ? flat_uv : (CirVec2){{u, ring.v}});
    }
    if (joins_last) {
        join_rows(builder);
    }
}

// Part of a circle about `centre`, in turns from straight up, going outwards and down.
static void add_arc(const Builder *builder, CirVec2 centre, float radius, CirVec2 turns, CirVec2 v,
                    uint32_t steps)
{
    for (uint32_t i = 0; i <= steps; i++) {
        const float along = (float)i / (float)steps;
        const CirVec2 normal = sine_and_cosine(glm_lerp(turns.x, turns.y, along));
        const Ring ring = {glms_vec2_muladds(normal, radius, centre), normal,
                           glm_lerp(v.x, v.y, along)};
        add_ring(builder, ring, false, builder->primitive->vertices.count > 0);
    }
}

static void add_cube(const Builder *builder)
{
    static const CirVec3 normals_and_rights[][2] = {
        {{{1, 0, 0}}, {{0, 0, -1}}}, {{{-1, 0, 0}}, {{0, 0, 1}}}, {{{0, 1, 0}}, {{1, 0, 0}}},
        {{{0, -1, 0}}, {{1, 0, 0}}}, {{{0, 0, 1}}, {{1, 0, 0}}},  {{{0, 0, -1}}, {{-1, 0, 0}}},
    };
    for (uint32_t i = 0; i < CIR_COUNT(normals_and_rights); i++) {
        add_face(builder, normals_and_rights[i][0], normals_and_rights[i][1], 0.5f);
    }
}

// A cylinder, or a cone if the top has no radius.
static void add_column(const Builder *builder, float top_radius)
{
    const CirVec2 up = {{0, 1}};
    const CirVec2 down = {{0, -1}};
    const CirVec2 side = {{1, 0.5f - top_radius}};
    const CirVec2 top = {{top_radius, 0.5f}};
    const CirVec2 bottom = {{0.5f, -0.5f}};

    add_ring(builder, (Ring){{{0, 0.5f}}, up}, true, false);
    add_ring(builder, (Ring){top, up}, true, true);
    add_ring(builder, (Ring){top, side, 0}, false, false);
    add_ring(builder, (Ring){bottom, side, 1}, false, true);
    add_ring(builder, (Ring){bottom, down}, true, false);
    add_ring(builder, (Ring){{{0, -0.5f}}, down}, true, true);
}

static void add_capsule(const Builder *builder, float height)
{
    const float middle = height / 2 - 0.5f;
    const float cap_length = CIR_PI / 4;
    const float cap_v = cap_length / (2 * cap_length + 2 * middle);
    const uint32_t steps = (builder->rings + 1) / 2;

    add_arc(builder, (CirVec2){{0, middle}}, 0.5f, (CirVec2){{0, 0.25f}}, (CirVec2){{0, cap_v}},
            steps);
    add_arc(builder, (CirVec2){{0, -middle}}, 0.5f, (CirVec2){{0.25f, 0.5f}},
            (CirVec2){{1 - cap_v, 1}}, steps);
}

static void add_shape(Builder *builder, const Shape *shape)
{
    // The curves of a capsule and a torus stay round, however high the shape is.
    const float width = CIR_MIN(shape->size.x, shape->size.z);
    const float height = shape->size.y / width;
    const CirVec2 whole = {{0, 1}};

    switch (shape->shape) {
    case SHAPE_CUBE:
        add_cube(builder);
        break;
    case SHAPE_PLANE:
        add_face(builder, (CirVec3){{0, 1, 0}}, (CirVec3){{1, 0, 0}}, 0);
        break;
    case SHAPE_SPHERE:
        add_arc(builder, (CirVec2){0}, 0.5f, (CirVec2){{0, 0.5f}}, whole, builder->rings);
        break;
    case SHAPE_CYLINDER:
    case SHAPE_CONE:
        add_column(builder, shape->shape == SHAPE_CONE ? 0 : 0.5f);
        break;
    case SHAPE_CAPSULE:
        builder->stretch.y = width;
        add_capsule(builder, height);
        break;
    case SHAPE_TORUS:
        builder->stretch.y = width;
        add_arc(builder, (CirVec2){{0.5f - height / 2, 0}}, height / 2, whole, whole,
                builder->rings);
        break;
    case SHAPE_HEIGHT_FIELD: // See terrain.c.
        break;
    }
}

static bool make_primitive(CirImport *scene, const Shape *shape, CirImportPrimitive *primitive)
{
    const bool is_flat = shape->shape < SHAPE_SPHERE;
    const uint32_t usual_segments = is_flat ? 1 : 32;
    Builder builder = {
        .primitive = primitive,
        .stretch = shape->size,
        .segments = shape->segments != 0 ? shape->segments : usual_segments,
        .rings = shape->rings != 0 ? CIR_MAX(shape->rings, 3) : 16,
    };

    const size_t most_rows = is_flat ? 6 * (builder.segments + 1) : builder.rings + 6;
    const size_t most_vertices = most_rows * (builder.segments + 1);
    CirVertices *vertices = &primitive->vertices;
    vertices->positions = CIR_IMPORT_NEW(scene, CirVec3, most_vertices);
    vertices->normals = CIR_IMPORT_NEW(scene, CirVec3, most_vertices);
    vertices->uvs[0] = CIR_IMPORT_NEW(scene, CirVec2, most_vertices);
    primitive->indices = CIR_IMPORT_NEW(scene, uint32_t, most_vertices * 6);
    if (vertices->positions == NULL || vertices->normals == NULL || vertices->uvs[0] == NULL ||
        primitive->indices == NULL) {
        return false;
    }

    primitive->mode = CIR_IMPORT_TRIANGLES;
    add_shape(&builder, shape);
    scene->triangle_count = primitive->index_count / 3;
    return true;
}

bool cir_shape_import(CirImport *scene)
{
    Shape shape = {0};
    if (!cir_job_read_value(scene->job, &cir_shape_type, &shape)) {
        return false;
    }

    CirImportPrimitive *primitive = CIR_IMPORT_NEW(scene, CirImportPrimitive, 1);
    scene->meshes = CIR_IMPORT_NEW(scene, CirImportMesh, 1);
    scene->nodes = CIR_IMPORT_NEW(scene, CirImportNode, 1);
    scene->materials = CIR_IMPORT_NEW(scene, CirImportMaterial, 1);
    if (primitive == NULL || scene->meshes == NULL || scene->nodes == NULL ||
        scene->materials == NULL) {
        return false;
    }

    const CirName name = cir_name(kind_type.choices[shape.shape]);
    scene->meshes[scene->mesh_count++] = (CirImportMesh){name, primitive, 1};
    scene->nodes[scene->node_count++] = cir_import_node(name);
    scene->nodes[0].mesh = 0;
    scene->materials[scene->material_count++] = cir_import_material(cir_name("default"));
    scene->materials[0].resource =
        shape.material != 0 ? shape.material : cir_name(CIR_DEFAULT_MATERIAL);
    return shape.shape == SHAPE_HEIGHT_FIELD
               ? cir_terrain_make(scene, shape.image, shape.size, primitive)
               : make_primitive(scene, &shape, primitive);
}
