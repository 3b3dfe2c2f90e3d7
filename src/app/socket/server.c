// Starts and stops the server, and hands requests from civetweb's threads to the main one.
#include "app/socket/server_state.h"

#include <stdio.h>
#include <string.h>

#include "platform/clock.h"
#include "platform/files.h"
#include "platform/secret.h"

enum {
    GAME_LISTENER_LIMIT = 8
};

static const double PARTING_SECONDS = 0.5;

static void destroy(CirServer *server)
{
    cir_condition_free(&server->changed);
    cir_mutex_free(&server->mutex);

    CirHeap heap = server->heap;
    cir_heap_free(&heap, server);
}

// civetweb would print each client's mistakes, which the client has been told of already.
static int drop_message(const struct mg_connection *connection, const char *message)
{
    (void)connection;
    (void)message;
    return 1;
}

static bool start_listening(CirServer *server, const char *address, CirError *error)
{
    if (!cir_endpoint_set_address(&server->endpoint, address)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the socket needs one interface's IPv4 address, not \"%.200s\"", address);
    }

    char any_port[32];
    snprintf(any_port, sizeof any_port, "%s:0", server->endpoint.address);

    // A WebSocket keeps a thread for as long as it is open, and as many again serve HTTP.
    char thread_count[16];
    snprintf(thread_count, sizeof thread_count, "%u",
             2 * server->listener_limit + server->extension.websocket_count);

    // clang-format off
    const char *options[] = {
        "listening_ports", any_port,
        "num_threads", thread_count,
        "tcp_nodelay", "1",
        "request_timeout_ms", "10000",
        NULL,
    };
    // clang-format on
    const struct mg_callbacks callbacks = {
        .begin_request = cir_http_begin_request,
        .log_message = drop_message,
    };

    const CirCivetweb *web = &server->web;
    server->web_context = web->mg_start(&callbacks, server, options);
    if (server->web_context == NULL) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "the socket cannot listen on \"%s\"; is that an address of this machine?",
                        server->endpoint.address);
    }
    web->mg_set_websocket_handler(server->web_context, "**", NULL, cir_websocket_open,
                                  cir_websocket_receive, cir_websocket_close, server);

    struct mg_server_port port = {0};
    web->mg_get_server_ports(server->web_context, 1, &port);
    server->endpoint.port = port.port;
    return true;
}

