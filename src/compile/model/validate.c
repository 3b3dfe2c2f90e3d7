// Checks what an importer copied from a file, so that the later steps can trust it.
#include <math.h>

#include "compile/model/import.h"

enum {
    MAX_JOINTS = UINT16_MAX + 1,
    MAX_ELEMENTS = 1 << 28, // Keeps the length of a list made from a strip within 32 bits.
};

static bool all_finite(const void *floats, size_t size)
{
    const float *numbers = floats;
    for (size_t i = 0; i < size / sizeof(float); i++) {
        if (!isfinite(numbers[i])) {
            return false;
        }
    }
    return true;
}

static bool check_finite(CirImport *scene, const char *kind, CirName name, const void *floats,
                         size_t size)
{
    return all_finite(floats, size) ||
           cir_import_fail(scene, CIR_ERROR_VALUE,
                           "%s \"%s\" holds a value that is not a finite number; export it again",
                           kind, cir_name_text(name));
}

static bool check_index(CirImport *scene, const char *kind, CirName name, const char *target_kind,
                        uint32_t index, uint32_t count)
{
    return index < count ||
           cir_import_fail(scene, CIR_ERROR_FORMAT,
                           "%s \"%s\" refers to %s %d, but there are %u; export the file again",
                           kind, cir_name_text(name), target_kind, (int32_t)index, count);
}

static bool check_optional(CirImport *scene, const char *kind, CirName name,
                           const char *target_kind, uint32_t index, uint32_t count)
{
    return index == CIR_MODEL_NONE || check_index(scene, kind, name, target_kind, index, count);
}

static bool check_material(CirImport *scene, const CirImportMaterial *material)
{
    const CirName name = material->name;
    const float numbers[] = {
        material->metallic,     material->roughness,          material->emissive_strength,
        material->normal_scale, material->occlusion_strength, material->alpha_cutoff,
    };
    bool valid = check_finite(scene, "material", name, numbers, sizeof numbers) &&
                 check_finite(scene, "material", name, &material->base_color, sizeof(CirVec4)) &&
                 check_finite(scene, "material", name, &material->emissive, sizeof(CirVec3));

    for (uint32_t slot = 0; valid && slot < CIR_SLOT_COUNT; slot++) {
        const CirImportTexture *texture = &material->textures[slot];
        valid =
            check_optional(scene, "material", name, "image", texture->image, scene->image_count) &&
            check_finite(scene, "material", name, &texture->use.uv_transform,
                         sizeof(CirUvTransform));
    }
    return valid;
}

static bool check_mesh(CirImport *scene, const CirImportMesh *mesh)
{
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const CirImportPrimitive *primitive = &mesh->primitives[i];
        if (primitive->vertices.count > MAX_ELEMENTS || primitive->index_count > MAX_ELEMENTS) {
            return cir_import_fail(scene, CIR_ERROR_LIMIT, "mesh \"%s\" is too large; split it",
                                   cir_name_text(mesh->name));
        }
        if (!check_optional(scene, "mesh", mesh->name, "material", primitive->material,
                            scene->material_count)) {
            return false;
        }
    }
    return true;
}

static bool check_skin(CirImport *scene, const CirImportSkin *skin)
{
    if (skin->joint_count == 0 || skin->joint_count > MAX_JOINTS) {
        return cir_import_fail(scene, CIR_ERROR_LIMIT,
                               "skin \"%s\" has %u joints, but must have from 1 to %d",
                               cir_name_text(skin->name), skin->joint_count, MAX_JOINTS);
    }

    for (uint32_t i = 0; i < skin->joint_count; i++) {
        const CirSkinJoint *joint = &skin->joints[i];
        if (!check_index(scene, "skin", skin->name, "node", joint->node, scene->node_count) ||
            !check_finite(scene, "skin", skin->name, &joint->inverse_bind, sizeof(CirAffine))) {
            return false;
        }
    }
    return true;
}

static bool check_influences(CirImport *scene, const CirImportMesh *mesh, const CirImportSkin *skin)
{
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const CirVertices *vertices = &mesh->primitives[i].vertices;
        uint32_t highest = 0;
        for (uint32_t v = 0; vertices->influences != NULL && v < vertices->count; v++) {
            for (uint32_t k = 0; k < CIR_MAX_INFLUENCES; k++) {
                highest = CIR_MAX(highest, vertices->influences[v].joints[k]);
            }
        }
        if (!check_index(scene, "mesh", mesh->name, "joint", highest, skin->joint_count)) {
            return false;
        }
    }
    return true;
}

