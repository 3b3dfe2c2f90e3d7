// `cirrate pack`
#include "asset/progress.h"
#include "cli/cache_option.h"
#include "cli/command.h"
#include "cli/pack/packing.h"

#define USUAL_OUTPUT "bundle"

typedef struct Settings {
    const char *output;
    const char *patch;
    const char *mod;
    const char *cache;
    CirTextList targets;
    CirTextList mounts;
    uint32_t worker_count;
    bool development;
    bool progress;
} Settings;

static const CirOption options[] = {
    {"output", CIR_OPTION_TEXT, offsetof(Settings, output), "DIR",
     "Where the bundle goes. Default: PROJECT/" USUAL_OUTPUT ".", .short_name = "-o"},
    {"target", CIR_OPTION_LIST, offsetof(Settings, targets), "NAME",
     "Use the files in NAME.target/ in place of the usual ones. A later target wins."},
    {"development", CIR_OPTION_FLAG, offsetof(Settings, development), NULL,
     "Give the game the socket, for the tools and the debugger."},
    {"patch", CIR_OPTION_TEXT, offsetof(Settings, patch), "BUNDLE",
     "Write only what has changed since this bundle, as the file -o F.pack."},
    {"mod", CIR_OPTION_TEXT, offsetof(Settings, mod), "BUNDLE",
     "Write all of PROJECT's files as a mod for this bundle, as the file -o F.pack."},
    {"mount", CIR_OPTION_LIST, offsetof(Settings, mounts), "DIR_OR_ZIP",
     "Lay these files over the project's. May be repeated; a later mount wins."},
    CIR_CACHE_OPTION(offsetof(Settings, cache)),
    {"progress", CIR_OPTION_FLAG, offsetof(Settings, progress), NULL,
     "Write a line for each file that is compiled, even if this is no terminal."},
    {"workers", CIR_OPTION_UINT, offsetof(Settings, worker_count), "N",
     "Files to compile at once. Default: one for each core.", 1, 256},
    {0},
};

static CirPackKind kind_of(const Settings *settings)
{
    if (settings->patch != NULL) {
        return CIR_PACK_PATCH;
    }
    return settings->mod != NULL ? CIR_PACK_MOD : CIR_PACK_BUNDLE;
}

static CirExitStatus run(const CirInvocation *invocation)
{
    const Settings *settings = invocation->settings;
    if (settings->patch != NULL && settings->mod != NULL) {
        return cir_command_misuse(invocation->command, "give --patch or --mod, not both");
    }
    if (kind_of(settings) != CIR_PACK_BUNDLE && settings->output == NULL) {
        return cir_command_misuse(invocation->command, "a patch or a mod needs -o F.pack");
    }

    cir_shared_cache_choose(settings->cache);
    if (settings->progress) {
        cir_progress_use_lines();
    }

    const char *project = invocation->operand == NULL ? "" : invocation->operand;
    const bool names_the_file = cir_file_info(project).kind == CIR_FILE_REGULAR;
    const CirPath usual =
        cir_path_append(names_the_file ? cir_path_folder(project).text : project, USUAL_OUTPUT);
    const CirPackDesc desc = {
        .kind = kind_of(settings),
        .project = project,
        .output = settings->output == NULL ? usual.text : settings->output,
        .base = settings->patch != NULL ? settings->patch : settings->mod,
        .targets = settings->targets.items,
        .target_count = settings->targets.count,
        .mounts = settings->mounts.items,
        .mount_count = settings->mounts.count,
        .worker_count = settings->worker_count,
        .is_development = settings->development,
    };
    return cir_pack(invocation->heap, &desc) ? CIR_EXIT_DONE : CIR_EXIT_FAILED;
}

const CirCommand cir_pack_command = {
    .name = "pack",
    .operand = "PROJECT",
    .summary = "Make a folder that runs the game on its own.",
    .description = "PROJECT is a folder that holds project.sjson; by default, this one. DIR/play\n"
                   "starts the game, and takes the flags of `run`. After any error, the last\n"
                   "output is left as it was.",
    .options = CIR_ALL(CirOption, options),
    .settings_size = sizeof(Settings),
    .run = run,
};
