#define _GNU_SOURCE
#include "platform/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/clock.h"
#include "platform/files.h"
#include "platform/lifeline.h"

#define POLL_SECONDS 0.004

// How long it has to remove its temporary files, once it is told to end.
#define GRACE_SECONDS 1.0

// Gives 0, or an error number.
static int start(const CirToolDesc *desc, int input, pid_t *id)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, desc->log,
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);

    // In a group of its own, so that one signal reaches all that it starts.
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

    const int failure = posix_spawnp(id, desc->arguments[0], &actions, &attributes,
                                     (char *const *)desc->arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static bool has_ended(pid_t id, int *status)
{
    const pid_t found = waitpid(id, status, WNOHANG);
    return found == id || (found < 0 && errno != EINTR);
}

static int wait_for_end(const CirToolDesc *desc, pid_t id)
{
    int status = 0;
    double told_at = 0;

    while (!has_ended(id, &status)) {
        if (told_at == 0 && desc->is_wanted != NULL && !desc->is_wanted(desc->context)) {
            told_at = cir_clock_seconds();
            kill(-id, SIGTERM);
        } else if (told_at != 0 && cir_clock_seconds() > told_at + GRACE_SECONDS) {
            kill(-id, SIGKILL);
        }
        cir_clock_sleep(POLL_SECONDS);
    }
    return status;
}

static bool fail_to_start(const char *program, int failure, CirError *error)
{
    return cir_fail(error, failure == ENOENT ? CIR_ERROR_NOT_FOUND : CIR_ERROR_SYSTEM, CIR_NOWHERE,
                    "\"%s\" cannot be run: %s", program, strerror(failure));
}

bool cir_tool_run(const CirToolDesc *desc, CirError *error)
{
    const char *program = desc->arguments[0];
    CirLifeline lifeline;
    if (!cir_lifeline_open(&lifeline)) {
        return fail_to_start(program, errno, error);
    }

    pid_t id = 0;
    int status = 0;
    const int failure = start(desc, lifeline.their_end, &id);
    if (failure == 0) {
        cir_lifeline_tie(&lifeline, -id);
        status = wait_for_end(desc, id);
    }

    // What a program leaves running when it ends, such as a cache's server, is its own affair.
    cir_lifeline_release(&lifeline);

    if (failure != 0) {
        return fail_to_start(program, failure, error);
    }
    if (WIFSIGNALED(status)) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "\"%s\" ended with signal %d",
                        program, WTERMSIG(status));
    }
    return WEXITSTATUS(status) == 0 ||
           cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "\"%s\" ended with exit status %d",
                    program, WEXITSTATUS(status));
}

static bool is_program(const char *path)
{
    return cir_file_info(path).kind == CIR_FILE_REGULAR && access(path, X_OK) == 0;
}

bool cir_tool_find(const char *program, CirPath *path)
{
    if (strchr(program, '/') != NULL) {
        *path = cir_path_format("%s", program);
        return is_program(program);
    }

    for (const char *folder = cir_tool_command("PATH", "/bin:/usr/bin"); *folder != '\0';) {
        const int length = (int)strcspn(folder, ":");
        *path = cir_path_append(cir_path_format("%.*s", length, folder).text, program);
        if (is_program(path->text)) {
            return true;
        }
        folder += length + (folder[length] == ':');
    }
    return false;
}

const char *cir_tool_command(const char *variable, const char *usual)
{
    const char *command = getenv(variable);
    return command == NULL || command[strspn(command, " \t")] == '\0' ? usual : command;
}
