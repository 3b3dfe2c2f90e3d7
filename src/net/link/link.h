// net/link/link.h: sealed messages between a server and the peers that it has let in.
//
//     CirLinkEvent event;
//     while (cir_link_poll(link, now, &event)) {
//         handle(&event);
//     }
//     cir_link_send(link, peer, CIR_LANE_RELIABLE, bytes, size);
//     cir_link_flush(link, now);
//
// A message arrives whole, unaltered and at most once. Times are the caller's, in seconds.
// Threads: one at a time.
#pragma once

#include "cirrate/error.h"

typedef struct CirLink CirLink;

// Below CIR_LINK_MAX_PEERS, and used again only after its CIR_LINK_GONE. A client's only peer is
// CIR_LINK_SERVER.
typedef uint32_t CirPeer;

enum {
    CIR_LINK_SERVER = 0,
    CIR_LINK_MAX_PEERS = 32, // More than can play, so that a full server can still say so.
    CIR_LINK_MAX_MESSAGE_BYTES = 1100,   // Fits one datagram.
    CIR_LINK_MAX_BULK_BYTES = 65 * 1024, // Only a server sends in bulk.
    CIR_LINK_REASON_BYTES = 256,
};

typedef enum CirLane {
    CIR_LANE_UNRELIABLE, // May be lost, or overtaken.
    CIR_LANE_RELIABLE,   // In order.
    CIR_LANE_BULK,       // In an order of its own, so that it holds up neither of the others.
} CirLane;

typedef enum CirLinkEventKind {
    CIR_LINK_CONNECTED, // The handshake is done. A server never hears of a peer that failed it.
    CIR_LINK_MESSAGE,
    CIR_LINK_GONE, // The last of a peer. A client gets it too if it was never let in.
} CirLinkEventKind;

typedef enum CirParting {
    CIR_PARTING_LOST,    // Fell silent, could not be reached, or broke the rules.
    CIR_PARTING_LEFT,    // Closed its link.
    CIR_PARTING_REFUSED, // Failed the handshake, or was sent away by cir_link_drop.
} CirParting;

// What it points to lasts until the next poll.
typedef struct CirLinkEvent {
    CirLinkEventKind kind;
    CirPeer peer;

    CirLane lane; // Of a message.
    const uint8_t *bytes;
    size_t size;

    CirParting parting; // Of a peer that is gone.
    const char *reason; // For a player to read. Never NULL there.
} CirLinkEvent;

// Totals since the link was made, with the headers of every layer below.
typedef struct CirLinkTraffic {
    uint64_t bytes_sent;
    uint64_t bytes_received;
} CirLinkTraffic;

// False once there is nothing more for now.
bool cir_link_poll(CirLink *link, double now, CirLinkEvent *event);

// Copies the message. One for a peer that is gone is ignored, and a failure loses the peer.
void cir_link_send(CirLink *link, CirPeer peer, CirLane lane, const void *bytes, size_t size);

// Puts all that was sent on its way.
void cir_link_flush(CirLink *link, double now);

// The bytes sent in bulk that the peer does not have yet.
size_t cir_link_backlog(const CirLink *link, CirPeer peer);

// Sends a peer away, and tells it why. No more events come from it, not even CIR_LINK_GONE.
void cir_link_drop(CirLink *link, CirPeer peer, const char *reason);

CirLinkTraffic cir_link_traffic(const CirLink *link);

// Bytes that no peer can guess.
void cir_link_random(CirLink *link, void *bytes, size_t size);
