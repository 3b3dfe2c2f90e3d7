// app/socket/debugger_line.h: the one WebSocket that a debugger may have, behind the same guards as
// the rest. Its messages have a queue of their own, since they are taken in the middle of a tick.
//
// Threads: any, but only the main one takes messages. Answer each with cir_server_answer.
#pragma once

#include "app/socket/server.h"

#define CIR_DEBUGGER_PATH "/debug"

// A number that differs for each debugger that connects. 0: there is none now.
uint32_t cir_server_debugger(const CirServer *server);

// Takes no lock.
bool cir_server_has_debugger_request(const CirServer *server);

// The next message from that debugger, waiting up to `seconds` or until it leaves; or NULL.
CirRequest *cir_server_take_from_debugger(CirServer *server, uint32_t debugger, double seconds);

// Does nothing if it has left. One that `may_be_dropped` is, while the debugger is far behind.
void cir_server_send_to_debugger(CirServer *server, uint32_t debugger, const CirBuffer *message,
                                 bool may_be_dropped);
