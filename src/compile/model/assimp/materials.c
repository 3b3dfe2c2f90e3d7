// Maps the Phong and Lambert materials of these formats, and what they have of PBR, to ours.
#include <assimp/material.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compile/model/assimp/reader.h"

// For each slot, assimp's kinds of texture that can fill it, best first.
static const enum aiTextureType texture_types[CIR_SLOT_COUNT][3] = {
    [CIR_SLOT_BASE_COLOR] = {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE},
    [CIR_SLOT_NORMAL] = {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT},
    [CIR_SLOT_OCCLUSION] = {aiTextureType_AMBIENT_OCCLUSION},
    [CIR_SLOT_EMISSIVE] = {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE},
};

// The key is followed by its type and index, as assimp's AI_MATKEY macros give them.
static float find_float(const struct aiMaterial *material, const char *key, unsigned type,
                        unsigned index, float otherwise)
{
    float value = otherwise;
    aiGetMaterialFloatArray(material, key, type, index, &value, &(unsigned){1});
    return isfinite(value) ? value : otherwise;
}

static CirVec3 find_color(const struct aiMaterial *material, const char *key, unsigned type,
                          unsigned index, CirVec3 otherwise)
{
    struct aiColor4D color;
    if (aiGetMaterialColor(material, key, type, index, &color) != aiReturn_SUCCESS) {
        return otherwise;
    }
    return (CirVec3){{fmaxf(color.r, 0), fmaxf(color.g, 0), fmaxf(color.b, 0)}};
}

static const char *after_last_slash(const char *path)
{
    for (const char *at = path; *at != '\0'; at++) {
        path = *at == '/' || *at == '\\' ? at + 1 : path;
    }
    return path;
}

// assimp names an embedded image `*INDEX`, or by the file that it was made from.
static const struct aiTexture *find_embedded(const struct aiScene *source, const char *path)
{
    for (uint32_t i = 0; i < source->mNumTextures; i++) {
        const char *name = after_last_slash(source->mTextures[i]->mFilename.data);
        if (path[0] == '*' ? strtoul(path + 1, NULL, 10) == i
                           : strcmp(name, after_last_slash(path)) == 0) {
            return source->mTextures[i];
        }
    }
    return NULL;
}

// The image's index, or CIR_MODEL_NONE when memory runs out.
static uint32_t add_image(const CirAssimpReader *reader, const char *written)
{
    CirImport *scene = reader->scene;
    const CirPath path = cir_import_utf8(written);
    for (uint32_t i = 0; i < scene->image_count; i++) {
        if (strcmp(scene->images[i].name, path.text) == 0) {
            return i;
        }
    }

    CirImportImage *image = &scene->images[scene->image_count];
    image->name = cir_arena_copy_string(scene->job->arena, path.text);
    image->path = image->name;

    // A height of 0 means that the width counts the bytes of an image file.
    const struct aiTexture *embedded = find_embedded(reader->source, written);
    const bool is_embedded = embedded != NULL && embedded->mHeight == 0 && embedded->mWidth > 0;
    if (is_embedded) {
        image->size = embedded->mWidth;
        image->bytes = cir_arena_copy(scene->job->arena, embedded->pcData, image->size);
    }

    if (image->name == NULL || (is_embedded && image->bytes == NULL)) {
        cir_import_error(scene, CIR_ERROR_MEMORY, "out of memory");
        return CIR_MODEL_NONE;
    }
    return scene->image_count++;
}

static CirWrap find_wrap(const struct aiMaterial *material, const char *key, unsigned type,
                         unsigned index)
{
    int mode = aiTextureMapMode_Wrap;
    aiGetMaterialIntegerArray(material, key, type, index, &mode, &(unsigned){1});
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) {
        return CIR_WRAP_CLAMP;
    }
    return mode == aiTextureMapMode_Mirror ? CIR_WRAP_MIRROR : CIR_WRAP_REPEAT;
}

static void read_mapping(const CirAssimpReader *reader, const struct aiMaterial *material,
                         enum aiTextureType type, CirMaterialTexture *use)
{
    use->uv_set = find_float(material, AI_MATKEY_UVWSRC(type, 0), 0) == 1;

    // assimp leaves FBX's modes unread, and reports OBJ's `-clamp` only where it is set.
    if (reader->format != CIR_ASSIMP_FBX) {
        use->sampler.wrap_u = find_wrap(material, AI_MATKEY_MAPPINGMODE_U(type, 0));
        use->sampler.wrap_v = find_wrap(material, AI_MATKEY_MAPPINGMODE_V(type, 0));
        use->sets_wrap =
            use->sampler.wrap_u != CIR_WRAP_REPEAT || use->sampler.wrap_v != CIR_WRAP_REPEAT;
    }

    // An aiUVTransform: an offset and a scale, for a V that runs up the image.
    float given[5] = {0, 0, 1, 1, 0};
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), given, &(unsigned){5});
    use->uv_transform = cir_uv_transform((CirVec2){{given[0], 1 - given[3] - given[1]}}, 0,
                                         (CirVec2){{given[2], given[3]}});
}

static bool find_path(const struct aiMaterial *material, enum aiTextureType type,
                      struct aiString *path)
{
    return type != aiTextureType_NONE &&
           aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), path) == aiReturn_SUCCESS &&
           path->length > 0;
}

