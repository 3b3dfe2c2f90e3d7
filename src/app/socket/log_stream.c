#include "app/socket/log_stream.h"

#include <stdio.h>
#include <string.h>

#include "app/socket/methods.h"

enum {
    OPCODE_BITS = 0x0F,
    FINAL_BIT = 0x80,
    MASKED_BIT = 0x80,
    MASK_BYTES = 4,
};

// The game sends each message in one piece. Gives 0 to close the connection.
static int receive(struct mg_connection *connection, int bits, char *bytes, size_t size, void *data)
{
    (void)connection;
    CirLogStream *stream = data;
    if ((bits & OPCODE_BITS) != MG_WEBSOCKET_OPCODE_TEXT) {
        return (bits & OPCODE_BITS) != MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE;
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
    // The game's reply ends civetweb's thread, which would otherwise take seconds to notice.
    const CirCivetweb *web = &stream->client->web;
    web->mg_websocket_client_write(stream->connection, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, "", 0);
    web->mg_close_connection(stream->connection);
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

// RFC 6455, 5.2. The mask is zero: it guards proxies against web pages, and here is neither.
static void write_frame_header(CirBuffer *frame, uint64_t size)
{
    const int length_bytes = size < 126 ? 0 : size <= UINT16_MAX ? 2 : 8;
    const uint8_t length_code = length_bytes == 0 ? (uint8_t)size : length_bytes == 2 ? 126 : 127;
    const uint8_t start[] = {FINAL_BIT | MG_WEBSOCKET_OPCODE_TEXT, MASKED_BIT | length_code};

    cir_buffer_write(frame, start, sizeof start);
    for (int i = length_bytes - 1; i >= 0; i--) {
        cir_buffer_write(frame, &(uint8_t){(uint8_t)(size >> (8 * i))}, 1);
    }
    cir_buffer_extend(frame, MASK_BYTES);
}

// civetweb would write the header apart, and TCP would then hold the rest back for 40 ms.
bool cir_log_stream_send(const CirLogStream *stream, const CirBuffer *message)
{
    CirBuffer frame = {.heap = stream->arena.heap};
    write_frame_header(&frame, message->size);
    cir_buffer_write(&frame, cir_buffer_text(message), message->size);

    const bool is_sent = !message->failed && !frame.failed &&
                         stream->client->web.mg_write(stream->connection, frame.bytes,
                                                      frame.size) == (int)frame.size;
    cir_buffer_free(&frame);
    return is_sent;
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
