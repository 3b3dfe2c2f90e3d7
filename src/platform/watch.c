#define _GNU_SOURCE
#include "platform/watch.h"

#include <errno.h>
#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "platform/system_error.h"

enum {
    SAVED_EVENTS = IN_CLOSE_WRITE | IN_MOVED_TO | IN_ATTRIB,
    MOVING_EVENTS = IN_CREATE | IN_DELETE | IN_MOVED_FROM,
};

bool cir_watch_open(CirWatch *watch, CirError *error)
{
    watch->handle = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    if (watch->handle < 0 && errno == EMFILE) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "cannot watch files: raise the setting fs.inotify.max_user_instances");
    }
    return watch->handle >= 0 || cir_fail_with_errno(error, NULL, "watch files");
}

void cir_watch_close(CirWatch *watch)
{
    close(watch->handle);
}

bool cir_watch_add(CirWatch *watch, const char *path, uint32_t *folder, CirError *error)
{
    const uint32_t events = SAVED_EVENTS | MOVING_EVENTS | IN_MODIFY | IN_ONLYDIR | IN_EXCL_UNLINK;
    const int number = inotify_add_watch(watch->handle, path[0] == '\0' ? "." : path, events);
    if (number < 0 && errno == ENOSPC) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_IN_FILE(path),
                        "cannot watch the folder: raise the setting fs.inotify.max_user_watches");
    }

    *folder = (uint32_t)number;
    return number >= 0 || cir_fail_with_errno(error, path, "watch the folder");
}

static CirWatchEventKind kind_of(uint32_t mask)
{
    if ((mask & IN_Q_OVERFLOW) != 0) {
        return CIR_WATCH_LOST;
    }
    if ((mask & SAVED_EVENTS) != 0) {
        return CIR_WATCH_SAVED;
    }
    return (mask & IN_MODIFY) != 0 ? CIR_WATCH_WRITING : CIR_WATCH_MOVING;
}

void cir_watch_wait(CirWatch *watch, CirSignal *signal, double seconds,
                    void (*receive)(void *context, const CirWatchEvent *event), void *context)
{
    struct pollfd waits[] = {
        {.fd = watch->handle, .events = POLLIN},
        {.fd = signal->handle, .events = POLLIN},
    };
    poll(waits, CIR_COUNT(waits), seconds < 0 ? -1 : (int)(seconds * 1000) + 1);
    cir_signal_clear(signal);

    _Alignas(struct inotify_event) char events[16384];
    const ssize_t size = read(watch->handle, events, sizeof events);

    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const void *)(events + at);
        const char *name = event->len > 0 ? event->name : "";
        receive(context, &(CirWatchEvent){kind_of(event->mask), (uint32_t)event->wd, name});
        at += (ssize_t)(sizeof *event + event->len);
    }
}
