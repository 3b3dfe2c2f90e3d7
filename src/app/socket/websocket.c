// The two threads of a WebSocket: civetweb's, which reads, and ours, which writes.
#include "app/socket/server_state.h"

#include <png.h>
#include <string.h>

#include "app/socket/dial.h"

enum {
    MAX_BACKLOG = 8 << 20 // Bytes that may wait for a client that is not reading.
};

bool cir_listener_is_open(const CirSocketListener *listener)
{
    return listener->connection != NULL && listener->closing == 0;
}

bool cir_listener_is_behind(const CirSocketListener *listener)
{
    return listener->outgoing.size > MAX_BACKLOG;
}

void cir_listener_close(CirSocketListener *listener, uint16_t status)
{
    if (cir_listener_is_open(listener)) {
        listener->closing = status;
        cir_condition_wake_all(&listener->server->changed);
    }
}

void cir_listener_queue(CirSocketListener *listener, const CirBuffer *message)
{
    if (!cir_listener_is_open(listener)) {
        return;
    }

    if (!message->failed) {
        cir_buffer_write(&listener->outgoing, cir_buffer_text(message), message->size + 1);
    }
    if (message->failed || listener->outgoing.failed) {
        cir_listener_close(listener, CIR_CLOSE_INTERNAL_ERROR);
    }
    cir_condition_wake_all(&listener->server->changed);
}

static bool send_message(const CirSocketListener *listener, int opcode, const void *bytes,
                         size_t size)
{
    return listener->server->web.mg_websocket_write(listener->connection, opcode, bytes, size) > 0;
}

static void send_close(const CirServer *server, struct mg_connection *connection, uint16_t status)
{
    const uint8_t bytes[] = {(uint8_t)(status >> 8), (uint8_t)status};
    server->web.mg_websocket_write(connection, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE,
                                   (const char *)bytes, sizeof bytes);
}

static bool send_texts(const CirSocketListener *listener, const CirBuffer *texts)
{
    for (size_t at = 0; at < texts->size;) {
        const char *text = cir_buffer_text(texts) + at;
        const size_t length = strlen(text);
        if (!send_message(listener, MG_WEBSOCKET_OPCODE_TEXT, text, length)) {
            return false;
        }
        at += length + 1;
    }
    return true;
}

static bool send_frame(const CirSocketListener *listener, CirBuffer *scratch)
{
    if (listener->is_frame_raw) {
        return send_message(listener, MG_WEBSOCKET_OPCODE_BINARY, listener->pixels.bytes,
                            listener->pixels.size);
    }

    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = listener->width,
        .height = listener->height,
        .format = PNG_FORMAT_RGBA,
        .flags = PNG_IMAGE_FLAG_FAST,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = cir_buffer_extend(scratch, size);
    return bytes != NULL &&
           png_image_write_to_memory(&image, bytes, &size, 0, listener->pixels.bytes, 0, NULL) &&
           send_message(listener, MG_WEBSOCKET_OPCODE_BINARY, bytes, size);
}

// Sends what waits, letting go of the mutex meanwhile. `spare` is empty before and after.
static bool send_waiting(CirSocketListener *listener, CirBuffer *spare)
{
    CirServer *server = listener->server;
    const CirBuffer texts = listener->outgoing;
    const bool has_frame = listener->has_frame;
    listener->outgoing = *spare;
    *spare = texts;
    cir_condition_wake_all(&server->changed);

    cir_mutex_unlock(&server->mutex);
    bool is_sent = send_texts(listener, spare);
    cir_buffer_clear(spare);
    is_sent = is_sent && (!has_frame || send_frame(listener, spare));
    cir_buffer_clear(spare);
    cir_mutex_lock(&server->mutex);

    listener->has_frame = listener->has_frame && !has_frame;
    return is_sent;
}

static void run_writer(void *context)
{
    CirSocketListener *listener = context;
    CirServer *server = listener->server;
    CirBuffer spare = {.heap = &server->heap};

    cir_mutex_lock(&server->mutex);
    while (listener->closing == 0 || listener->outgoing.size > 0) {
        if (listener->outgoing.size == 0 && !listener->has_frame) {
            cir_condition_wait(&server->changed, &server->mutex);
        } else if (!send_waiting(listener, &spare)) {
            cir_listener_close(listener, CIR_CLOSE_INTERNAL_ERROR);
            break;
        }
    }
    const uint16_t status = listener->closing;
    cir_mutex_unlock(&server->mutex);

    send_close(server, listener->connection, status);
    cir_buffer_free(&spare);

    cir_mutex_lock(&server->mutex);
    listener->has_ended = true;
    cir_condition_wake_all(&server->changed);
    cir_mutex_unlock(&server->mutex);
}

