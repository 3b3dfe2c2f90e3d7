#include "compile/render/config_compiler.h"

#include "compile/render/tree.h"
#include "compile/render/unused.h"
#include "render/graph/graph.h"

static bool resolve(CirReader *reader, const CirType *type, const CirNode *path, CirName *name)
{
    const CirConfigTree *tree = reader->context;
    const CirPosition position = cir_config_position_in(tree->files, tree->file_count, path->place);
    return cir_job_resolve(tree->job, type->resource_type, path->text, position, name);
}

static bool fill_settings(CirCompileJob *job, CirRenderConfig *config)
{
    const uint32_t count = config->declared_settings.count;
    CirNamedLiteral *settings = CIR_ARENA_NEW(job->arena, CirNamedLiteral, count);
    if (settings == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    for (uint32_t i = 0; i < count; i++) {
        CirNamedSetting *declared = (CirNamedSetting *)&CIR_ITEMS(config->declared_settings)[i];
        CirSetting *setting = &declared->setting;
        setting->texture = cir_setting_texture(setting, setting->texture);
        settings[i] = (CirNamedLiteral){declared->key, cir_setting_default(setting)};
    }
    CIR_SET_ITEMS(config->settings, settings, count);
    return true;
}

static bool read_config(CirConfigTree *tree, CirRenderConfig *config)
{
    CirCompileJob *job = tree->job;
    cir_config_expand(tree);

    CirReader reader = {job->arena, &tree->diagnostics, job->registry, job->path, resolve, tree};
    if (tree->diagnostics.error_count > 0 ||
        !cir_schema_read(&reader, job->type->data, tree->root, config)) {
        return false;
    }
    if (config->viewports.count == 0 && !tree->is_part) {
        return cir_tree_fail(tree, CIR_ERROR_VALUE, cir_node_find(tree->root, "viewports"),
                             "\"viewports\" is empty; add " CIR_VIEWPORT_ADVICE);
    }

    CIR_SET_ITEMS(config->files, tree->files, tree->file_count);
    return fill_settings(job, config);
}

static bool compile_config(CirCompileJob *job)
{
    CirConfigTree tree;
    CirRenderConfig config;
    if (!cir_config_read_files(&tree, job) || !read_config(&tree, &config)) {
        return false;
    }

    const CirGraph **graphs = CIR_ARENA_NEW(job->arena, const CirGraph *, config.viewports.count);
    if (graphs == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    // Viewports often share their layers, and so their errors: one viewport's are enough.
    const CirGraphDesc desc = {job->arena, job->diagnostics, job->registry, job->path, &config};
    for (uint32_t i = 0; i < config.viewports.count; i++) {
        graphs[i] = cir_graph_build(&desc, &CIR_ITEMS(config.viewports)[i]);
        if (graphs[i] == NULL) {
            return false;
        }
    }
    return cir_config_warn_of_unused(job, &config, graphs) && cir_job_emit(job, &config);
}

const CirCompiler cir_render_config_compiler = {
    .type = &cir_render_config_resource,
    .compile = compile_config,
    .finish = cir_render_config_finish,
};
