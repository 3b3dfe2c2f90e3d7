// `cirrate build`
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/modules.h"
#include "app/plugins/set.h"
#include "asset/errands.h"
#include "asset/progress.h"
#include "cli/cache_option.h"
#include "cli/command.h"
#include "cli/project_watch.h"

enum {
    MOST_SHARDS = 1000
};

typedef struct Settings {
    bool json;
    bool progress;
    CirTextList mounts;
    uint32_t worker_count;
    const char *cache;
    const char *shard;
    bool watches;
    bool visual_studio;
} Settings;

// Reads up to the first character that is no digit. 0 if there is none, or the number is too large.
static uint32_t read_shard_number(const char **text)
{
    if (!isdigit((unsigned char)**text)) {
        return 0;
    }

    char *end;
    const uint64_t number = strtoull(*text, &end, 10);
    *text = end;
    return number <= MOST_SHARDS ? (uint32_t)number : 0;
}

// The whole build unless the text is a good `I/N`.
static CirShard read_shard(const char *text)
{
    const uint32_t number = text == NULL ? 0 : read_shard_number(&text);
    if (number == 0 || *text != '/') {
        return (CirShard){0};
    }

    text++;
    const uint32_t count = read_shard_number(&text);
    return number <= count && *text == '\0' ? (CirShard){number - 1, count} : (CirShard){0};
}

static bool check_shard(const char *text, CirError *error)
{
    return read_shard(text).count > 0 ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "--shard takes I/N, such as 2/4, with I from 1 to N and N up to %d, not \"%s\"",
                    MOST_SHARDS, text);
}

static const CirOption options[] = {
    {"json", CIR_OPTION_FLAG, offsetof(Settings, json), NULL,
     "Print the counts as {compiled, cached, errors, warnings}."},
    {"progress", CIR_OPTION_FLAG, offsetof(Settings, progress), NULL,
     "Write a line for each file that is compiled, even if this is no terminal."},
    {"mount", CIR_OPTION_LIST, offsetof(Settings, mounts), "DIR_OR_ZIP",
     "Lay these files over the project's. May be repeated; a later mount wins."},
    {"workers", CIR_OPTION_UINT, offsetof(Settings, worker_count), "N",
     "Files to compile at once. Default: one for each core.", 1, 256},
    CIR_CACHE_OPTION(offsetof(Settings, cache)),
    {"shard", CIR_OPTION_TEXT, offsetof(Settings, shard), "I/N",
     "Compile only part I of N, from 1, into the shared cache.", .check = check_shard},
    {"watch", CIR_OPTION_FLAG, offsetof(Settings, watches), NULL,
     "Build again after each change, until Ctrl+C."},
    CIR_VISUAL_STUDIO_OPTION(offsetof(Settings, visual_studio)),
    {0},
};

static const char *plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

static bool build_with_plugins(CirAssetsDesc desc, CirShard shard, CirBuildCounts *counts)
{
    CirError error;
    CirPluginSet plugins;
    bool has_run = cir_plugin_set_load(&plugins, &desc, NULL, &error);
    if (has_run) {
        cir_plugin_set_describe(&plugins, &desc);
        has_run = cir_errand_build_shard(&desc, shard, counts);
    } else {
        cir_diagnostics_add(desc.diagnostics, &error);
    }

    cir_plugin_set_free(&plugins);
    return has_run;
}

static CirExitStatus build_once(const Settings *settings, CirAssetsDesc desc)
{
    CirDiagnostics diagnostics = {0};
    desc.diagnostics = &diagnostics;

    CirBuildCounts counts = {0};
    const bool has_run = build_with_plugins(desc, read_shard(settings->shard), &counts);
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

// Each round is a whole build, so it finds new files and says just what `cirrate build` would.
static CirExitStatus build_after_each_change(const Settings *settings, const CirAssetsDesc *desc)
{
    CirError error;
    CirProjectWatch watch;
    if (!cir_project_watch_open(&watch, desc->heap, &error)) {
        return cir_command_fail(&error);
    }

    while (cir_project_watch_renew(&watch, desc, &error)) {
        build_once(settings, *desc);
        fflush(stdout);
        cir_project_watch_wait(&watch);
    }
    cir_project_watch_close(&watch);
    return cir_command_fail(&error);
}

static CirExitStatus run(const CirInvocation *invocation)
{
    const Settings *settings = invocation->settings;
    cir_shared_cache_choose(settings->cache);
    if (settings->shard != NULL && cir_shared_cache_address() == NULL) {
        return cir_command_misuse(invocation->command,
                                  "--shard needs --cache, through which the parts come together");
    }
    if (settings->progress) {
        cir_progress_use_lines();
    }

    const CirAssetsDesc desc = {.heap = invocation->heap,
                                .registry = &cir_builtin_registry,
                                .project = invocation->operand ? invocation->operand : "",
                                .mounts = settings->mounts.items,
                                .mount_count = settings->mounts.count,
                                .worker_count = settings->worker_count};
    return settings->watches ? build_after_each_change(settings, &desc)
                             : build_once(settings, desc);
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
