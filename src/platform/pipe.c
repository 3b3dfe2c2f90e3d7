#define _GNU_SOURCE
#include "platform/pipe.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "platform/system_error.h"

enum {
    HANG_UP_MILLISECONDS = 50
};

bool cir_signal_open(CirSignal *signal, CirError *error)
{
    signal->handle = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return signal->handle >= 0 || cir_fail_with_errno(error, NULL, "make an event");
}

void cir_signal_close(CirSignal *signal)
{
    close(signal->handle);
}

void cir_signal_raise(CirSignal *signal)
{
    eventfd_write(signal->handle, 1);
}

void cir_signal_clear(CirSignal *signal)
{
    eventfd_t count;
    eventfd_read(signal->handle, &count);
}

// A socket pair, because a write to a closed one can be told not to raise SIGPIPE.
void cir_signal_wait(CirSignal *signal)
{
    struct pollfd wait = {signal->handle, POLLIN, 0};
    while (poll(&wait, 1, -1) < 0 && errno == EINTR) {
    }
}

bool cir_signal_wait_or_input(CirSignal *signal)
{
    struct pollfd waits[] = {{STDIN_FILENO, POLLIN, 0}, {signal->handle, POLLIN, 0}};
    while (poll(waits, CIR_COUNT(waits), -1) < 0 && errno == EINTR) {
    }
    return waits[0].revents != 0;
}

bool cir_pipe_open(CirPipe *ours, CirPipe *theirs, CirError *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return cir_fail_with_errno(error, NULL, "make a pipe");
    }

    ours->handle = ends[0];
    theirs->handle = ends[1];
    return true;
}

void cir_pipe_close(CirPipe *pipe)
{
    close(pipe->handle);
}

bool cir_pipe_read(CirPipe *pipe, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = recv(pipe->handle, (char *)bytes + done, size - done, 0);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += (size_t)CIR_MAX(count, 0);
    }
    return true;
}

bool cir_pipe_write(CirPipe *pipe, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count =
            send(pipe->handle, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        done += (size_t)CIR_MAX(count, 0);
    }
    return true;
}

bool cir_pipe_exchange(CirPipe *pipe, CirSignal *signal, CirBuffer *outgoing, CirBuffer *incoming)
{
    struct pollfd waits[] = {
        {.fd = pipe->handle, .events = outgoing->size > 0 ? POLLIN | POLLOUT : POLLIN},
        {.fd = signal->handle, .events = POLLIN},
    };
    poll(waits, CIR_COUNT(waits), -1);
    if (waits[1].revents != 0) {
        cir_signal_clear(signal);
    }

    // A failed write needs no handling: the read below finds the pipe closed.
    if ((waits[0].revents & POLLOUT) != 0) {
        const ssize_t sent =
            send(pipe->handle, outgoing->bytes, outgoing->size, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent > 0) {
            outgoing->size -= (size_t)sent;
            memmove(outgoing->bytes, outgoing->bytes + sent, outgoing->size + 1);
        }
    }

    uint8_t bytes[16384];
    const ssize_t count = recv(pipe->handle, bytes, sizeof bytes, MSG_DONTWAIT);
    if (count > 0) {
        cir_buffer_write(incoming, bytes, (size_t)count);
        return !incoming->failed;
    }
    return count < 0 && (errno == EAGAIN || errno == EINTR);
}

void cir_pipe_hang_up(CirPipe *pipe)
{
    shutdown(pipe->handle, SHUT_WR);

    struct pollfd wait = {.fd = pipe->handle, .events = POLLRDHUP};
    poll(&wait, 1, HANG_UP_MILLISECONDS);
}
