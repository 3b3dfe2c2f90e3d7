// `cirrate build`
#include <stdio.h>

#include "app/modules.h"
#include "app/plugins/set.h"
#include "asset/errands.h"
#include "asset/progress.h"
#include "cli/command.h"

typedef struct Settings {
    bool json;
    bool progress;
    CirTextList mounts;
    uint32_t worker_count;
    bool visual_studio;
} Settings;

static const CirOption options[] = {
    {"json", CIR_OPTION_FLAG, offsetof(Settings, json), NULL,
     "Print the counts as {compiled, cached, errors, warnings}."},
    {"progress", CIR_OPTION_FLAG, offsetof(Settings, progress), NULL,
     "Write a line for each file that is compiled, even if this is no terminal."},
    {"mount", CIR_OPTION_LIST, offsetof(Settings, mounts), "DIR_OR_ZIP",
     "Lay these files over the project's. May be repeated; a later mount wins."},
    {"workers", CIR_OPTION_UINT, offsetof(Settings, worker_count), "N",
     "Files to compile at once. Default: one for each core.", 1, 256},
    CIR_VISUAL_STUDIO_OPTION(offsetof(Settings, visual_studio)),
    {0},
};

static const char *plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

static bool build_with_plugins(CirAssetsDesc desc, CirBuildCounts *counts)
{
    CirError error;
    CirPluginSet plugins;
    bool has_run = cir_plugin_set_load(&plugins, &desc, NULL, &error);
    if (has_run) {
        cir_plugin_set_describe(&plugins, &desc);
        has_run = cir_errand_build(&desc, counts);
    } else {
        cir_diagnostics_add(desc.diagnostics, &error);
    }

    cir_plugin_set_free(&plugins);
    return has_run;
}

static CirExitStatus run(const CirInvocation *invocation)
{
    const Settings *settings = invocation->settings;
    CirDiagnostics diagnostics = {0};
    const CirAssetsDesc desc = {.heap = invocation->heap,
                                .registry = &cir_builtin_registry,
                                .diagnostics = &diagnostics,
                                .project = invocation->operand ? invocation->operand : "",
                                .mounts = settings->mounts.items,
                                .mount_count = settings->mounts.count,
                                .worker_count = settings->worker_count};

    if (settings->progress) {
        cir_progress_use_lines();
    }

    CirBuildCounts counts = {0};
    const bool has_run = build_with_plugins(desc, &counts);
    const uint32_t errors = diagnostics.error_count;
    const uint32_t warnings = diagnostics.warning_count;

    if (settings->json) {
        printf("{\"compiled\": %u, \"cached\": %u, \"errors\": %u, \"warnings\": %u}\n",
               counts.compiled, counts.cached, errors, warnings);
    } else if (has_run) {
        printf("%u compiled, %u cached, %u error%s, %u warning%s\n", counts.compiled, counts.cached,
               errors, plural(errors), warnings, plural(warnings));
    }
    return errors == 0 ? CIR_EXIT_DONE : CIR_EXIT_FAILED;
}

const CirCommand cir_build_command = {
    .name = "build",
    .operand = "PROJECT",
    .summary = "Compile all of a project, and report every error.",
    .description = "PROJECT is a folder that holds project.sjson; by default, this one. Only what\n"
                   "has changed is compiled. The results are kept in PROJECT/.cirrate.",
    .options = CIR_ALL(CirOption, options),
    .settings_size = sizeof(Settings),
    .run = run,
};
