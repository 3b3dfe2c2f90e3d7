#include "net/transport/enet.h"

#include <enet/enet.h>
#include <errno.h>
#include <string.h>

#include "net/transport/address.h"
#include "platform/clock.h"
#include "platform/library.h"

// Named without their prefix, `enet_`.
#define FUNCTIONS(FUNCTION)                                                                        \
    FUNCTION(address_set_host)                                                                     \
    FUNCTION(deinitialize)                                                                         \
    FUNCTION(host_connect)                                                                         \
    FUNCTION(host_create)                                                                          \
    FUNCTION(host_destroy)                                                                         \
    FUNCTION(host_flush)                                                                           \
    FUNCTION(host_service)                                                                         \
    FUNCTION(initialize)                                                                           \
    FUNCTION(packet_create)                                                                        \
    FUNCTION(packet_destroy)                                                                       \
    FUNCTION(peer_disconnect_later)                                                                \
    FUNCTION(peer_send)                                                                            \
    FUNCTION(peer_throttle_configure)                                                              \
    FUNCTION(peer_timeout)

#define MEMBER(name) __typeof__(enet_##name) *name;
#define LOOK_UP(name) is_whole &= CIR_LIBRARY_BIND(library, enet->name, "enet_" #name);

enum {
    DATAGRAM_HEADER_BYTES = 20 + 8,                // IPv4's and UDP's.
    DATAGRAM_BYTES = 1280 - DATAGRAM_HEADER_BYTES, // Passes through tunnels in one piece.
    SERVER_WAITING_BYTES = 256 * 1024, // What one client may have it hold, out of order.
    PEERS_AT_ONE_ADDRESS = CIR_TRANSPORT_MAX_PEERS * 3 / 4,
    MAX_SERVICE_CALLS = 256, // In one poll, so that a stream of rubbish cannot hold it.

    // The link above decides when a peer has been silent for too long.
    CONNECTED_TIMEOUT_MS = 10 * 60 * 1000,
    PARTING_TIMEOUT_MS = 3000,
    FIRST_RESEND_MS = 200,
    PARTING_RESEND_MS = 50, // It doubles each time.
    CLOSING_WAIT_MS = 5,
};

static const double closing_seconds = 1;

typedef struct Functions {
    FUNCTIONS(MEMBER)
} Functions;

// A peer's number is its place in the host's array.
typedef struct Endpoint {
    Functions enet;
    ENetHost *host;
    ENetPacket *polled;
    bool is_wanted[CIR_TRANSPORT_MAX_PEERS]; // Being called or connected, and not disconnected.
    size_t backlogs[CIR_TRANSPORT_MAX_PEERS];
    CirTransportStatus status;
} Endpoint;

static bool look_up_functions(Functions *enet, CirLibrary *library)
{
    bool is_whole = true;
    FUNCTIONS(LOOK_UP)
    return is_whole;
}

static bool load(Functions *enet, CirError *error)
{
    CirError cause = {.message = "the one installed does not start"};
    CirLibrary *library = cir_library_open("enet", 7, &cause);
    if (library == NULL || !look_up_functions(enet, library) || enet->initialize() != 0) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "network play needs ENet; install the package 'libenet7' (%s)",
                        cause.message);
    }
    return true;
}

static bool resolve(const Functions *enet, const CirAddress *address, ENetAddress *resolved,
                    CirError *error)
{
    *resolved = (ENetAddress){.host = ENET_HOST_ANY, .port = address->port};
    if (address->host[0] != '\0' && enet->address_set_host(resolved, address->host) != 0) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_NOWHERE,
                        "cannot find the host \"%s\"; check its spelling, or give its IPv4 address",
                        address->host);
    }
    return true;
}

static bool start_listening(Endpoint *endpoint, const ENetAddress *address, const char *text,
                            CirError *error)
{
    ENetHost *host =
        endpoint->enet.host_create(address, CIR_TRANSPORT_MAX_PEERS, CIR_LANE_COUNT, 0, 0);
    if (host == NULL) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "cannot host on \"%s\" (%s); choose another %s", text, strerror(errno),
                        errno == EADDRNOTAVAIL ? "address, or give only a port" : "port");
    }

    host->mtu = DATAGRAM_BYTES;
    host->maximumWaitingData = SERVER_WAITING_BYTES;
    host->duplicatePeers = PEERS_AT_ONE_ADDRESS;
    endpoint->host = host;
    endpoint->status.port = host->address.port;
    return true;
}

