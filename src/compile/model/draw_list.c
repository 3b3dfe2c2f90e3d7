// Flattens a posed scene into what the renderer needs, with no hierarchy left to walk.
#include <cglm/struct.h>
#include <math.h>

#include "base/math.h"
#include "compile/model/geometry.h"
#include "compile/model/output.h"

enum {
    MAX_PARTS = 1 << 22
};

typedef struct Builder {
    CirImport *scene;
    const CirRestPose *pose;
    CirBuffer *geometry;
    CirPrimitive *primitives;
    CirModelPart *parts;
    CirModel *model;
} Builder;

static bool is_drawn(const CirImportNode *node)
{
    return node->mesh != CIR_MODEL_NONE && !node->hidden;
}

// Huge but finite numbers in a file can still multiply to infinity.
static bool is_within_reach(CirBounds bounds, const CirAffine *transform)
{
    float sum = glms_vec3_hadd(glms_vec3_sub(bounds.max, bounds.min));
    for (uint32_t row = 0; row < 3; row++) {
        sum += glms_vec4_hadd(transform->rows[row]);
    }
    return isfinite(sum);
}

static bool add_part(const Builder *builder, CirModelPart part, const CirVertices *vertices)
{
    CirModel *model = builder->model;
    const CirBounds bounds = cir_geometry_bounds(vertices, &part.transform);
    if (!is_within_reach(bounds, &part.transform)) {
        return cir_import_fail(builder->scene, CIR_ERROR_VALUE,
                               "node \"%s\" is too large or too far away to be drawn",
                               cir_name_text(builder->scene->nodes[part.node].name));
    }

    model->bounds = model->parts.count == 0 ? bounds : cir_bounds_join(model->bounds, bounds);
    builder->parts[model->parts.count++] = part;
    return true;
}

// Adds a copy of a primitive with its vertices moved. The two share all else that is drawn.
static uint32_t add_baked_primitive(const Builder *builder, uint32_t source,
                                    const CirVertices *deformed)
{
    const uint32_t index = builder->model->primitives.count++;
    CirPrimitive *baked = &builder->primitives[index];

    *baked = builder->primitives[source];
    baked->streams[CIR_STREAM_JOINTS] = 0;
    baked->streams[CIR_STREAM_WEIGHTS] = 0;
    CIR_SET_ITEMS(baked->morphs, NULL, 0);
    cir_geometry_add_vertices(builder->geometry, deformed, baked);
    return index;
}

static bool add_primitive_parts(const Builder *builder, uint32_t node_index, uint32_t within_mesh)
{
    CirImport *scene = builder->scene;
    const CirImportNode *node = &scene->nodes[node_index];
    const CirVertices *vertices = &scene->meshes[node->mesh].primitives[within_mesh].vertices;
    CirModelPart part = {
        .primitive = CIR_ITEMS(builder->model->meshes)[node->mesh].first_primitive + within_mesh,
        .node = node_index,
        .transform = builder->pose->transforms[node_index],
    };

    CirVertices deformed;
    if (cir_model_pose_deforms(scene, node_index, vertices)) {
        if (!cir_model_pose_deform(scene, builder->pose, node_index, vertices, &deformed,
                                   &part.transform)) {
            return false;
        }
        part.primitive = add_baked_primitive(builder, part.primitive, &deformed);
        vertices = &deformed;
    }

    bool added = node->instance_count > 0 || add_part(builder, part, vertices);
    for (uint32_t i = 0; added && i < node->instance_count; i++) {
        CirModelPart instance = part;
        instance.transform = cir_affine_multiply(&part.transform, &node->instances[i]);
        added = add_part(builder, instance, vertices);
    }
    return added;
}

