// net/transport/queue.h: copies of a transport's events, in the order in which they fall due.
//
// The memory of small ones is used again, so steady traffic allocates nothing.
#pragma once

#include "base/heap.h"
#include "cirrate/transport.h"

typedef struct CirQueuedEvent {
    struct CirQueuedEvent *earlier;
    struct CirQueuedEvent *later;
    double due;
    uint32_t connection;     // Tells apart those that have had the same peer number.
    CirTransportEvent event; // Points to `bytes`.
    uint8_t bytes[];
} CirQueuedEvent;

// Zero, with a heap, is empty.
typedef struct CirEventQueue {
    CirHeap *heap;
    CirQueuedEvent *first;
    CirQueuedEvent *last;
    CirQueuedEvent *taken;
    CirQueuedEvent *spares;
} CirEventQueue;

// Puts it after all that are due no later. False when memory runs out.
bool cir_event_queue_add(CirEventQueue *queue, const CirTransportEvent *event, double due,
                         uint32_t connection);

// The first, if it is due, or else NULL. It lasts until the next is taken.
const CirQueuedEvent *cir_event_queue_take(CirEventQueue *queue, double now);

void cir_event_queue_free(CirEventQueue *queue);
