// The tether's thread for a compiler sends to the server, and one of civetweb's receives from it.
// When the connection breaks, the first returns. The tether takes that for a compiler's death, so
// it starts the thread again and asks afresh for all that is wanted.
#include "app/served/stand_in.h"

#include <stdatomic.h>

#include "app/served/fetch.h"
#include "app/socket/dial.h"
#include "asset/message_stream.h"
#include "asset/served.h"
#include "base/log.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "platform/wait.h"

// A game that needs something new waits meanwhile, so this cannot be for ever.
static const double PATIENCE_SECONDS = 60;
static const double RETRY_SECONDS = 0.25;

typedef struct StandIn {
    CirHeap *heap;
    const char *port_file;
} StandIn;

// One connection.
typedef struct Visit {
    const StandIn *stand_in;
    CirPipe *pipe;
    CirSignal signal;   // Ends a wait on the pipe.
    CirBuffer requests; // What the tether has written, and the server has not been sent.
    CirBuffer request;
    CirPath cache;

    CirClient server;
    struct mg_connection *connection;
    CirBuffer reply; // civetweb's thread's.
    atomic_bool is_closed;
} Visit;

static bool write_to_game(const Visit *visit, const CirMessage *message)
{
    CirBuffer bytes = {.heap = visit->stand_in->heap};
    const bool is_written =
        cir_message_write(message, &bytes) && cir_pipe_write(visit->pipe, bytes.bytes, bytes.size);
    cir_buffer_free(&bytes);
    return is_written;
}

// The tether then reports the error, and asks for nothing more.
static void refuse(const Visit *visit, const CirError *error)
{
    const CirNote note = {cir_text_borrow(error->path), cir_text_borrow(error->message),
                          .code = error->code};
    CirMessage message = {.kind = CIR_MESSAGE_REFUSED};
    CIR_SET_ITEMS(message.notes, &note, 1);
    write_to_game(visit, &message);
}

static bool pass_on(const Visit *visit, CirMessage *message)
{
    const char *name = cir_text(&message->text);
    const bool is_output =
        message->kind == CIR_MESSAGE_RESULT || message->kind == CIR_MESSAGE_DRAFT;
    if (!is_output || name[0] == '\0') {
        return write_to_game(visit, message);
    }
    if (!cir_is_blocks_name(name)) {
        return false;
    }

    const CirPath path =
        cir_served_fetch(&visit->server, visit->cache.text, name, message->is_forced);
    message->text = cir_text_borrow(path.text);
    return write_to_game(visit, message);
}

// The server sends each message in one piece. Gives 0 to close the connection.
static int receive(struct mg_connection *connection, int bits, char *bytes, size_t size, void *data)
{
    (void)connection;
    Visit *visit = data;
    if ((bits & CIR_OPCODE_BITS) != MG_WEBSOCKET_OPCODE_BINARY) {
        return (bits & CIR_OPCODE_BITS) != MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE;
    }

    CirArena arena = {.heap = visit->stand_in->heap};
    CirMessage message;
    const CirMessage *packed = cir_message_copy_in(bytes, size, &visit->reply);
    const bool is_passed =
        packed != NULL && cir_message_unpack(&arena, packed, &message) && pass_on(visit, &message);
    cir_arena_free(&arena);
    return is_passed;
}

static void note_closing(const struct mg_connection *connection, void *data)
{
    (void)connection;
    Visit *visit = data;
    visit->is_closed = true;
    cir_signal_raise(&visit->signal);
}

// Waits for the tether to write, or for the signal. False once the game has hung up.
static bool read_requests(Visit *visit)
{
    return cir_pipe_exchange(visit->pipe, &visit->signal, &(CirBuffer){0}, &visit->requests);
}

// Leaves it in `request`.
static bool await_setup(Visit *visit)
{
    while (!cir_message_take(&visit->requests, &visit->request)) {
        if (!read_requests(visit)) {
            return false;
        }
    }

    const CirMessage *setup = cir_message_open(visit->request.bytes, visit->request.size);
    if (setup != NULL) {
        visit->cache = cir_path_format("%s", cir_text(&setup->setup.roots.cache));
    }
    return setup != NULL;
}

