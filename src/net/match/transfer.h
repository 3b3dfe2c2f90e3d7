// net/match/transfer.h: a state on its way to a client, on the bulk lane.
//
// It is compressed a slice at a time, as the lane has room, so a large one holds up no tick.
#pragma once

#include "base/buffer.h"
#include "net/link/link.h"

enum {
    CIR_TRANSFER_MAX_BYTES = 512 * 1024 * 1024
};

// Fill `state` and set `is_active` to start one.
typedef struct CirUpload {
    CirBuffer state;
    size_t sent;
    bool is_active;
} CirUpload;

typedef struct CirDownload {
    CirBuffer state;
    size_t total;
    bool is_complete;
} CirDownload;

// Sends some more, and frees the state after the last. `room` has CIR_LINK_MAX_BULK_BYTES.
bool cir_upload_continue(CirUpload *upload, CirLink *link, CirPeer peer, uint8_t *room,
                         CirError *error);

bool cir_download_add(CirDownload *download, const CirLinkEvent *slice, CirError *error);

// Frees the state, and is ready for another.
void cir_download_clear(CirDownload *download);
