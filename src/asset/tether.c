#include "asset/tether.h"

#include <string.h>

#include "asset/message_stream.h"
#include "asset/suspects.h"
#include "asset/unpacker.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/installation.h"
#include "platform/thread.h"

// A compiler that keeps dying with no file to blame is given up on.
enum {
    MOST_UNEXPLAINED_DEATHS = 5
};

struct CirTether {
    CirHeap *heap;
    CirArena arena;
    CirSetup setup;
    void (*serve)(void *context, CirPipe *pipe);
    void *serve_context;
    CirUnpacker *unpacker; // For a packed game, in place of a compiler.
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

static bool keep_plugins(CirTether *tether, const CirAssetsDesc *desc, CirError *error)
{
    CirText *plugins = CIR_ARENA_NEW(&tether->arena, CirText, desc->plugin_count);
    if (plugins == NULL) {
        return cir_fail_memory(error);
    }

    for (uint32_t i = 0; i < desc->plugin_count; i++) {
        plugins[i] = cir_text_borrow(desc->plugins[i]);
    }
    CIR_SET_ITEMS(tether->setup.plugins, plugins, desc->plugin_count);
    return true;
}

static bool open_bundle(CirTether *tether, CirError *error)
{
    if (tether->setup.roots.bundle.span.count == 0) {
        return true;
    }
    tether->unpacker = cir_unpacker_create(tether->heap, &tether->setup.roots, error);
    return tether->unpacker != NULL;
}

CirTether *cir_tether_create(const CirAssetsDesc *desc, CirError *error)
{
    CirHeap *heap = desc->heap;
    CirTether *tether = cir_heap_allocate(heap, sizeof *tether);
    if (tether == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    *tether =
        (CirTether){.heap = heap,
                    .arena = {.heap = heap},
                    .setup = {.worker_count = desc->worker_count, .watches = !desc->no_reload},
                    .serve = desc->serve,
                    .serve_context = desc->context,
                    .queued = {.heap = heap},
                    .outgoing = {.heap = heap},
                    .incoming = {.heap = heap},
                    .message = {.heap = heap},
                    .suspects = {.heap = heap}};

    if (!cir_roots_open(&tether->arena, desc, &tether->setup.roots, error) ||
        !keep_plugins(tether, desc, error) || !open_bundle(tether, error) ||
        !cir_signal_open(&tether->signal, error)) {
        cir_unpacker_destroy(tether->unpacker);
        cir_arena_free(&tether->arena);
        cir_heap_free(heap, tether);
        return NULL;
    }
    cir_mutex_init(&tether->mutex);
    return tether;
}

static void serve_on_thread(void *context)
{
    CirTether *tether = context;
    tether->serve(tether->serve_context, &tether->server_pipe);
    cir_pipe_close(&tether->server_pipe);
}

bool cir_compiler_start(CirProcess *process, const CirPipe *pipe, CirError *error)
{
    CirPath program;
    if (!cir_installed_path("cirrate-compile", &program, error)) {
        return false;
    }
    if (cir_file_info(program.text).kind == CIR_FILE_ABSENT) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(program.text),
                        "the content compiler is missing; build or install Cirrate again");
    }
    return cir_process_start(process, program.text, CIR_SERVE_ARGUMENT, pipe, error);
}

static bool start_compiler(CirTether *tether, CirError *error)
{
    cir_buffer_clear(&tether->incoming);
    cir_buffer_clear(&tether->outgoing);
    cir_mutex_lock(&tether->mutex);
    cir_buffer_clear(&tether->queued);
    cir_mutex_unlock(&tether->mutex);

    CirMessage setup = {.kind = CIR_MESSAGE_SETUP, .setup = tether->setup};
    if (!cir_suspects_list(&tether->suspects, &tether->arena, &setup.setup) ||
        !cir_message_write(&setup, &tether->outgoing)) {
        return cir_fail_memory(error);
    }
    if (!cir_pipe_open(&tether->pipe, &tether->server_pipe, error)) {
        return false;
    }

    tether->started_at = cir_clock_seconds();
    tether->is_running = tether->serve != NULL
                             ? cir_thread_start(&tether->server, serve_on_thread, tether, error)
                             : cir_compiler_start(&tether->process, &tether->server_pipe, error);
    if (tether->serve == NULL || !tether->is_running) {
        cir_pipe_close(&tether->server_pipe);
    }
    if (!tether->is_running) {
        cir_pipe_close(&tether->pipe);
    }
    return tether->is_running;
}

static CirProcessEnd end_compiler(CirTether *tether)
{
    tether->is_running = false;
    if (tether->unpacker != NULL) {
        return (CirProcessEnd){""};
    }
    cir_pipe_close(&tether->pipe);

    if (tether->serve != NULL) {
        cir_thread_join(&tether->server);
        return (CirProcessEnd){"its thread ended"};
    }
    return cir_process_end(&tether->process);
}

static bool replace_compiler(CirTether *tether, CirError *error)
{
    const CirProcessEnd end = end_compiler(tether);

    // A game may run for days, so only deaths in quick succession count against it.
    if (tether->setup.watches && cir_clock_seconds() - tether->started_at > 10) {
        tether->unexplained_death_count = 0;
    }
    if (!cir_suspects_accuse(&tether->suspects, &end) &&
        ++tether->unexplained_death_count == MOST_UNEXPLAINED_DEATHS) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "cirrate-compile keeps stopping (%s); build or install Cirrate again",
                        end.cause);
    }
    return start_compiler(tether, error);
}

