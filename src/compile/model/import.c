#include "compile/model/import.h"

#include <cglm/struct.h>
#include <stdarg.h>
#include <stdio.h>
#include <utf8proc.h>

#include "base/math.h"

CirImport cir_import_make(CirCompileJob *job)
{
    return (CirImport){.job = job, .metres_per_unit = 1, .axes = CIR_AFFINE_IDENTITY};
}

void cir_import_discard(CirImport *scene)
{
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        for (uint32_t k = 0; k < scene->meshes[i].primitive_count; k++) {
            cir_arena_free(&scene->meshes[i].primitives[k].arena);
        }
    }
}

void *cir_import_allocate(CirImport *scene, size_t size)
{
    void *memory = cir_arena_push(scene->job->arena, size);
    if (memory == NULL) {
        cir_import_error(scene, CIR_ERROR_MEMORY, "out of memory");
    }
    return memory;
}

__attribute__((format(printf, 3, 0))) static void report(CirImport *scene, CirError error,
                                                         const char *format, va_list arguments)
{
    snprintf(error.path, sizeof error.path, "%s", scene->job->path);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    cir_job_report(scene->job, &error);
}

void cir_import_error(CirImport *scene, CirErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(scene, (CirError){.code = code}, format, arguments);
    va_end(arguments);
}

void cir_import_warn(CirImport *scene, CirErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(scene, (CirError){.code = code, .is_warning = true}, format, arguments);
    va_end(arguments);
}

CirPath cir_import_utf8(const char *text)
{
    CirPath result = {0};
    utf8proc_uint8_t *to = (utf8proc_uint8_t *)result.text;
    const utf8proc_uint8_t *last = to + sizeof result.text - 5;
    const utf8proc_uint8_t *from = (const utf8proc_uint8_t *)text;

    while (*from != 0 && to <= last) {
        utf8proc_int32_t character;
        utf8proc_ssize_t length = utf8proc_iterate(from, -1, &character);
        if (length < 0) {
            character = *from;
            length = 1;
        }
        from += length;
        to += utf8proc_encode_char(character, to);
    }
    return result;
}

CirName cir_import_name(const char *text, const char *kind, uint32_t index)
{
    const CirPath name =
        text[0] == '\0' ? cir_path_format("%s%u", kind, index) : cir_import_utf8(text);
    return cir_name(name.text);
}

CirImportNode cir_import_node(CirName name)
{
    return (CirImportNode){
        .name = name,
        .parent = CIR_MODEL_NONE,
        .mesh = CIR_MODEL_NONE,
        .skin = CIR_MODEL_NONE,
        .rotation = CIR_QUAT_IDENTITY,
        .scale = {{1, 1, 1}},
        .local = CIR_AFFINE_IDENTITY,
    };
}

void cir_import_node_set_matrix(CirImportNode *node, const CirAffine *local)
{
    node->local = *local;
    cir_affine_decompose(local, &node->position, &node->rotation, &node->scale);
}

void cir_import_node_set_parts(CirImportNode *node, CirVec3 position, CirQuat rotation,
                               CirVec3 scale)
{
    node->position = position;
    node->rotation = glms_quat_normalize(rotation);
    node->scale = scale;
    node->local = cir_affine_compose(position, node->rotation, scale);
}

CirImportMaterial cir_import_material(CirName name)
{
    CirImportMaterial material = {
        .name = name,
        .base_color = {{1, 1, 1, 1}},
        .metallic = 1,
        .roughness = 1,
        .emissive_strength = 1,
        .specular = 1,
        .normal_scale = 1,
        .occlusion_strength = 1,
        .alpha_cutoff = 0.5f,
    };
    for (uint32_t slot = 0; slot < CIR_SLOT_COUNT; slot++) {
        material.textures[slot] = (CirImportTexture){
            .image = CIR_MODEL_NONE,
            .use = {.uv_transform = CIR_UV_IDENTITY, .sampler = {CIR_TEXTURE_SAMPLER_FIELDS}},
        };
    }
    return material;
}
