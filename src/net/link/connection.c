#include "net/link/connection.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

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

// The others could move a terminal's cursor, or turn the text around them backwards.
static bool is_printable(utf8proc_int32_t character)
{
    const utf8proc_category_t category = utf8proc_category(character);
    return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
           category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP;
}

void cir_link_clean_text(char *text, size_t capacity, const uint8_t *bytes, size_t size)
{
    size_t length = 0;
    size_t offset = 0;
    while (offset < size && bytes[offset] != 0) {
        utf8proc_int32_t character;
        const utf8proc_ssize_t read =
            utf8proc_iterate(bytes + offset, (utf8proc_ssize_t)(size - offset), &character);
        const bool is_kept = read > 0 && is_printable(character);
        const size_t added = is_kept ? (size_t)read : 1;
        if (length + added >= capacity) {
            break;
        }

        memcpy(text + length, is_kept ? bytes + offset : (const uint8_t *)"?", added);
        length += added;
        offset += read > 0 ? (size_t)read : 1;
    }
    text[length] = '\0';
}
