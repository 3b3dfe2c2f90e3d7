#include "compile/model/blend/compiler.h"

#include <string.h>

#include "asset/blend.h"
#include "asset/model.h"
#include "base/name.h"
#include "compile/build.h"
#include "compile/job_tools.h"
#include "compile/model/blend/session.h"

#define EXPORT_OPTION "gltf"

static CirName export_name(const char *path)
{
    return cir_name(cir_path_format("%s?" EXPORT_OPTION, path).text);
}

// Blender compresses with Zstandard since version 3.0, and with gzip before.
static bool looks_like_blend(CirSource source)
{
    return strncmp(source.bytes, "BLENDER", 7) == 0 ||
           strncmp(source.bytes, "\x28\xB5\x2F\xFD", 4) == 0 ||
           strncmp(source.bytes, "\x1F\x8B", 2) == 0;
}

static bool compile_export(CirCompileJob *job)
{
    CirSource source;
    if (!cir_job_read_bytes(job, job->path, CIR_NOWHERE, &source)) {
        return false;
    }
    if (!looks_like_blend(source)) {
        return cir_report(job->diagnostics, CIR_ERROR_FORMAT, CIR_IN_FILE(job->path),
                          "this is not a Blender file: it does not start with \"BLENDER\"");
    }

    CirBuffer bytes = {job->heap};
    CirError error;
    const bool is_exported = cir_blender_export(job, source, &bytes, &error);
    const bool has_result = is_exported || error.code == CIR_ERROR_NOT_FOUND;
    if (!has_result) {
        cir_diagnostics_error(job->diagnostics, error.code, CIR_IN_FILE(job->path), "%s",
                              error.message);
    }

    // Installing Blender, or mending it, changes no file that the job has read.
    if (!is_exported) {
        cir_job_expire(job);
    }

    CirBlendExport result = {0};
    CIR_SET_ITEMS(result.bytes, bytes.bytes, (uint32_t)bytes.size);
    const bool is_emitted = has_result && cir_job_emit(job, &result);
    cir_buffer_free(&bytes);
    return is_emitted;
}

const CirCompiler cir_blend_export_compiler = {
    .type = &cir_blend_export_resource,
    .extensions = CIR_EXTENSIONS(".blend"),
    .option = EXPORT_OPTION,
    .compile = compile_export,
    .is_slow = true,
};

bool cir_blend_read_export(CirCompileJob *job, CirSource *source)
{
    const CirBlendExport *exported =
        cir_job_need(job, &cir_blend_export_resource, export_name(job->path));
    if (exported == NULL) {
        return false;
    }
    if (exported->bytes.count == 0) {
        return cir_report(job->diagnostics, CIR_ERROR_SYSTEM, CIR_IN_FILE(job->path),
                          "importing this needs Blender, which was not found; install it, name "
                          "its program in " CIR_BLENDER_VARIABLE ", or use a glTF export");
    }

    // The copy is aligned and ended as a file that was read is.
    char *copy = cir_arena_push(job->arena, (size_t)exported->bytes.count + 1);
    if (copy == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    memcpy(copy, CIR_ITEMS(exported->bytes), exported->bytes.count);
    *source = (CirSource){job->path, copy, exported->bytes.count};
    return true;
}

// A .blend file that nothing names may be only the source of an exported level, so it must not
// fail the build on a machine without Blender.
void cir_blend_request_all(CirBuild *build)
{
    for (CirName path = cir_build_take_source(build, &cir_model_resource); path != 0;
         path = cir_build_take_source(build, &cir_model_resource)) {
        cir_build_request(build, &cir_blend_export_resource, export_name(cir_name_text(path)));
    }

    CirBuilt built = {0};
    while (cir_build_next(build, &cir_blend_export_resource, &built)) {
        const CirBlendExport *exported = built.data;
        const char *name = cir_name_text(built.name);
        const CirPath path = cir_path_format("%.*s", (int)strcspn(name, "?"), name);
        if (exported->bytes.count > 0) {
            cir_build_request(build, &cir_model_resource, cir_name(path.text));
        }
    }
}
