// app/socket/client.h: calls a running game's functions from another process.
//
//     CirClient client;
//     if (cir_client_open(&client, heap, "port.json", &error)) {
//         const char *answer = cir_client_call(&client, "console.run", "help", &error);
//     }
//     cir_client_close(&client);
#pragma once

#include "app/socket/civetweb.h"
#include "app/socket/guard.h"
#include "base/arena.h"
#include "base/buffer.h"
#include "cirrate/node.h"

typedef struct CirClient {
    CirCivetweb web;
    CirArena arena; // Holds the latest reply.
    CirEndpoint endpoint;
    CirToken token;
    bool is_lost; // The latest call failed for want of a game to answer it.
} CirClient;

// Close the client whether or not this succeeds.
bool cir_client_open(CirClient *client, CirHeap *heap, const char *port_file, CirError *error);
void cir_client_close(CirClient *client);

// For a function that takes one text and gives one, which lasts until the next call. NULL if it
// fails.
const char *cir_client_call(CirClient *client, const char *method, const char *argument,
                            CirError *error);

// The two ends of such a call, for another transport.
void cir_client_write_request(CirBuffer *request, const char *method, const char *argument);
const char *cir_client_read_result(const CirNode *reply, CirError *error);
