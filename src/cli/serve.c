// `cirrate serve`: runs a match for others to play, with no window, picture or sound.
#include "cli/match_flags.h"

static CirExitStatus serve_project(const CirInvocation *invocation)
{
    return cir_match_flags_run(invocation, CIR_NET_SERVER);
}

const CirCommand cir_serve_command = {
    .name = "serve",
    .operand = "PROJECT",
    .summary = "Run a dedicated server, which needs no display or Vulkan.",
    .description = "Players join with `cirrate run --join HOST:PORT`. Without --host, the port is\n"
                   "7777 on every interface. Ctrl+C or SIGTERM ends the match.",
    .options = CIR_ALL(CirOption, cir_hosting_options, cir_simulation_options),
    .settings_size = sizeof(CirMatchFlags),
    .defaults = &(const CirMatchFlags){.run.no_render = true},
    .run = serve_project,
};
