// The nodes, and what hangs on them: skins, instances, lights and cameras.
#include <algorithm>
#include <cmath>

#include "compile/model/gltf/reader.h"

namespace cir_gltf
{

static const CirAffine identity = {{{{1, 0, 0, 0}}, {{0, 1, 0, 0}}, {{0, 0, 1, 0}}}};

static CirAffine from_columns(const float *numbers)
{
    CirAffine affine;
    for (int i = 0; i < 12; i++) {
        affine.rows[i / 4].raw[i % 4] = numbers[i % 4 * 4 + i / 4];
    }
    return affine;
}

static void read_transform(const tinygltf::Node &source, CirImportNode *node)
{
    if (source.matrix.size() == 16) {
        float numbers[16];
        copy_numbers(source.matrix, numbers, 16);
        const CirAffine local = from_columns(numbers);
        cir_import_node_set_matrix(node, &local);
        return;
    }

    copy_numbers(source.translation, node->position.raw, 3);
    copy_numbers(source.rotation, node->rotation.raw, 4);
    copy_numbers(source.scale, node->scale.raw, 3);
    cir_import_node_set_parts(node, node->position, node->rotation, node->scale);
}

static bool read_instances(Reader &reader, const tinygltf::Node &source, CirImportNode *node)
{
    const auto &attributes =
        member(member(source.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const uint32_t widths[] = {3, 4, 3};
    Floats parts[3];
    for (int k = 0; k < 3; k++) {
        const int accessor = index_or_none(member(attributes, names[k]));
        if (accessor != -1 && !read_floats(reader, accessor, widths[k], &parts[k])) {
            return false;
        }
        node->instance_count = std::max(node->instance_count, parts[k].count);
    }

    node->instances = CIR_IMPORT_NEW(reader.scene, CirAffine, node->instance_count);
    for (size_t i = 0; node->instances != nullptr && i < node->instance_count; i++) {
        CirImportNode instance = cir_import_node(0);
        float *const targets[] = {instance.position.raw, instance.rotation.raw, instance.scale.raw};
        for (int k = 0; k < 3; k++) {
            if (i < parts[k].count) {
                std::copy_n(&parts[k].numbers[i * widths[k]], widths[k], targets[k]);
            }
        }
        cir_import_node_set_parts(&instance, instance.position, instance.rotation, instance.scale);
        node->instances[i] = instance.local;
    }
    return node->instances != nullptr;
}

static bool read_light(const Reader &reader, const tinygltf::Node &node, uint32_t node_index)
{
    const int index =
        index_or_none(member(member(node.extensions, "KHR_lights_punctual"), "light"));
    if (index == -1) {
        return true;
    }
    const tinygltf::Light *source = find(reader, reader.model.lights, index, "light");
    if (source == nullptr) {
        return false;
    }

    CirModelLight *light = &reader.scene->lights[reader.scene->light_count++];
    light->name = cir_import_name(source->name.c_str(), "light", index);
    light->type = source->type == "spot" ? CIR_MODEL_LIGHT_SPOT : CIR_MODEL_LIGHT_POINT;
    if (source->type == "directional") {
        light->type = CIR_MODEL_LIGHT_DIRECTIONAL;
    }
    light->color = {{1, 1, 1}};
    copy_numbers(source->color, light->color.raw, 3);
    light->intensity = source->intensity;
    light->range = source->range;
    light->inner_angle = source->spot.innerConeAngle;
    light->outer_angle = source->spot.outerConeAngle;
    light->node = node_index;
    light->transform = identity;
    return true;
}

static bool read_camera(const Reader &reader, const tinygltf::Node &node, uint32_t node_index)
{
    if (node.camera == -1) {
        return true;
    }
    const tinygltf::Camera *source = find(reader, reader.model.cameras, node.camera, "camera");
    if (source == nullptr) {
        return false;
    }

    CirModelCamera *camera = &reader.scene->cameras[reader.scene->camera_count++];
    camera->name = cir_import_name(source->name.c_str(), "camera", node.camera);
    camera->orthographic = source->type == "orthographic";
    camera->node = node_index;
    camera->transform = identity;
    if (camera->orthographic) {
        const tinygltf::OrthographicCamera &box = source->orthographic;
        camera->height = 2 * std::abs(box.ymag);
        camera->aspect = box.ymag != 0 ? std::abs(box.xmag / box.ymag) : 0;
        camera->near_distance = box.znear;
        camera->far_distance = box.zfar;
    } else {
        camera->fov = source->perspective.yfov;
        camera->aspect = source->perspective.aspectRatio;
        camera->near_distance = source->perspective.znear;
        camera->far_distance = source->perspective.zfar;
    }
    return true;
}

static bool read_node(Reader &reader, uint32_t index)
{
    const tinygltf::Node &source = reader.model.nodes[index];
    CirImportNode *node = &reader.scene->nodes[index];
    *node = cir_import_node(cir_import_name(source.name.c_str(), "node", index));
    node->mesh = source.mesh;
    node->skin = source.skin;
    read_transform(source, node);

    const auto &visible = member(member(source.extensions, "KHR_node_visibility"), "visible");
    node->hidden = visible.IsBool() && !visible.Get<bool>();

    node->weight_count = source.weights.size();
    node->weights = CIR_IMPORT_NEW(reader.scene, float, node->weight_count);
    if (node->weights == nullptr) {
        return false;
    }
    copy_numbers(source.weights, node->weights, node->weight_count);
    return read_instances(reader, source, node) && read_light(reader, source, index) &&
           read_camera(reader, source, index);
}

static bool link_children(const Reader &reader, uint32_t parent)
{
    for (const int index : reader.model.nodes[parent].children) {
        if (find(reader, reader.model.nodes, index, "node") == nullptr) {
            return false;
        }

        CirImportNode *child = &reader.scene->nodes[index];
        if (child->parent != CIR_MODEL_NONE && child->parent != parent) {
            return cir_import_fail(reader.scene, CIR_ERROR_FORMAT,
                                   "node \"%s\" has two parents; nodes must form a tree",
                                   cir_name_text(child->name));
        }
        child->parent = parent;
    }
    return true;
}

// A file with no scenes shows all that it has.
static bool hide_other_scenes(const Reader &reader)
{
    const tinygltf::Model &model = reader.model;
    if (model.scenes.empty()) {
        return true;
    }
    const auto *shown = find(reader, model.scenes, std::max(model.defaultScene, 0), "scene");
    if (shown == nullptr) {
        return false;
    }

    // A scene should list only roots. Where it lists a child, the walk up is bounded, since cycles
    // have not been ruled out yet.
    CirImportNode *nodes = reader.scene->nodes;
    std::vector<bool> is_shown(model.nodes.size());
    for (const int index : shown->nodes) {
        if (find(reader, model.nodes, index, "node") == nullptr) {
            return false;
        }
        for (uint32_t i = index; i != CIR_MODEL_NONE && !is_shown[i]; i = nodes[i].parent) {
            is_shown[i] = true;
        }
    }

    for (size_t i = 0; i < model.nodes.size(); i++) {
        nodes[i].hidden = nodes[i].hidden || (nodes[i].parent == CIR_MODEL_NONE && !is_shown[i]);
    }
    return true;
}

static bool read_skin(Reader &reader, uint32_t index)
{
    const tinygltf::Skin &source = reader.model.skins[index];
    CirImportSkin *skin = &reader.scene->skins[index];
    skin->name = cir_import_name(source.name.c_str(), "skin", index);
    skin->joint_count = source.joints.size();
    skin->joints = CIR_IMPORT_NEW(reader.scene, CirSkinJoint, skin->joint_count);

    Floats matrices;
    const bool has_matrices = source.inverseBindMatrices != -1;
    if (skin->joints == nullptr ||
        (has_matrices && !read_floats(reader, source.inverseBindMatrices, 16, &matrices))) {
        return false;
    }
    if (has_matrices && matrices.count < skin->joint_count) {
        return cir_import_fail(reader.scene, CIR_ERROR_FORMAT,
                               "skin \"%s\" has %u joints, but only %u inverse bind matrices; "
                               "export it again",
                               cir_name_text(skin->name), skin->joint_count, matrices.count);
    }

    for (size_t i = 0; i < skin->joint_count; i++) {
        skin->joints[i].node = source.joints[i];
        skin->joints[i].inverse_bind =
            has_matrices ? from_columns(&matrices.numbers[i * 16]) : identity;
    }
    return true;
}

bool read_nodes(Reader &reader)
{
    CirImport *scene = reader.scene;
    scene->node_count = reader.model.nodes.size();
    scene->skin_count = reader.model.skins.size();
    scene->nodes = CIR_IMPORT_NEW(scene, CirImportNode, scene->node_count);
    scene->lights = CIR_IMPORT_NEW(scene, CirModelLight, scene->node_count);
    scene->cameras = CIR_IMPORT_NEW(scene, CirModelCamera, scene->node_count);
    scene->skins = CIR_IMPORT_NEW(scene, CirImportSkin, scene->skin_count);

    bool valid = scene->nodes != nullptr && scene->lights != nullptr && scene->cameras != nullptr &&
                 scene->skins != nullptr;
    for (uint32_t i = 0; valid && i < scene->node_count; i++) {
        valid = read_node(reader, i);
    }
    for (uint32_t i = 0; valid && i < scene->node_count; i++) {
        valid = link_children(reader, i);
    }
    for (uint32_t i = 0; valid && i < scene->skin_count; i++) {
        valid = read_skin(reader, i);
    }
    return valid && hide_other_scenes(reader);
}

} // namespace cir_gltf
