// app/socket/extension.h: lets a server do more than a game's does, behind the same guards.
#pragma once

#include "app/socket/exchange.h"
#include "app/socket/guard.h"
#include "app/socket/server.h"
#include "base/path.h"
#include "platform/pipe.h"

// What a route may give, besides the status that it has responded with.
enum {
    CIR_NOT_ROUTED = -1,      // The server treats the request as a game's would.
    CIR_WEBSOCKET_ALLOWED = 0 // The handshake goes ahead.
};

typedef struct CirServerExtension {
    // Sees each request whose Host and Origin are right, on one of civetweb's threads. Checking
    // the token is up to it.
    int (*route)(void *context, const CirExchange *exchange);

    // Called on some thread after cir_server_stop, once nothing else will be. Not if the server
    // fails to start.
    void (*release)(void *context);
    void *context;

    CirSignal *arrival;       // Raised when there is a request to take. May be NULL.
    uint32_t listener_limit;  // Of WebSockets for calls. 0: as a game's.
    uint32_t websocket_count; // The most that the extension keeps open besides.
    bool has_page;            // The port file gives the `url`.
} CirServerExtension;

CirServer *cir_server_start_extended(const char *address, const CirServerExtension *extension,
                                     CirError *error);

// Each is called with the extension's context.
typedef struct CirWebSocketHandler {
    mg_websocket_ready_handler open;
    mg_websocket_data_handler receive;
    mg_websocket_close_handler close;
} CirWebSocketHandler;

// Takes the WebSockets at `path` and below it, once the route has allowed them.
void cir_server_add_websockets(CirServer *server, const char *path, CirWebSocketHandler handler);

// Threads: any, for these three.
const CirCivetweb *cir_server_web(const CirServer *server);
CirEndpoint cir_server_endpoint(const CirServer *server);

// The address of its page, with the token.
CirPath cir_server_url(const CirServer *server);
