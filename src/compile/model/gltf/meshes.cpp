#include <algorithm>

#include "compile/model/gltf/reader.h"

namespace cir_gltf
{

uint32_t attribute_width(const std::string &name)
{
    static const std::pair<const char *, uint32_t> widths[] = {
        {"POSITION", 3}, {"NORMAL", 3},  {"TANGENT", 4},  {"TEXCOORD_", 2},
        {"COLOR_0", 4},  {"JOINTS_", 4}, {"WEIGHTS_", 4},
    };
    for (const auto &[prefix, width] : widths) {
        if (name.rfind(prefix, 0) == 0) {
            return width;
        }
    }
    return 0;
}

template <typename Vector>
static Vector *take(const Attributes &attributes, const std::string &name)
{
    const auto found = attributes.find(name);
    return found != attributes.end() ? reinterpret_cast<Vector *>(found->second.numbers) : nullptr;
}

static bool check_counts(CirImport *scene, const char *mesh_name, const Attributes &attributes,
                         uint32_t count)
{
    for (const auto &[name, floats] : attributes) {
        if (floats.count < count) {
            return cir_import_fail(scene, CIR_ERROR_FORMAT,
                                   "mesh \"%s\" has %u vertices, but only %u values of %s; export "
                                   "it again",
                                   mesh_name, count, floats.count, name.c_str());
        }
    }
    return true;
}

// Any number of sets of four joints.
static bool read_influences(CirImport *scene, const Attributes &attributes, CirVertices *vertices)
{
    for (int set = 0;; set++) {
        const float *joints = take<float>(attributes, "JOINTS_" + std::to_string(set));
        const float *weights = take<float>(attributes, "WEIGHTS_" + std::to_string(set));
        if (joints == nullptr || weights == nullptr) {
            return true;
        }

        if (set == 0) {
            vertices->influences = CIR_IMPORT_NEW(scene, CirInfluences, vertices->count);
        }
        if (vertices->influences == nullptr) {
            return false;
        }
        for (size_t i = 0; i < size_t{vertices->count} * 4; i++) {
            const bool is_index = joints[i] >= 0 && joints[i] <= UINT16_MAX;
            const uint32_t joint = is_index ? static_cast<uint32_t>(joints[i]) : CIR_MODEL_NONE;
            cir_influences_add(&vertices->influences[i / 4], joint, weights[i]);
        }
    }
}

static bool read_morphs(Reader &reader, const tinygltf::Primitive &source,
                        const CirImportMesh &mesh, CirVertices *vertices)
{
    vertices->morph_count = source.targets.empty() ? 0 : mesh.target_count;
    vertices->morphs = CIR_IMPORT_NEW(reader.scene, CirMorphDeltas, vertices->morph_count);
    if (vertices->morphs == nullptr) {
        return false;
    }

    for (size_t i = 0; i < source.targets.size(); i++) {
        Attributes deltas;
        for (const auto &[name, accessor] : source.targets[i]) {
            const bool is_kept = name == "POSITION" || name == "NORMAL" || name == "TANGENT";
            if (is_kept && !read_floats(reader, accessor, 3, &deltas[name])) {
                return false;
            }
        }
        if (!check_counts(reader.scene, cir_name_text(mesh.name), deltas, vertices->count)) {
            return false;
        }
        vertices->morphs[i].positions = take<CirVec3>(deltas, "POSITION");
        vertices->morphs[i].normals = take<CirVec3>(deltas, "NORMAL");
        vertices->morphs[i].tangents = take<CirVec3>(deltas, "TANGENT");
    }
    return true;
}

static bool read_attributes(Reader &reader, const tinygltf::Primitive &source,
                            const char *mesh_name, CirImportPrimitive *primitive,
                            Attributes *attributes)
{
    if (source.extensions.count("KHR_draco_mesh_compression") != 0 &&
        !decode_draco(reader, source, mesh_name, primitive, attributes)) {
        return false;
    }

    for (const auto &[name, accessor] : source.attributes) {
        const uint32_t width = attribute_width(name);
        if (width != 0 && attributes->count(name) == 0 &&
            !read_floats(reader, accessor, width, &(*attributes)[name])) {
            return false;
        }
    }
    return source.indices == -1 ||
           read_indices(reader, source.indices, &primitive->indices, &primitive->index_count);
}

static uint32_t count_triangles(const CirImportPrimitive &primitive)
{
    const uint32_t count =
        primitive.indices != nullptr ? primitive.index_count : primitive.vertices.count;
    if (primitive.mode == CIR_IMPORT_TRIANGLES) {
        return count / 3;
    }
    return primitive.mode > CIR_IMPORT_TRIANGLES && count > 2 ? count - 2 : 0;
}

static bool read_primitive(Reader &reader, const tinygltf::Primitive &source,
                           const CirImportMesh &mesh, CirImportPrimitive *primitive)
{
    CirImport *scene = reader.scene;
    const char *mesh_name = cir_name_text(mesh.name);
    if (source.mode < CIR_IMPORT_POINTS || source.mode > CIR_IMPORT_TRIANGLE_FAN) {
        return cir_import_fail(scene, CIR_ERROR_FORMAT,
                               "mesh \"%s\" has the mode %d, which glTF does not define", mesh_name,
                               source.mode);
    }
    primitive->mode = static_cast<CirImportMode>(source.mode);
    primitive->material = source.material;

    Attributes attributes;
    if (!read_attributes(reader, source, mesh_name, primitive, &attributes)) {
        return false;
    }

    const bool has_material = primitive->material < reader.uv_sets.size();
    const auto uv_sets = has_material ? reader.uv_sets[primitive->material] : std::array{0, 1};
    CirVertices *vertices = &primitive->vertices;
    vertices->count = attributes["POSITION"].count;
    vertices->positions = take<CirVec3>(attributes, "POSITION");
    vertices->normals = take<CirVec3>(attributes, "NORMAL");
    vertices->tangents = take<CirVec4>(attributes, "TANGENT");
    vertices->uvs[0] = take<CirVec2>(attributes, "TEXCOORD_" + std::to_string(uv_sets[0]));
    vertices->uvs[1] = take<CirVec2>(attributes, "TEXCOORD_" + std::to_string(uv_sets[1]));
    vertices->colors = take<CirVec4>(attributes, "COLOR_0");

    scene->triangle_count += count_triangles(*primitive);
    return check_counts(scene, mesh_name, attributes, vertices->count) &&
           read_influences(scene, attributes, vertices) &&
           read_morphs(reader, source, mesh, vertices);
}

static bool read_targets(CirImport *scene, const tinygltf::Mesh &source, CirImportMesh *mesh)
{
    for (const tinygltf::Primitive &primitive : source.primitives) {
        mesh->target_count = std::max<uint32_t>(mesh->target_count, primitive.targets.size());
    }
    mesh->targets = CIR_IMPORT_NEW(scene, CirMorphTarget, mesh->target_count);
    if (mesh->targets == nullptr) {
        return false;
    }

    // The specification has no place for the names, but notes that exporters put them here.
    const tinygltf::Value &names = member(source.extras, "targetNames");
    for (uint32_t i = 0; i < mesh->target_count; i++) {
        const std::string name = i < names.ArrayLen() ? names.Get(i).Get<std::string>() : "";
        mesh->targets[i].name = cir_import_name(name.c_str(), "target", i);
        mesh->targets[i].weight = i < source.weights.size() ? source.weights[i] : 0;
    }
    return true;
}

bool read_meshes(Reader &reader)
{
    CirImport *scene = reader.scene;
    scene->meshes = CIR_IMPORT_NEW(scene, CirImportMesh, reader.model.meshes.size());
    if (scene->meshes == nullptr) {
        return false;
    }

    for (const tinygltf::Mesh &source : reader.model.meshes) {
        CirImportMesh *mesh = &scene->meshes[scene->mesh_count];
        mesh->name = cir_import_name(source.name.c_str(), "mesh", scene->mesh_count++);
        mesh->primitives = CIR_IMPORT_NEW(scene, CirImportPrimitive, source.primitives.size());
        if (mesh->primitives == nullptr || !read_targets(scene, source, mesh)) {
            return false;
        }

        for (const tinygltf::Primitive &primitive : source.primitives) {
            if (!read_primitive(reader, primitive, *mesh,
                                &mesh->primitives[mesh->primitive_count++])) {
                return false;
            }
        }
    }
    return true;
}

} // namespace cir_gltf
