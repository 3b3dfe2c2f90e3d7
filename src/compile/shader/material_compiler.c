// A material's keys are declared by its shader, so this reads that file too.
#include "compile/shader/compilers.h"

#include "asset/material.h"
#include "base/math.h"
#include "base/name.h"
#include "base/suggest.h"
#include "compile/procedural/source.h"
#include "compile/shader/material_keys.h"
#include "compile/shader/parameters.h"
#include "compile/shader/shader_files.h"

#include <math.h>
#include <string.h>

#define SHADER_KEY "shader"
#define SET_KEY "textures"

typedef struct TextureSource {
    CirWord image;
    uint32_t uv_set;
    CirVec2 offset;
    CirVec2 scale;
    float rotation;
    CirFilter filter;
    CirWrap wrap;
} TextureSource;

static const CirField texture_fields[] = {
    {CIR_FIELD(TextureSource, image, &cir_type_word), .required = true,
     .doc = "The path of the image."},
    {CIR_FIELD(TextureSource, uv_set, &cir_type_uint), .min = 0, .max = CIR_MATERIAL_UV_SETS - 1,
     .doc = "Which of the mesh's texture coordinates to use."},
    {CIR_FIELD(TextureSource, offset, &cir_type_vec2),
     .doc = "Added to the coordinates, after scaling and turning them."},
    {CIR_FIELD(TextureSource, scale, &cir_type_vec2), .doc = "How many times the image repeats."},
    {CIR_FIELD(TextureSource, rotation, &cir_type_float),
     .doc = "Degrees by which the image turns clockwise, about its top left corner."},
    {CIR_FIELD(TextureSource, filter, &cir_type_filter),
     .doc = "Replaces the filter in the image's import settings."},
    {CIR_FIELD(TextureSource, wrap, &cir_type_wrap),
     .doc = "Replaces the wrap in the image's import settings."},
};
static const CirType texture_type = {CIR_STRUCT("texture", TextureSource, texture_fields),
                                     .shorthand = "image",
                                     .defaults = &(const TextureSource){.scale = {{1, 1}}}};

typedef struct FixedKeys {
    CirName shader;
    TextureSource set;
} FixedKeys;

static const CirField fixed_fields[] = {
    {CIR_FIELD_NAMED(SHADER_KEY, FixedKeys, shader, CIR_RESOURCE_OF(&cir_shader_resource)),
     .doc = "Declares the other keys. Default: the standard shader."},
    {CIR_FIELD_NAMED(SET_KEY, FixedKeys, set, &texture_type),
     .doc = "A .procedural file, which fills each texture that the material does not name."},
};
const CirType cir_type_material_keys = {CIR_STRUCT("material", FixedKeys, fixed_fields)};

typedef struct MaterialBuild {
    CirCompileJob *job;
    CirReader reader;
    CirShader shader;
    CirMaterial material;
    CirNamedLiteral *parameters; // Each has room for all that the shader declares.
    CirMaterialTexture *textures;
} MaterialBuild;

static bool read_shader(MaterialBuild *build, const CirNode *root)
{
    CirName *name = &build->material.shader;
    const CirNode *typed = cir_node_find(root, SHADER_KEY);
    if (typed != NULL && !cir_schema_read(&build->reader, fixed_fields[0].type, typed, name)) {
        return false;
    }
    if (*name == 0) {
        *name = cir_name(CIR_STANDARD_SHADER);
    }

    const CirPath path = cir_shader_file_of(*name);
    CirShaderSource source;
    return cir_shader_read_declarations(build->job, path.text, &source, &build->shader);
}

static bool read_parameter(MaterialBuild *build, const CirShaderParameter *parameter,
                           const CirNode *node)
{
    CirNamedLiteral *given = &build->parameters[build->material.parameters.count++];
    given->key = (CirWord){parameter->key.name, node->key->place};

    CirLiteral *value = &given->value;
    if (!cir_schema_read(&build->reader, &cir_type_literal, node, value) ||
        !cir_shader_check_value(build->job->diagnostics, build->job->path, parameter, value)) {
        return false;
    }

    if (value->kind == CIR_LITERAL_NUMBERS) {
        CirVec4 numbers;
        cir_shader_parameter_convert(parameter, value, &numbers);
        value->numbers = numbers;
        value->count = parameter->initial.count;
    }
    return true;
}

static bool add_texture(MaterialBuild *build, const CirShaderTexture *slot, const CirNode *node,
                        const TextureSource *source)
{
    CirMaterialTexture *texture = &build->textures[build->material.textures.count++];
    *texture = (CirMaterialTexture){
        .slot = slot->key.name,
        .uv_set = source->uv_set,
        .uv_transform =
            cir_uv_transform(source->offset, source->rotation * CIR_DEGREES, source->scale),
        .sets_filter = cir_node_find(node, "filter") != NULL,
        .sets_wrap = cir_node_find(node, "wrap") != NULL,
        .sampler = {.filter = source->filter, .wrap_u = source->wrap, .wrap_v = source->wrap},
    };
    return cir_shader_resolve_image(build->job, slot, build->job->path, source->image,
                                    &texture->texture);
}

static bool read_texture(MaterialBuild *build, const CirShaderTexture *slot, const CirNode *node)
{
    TextureSource source;
    return cir_schema_read(&build->reader, &texture_type, node, &source) &&
           add_texture(build, slot, node, &source);
}

