// `cirrate run`: plays a project.
#include "cli/run_flags.h"

static CirExitStatus run_project(const CirInvocation *invocation)
{
    CirEngineDesc desc;
    CirExitStatus status = cir_run_flags_describe(invocation, &desc);
    if (status != CIR_EXIT_DONE) {
        return status;
    }
    desc.project = invocation->operand;
    desc.keeps_history = true;

    CirError error;
    CirEngine *engine = cir_engine_create(&desc, &error);
    if (engine == NULL) {
        return cir_command_fail(&error);
    }

    status = cir_run_flags_run(invocation, engine);
    cir_engine_destroy(engine);
    return status;
}

const CirCommand cir_run_command = {
    .name = "run",
    .operand = "PROJECT",
    .summary = "Compile what has changed, run the game, and reload edits.",
    .description = "PROJECT is the folder that holds project.sjson. Default: the working folder.\n"
                   "F11 or Alt+Enter switches to full screen and back.",
    .options = CIR_ALL(CirOption, cir_run_options),
    .settings_size = sizeof(CirRunFlags),
    .run = run_project,
};
