// net/transport/conditions.h: a transport that makes another one worse, for testing.
//
// It acts on what is sent and on what is received, so one end is enough, and it keeps the promises
// of each lane: a reliable packet that is "lost" comes a round trip late. The same seed and calls
// give the same results. With no conditions, packets pass straight through.
#pragma once

#include "base/heap.h"
#include "cirrate/transport.h"

typedef struct CirTransport CirTransport;

// Each applies in each direction, so a round trip takes `delay` twice. Zero changes nothing.
typedef struct CirConditions {
    double delay;      // In seconds.
    double jitter;     // Up to this much is added to the delay of each packet, which reorders them.
    double loss;       // The share of packets, from 0 to 1.
    double duplicates; // The share of unreliable packets that arrive twice.
} CirConditions;

// Opens a transport of `type`, and gives the one that wraps it. Closing that closes both.
bool cir_conditions_open(CirTransport *transport, CirHeap *heap, const CirTransportType *type,
                         const CirTransportDesc *desc, uint64_t seed, CirError *error);

// Takes a transport from cir_conditions_open. What is on its way already is not affected.
void cir_conditions_set(CirTransport *transport, const CirConditions *conditions);
