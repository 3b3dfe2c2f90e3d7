#include "compile/cplus/native/compiler.h"

#include "app/project.h"
#include "base/name.h"
#include "base/text.h"
#include "compile/build.h"
#include "compile/cplus/native/toolchain.h"
#include "compile/cplus/native/translate.h"
#include "compile/job_tools.h"
#include "platform/clock.h"
#include "platform/scratch.h"
#include "script/cplus/native/resource.h"

// A C compiler that takes longer has hung.
#define MOST_MINUTES 20

typedef struct Attempt {
    CirCompileJob *job;
    double start;
    bool is_overdue;
} Attempt;

// The C compiler does not say how far it has come, so the time taken stands for that.
static bool is_wanted(void *context)
{
    Attempt *attempt = context;
    const double fraction = (cir_clock_seconds() - attempt->start) / (MOST_MINUTES * 60);
    cir_job_progress(attempt->job, "native code", (float)fraction);
    attempt->is_overdue = fraction > 1;
    return !attempt->is_overdue && !cir_job_is_cancelled(attempt->job);
}

static bool build(CirCompileJob *job, const CirCplusProgram *program, const CirBuffer *source,
                  CirBuffer *bytes, CirError *error)
{
    CirPath folder;
    if (!cir_job_make_scratch(job, &folder, error)) {
        return false;
    }

    Attempt attempt = {job, cir_clock_seconds()};
    const CirCplusToolchainDesc desc = {program, source, folder.text, is_wanted, &attempt};
    const bool is_built = cir_cplus_build_library(&desc, bytes, error);
    cir_scratch_folder_remove(&folder);
    if (!is_built && attempt.is_overdue) {
        cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE, "the C compiler took more than %d minutes",
                 MOST_MINUTES);
    }
    return is_built;
}

static bool build_and_emit(CirCompileJob *job, const CirCplusProgram *program,
                           const CirBuffer *source, CirBuffer *bytes)
{
    CirError error;
    const bool is_built = build(job, program, source, bytes, &error);
    if (cir_job_is_cancelled(job)) {
        return false;
    }

    CirCplusLibrary library = {program->stamp, cir_text_borrow(cir_buffer_text(source))};
    if (is_built) {
        CIR_SET_ITEMS(library.bytes, bytes->bytes, (uint32_t)bytes->size);
    } else {
        library.failure = cir_text_borrow(error.message);
        cir_job_expire(job);
    }
    return cir_job_emit(job, &library);
}

static bool compile(CirCompileJob *job)
{
    // A library with no stamp fits no program. A script that is broken has said so itself.
    const CirCplusProgram *program = cir_job_need(job, &cir_cplus_resource, cir_name(job->path));
    if (program == NULL) {
        return cir_job_emit(job, &(CirCplusLibrary){0});
    }

    CirBuffer source = {job->heap};
    CirBuffer bytes = {job->heap};
    cir_cplus_translate(program, &source);
    const bool is_emitted = source.failed ? cir_report_memory(job->diagnostics)
                                          : build_and_emit(job, program, &source, &bytes);
    cir_buffer_free(&source);
    cir_buffer_free(&bytes);
    return is_emitted;
}

// Warns of only the first script that fails, since the cause is nearly always the same for all.
static void finish(CirBuild *build)
{
    const CirProject *project =
        cir_build_find(build, &cir_project_resource, cir_name(CIR_PROJECT_FILE));
    if (project == NULL || !project->native_scripts) {
        return;
    }

    bool has_warned = false;
    CirBuilt script = {0};
    while (cir_build_next(build, &cir_cplus_resource, &script)) {
        const CirName name = cir_cplus_library_name(script.name);
        const CirCplusLibrary *library = cir_build_find(build, &cir_cplus_library_resource, name);
        cir_build_request(build, &cir_cplus_library_resource, name);

        if (library != NULL && library->bytes.count == 0 && !has_warned) {
            has_warned = true;
            cir_warn(cir_build_diagnostics(build), CIR_ERROR_SYSTEM,
                     CIR_IN_FILE(cir_name_text(script.name)), "no native code was built: %s",
                     cir_text(&library->failure));
        }
    }
}

const CirCompiler cir_cplus_library_compiler = {
    .type = &cir_cplus_library_resource,
    .extensions = CIR_EXTENSIONS(".cplus"),
    .option = "native",
    .compile = compile,
    .finish = finish,
    .is_background = true,
};
