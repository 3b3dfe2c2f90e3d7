// app/socket/server_state.h: what a server is made of, for server.c, http.c and websocket.c.
#pragma once

#include <stdatomic.h>

#include "app/socket/civetweb.h"
#include "app/socket/extension.h"
#include "app/socket/guard.h"
#include "app/socket/server.h"
#include "platform/thread.h"

// One WebSocket. civetweb's thread reads it, and a thread of ours writes to it.
struct CirSocketListener {
    CirServer *server;
    struct mg_connection *connection; // NULL: this slot is free.
    uint64_t number;                  // Unlike its slot, it is never used again.
    CirThread writer;
    bool is_debugger;
    CirBuffer incoming; // The fragments so far of one message. Only the reader touches it.

    CirBuffer outgoing; // Messages, each ended by a zero byte.
    uint16_t closing;   // The status to close with, once `outgoing` has gone. 0: stay open.
    bool has_ended;     // The writer has sent all that it ever will.

    CirBuffer pixels; // While `has_frame`, these four are the writer's.
    uint32_t width;
    uint32_t height;
    bool is_frame_raw; // `pixels` is the whole message.
    bool has_frame;
    float frame_rate;
    double next_frame_time;

    // For raw frames: see frames.c.
    bool wants_raw;
    uint32_t settling_count;
    double settling_time;
    double last_request;
    uint64_t frame_serial;
    uint64_t shown_change;
    uint64_t shown_hash;
};

// It has a heap of its own, since it outlives its engine by the seconds that civetweb takes to
// stop.
struct CirServer {
    CirHeap heap;
    CirCivetweb web;
    struct mg_context *web_context;
    CirToken token;
    CirEndpoint endpoint;
    CirServerExtension extension;
    uint32_t listener_limit;
    atomic_uint listener_count;
    atomic_uint debugger_visit;       // See cir_server_debugger.
    atomic_bool has_debugger_request; // For a running script to look at, without the mutex.

    CirMutex mutex; // Guards all below. Nothing logs or touches the network while holding it.
    CirCondition changed;
    CirRequest *first_waiting;
    CirSocketListener *debugger;
    CirRequest *debugger_request; // Its reader waits for each answer, so there is one at most.
    uint32_t debugger_visits;
    uint64_t last_listener_number;
    uint32_t replies_owed; // HTTP requests that have been read, and whose reply is not yet sent.
    bool is_stopping;
    CirSocketListener listeners[CIR_SERVER_MAX_LISTENERS];
};

// Waits for the main thread's answer. False if the server stopped first.
bool cir_server_ask(CirServer *server, CirRequest *request);

// Whether a request is for the debugger's WebSocket.
bool cir_request_is_for_debugger(const struct mg_request_info *request);

// Each of these six expects the mutex to be held.
void cir_listener_queue(CirSocketListener *listener, const CirBuffer *message);
void cir_listener_close(CirSocketListener *listener, uint16_t status);
bool cir_listener_is_behind(const CirSocketListener *listener);
bool cir_listener_is_open(const CirSocketListener *listener);
void cir_server_set_debugger(CirServer *server, CirSocketListener *listener);
void cir_server_queue_for_debugger(CirServer *server, CirRequest *request);

enum {
    CIR_CLOSE_NORMAL = 1000,
    CIR_CLOSE_GOING_AWAY = 1001,
    CIR_CLOSE_TOO_BIG = 1009,
    CIR_CLOSE_INTERNAL_ERROR = 1011,
    CIR_CLOSE_TRY_LATER = 1013,
};

// civetweb's callbacks. The first sees every request, and lets only WebSockets go on to the rest,
// whose context is the server.
int cir_http_begin_request(struct mg_connection *connection);
void cir_websocket_open(struct mg_connection *connection, void *context);
int cir_websocket_receive(struct mg_connection *connection, int bits, char *bytes, size_t size,
                          void *context);
void cir_websocket_close(const struct mg_connection *connection, void *context);
