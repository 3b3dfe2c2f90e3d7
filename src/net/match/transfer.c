// A slice is the size of the whole state, and then one frame of Zstandard.
#include "net/match/transfer.h"

#include <assert.h>
#include <zstd.h>

#include "net/match/bits.h"

enum {
    SLICE_BYTES = 64 * 1024,
    HEADING_BYTES = 4,
    SLICES_AT_ONCE = 8, // A few milliseconds of work.
    WANTED_BACKLOG = 512 * 1024,
};

static_assert(HEADING_BYTES + ZSTD_COMPRESSBOUND(SLICE_BYTES) <= CIR_LINK_MAX_BULK_BYTES,
              "a slice that does not shrink still fits a message");

static bool send_slice(CirUpload *upload, CirLink *link, CirPeer peer, uint8_t *room,
                       CirError *error)
{
    const CirBuffer *state = &upload->state;
    CirBitWriter heading = {room, HEADING_BYTES};
    cir_bits_write(&heading, state->size, HEADING_BYTES * 8);

    const size_t size = CIR_MIN(state->size - upload->sent, SLICE_BYTES);
    const size_t packed_size =
        ZSTD_compress(room + HEADING_BYTES, CIR_LINK_MAX_BULK_BYTES - HEADING_BYTES,
                      cir_buffer_text(state) + upload->sent, size, ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(packed_size)) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "cannot compress the state: %s",
                        ZSTD_getErrorName(packed_size));
    }

    cir_link_send(link, peer, CIR_LANE_BULK, room, HEADING_BYTES + packed_size);
    upload->sent += size;
    return true;
}

bool cir_upload_continue(CirUpload *upload, CirLink *link, CirPeer peer, uint8_t *room,
                         CirError *error)
{
    if (upload->state.size > CIR_TRANSFER_MAX_BYTES) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "the state has %zu bytes, and no more than %d can be sent",
                        upload->state.size, CIR_TRANSFER_MAX_BYTES);
    }

    for (uint32_t i = 0; i < SLICES_AT_ONCE; i++) {
        if (!upload->is_active || cir_link_backlog(link, peer) >= WANTED_BACKLOG) {
            break;
        }
        if (!send_slice(upload, link, peer, room, error)) {
            return false;
        }
        if (upload->sent == upload->state.size) {
            cir_buffer_free(&upload->state);
            *upload = (CirUpload){0};
        }
    }
    return true;
}

static bool fail_damaged(CirError *error)
{
    return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "the server sent a damaged state");
}

bool cir_download_add(CirDownload *download, const CirLinkEvent *slice, CirError *error)
{
    CirBuffer *state = &download->state;
    CirBitReader heading = {slice->bytes, slice->size};
    const size_t total = cir_bits_read(&heading, HEADING_BYTES * 8);
    const bool fits = state->size == 0 ? total <= CIR_TRANSFER_MAX_BYTES : total == download->total;
    if (heading.failed || !fits || download->is_complete) {
        return fail_damaged(error);
    }

    // Memory is taken only as slices come, whatever the total claims.
    const size_t size = CIR_MIN(total - state->size, SLICE_BYTES);
    void *bytes = cir_buffer_extend(state, size);
    if (bytes == NULL) {
        return cir_fail_memory(error);
    }
    if (ZSTD_decompress(bytes, size, slice->bytes + HEADING_BYTES, slice->size - HEADING_BYTES) !=
        size) {
        return fail_damaged(error);
    }

    download->total = total;
    download->is_complete = state->size == total;
    return true;
}

void cir_download_clear(CirDownload *download)
{
    CirHeap *heap = download->state.heap;
    cir_buffer_free(&download->state);
    *download = (CirDownload){.state.heap = heap};
}