bool cir_tether_change_plugins(CirTether *tether, const CirAssetsDesc *desc, CirError *error)
{
    if (tether->is_running) {
        end_compiler(tether);
    }
    tether->is_stopped = false;
    tether->unexplained_death_count = 0;
    return keep_plugins(tether, desc, error);
}

void cir_tether_destroy(CirTether *tether)
{
    if (tether == NULL) {
        return;
    }

    // Waiting for a process that watches files would add tens of milliseconds to every exit.
    if (tether->is_running && tether->serve == NULL && tether->unpacker == NULL &&
        tether->setup.watches) {
        cir_pipe_hang_up(&tether->pipe);
        cir_pipe_close(&tether->pipe);
        cir_process_abandon(&tether->process);
    } else if (tether->is_running) {
        end_compiler(tether);
    }

    cir_unpacker_destroy(tether->unpacker);
    cir_suspects_free(&tether->suspects);
    cir_buffer_free(&tether->queued);
    cir_buffer_free(&tether->outgoing);
    cir_buffer_free(&tether->incoming);
    cir_buffer_free(&tether->message);
    cir_signal_close(&tether->signal);
    cir_mutex_free(&tether->mutex);
    cir_arena_free(&tether->arena);
    cir_heap_free(tether->heap, tether);
}

const CirRoots *cir_tether_roots(const CirTether *tether)
{
    return &tether->setup.roots;
}

void cir_tether_send(CirTether *tether, const CirMessage *message)
{
    // A failure stays in the buffer, where the thread that receives finds it.
    cir_mutex_lock(&tether->mutex);
    cir_message_write(message, &tether->queued);
    cir_mutex_unlock(&tether->mutex);
    cir_signal_raise(&tether->signal);
}

void cir_tether_stop(CirTether *tether)
{
    cir_mutex_lock(&tether->mutex);
    tether->is_stopped = true;
    cir_mutex_unlock(&tether->mutex);
    cir_signal_raise(&tether->signal);
}

// False once the tether has been stopped.
static bool take_queued(CirTether *tether)
{
    cir_mutex_lock(&tether->mutex);
    tether->outgoing.failed |= tether->queued.failed;
    cir_buffer_write(&tether->outgoing, tether->queued.bytes, tether->queued.size);
    cir_buffer_clear(&tether->queued);
    const bool is_stopped = tether->is_stopped;
    cir_mutex_unlock(&tether->mutex);
    return !is_stopped;
}

static bool open_message(CirTether *tether, const CirMessage **message, CirError *error)
{
    if (tether->message.failed) {
        return cir_fail_memory(error);
    }

    *message = cir_message_open(tether->message.bytes, tether->message.size);
    if (*message == NULL) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "cirrate-compile is of another version; build or install Cirrate again");
    }
    if ((*message)->kind == CIR_MESSAGE_REFUSED && (*message)->notes.count > 0) {
        *error = cir_note_to_error(CIR_ITEMS((*message)->notes));
        return false;
    }
    return cir_suspects_observe(&tether->suspects, *message) || cir_fail_memory(error);
}

static CirTetherEvent receive_from_bundle(CirTether *tether, const CirMessage **message,
                                          CirError *error)
{
    if (!tether->is_running) {
        tether->is_running = true;
        return CIR_TETHER_STARTED;
    }

    for (; take_queued(tether); cir_signal_clear(&tether->signal)) {
        *message = tether->outgoing.failed
                       ? NULL
                       : cir_unpacker_answer(tether->unpacker, &tether->outgoing);
        if (tether->outgoing.failed) {
            (void)cir_fail_memory(error);
            return CIR_TETHER_FAILED;
        }
        if (*message != NULL) {
            return CIR_TETHER_MESSAGE;
        }
        cir_signal_wait(&tether->signal);
    }
    return CIR_TETHER_STOPPED;
}

CirTetherEvent cir_tether_receive(CirTether *tether, const CirMessage **message, CirError *error)
{
    if (tether->unpacker != NULL) {
        return receive_from_bundle(tether, message, error);
    }

    while (take_queued(tether)) {
        if (tether->outgoing.failed || tether->incoming.failed) {
            (void)cir_fail_memory(error);
            return CIR_TETHER_FAILED;
        }
        if (!tether->is_running) {
            return start_compiler(tether, error) ? CIR_TETHER_STARTED : CIR_TETHER_FAILED;
        }
        if (cir_message_take(&tether->incoming, &tether->message)) {
            return open_message(tether, message, error) ? CIR_TETHER_MESSAGE : CIR_TETHER_FAILED;
        }

        if (!cir_pipe_exchange(&tether->pipe, &tether->signal, &tether->outgoing,
                               &tether->incoming) &&
            !tether->incoming.failed) {
            return replace_compiler(tether, error) ? CIR_TETHER_STARTED : CIR_TETHER_FAILED;
        }
    }
    return CIR_TETHER_STOPPED;
}
