// Gathers the triangles of a model that a collider is made of.
#include "compile/physics/cook.h"

#include "compile/model/compiler.h"
#include "physics/cooked/triangles.h"

#include <cglm/struct.h>

enum {
    MAX_TRIANGLES = 1 << 23
};

typedef struct Gather {
    CirImport *scene;
    const CirRestPose *pose;
    CirCorners *corners;
    CirAffine transform; // Into the model's space.
    bool has_failed;     // It has been reported.
} Gather;

static void add_triangle(void *user, const CirVec3 corners[3])
{
    Gather *gather = user;
    CirCorners *list = gather->corners;
    if (gather->has_failed) {
        return;
    }
    if (list->count == 3 * MAX_TRIANGLES) {
        gather->has_failed = !cir_import_fail(
            gather->scene, CIR_ERROR_LIMIT,
            "a collider may have at most %d triangles; give it a simpler model", MAX_TRIANGLES);
        return;
    }
    if (!CIR_ARRAY_RESERVE(gather->scene->job->heap, *list, list->count + 3)) {
        gather->has_failed = !cir_report_memory(gather->scene->job->diagnostics);
        return;
    }

    const bool is_mirrored = cir_affine_determinant(&gather->transform) < 0;
    for (uint32_t i = 0; i < 3; i++) {
        const CirVec3 corner = corners[is_mirrored ? 2 - i : i];
        list->items[list->count++] = cir_affine_point(&gather->transform, corner);
    }
}

static void add_primitive(Gather *gather, const CirImportPrimitive *primitive,
                          const CirVec3 *positions)
{
    const uint32_t *indices = primitive->indices;
    for (uint32_t i = 0; i + 2 < primitive->index_count && !gather->has_failed; i += 3) {
        const CirVec3 corners[3] = {positions[indices[i]], positions[indices[i + 1]],
                                    positions[indices[i + 2]]};
        add_triangle(gather, corners);
    }
}

// As it is drawn: in the pose, and once for each instance.
static void add_node(Gather *gather, uint32_t index)
{
    CirImport *scene = gather->scene;
    const CirImportNode *node = &scene->nodes[index];
    const CirImportMesh *mesh = &scene->meshes[node->mesh];

    for (uint32_t i = 0; i < mesh->primitive_count && !gather->has_failed; i++) {
        const CirImportPrimitive *primitive = &mesh->primitives[i];
        if (primitive->mode != CIR_IMPORT_TRIANGLES) {
            continue;
        }

        CirVertices vertices = primitive->vertices;
        CirAffine transform = gather->pose->transforms[index];
        gather->has_failed = cir_model_pose_deforms(scene, index, &vertices) &&
                             !cir_model_pose_deform(scene, gather->pose, index,
                                                    &primitive->vertices, &vertices, &transform);
        for (uint32_t k = 0; k < CIR_MAX(node->instance_count, 1); k++) {
            gather->transform = node->instance_count == 0
                                    ? transform
                                    : cir_affine_multiply(&transform, &node->instances[k]);
            add_primitive(gather, primitive, vertices.positions);
        }
    }
}

// Adds the simple shape that fills the box around a node's mesh.
static void add_fitted(Gather *gather, uint32_t node, CirShapeKind kind)
{
    const CirImportMesh *mesh = &gather->scene->meshes[gather->scene->nodes[node].mesh];
    CirBounds bounds = CIR_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const CirVertices *vertices = &mesh->primitives[i].vertices;
        for (uint32_t k = 0; k < vertices->count; k++) {
            bounds = cir_bounds_add_point(bounds, vertices->positions[k]);
        }
    }
    if (cir_bounds_is_empty(bounds)) {
        return;
    }

    const CirCollider collider = {
        .shape = kind,
        .size = glms_vec3_sub(bounds.max, bounds.min),
        .offset = glms_vec3_center(bounds.min, bounds.max),
    };
    gather->transform = gather->pose->transforms[node];
    cir_collider_triangles(&collider, NULL, &CIR_AFFINE_IDENTITY, NULL, add_triangle, gather);
}

static void add_collider(Gather *gather, const CirModelCollider *collider)
{
    static const CirShapeKind simple_kinds[] = {
        [CIR_MODEL_COLLIDER_BOX] = CIR_SHAPE_BOX,
        [CIR_MODEL_COLLIDER_SPHERE] = CIR_SHAPE_SPHERE,
        [CIR_MODEL_COLLIDER_CAPSULE] = CIR_SHAPE_CAPSULE,
        [CIR_MODEL_COLLIDER_CYLINDER] = CIR_SHAPE_CYLINDER,
    };
    if (collider->shape >= CIR_MODEL_COLLIDER_BOX) {
        add_fitted(gather, collider->node, simple_kinds[collider->shape]);
        return;
    }

    const uint32_t first = gather->corners->count;
    add_node(gather, collider->node);
    if (collider->shape == CIR_MODEL_COLLIDER_CONVEX && !gather->has_failed) {
        gather->has_failed = !cir_cook_wrap(gather->scene->job, gather->corners, first);
    }
}

static bool gather_scene(CirImport *scene, const CirRestPose *pose, CirCorners *corners)
{
    Gather gather = {scene, pose, corners};
    for (uint32_t i = 0; i < scene->collider_count && !gather.has_failed; i++) {
        add_collider(&gather, &scene->colliders[i]);
    }
    for (uint32_t i = 0; scene->collider_count == 0 && i < scene->node_count; i++) {
        if (scene->nodes[i].mesh != CIR_MODEL_NONE && !scene->nodes[i].hidden) {
            add_node(&gather, i);
        }
    }
    return !gather.has_failed;
}

bool cir_cook_read_model(CirCompileJob *job, CirCorners *corners)
{
    CirImport scene = cir_import_make(job);
    CirRestPose pose;
    const bool is_read =
        cir_model_read_posed(&scene, &pose) && gather_scene(&scene, &pose, corners);
    cir_import_discard(&scene);
    return is_read;
}
