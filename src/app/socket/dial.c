#include "app/socket/dial.h"

enum {
    MASKED_BIT = 0x80,
    MASK_BYTES = 4,
};

// RFC 6455, 5.2. The mask is zero: it guards proxies against web pages, and here is neither.
static void write_frame_header(CirBuffer *frame, int opcode, uint64_t size)
{
    const int length_bytes = size < 126 ? 0 : size <= UINT16_MAX ? 2 : 8;
    const uint8_t length_code = length_bytes == 0 ? (uint8_t)size : length_bytes == 2 ? 126 : 127;
    const uint8_t start[] = {(uint8_t)(CIR_FINAL_BIT | opcode), MASKED_BIT | length_code};

    cir_buffer_write(frame, start, sizeof start);
    for (int i = length_bytes - 1; i >= 0; i--) {
        cir_buffer_write(frame, &(uint8_t){(uint8_t)(size >> (8 * i))}, 1);
    }
    cir_buffer_extend(frame, MASK_BYTES);
}

// civetweb would write the header apart, and TCP would then hold the rest back for 40 ms.
bool cir_dial_send(const CirCivetweb *web, struct mg_connection *connection, int opcode,
                   const CirBuffer *message)
{
    CirBuffer frame = {.heap = message->heap};
    write_frame_header(&frame, opcode, message->size);
    cir_buffer_write(&frame, cir_buffer_text(message), message->size);

    web->mg_lock_connection(connection);
    const bool is_sent =
        !frame.failed && web->mg_write(connection, frame.bytes, frame.size) == (int)frame.size;
    web->mg_unlock_connection(connection);

    cir_buffer_free(&frame);
    return is_sent;
}

void cir_dial_hang_up(const CirCivetweb *web, struct mg_connection *connection)
{
    web->mg_websocket_client_write(connection, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, "", 0);
}

void cir_dial_close(const CirCivetweb *web, struct mg_connection *connection)
{
    // The reply ends civetweb's thread, which would otherwise take seconds to notice.
    cir_dial_hang_up(web, connection);
    web->mg_close_connection(connection);
}
