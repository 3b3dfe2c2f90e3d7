// app/socket/exchange.h: one HTTP request, and its response.
//
// Each function that responds gives the status. Threads: the one of civetweb's that has the
// request.
#pragma once

#include "app/socket/civetweb.h"
#include "base/buffer.h"

typedef struct CirExchange {
    struct CirServer *server;
    const CirCivetweb *web;
    struct mg_connection *connection;
    const struct mg_request_info *request;
} CirExchange;

typedef struct CirResponse {
    int status;
    const char *type; // NULL: there is no body.
    const void *bytes;
    size_t size;
    const char *headers; // More of them, each ended by CR LF. May be NULL.
} CirResponse;

// NULL if it was not sent.
const char *cir_exchange_header(const CirExchange *exchange, const char *name);

bool cir_exchange_is_websocket(const CirExchange *exchange);

// A browser cannot add a header to a WebSocket or an image, so those `may_be_in_query`.
bool cir_exchange_has_token(const CirExchange *exchange, bool may_be_in_query);

// Stops just past `limit` bytes. False if the client broke off.
bool cir_exchange_read_body(const CirExchange *exchange, CirBuffer *body, size_t limit);

// Most clients send all before they read, and closing on unread bytes would lose them a refusal.
void cir_exchange_discard_body(const CirExchange *exchange);

int cir_exchange_respond(const CirExchange *exchange, CirResponse response);
int cir_exchange_refuse(const CirExchange *exchange, int status, const char *reason);
int cir_exchange_ask_for_token(const CirExchange *exchange);
