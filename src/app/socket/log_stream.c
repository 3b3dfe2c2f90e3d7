#include "app/socket/log_stream.h"

#include <stdio.h>
#include <string.h>

#include "app/socket/dial.h"
#include "app/socket/methods.h"

// The game sends each message in one piece. Gives 0 to close the connection.
static int receive(struct mg_connection *connection, int bits, char *bytes, size_t size, void *data)
{
    (void)connection;
    CirLogStream *stream = data;
    if ((bits & CIR_OPCODE_BITS) != MG_WEBSOCKET_OPCODE_TEXT) {
        return (bits & CIR_OPCODE_BITS) != MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE;
    }

    cir_mutex_lock(&stream->mutex);
    cir_buffer_write(&stream->incoming, bytes, size);
    cir_buffer_write(&stream->incoming, "", 1);
    const bool is_kept = !stream->incoming.failed;
    cir_mutex_unlock(&stream->mutex);

    cir_signal_raise(&stream->arrived);
    return is_kept;
}

static void note_closing(const struct mg_connection *connection, void *data)
{
    (void)connection;
    CirLogStream *stream = data;

    cir_mutex_lock(&stream->mutex);
    stream->is_closed = true;
    cir_mutex_unlock(&stream->mutex);
    cir_signal_raise(&stream->arrived);
}

static void release(CirLogStream *stream)
{
    cir_mutex_free(&stream->mutex);
    cir_signal_close(&stream->arrived);
    cir_buffer_free(&stream->incoming);
    cir_buffer_free(&stream->taken);
    cir_arena_free(&stream->arena);
}

bool cir_log_stream_open(CirLogStream *stream, CirClient *client, const char *path, CirError *error)
{
    CirHeap *heap = client->arena.heap;
    *stream = (CirLogStream){client, .arena = {.heap = heap}, .taken = {.heap = heap},
                             .incoming = {.heap = heap}};
    if (!cir_signal_open(&stream->arrived, error)) {
        return false;
    }
    cir_mutex_init(&stream->mutex);

    char target[128];
    char cause[256] = "";
    snprintf(target, sizeof target, "%s?token=%s", path, client->token.text);
    stream->connection = client->web.mg_connect_websocket_client(
        client->endpoint.address, client->endpoint.port, 0, cause, sizeof cause, target, NULL,
        receive, note_closing, stream);
    if (stream->connection == NULL) {
        release(stream);
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "the game gives no WebSocket (%s); close another console or tool", cause);
    }
    return true;
}

void cir_log_stream_close(CirLogStream *stream)
{
    cir_dial_close(&stream->client->web, stream->connection);
    release(stream);
}

static void take_incoming(CirLogStream *stream)
{
    cir_signal_clear(&stream->arrived);
    cir_buffer_clear(&stream->taken);
    stream->taken_at = 0;

    cir_mutex_lock(&stream->mutex);
    const CirBuffer empty = stream->taken;
    stream->taken = stream->incoming;
    stream->incoming = empty;
    stream->is_over = stream->is_closed && stream->taken.size == 0;
    cir_mutex_unlock(&stream->mutex);
}

const char *cir_log_stream_take_text(CirLogStream *stream)
{
    if (stream->taken_at >= stream->taken.size) {
        take_incoming(stream);
    }
    if (stream->taken.size == 0) {
        return NULL;
    }

    const char *text = cir_buffer_text(&stream->taken) + stream->taken_at;
    stream->taken_at += strlen(text) + 1;
    return text;
}

// NULL if none waits.
static const CirNode *take_message(CirLogStream *stream)
{
    const CirNode *message = NULL;
    const char *text = NULL;
    while (message == NULL && (text = cir_log_stream_take_text(stream)) != NULL) {
        cir_arena_reset(&stream->arena);
        message = cir_method_parse(&stream->arena, text, strlen(text), &(CirError){0});
    }
    return message;
}

// NULL for any other message. Of the notifications, only `log` has a `text`.
static const char *log_line_of(const CirNode *message)
{
    const CirNode *text = cir_node_find(cir_node_find(message, "params"), "text");
    return text != NULL && text->kind == CIR_NODE_STRING ? text->text : NULL;
}

const char *cir_log_stream_take(CirLogStream *stream)
{
    const char *line = NULL;
    for (const CirNode *message = NULL; line == NULL && (message = take_message(stream)) != NULL;) {
        line = log_line_of(message);
    }
    return line;
}

bool cir_log_stream_send(const CirLogStream *stream, const CirBuffer *message)
{
    return !message->failed && cir_dial_send(&stream->client->web, stream->connection,
                                             MG_WEBSOCKET_OPCODE_TEXT, message);
}

static bool send_call(const CirLogStream *stream, const char *method, const char *argument)
{
    CirBuffer request = {.heap = stream->arena.heap};
    cir_client_write_request(&request, method, argument);
    const bool is_sent = cir_log_stream_send(stream, &request);
    cir_buffer_free(&request);
    return is_sent;
}

const char *cir_log_stream_call(CirLogStream *stream, const char *method, const char *argument,
                                CirLogPrinter *print, CirError *error)
{
    const bool is_sent = send_call(stream, method, argument);
    while (is_sent && !stream->is_over) {
        const CirNode *message = take_message(stream);
        if (cir_node_find(message, "id") != NULL) {
            return cir_client_read_result(message, error);
        }

        if (log_line_of(message) != NULL) {
            print(log_line_of(message));
        } else if (message == NULL && !stream->is_over) {
            cir_signal_wait(&stream->arrived);
        }
    }

    stream->client->is_lost = true;
    cir_error_set(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "the game ended before it answered");
    return NULL;
}
