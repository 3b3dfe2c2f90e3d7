#include "net/link/receive.h"

#include <string.h>

#include "net/line.h"
#include "net/link/handshake.h"

// A client may send this many seconds' worth at once, as it seems to after any hold-up on the way.
static const double burst_seconds = 4;

static bool is_oversized(const CirLink *link, const CirTransportEvent *packet)
{
    if (packet->lane != CIR_LANE_BULK) {
        return packet->size > CIR_LINK_MAX_MESSAGE_BYTES + CIR_SEAL_OVERHEAD;
    }
    return link->is_server || packet->size > CIR_LINK_MAX_BULK_BYTES + CIR_SEAL_OVERHEAD;
}

static bool is_flooding(const CirLink *link, const CirConnection *connection)
{
    return link->is_server && connection->packet_debt > link->packet_limit * burst_seconds;
}

static void take_refusal(CirLink *link, CirConnection *connection, const CirLetter *letter)
{
    char reason[CIR_LINK_REASON_BYTES] = "";
    memcpy(reason, letter->body, CIR_MIN(letter->size, sizeof reason));
    cir_line_copy(reason, sizeof reason, reason);
    cir_connection_end(link, connection, CIR_PARTING_REFUSED, "%s", reason);
}

static bool take_step(CirLink *link, CirConnection *connection, const CirLetter *letter,
                      CirLinkEvent *event)
{
    cir_handshake_take_letter(link, connection, letter);
    if (connection->stage != CIR_STAGE_OPEN) {
        return false;
    }

    connection->heard_at = link->clock;
    *event = (CirLinkEvent){.kind = CIR_LINK_CONNECTED, .peer = connection->peer};
    return true;
}

static bool take_letter(CirLink *link, CirConnection *connection, const CirLetter *letter,
                        CirLinkEvent *event)
{
    if (letter->kind == CIR_WIRE_GOODBYE) {
        cir_connection_end(link, connection, CIR_PARTING_LEFT,
                           link->is_server ? "the client left" : "the server closed");
        return false;
    }

    // A server logs why each client went, so a client has no say in the wording.
    if (letter->kind == CIR_WIRE_REFUSAL && !link->is_server) {
        take_refusal(link, connection, letter);
        return false;
    }
    if (connection->stage != CIR_STAGE_OPEN) {
        return take_step(link, connection, letter, event);
    }
    if (letter->kind != CIR_WIRE_MESSAGE && letter->kind != CIR_WIRE_HEARTBEAT) {
        cir_connection_reject(link, connection, "sent a packet of the wrong kind");
        return false;
    }

    connection->heard_at = link->clock;
    *event = (CirLinkEvent){
        .kind = CIR_LINK_MESSAGE,
        .peer = connection->peer,
        .lane = letter->lane,
        .bytes = letter->body,
        .size = letter->size,
    };
    return letter->kind == CIR_WIRE_MESSAGE;
}

static bool take_packet(CirLink *link, CirConnection *connection, const CirTransportEvent *packet,
                        CirLinkEvent *event)
{
    connection->packet_debt++;
    if (is_flooding(link, connection)) {
        cir_connection_reject(link, connection, "sent too many packets");
        return false;
    }
    if (is_oversized(link, packet)) {
        cir_connection_reject(link, connection, "sent a packet that is too large");
        return false;
    }

    // These can overtake the last step of the handshake.
    const bool is_unreliable = packet->lane == CIR_LANE_UNRELIABLE;
    if (is_unreliable && connection->stage != CIR_STAGE_OPEN) {
        return false;
    }
    if (!cir_connection_has_keys(connection)) {
        cir_handshake_take_clear(link, connection, packet);
        return false;
    }

    CirLetter letter;
    if (cir_seal_open(&connection->seal, &link->sodium, packet, link->incoming, &letter)) {
        return take_letter(link, connection, &letter, event);
    }

    // Honest networks repeat and delay unreliable packets. A reliable lane cannot go on with a gap.
    if (!is_unreliable) {
        cir_connection_reject(link, connection, "sent a packet that was altered or repeated");
    }
    return false;
}

static void take_connection(CirLink *link, CirConnection *connection)
{
    if (connection->stage == (link->is_server ? CIR_STAGE_UNUSED : CIR_STAGE_CALLING)) {
        cir_handshake_begin(link, connection);
    } else if (cir_connection_is_live(connection)) {
        cir_connection_reject(link, connection, "connected twice");
    } else {
        cir_transport_disconnect(&link->transport, (CirPeer)(connection - link->connections));
    }
}

bool cir_link_receive(CirLink *link, const CirTransportEvent *arrival, CirLinkEvent *event)
{
    CirConnection *connection = &link->connections[arrival->peer];
    if (arrival->kind == CIR_TRANSPORT_CONNECTED) {
        take_connection(link, connection);
        return false;
    }
    if (arrival->kind == CIR_TRANSPORT_DISCONNECTED) {
        cir_connection_end(link, connection, CIR_PARTING_LOST,
                           connection->stage == CIR_STAGE_CALLING
                               ? "the server cannot be reached; check its address and its port"
                               : "the connection was lost");
        return false;
    }
    return cir_connection_is_live(connection) && take_packet(link, connection, arrival, event);
}
