// The nodes, less assimp's own, and the lights and cameras on them.
#include <cglm/struct.h>
#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/math.h"
#include "base/name.h"
#include "compile/model/assimp/reader.h"

typedef struct Visit {
    const struct aiNode *node;
    uint32_t parent;  // The nearest node above that is kept.
    CirAffine folded; // The helpers between that and this.
} Visit;

typedef CIR_ARRAY(Visit) Visits;

uint64_t cir_assimp_key(const char *name, size_t length)
{
    return cir_hash(name, length) | 1;
}

uint32_t cir_assimp_find_node(const CirAssimpReader *reader, const char *name, size_t length)
{
    const CirMapValue *found = cir_map_find(&reader->nodes_by_name, cir_assimp_key(name, length));
    return found != NULL ? (uint32_t)found->number : CIR_MODEL_NONE;
}

bool cir_assimp_is_helper(const struct aiNode *node)
{
    return strstr(node->mName.data, "_$AssimpFbx$_") != NULL;
}

CirAffine cir_assimp_affine(const struct aiMatrix4x4 *matrix)
{
    return (CirAffine){{
        {{matrix->a1, matrix->a2, matrix->a3, matrix->a4}},
        {{matrix->b1, matrix->b2, matrix->b3, matrix->b4}},
        {{matrix->c1, matrix->c2, matrix->c3, matrix->c4}},
    }};
}

static bool add_node(CirAssimpReader *reader, const Visit *visit, const CirAffine *local)
{
    CirImport *scene = reader->scene;
    const struct aiString *name = &visit->node->mName;
    const uint32_t index = scene->node_count++;

    scene->nodes[index] = cir_import_node(cir_import_name(name->data, "node", index));
    scene->nodes[index].parent = visit->parent;
    cir_import_node_set_matrix(&scene->nodes[index], local);
    reader->origins[index] = visit->node;

    return cir_assimp_find_node(reader, name->data, name->length) != CIR_MODEL_NONE ||
           cir_map_put(&reader->nodes_by_name, cir_assimp_key(name->data, name->length),
                       (CirMapValue){.number = index}) ||
           cir_import_fail(scene, CIR_ERROR_MEMORY, "out of memory");
}

// Lists every node, breadth first.
static bool list_nodes(CirHeap *heap, const struct aiNode *root, Visits *visits)
{
    if (!CIR_ARRAY_RESIZE(heap, *visits, 1)) {
        return false;
    }
    visits->items[0] = (Visit){root, CIR_MODEL_NONE, CIR_AFFINE_IDENTITY};

    for (uint32_t i = 0; i < visits->count; i++) {
        const struct aiNode *node = visits->items[i].node;
        for (uint32_t k = 0; k < node->mNumChildren; k++) {
            Visit *child = CIR_ARRAY_PUSH(heap, *visits);
            if (child == NULL) {
                return false;
            }
            child->node = node->mChildren[k];
        }
    }
    return true;
}

static bool add_nodes(CirAssimpReader *reader, const Visits *visits)
{
    CirImport *scene = reader->scene;
    scene->nodes = CIR_IMPORT_NEW(scene, CirImportNode, visits->count);
    reader->origins = CIR_IMPORT_NEW(scene, const struct aiNode *, visits->count);
    if (scene->nodes == NULL || reader->origins == NULL) {
        return false;
    }

    uint32_t next_child = 1;
    for (uint32_t i = 0; i < visits->count; i++) {
        const Visit *visit = &visits->items[i];
        const struct aiNode *node = visit->node;

        // Only in a .x file can the root be one of the author's nodes.
        const bool is_made_up_root =
            i == 0 && (reader->format != CIR_ASSIMP_X || node->mName.data[0] == '$');
        const CirAffine own =
            is_made_up_root ? CIR_AFFINE_IDENTITY : cir_assimp_affine(&node->mTransformation);
        Visit below = {NULL, visit->parent, cir_affine_multiply(&visit->folded, &own)};

        if (node->mNumMeshes > 0 || !(is_made_up_root || cir_assimp_is_helper(node))) {
            if (!add_node(reader, visit, &below.folded)) {
                return false;
            }
            below = (Visit){NULL, scene->node_count - 1, CIR_AFFINE_IDENTITY};
        }
        for (uint32_t k = 0; k < node->mNumChildren; k++, next_child++) {
            below.node = node->mChildren[k];
            visits->items[next_child] = below;
        }
    }
    return true;
}

// A frame whose -Z is `forward`.
static CirAffine facing(struct aiVector3D forward, struct aiVector3D up)
{
    CirVec3 back = {{-forward.x, -forward.y, -forward.z}};
    if (!cir_make_unit(&back)) {
        return CIR_AFFINE_IDENTITY;
    }

    CirVec3 right = glms_vec3_cross((CirVec3){{up.x, up.y, up.z}}, back);
    if (!cir_make_unit(&right)) {
        right = glms_vec3_cross(fabsf(back.y) < 0.9f ? GLMS_YUP : GLMS_ZUP, back);
    }

    const CirVec3 true_up = glms_vec3_cross(back, right);
    CirAffine frame;
    for (uint32_t row = 0; row < 3; row++) {
        frame.rows[row] = (CirVec4){{right.raw[row], true_up.raw[row], back.raw[row], 0}};
    }
    return frame;
}