CirServer *cir_server_start_extended(const char *address, const CirServerExtension *extension,
                                     CirError *error)
{
    CirHeap heap = {0};
    CirServer *server = cir_heap_allocate(&heap, sizeof *server);
    if (server == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    server->heap = heap;
    server->extension = *extension;
    server->listener_limit =
        extension->listener_limit != 0 ? extension->listener_limit : GAME_LISTENER_LIMIT;
    cir_mutex_init(&server->mutex);
    cir_condition_init(&server->changed);
    if (!cir_civetweb_load(&server->web, error) || !cir_token_make(&server->token, error) ||
        !start_listening(server, address, error)) {
        destroy(server);
        return NULL;
    }
    return server;
}

CirServer *cir_server_start(const char *address, CirError *error)
{
    return cir_server_start_extended(address, &(CirServerExtension){0}, error);
}

void cir_server_add_websockets(CirServer *server, const char *path, CirWebSocketHandler handler)
{
    server->web.mg_set_websocket_handler(server->web_context, path, NULL, handler.open,
                                         handler.receive, handler.close, server->extension.context);
}

const CirCivetweb *cir_server_web(const CirServer *server)
{
    return &server->web;
}

CirEndpoint cir_server_endpoint(const CirServer *server)
{
    return server->endpoint;
}

CirPath cir_server_url(const CirServer *server)
{
    return cir_path_format("http://%s:%d/?token=%s", server->endpoint.address,
                           server->endpoint.port, server->token.text);
}

bool cir_server_write_port_file(const CirServer *server, const char *path, CirError *error)
{
    const CirEndpoint *endpoint = &server->endpoint;
    char address[40] = "";
    if (strcmp(endpoint->address, CIR_DEFAULT_ADDRESS) != 0) {
        snprintf(address, sizeof address, ", \"address\": \"%s\"", endpoint->address);
    }

    const CirPath url = server->extension.has_page
                            ? cir_path_format(", \"url\": \"%s\"", cir_server_url(server).text)
                            : (CirPath){""};
    const CirPath json = cir_path_format("{\"port\": %d, \"token\": \"%s\"%s%s}\n", endpoint->port,
                                         server->token.text, address, url.text);
    return cir_secret_write_file(path, json.text, strlen(json.text), error);
}

void cir_server_remove_port_file(CirServer *server, const char *path)
{
    CirBuffer text = {.heap = &server->heap};
    if (cir_file_info(path).kind == CIR_FILE_REGULAR && cir_file_read(path, &text, NULL) &&
        strstr(cir_buffer_text(&text), server->token.text) != NULL) {
        cir_file_remove(path);
    }
    cir_buffer_free(&text);
}

static bool has_sent_everything(const CirServer *server)
{
    for (uint32_t i = 0; i < CIR_SERVER_MAX_LISTENERS; i++) {
        if (server->listeners[i].connection != NULL && !server->listeners[i].has_ended) {
            return false;
        }
    }
    return server->replies_owed == 0;
}

static void *finish_stopping(void *context)
{
    CirServer *server = context;
    server->web.mg_stop(server->web_context);
    if (server->extension.release != NULL) {
        server->extension.release(server->extension.context);
    }
    destroy(server);
    return NULL;
}

void cir_server_stop(CirServer *server)
{
    if (server == NULL) {
        return;
    }

    cir_mutex_lock(&server->mutex);
    server->is_stopping = true;
    server->first_waiting = NULL;
    server->debugger_request = NULL;
    for (uint32_t i = 0; i < CIR_SERVER_MAX_LISTENERS; i++) {
        cir_listener_close(&server->listeners[i], CIR_CLOSE_GOING_AWAY);
    }
    cir_condition_wake_all(&server->changed);

    const double deadline = cir_clock_seconds() + PARTING_SECONDS;
    while (!has_sent_everything(server) && cir_clock_seconds() < deadline) {
        cir_condition_wait_for(&server->changed, &server->mutex, deadline - cir_clock_seconds());
    }
    cir_mutex_unlock(&server->mutex);

    // mg_stop takes up to two seconds, which nobody should have to wait for.
    if (server->web.mg_start_thread(finish_stopping, server) != 0) {
        finish_stopping(server);
    }
}

bool cir_server_ask(CirServer *server, CirRequest *request)
{
    cir_mutex_lock(&server->mutex);
    if (!server->is_stopping && request->listener != NULL && request->listener->is_debugger) {
        cir_server_queue_for_debugger(server, request);
    } else if (!server->is_stopping) {
        CirRequest **link = &server->first_waiting;
        while (*link != NULL) {
            link = &(*link)->next;
        }
        *link = request;
        if (server->extension.arrival != NULL) {
            cir_signal_raise(server->extension.arrival);
        }
        cir_condition_wake_all(&server->changed);
    }

    while (!request->is_answered && !server->is_stopping) {
        cir_condition_wait(&server->changed, &server->mutex);
    }
    cir_mutex_unlock(&server->mutex);
    return request->is_answered;
}

static void wait_for_request(CirServer *server, double seconds)
{
    const double deadline = cir_clock_seconds() + seconds;
    while (server->first_waiting == NULL && cir_clock_seconds() < deadline) {
        cir_condition_wait_for(&server->changed, &server->mutex, deadline - cir_clock_seconds());
    }
}

void cir_server_wait(CirServer *server, double seconds)
{
    cir_mutex_lock(&server->mutex);
    wait_for_request(server, seconds);
    cir_mutex_unlock(&server->mutex);
}

CirRequest *cir_server_take(CirServer *server, double seconds)
{
    cir_mutex_lock(&server->mutex);
    wait_for_request(server, seconds);

    CirRequest *request = server->first_waiting;
    if (request != NULL) {
        server->first_waiting = request->next;
    }
    cir_mutex_unlock(&server->mutex);
    return request;
}

void cir_server_answer(CirServer *server, CirRequest *request)
{
    cir_mutex_lock(&server->mutex);

    // Queued here, so that it keeps its place among the log lines.
    if (request->listener != NULL && (request->reply.size > 0 || request->reply.failed)) {
        cir_listener_queue(request->listener, &request->reply);
    }
    if (request->listener != NULL && request->id != 0) {
        request->listener->last_request = request->id;
    }
    request->is_answered = true;
    cir_condition_wake_all(&server->changed);
    cir_mutex_unlock(&server->mutex);
}

bool cir_server_has_listeners(const CirServer *server)
{
    return atomic_load(&server->listener_count) > 0;
}

bool cir_server_is_connected(CirServer *server, uint64_t caller)
{
    bool is_connected = false;
    cir_mutex_lock(&server->mutex);
    for (uint32_t i = 0; i < CIR_SERVER_MAX_LISTENERS; i++) {
        const CirSocketListener *listener = &server->listeners[i];
        is_connected |= listener->number == caller && cir_listener_is_open(listener);
    }
    cir_mutex_unlock(&server->mutex);
    return is_connected;
}

void cir_server_tell_listeners(CirServer *server, const CirBuffer *message)
{
    cir_mutex_lock(&server->mutex);
    for (uint32_t i = 0; i < CIR_SERVER_MAX_LISTENERS; i++) {
        CirSocketListener *listener = &server->listeners[i];
        if (!message->failed && !listener->is_debugger && !cir_listener_is_behind(listener)) {
            cir_listener_queue(listener, message);
        }
    }
    cir_mutex_unlock(&server->mutex);
}
