// unit/net/lan.h: links on a network in memory, with a made-up clock and a log of what each hears.
#pragma once

#include "base/buffer.h"
#include "net/link/link.h"
#include "net/transport/memory.h"

enum {
    LAN_MAX_STATIONS = 12
};

#define LAN_STEP_SECONDS 0.01

typedef struct LanStation {
    CirLink *link; // NULL once it has left.
    bool is_frozen;

    uint32_t connected_count;
    uint32_t gone_count;
    CirPeer last_peer; // Of the last event.
    CirParting parting;
    char reason[CIR_LINK_REASON_BYTES];

    uint32_t message_counts[CIR_LANE_COUNT];
    CirBuffer heard[CIR_LANE_COUNT]; // The messages, end to end.
} LanStation;

typedef struct Lan Lan;

// Sees each packet that a station sends, and may change it. False loses it.
typedef bool LanTap(Lan *lan, bool is_from_server, CirLane lane, CirBuffer *packet);

struct Lan {
    CirMemoryNetwork network;
    CirHeap heap;
    double now;
    LanStation stations[LAN_MAX_STATIONS];
    uint32_t station_count;

    LanTap *tap;
    void *tap_context;
    CirBuffer packet;
};

void lan_open(Lan *lan);

// Checks that nothing has leaked.
void lan_close(Lan *lan);

// With no address, these use the network in memory. They let no time pass.
LanStation *lan_host(Lan *lan, CirLinkDesc desc);
LanStation *lan_call(Lan *lan, CirLinkDesc desc);

// Calls with no terms, and checks that the server lets it in.
LanStation *lan_connect(Lan *lan, const LanStation *server);

void lan_leave(LanStation *station);

// Has the newest station leave, and frees its place.
void lan_remove_last(Lan *lan);

// Polls and flushes one station, or all of them for a while.
void lan_serve(LanStation *station, double now);
void lan_run(Lan *lan, double seconds);

// Checks that a message from this client still reaches the server.
void lan_check_heard(Lan *lan, LanStation *client, LanStation *server);