static void set_timeout(Endpoint *endpoint, ENetPeer *peer, uint32_t milliseconds)
{
    endpoint->enet.peer_timeout(peer, ENET_PEER_TIMEOUT_LIMIT, milliseconds, milliseconds);
}

static bool start_calling(Endpoint *endpoint, const ENetAddress *server, CirError *error)
{
    // A client of this machine's own server has no need to be reachable from outside.
    const bool is_loopback = ENET_NET_TO_HOST_32(server->host) >> 24 == 127;
    const ENetAddress own = {.host = is_loopback ? server->host : ENET_HOST_ANY};
    ENetHost *host = endpoint->enet.host_create(&own, 1, CIR_LANE_COUNT, 0, 0);
    if (host == NULL) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "cannot open a socket (%s)",
                        strerror(errno));
    }

    host->mtu = DATAGRAM_BYTES;
    ENetPeer *peer = endpoint->enet.host_connect(host, server, CIR_LANE_COUNT, 0);
    if (peer == NULL) {
        endpoint->enet.host_destroy(host);
        return cir_fail_memory(error);
    }

    peer->roundTripTime = FIRST_RESEND_MS;
    endpoint->host = host;
    endpoint->is_wanted[0] = true;
    return true;
}

static bool open_endpoint(void *data, const CirTransportDesc *desc, CirError *error)
{
    Endpoint *endpoint = data;
    CirAddress address;
    if (!cir_address_parse(desc->address, desc->is_server, &address, error) ||
        !load(&endpoint->enet, error)) {
        return false;
    }

    ENetAddress resolved;
    const bool is_open =
        resolve(&endpoint->enet, &address, &resolved, error) &&
        (desc->is_server ? start_listening(endpoint, &resolved, desc->address, error)
                         : start_calling(endpoint, &resolved, error));
    if (!is_open) {
        endpoint->enet.deinitialize();
        return false;
    }

    endpoint->host->maximumPacketSize = CIR_TRANSPORT_MAX_PACKET_BYTES;
    return true;
}

// ENet's own counters have only 32 bits.
static void count_traffic(Endpoint *endpoint)
{
    ENetHost *host = endpoint->host;
    endpoint->status.bytes_sent +=
        host->totalSentData + (uint64_t)host->totalSentPackets * DATAGRAM_HEADER_BYTES;
    endpoint->status.bytes_received +=
        host->totalReceivedData + (uint64_t)host->totalReceivedPackets * DATAGRAM_HEADER_BYTES;

    host->totalSentData = 0;
    host->totalSentPackets = 0;
    host->totalReceivedData = 0;
    host->totalReceivedPackets = 0;
}

// As enet_host_service, and keeps the event's packet until the next call.
static int service(Endpoint *endpoint, ENetEvent *event, uint32_t wait_ms)
{
    endpoint->enet.packet_destroy(endpoint->polled);

    const int result = endpoint->enet.host_service(endpoint->host, event, wait_ms);
    endpoint->polled = result > 0 ? event->packet : NULL;
    count_traffic(endpoint);
    return result;
}

static void welcome(Endpoint *endpoint, ENetPeer *peer)
{
    set_timeout(endpoint, peer, CONNECTED_TIMEOUT_MS);

    // Left alone, ENet throws unreliable packets away whenever the round trip grows. Ours are
    // small and steady, and each that is missed costs a deeper rollback.
    endpoint->enet.peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                           ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
}

// False if the event is of no interest.
static bool translate(Endpoint *endpoint, const ENetEvent *from, CirTransportEvent *event)
{
    const CirPeer peer = (CirPeer)(from->peer - endpoint->host->peers);
    const bool was_wanted = endpoint->is_wanted[peer];

    if (from->type == ENET_EVENT_TYPE_CONNECT) {
        welcome(endpoint, from->peer);
        endpoint->is_wanted[peer] = true;
        *event = (CirTransportEvent){.kind = CIR_TRANSPORT_CONNECTED, .peer = peer};
        return true;
    }
    if (from->type == ENET_EVENT_TYPE_DISCONNECT) {
        endpoint->is_wanted[peer] = false;
        *event = (CirTransportEvent){.kind = CIR_TRANSPORT_DISCONNECTED, .peer = peer};
        return was_wanted;
    }

    *event = (CirTransportEvent){
        .kind = CIR_TRANSPORT_PACKET,
        .peer = peer,
        .lane = (CirLane)from->channelID,
        .bytes = from->packet->data,
        .size = from->packet->dataLength,
    };
    return was_wanted;
}

