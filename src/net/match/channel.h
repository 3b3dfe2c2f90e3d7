// net/match/channel.h: the steady exchange of packets between a server and one client.
//
// Each packet carries a flow's bytes, a report on the opposite flow, and stamps that time the way
// there and back. Times here are in ticks, from any start.
#pragma once

#include "base/heap.h"
#include "net/link/link.h"
#include "net/match/flow.h"

enum {
    CIR_CHANNEL_TICK_BYTES = 256 * 1024, // Of ticks that a client may be behind by.
    CIR_CHANNEL_INPUT_BYTES = 64 * 1024,
};

// Where the server is, which it puts in each of its packets. A client's is all zeros.
typedef struct CirPulse {
    bool is_running;
    double position;    // In ticks of the match.
    uint8_t late_count; // Of this client's records, modulo 256.
} CirPulse;

typedef struct CirChannel {
    CirLink *link;
    CirPeer peer;
    CirOutflow out;
    CirInflow in;

    double interval; // Between packets.
    double send_time;

    bool has_heard;
    uint32_t heard_stamp; // The newest of the other end's,
    double heard_time;    // and when it came.

    uint32_t sample_count;
    double round_trip;
    double jitter;
} CirChannel;

// What a packet has told, beside its bytes.
typedef struct CirArrival {
    bool is_newest; // If not, nothing else is filled.
    CirPulse pulse;

    bool has_echo;
    double echo_time; // When this end sent the packet that the other had last heard,
    double held;      // and how long the other had had it.
} CirArrival;

// False when memory runs out. Closing accepts that, and a channel of zeros.
bool cir_channel_open(CirChannel *channel, CirHeap *heap, size_t out_bytes, size_t in_bytes);
void cir_channel_close(CirChannel *channel, CirHeap *heap);

void cir_channel_connect(CirChannel *channel, CirLink *link, CirPeer peer, double tick_seconds);

// For when ticks have begun to pass `factor` times as fast.
void cir_channel_rescale(CirChannel *channel, double factor);

// Sends a packet if one is due, or a few if there is a lot to send.
void cir_channel_send(CirChannel *channel, const CirPulse *pulse, double time);

// False if the packet makes no sense.
bool cir_channel_receive(CirChannel *channel, const CirLinkEvent *message, double time,
                         CirArrival *arrival);
