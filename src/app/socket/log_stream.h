// app/socket/log_stream.h: follows a running game's log from another process, over a WebSocket.
//
// Calls go the same way, so that an answer comes after the lines that its call logged.
#pragma once

#include "app/socket/client.h"
#include "platform/pipe.h"
#include "platform/thread.h"

typedef void CirLogPrinter(const char *line);

// Must stay at its address until it is closed.
typedef struct CirLogStream {
    CirClient *client;
    struct mg_connection *connection;
    CirSignal arrived; // Raised when there is something to print, or the game has gone.
    CirArena arena;    // Holds the latest message.
    CirBuffer taken;   // Messages, each ended by a zero byte.
    size_t taken_at;   // Where the next of them starts.
    bool is_over;      // The game has gone, and all that it sent has been taken.

    CirMutex mutex; // Guards these two, which civetweb's thread writes.
    CirBuffer incoming;
    bool is_closed;
} CirLogStream;

// `path` is "/rpc", or the debugger's. Close it only if this succeeds.
bool cir_log_stream_open(CirLogStream *stream, CirClient *client, const char *path,
                         CirError *error);
void cir_log_stream_close(CirLogStream *stream);

// The next message that has arrived, or NULL. It lasts until the stream is next used.
const char *cir_log_stream_take_text(CirLogStream *stream);

// False if the game has gone.
bool cir_log_stream_send(const CirLogStream *stream, const CirBuffer *message);

// The next line that has arrived, or NULL. It lasts until the stream is next used. Does not wait.
const char *cir_log_stream_take(CirLogStream *stream);

// As cir_client_call. Lines that arrive before the answer go to `print`.
const char *cir_log_stream_call(CirLogStream *stream, const char *method, const char *argument,
                                CirLogPrinter *print, CirError *error);