// A bump slot holds heights or normals, and only the image's name says which.
static bool is_named_as_normal_map(const char *path)
{
    static const char *const signs[] = {"norm", "nrm", "_nor", "_n.", "_nm.", "_ddn"};
    const CirPath name = cir_path_fold(cir_import_utf8(after_last_slash(path)).text);
    for (uint32_t i = 0; i < CIR_COUNT(signs); i++) {
        if (strstr(name.text, signs[i]) != NULL) {
            return true;
        }
    }
    return false;
}

static bool read_texture(const CirAssimpReader *reader, const struct aiMaterial *material,
                         CirImportSlot slot, CirImportTexture *texture)
{
    for (uint32_t i = 0; i < CIR_COUNT(texture_types[slot]); i++) {
        const enum aiTextureType type = texture_types[slot][i];
        struct aiString path;
        if (find_path(material, type, &path) &&
            (type != aiTextureType_HEIGHT || is_named_as_normal_map(path.data))) {
            read_mapping(reader, material, type, &texture->use);
            texture->image = add_image(reader, path.data);
            return texture->image != CIR_MODEL_NONE;
        }
    }
    return true;
}

// In FBX and COLLADA a map takes the colour's place. In OBJ and .x it is multiplied by the colour,
// but a grey there is only what the exporter had in a field that its own program ignored.
static CirVec3 tint_of_map(const CirAssimpReader *reader, CirVec3 color)
{
    const bool multiplies = reader->format == CIR_ASSIMP_OBJ || reader->format == CIR_ASSIMP_X;
    const bool is_grey = color.x == color.y && color.y == color.z;
    return multiplies && !is_grey ? color : (CirVec3){{1, 1, 1}};
}

static void read_colors(const CirAssimpReader *reader, const struct aiMaterial *source,
                        CirImportMaterial *material)
{
    CirVec3 color = find_color(source, AI_MATKEY_COLOR_DIFFUSE, (CirVec3){{0.8f, 0.8f, 0.8f}});
    color = find_color(source, AI_MATKEY_BASE_COLOR, color);
    if (material->textures[CIR_SLOT_BASE_COLOR].image != CIR_MODEL_NONE) {
        color = tint_of_map(reader, color);
    }
    material->base_color = (CirVec4){{color.x, color.y, color.z, 1}};

    material->emissive = find_color(source, AI_MATKEY_COLOR_EMISSIVE, (CirVec3){0});
    if (material->textures[CIR_SLOT_EMISSIVE].image != CIR_MODEL_NONE) {
        material->emissive = tint_of_map(reader, material->emissive);
    }
}

static void read_opacity(const struct aiMaterial *source, CirImportMaterial *material)
{
    // Nobody exports an invisible material: 0 comes from exporters that write transparency here.
    const float opacity = find_float(source, AI_MATKEY_OPACITY, 1);
    if (opacity > 0 && opacity < 1) {
        material->base_color.w = opacity;
        material->alpha = CIR_ALPHA_BLEND;
    }

    // An opacity map nearly always stands for the alpha channel of the diffuse map.
    struct aiString path;
    if (find_path(source, aiTextureType_OPACITY, &path)) {
        material->alpha = CIR_ALPHA_BLEND;
    }
}

// A Blinn-Phong lobe of exponent n is as wide as a microfacet one of alpha sqrt(2 / (n + 2)), after
// Walter et al. 2007, and roughness is the root of alpha.
static float roughness_of(const struct aiMaterial *source)
{
    const float exponent = fmaxf(find_float(source, AI_MATKEY_SHININESS, 0), 0);
    const float converted = sqrtf(sqrtf(2 / (exponent + 2)));
    return fminf(fmaxf(find_float(source, AI_MATKEY_ROUGHNESS_FACTOR, converted), 0), 1);
}

static bool read_material(const CirAssimpReader *reader, uint32_t index)
{
    const struct aiMaterial *source = reader->source->mMaterials[index];
    CirImportMaterial *material = &reader->scene->materials[index];
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    *material = cir_import_material(cir_import_name(name.data, "material", index));

    for (CirImportSlot slot = 0; slot < CIR_SLOT_COUNT; slot++) {
        if (!read_texture(reader, source, slot, &material->textures[slot])) {
            return false;
        }
    }

    read_colors(reader, source, material);
    read_opacity(source, material);
    material->roughness = roughness_of(source);
    material->metallic = fminf(fmaxf(find_float(source, AI_MATKEY_METALLIC_FACTOR, 0), 0), 1);

    int two_sided = 0;
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, &(unsigned){1});
    material->double_sided = two_sided != 0;
    return true;
}

bool cir_assimp_read_materials(CirAssimpReader *reader)
{
    CirImport *scene = reader->scene;
    scene->material_count = reader->source->mNumMaterials;
    scene->materials = CIR_IMPORT_NEW(scene, CirImportMaterial, scene->material_count);
    scene->images =
        CIR_IMPORT_NEW(scene, CirImportImage, (size_t)scene->material_count * CIR_SLOT_COUNT);

    bool valid = scene->materials != NULL && scene->images != NULL;
    for (uint32_t i = 0; valid && i < scene->material_count; i++) {
        valid = read_material(reader, i);
    }
    return valid;
}
