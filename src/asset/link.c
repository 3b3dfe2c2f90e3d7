#include "asset/link.h"

#include <string.h>

#include "asset/suspects.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/installation.h"
#include "platform/thread.h"

// A compiler that keeps dying with no file to blame is given up on.
enum {
    MOST_UNEXPLAINED_DEATHS = 5
};

struct CirLink {
    CirHeap *heap;
    CirArena arena;
    CirSetup setup;
    void (*serve)(void *context, CirPipe *pipe);
    void *serve_context;
    CirSignal signal;

    CirMutex mutex; // Guards these two.
    CirBuffer queued;
    bool is_stopped;

    // The rest belongs to the thread that receives.
    bool is_running;
    CirProcess process;
    CirThread server;
    CirPipe pipe;
    CirPipe server_pipe;
    CirBuffer outgoing;
    CirBuffer incoming;
    CirBuffer message;
    CirSuspects suspects;
    double started_at;
    uint32_t unexplained_death_count;
};

static bool keep_plugins(CirLink *link, const CirAssetsDesc *desc, CirError *error)
{
    CirText *plugins = CIR_ARENA_NEW(&link->arena, CirText, desc->plugin_count);
    if (plugins == NULL) {
        return cir_fail_memory(error);
    }

    for (uint32_t i = 0; i < desc->plugin_count; i++) {
        plugins[i] = cir_text_borrow(desc->plugins[i]);
    }
    CIR_SET_ITEMS(link->setup.plugins, plugins, desc->plugin_count);
    return true;
}

CirLink *cir_link_create(const CirAssetsDesc *desc, CirError *error)
{
    CirHeap *heap = desc->heap;
    CirLink *link = cir_heap_allocate(heap, sizeof *link);
    if (link == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    *link = (CirLink){.heap = heap,
                      .arena = {.heap = heap},
                      .setup = {.worker_count = desc->worker_count, .watches = !desc->no_reload},
                      .serve = desc->serve,
                      .serve_context = desc->context,
                      .queued = {.heap = heap},
                      .outgoing = {.heap = heap},
                      .incoming = {.heap = heap},
                      .message = {.heap = heap},
                      .suspects = {.heap = heap}};

    if (!cir_roots_open(&link->arena, desc, &link->setup.roots, error) ||
        !keep_plugins(link, desc, error) || !cir_signal_open(&link->signal, error)) {
        cir_arena_free(&link->arena);
        cir_heap_free(heap, link);
        return NULL;
    }
    cir_mutex_init(&link->mutex);
    return link;
}

static void serve_on_thread(void *context)
{
    CirLink *link = context;
    link->serve(link->serve_context, &link->server_pipe);
    cir_pipe_close(&link->server_pipe);
}

static bool start_process(CirLink *link, CirError *error)
{
    CirPath program;
    if (!cir_installed_path("cirrate-compile", &program, error)) {
        return false;
    }
    if (cir_file_info(program.text).kind == CIR_FILE_ABSENT) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(program.text),
                        "the content compiler is missing; build or install Cirrate again");
    }
    return cir_process_start(&link->process, program.text, CIR_SERVE_ARGUMENT, &link->server_pipe,
                             error);
}

static bool start_compiler(CirLink *link, CirError *error)
{
    cir_buffer_clear(&link->incoming);
    cir_buffer_clear(&link->outgoing);
    cir_mutex_lock(&link->mutex);
    cir_buffer_clear(&link->queued);
    cir_mutex_unlock(&link->mutex);

    CirMessage setup = {.kind = CIR_MESSAGE_SETUP, .setup = link->setup};
    if (!cir_suspects_list(&link->suspects, &link->arena, &setup.setup) ||
        !cir_message_write(&setup, &link->outgoing)) {
        return cir_fail_memory(error);
    }
    if (!cir_pipe_open(&link->pipe, &link->server_pipe, error)) {
        return false;
    }

    link->started_at = cir_clock_seconds();
    link->is_running = link->serve != NULL
                           ? cir_thread_start(&link->server, serve_on_thread, link, error)
                           : start_process(link, error);
    if (link->serve == NULL || !link->is_running) {
        cir_pipe_close(&link->server_pipe);
    }
    if (!link->is_running) {
        cir_pipe_close(&link->pipe);
    }
    return link->is_running;
}

static CirProcessEnd end_compiler(CirLink *link)
{
    link->is_running = false;
    cir_pipe_close(&link->pipe);

    if (link->serve != NULL) {
        cir_thread_join(&link->server);
        return (CirProcessEnd){"its thread ended"};
    }
    return cir_process_end(&link->process);
}

