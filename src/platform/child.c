#define _GNU_SOURCE
#include "platform/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/system_error.h"

enum {
    LIFELINE_HANDLE = STDERR_FILENO + 1,
    PIPE_BYTES = 64 << 10, // All that a pipe holds, so one read empties it.
    STATUS_OF_SIGNALS = 128,
};

static void close_stream(int *handle)
{
    if (*handle >= 0) {
        close(*handle);
    }
    *handle = -1;
}

static void forget(CirChild *child)
{
    for (int i = 0; i < CIR_CHILD_STREAM_COUNT; i++) {
        close_stream(&child->streams[i]);
    }
    cir_lifeline_release(&child->lifeline);
    child->id = 0;
}

// Gives an errno.
static int spawn(CirChild *child, const char *const *words, const char *folder, const int *ends)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[CIR_CHILD_OUTPUT], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[CIR_CHILD_ERRORS], STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, child->lifeline.their_end, LIFELINE_HANDLE);
    if (folder != NULL) {
        posix_spawn_file_actions_addchdir_np(&actions, folder);
    }

    const int failure =
        posix_spawn(&child->id, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool cir_child_start(CirChild *child, const char *const *words, const char *folder, CirError *error)
{
    *child = (CirChild){.streams = {-1, -1}};
    int their_ends[CIR_CHILD_STREAM_COUNT];
    int failure = cir_lifeline_open(&child->lifeline) ? 0 : errno;
    for (int i = 0; i < CIR_CHILD_STREAM_COUNT; i++) {
        int ends[2] = {-1, -1};
        failure = pipe2(ends, O_CLOEXEC) == 0 ? failure : errno;
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        child->streams[i] = ends[0];
        their_ends[i] = ends[1];
    }

    failure = failure != 0 ? failure : spawn(child, words, folder, their_ends);
    for (int i = 0; i < CIR_CHILD_STREAM_COUNT; i++) {
        close_stream(&their_ends[i]);
    }
    if (failure != 0) {
        forget(child);
        errno = failure;
        return cir_fail_with_errno(error, words[0], "start the program");
    }

    cir_lifeline_tie(&child->lifeline, child->id);
    return true;
}

// False at the end.
static bool read_some(int handle, CirBuffer *buffer)
{
    uint8_t bytes[PIPE_BYTES];
    const ssize_t count = read(handle, bytes, sizeof bytes);
    if (count > 0) {
        cir_buffer_write(buffer, bytes, (size_t)count);
    }
    return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

void cir_child_read(CirChild *child, CirChildStream stream, CirBuffer *text)
{
    if (child->streams[stream] >= 0 && !read_some(child->streams[stream], text)) {
        close_stream(&child->streams[stream]);
    }
}

bool cir_child_is_over(const CirChild *child)
{
    return child->streams[CIR_CHILD_OUTPUT] < 0;
}

void cir_child_interrupt(const CirChild *child)
{
    kill(child->id, SIGTERM);
}

int cir_child_finish(CirChild *child)
{
    if (!cir_child_is_over(child)) {
        kill(child->id, SIGKILL);
    }

    int status = 0;
    while (waitpid(child->id, &status, 0) < 0 && errno == EINTR) {
    }

    forget(child);
    return WIFSIGNALED(status) ? STATUS_OF_SIGNALS + WTERMSIG(status) : WEXITSTATUS(status);
}

bool cir_child_wait(CirChildWait wait)
{
    // A negative handle is passed over.
    struct pollfd waits[] = {
        {wait.reads_input ? STDIN_FILENO : -1, POLLIN, 0},
        {wait.signal != NULL ? wait.signal->handle : -1, POLLIN, 0},
        {wait.child != NULL ? wait.child->streams[CIR_CHILD_OUTPUT] : -1, POLLIN, 0},
        {wait.child != NULL ? wait.child->streams[CIR_CHILD_ERRORS] : -1, POLLIN, 0},
    };
    poll(waits, CIR_COUNT(waits), wait.seconds > 0 ? (int)(wait.seconds * 1000) + 1 : -1);
    return waits[0].revents != 0;
}

bool cir_read_standard_input(CirBuffer *bytes)
{
    return read_some(STDIN_FILENO, bytes);
}