// Gives a number to a parameter, if the shader has it and the file leaves it out.
static void imply(MaterialBuild *build, const CirNode *root, const char *key, float number)
{
    const CirShaderParameter *parameter = cir_shader_find_parameter(&build->shader, cir_name(key));
    const CirLiteral value = {CIR_LITERAL_NUMBERS, 1, {{number}}};
    CirVec4 numbers;
    if (parameter != NULL && cir_node_find(root, key) == NULL &&
        cir_shader_parameter_convert(parameter, &value, &numbers)) {
        build->parameters[build->material.parameters.count++] =
            (CirNamedLiteral){{parameter->key.name}, value};
    }
}

// Gives the set the size and the finish that its own file describes.
static bool fit_set(MaterialBuild *build, const CirNode *root, TextureSource *source)
{
    CirCompileJob *job = build->job;
    if (!cir_procedural_resolve(job, job->path, source->image, true, &source->image.name)) {
        return false;
    }

    // A missing file has had its warning, and shows as a placeholder.
    const CirPath file = cir_procedural_file_of(job, source->image.name);
    if (file.text[0] == '\0') {
        return true;
    }

    CirProceduralSource set;
    if (!cir_procedural_read_source(job, file.text, &set)) {
        return false;
    }

    // Every mapping but the first is a projection, whose coordinates are in metres.
    float magnification = 1;
    if (cir_material_number(&build->material, &build->shader, cir_name("mapping")) != 0) {
        magnification = 2 / (fabsf(source->scale.x) + fabsf(source->scale.y));
        source->scale = (CirVec2){{source->scale.x / set.extent, source->scale.y / set.extent}};
    }

    // A scale of zero has no relief.
    const float depth = set.depth * magnification;
    imply(build, root, "height_scale", isfinite(depth) ? depth : 0);
    imply(build, root, "roughness", 1);
    imply(build, root, "metallic", 1);
    return true;
}

// Fills each slot that takes a part of a .procedural file, unless the material names it too.
static bool read_set(MaterialBuild *build, const CirNode *root, const CirNode *node)
{
    TextureSource source;
    if (!cir_schema_read(&build->reader, &texture_type, node, &source)) {
        return false;
    }
    if (source.image.name == 0) {
        return true;
    }

    bool valid = fit_set(build, root, &source);
    bool is_taken = false;
    for (uint32_t i = 0; valid && i < build->shader.textures.count; i++) {
        const CirShaderTexture *slot = &CIR_ITEMS(build->shader.textures)[i];
        const bool takes_part = slot->part != CIR_TEXTURE_PART_NONE;
        is_taken |= takes_part;
        if (takes_part && cir_node_find(root, cir_name_text(slot->key.name)) == NULL) {
            valid = add_texture(build, slot, node, &source);
        }
    }
    return valid && (is_taken || cir_reader_fail(&build->reader, CIR_ERROR_VALUE, node->key,
                                                 "no texture of %s has a \"part\", so \"" SET_KEY
                                                 "\" has nothing to fill",
                                                 cir_name_text(build->material.shader)));
}

static bool fail_unknown_key(MaterialBuild *build, const CirNode *key)
{
    const CirShader *shader = &build->shader;
    CirSuggestion suggestion = {.typed = key->text};
    cir_suggestion_offer(&suggestion, SHADER_KEY);
    cir_suggestion_offer(&suggestion, SET_KEY);
    for (uint32_t i = 0; i < shader->parameters.count; i++) {
        cir_suggestion_offer(&suggestion, cir_name_text(CIR_ITEMS(shader->parameters)[i].key.name));
    }
    for (uint32_t i = 0; i < shader->textures.count; i++) {
        cir_suggestion_offer(&suggestion, cir_name_text(CIR_ITEMS(shader->textures)[i].key.name));
    }

    return cir_reader_fail(&build->reader, CIR_ERROR_UNKNOWN, key,
                           "unknown key \"%s\": %s has no such parameter or texture%s", key->text,
                           cir_name_text(build->material.shader), cir_suggestion_hint(&suggestion));
}

static bool read_key(MaterialBuild *build, const CirNode *node)
{
    const CirName key = cir_name_hash(node->key->text);
    const CirShaderParameter *parameter = cir_shader_find_parameter(&build->shader, key);
    if (parameter != NULL) {
        return read_parameter(build, parameter, node);
    }

    const CirShaderTexture *slot = cir_shader_find_texture(&build->shader, key);
    if (slot != NULL) {
        return read_texture(build, slot, node);
    }
    return strcmp(node->key->text, SHADER_KEY) == 0 || strcmp(node->key->text, SET_KEY) == 0 ||
           fail_unknown_key(build, node->key);
}

static bool compile_material(CirCompileJob *job)
{
    MaterialBuild build = {.job = job, .reader = cir_job_reader(job, job->path)};
    const CirNode *root = cir_job_read_sjson(job, job->path, CIR_NOWHERE);
    if (root == NULL || !read_shader(&build, root)) {
        return false;
    }

    build.parameters = CIR_ARENA_NEW(job->arena, CirNamedLiteral, build.shader.parameters.count);
    build.textures = CIR_ARENA_NEW(job->arena, CirMaterialTexture, build.shader.textures.count);
    if (build.parameters == NULL || build.textures == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    CIR_SET_ITEMS(build.material.parameters, build.parameters, 0);
    CIR_SET_ITEMS(build.material.textures, build.textures, 0);

    bool valid = true;
    for (const CirNode *node = root->first_child; node != NULL; node = node->next) {
        valid &= read_key(&build, node);
    }

    const CirNode *set = cir_node_find(root, SET_KEY);
    return valid && (set == NULL || read_set(&build, root, set)) &&
           cir_job_emit(job, &build.material);
}

const CirCompiler cir_material_compiler = {.type = &cir_material_resource,
                                           .compile = compile_material};