static bool replace_compiler(CirLink *link, CirError *error)
{
    const CirProcessEnd end = end_compiler(link);

    // A game may run for days, so only deaths in quick succession count against it.
    if (link->setup.watches && cir_clock_seconds() - link->started_at > 10) {
        link->unexplained_death_count = 0;
    }
    if (!cir_suspects_accuse(&link->suspects, &end) &&
        ++link->unexplained_death_count == MOST_UNEXPLAINED_DEATHS) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "cirrate-compile keeps stopping (%s); build or install Cirrate again",
                        end.cause);
    }
    return start_compiler(link, error);
}

bool cir_link_change_plugins(CirLink *link, const CirAssetsDesc *desc, CirError *error)
{
    if (link->is_running) {
        end_compiler(link);
    }
    link->is_stopped = false;
    link->unexplained_death_count = 0;
    return keep_plugins(link, desc, error);
}

void cir_link_destroy(CirLink *link)
{
    if (link == NULL) {
        return;
    }

    // Waiting for a process that watches files would add tens of milliseconds to every exit.
    if (link->is_running && link->serve == NULL && link->setup.watches) {
        cir_pipe_hang_up(&link->pipe);
        cir_pipe_close(&link->pipe);
        cir_process_abandon(&link->process);
    } else if (link->is_running) {
        end_compiler(link);
    }

    cir_suspects_free(&link->suspects);
    cir_buffer_free(&link->queued);
    cir_buffer_free(&link->outgoing);
    cir_buffer_free(&link->incoming);
    cir_buffer_free(&link->message);
    cir_signal_close(&link->signal);
    cir_mutex_free(&link->mutex);
    cir_arena_free(&link->arena);
    cir_heap_free(link->heap, link);
}

const CirRoots *cir_link_roots(const CirLink *link)
{
    return &link->setup.roots;
}

void cir_link_send(CirLink *link, const CirMessage *message)
{
    // A failure stays in the buffer, where the thread that receives finds it.
    cir_mutex_lock(&link->mutex);
    cir_message_write(message, &link->queued);
    cir_mutex_unlock(&link->mutex);
    cir_signal_raise(&link->signal);
}

void cir_link_stop(CirLink *link)
{
    cir_mutex_lock(&link->mutex);
    link->is_stopped = true;
    cir_mutex_unlock(&link->mutex);
    cir_signal_raise(&link->signal);
}

// False once the link has been stopped.
static bool take_queued(CirLink *link)
{
    cir_mutex_lock(&link->mutex);
    link->outgoing.failed |= link->queued.failed;
    cir_buffer_write(&link->outgoing, link->queued.bytes, link->queued.size);
    cir_buffer_clear(&link->queued);
    const bool is_stopped = link->is_stopped;
    cir_mutex_unlock(&link->mutex);
    return !is_stopped;
}

// Moves the first message out of the stream, if all of it has come.
static bool take_incoming(CirLink *link)
{
    CirBuffer *stream = &link->incoming;
    const CirMessageFrame *frame = (const CirMessageFrame *)stream->bytes;
    if (stream->size < sizeof *frame || stream->size - sizeof *frame < frame->size) {
        return false;
    }

    cir_buffer_clear(&link->message);
    cir_buffer_write(&link->message, frame + 1, frame->size);

    const size_t taken = sizeof *frame + frame->size;
    stream->size -= taken;
    memmove(stream->bytes, stream->bytes + taken, stream->size + 1);
    return true;
}

static bool open_message(CirLink *link, const CirMessage **message, CirError *error)
{
    if (link->message.failed) {
        return cir_fail_memory(error);
    }

    *message = cir_message_open(link->message.bytes, link->message.size);
    if (*message == NULL) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "cirrate-compile is of another version; build or install Cirrate again");
    }
    if ((*message)->kind == CIR_MESSAGE_REFUSED && (*message)->notes.count > 0) {
        *error = cir_note_to_error(CIR_ITEMS((*message)->notes));
        return false;
    }
    return cir_suspects_observe(&link->suspects, *message) || cir_fail_memory(error);
}

CirLinkEvent cir_link_receive(CirLink *link, const CirMessage **message, CirError *error)
{
    while (take_queued(link)) {
        if (link->outgoing.failed || link->incoming.failed) {
            (void)cir_fail_memory(error);
            return CIR_LINK_FAILED;
        }
        if (!link->is_running) {
            return start_compiler(link, error) ? CIR_LINK_STARTED : CIR_LINK_FAILED;
        }
        if (take_incoming(link)) {
            return open_message(link, message, error) ? CIR_LINK_MESSAGE : CIR_LINK_FAILED;
        }

        if (!cir_pipe_exchange(&link->pipe, &link->signal, &link->outgoing, &link->incoming) &&
            !link->incoming.failed) {
            return replace_compiler(link, error) ? CIR_LINK_STARTED : CIR_LINK_FAILED;
        }
    }
    return CIR_LINK_STOPPED;
}
