#include "app/socket/exchange.h"

#include <string.h>

#include "app/socket/server_state.h"

enum {
    MAX_DISCARDED = 64 << 20 // Bytes of a request that is too big.
};

const char *cir_exchange_header(const CirExchange *exchange, const char *name)
{
    return exchange->web->mg_get_header(exchange->connection, name);
}

static bool header_is(const CirExchange *exchange, const char *name, const char *value)
{
    const char *given = cir_exchange_header(exchange, name);
    return given != NULL && exchange->web->mg_strcasecmp(given, value) == 0;
}

bool cir_exchange_is_websocket(const CirExchange *exchange)
{
    return strcmp(exchange->request->request_method, "GET") == 0 &&
           header_is(exchange, "Upgrade", "websocket");
}

bool cir_exchange_has_token(const CirExchange *exchange, bool may_be_in_query)
{
    static const char scheme[] = "Bearer ";
    const CirToken *token = &exchange->server->token;

    const char *credentials = cir_exchange_header(exchange, "Authorization");
    if (credentials != NULL) {
        return exchange->web->mg_strncasecmp(credentials, scheme, strlen(scheme)) == 0 &&
               cir_token_matches(token, credentials + strlen(scheme));
    }

    const char *query = exchange->request->query_string;
    CirToken offered;
    return may_be_in_query && query != NULL &&
           exchange->web->mg_get_var(query, strlen(query), "token", offered.text,
                                     sizeof offered.text) > 0 &&
           cir_token_matches(token, offered.text);
}

bool cir_exchange_read_body(const CirExchange *exchange, CirBuffer *body, size_t limit)
{
    if (header_is(exchange, "Expect", "100-continue")) {
        exchange->web->mg_printf(exchange->connection, "HTTP/1.1 100 Continue\r\n\r\n");
    }

    char bytes[4096];
    while (body->size <= limit && !body->failed) {
        const int count = exchange->web->mg_read(exchange->connection, bytes, sizeof bytes);
        if (count <= 0) {
            return count == 0 && (long long)body->size >= exchange->request->content_length;
        }
        cir_buffer_write(body, bytes, (size_t)count);
    }
    return true;
}

void cir_exchange_discard_body(const CirExchange *exchange)
{
    char bytes[4096];
    int count = 1;
    for (int total = 0; count > 0 && total < MAX_DISCARDED; total += count) {
        count = exchange->web->mg_read(exchange->connection, bytes, sizeof bytes);
    }
}

int cir_exchange_respond(const CirExchange *exchange, CirResponse response)
{
    const CirCivetweb *web = exchange->web;
    const int status = response.status;
    web->mg_printf(exchange->connection,
                   "HTTP/1.1 %d %s\r\nConnection: close\r\nCache-Control: no-store\r\n%s", status,
                   web->mg_get_response_code_text(exchange->connection, status),
                   response.headers == NULL ? "" : response.headers);

    if (response.type == NULL) {
        web->mg_printf(exchange->connection, "\r\n");
    } else {
        web->mg_printf(exchange->connection, "Content-Type: %s\r\nContent-Length: %zu\r\n\r\n",
                       response.type, response.size);
        web->mg_write(exchange->connection, response.size == 0 ? "" : response.bytes,
                      response.size);
    }
    return status;
}

int cir_exchange_refuse(const CirExchange *exchange, int status, const char *reason)
{
    CirResponse response = {status, "text/plain; charset=utf-8", reason, strlen(reason)};
    if (status == 401) {
        response.headers = "WWW-Authenticate: Bearer\r\n";
    } else if (status == 405) {
        response.headers = "Allow: POST\r\n";
    }
    return cir_exchange_respond(exchange, response);
}

int cir_exchange_ask_for_token(const CirExchange *exchange)
{
    return cir_exchange_refuse(exchange, 401,
                               "send the port file's token: Authorization: Bearer TOKEN\n");
}
