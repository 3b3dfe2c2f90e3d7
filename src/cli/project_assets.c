#include "cli/project_assets.h"

#include "app/modules.h"
#include "app/plugins/set.h"
#include "asset/errands.h"

CirExitStatus cir_with_project_assets(const CirInvocation *invocation, CirProjectWork *work)
{
    CirDiagnostics diagnostics = {0};
    CirAssetsDesc desc = {.heap = invocation->heap,
                          .registry = &cir_builtin_registry,
                          .diagnostics = &diagnostics,
                          .project = invocation->operand != NULL ? invocation->operand : "",
                          .no_reload = true};

    CirError error;
    CirPluginSet plugins;
    CirAssets *assets = NULL;
    if (cir_plugin_set_load(&plugins, &desc, NULL, &error)) {
        cir_plugin_set_describe(&plugins, &desc);
        assets = cir_assets_create(&desc, &error);
    }
    if (assets == NULL) {
        cir_diagnostics_add(&diagnostics, &error);
    }

    const bool is_done = assets != NULL && work(invocation, assets, &diagnostics);
    cir_assets_destroy(assets);
    cir_plugin_set_free(&plugins);
    return is_done ? CIR_EXIT_DONE : CIR_EXIT_FAILED;
}

const CirUses *cir_survey_project(const char *project, CirBuffer *storage)
{
    CirDiagnostics diagnostics = {0};
    CirAssetsDesc desc = {.heap = storage->heap,
                          .registry = &cir_builtin_registry,
                          .diagnostics = &diagnostics,
                          .project = project};

    CirError error;
    CirPluginSet plugins;
    const CirUses *uses = NULL;
    if (cir_plugin_set_load(&plugins, &desc, NULL, &error)) {
        cir_plugin_set_describe(&plugins, &desc);
        uses = cir_errand_survey(&desc, storage);
    } else {
        cir_diagnostics_add(&diagnostics, &error);
    }

    cir_plugin_set_free(&plugins);
    return uses;
}
