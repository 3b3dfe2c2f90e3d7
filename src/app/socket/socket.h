// app/socket/socket.h: the service that lets other programs drive the game. See docs/socket.md.
#pragma once

#include "cirrate/module.h"

// NULL unless the game has a socket.
struct CirServer *cir_socket_server(CirContext *context);

// The number of the WebSocket whose request is being run, which no other ever has; or else 0.
uint64_t cir_socket_caller(CirContext *context);

// Whether the WebSocket of that number is still open.
bool cir_socket_is_connected(CirContext *context, uint64_t caller);

// Writes the port file now, rather than once the game has loaded. Only if there is a socket.
bool cir_socket_announce(CirContext *context, CirError *error);

extern const CirModule cir_socket_module;
