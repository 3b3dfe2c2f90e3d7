// Checks every request, and serves POST /rpc. All of it runs on civetweb's threads.
#include "app/socket/server_state.h"

#include <string.h>

#include "app/socket/debugger_line.h"

enum {
    MAX_DISCARDED = 64 << 20 // Bytes of a request that is too big.
};

typedef struct Exchange {
    CirServer *server;
    const CirCivetweb *web;
    struct mg_connection *connection;
    const struct mg_request_info *request;
} Exchange;

static const char *header(const Exchange *exchange, const char *name)
{
    return exchange->web->mg_get_header(exchange->connection, name);
}

static bool header_is(const Exchange *exchange, const char *name, const char *value)
{
    const char *given = header(exchange, name);
    return given != NULL && exchange->web->mg_strcasecmp(given, value) == 0;
}

static void start_response(const Exchange *exchange, int status)
{
    const CirCivetweb *web = exchange->web;
    web->mg_printf(exchange->connection,
                   "HTTP/1.1 %d %s\r\nConnection: close\r\nCache-Control: no-store\r\n%s%s", status,
                   web->mg_get_response_code_text(exchange->connection, status),
                   status == 401 ? "WWW-Authenticate: Bearer\r\n" : "",
                   status == 405 ? "Allow: POST\r\n" : "");
}

static int respond(const Exchange *exchange, int status, const char *type, const char *body)
{
    start_response(exchange, status);
    exchange->web->mg_printf(exchange->connection,
                             "Content-Type: %s\r\nContent-Length: %zu\r\n\r\n", type, strlen(body));
    exchange->web->mg_write(exchange->connection, body, strlen(body));
    return status;
}

static int refuse(const Exchange *exchange, int status, const char *reason)
{
    return respond(exchange, status, "text/plain", reason);
}

static bool has_token(const Exchange *exchange, bool is_websocket)
{
    static const char scheme[] = "Bearer ";
    const CirToken *token = &exchange->server->token;

    const char *credentials = header(exchange, "Authorization");
    if (credentials != NULL) {
        return exchange->web->mg_strncasecmp(credentials, scheme, strlen(scheme)) == 0 &&
               cir_token_matches(token, credentials + strlen(scheme));
    }

    // A browser cannot add a header to a WebSocket.
    const char *query = exchange->request->query_string;
    CirToken offered;
    return is_websocket && query != NULL &&
           exchange->web->mg_get_var(query, strlen(query), "token", offered.text,
                                     sizeof offered.text) > 0 &&
           cir_token_matches(token, offered.text);
}

// Stops just past the limit. False if the client broke off.
static bool read_body(const Exchange *exchange, CirBuffer *body)
{
    if (header_is(exchange, "Expect", "100-continue")) {
        exchange->web->mg_printf(exchange->connection, "HTTP/1.1 100 Continue\r\n\r\n");
    }

    char bytes[4096];
    while (body->size <= CIR_SERVER_MAX_MESSAGE && !body->failed) {
        const int count = exchange->web->mg_read(exchange->connection, bytes, sizeof bytes);
        if (count <= 0) {
            return count == 0 && (long long)body->size >= exchange->request->content_length;
        }
        cir_buffer_write(body, bytes, (size_t)count);
    }
    return true;
}

// Most clients send all before they read, and closing on unread bytes would lose them the refusal.
static void discard_body(const Exchange *exchange)
{
    char bytes[4096];
    int count = 1;
    for (int total = 0; count > 0 && total < MAX_DISCARDED; total += count) {
        count = exchange->web->mg_read(exchange->connection, bytes, sizeof bytes);
    }
}

static int answer(const Exchange *exchange, CirRequest *request)
{
    if (!cir_server_ask(exchange->server, request)) {
        return refuse(exchange, 503, "the game has ended\n");
    }
    if (request->reply.failed) {
        return refuse(exchange, 500, "out of memory\n");
    }
    if (request->reply.size > 0) {
        return respond(exchange, 200, "application/json", cir_buffer_text(&request->reply));
    }

    start_response(exchange, 204);
    exchange->web->mg_printf(exchange->connection, "\r\n");
    return 204;
}

static void owe_replies(CirServer *server, int change)
{
    cir_mutex_lock(&server->mutex);
    server->replies_owed += (uint32_t)change;
    cir_condition_wake_all(&server->changed);
    cir_mutex_unlock(&server->mutex);
}

static int serve_rpc(const Exchange *exchange)
{
    CirServer *server = exchange->server;
    CirBuffer body = {.heap = &server->heap};
    CirRequest request = {.message = &body, .reply = {.heap = &server->heap}};

    const bool says_it_fits = exchange->request->content_length <= CIR_SERVER_MAX_MESSAGE;
    const bool is_whole = says_it_fits && read_body(exchange, &body);

    int status = 0;
    if (!says_it_fits || body.size > CIR_SERVER_MAX_MESSAGE) {
        status = refuse(exchange, 413, "a request may hold up to 4 MiB\n");
        discard_body(exchange);
    } else if (!is_whole) {
        status = refuse(exchange, 400, "the request was cut short, so none of it was run\n");
    } else if (body.failed) {
        status = refuse(exchange, 500, "out of memory\n");
    } else {
        owe_replies(server, 1);
        status = answer(exchange, &request);
        owe_replies(server, -1);
    }

    cir_buffer_free(&request.reply);
    cir_buffer_free(&body);
    return status;
}

static int route(const Exchange *exchange)
{
    const struct mg_request_info *request = exchange->request;
    const bool is_websocket =
        strcmp(request->request_method, "GET") == 0 && header_is(exchange, "Upgrade", "websocket");

    // A request may come before the server has learnt its own port.
    CirEndpoint own = {.port = request->server_port};
    memcpy(own.address, exchange->server->endpoint.address, sizeof own.address);

    if (!cir_host_is_own(header(exchange, "Host"), &own) ||
        !cir_origin_is_own(header(exchange, "Origin"), &own)) {
        return refuse(exchange, 403, "the Host, and any Origin, must be this socket's own\n");
    }
    if (!has_token(exchange, is_websocket)) {
        return refuse(exchange, 401, "send the port file's token: Authorization: Bearer TOKEN\n");
    }

    if (is_websocket && cir_request_is_for_debugger(request) &&
        cir_server_debugger(exchange->server) != 0) {
        return refuse(exchange, 409, "the game has a debugger already\n");
    }
    if (is_websocket) {
        const bool has_room =
            atomic_load(&exchange->server->listener_count) < CIR_SERVER_MAX_LISTENERS;
        return has_room ? 0 : refuse(exchange, 503, "too many WebSockets are open\n");
    }
    if (request->local_uri == NULL || strcmp(request->local_uri, "/rpc") != 0) {
        return refuse(exchange, 404, "there is only /rpc\n");
    }
    if (strcmp(request->request_method, "POST") != 0) {
        return refuse(exchange, 405, "use POST, or open a WebSocket\n");
    }
    return serve_rpc(exchange);
}

int cir_http_begin_request(struct mg_connection *connection)
{
    const struct mg_request_info *request = cir_civetweb_request_info(connection);
    CirServer *server = request->user_data;
    return route(&(Exchange){server, &server->web, connection, request});
}
