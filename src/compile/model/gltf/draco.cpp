// KHR_draco_mesh_compression. tinygltf can call Draco itself, but trusts every index as it does.
#include <draco/compression/decode.h>

#include "compile/model/gltf/reader.h"

namespace cir_gltf
{

static bool copy_attribute(const draco::Mesh &mesh, const draco::PointAttribute &attribute,
                           const tinygltf::Accessor &accessor, uint32_t width, float *numbers)
{
    // Draco scales an attribute that it knows to be normalised, but encoders often do not tell it.
    const bool needs_scaling =
        accessor.normalized && !attribute.normalized() && attribute.data_type() < draco::DT_FLOAT32;
    const auto components = static_cast<uint32_t>(attribute.num_components());

    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        float *element = &numbers[size_t{point.value()} * width];
        const draco::AttributeValueIndex value = attribute.mapped_index(point);
        if (value.value() >= attribute.size() ||
            !attribute.ConvertValue<float>(value, static_cast<int8_t>(width), element)) {
            return false;
        }
        for (uint32_t k = 0; k < width; k++) {
            if (k >= components) {
                element[k] = 1;
            } else if (needs_scaling) {
                element[k] = normalize_component(element[k], accessor.componentType);
            }
        }
    }
    return true;
}

static bool copy_faces(CirImport *scene, const draco::Mesh &mesh, CirImportPrimitive *primitive)
{
    primitive->mode = CIR_IMPORT_TRIANGLES;
    primitive->indices = CIR_IMPORT_NEW(scene, uint32_t, size_t{mesh.num_faces()} * 3);
    for (draco::FaceIndex face(0); primitive->indices != nullptr && face < mesh.num_faces();
         ++face) {
        for (const draco::PointIndex &point : mesh.face(face)) {
            primitive->indices[primitive->index_count++] = point.value();
        }
    }
    return primitive->indices != nullptr;
}

static bool fail_damaged(CirImport *scene, const char *mesh_name, const std::string &cause)
{
    return cir_import_fail(scene, CIR_ERROR_FORMAT,
                           "the Draco data of mesh \"%s\" is damaged (%s); export the file again",
                           mesh_name, cause.c_str());
}

bool decode_draco(Reader &reader, const tinygltf::Primitive &source, const char *mesh_name,
                  CirImportPrimitive *primitive, Attributes *attributes)
{
    CirImport *scene = reader.scene;
    const tinygltf::Value &extension = member(source.extensions, "KHR_draco_mesh_compression");
    const int view = index_or_none(member(extension, "bufferView"));
    if (find(reader, reader.model.bufferViews, view, "buffer view") == nullptr) {
        return false;
    }

    const CirGltfBytes bytes = reader.document.views[view];
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(bytes.bytes), bytes.size);
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        return fail_damaged(scene, mesh_name, decoded.status().error_msg_string());
    }
    const draco::Mesh &mesh = *decoded.value();

    for (const auto &[name, accessor_index] : source.attributes) {
        const int id = index_or_none(member(member(extension, "attributes"), name.c_str()));
        const uint32_t width = attribute_width(name);
        if (id < 0 || width == 0) {
            continue;
        }

        const auto *accessor = find(reader, reader.model.accessors, accessor_index, "accessor");
        float *numbers = CIR_IMPORT_NEW(scene, float, size_t{mesh.num_points()} * width);
        if (accessor == nullptr || numbers == nullptr) {
            return false;
        }
        const draco::PointAttribute *attribute = mesh.GetAttributeByUniqueId(id);
        if (attribute == nullptr || !copy_attribute(mesh, *attribute, *accessor, width, numbers)) {
            return fail_damaged(scene, mesh_name, "it lacks " + name);
        }
        (*attributes)[name] = {numbers, mesh.num_points()};
    }
    return copy_faces(scene, mesh, primitive);
}

} // namespace cir_gltf
