#include "compile/texture/texture_compiler.h"

#include <string.h>

bool cir_texture_read_usage(CirCompileJob *job, CirTextureUsage *usage)
{
    if (job->options[0] == '\0') {
        *usage = CIR_TEXTURE_USAGE_COLOR;
    } else if (strcmp(job->options, "data") == 0) {
        *usage = CIR_TEXTURE_USAGE_DATA;
    } else if (strcmp(job->options, "normal") == 0) {
        *usage = CIR_TEXTURE_USAGE_NORMAL;
    } else {
        return cir_report(job->diagnostics, CIR_ERROR_UNKNOWN, CIR_IN_FILE(job->path),
                          "a texture has no option \"%s\"; use \"data\", \"normal\", or none for "
                          "a colour",
                          job->options);
    }
    return true;
}

static bool compile_texture(CirCompileJob *job)
{
    CirTextureSettings settings;
    CirTextureImport import = {
        .arena = job->arena,
        .jobs = job->jobs,
        .diagnostics = job->diagnostics,
        .settings = &settings,
    };

    CirSource source;
    CirTexture texture;
    return cir_texture_read_usage(job, &import.usage) &&
           cir_job_read_settings(job, &cir_type_texture_settings, &settings) &&
           cir_job_read_bytes(job, job->path, CIR_NOWHERE, &source) &&
           cir_texture_import(&import, source, &texture) && cir_job_emit(job, &texture);
}

void cir_texture_inspect(const void *data, CirBuffer *json)
{
    const CirTexture *texture = data;
    const uint64_t size = cir_pixel_texture_size(texture->format, texture->width, texture->height,
                                                 texture->layer_count, texture->mip_count);
    cir_buffer_format(json,
                      "\"width\": %u, \"height\": %u, \"format\": \"%s\", \"mips\": %u, "
                      "\"shape\": \"%s\", \"layers\": %u, \"usage\": \"%s\", \"bytes\": %u",
                      texture->width, texture->height, cir_pixel_format_info(texture->format)->name,
                      texture->mip_count, cir_type_texture_shape.choices[texture->shape],
                      texture->layer_count, cir_type_texture_usage.choices[texture->usage],
                      (uint32_t)size);
}

const CirCompiler cir_texture_compiler = {
    .type = &cir_texture_resource,
    .compile = compile_texture,
    .inspect = cir_texture_inspect,
    .is_slow = true,
};

typedef struct PartReports {
    CirCompileJob *job;
    CirError *error;
} PartReports;

static void route_report(void *context, const CirError *report)
{
    const PartReports *reports = context;
    if (report->is_warning) {
        cir_job_report(reports->job, report);
    } else if (reports->error != NULL) {
        *reports->error = *report;
    }
}

bool cir_texture_compile_part(CirCompileJob *job, const char *part, CirSource source,
                              CirTextureUsage usage, const CirTextureSettings *settings,
                              CirError *error)
{
    // An arena of its own lets parts compile side by side, and frees each one's pixels early.
    CirArena arena = {.heap = job->heap};
    PartReports reports = {job, error};
    CirDiagnostics diagnostics = {.receive = route_report, .context = &reports};
    const CirTextureImport import = {
        .arena = &arena,
        .jobs = job->jobs,
        .diagnostics = &diagnostics,
        .usage = usage,
        .settings = settings,
    };

    CirTexture texture;
    bool compiled = cir_texture_import(&import, source, &texture);
    if (compiled && !cir_job_emit_part(job, part, &cir_texture_resource, &texture)) {
        compiled = cir_fail(error, CIR_ERROR_SYSTEM, CIR_IN_FILE(source.path),
                            "\"%s\" could not be stored", part);
    }

    cir_arena_free(&arena);
    return compiled;
}

bool cir_texture_resolve(CirCompileJob *job, const char *path, CirTextureUsage usage,
                         CirPosition named_at, CirName *name)
{
    CirBuffer typed = {.heap = job->heap};
    cir_buffer_format(&typed, "%s%s", path, cir_texture_usage_suffix(usage));

    bool resolved = false;
    if (typed.failed) {
        CirError error;
        cir_error_set(&error, CIR_ERROR_MEMORY, named_at, "out of memory");
        cir_job_report(job, &error);
    } else {
        resolved =
            cir_job_resolve(job, &cir_texture_resource, cir_buffer_text(&typed), named_at, name);
    }

    cir_buffer_free(&typed);
    return resolved;
}
