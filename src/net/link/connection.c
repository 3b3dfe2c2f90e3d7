#include "net/link/connection.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void cir_connection_reset(CirLink *link, CirConnection *connection, CirLinkStage stage)
{
    link->sodium.wipe(connection, sizeof *connection);
    connection->peer = (CirPeer)(connection - link->connections);
    connection->stage = stage;
    connection->heard_at = link->clock;
}

static void send_packet(CirLink *link, CirConnection *connection, CirLane lane, const void *bytes,
                        size_t size)
{
    connection->sent_at = link->clock;
    if (!cir_transport_send(&link->transport, connection->peer, lane, bytes, size)) {
        cir_connection_end(link, connection, CIR_PARTING_LOST, "a packet could not be sent");
    }
}

void cir_connection_send_clear(CirLink *link, CirConnection *connection, const void *bytes,
                               size_t size)
{
    send_packet(link, connection, CIR_LANE_RELIABLE, bytes, size);
}

void cir_connection_send(CirLink *link, CirConnection *connection, const CirLetter *letter)
{
    if (cir_connection_has_keys(connection)) {
        const size_t size =
            cir_seal_close(&connection->seal, &link->sodium, letter, link->outgoing);
        send_packet(link, connection, letter->lane, link->outgoing, size);
    }
}

void cir_connection_end(CirLink *link, CirConnection *connection, CirParting parting,
                        const char *format, ...)
{
    if (!cir_connection_is_live(connection)) {
        return;
    }

    const bool is_known = !link->is_server || connection->stage == CIR_STAGE_OPEN;
    cir_transport_disconnect(&link->transport, connection->peer);
    cir_connection_reset(link, connection, is_known ? CIR_STAGE_ENDED : CIR_STAGE_UNUSED);
    connection->parting = parting;

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(connection->reason, sizeof connection->reason, format, arguments);
    va_end(arguments);
}

static void send_refusal(CirLink *link, CirConnection *connection, const char *reason)
{
    const size_t length = strlen(reason);
    const CirLetter refusal = {
        .lane = CIR_LANE_RELIABLE,
        .kind = CIR_WIRE_REFUSAL,
        .body = (const uint8_t *)reason,
        .size = length < CIR_LINK_REASON_BYTES ? length : CIR_LINK_REASON_BYTES,
    };
    cir_connection_send(link, connection, &refusal);
}

void cir_connection_refuse(CirLink *link, CirConnection *connection, const char *reason)
{
    send_refusal(link, connection, reason);
    cir_connection_end(link, connection, CIR_PARTING_REFUSED, "%s", reason);
}

void cir_connection_reject(CirLink *link, CirConnection *connection, const char *offence)
{
    char reason[CIR_LINK_REASON_BYTES];
    snprintf(reason, sizeof reason, "the %s %s", link->is_server ? "client" : "server", offence);

    if (link->is_server) {
        send_refusal(link, connection, reason);
    }
    cir_connection_end(link, connection, CIR_PARTING_LOST, "%s", reason);
}
