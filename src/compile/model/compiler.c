#include "compile/model/compiler.h"

#include "compile/model/blend/compiler.h"
#include "compile/model/output.h"
#include "compile/model/settings.h"

static bool import(CirImport *scene)
{
    const char *path = scene->job->path;
    if (cir_path_has_extension(path, ".gltf") || cir_path_has_extension(path, ".glb") ||
        cir_path_has_extension(path, ".blend")) {
        return cir_gltf_import(scene);
    }
    return cir_path_has_extension(path, ".shape") ? cir_shape_import(scene)
                                                  : cir_assimp_import(scene);
}

static bool read_scene(CirImport *scene, CirModelSettings *settings)
{
    // The file is read even if its settings are wrong, so that one run reports the faults of both.
    const bool has_settings = cir_job_read_settings(scene->job, &cir_model_settings_type, settings);

    return import(scene) && cir_import_validate(scene) && cir_import_sort_nodes(scene) &&
           has_settings && cir_import_prepare(scene) &&
           cir_import_apply_settings(scene, settings) && cir_import_convert(scene);
}

bool cir_model_read_posed(CirImport *scene, CirRestPose *pose)
{
    CirModelSettings settings = {0};
    return read_scene(scene, &settings) && cir_import_rest_pose(scene, pose);
}

static bool compile_tracks(CirCompileJob *job)
{
    CirModelSettings settings = {0};
    CirImport scene = cir_import_make(job);
    CirRestPose pose;
    const bool is_read = read_scene(&scene, &settings) && cir_import_rest_pose(&scene, &pose);

    cir_import_discard(&scene);
    scene.collider_count = 0;
    for (uint32_t i = 0; i < scene.mesh_count; i++) {
        scene.meshes[i].primitive_count = 0;
    }
    return is_read && cir_import_emit(&scene, &pose, &settings.textures);
}

static bool compile_model(CirCompileJob *job)
{
    if (cir_job_option(job, CIR_MODEL_TRACKS_OPTION) != NULL) {
        return compile_tracks(job);
    }

    CirModelSettings settings = {0};
    CirImport scene = cir_import_make(job);
    CirRestPose pose;
    const bool compiled = read_scene(&scene, &settings) && cir_import_rest_pose(&scene, &pose) &&
                          (cir_job_option(job, "lightmapped") == NULL ||
                           cir_import_lay_out_lightmap(&scene, &pose)) &&
                          cir_import_make_lods(&scene, &settings.lods) &&
                          cir_import_emit(&scene, &pose, &settings.textures);
    cir_import_discard(&scene);
    return compiled;
}

const CirCompiler cir_model_compiler = {
    .type = &cir_model_resource,
    .compile = compile_model,
    .inspect = cir_model_inspect,
    .is_slow = true,
};

const CirCompiler cir_blend_compiler = {
    .type = &cir_model_resource,
    .extensions = CIR_EXTENSIONS(".blend"),
    .compile = compile_model,
    .inspect = cir_model_inspect,
    .finish = cir_blend_request_all,
    .only_when_named = true,
    .is_slow = true,
};
