// app/socket/server.h: carries messages between other programs and the main thread, over HTTP and
// WebSockets. It checks who is asking, and knows nothing of what they ask.
//
//     for (CirRequest *request; (request = cir_server_take(server, 0)) != NULL;) {
//         cir_buffer_write_text(&request->reply, "...");
//         cir_server_answer(server, request);
//     }
//
// Nothing here waits for the network, so a client that stalls never holds up the game.
// Threads: the main one, except where a function says otherwise.
#pragma once

#include "base/buffer.h"
#include "cirrate/engine.h"

enum {
    CIR_SERVER_MAX_MESSAGE = 4 << 20, // In bytes, of a request.
    CIR_SERVER_MAX_LISTENERS = 32,    // WebSockets. A game takes fewer.
};

typedef struct CirServer CirServer;
typedef struct CirSocketListener CirSocketListener;

typedef struct CirRequest {
    const CirBuffer *message;
    CirBuffer reply;             // Left empty if there is nothing to say.
    CirSocketListener *listener; // The WebSocket that it came over, or NULL.
    uint64_t caller;             // The number of that WebSocket, counted from 1; or 0.
    double id;                   // Of its last call, if that is a number: for frames to name.

    // The server's own.
    bool is_answered;
    struct CirRequest *next;
} CirRequest;

// Listens on a free port of an IPv4 address, or of 127.0.0.1 for NULL. Requests wait until they
// are taken.
CirServer *cir_server_start(const char *address, CirError *error);

// Gives what has been answered a moment to leave. Accepts NULL.
void cir_server_stop(CirServer *server);

// Writes where it listens and the token, for this user's eyes only.
bool cir_server_write_port_file(const CirServer *server, const char *path, CirError *error);

// Leaves a file that another game has written since.
void cir_server_remove_port_file(CirServer *server, const char *path);

// The oldest request, waiting up to `seconds` for one; or NULL. Answer each one that is taken.
CirRequest *cir_server_take(CirServer *server, double seconds);
void cir_server_answer(CirServer *server, CirRequest *request);

// Sleeps until there is a request, or for this long.
void cir_server_wait(CirServer *server, double seconds);

// Sends a message to every WebSocket, except those that have fallen far behind. Threads: any.
void cir_server_tell_listeners(CirServer *server, const CirBuffer *message);

// Threads: any.
bool cir_server_has_listeners(const CirServer *server);

// Whether the WebSocket that a request named as its `caller` is still open.
bool cir_server_is_connected(CirServer *server, uint64_t caller);

// Asks for up to `rate` pictures a second on one WebSocket. 0 stops them. Raw ones are sent only
// after a change. The others are PNGs, which another thread encodes.
void cir_server_set_frames(CirServer *server, CirSocketListener *listener, float rate,
                           bool are_raw);

// True if some WebSocket is due a picture and has been sent its last one. `change` counts whatever
// may have changed the picture.
bool cir_server_wants_frame(CirServer *server, uint64_t change, double now);

typedef struct CirSentFrame {
    CirPicture picture;
    uint64_t change;
    uint64_t tick;
    const char *camera; // As JSON.
    double drawn_time;  // When it was finished.
} CirSentFrame;

// Copies the picture for each of those. `now` is what cir_server_wants_frame was given.
void cir_server_send_frame(CirServer *server, const CirSentFrame *frame, double now);
