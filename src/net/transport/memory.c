#include "net/transport/memory.h"

#include "net/transport/queue.h"

typedef struct Wire {
    bool is_in_use;           // Until this end knows that the connection is over.
    uint32_t connection;      // Counts them, so that what is left of an old one can be skipped.
    struct CirMemoryEnd *far; // NULL once either end has disconnected.
    CirPeer far_peer;         // What this end is called there.
    size_t unread_bulk_bytes;
} Wire;

typedef struct CirMemoryEnd {
    CirMemoryNetwork *network;
    bool is_calling;
    Wire wires[CIR_TRANSPORT_MAX_PEERS];
    CirEventQueue inbox;
    CirTransportStatus status;
} End;

static bool deliver(End *end, const CirTransportEvent *event)
{
    return cir_event_queue_add(&end->inbox, event, 0, end->wires[event->peer].connection);
}

// News that there is no memory for is lost, which a timeout above makes up for.
static void announce(End *end, CirPeer peer, CirTransportEventKind kind)
{
    (void)deliver(end, &(CirTransportEvent){.kind = kind, .peer = peer});
}

static void plug_in(End *end, CirPeer peer, End *far, CirPeer far_peer)
{
    end->wires[peer] = (Wire){
        .is_in_use = true,
        .connection = end->wires[peer].connection + 1,
        .far = far,
        .far_peer = far_peer,
    };
    announce(end, peer, CIR_TRANSPORT_CONNECTED);
}

// As over UDP, a call goes unanswered for as long as there is no server, or no room in it.
static void call(End *client)
{
    End *server = client->network->server;
    for (CirPeer peer = 0; server != NULL && peer < CIR_TRANSPORT_MAX_PEERS; peer++) {
        if (!server->wires[peer].is_in_use) {
            plug_in(server, peer, client, 0);
            plug_in(client, 0, server, peer);
            client->is_calling = false;
            return;
        }
    }
}

static bool open_end(void *data, const CirTransportDesc *desc, CirError *error)
{
    End *end = data;
    end->network = desc->context;
    end->inbox.heap = end->network->heap;
    end->is_calling = !desc->is_server;
    if (!desc->is_server) {
        return true;
    }

    if (end->network->server != NULL) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "this network has a server already");
    }
    end->network->server = end;
    return true;
}

static void disconnect(void *data, CirPeer peer)
{
    End *end = data;
    Wire *wire = &end->wires[peer];
    if (wire->far != NULL) {
        wire->far->wires[wire->far_peer].far = NULL;
        announce(wire->far, wire->far_peer, CIR_TRANSPORT_DISCONNECTED);
    }

    wire->far = NULL;
    wire->is_in_use = false;
    end->is_calling = false;
}

static void close_end(void *data)
{
    End *end = data;
    for (CirPeer peer = 0; peer < CIR_TRANSPORT_MAX_PEERS; peer++) {
        disconnect(end, peer);
    }

    if (end->network->server == end) {
        end->network->server = NULL;
    }
    cir_event_queue_free(&end->inbox);
}

static void note_arrival(End *end, const CirTransportEvent *event)
{
    Wire *wire = &end->wires[event->peer];
    if (event->kind == CIR_TRANSPORT_DISCONNECTED) {
        wire->is_in_use = false;
    } else if (event->kind == CIR_TRANSPORT_PACKET) {
        end->status.bytes_received += event->size + CIR_MEMORY_HEADER_BYTES;
        wire->unread_bulk_bytes -= event->lane == CIR_LANE_BULK ? event->size : 0;
    }
}

static bool poll_end(void *data, double now, CirTransportEvent *event)
{
    (void)now;
    End *end = data;
    if (end->is_calling) {
        call(end);
    }

    const CirQueuedEvent *item;
    while ((item = cir_event_queue_take(&end->inbox, 0)) != NULL) {
        const Wire *wire = &end->wires[item->event.peer];
        if (wire->is_in_use && wire->connection == item->connection) {
            *event = item->event;
            note_arrival(end, event);
            return true;
        }
    }
    return false;
}

static bool send_packet(void *data, CirPeer peer, CirLane lane, const void *bytes, size_t size)
{
    End *end = data;
    const Wire *wire = &end->wires[peer];
    if (wire->far == NULL) {
        return true;
    }

    const CirTransportEvent packet = {CIR_TRANSPORT_PACKET, wire->far_peer, lane, bytes, size};
    if (!deliver(wire->far, &packet)) {
        return false;
    }

    end->status.bytes_sent += size + CIR_MEMORY_HEADER_BYTES;
    wire->far->wires[wire->far_peer].unread_bulk_bytes += lane == CIR_LANE_BULK ? size : 0;
    return true;
}

static size_t measure_backlog(const void *data, CirPeer peer)
{
    const End *end = data;
    const Wire *wire = &end->wires[peer];
    return wire->far != NULL ? wire->far->wires[wire->far_peer].unread_bulk_bytes : 0;
}

static CirTransportStatus give_status(const void *data)
{
    const End *end = data;
    return end->status;
}

const CirTransportType cir_memory_transport = {
    .name = "memory",
    .size = sizeof(End),
    .open = open_end,
    .close = close_end,
    .poll = poll_end,
    .send = send_packet,
    .disconnect = disconnect,
    .backlog = measure_backlog,
    .status = give_status,
};
