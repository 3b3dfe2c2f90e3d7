// compile/model/gltf/reader.h: what the files that copy tinygltf's model into a scene share. C++.
//
// tinygltf checks no index, so each is checked before it is followed here. Those that are only
// copied are left to cir_import_validate.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "compile/model/gltf/tinygltf.h"

extern "C" {
#include "compile/model/compiler.h"
#include "compile/model/gltf/document.h"
}

namespace cir_gltf
{

// Decoded elements, in the job's arena.
struct Floats {
    float *numbers = nullptr;
    uint32_t count = 0;
};

struct Reader {
    CirImport *scene;
    const CirGltfDocument &document;
    const tinygltf::Model &model;
    std::map<std::pair<int, uint32_t>, Floats> decoded; // By accessor and width.
    std::vector<std::array<int, 2>> uv_sets;            // The two that each material reads.
};

// Reports an index that is out of range.
template <typename Item>
const Item *find(const Reader &reader, const std::vector<Item> &items, int index, const char *kind)
{
    if (index < 0 || static_cast<size_t>(index) >= items.size()) {
        cir_import_error(reader.scene, CIR_ERROR_FORMAT,
                         "the file refers to %s %d, but has %zu; export it again", kind, index,
                         items.size());
        return nullptr;
    }
    return &items[index];
}

// Each gives a null value where there is none, so that calls can be chained.
const tinygltf::Value &member(const tinygltf::Value &object, const char *key);
const tinygltf::Value &member(const tinygltf::ExtensionMap &extensions, const char *key);

float number_or(const tinygltf::Value &value, float otherwise);
int index_or_none(const tinygltf::Value &value);

// Each leaves `target` alone unless the list has `count` numbers.
void copy_numbers(const tinygltf::Value &list, float *target, size_t count);
void copy_numbers(const std::vector<double> &list, float *target, size_t count);

// accessors.cpp: elements of `width` floats. A vector of 3 may be read as 4, and then ends in 1.
bool read_floats(Reader &reader, int index, uint32_t width, Floats *result);
bool read_indices(Reader &reader, int index, uint32_t **indices, uint32_t *count);

// Scales an integer of a normalised accessor into 0 to 1, or -1 to 1.
float normalize_component(float value, int component_type);

// A primitive's attributes, where they do not come from their accessors.
using Attributes = std::map<std::string, Floats>;

// How many floats a vertex has of an attribute in a scene; 0 for one that it does not keep.
uint32_t attribute_width(const std::string &name);

// draco.cpp: fills the primitive's indices, and the attributes that the extension holds.
bool decode_draco(Reader &reader, const tinygltf::Primitive &source, const char *mesh_name,
                  CirImportPrimitive *primitive, Attributes *attributes);

// In this order, each from the file of that name.
bool read_materials(Reader &reader);
bool read_meshes(Reader &reader);
bool read_nodes(Reader &reader);
bool read_clips(Reader &reader);

} // namespace cir_gltf
