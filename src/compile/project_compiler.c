#include "compile/project_compiler.h"

#include "app/project.h"
#include "asset/resource_name.h"
#include "compile/build.h"

// A schema's defaults are constants, which a hashed name is not.
static bool compile(CirCompileJob *job)
{
    CirProject project = {0};
    if (!cir_job_read_value(job, job->type->data, &project)) {
        return false;
    }

    if (project.render_config == 0) {
        project.render_config = cir_name(CIR_DEFAULT_RENDER_CONFIG);
    }
    return cir_job_emit(job, &project);
}

// The field is lazy, so a build would not otherwise reach a built-in render_config.
static void finish(CirBuild *build)
{
    const CirRegistry *registry = cir_build_registry(build);
    const CirResourceType *type = cir_resource_type_of_path(registry, CIR_DEFAULT_RENDER_CONFIG);
    const CirProject *project =
        cir_build_find(build, &cir_project_resource, cir_name(CIR_PROJECT_FILE));

    if (project != NULL && type != NULL) {
        cir_build_request(build, type, project->render_config);
    }
}

const CirCompiler cir_project_compiler = {&cir_project_resource, .compile = compile,
                                          .finish = finish};
