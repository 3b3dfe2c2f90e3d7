#include "net/transport/queue.h"

#include <string.h>

enum {
    SPARE_BYTES = CIR_TRANSPORT_MAX_UNRELIABLE_BYTES
};

static CirQueuedEvent *allocate(CirEventQueue *queue, size_t size)
{
    if (size > SPARE_BYTES) {
        return cir_heap_allocate(queue->heap, sizeof(CirQueuedEvent) + size);
    }

    CirQueuedEvent *spare = queue->spares;
    if (spare == NULL) {
        return cir_heap_allocate(queue->heap, sizeof(CirQueuedEvent) + SPARE_BYTES);
    }
    queue->spares = spare->later;
    return spare;
}

static void release(CirEventQueue *queue, CirQueuedEvent *item)
{
    if (item->event.size > SPARE_BYTES) {
        cir_heap_free(queue->heap, item);
        return;
    }
    item->later = queue->spares;
    queue->spares = item;
}

// The search starts from the end, where nearly everything belongs.
static void insert(CirEventQueue *queue, CirQueuedEvent *item)
{
    CirQueuedEvent *earlier = queue->last;
    while (earlier != NULL && earlier->due > item->due) {
        earlier = earlier->earlier;
    }

    CirQueuedEvent **from_earlier = earlier != NULL ? &earlier->later : &queue->first;
    CirQueuedEvent *later = *from_earlier;
    CirQueuedEvent **from_later = later != NULL ? &later->earlier : &queue->last;

    item->earlier = earlier;
    item->later = later;
    *from_earlier = item;
    *from_later = item;
}

bool cir_event_queue_add(CirEventQueue *queue, const CirTransportEvent *event, double due,
                         uint32_t connection)
{
    CirQueuedEvent *item = allocate(queue, event->size);
    if (item == NULL) {
        return false;
    }

    item->due = due;
    item->connection = connection;
    item->event = *event;
    item->event.bytes = item->bytes;
    if (event->size > 0) {
        memcpy(item->bytes, event->bytes, event->size);
    }

    insert(queue, item);
    return true;
}

const CirQueuedEvent *cir_event_queue_take(CirEventQueue *queue, double now)
{
    CirQueuedEvent *item = queue->first;
    if (item == NULL || item->due > now) {
        return NULL;
    }

    queue->first = item->later;
    if (queue->first != NULL) {
        queue->first->earlier = NULL;
    } else {
        queue->last = NULL;
    }

    if (queue->taken != NULL) {
        release(queue, queue->taken);
    }
    queue->taken = item;
    return item;
}

static void free_list(CirHeap *heap, CirQueuedEvent *item)
{
    while (item != NULL) {
        CirQueuedEvent *later = item->later;
        cir_heap_free(heap, item);
        item = later;
    }
}

void cir_event_queue_free(CirEventQueue *queue)
{
    free_list(queue->heap, queue->first);
    free_list(queue->heap, queue->spares);
    cir_heap_free(queue->heap, queue->taken);
    *queue = (CirEventQueue){.heap = queue->heap};
}
