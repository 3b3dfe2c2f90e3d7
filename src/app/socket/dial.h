// app/socket/dial.h: the client's end of a WebSocket, which civetweb has connected.
#pragma once

#include "app/socket/civetweb.h"
#include "base/buffer.h"

// Of a frame's first byte.
enum {
    CIR_OPCODE_BITS = 0x0F,
    CIR_FINAL_BIT = 0x80,
};

// Sends one whole message. False if the other end has gone. Threads: any.
bool cir_dial_send(const CirCivetweb *web, struct mg_connection *connection, int opcode,
                   const CirBuffer *message);

// Asks the other end to close, which ends civetweb's thread as if that had gone. Threads: any.
void cir_dial_hang_up(const CirCivetweb *web, struct mg_connection *connection);

// Hangs up, waits for civetweb's thread, and frees the connection.
void cir_dial_close(const CirCivetweb *web, struct mg_connection *connection);