static void add_light(const CirAssimpReader *reader, const struct aiLight *source)
{
    const uint32_t node = cir_assimp_find_node(reader, source->mName.data, source->mName.length);
    const struct aiColor3D given = source->mColorDiffuse;
    const CirVec3 color = {{given.r, given.g, given.b}};
    const float intensity = glms_vec3_max(color);
    if (node == CIR_MODEL_NONE || !(intensity > 0) || source->mType == aiLightSource_AMBIENT) {
        return;
    }

    // Both formats give whole cones. COLLADA has only one, from which assimp guesses a wider.
    const bool has_both = reader->format == CIR_ASSIMP_FBX;
    const float cone = has_both ? source->mAngleOuterCone : source->mAngleInnerCone;
    const float outer_angle = fminf(cone, CIR_PI) / 2;
    const float inner_angle = has_both ? source->mAngleInnerCone / 2 : outer_angle * 0.8f;

    CirImport *scene = reader->scene;
    CirModelLight *light = &scene->lights[scene->light_count++];
    *light = (CirModelLight){
        .name = scene->nodes[node].name,
        .type = source->mType == aiLightSource_SPOT ? CIR_MODEL_LIGHT_SPOT : CIR_MODEL_LIGHT_POINT,
        .color = glms_vec3_divs(color, intensity),
        .intensity = intensity,
        .inner_angle = fminf(inner_angle, outer_angle),
        .outer_angle = outer_angle,
        .node = node,
        .transform = facing(source->mDirection, source->mUp),
    };
    if (source->mType == aiLightSource_DIRECTIONAL) {
        light->type = CIR_MODEL_LIGHT_DIRECTIONAL;
    }
}

static float metres_from_origin(const CirImport *scene, uint32_t node)
{
    CirVec3 position = {0};
    for (; node != CIR_MODEL_NONE; node = scene->nodes[node].parent) {
        position = cir_affine_point(&scene->nodes[node].local, position);
    }
    return glms_vec3_norm(position) * scene->metres_per_unit;
}

// These formats' lights have no unit: mostly 1 lights white fully at any distance, though some
// exporters write watts. A white surface needs pi lux for that, which is given at the origin.
static void give_lights_units(const CirImport *scene)
{
    float full = 1;
    for (uint32_t i = 0; i < scene->light_count; i++) {
        full = fmaxf(full, scene->lights[i].intensity);
    }

    for (uint32_t i = 0; i < scene->light_count; i++) {
        CirModelLight *light = &scene->lights[i];
        light->intensity *= CIR_PI / full;
        if (light->type != CIR_MODEL_LIGHT_DIRECTIONAL) {
            const float distance = fmaxf(metres_from_origin(scene, light->node), 1);
            light->intensity *= distance * distance;
        }
    }
}

static void add_camera(const CirAssimpReader *reader, const struct aiCamera *source)
{
    const uint32_t node = cir_assimp_find_node(reader, source->mName.data, source->mName.length);
    if (node == CIR_MODEL_NONE) {
        return;
    }

    const bool has_aspect = isfinite(source->mAspect) && source->mAspect > 0;
    const float aspect = has_aspect ? source->mAspect : 1;
    const float fov = 2 * atanf(tanf(source->mHorizontalFOV / 2) / aspect);

    // An FBX camera always looks along its node's X, whatever assimp copies from its other fields.
    const bool is_fbx = reader->format == CIR_ASSIMP_FBX;
    const struct aiVector3D forward = is_fbx ? (struct aiVector3D){1, 0, 0} : source->mLookAt;
    const struct aiVector3D up = is_fbx ? (struct aiVector3D){0, 1, 0} : source->mUp;

    CirImport *scene = reader->scene;
    scene->cameras[scene->camera_count++] = (CirModelCamera){
        .name = scene->nodes[node].name,
        .fov = fov > 0 ? fov : 60 * CIR_DEGREES,
        .aspect = has_aspect ? aspect : 0,
        .near_distance = source->mClipPlaneNear,
        .far_distance = source->mClipPlaneFar,
        .node = node,
        .transform = facing(forward, up),
    };
}

bool cir_assimp_read_nodes(CirAssimpReader *reader)
{
    CirImport *scene = reader->scene;
    const struct aiScene *source = reader->source;

    Visits visits = {0};
    const bool added = list_nodes(scene->job->heap, source->mRootNode, &visits)
                           ? add_nodes(reader, &visits)
                           : cir_import_fail(scene, CIR_ERROR_MEMORY, "out of memory");
    CIR_ARRAY_FREE(scene->job->heap, visits);

    scene->lights = CIR_IMPORT_NEW(scene, CirModelLight, source->mNumLights);
    scene->cameras = CIR_IMPORT_NEW(scene, CirModelCamera, source->mNumCameras);
    if (!added || scene->lights == NULL || scene->cameras == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < source->mNumLights; i++) {
        add_light(reader, source->mLights[i]);
    }
    give_lights_units(scene);

    for (uint32_t i = 0; i < source->mNumCameras; i++) {
        add_camera(reader, source->mCameras[i]);
    }
    return true;
}