static CirSocketListener *add_listener(CirServer *server, struct mg_connection *connection)
{
    for (uint32_t i = 0; i < server->listener_limit && !server->is_stopping; i++) {
        CirSocketListener *listener = &server->listeners[i];
        if (listener->connection != NULL) {
            continue;
        }

        const CirBuffer empty = {.heap = &server->heap};
        *listener = (CirSocketListener){server,
                                        connection,
                                        ++server->last_listener_number,
                                        .incoming = empty,
                                        .outgoing = empty,
                                        .pixels = empty};
        if (!cir_thread_start(&listener->writer, run_writer, listener, NULL)) {
            listener->connection = NULL;
            return NULL;
        }
        atomic_fetch_add(&server->listener_count, 1);
        return listener;
    }
    return NULL;
}

void cir_websocket_open(struct mg_connection *connection, void *context)
{
    CirServer *server = context;
    const bool is_debugger = cir_request_is_for_debugger(cir_civetweb_request_info(connection));

    cir_mutex_lock(&server->mutex);
    const bool is_taken = is_debugger && server->debugger != NULL;
    CirSocketListener *listener = is_taken ? NULL : add_listener(server, connection);
    if (listener != NULL && is_debugger) {
        cir_server_set_debugger(server, listener);
    }
    cir_mutex_unlock(&server->mutex);
    server->web.mg_set_user_connection_data(connection, listener);

    // Handshakes that overlap may all have been told that there was room.
    if (listener == NULL) {
        send_close(server, connection, CIR_CLOSE_TRY_LATER);
    }
}

static void close_with(CirSocketListener *listener, uint16_t status)
{
    cir_mutex_lock(&listener->server->mutex);
    cir_listener_close(listener, status);
    cir_mutex_unlock(&listener->server->mutex);
}

// A client that does not read its replies is not read from, so that they cannot pile up.
static bool wait_for_room(CirSocketListener *listener)
{
    CirServer *server = listener->server;

    cir_mutex_lock(&server->mutex);
    while (cir_listener_is_open(listener) && cir_listener_is_behind(listener)) {
        cir_condition_wait(&server->changed, &server->mutex);
    }
    const bool is_open = cir_listener_is_open(listener);
    cir_mutex_unlock(&server->mutex);
    return is_open;
}

static bool take_fragment(CirSocketListener *listener, const char *bytes, size_t size, bool is_last)
{
    CirBuffer *incoming = &listener->incoming;
    if (incoming->size + size > CIR_SERVER_MAX_MESSAGE) {
        close_with(listener, CIR_CLOSE_TOO_BIG);
        return false;
    }

    cir_buffer_write(incoming, bytes, size);
    if (incoming->failed) {
        close_with(listener, CIR_CLOSE_INTERNAL_ERROR);
        return false;
    }
    if (!is_last) {
        return true;
    }

    CirRequest request = {incoming, .reply = {.heap = incoming->heap}, .listener = listener,
                          .caller = listener->number};
    const bool is_answered = wait_for_room(listener) && cir_server_ask(listener->server, &request);
    cir_buffer_free(&request.reply);
    cir_buffer_clear(incoming);
    return is_answered;
}

// Gives 0 to close the connection.
int cir_websocket_receive(struct mg_connection *connection, int bits, char *bytes, size_t size,
                          void *context)
{
    const CirServer *server = context;
    CirSocketListener *listener = server->web.mg_get_user_connection_data(connection);
    if (listener == NULL) {
        return 0;
    }

    switch (bits & CIR_OPCODE_BITS) {
    case MG_WEBSOCKET_OPCODE_TEXT:
    case MG_WEBSOCKET_OPCODE_BINARY:
    case MG_WEBSOCKET_OPCODE_CONTINUATION:
        return take_fragment(listener, bytes, size, (bits & CIR_FINAL_BIT) != 0);
    case MG_WEBSOCKET_OPCODE_PING:
        return send_message(listener, MG_WEBSOCKET_OPCODE_PONG, bytes, size);
    case MG_WEBSOCKET_OPCODE_PONG:
        return 1;
    default:
        return 0;
    }
}

void cir_websocket_close(const struct mg_connection *connection, void *context)
{
    CirServer *server = context;
    CirSocketListener *listener = server->web.mg_get_user_connection_data(connection);
    if (listener == NULL) {
        return;
    }

    close_with(listener, CIR_CLOSE_NORMAL);
    cir_thread_join(&listener->writer);

    cir_mutex_lock(&server->mutex);
    if (listener->is_debugger) {
        cir_server_set_debugger(server, NULL);
    }
    cir_buffer_free(&listener->incoming);
    cir_buffer_free(&listener->outgoing);
    cir_buffer_free(&listener->pixels);
    listener->connection = NULL;
    atomic_fetch_sub(&server->listener_count, 1);
    cir_mutex_unlock(&server->mutex);
}
