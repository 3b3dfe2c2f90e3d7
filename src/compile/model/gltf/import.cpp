// The glTF importer's C face.
#include <algorithm>
#include <exception>

#include "compile/model/gltf/reader.h"

namespace cir_gltf
{

static const tinygltf::Value &null_value()
{
    static const tinygltf::Value value;
    return value;
}

const tinygltf::Value &member(const tinygltf::Value &object, const char *key)
{
    return object.Has(key) ? object.Get(key) : null_value();
}

const tinygltf::Value &member(const tinygltf::ExtensionMap &extensions, const char *key)
{
    const auto found = extensions.find(key);
    return found != extensions.end() ? found->second : null_value();
}

float number_or(const tinygltf::Value &value, float otherwise)
{
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : otherwise;
}

int index_or_none(const tinygltf::Value &value)
{
    return value.IsInt() ? value.GetNumberAsInt() : -1;
}

void copy_numbers(const tinygltf::Value &list, float *target, size_t count)
{
    for (size_t i = 0; list.ArrayLen() == count && i < count; i++) {
        target[i] = number_or(list.Get(static_cast<int>(i)), target[i]);
    }
}

void copy_numbers(const std::vector<double> &list, float *target, size_t count)
{
    for (size_t i = 0; list.size() == count && i < count; i++) {
        target[i] = static_cast<float>(list[i]);
    }
}

static bool read_structure(const CirGltfDocument &document, const CirBuffer &json)
{
    tinygltf::Model model;
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, cir_buffer_text(&json),
                                                  static_cast<unsigned>(json.size), "")) {
        std::replace(error.begin(), error.end(), '\n', ' ');
        error.erase(error.find_last_not_of(" .") + 1);
        return cir_import_fail(document.scene, CIR_ERROR_FORMAT,
                               "the file is not valid glTF: %s; export it again", error.c_str());
    }

    Reader reader = {document.scene, document, model};
    return read_materials(reader) && read_meshes(reader) && read_nodes(reader) &&
           read_clips(reader);
}

} // namespace cir_gltf

bool cir_gltf_import(CirImport *scene)
{
    CirGltfDocument document;
    if (!cir_gltf_open(scene, &document)) {
        return false;
    }

    CirBuffer json = {scene->job->heap};
    cir_gltf_write_structure(&document, &json);

    bool imported = false;
    try {
        imported = json.failed ? cir_import_fail(scene, CIR_ERROR_MEMORY, "out of memory")
                               : cir_gltf::read_structure(document, json);
    } catch (const std::exception &exception) {
        cir_import_error(scene, CIR_ERROR_FORMAT, "cannot read the file: %s", exception.what());
    }
    cir_buffer_free(&json);
    return imported;
}
