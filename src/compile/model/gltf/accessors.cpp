// Decodes accessors: any component type, with any stride, normalised or sparse.
#include <algorithm>
#include <cstring>

#include "compile/model/gltf/reader.h"

namespace cir_gltf
{

// An accessor without a buffer view costs its file nothing, however much memory it asks for.
constexpr size_t max_count_without_view = size_t{1} << 24;

// A run of elements that has been checked to lie within its buffer view.
struct Elements {
    const uint8_t *bytes = nullptr;
    size_t stride = 0;
    int component_type = 0;
};

static size_t component_size(int type)
{
    const int size = tinygltf::GetComponentSizeInBytes(type);
    return size > 0 && size <= 4 ? size : 0;
}

template <typename Stored> static Stored load(const uint8_t *bytes)
{
    Stored value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

template <typename Number>
static Number load_component(const Elements &elements, size_t i, size_t k)
{
    const uint8_t *element = elements.bytes + i * elements.stride;
    switch (elements.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return static_cast<Number>(int{load<int8_t>(element + k)});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return element[k];
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return load<int16_t>(element + k * 2);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return load<uint16_t>(element + k * 2);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return load<Number>(element + k * 4);
    default:
        return static_cast<Number>(load<uint32_t>(element + k * 4));
    }
}

float normalize_component(float value, int component_type)
{
    switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return std::max(value / INT8_MAX, -1.0f);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return value / UINT8_MAX;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return std::max(value / INT16_MAX, -1.0f);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return value / UINT16_MAX;
    default:
        return value;
    }
}

static bool locate(const Reader &reader, int view, size_t offset, size_t count, size_t components,
                   Elements *elements)
{
    const size_t size = component_size(elements->component_type) * components;
    if (view < 0 || static_cast<uint32_t>(view) >= reader.document.view_count || size == 0) {
        return false;
    }

    const CirGltfBytes bytes = reader.document.views[view];
    const size_t given_stride = reader.model.bufferViews[view].byteStride;
    elements->stride = given_stride != 0 ? given_stride : size;
    if (count > bytes.size || offset > bytes.size ||
        (count > 0 && offset + (count - 1) * elements->stride + size > bytes.size)) {
        return false;
    }
    elements->bytes = bytes.bytes + offset;
    return true;
}

template <typename Number>
static void copy_element(const Elements &from, size_t index, size_t components, Number *to)
{
    for (size_t k = 0; k < components; k++) {
        to[k] = load_component<Number>(from, index, k);
    }
}

template <typename Number>
static bool apply_sparse(const Reader &reader, const tinygltf::Accessor &accessor,
                         size_t components, size_t width, Number *numbers)
{
    const auto &sparse = accessor.sparse;
    const size_t count = sparse.count;
    Elements places = {nullptr, 0, sparse.indices.componentType};
    Elements values = {nullptr, 0, accessor.componentType};
    if (!locate(reader, sparse.indices.bufferView, sparse.indices.byteOffset, count, 1, &places) ||
        !locate(reader, sparse.values.bufferView, sparse.values.byteOffset, count, components,
                &values)) {
        return false;
    }

    for (size_t i = 0; i < count; i++) {
        const auto place = load_component<uint32_t>(places, i, 0);
        if (place >= accessor.count) {
            return false;
        }
        copy_element(values, i, components, &numbers[place * width]);
    }
    return true;
}

template <typename Number> static Number *decode(const Reader &reader, int index, size_t width)
{
    CirImport *scene = reader.scene;
    const tinygltf::Accessor &accessor = reader.model.accessors[index];
    const size_t components = tinygltf::GetNumComponentsInType(accessor.type);
    const bool is_padded = components == 3 && width == 4;
    if (components != width && !is_padded) {
        cir_import_error(
            scene, CIR_ERROR_FORMAT,
            "accessor %d has %zu components where %zu are needed; export the file again", index,
            components, width);
        return nullptr;
    }

    Elements elements = {nullptr, 0, accessor.componentType};
    const bool has_view = accessor.bufferView != -1;
    if (has_view ? locate(reader, accessor.bufferView, accessor.byteOffset, accessor.count,
                          components, &elements)
                 : accessor.count <= max_count_without_view) {
        Number *numbers = CIR_IMPORT_NEW(scene, Number, accessor.count * width);
        if (numbers == nullptr) {
            return nullptr;
        }
        for (size_t i = 0; has_view && i < accessor.count; i++) {
            copy_element(elements, i, components, &numbers[i * width]);
        }
        if (!accessor.sparse.isSparse ||
            apply_sparse(reader, accessor, components, width, numbers)) {
            return numbers;
        }
    }

    cir_import_error(scene, CIR_ERROR_FORMAT,
                     "accessor %d lies outside its buffer view; export the file again", index);
    return nullptr;
}

bool read_floats(Reader &reader, int index, uint32_t width, Floats *result)
{
    const tinygltf::Accessor *accessor = find(reader, reader.model.accessors, index, "accessor");
    if (accessor == nullptr) {
        return false;
    }

    Floats &known = reader.decoded[{index, width}];
    if (known.numbers == nullptr) {
        known = {decode<float>(reader, index, width), static_cast<uint32_t>(accessor->count)};
        if (known.numbers == nullptr) {
            return false;
        }

        const size_t total = accessor->count * width;
        for (size_t i = 0; accessor->normalized && i < total; i++) {
            known.numbers[i] = normalize_component(known.numbers[i], accessor->componentType);
        }
        for (size_t i = 3; width == 4 && accessor->type == TINYGLTF_TYPE_VEC3 && i < total;
             i += 4) {
            known.numbers[i] = 1;
        }
    }
    *result = known;
    return true;
}

bool read_indices(Reader &reader, int index, uint32_t **indices, uint32_t *count)
{
    const tinygltf::Accessor *accessor = find(reader, reader.model.accessors, index, "accessor");
    if (accessor == nullptr) {
        return false;
    }

    *indices = decode<uint32_t>(reader, index, 1);
    *count = static_cast<uint32_t>(accessor->count);
    return *indices != nullptr;
}

} // namespace cir_gltf
