// net/transport/memory.h: a perfect network within one process, for tests and benchmarks.
//
//     CirMemoryNetwork network = {.heap = heap};
//     CirLinkDesc desc = {.transport = &cir_memory_transport, .transport_context = &network};
//
// It has one server, so addresses mean nothing. A packet arrives at its receiver's next poll, and
// counts as many bytes as it would over UDP. A client that is no longer polled seems to have died.
//
// Ownership: the network must outlast its transports. Threads: one for the whole network.
#pragma once

#include "base/heap.h"
#include "cirrate/transport.h"

// What IPv4, UDP and ENet add to a packet that travels alone.
enum {
    CIR_MEMORY_HEADER_BYTES = 20 + 8 + 10
};

typedef struct CirMemoryNetwork {
    CirHeap *heap;
    struct CirMemoryEnd *server;
} CirMemoryNetwork;

extern const CirTransportType cir_memory_transport;
