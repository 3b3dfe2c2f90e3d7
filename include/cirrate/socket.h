// cirrate/socket.h: what a game and its tools say to each other over a WebSocket, besides calls.
//
// CirEngineDesc's `port_file` opens the socket, and docs/socket.md describes it.
#pragma once

#include "cirrate/api.h"

// clang-format off
#define CIR_WEBSOCKET_API(API)                                                                     \
    API(socket, emit, EFFECT, VOID, "Sends an event to every open WebSocket, if there is any.",    \
        (TEXT, name, "What happened."),                                                            \
        (TREE, data, "Values that go with it.", .optional = true))                                 \
    API(socket, send_frames, LOCAL, VOID,                                                          \
        "Asks for pictures of the game, in binary messages. Only over a WebSocket.",               \
        (FLOAT, rate, "The most pictures a second. 0 stops them."),                                \
        (TEXT, format, "`png`, the default; or `raw`, sent only after a change.", .optional = true))
// clang-format on

CIR_WEBSOCKET_API(CIR_API_DECLARE)
