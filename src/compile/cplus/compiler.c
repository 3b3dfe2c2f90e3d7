#include "compile/cplus/compiler.h"

#include "compile/cplus/compile.h"
#include "compile/cplus/inspect.h"
#include "compile/cplus/project/project.h"
#include "compile/job_tools.h"

static bool exists(void *job, const char *path)
{
    return cir_job_exists(job, path);
}

static bool read_included(void *job, const char *path, CirSource *source, CirError *error)
{
    // A job takes an empty file for a failed export, but an empty script is sound.
    *source = (CirSource){0};
    return cir_job_try_read(job, path, source, error) ||
           (source->bytes != NULL && source->size == 0 && error->code == CIR_ERROR_FORMAT);
}

static CirPath shorten(void *job, const char *path)
{
    return cir_job_shorten_path(job, path);
}

static bool compile(CirCompileJob *job)
{
    CirCplusInput input = {
        .catalogue = cir_cplus_catalogue_create(job->registry, job->arena),
        .arena = job->arena,
        .diagnostics = job->diagnostics,
        .files = {job, exists, read_included, shorten},
    };
    if (input.catalogue == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    CirCplusProgram program;
    return cir_job_read_text(job, job->path, CIR_NOWHERE, &input.source) &&
           cir_cplus_compile(&input, &program) && cir_job_emit(job, &program);
}

static void finish(CirBuild *build)
{
    if (!cir_cplus_request_scripts(build)) {
        cir_cplus_check_project_events(build);
        cir_cplus_check_project_properties(build);
    }
}

const CirCompiler cir_cplus_compiler = {
    &cir_cplus_resource,     .compile = compile, .inspect = cir_cplus_inspect, .finish = finish,
    .only_when_named = true, // Or when `finish` finds that it is no mere part of another script.
};
