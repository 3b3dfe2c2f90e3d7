// net/transport/transport.h: an open transport of any type. Threads: one at a time.
#pragma once

#include "base/heap.h"
#include "cirrate/transport.h"

typedef struct CirRegistry CirRegistry;

typedef struct CirTransport {
    const CirTransportType *type;
    void *data; // NULL unless it is open.
    CirHeap *heap;
} CirTransport;

// The one with this name: "enet", or a module's. An empty name gives the last that a module has,
// so that adding a plug-in is enough to replace ENet. NULL, with `error` filled, if there is none.
const CirTransportType *cir_transport_find(const CirRegistry *registry, const char *name,
                                           CirError *error);

bool cir_transport_open(CirTransport *transport, CirHeap *heap, const CirTransportType *type,
                        const CirTransportDesc *desc, CirError *error);

// Accepts one that is not open.
void cir_transport_close(CirTransport *transport);

// Gives only events whose kind, peer and lane are in range, whoever wrote the transport.
bool cir_transport_poll(CirTransport *transport, double now, CirTransportEvent *event);

bool cir_transport_send(CirTransport *transport, CirPeer peer, CirLane lane, const void *bytes,
                        size_t size);
void cir_transport_disconnect(CirTransport *transport, CirPeer peer);
void cir_transport_flush(CirTransport *transport, double now);
size_t cir_transport_backlog(const CirTransport *transport, CirPeer peer);
CirTransportStatus cir_transport_status(const CirTransport *transport);