static bool complete_weights(CirImport *scene, CirImportNode *node, const CirImportMesh *mesh)
{
    float *weights = CIR_IMPORT_NEW(scene, float, mesh->target_count);
    if (weights == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < mesh->target_count; i++) {
        weights[i] = i < node->weight_count ? node->weights[i] : mesh->targets[i].weight;
    }
    node->weights = weights;
    node->weight_count = mesh->target_count;
    return check_finite(scene, "node", node->name, weights, sizeof(float) * mesh->target_count);
}

static bool check_node(CirImport *scene, CirImportNode *node)
{
    const CirName name = node->name;
    if (!check_optional(scene, "node", name, "mesh", node->mesh, scene->mesh_count) ||
        !check_optional(scene, "node", name, "skin", node->skin, scene->skin_count) ||
        !check_finite(scene, "node", name, &node->local, sizeof(CirAffine)) ||
        !check_finite(scene, "node", name, node->instances,
                      sizeof(CirAffine) * node->instance_count)) {
        return false;
    }
    if (node->mesh == CIR_MODEL_NONE) {
        node->weight_count = 0;
        return true;
    }

    const CirImportMesh *mesh = &scene->meshes[node->mesh];
    return complete_weights(scene, node, mesh) &&
           (node->skin == CIR_MODEL_NONE ||
            check_influences(scene, mesh, &scene->skins[node->skin]));
}

static bool check_track(CirImport *scene, const CirImportClip *clip, const CirTrack *track)
{
    const float *times = CIR_ITEMS(track->times);
    if (!check_index(scene, "clip", clip->name, "node", track->node, scene->node_count) ||
        !check_finite(scene, "clip", clip->name, times, sizeof(float) * track->times.count) ||
        !check_finite(scene, "clip", clip->name, CIR_ITEMS(track->values),
                      sizeof(float) * track->values.count)) {
        return false;
    }

    const char *clip_name = cir_name_text(clip->name);
    const char *node_name = cir_name_text(scene->nodes[track->node].name);
    for (uint32_t i = 1; i < track->times.count; i++) {
        if (times[i] < times[i - 1]) {
            return cir_import_fail(
                scene, CIR_ERROR_VALUE,
                "the keys of \"%s\" in clip \"%s\" go back in time, from %g s to "
                "%g s; export it again",
                node_name, clip_name, times[i - 1], times[i]);
        }
    }

    const uint64_t values_per_key = track->interpolation == CIR_INTERPOLATION_CUBIC ? 3 : 1;
    if (track->times.count == 0 ||
        track->values.count != values_per_key * track->width * track->times.count) {
        return cir_import_fail(scene, CIR_ERROR_FORMAT,
                               "a track of \"%s\" in clip \"%s\" has %u keys but %u numbers for "
                               "their values; export it again",
                               node_name, clip_name, track->times.count, track->values.count);
    }
    return true;
}

static bool check_clip(CirImport *scene, const CirImportClip *clip)
{
    bool valid = check_finite(scene, "clip", clip->name, &clip->duration, sizeof(float));
    for (uint32_t i = 0; valid && i < clip->track_count; i++) {
        valid = check_track(scene, clip, &clip->tracks[i]);
    }
    return valid;
}

static bool check_light(CirImport *scene, const CirModelLight *light)
{
    const float numbers[] = {light->intensity, light->range, light->inner_angle,
                             light->outer_angle};
    return check_finite(scene, "light", light->name, numbers, sizeof numbers) &&
           check_finite(scene, "light", light->name, &light->color, sizeof(CirVec3));
}

static bool check_camera(CirImport *scene, const CirModelCamera *camera)
{
    const float numbers[] = {camera->fov, camera->height, camera->aspect, camera->near_distance,
                             camera->far_distance};
    return check_finite(scene, "camera", camera->name, numbers, sizeof numbers);
}

bool cir_import_validate(CirImport *scene)
{
    bool valid = true;
    for (uint32_t i = 0; valid && i < scene->material_count; i++) {
        valid = check_material(scene, &scene->materials[i]);
    }
    for (uint32_t i = 0; valid && i < scene->mesh_count; i++) {
        valid = check_mesh(scene, &scene->meshes[i]);
    }
    for (uint32_t i = 0; valid && i < scene->skin_count; i++) {
        valid = check_skin(scene, &scene->skins[i]);
    }
    for (uint32_t i = 0; valid && i < scene->node_count; i++) {
        valid = check_node(scene, &scene->nodes[i]);
    }
    for (uint32_t i = 0; valid && i < scene->clip_count; i++) {
        valid = check_clip(scene, &scene->clips[i]);
    }
    for (uint32_t i = 0; valid && i < scene->light_count; i++) {
        valid = check_light(scene, &scene->lights[i]);
    }
    for (uint32_t i = 0; valid && i < scene->camera_count; i++) {
        valid = check_camera(scene, &scene->cameras[i]);
    }
    return valid;
}
