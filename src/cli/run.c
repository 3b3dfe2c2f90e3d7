// `cirrate run`: plays a project.
#include "cli/cache_option.h"
#include "cli/match_flags.h"

static const CirOption own_options[] = {
    {"join", CIR_OPTION_TEXT, offsetof(CirMatchFlags, join), "HOST:PORT",
     "Play in the match at this address."},
    {"edit", CIR_OPTION_FLAG, offsetof(CirMatchFlags, edits), NULL,
     "Run no game, but show files for a tool, off screen. Needs --port-file."},
    CIR_CACHE_OPTION(offsetof(CirMatchFlags, cache)),
    {0},
};

static CirExitStatus run_project(const CirInvocation *invocation)
{
    const CirMatchFlags *flags = invocation->settings;
    if (flags->host != NULL && flags->join != NULL) {
        return cir_command_misuse(invocation->command, "give --host or --join, not both");
    }
    if (flags->edits && (flags->run.port_file == NULL || flags->host || flags->join)) {
        return cir_command_misuse(invocation->command,
                                  "--edit needs --port-file, and is for no match");
    }

    cir_shared_cache_choose(flags->cache);
    if (flags->join != NULL) {
        return cir_match_flags_run(invocation, CIR_NET_CLIENT);
    }
    return cir_match_flags_run(invocation, flags->host != NULL ? CIR_NET_HOST : CIR_NET_OFFLINE);
}

const CirCommand cir_run_command = {
    .name = "run",
    .operand = "PROJECT",
    .summary = "Compile what has changed, run the game, and reload edits.",
    .description = "PROJECT is the folder that holds project.sjson. Default: the working folder.\n"
                   "It may also be the port file of `cirrate file-server`, on another machine.\n"
                   "F11 or Alt+Enter switches to full screen and back.",
    .options = CIR_ALL(CirOption, cir_playing_options, cir_simulation_options, own_options,
                       cir_hosting_options),
    .settings_size = sizeof(CirMatchFlags),
    .run = run_project,
};
