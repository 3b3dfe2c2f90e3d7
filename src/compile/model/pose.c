#include "compile/model/pose.h"

#include <cglm/struct.h>
#include <string.h>

#include "base/math.h"

// A copy in the job's arena, or NULL once that has been reported.
static void *duplicate(CirImport *scene, const void *bytes, size_t size)
{
    void *copy = cir_import_allocate(scene, size);
    if (copy != NULL && size > 0) {
        memcpy(copy, bytes, size);
    }
    return copy;
}

bool cir_import_rest_pose(CirImport *scene, CirRestPose *pose)
{
    pose->transforms = CIR_IMPORT_NEW(scene, CirAffine, scene->node_count);
    if (pose->transforms == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < scene->node_count; i++) {
        const CirImportNode *node = &scene->nodes[i];
        pose->transforms[i] = node->local;
        if (node->parent != CIR_MODEL_NONE) {
            pose->transforms[i] =
                cir_affine_multiply(&pose->transforms[node->parent], &node->local);
        }
    }
    return true;
}

static bool is_skinned(const CirImport *scene, uint32_t node, const CirVertices *vertices)
{
    return scene->nodes[node].skin != CIR_MODEL_NONE && vertices->influences != NULL;
}

bool cir_model_pose_deforms(const CirImport *scene, uint32_t node, const CirVertices *vertices)
{
    for (uint32_t i = 0; i < vertices->morph_count; i++) {
        if (scene->nodes[node].weights[i] != 0) {
            return true;
        }
    }
    return is_skinned(scene, node, vertices);
}

static void add_morph(const CirMorphDeltas *morph, float weight, const CirVertices *result)
{
    for (uint32_t i = 0; i < result->count; i++) {
        if (morph->positions != NULL) {
            glm_vec3_muladds(morph->positions[i].raw, weight, result->positions[i].raw);
        }
        if (morph->normals != NULL) {
            glm_vec3_muladds(morph->normals[i].raw, weight, result->normals[i].raw);
        }
        if (morph->tangents != NULL && result->tangents != NULL) {
            glm_vec3_muladds(morph->tangents[i].raw, weight, result->tangents[i].raw);
        }
    }
}

static CirAffine blend_joints(const CirAffine *joints, const CirInfluences *influences)
{
    CirAffine blend = {0};
    for (uint32_t k = 0; k < CIR_MAX_INFLUENCES; k++) {
        const CirAffine *joint = &joints[influences->joints[k]];
        for (uint32_t row = 0; row < 3; row++) {
            blend.rows[row] =
                glms_vec4_muladds(joint->rows[row], influences->weights[k], blend.rows[row]);
        }
    }
    return blend;
}

static void transform_vertex(const CirAffine *affine, const CirVertices *vertices, uint32_t index)
{
    vertices->positions[index] = cir_affine_point(affine, vertices->positions[index]);

    // The cofactors are the inverse transpose, scaled by the determinant, and always exist.
    const float sign = cir_affine_determinant(affine) < 0 ? -1.0f : 1.0f;
    CirVec3 normal = {0};
    for (int axis = 0; axis < 3; axis++) {
        const CirVec3 cofactors = glms_vec3_cross(cir_affine_column(affine, (axis + 1) % 3),
                                                  cir_affine_column(affine, (axis + 2) % 3));
        normal = glms_vec3_muladds(cofactors, vertices->normals[index].raw[axis] * sign, normal);
    }
    vertices->normals[index] = normal;

    if (vertices->tangents != NULL) {
        const CirVec4 tangent = vertices->tangents[index];
        vertices->tangents[index] =
            glms_vec4(cir_affine_direction(affine, glms_vec3(tangent)), tangent.w * sign);
    }
}

static bool add_skin(CirImport *scene, const CirRestPose *pose, const CirImportSkin *skin,
                     const CirInfluences *influences, const CirVertices *result,
                     CirAffine *transform)
{
    CirAffine *joints = CIR_IMPORT_NEW(scene, CirAffine, skin->joint_count);
    if (joints == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        const CirSkinJoint *joint = &skin->joints[i];
        joints[i] = cir_affine_multiply(&pose->transforms[joint->node], &joint->inverse_bind);
    }

    // A mirrored skeleton would turn the triangles inside out, so the mirror is taken from the
    // vertices and left in the transform, where the renderer allows for it.
    uint32_t mirrored_count = 0;
    for (uint32_t i = 0; i < result->count; i++) {
        mirrored_count += cir_affine_determinant(&joints[influences[i].joints[0]]) < 0;
    }
    *transform = CIR_AFFINE_IDENTITY;
    transform->rows[0].x = mirrored_count > result->count / 2 ? -1.0f : 1.0f;

    for (uint32_t i = 0; i < result->count; i++) {
        const CirAffine blend = blend_joints(joints, &influences[i]);
        const CirAffine unmirrored = cir_affine_multiply(transform, &blend);
        transform_vertex(&unmirrored, result, i);
    }
    return true;
}

// Where deforming left no direction, the stored one stays.
static void normalize_directions(const CirVertices *stored, const CirVertices *result)
{
    for (uint32_t i = 0; i < result->count; i++) {
        if (!cir_make_unit(&result->normals[i])) {
            result->normals[i] = stored->normals[i];
        }
        if (stored->tangents != NULL && result->tangents != NULL) {
            CirVec3 direction = glms_vec3(result->tangents[i]);
            const bool usable = cir_make_unit(&direction);
            result->tangents[i] =
                usable ? glms_vec4(direction, result->tangents[i].w) : stored->tangents[i];
        }
    }
}

bool cir_model_pose_deform(CirImport *scene, const CirRestPose *pose, uint32_t node,
                           const CirVertices *vertices, CirVertices *deformed, CirAffine *transform)
{
    const uint32_t count = vertices->count;
    *deformed = (CirVertices){.count = count};
    deformed->positions = duplicate(scene, vertices->positions, sizeof(CirVec3) * count);
    deformed->normals = duplicate(scene, vertices->normals, sizeof(CirVec3) * count);
    if (vertices->tangents != NULL) {
        deformed->tangents = duplicate(scene, vertices->tangents, sizeof(CirVec4) * count);
    }
    if (deformed->positions == NULL || deformed->normals == NULL ||
        (vertices->tangents != NULL && deformed->tangents == NULL)) {
        return false;
    }

    for (uint32_t i = 0; i < vertices->morph_count; i++) {
        if (scene->nodes[node].weights[i] != 0) {
            add_morph(&vertices->morphs[i], scene->nodes[node].weights[i], deformed);
        }
    }

    *transform = pose->transforms[node];
    if (is_skinned(scene, node, vertices) &&
        !add_skin(scene, pose, &scene->skins[scene->nodes[node].skin], vertices->influences,
                  deformed, transform)) {
        return false;
    }

    normalize_directions(vertices, deformed);
    return true;
}
