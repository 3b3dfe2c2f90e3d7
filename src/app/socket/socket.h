// app/socket/socket.h: the service that lets other programs drive the game. See docs/socket.md.
#pragma once

#include "cirrate/module.h"

// NULL unless the game has a socket.
struct CirServer *cir_socket_server(CirContext *context);

// Writes the port file now, rather than once the game has loaded. Only if there is a socket.
bool cir_socket_announce(CirContext *context, CirError *error);

extern const CirModule cir_socket_module;