static bool poll_endpoint(void *data, double now, CirTransportEvent *event)
{
    (void)now;
    Endpoint *endpoint = data;

    // A failure is of one datagram, as when it is too long, and says nothing of those behind it.
    for (uint32_t i = 0; i < MAX_SERVICE_CALLS; i++) {
        ENetEvent from;
        const int result = service(endpoint, &from, 0);
        if (result == 0) {
            return false;
        }
        if (result > 0 && translate(endpoint, &from, event)) {
            return true;
        }
    }
    return false;
}

// ENet frees a reliable packet once all of it has been acknowledged, or its peer is gone.
static void ENET_CALLBACK leave_backlog(ENetPacket *packet)
{
    size_t *backlog = packet->userData;
    *backlog -= packet->dataLength;
}

static bool send_packet(void *data, CirPeer peer, CirLane lane, const void *bytes, size_t size)
{
    Endpoint *endpoint = data;
    if (!endpoint->is_wanted[peer] ||
        endpoint->host->peers[peer].state != ENET_PEER_STATE_CONNECTED) {
        return true;
    }

    const uint32_t flags =
        lane == CIR_LANE_UNRELIABLE ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE;
    ENetPacket *packet = endpoint->enet.packet_create(bytes, size, flags);
    if (packet == NULL) {
        return false;
    }

    if (lane == CIR_LANE_BULK) {
        endpoint->backlogs[peer] += size;
        packet->userData = &endpoint->backlogs[peer];
        packet->freeCallback = leave_backlog;
    }
    if (endpoint->enet.peer_send(&endpoint->host->peers[peer], (uint8_t)lane, packet) != 0) {
        endpoint->enet.packet_destroy(packet);
        return false;
    }
    return true;
}

// ENet resends after a round trip, and one stall can make it reckon that in seconds. A refusal or
// a goodbye would then have only one try.
static void hasten_resends(ENetPeer *peer)
{
    peer->roundTripTime = PARTING_RESEND_MS;
    peer->roundTripTimeVariance = 0;
    peer->nextTimeout = peer->host->serviceTime;

    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListNode *node = enet_list_begin(sent); node != enet_list_end(sent);
         node = enet_list_next(node)) {
        ((ENetOutgoingCommand *)node)->roundTripTimeout = PARTING_RESEND_MS;
    }
}

static void disconnect(void *data, CirPeer peer)
{
    Endpoint *endpoint = data;
    if (endpoint->is_wanted[peer]) {
        endpoint->is_wanted[peer] = false;
        set_timeout(endpoint, &endpoint->host->peers[peer], PARTING_TIMEOUT_MS);
        hasten_resends(&endpoint->host->peers[peer]);
        endpoint->enet.peer_disconnect_later(&endpoint->host->peers[peer], 0);
    }
}

static bool has_undelivered_packets(const ENetHost *host)
{
    for (size_t i = 0; i < host->peerCount; i++) {
        if (host->peers[i].state == ENET_PEER_STATE_DISCONNECT_LATER) {
            return true;
        }
    }
    return false;
}

static void close_endpoint(void *data)
{
    Endpoint *endpoint = data;
    ENetHost *host = endpoint->host;
    for (CirPeer peer = 0; peer < host->peerCount; peer++) {
        disconnect(endpoint, peer);
    }

    const double deadline = cir_clock_seconds() + closing_seconds;
    while (has_undelivered_packets(host) && cir_clock_seconds() < deadline) {
        ENetEvent ignored;
        (void)service(endpoint, &ignored, CLOSING_WAIT_MS);
    }

    // A peer that has not answered is sent no notice: if it is only slow, that would make its ENet
    // throw away our last packets unread.
    endpoint->enet.host_flush(host);
    endpoint->enet.packet_destroy(endpoint->polled);
    endpoint->enet.host_destroy(host);
    endpoint->enet.deinitialize();
}

static void flush(void *data, double now)
{
    (void)now;
    Endpoint *endpoint = data;
    endpoint->enet.host_flush(endpoint->host);
    count_traffic(endpoint);
}

static size_t measure_backlog(const void *data, CirPeer peer)
{
    const Endpoint *endpoint = data;
    return endpoint->backlogs[peer];
}

static CirTransportStatus give_status(const void *data)
{
    const Endpoint *endpoint = data;
    return endpoint->status;
}

const CirTransportType cir_enet_transport = {
    .name = "enet",
    .size = sizeof(Endpoint),
    .open = open_endpoint,
    .close = close_endpoint,
    .poll = poll_endpoint,
    .send = send_packet,
    .disconnect = disconnect,
    .flush = flush,
    .backlog = measure_backlog,
    .status = give_status,
};
