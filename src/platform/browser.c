#define _GNU_SOURCE
#include "platform/browser.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include "platform/system_error.h"
#include "platform/tool.h"

bool cir_browser_open(const char *url, CirError *error)
{
    // A browser prints a good deal, and a Ctrl+C that is meant for us must not end it.
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, STDERR_FILENO);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

    const char *program = cir_tool_command("BROWSER", "xdg-open");
    char *const words[] = {(char *)program, (char *)url, NULL};
    pid_t id;
    const int failure = posix_spawnp(&id, program, &actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);

    errno = failure;
    return failure == 0 || cir_fail_with_errno(error, program, "start the browser");
}
