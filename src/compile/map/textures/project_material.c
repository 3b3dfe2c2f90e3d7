#include "compile/map/textures/project_material.h"

#include <string.h>

#include "base/name.h"
#include "base/path.h"
#include "compile/texture/image.h"

static void ignore_report(void *context, const CirError *error)
{
    (void)context;
    (void)error;
}

static const CirNode *read_quietly(CirCompileJob *job, const char *path)
{
    CirSource file;
    CirError error;
    CirDiagnostics quiet = {.receive = ignore_report};
    const bool is_read =
        cir_job_try_read(job, path, &file, &error) && cir_source_open_text(&file, &error);
    return is_read ? cir_sjson_parse(job->arena, file, &quiet) : NULL;
}

static const char *text_of(const CirNode *node)
{
    return node != NULL && node->kind == CIR_NODE_STRING ? node->text : NULL;
}

static bool is_true(const CirNode *root, const char *key)
{
    const CirNode *node = cir_node_find(root, key);
    return node != NULL && node->kind == CIR_NODE_BOOL && node->boolean;
}

static void measure_image(CirCompileJob *job, const CirNode *root, CirMapMaterial *material)
{
    const CirNode *slot = cir_node_find(root, "base_color_texture");
    const bool is_table = slot != NULL && slot->kind == CIR_NODE_OBJECT;
    const char *image = text_of(is_table ? cir_node_find(slot, "image") : slot);

    CirSource file;
    if (image != NULL && cir_job_try_read(job, image, &file, &(CirError){0})) {
        cir_image_measure(job->heap, file, &material->width, &material->height);
    }
}

void cir_map_find_project_material(const CirTextureSearch *search, const char *name,
                                   CirMapMaterial *material)
{
    CirCompileJob *job = search->job;
    const char *path = cir_texture_search_find(search, CIR_TEXTURE_FILE_MATERIAL, name);

    // A name may also be a whole path, such as `core/materials/bricks`.
    if (path == NULL && strchr(name, '/') != NULL && !cir_path_leaves_root(name)) {
        path = cir_job_find_file(job, cir_path_format("%s.material", name).text);
    }
    if (path == NULL || strpbrk(path, "?|") != NULL) {
        return;
    }

    material->resource = cir_name(path);
    const CirNode *root = read_quietly(job, path);
    if (root != NULL) {
        const char *alpha = text_of(cir_node_find(root, "alpha"));
        material->is_see_through = alpha != NULL && strcmp(alpha, "opaque") != 0;
        material->is_sky = is_true(root, "sky");
        material->is_unlit = material->is_sky || is_true(root, "unlit");
        measure_image(job, root, material);
    }
}
