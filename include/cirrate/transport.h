// cirrate/transport.h: what carries the packets of network play. The built-in one is UDP, by ENet.
//
//     static const CirModule steam_module = {
//         .name = "steam",
//         .transports = CIR_ALL(CirTransportType, &steam_transport),
//     };
//
// A transport only moves bytes. The engine does the handshake, encryption, timeouts and limits
// above it, and trusts nothing that it delivers. Times are in seconds, from any fixed moment.
//
// Threads: one at a time. No function but `open` and `close` may wait.
#pragma once

#include "cirrate/error.h"

// Names one connection. It is below CIR_TRANSPORT_MAX_PEERS, and may be given to another once this
// one has ended. A client's only peer is 0.
typedef uint32_t CirPeer;

enum {
    CIR_TRANSPORT_MAX_PEERS = 32,
    CIR_TRANSPORT_MAX_UNRELIABLE_BYTES = 1200,  // Of one packet in that lane.
    CIR_TRANSPORT_MAX_PACKET_BYTES = 66 * 1024, // Of one in the others.
};

typedef enum CirLane {
    CIR_LANE_UNRELIABLE, // May be lost, repeated or overtaken.
    CIR_LANE_RELIABLE,   // Once each, and in order.
    CIR_LANE_BULK,       // The same, in an order of its own, so that it holds up neither of those.
    CIR_LANE_COUNT,
} CirLane;

typedef struct CirTransportDesc {
    bool is_server;
    const char *address; // Where to listen, or whom to call, as the player typed it.
    void *context;       // For a transport that is opened from C. Otherwise NULL.
} CirTransportDesc;

typedef enum CirTransportEventKind {
    CIR_TRANSPORT_CONNECTED,
    CIR_TRANSPORT_PACKET,
    CIR_TRANSPORT_DISCONNECTED, // By the other end or by a fault. Also a call that has failed.
} CirTransportEventKind;

typedef struct CirTransportEvent {
    CirTransportEventKind kind;
    CirPeer peer;

    CirLane lane;         // Of a packet, which arrives whole.
    const uint8_t *bytes; // They must last until the next poll, even if the peer is disconnected.
    size_t size;
} CirTransportEvent;

typedef struct CirTransportStatus {
    uint64_t bytes_sent; // Since it was opened, with the headers of every layer below.
    uint64_t bytes_received;
    uint32_t port; // That a server listens on, if it has such a thing.
} CirTransportStatus;

// Each function takes `size` bytes of the transport's own, which start as zero and never move.
typedef struct CirTransportType {
    const char *name;
    size_t size;

    // Starts to listen or to call. After a failure, nothing else is called.
    bool (*open)(void *data, const CirTransportDesc *desc, CirError *error);

    // Disconnects every peer. It may take a moment to deliver what was sent.
    void (*close)(void *data);

    // Gives the next event, or false if there is none for now.
    bool (*poll)(void *data, double now, CirTransportEvent *event);

    // Copies a packet, and ignores one for a peer that is not connected. False ends the peer.
    bool (*send)(void *data, CirPeer peer, CirLane lane, const void *bytes, size_t size);

    // Ends a connection, after delivering what was sent reliably. It gives no more events.
    void (*disconnect)(void *data, CirPeer peer);

    // The rest may be NULL.

    // Puts all that was sent on its way.
    void (*flush)(void *data, double now);

    // The bytes of the bulk lane that the peer does not have yet. A server paces itself by this.
    size_t (*backlog)(const void *data, CirPeer peer);

    CirTransportStatus (*status)(const void *data);
} CirTransportType;
