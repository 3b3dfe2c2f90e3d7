#include "app/preview/subject.h"

#include <inttypes.h>
#include <string.h>

#include "anim/set.h"
#include "app/modules.h"
#include "asset/material.h"
#include "asset/resource_name.h"
#include "base/json_writer.h"
#include "base/math.h"
#include "fx/particles/particles.h"
#include "platform/files.h"

const CirResourceType *cir_subject_type(const char *file, CirError *error)
{
    const CirResourceType *type = cir_resource_type_of_path(&cir_builtin_registry, file);
    if (type == NULL && strncmp(file, "core/models/", strlen("core/models/")) == 0) {
        type = &cir_model_resource;
    }

    if (type != &cir_model_resource && type != &cir_texture_resource &&
        type != &cir_material_resource && type != &cir_animation_resource &&
        type != &cir_effect_resource) {
        cir_error_set(error, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(file),
                      "\"%s\" is not a model, an animation, a map, a texture, a material or an "
                      "effect, so it cannot be viewed",
                      cir_path_file_name(file));
        return NULL;
    }
    return type;
}

// Only a material can put a texture on a surface, so one is written, in the user's cache.
static bool make_material_for(CirAssets *assets, CirHeap *heap, CirName texture, CirName *material,
                              CirError *error)
{
    CirPath cache;
    if (!cir_user_cache_folder(&cache, error)) {
        return false;
    }
    const CirPath folder = cir_path_append(cache.text, "viewed");
    const CirPath path = cir_path_format("%s/%016" PRIx64 ".material", folder.text, texture);

    CirBuffer text = {.heap = heap};
    cir_buffer_write_text(&text, "unlit = true double_sided = true alpha = \"blend\"\n"
                                 "base_color_texture = ");
    cir_json_write_string(&text, cir_name_text(texture), strlen(cir_name_text(texture)));

    const bool made = (!text.failed || cir_fail_memory(error)) &&
                      cir_folder_make(folder.text, error) &&
                      cir_file_write(path.text, text.bytes, text.size, error) &&
                      cir_assets_name_file(assets, path.text, material, error);
    cir_buffer_free(&text);
    return made;
}

bool cir_subject_open(CirSubject *subject, CirContext *context, const CirSubjectDesc *desc,
                      CirError *error)
{
    CirName name;
    const CirResourceType *type = cir_subject_type(desc->file, error);
    return type != NULL && cir_assets_name_file(context->assets, desc->file, &name, error) &&
           cir_subject_open_resource(subject, context, type, name, error);
}

void cir_subject_close(CirSubject *subject)
{
    if (subject->model != subject->resource) {
        cir_assets_release(subject->context->assets, subject->model);
    }
    if (subject->resource != NULL) {
        cir_assets_release(subject->context->assets, subject->resource);
    }
    *subject = (CirSubject){0};
}

bool cir_subject_open_resource(CirSubject *subject, CirContext *context,
                               const CirResourceType *type, CirName name, CirError *error)
{
    *subject = (CirSubject){
        .context = context,
        .mesh = CIR_MESH_DEFAULTS,
        .rotation = CIR_QUAT_IDENTITY,
        .scale = {{1, 1, 1}},
        .bounds = {{{-0.5f, -0.5f, -0.5f}}, {{0.5f, 0.5f, 0.5f}}},
    };

    if (type == &cir_model_resource) {
        subject->mesh.model = name;
    } else if (type == &cir_material_resource) {
        subject->mesh.model = cir_name("core/models/sphere");
        subject->mesh.material = name;
    } else if (type == &cir_effect_resource) {
        subject->is_effect = true;
    } else if (type == &cir_texture_resource) {
        subject->mesh.model = cir_name("core/models/plane");
        subject->rotation = cir_quat_from_angles((CirVec3){{90 * CIR_DEGREES, 0, 0}});
        subject->is_flat = true;
        if (!make_material_for(context->assets, context->heap, name, &subject->mesh.material,
                               error)) {
            return false;
        }
    }

    subject->resource = cir_assets_acquire(context->assets, type, name);
    if (subject->resource == NULL) {
        return cir_fail_memory(error);
    }
    cir_assets_wait(context->assets, subject->resource);
    cir_subject_refresh(subject);
    return true;
}

// An edit may give an `.animation` file another model.
static void find_model(CirSubject *subject)
{
    const CirResourceType *type = cir_resource_type(subject->resource);
    if (type == &cir_model_resource) {
        subject->model = subject->resource;
    } else if (type == &cir_animation_resource && cir_resource_data(subject->resource) != NULL) {
        const CirAnimationSet *set = cir_resource_data(subject->resource);
        CirResource *earlier = subject->model;
        subject->mesh.model = set->model;
        subject->model =
            cir_assets_acquire(subject->context->assets, &cir_model_resource, set->model);
        cir_assets_wait(subject->context->assets, subject->model);
        cir_assets_release(subject->context->assets, earlier);
    }
}

static uint32_t model_version(const CirSubject *subject)
{
    return subject->model == NULL ? 0 : cir_resource_version(subject->model);
}

bool cir_subject_refresh(CirSubject *subject)
{
    if (subject->version == cir_resource_version(subject->resource) &&
        subject->model_version == model_version(subject)) {
        return false;
    }
    find_model(subject);
    subject->version = cir_resource_version(subject->resource);
    subject->model_version = model_version(subject);

    const CirResourceType *type = cir_resource_type(subject->resource);
    const CirModel *model = cir_subject_model(subject);
    if (model != NULL) {
        subject->bounds = model->bounds;
        subject->has_lights = model->lights.count > 0;
    } else if (type == &cir_effect_resource) {
        const CirEffectExtent extent =
            cir_effect_measure(subject->context, cir_resource_name(subject->resource));
        subject->bounds = extent.bounds;
        subject->seconds = (float)extent.seconds;
    } else if (type == &cir_texture_resource) {
        const CirTexture *texture = cir_resource_data(subject->resource);
        const float width = (float)texture->width / (float)texture->height;
        subject->scale.x = width;
        subject->bounds = (CirBounds){{{-0.5f * width, -0.5f, 0}}, {{0.5f * width, 0.5f, 0}}};
    }
    return true;
}

const CirModel *cir_subject_model(const CirSubject *subject)
{
    return subject->model == NULL ? NULL : cir_resource_data(subject->model);
}

CirName cir_subject_animation(const CirSubject *subject)
{
    const CirName name = cir_resource_name(subject->resource);
    if (cir_resource_type(subject->resource) == &cir_animation_resource) {
        return name;
    }
    return cir_name(cir_path_format("%s?animation", cir_name_text(name)).text);
}
