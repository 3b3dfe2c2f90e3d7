// `cirrate file-server`: compiles a project for games on other machines.
#include "hub/file_server.h"

#include "base/log.h"
#include "cli/command.h"
#include "platform/clock.h"
#include "platform/interrupt.h"

static const double INTERRUPT_POLL_SECONDS = 0.1;

typedef struct Settings {
    const char *port_file;
    const char *address;
    CirTextList mounts;
    uint32_t worker_count;
} Settings;

static const CirOption options[] = {
    {"port-file", CIR_OPTION_TEXT, offsetof(Settings, port_file), "F",
     "Write the address, the port and a token to F. Needed."},
    {"listen", CIR_OPTION_TEXT, offsetof(Settings, address), "ADDRESS",
     "Serve on this IPv4 address, rather than 127.0.0.1. Nothing is encrypted."},
    {"mount", CIR_OPTION_LIST, offsetof(Settings, mounts), "DIR_OR_ZIP",
     "Lay these files over the project's. May be repeated; a later mount wins."},
    {"workers", CIR_OPTION_UINT, offsetof(Settings, worker_count), "N",
     "Files to compile at once, for each game. Default: one for each core.", 1, 256},
    {0},
};

static CirExitStatus run(const CirInvocation *invocation)
{
    const Settings *settings = invocation->settings;
    if (settings->port_file == NULL) {
        return cir_command_misuse(invocation->command,
                                  "give --port-file F: that file is how a game finds the server");
    }

    const CirFileServerDesc desc = {
        .content = {.project = invocation->operand,
                    .mounts = settings->mounts.items,
                    .mount_count = settings->mounts.count,
                    .worker_count = settings->worker_count},
        .address = settings->address,
        .port_file = settings->port_file,
    };

    CirError error;
    cir_interrupt_catch();
    CirFileServer *server = cir_file_server_start(&desc, &error);
    if (server == NULL) {
        return cir_command_fail(&error);
    }

    const CirEndpoint endpoint = cir_file_server_endpoint(server);
    cir_log(CIR_LOG_INFO, "serving at %s:%d", endpoint.address, endpoint.port);
    while (!cir_interrupt_is_requested()) {
        cir_clock_sleep(INTERRUPT_POLL_SECONDS);
    }

    cir_file_server_stop(server);
    return CIR_EXIT_DONE;
}

const CirCommand cir_file_server_command = {
    .name = "file-server",
    .operand = "PROJECT",
    .summary = "Compile on request for games on other machines.",
    .description =
        "Copy the port file to the other machine, and give it to `cirrate run` there in\n"
        "place of a project. The game reloads as files change here.",
    .options = CIR_ALL(CirOption, options),
    .settings_size = sizeof(Settings),
    .run = run,
};
