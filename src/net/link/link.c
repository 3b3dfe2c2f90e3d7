#include "net/link/link.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "net/link/handshake.h"
#include "net/link/receive.h"
#include "net/transport/enet.h"

static_assert(CIR_LINK_MAX_MESSAGE_BYTES + CIR_SEAL_OVERHEAD <= CIR_TRANSPORT_MAX_UNRELIABLE_BYTES,
              "a sealed message must fit in any lane");
static_assert(CIR_LINK_MAX_BULK_BYTES + CIR_SEAL_OVERHEAD <= CIR_TRANSPORT_MAX_PACKET_BYTES,
              "sealed bulk must fit in a packet");

// However fast packets come, the caller's loop of polls ends, and its frame goes on.
enum {
    MAX_EVENTS_AT_ONCE = 8192
};

static const double default_timeout_seconds = 10;
static const double longest_pause_seconds = 1;
static const double heartbeat_seconds = CIR_LINK_SHORTEST_TIMEOUT / 4.0;

static bool open_transport(CirLink *link, const CirLinkDesc *desc, CirError *error)
{
    const CirTransportType *type = desc->transport != NULL ? desc->transport : &cir_enet_transport;
    const CirTransportDesc transport = {
        .is_server = desc->is_server,
        .address = desc->address != NULL ? desc->address : "",
        .context = desc->transport_context,
    };
    return cir_conditions_open(&link->transport, link->heap, type, &transport, desc->seed, error);
}

CirLink *cir_link_create(CirHeap *heap, const CirLinkDesc *desc, CirError *error)
{
    CirSodium sodium;
    if (!cir_sodium_load(&sodium, error)) {
        return NULL;
    }

    CirLink *link = cir_heap_allocate(heap, sizeof *link);
    if (link == NULL) {
        cir_fail_memory(error);
        return NULL;
    }

    link->heap = heap;
    link->sodium = sodium;
    link->is_server = desc->is_server;
    link->packet_limit = CIR_LINK_PACKET_LIMIT;
    link->timeout_seconds = desc->timeout_seconds > 0
                                ? fmax(desc->timeout_seconds, CIR_LINK_SHORTEST_TIMEOUT)
                                : default_timeout_seconds;
    if (!cir_handshake_set_terms(link, desc, error) || !open_transport(link, desc, error)) {
        cir_link_destroy(link);
        return NULL;
    }

    if (!desc->is_server) {
        cir_connection_reset(link, &link->connections[CIR_LINK_SERVER], CIR_STAGE_CALLING);
    }
    return link;
}

void cir_link_destroy(CirLink *link)
{
    if (link == NULL) {
        return;
    }

    const CirLetter goodbye = {.lane = CIR_LANE_RELIABLE, .kind = CIR_WIRE_GOODBYE};
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        cir_connection_send(link, &link->connections[peer], &goodbye);
    }
    cir_transport_close(&link->transport);
    cir_handshake_free_terms(link);

    CirHeap *heap = link->heap;
    link->sodium.wipe(link, sizeof *link);
    cir_heap_free(heap, link);
}

void cir_link_set_conditions(CirLink *link, const CirConditions *conditions)
{
    cir_conditions_set(&link->transport, conditions);
}

void cir_link_set_packet_limit(CirLink *link, double packets_per_second)
{
    link->packet_limit = packets_per_second;
}

uint32_t cir_link_port(const CirLink *link)
{
    return cir_transport_status(&link->transport).port;
}

static void advance_clock(CirLink *link, double now)
{
    const double elapsed = link->has_time ? now - link->now : 0;
    link->has_time = true;
    link->now = now;
    if (elapsed <= 0) {
        return;
    }

    link->clock += fmin(elapsed, longest_pause_seconds);
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        double *debt = &link->connections[peer].packet_debt;
        *debt = fmax(*debt - elapsed * link->packet_limit, 0);
    }
}

