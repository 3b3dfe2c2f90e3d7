#include "compile/render/config_compiler.h"

#include "render/graph/graph.h"

static bool compile_config(CirCompileJob *job)
{
    CirRenderConfig config;
    if (!cir_job_read_value(job, job->type->data, &config)) {
        return false;
    }

    // Viewports often share their layers, and so their errors: one viewport's are enough.
    const CirGraphDesc desc = {job->arena, job->diagnostics, job->registry, job->path, &config};
    for (uint32_t i = 0; i < config.viewports.count; i++) {
        if (cir_graph_build(&desc, &CIR_ITEMS(config.viewports)[i]) == NULL) {
            return false;
        }
    }
    return cir_job_emit(job, &config);
}

const CirCompiler cir_render_config_compiler = {
    .type = &cir_render_config_resource,
    .compile = compile_config,
    .finish = cir_render_config_finish,
};
