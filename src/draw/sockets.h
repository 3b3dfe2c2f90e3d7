// draw/sockets.h: the table of cirrate/sockets.h, which is here because it looks into models.
#pragma once

#include "cirrate/sockets.h"

extern const CirApi cir_socket_api;

// Holds the tree that entity.socket gives.
extern const CirSystem cir_socket_system;