// Close `server` whether or not this succeeds.
static bool find_server(const StandIn *stand_in, CirClient *server, CirError *error)
{
    if (cir_client_open(server, stand_in->heap, stand_in->port_file, error)) {
        return cir_served_greet(server, error);
    }

    // The client's own advice is about a game's port file.
    if (error->code == CIR_ERROR_VALUE) {
        cir_error_set(error, CIR_ERROR_VALUE, CIR_IN_FILE(stand_in->port_file),
                      "this is not a port file; copy the one that `cirrate file-server` wrote");
    }
    return false;
}

// The port file is read each time, since a server that is started again writes another.
static bool dial(Visit *visit, CirError *error)
{
    CirClient *server = &visit->server;
    cir_client_close(server);
    if (!find_server(visit->stand_in, server, error)) {
        return false;
    }

    char cause[256];
    const CirPath target =
        cir_path_format(CIR_SERVED_COMPILER_PATH "?token=%s", server->token.text);
    visit->connection = server->web.mg_connect_websocket_client(
        server->endpoint.address, server->endpoint.port, 0, cause, sizeof cause, target.text, NULL,
        receive, note_closing, visit);
    return visit->connection != NULL ||
           cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                    "the file server has no room for another game; end one");
}

// False once the game has hung up.
static bool pause_before_retry(Visit *visit)
{
    CirWait wait = {0};
    cir_wait_add(&wait, visit->pipe->handle);
    cir_wait_for_any(&wait, RETRY_SECONDS);
    cir_signal_raise(&visit->signal);
    return read_requests(visit);
}

static bool dial_patiently(Visit *visit)
{
    CirError error;
    if (dial(visit, &error)) {
        return true;
    }

    cir_log(CIR_LOG_WARNING, "the file server is lost; trying again for a minute");
    const double deadline = cir_clock_seconds() + PATIENCE_SECONDS;
    while (cir_clock_seconds() < deadline && !cir_interrupt_is_requested()) {
        if (!pause_before_retry(visit)) {
            return false;
        }
        if (dial(visit, &error)) {
            cir_log(CIR_LOG_INFO, "the file server is back");
            return true;
        }
    }

    refuse(visit, &error);
    return false;
}

static bool send_request(const Visit *visit)
{
    CirBuffer framed = {.heap = visit->stand_in->heap};
    cir_buffer_write(&framed, &(CirMessageFrame){visit->request.size}, sizeof(CirMessageFrame));
    cir_buffer_write(&framed, visit->request.bytes, visit->request.size);

    const bool is_sent =
        !visit->request.failed && !framed.failed &&
        cir_dial_send(&visit->server.web, visit->connection, MG_WEBSOCKET_OPCODE_BINARY, &framed);
    cir_buffer_free(&framed);
    return is_sent;
}

static void carry_requests(Visit *visit)
{
    while (send_request(visit)) {
        while (!cir_message_take(&visit->requests, &visit->request)) {
            if (visit->is_closed || !read_requests(visit)) {
                return;
            }
        }
    }
}

static void serve(void *context, CirPipe *pipe)
{
    const StandIn *stand_in = context;
    const CirBuffer empty = {.heap = stand_in->heap};
    Visit visit = {stand_in, pipe, .requests = empty, .request = empty, .reply = empty};

    CirError error;
    if (!cir_signal_open(&visit.signal, &error)) {
        refuse(&visit, &error);
        return;
    }

    if (await_setup(&visit) && dial_patiently(&visit)) {
        carry_requests(&visit);
        cir_dial_close(&visit.server.web, visit.connection);
    }

    cir_client_close(&visit.server);
    cir_buffer_free(&visit.requests);
    cir_buffer_free(&visit.request);
    cir_buffer_free(&visit.reply);
    cir_signal_close(&visit.signal);
}

bool cir_stand_in_describe(CirArena *arena, CirAssetsDesc *desc, CirError *error)
{
    if (!cir_project_is_served(desc->project)) {
        return true;
    }

    StandIn *stand_in = CIR_ARENA_NEW(arena, StandIn, 1);
    const char *port_file = cir_arena_copy_string(arena, desc->project);
    if (stand_in == NULL || port_file == NULL) {
        return cir_fail_memory(error);
    }
    *stand_in = (StandIn){desc->heap, port_file};
    desc->serve = serve;
    desc->context = stand_in;

    CirClient server;
    const bool is_there = find_server(stand_in, &server, error);
    cir_client_close(&server);
    return is_there;
}