static const char *describe_silence(const CirLink *link, CirLinkStage stage)
{
    if (link->is_server) {
        return "the client stopped answering";
    }
    if (stage == CIR_STAGE_CALLING) {
        return "the server did not answer; check that it is running, its address and its port, "
               "and that no firewall is in the way";
    }
    return "the server stopped answering";
}

static void end_silent_connections(CirLink *link)
{
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        CirConnection *connection = &link->connections[peer];
        if (cir_connection_is_live(connection) &&
            link->clock - connection->heard_at > link->timeout_seconds) {
            cir_connection_end(link, connection, CIR_PARTING_LOST, "%s",
                               describe_silence(link, connection->stage));
        }
    }
}

static bool report_ending(CirLink *link, CirLinkEvent *event)
{
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        CirConnection *connection = &link->connections[peer];
        if (connection->stage == CIR_STAGE_ENDED) {
            connection->stage = CIR_STAGE_UNUSED;
            memcpy(link->reason, connection->reason, sizeof link->reason);
            *event = (CirLinkEvent){
                .kind = CIR_LINK_GONE,
                .peer = peer,
                .parting = connection->parting,
                .reason = link->reason,
            };
            return true;
        }
    }
    return false;
}

bool cir_link_poll(CirLink *link, double now, CirLinkEvent *event)
{
    advance_clock(link, now);

    // An ending is reported before the transport can give that peer's number to another.
    while (!report_ending(link, event)) {
        CirTransportEvent arrival;
        if (link->events_taken == MAX_EVENTS_AT_ONCE ||
            !cir_transport_poll(&link->transport, now, &arrival)) {
            link->events_taken = 0;
            cir_handshake_judge_claims(link);
            end_silent_connections(link);
            return report_ending(link, event);
        }

        link->events_taken++;
        if (cir_link_receive(link, &arrival, event)) {
            break;
        }
    }
    return true;
}

void cir_link_send(CirLink *link, CirPeer peer, CirLane lane, const void *bytes, size_t size)
{
    assert(peer < CIR_LINK_MAX_PEERS);
    assert(lane != CIR_LANE_BULK || link->is_server);
    assert(size <= (lane == CIR_LANE_BULK ? CIR_LINK_MAX_BULK_BYTES : CIR_LINK_MAX_MESSAGE_BYTES));

    CirConnection *connection = &link->connections[peer];
    if (connection->stage == CIR_STAGE_OPEN) {
        cir_connection_send(link, connection, &(CirLetter){lane, CIR_WIRE_MESSAGE, bytes, size});
    }
}

void cir_link_flush(CirLink *link, double now)
{
    advance_clock(link, now);

    const CirLetter heartbeat = {.lane = CIR_LANE_UNRELIABLE, .kind = CIR_WIRE_HEARTBEAT};
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        CirConnection *connection = &link->connections[peer];
        if (connection->stage == CIR_STAGE_OPEN &&
            link->clock - connection->sent_at >= heartbeat_seconds) {
            cir_connection_send(link, connection, &heartbeat);
        }
    }
    cir_transport_flush(&link->transport, now);
}

size_t cir_link_backlog(const CirLink *link, CirPeer peer)
{
    assert(peer < CIR_LINK_MAX_PEERS);
    const bool is_open = link->connections[peer].stage == CIR_STAGE_OPEN;
    return is_open ? cir_transport_backlog(&link->transport, peer) : 0;
}

void cir_link_drop(CirLink *link, CirPeer peer, const char *reason)
{
    assert(peer < CIR_LINK_MAX_PEERS);
    CirConnection *connection = &link->connections[peer];
    cir_connection_refuse(link, connection, reason);
    connection->stage = CIR_STAGE_UNUSED;
}

CirLinkTraffic cir_link_traffic(const CirLink *link)
{
    const CirTransportStatus status = cir_transport_status(&link->transport);
    return (CirLinkTraffic){status.bytes_sent, status.bytes_received};
}

void cir_link_random(CirLink *link, void *bytes, size_t size)
{
    link->sodium.fill_randomly(bytes, size);
}
