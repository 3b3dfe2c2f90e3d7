#define _GNU_SOURCE
#include "platform/process.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/system_error.h"

bool cir_process_start(CirProcess *process, const char *program, const char *argument,
                       const CirPipe *pipe, CirError *error)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, pipe->handle, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);

    // In a group of its own, so that Ctrl-C reaches only the parent, which then ends it.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    char *const arguments[] = {(char *)program, (char *)argument, NULL};
    const int failure =
        posix_spawn(&process->id, program, &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);

    errno = failure;
    return failure == 0 || cir_fail_with_errno(error, program, "start the program");
}

CirProcessEnd cir_process_end(CirProcess *process)
{
    kill(process->id, SIGKILL);

    int status = 0;
    while (waitpid(process->id, &status, 0) < 0 && errno == EINTR) {
    }

    CirProcessEnd end;
    if (WIFSIGNALED(status)) {
        snprintf(end.cause, sizeof end.cause, "%s", strsignal(WTERMSIG(status)));
        end.cause[0] = (char)tolower((unsigned char)end.cause[0]);
    } else {
        snprintf(end.cause, sizeof end.cause, "exit status %d", WEXITSTATUS(status));
    }
    return end;
}

void cir_process_abandon(CirProcess *process)
{
    kill(process->id, SIGKILL);
    waitpid(process->id, NULL, WNOHANG);
}

bool cir_process_parent_pipe(CirPipe *pipe)
{
    struct stat status;
    pipe->handle = STDIN_FILENO;
    return fstat(STDIN_FILENO, &status) == 0 && S_ISSOCK(status.st_mode);
}

void cir_process_exit(void)
{
    // The kernel may take tens of milliseconds to drop file watches. Closing these first keeps that
    // from holding up the parent, or whoever reads its standard error to the end.
    close(STDERR_FILENO);
    shutdown(STDIN_FILENO, SHUT_RDWR);
    _exit(0);
}
