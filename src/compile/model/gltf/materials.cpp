#include <algorithm>

#include "compile/model/gltf/reader.h"

namespace cir_gltf
{

// A texture's place in a material, in the core specification's form or in an extension's.
struct TextureUse {
    int texture;
    int uv_set;
    const tinygltf::Value &transform;
};

template <typename Info> static TextureUse use_of(const Info &info)
{
    return {info.index, info.texCoord, member(info.extensions, "KHR_texture_transform")};
}

static TextureUse use_of(const tinygltf::Value &info)
{
    return {index_or_none(member(info, "index")),
            std::max(index_or_none(member(info, "texCoord")), 0),
            member(member(info, "extensions"), "KHR_texture_transform")};
}

static CirWrap wrap_of(int mode)
{
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
        return CIR_WRAP_CLAMP;
    }
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? CIR_WRAP_MIRROR : CIR_WRAP_REPEAT;
}

// What is left at glTF's default is left to the texture's own settings.
static void read_sampler(const tinygltf::Sampler &sampler, CirMaterialTexture *use)
{
    use->sampler.wrap_u = wrap_of(sampler.wrapS);
    use->sampler.wrap_v = wrap_of(sampler.wrapT);
    use->sets_wrap =
        use->sampler.wrap_u != CIR_WRAP_REPEAT || use->sampler.wrap_v != CIR_WRAP_REPEAT;

    if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) {
        use->sampler.filter = CIR_FILTER_NEAREST;
        use->sets_filter = true;
    }
    if (sampler.minFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ||
        sampler.minFilter == TINYGLTF_TEXTURE_FILTER_LINEAR) {
        use->sampler.mip_filter = CIR_MIP_FILTER_NONE;
        use->sets_filter = true;
    }
}

static bool read_texture(const Reader &reader, const TextureUse &use, CirImportTexture *result)
{
    if (use.texture == -1) {
        return true;
    }
    const auto *texture = find(reader, reader.model.textures, use.texture, "texture");
    if (texture == nullptr) {
        return false;
    }

    int image = texture->source;
    for (const char *format : {"EXT_texture_webp", "MSFT_texture_dds"}) {
        image = image != -1 ? image
                            : index_or_none(member(member(texture->extensions, format), "source"));
    }
    result->image = image;

    CirVec2 offset = {{0, 0}};
    CirVec2 scale = {{1, 1}};
    copy_numbers(member(use.transform, "offset"), offset.raw, 2);
    copy_numbers(member(use.transform, "scale"), scale.raw, 2);
    const float rotation = number_or(member(use.transform, "rotation"), 0);
    const int other_set = index_or_none(member(use.transform, "texCoord"));
    result->use.uv_transform = cir_uv_transform(offset, rotation, scale);
    result->use.uv_set = other_set != -1 ? other_set : use.uv_set;

    if (texture->sampler == -1) {
        return true;
    }
    const auto *sampler = find(reader, reader.model.samplers, texture->sampler, "sampler");
    if (sampler != nullptr) {
        read_sampler(*sampler, &result->use);
    }
    return sampler != nullptr;
}

// A vertex has room for two UV sets. A material that reads a later one has it take a free place.
static std::array<int, 2> assign_uv_sets(CirImport *scene, CirImportMaterial *material)
{
    std::array<int, 2> sets = {-1, -1};
    for (const CirImportTexture &texture : material->textures) {
        if (texture.image != CIR_MODEL_NONE && texture.use.uv_set < sets.size()) {
            sets[texture.use.uv_set] = static_cast<int>(texture.use.uv_set);
        }
    }

    for (CirImportTexture &texture : material->textures) {
        const auto wanted = static_cast<int>(texture.use.uv_set);
        auto *place = std::find(sets.begin(), sets.end(), wanted);
        place = place != sets.end() ? place : std::find(sets.begin(), sets.end(), -1);
        texture.use.uv_set = 0;

        if (texture.image != CIR_MODEL_NONE && place != sets.end()) {
            *place = wanted;
            texture.use.uv_set = static_cast<uint32_t>(place - sets.begin());
        } else if (texture.image != CIR_MODEL_NONE) {
            texture.image = CIR_MODEL_NONE;
            cir_import_warn(scene, CIR_ERROR_LIMIT,
                            "material \"%s\" reads more than two UV sets, so its texture on set %d "
                            "is left out",
                            cir_name_text(material->name), wanted);
        }
    }
    return {sets[0] != -1 ? sets[0] : 0, sets[1] != -1 ? sets[1] : 1};
}

