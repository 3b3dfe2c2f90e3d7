// Checks every request, and serves POST /rpc. All of it runs on civetweb's threads.
#include "app/socket/server_state.h"

#include <string.h>

#include "app/socket/debugger_line.h"

static int answer(const CirExchange *exchange, CirRequest *request)
{
    if (!cir_server_ask(exchange->server, request)) {
        return cir_exchange_refuse(exchange, 503, "the game has ended\n");
    }
    if (request->reply.failed) {
        return cir_exchange_refuse(exchange, 500, "out of memory\n");
    }
    if (request->reply.size > 0) {
        return cir_exchange_respond(
            exchange,
            (CirResponse){200, "application/json", request->reply.bytes, request->reply.size});
    }

    return cir_exchange_respond(exchange, (CirResponse){.status = 204});
}

static void owe_replies(CirServer *server, int change)
{
    cir_mutex_lock(&server->mutex);
    server->replies_owed += (uint32_t)change;
    cir_condition_wake_all(&server->changed);
    cir_mutex_unlock(&server->mutex);
}

static int serve_rpc(const CirExchange *exchange)
{
    CirServer *server = exchange->server;
    CirBuffer body = {.heap = &server->heap};
    CirRequest request = {.message = &body, .reply = {.heap = &server->heap}};

    const bool says_it_fits = exchange->request->content_length <= CIR_SERVER_MAX_MESSAGE;
    const bool is_whole =
        says_it_fits && cir_exchange_read_body(exchange, &body, CIR_SERVER_MAX_MESSAGE);

    int status = 0;
    if (!says_it_fits || body.size > CIR_SERVER_MAX_MESSAGE) {
        status = cir_exchange_refuse(exchange, 413, "a request may hold up to 4 MiB\n");
        cir_exchange_discard_body(exchange);
    } else if (!is_whole) {
        status = cir_exchange_refuse(exchange, 400,
                                     "the request was cut short, so none of it was run\n");
    } else if (body.failed) {
        status = cir_exchange_refuse(exchange, 500, "out of memory\n");
    } else {
        owe_replies(server, 1);
        status = answer(exchange, &request);
        owe_replies(server, -1);
    }

    cir_buffer_free(&request.reply);
    cir_buffer_free(&body);
    return status;
}

static int route(const CirExchange *exchange)
{
    const struct mg_request_info *request = exchange->request;
    const bool is_websocket = cir_exchange_is_websocket(exchange);

    // A request may come before the server has learnt its own port.
    CirEndpoint own = {.port = request->server_port};
    memcpy(own.address, exchange->server->endpoint.address, sizeof own.address);

    if (!cir_host_is_own(cir_exchange_header(exchange, "Host"), &own) ||
        !cir_origin_is_own(cir_exchange_header(exchange, "Origin"), &own)) {
        return cir_exchange_refuse(exchange, 403,
                                   "the Host, and any Origin, must be this socket's own\n");
    }

    const CirServerExtension *extension = &exchange->server->extension;
    const int status =
        extension->route == NULL ? CIR_NOT_ROUTED : extension->route(extension->context, exchange);
    if (status != CIR_NOT_ROUTED) {
        return status;
    }
    if (!cir_exchange_has_token(exchange, is_websocket)) {
        return cir_exchange_ask_for_token(exchange);
    }

    if (is_websocket && cir_request_is_for_debugger(request) &&
        cir_server_debugger(exchange->server) != 0) {
        return cir_exchange_refuse(exchange, 409, "the game has a debugger already\n");
    }
    if (is_websocket) {
        const bool has_room =
            atomic_load(&exchange->server->listener_count) < exchange->server->listener_limit;
        return has_room ? 0 : cir_exchange_refuse(exchange, 503, "too many WebSockets are open\n");
    }
    if (request->local_uri == NULL || strcmp(request->local_uri, "/rpc") != 0) {
        return cir_exchange_refuse(exchange, 404, "there is only /rpc\n");
    }
    if (strcmp(request->request_method, "POST") != 0) {
        return cir_exchange_refuse(exchange, 405, "use POST, or open a WebSocket\n");
    }
    return serve_rpc(exchange);
}

int cir_http_begin_request(struct mg_connection *connection)
{
    const struct mg_request_info *request = cir_civetweb_request_info(connection);
    CirServer *server = request->user_data;
    return route(&(CirExchange){server, &server->web, connection, request});
}
