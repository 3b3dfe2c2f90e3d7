// `cirrate tools`: serves the browser tools.
#include <stdio.h>

#include "asset/roots.h"
#include "base/log.h"
#include "cli/command.h"
#include "hub/hub.h"
#include "platform/browser.h"
#include "platform/files.h"
#include "platform/interrupt.h"

typedef struct Settings {
    const char *port_file;
} Settings;

static const CirOption options[] = {
    {"port-file", CIR_OPTION_TEXT, offsetof(Settings, port_file), "F",
     "Open no browser, and write the port, a token and the page's url to F."},
    {0},
};

// What a page may run on the project.
// clang-format off
static const char *const job_commands[] = {
    "build",
    "test",
    "pack",
    "inspect",
    "dependencies",
    "rename",
    "graph",
    "extract",
    "json",
    "diff",
    "id",
    "file-server",
    NULL,
};
// clang-format on

static void show_page(const CirHub *hub)
{
    printf("The tools are at %s\nPress Ctrl+C to end them.\n", cir_hub_url(hub).text);
    fflush(stdout);

    CirError error;
    if (!cir_browser_open(cir_hub_invitation(hub).text, &error)) {
        cir_log(CIR_LOG_WARNING, "%s: %s; open that address yourself", error.path, error.message);
    }
}

static CirExitStatus run(const CirInvocation *invocation)
{
    const Settings *settings = invocation->settings;
    const bool is_in_project = cir_file_info(CIR_PROJECT_FILE).kind == CIR_FILE_REGULAR;
    const char *usual_project = is_in_project ? "." : NULL;
    const CirHubDesc desc = {
        .project = invocation->operand != NULL ? invocation->operand : usual_project,
        .port_file = settings->port_file,
        .job_commands = job_commands,
    };

    CirError error;
    cir_interrupt_catch();
    CirHub *hub = cir_hub_create(&desc, &error);
    if (hub == NULL) {
        return cir_command_fail(&error);
    }

    if (settings->port_file == NULL) {
        show_page(hub);
    }
    cir_hub_run(hub);
    cir_hub_destroy(hub);
    return CIR_EXIT_DONE;
}

const CirCommand cir_tools_command = {
    .name = "tools",
    .operand = "PROJECT",
    .summary = "Open the editors and the other tools in a web browser.",
    .description =
        "PROJECT is the folder that holds project.sjson. Default: the working folder, or\n"
        "if that is no project, one that you choose in the page. BROWSER names the browser.",
    .options = CIR_ALL(CirOption, options),
    .settings_size = sizeof(Settings),
    .run = run,
};