// The diffuse colour is kept as it is. What has almost none, but shines, is a metal.
static bool approximate_specular_glossiness(const Reader &reader, const tinygltf::Value &extension,
                                            CirImportMaterial *material)
{
    CirVec3 specular = {{1, 1, 1}};
    material->base_color = {{1, 1, 1, 1}};
    copy_numbers(member(extension, "specularFactor"), specular.raw, 3);
    copy_numbers(member(extension, "diffuseFactor"), material->base_color.raw, 4);

    const bool is_mapped = extension.Has("specularGlossinessTexture");
    const float glossiness = number_or(member(extension, "glossinessFactor"), 1);
    material->roughness = 1 - glossiness * (is_mapped ? 0.5f : 1);
    material->metallic = 0;

    float *color = material->base_color.raw;
    if (!is_mapped && *std::max_element(color, color + 3) < 0.05f) {
        material->metallic = 1;
        std::copy(specular.raw, specular.raw + 3, color);
    }
    return read_texture(reader, use_of(member(extension, "diffuseTexture")),
                        &material->textures[CIR_SLOT_BASE_COLOR]);
}

// Blending shows what is behind the glass, though without bending or tinting it.
static void approximate_transmission(const tinygltf::Value &extension, CirImportMaterial *material)
{
    float transmission =
        std::clamp(number_or(member(extension, "transmissionFactor"), 0), 0.f, 1.f);
    if (extension.Has("transmissionTexture")) {
        transmission *= 0.5f;
    }
    if (material->textures[CIR_SLOT_METALLIC_ROUGHNESS].image == CIR_MODEL_NONE) {
        transmission *= 1 - material->metallic;
    }

    if (transmission > 0) {
        const float opacity = material->alpha == CIR_ALPHA_OPAQUE ? 1 : material->base_color.w;
        material->base_color.w = opacity * (1 - 0.75f * transmission);
        material->alpha = CIR_ALPHA_BLEND;
    }
}

// The extension leaves metals alone and the masks do not, so it is ignored where metal may be.
static bool read_specular(const Reader &reader, const tinygltf::Value &extension,
                          CirImportMaterial *material)
{
    if (material->metallic > 0) {
        return true;
    }

    const TextureUse use = use_of(member(extension, "specularTexture"));
    material->specular = std::clamp(number_or(member(extension, "specularFactor"), 1), 0.f, 1.f);
    return read_texture(reader, use, &material->textures[CIR_SLOT_SPECULAR]) &&
           read_texture(reader, use, &material->textures[CIR_SLOT_REFLECTION]);
}

static bool read_material(const Reader &reader, const tinygltf::Material &source,
                          CirImportMaterial *material)
{
    const tinygltf::PbrMetallicRoughness &pbr = source.pbrMetallicRoughness;
    const tinygltf::Value &strength = member(source.extensions, "KHR_materials_emissive_strength");
    copy_numbers(pbr.baseColorFactor, material->base_color.raw, 4);
    copy_numbers(source.emissiveFactor, material->emissive.raw, 3);
    material->metallic = pbr.metallicFactor;
    material->roughness = pbr.roughnessFactor;
    material->emissive_strength = number_or(member(strength, "emissiveStrength"), 1);
    material->normal_scale = source.normalTexture.scale;
    material->occlusion_strength = source.occlusionTexture.strength;
    material->alpha_cutoff = source.alphaCutoff;
    material->double_sided = source.doubleSided;
    material->unlit = source.extensions.count("KHR_materials_unlit") != 0;
    if (source.alphaMode == "MASK" || source.alphaMode == "BLEND") {
        material->alpha = source.alphaMode == "MASK" ? CIR_ALPHA_MASK : CIR_ALPHA_BLEND;
    }

    const TextureUse uses[] = {
        use_of(pbr.baseColorTexture),   use_of(pbr.metallicRoughnessTexture),
        use_of(source.normalTexture),   use_of(source.occlusionTexture),
        use_of(source.emissiveTexture),
    };
    for (int slot = 0; slot <= CIR_SLOT_EMISSIVE; slot++) {
        if (!read_texture(reader, uses[slot], &material->textures[slot])) {
            return false;
        }
    }

    // A file that gives both workflows has already made a better conversion than ours.
    const tinygltf::Value &older = member(source.extensions, "KHR_materials_pbrSpecularGlossiness");
    const bool has_both =
        pbr.baseColorTexture.index != -1 && pbr.metallicRoughnessTexture.index != -1;
    if (older.IsObject() && !has_both &&
        !approximate_specular_glossiness(reader, older, material)) {
        return false;
    }
    approximate_transmission(member(source.extensions, "KHR_materials_transmission"), material);
    return read_specular(reader, member(source.extensions, "KHR_materials_specular"), material);
}

bool read_materials(Reader &reader)
{
    CirImport *scene = reader.scene;
    scene->materials = CIR_IMPORT_NEW(scene, CirImportMaterial, reader.model.materials.size());
    if (scene->materials == nullptr) {
        return false;
    }

    for (const tinygltf::Material &source : reader.model.materials) {
        const uint32_t index = scene->material_count++;
        CirImportMaterial *material = &scene->materials[index];
        *material = cir_import_material(cir_import_name(source.name.c_str(), "material", index));
        if (!read_material(reader, source, material)) {
            return false;
        }
        reader.uv_sets.push_back(assign_uv_sets(scene, material));
    }
    return true;
}

} // namespace cir_gltf
