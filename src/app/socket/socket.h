// app/socket/socket.h: the service that lets other programs drive the game. See docs/socket.md.
#pragma once

#include "cirrate/module.h"

extern const CirModule cir_socket_module;
