// Brings a scene into metres with Y up.
//
// The unit goes into every length, so that a joint or a collider has its true size and no node
// needs a scale of 0.01. The axes go into the roots alone, so that the frames of joints, lights and
// cameras stay as their author made them.
#include <cglm/struct.h>
#include <string.h>

#include "base/math.h"
#include "compile/model/import.h"

// `axes` as a turn and a uniform scale of 1 or -1, which can be folded into any transform's parts.
typedef struct Turn {
    CirQuat rotation;
    float sign;
} Turn;

static void scale_vectors(CirVec3 *vectors, uint32_t count, float scale)
{
    for (uint32_t i = 0; vectors != NULL && i < count; i++) {
        vectors[i] = glms_vec3_scale(vectors[i], scale);
    }
}

static void scale_translation(CirAffine *affine, float scale)
{
    for (uint32_t row = 0; row < 3; row++) {
        affine->rows[row].w *= scale;
    }
}

static void scale_mesh(const CirImportMesh *mesh, float scale)
{
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const CirVertices *vertices = &mesh->primitives[i].vertices;
        scale_vectors(vertices->positions, vertices->count, scale);
        for (uint32_t k = 0; k < vertices->morph_count; k++) {
            scale_vectors(vertices->morphs[k].positions, vertices->count, scale);
        }
    }
}

static void scale_lengths(CirImport *scene, float scale)
{
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        scale_mesh(&scene->meshes[i], scale);
    }
    for (uint32_t i = 0; i < scene->node_count; i++) {
        CirImportNode *node = &scene->nodes[i];
        scale_vectors(&node->position, 1, scale);
        scale_translation(&node->local, scale);
        for (uint32_t k = 0; k < node->instance_count; k++) {
            scale_translation(&node->instances[k], scale);
        }
    }
    for (uint32_t i = 0; i < scene->skin_count; i++) {
        for (uint32_t k = 0; k < scene->skins[i].joint_count; k++) {
            scale_translation(&scene->skins[i].joints[k].inverse_bind, scale);
        }
    }
    for (uint32_t i = 0; i < scene->light_count; i++) {
        scene->lights[i].range *= scale;
    }
    for (uint32_t i = 0; i < scene->camera_count; i++) {
        scene->cameras[i].height *= scale;
        scene->cameras[i].near_distance *= scale;
        scene->cameras[i].far_distance *= scale;
    }
}

static Turn find_turn(CirAffine axes)
{
    Turn turn = {.sign = cir_affine_determinant(&axes) < 0 ? -1.0f : 1.0f};
    for (uint32_t row = 0; row < 3; row++) {
        axes.rows[row] = glms_vec4_scale(axes.rows[row], turn.sign);
    }

    CirVec3 position;
    CirVec3 scale;
    cir_affine_decompose(&axes, &position, &turn.rotation, &scale);
    return turn;
}

// Each change is linear, so it serves for the tangents of cubic keys as it does for their values.
static bool convert_track(CirImport *scene, CirTrack *track, Turn turn)
{
    const bool is_root = scene->nodes[track->node].parent == CIR_MODEL_NONE;
    if (track->target == CIR_TRACK_WEIGHTS || (!is_root && track->target != CIR_TRACK_POSITION)) {
        return true;
    }

    const uint32_t count = track->values.count;
    float *values = CIR_IMPORT_NEW(scene, float, count);
    if (values == NULL) {
        return false;
    }
    memcpy(values, CIR_ITEMS(track->values), sizeof(float) * count);
    CIR_SET_ITEMS(track->values, values, count);

    CirQuat *rotations = (CirQuat *)values;
    CirVec3 *vectors = (CirVec3 *)values;
    for (uint32_t i = 0; i < count / track->width; i++) {
        if (track->target == CIR_TRACK_ROTATION) {
            rotations[i] = glms_quat_mul(turn.rotation, rotations[i]);
        } else if (track->target == CIR_TRACK_SCALE) {
            vectors[i] = glms_vec3_scale(vectors[i], turn.sign);
        } else {
            const CirVec3 metres = glms_vec3_scale(vectors[i], scene->metres_per_unit);
            vectors[i] = is_root ? cir_affine_direction(&scene->axes, metres) : metres;
        }
    }
    return true;
}

bool cir_import_convert(CirImport *scene)
{
    scale_lengths(scene, scene->metres_per_unit);

    const Turn turn = find_turn(scene->axes);
    for (uint32_t i = 0; i < scene->node_count; i++) {
        CirImportNode *node = &scene->nodes[i];
        if (node->parent == CIR_MODEL_NONE) {
            node->position = cir_affine_direction(&scene->axes, node->position);
            node->rotation = glms_quat_mul(turn.rotation, node->rotation);
            node->scale = glms_vec3_scale(node->scale, turn.sign);
            node->local = cir_affine_multiply(&scene->axes, &node->local);
        }
    }

    for (uint32_t i = 0; i < scene->clip_count; i++) {
        for (uint32_t k = 0; k < scene->clips[i].track_count; k++) {
            if (!convert_track(scene, &scene->clips[i].tracks[k], turn)) {
                return false;
            }
        }
    }
    return true;
}
