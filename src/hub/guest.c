#include "hub/guest.h"

#include "asset/message_stream.h"
#include "asset/tether.h"
#include "base/text.h"
#include "platform/process.h"
#include "platform/thread.h"

struct CirGuest {
    CirHeap *heap;
    const CirCivetweb *web;
    struct mg_connection *connection;
    const CirSetup *setup;
    bool is_set_up;
    CirBuffer request;

    CirProcess compiler;
    CirPipe pipe;
    CirThread replier;
};

// A game has no use for a path on this machine, and asks for the file by its name.
static bool send_reply(const CirGuest *guest, const CirMessage *packed)
{
    CirArena arena = {.heap = guest->heap};
    CirBuffer bytes = {.heap = guest->heap};
    CirMessage reply;
    bool is_sent = cir_message_unpack(&arena, packed, &reply);
    if (is_sent && reply.kind == CIR_MESSAGE_RESULT) {
        reply.text = cir_text_borrow(cir_path_file_name(cir_text(&packed->text)));
    }

    is_sent = is_sent && cir_message_write(&reply, &bytes) &&
              guest->web->mg_websocket_write(guest->connection, MG_WEBSOCKET_OPCODE_BINARY,
                                             cir_buffer_text(&bytes), bytes.size) > 0;
    cir_buffer_free(&bytes);
    cir_arena_free(&arena);
    return is_sent;
}

static void carry_replies(void *context)
{
    CirGuest *guest = context;
    CirBuffer storage = {.heap = guest->heap};
    const CirMessage *reply = NULL;
    do {
        reply = cir_message_await(&guest->pipe, &storage);
    } while (reply != NULL && send_reply(guest, reply));

    // With nobody reading, the compiler would stall, and cir_guest_ask with it.
    cir_pipe_hang_up(&guest->pipe);
    guest->web->mg_websocket_write(guest->connection, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, "", 0);
    cir_buffer_free(&storage);
}

static bool start_compiler(CirGuest *guest, CirError *error)
{
    CirPipe theirs;
    if (!cir_pipe_open(&guest->pipe, &theirs, error)) {
        return false;
    }

    const bool is_started = cir_compiler_start(&guest->compiler, &theirs, error);
    cir_pipe_close(&theirs);
    if (is_started && cir_thread_start(&guest->replier, carry_replies, guest, error)) {
        return true;
    }

    if (is_started) {
        cir_process_end(&guest->compiler);
    }
    cir_pipe_close(&guest->pipe);
    return false;
}

CirGuest *cir_guest_create(CirHeap *heap, const CirCivetweb *web, struct mg_connection *connection,
                           const CirSetup *setup, CirError *error)
{
    CirGuest *guest = cir_heap_allocate(heap, sizeof *guest);
    if (guest == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    *guest = (CirGuest){heap, web, connection, setup, .request = {.heap = heap}};
    if (!start_compiler(guest, error)) {
        cir_heap_free(heap, guest);
        return NULL;
    }
    return guest;
}

void cir_guest_destroy(CirGuest *guest)
{
    cir_process_end(&guest->compiler);
    cir_thread_join(&guest->replier);
    cir_pipe_close(&guest->pipe);
    cir_buffer_free(&guest->request);
    cir_heap_free(guest->heap, guest);
}

// The game chooses no folder and no library. It only knows which files have killed a compiler.
static bool set_up(CirGuest *guest, const CirSetup *asked)
{
    CirArena arena = {.heap = guest->heap};
    CirSuspect *suspects = CIR_ARENA_NEW(&arena, CirSuspect, asked->suspects.count);
    if (suspects == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < asked->suspects.count; i++) {
        const CirSuspect *suspect = &CIR_ITEMS(asked->suspects)[i];
        suspects[i].unit = cir_text_borrow(cir_text(&suspect->unit));
        suspects[i].cause = cir_text_borrow(cir_text(&suspect->cause));
    }

    CirMessage message = {.kind = CIR_MESSAGE_SETUP, .setup = *guest->setup};
    CIR_SET_ITEMS(message.setup.suspects, suspects, asked->suspects.count);

    CirBuffer bytes = {.heap = guest->heap};
    guest->is_set_up = cir_message_write(&message, &bytes) &&
                       cir_pipe_write(&guest->pipe, bytes.bytes, bytes.size);
    cir_buffer_free(&bytes);
    cir_arena_free(&arena);
    return guest->is_set_up;
}

static bool is_for_games(CirMessageKind kind)
{
    switch (kind) {
    case CIR_MESSAGE_REQUEST:
    case CIR_MESSAGE_FORGET:
    case CIR_MESSAGE_REFRESH:
    case CIR_MESSAGE_LANGUAGES:
    case CIR_MESSAGE_OVERRIDE:
    case CIR_MESSAGE_CHECK:
    case CIR_MESSAGE_DESCRIBE:
        return true;
    default:
        return false;
    }
}

bool cir_guest_ask(CirGuest *guest, const void *bytes, size_t size)
{
    const CirMessage *message = cir_message_copy_in(bytes, size, &guest->request);
    if (message == NULL) {
        return false;
    }
    if (!guest->is_set_up) {
        return message->kind == CIR_MESSAGE_SETUP && set_up(guest, &message->setup);
    }
    return is_for_games((CirMessageKind)message->kind) && cir_pipe_write(&guest->pipe, bytes, size);
}
