// net/link/link.h: sealed messages between a server and the peers that it has let in.
//
//     CirLink *link = cir_link_create(heap, &(CirLinkDesc){.address = "localhost:7777"}, &error);
//
//     CirLinkEvent event;
//     while (cir_link_poll(link, now, &event)) {
//         handle(&event);
//     }
//     cir_link_send(link, peer, CIR_LANE_RELIABLE, bytes, size);
//     cir_link_flush(link, now);
//
// A message arrives whole, unaltered and at most once. Times are the caller's, in seconds.
// docs/network_security.md says what is protected, and from whom. Threads: one at a time.
#pragma once

#include "base/heap.h"
#include "net/transport/conditions.h"

typedef struct CirLink CirLink;

// A CirPeer is used again only after its CIR_LINK_GONE, or after it has been dropped.
enum {
    CIR_LINK_SERVER = 0, // A client's only peer.

    // More than can play, so that a full server can still say so.
    CIR_LINK_MAX_PEERS = CIR_TRANSPORT_MAX_PEERS,

    CIR_LINK_MAX_MESSAGE_BYTES = 1100,   // Fits one datagram.
    CIR_LINK_MAX_BULK_BYTES = 65 * 1024, // Only a server sends in bulk.
    CIR_LINK_REASON_BYTES = 256,
    CIR_LINK_SHORTEST_TIMEOUT = 1, // In seconds: four of an idle peer's heartbeats.
    CIR_LINK_PACKET_LIMIT = 1000,  // Packets a second from each client, unless it is set.
};

// Words a client's refusal for having other content. `notes` are the server's, and unchecked.
// `reason` has CIR_LINK_REASON_BYTES, and holds a general wording already.
typedef void CirLinkExplain(void *context, const uint8_t *notes, size_t size, char *reason);

// All that it points to is copied, but for the two contexts and the transport's type.
typedef struct CirLinkDesc {
    bool is_server;
    const char *address;               // For ENet, "HOST:PORT". A server's may be only "PORT".
    const CirTransportType *transport; // NULL: ENet.
    void *transport_context;

    // These must be the same at both ends.
    uint32_t protocol;
    const char *engine; // NULL: this one's version.
    uint64_t content;
    const char *password; // NULL or empty: none.

    // What a server tells a client whose `content` differs, such as a hash of each file: at most
    // CIR_LINK_MAX_BULK_BYTES. Only a client that knows the password gets it.
    const void *notes;
    size_t notes_size;
    CirLinkExplain *explain; // A client's. May be NULL.
    void *explain_context;

    // Of silence, or of a handshake: at least CIR_LINK_SHORTEST_TIMEOUT. 0: 10. A pause of the
    // caller's own counts as one at most.
    double timeout_seconds;
    uint64_t seed; // Of the conditions. Nothing secret depends on it.
} CirLinkDesc;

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

// Starts to listen, or to call. NULL if the address cannot be used or a library is missing.
CirLink *cir_link_create(CirHeap *heap, const CirLinkDesc *desc, CirError *error);

// Tells the peers, which may take up to a second. Accepts NULL.
void cir_link_destroy(CirLink *link);

// Makes the network worse from now on, in both directions.
void cir_link_set_conditions(CirLink *link, const CirConditions *conditions);

// A server drops a client that keeps sending more packets a second than this.
void cir_link_set_packet_limit(CirLink *link, double packets_per_second);

// The one that a server listens on, which matters if it asked for 0.
uint32_t cir_link_port(const CirLink *link);

// False once there is nothing more for now.
bool cir_link_poll(CirLink *link, double now, CirLinkEvent *event);

// Copies the message. One for a peer that is gone is ignored, and a failure loses the peer.
void cir_link_send(CirLink *link, CirPeer peer, CirLane lane, const void *bytes, size_t size);

// Puts all that was sent on its way.
void cir_link_flush(CirLink *link, double now);

// The bytes sent in bulk that the peer does not have yet.
size_t cir_link_backlog(const CirLink *link, CirPeer peer);

// Sends a client away, and tells it why. No more events come from it, not even CIR_LINK_GONE.
void cir_link_drop(CirLink *link, CirPeer peer, const char *reason);

CirLinkTraffic cir_link_traffic(const CirLink *link);

// Bytes that no peer can guess.
void cir_link_random(CirLink *link, void *bytes, size_t size);