static bool add_parts(Builder *builder)
{
    CirImport *scene = builder->scene;
    uint64_t count = 0;
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const CirImportNode *node = &scene->nodes[i];
        if (is_drawn(node)) {
            count += (uint64_t)scene->meshes[node->mesh].primitive_count *
                     CIR_MAX(node->instance_count, 1);
        }
    }
    if (count > MAX_PARTS) {
        return cir_import_fail(scene, CIR_ERROR_LIMIT, "the model has more than %d parts; split it",
                               MAX_PARTS);
    }

    builder->parts = CIR_IMPORT_NEW(scene, CirModelPart, count);
    CIR_SET_ITEMS(builder->model->parts, builder->parts, 0);
    bool added = builder->parts != NULL;
    for (uint32_t i = 0; added && i < scene->node_count; i++) {
        const CirImportNode *node = &scene->nodes[i];
        const uint32_t primitives = is_drawn(node) ? scene->meshes[node->mesh].primitive_count : 0;
        for (uint32_t k = 0; added && k < primitives; k++) {
            added = add_primitive_parts(builder, i, k);
        }
    }
    return added;
}

// Keeps where a light or a camera is and which way it faces, whatever scales it.
static CirAffine place_rigidly(const CirAffine *node, const CirAffine *within_node)
{
    const CirAffine scaled = cir_affine_multiply(node, within_node);
    CirVec3 back = cir_affine_column(&scaled, 2);
    CirVec3 right = glms_vec3_cross(cir_affine_column(&scaled, 1), back);
    if (!cir_make_unit(&back) || !cir_make_unit(&right)) {
        back = (CirVec3){{0, 0, 1}};
        right = (CirVec3){{1, 0, 0}};
    }

    const CirVec3 up = glms_vec3_cross(back, right);
    CirAffine rigid;
    for (uint32_t row = 0; row < 3; row++) {
        rigid.rows[row] =
            (CirVec4){{right.raw[row], up.raw[row], back.raw[row], scaled.rows[row].w}};
    }
    return rigid;
}

static void add_lights(const Builder *builder)
{
    CirImport *scene = builder->scene;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->light_count; i++) {
        CirModelLight light = scene->lights[i];
        if (!scene->nodes[light.node].hidden) {
            light.transform =
                place_rigidly(&builder->pose->transforms[light.node], &light.transform);
            scene->lights[count++] = light;
        }
    }
    CIR_SET_ITEMS(builder->model->lights, scene->lights, count);
}

static void add_cameras(const Builder *builder)
{
    CirImport *scene = builder->scene;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->camera_count; i++) {
        CirModelCamera camera = scene->cameras[i];
        if (!scene->nodes[camera.node].hidden) {
            camera.transform =
                place_rigidly(&builder->pose->transforms[camera.node], &camera.transform);
            scene->cameras[count++] = camera;
        }
    }
    CIR_SET_ITEMS(builder->model->cameras, scene->cameras, count);
}

static void add_colliders(const Builder *builder)
{
    CirImport *scene = builder->scene;
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        CirModelCollider *collider = &scene->colliders[i];
        const uint32_t mesh_index = scene->nodes[collider->node].mesh;
        const CirModelMesh *mesh = &CIR_ITEMS(builder->model->meshes)[mesh_index];

        collider->transform = builder->pose->transforms[collider->node];
        collider->bounds = CIR_BOUNDS_EMPTY;
        for (uint32_t k = 0; k < mesh->primitive_count; k++) {
            const CirPrimitive *primitive = &builder->primitives[mesh->first_primitive + k];
            collider->bounds = cir_bounds_join(collider->bounds, primitive->bounds);
        }
    }
    CIR_SET_ITEMS(builder->model->colliders, scene->colliders, scene->collider_count);
}

bool cir_import_build_draw_list(CirImport *scene, const CirRestPose *pose, CirBuffer *geometry,
                                CirPrimitive *primitives, CirModel *model)
{
    Builder builder = {
        .scene = scene,
        .pose = pose,
        .geometry = geometry,
        .primitives = primitives,
        .model = model,
    };
    add_lights(&builder);
    add_cameras(&builder);
    add_colliders(&builder);
    return add_parts(&builder);
}
