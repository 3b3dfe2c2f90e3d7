#include "net/transport/conditions.h"

#include <math.h>

#include "net/transport/queue.h"
#include "net/transport/transport.h"
#include "world/random.h"

enum {
    MAX_RESENDS = 16,         // So that a loss of 1 ends.
    MAX_TAKEN_AT_ONCE = 1024, // So that a flood does.
};

// How long a sender waits, beyond a round trip, before it sends a reliable packet again.
static const double resend_margin_seconds = 0.03;

// When the last things held for one peer fall due, since some may not be overtaken.
typedef struct Schedule {
    double lanes[CIR_LANE_COUNT];
    double connection; // Its start or its end.
} Schedule;

typedef struct Direction {
    CirEventQueue queue;
    Schedule schedules[CIR_TRANSPORT_MAX_PEERS];
} Direction;

// News is late too, so the two sides may disagree about which connection has a peer's number.
typedef struct Connections {
    uint32_t inner; // Counts those that the inner transport has made.
    uint32_t outer; // The one that the caller knows of. 0: none.
    size_t held_bulk_bytes;
} Connections;

typedef struct Wrapper {
    CirTransport inner;
    CirConditions conditions;
    CirRandom random;
    double now;
    Direction incoming;
    Direction outgoing;
    Connections peers[CIR_TRANSPORT_MAX_PEERS];
} Wrapper;

typedef struct WrapperDesc {
    CirHeap *heap;
    const CirTransportType *type;
    const CirTransportDesc *desc;
    uint64_t seed;
} WrapperDesc;

// From 0 up to, but not including, 1.
static double roll(Wrapper *wrapper)
{
    return (double)(cir_random_next(&wrapper->random) >> 11) * 0x1p-53;
}

static bool is_passing_through(const Wrapper *wrapper, const Direction *direction)
{
    const CirConditions *conditions = &wrapper->conditions;
    return direction->queue.first == NULL && conditions->delay <= 0 && conditions->jitter <= 0 &&
           conditions->loss <= 0 && conditions->duplicates <= 0;
}

static double roll_resending_time(Wrapper *wrapper)
{
    const CirConditions *conditions = &wrapper->conditions;
    uint32_t count = 0;
    while (count < MAX_RESENDS && roll(wrapper) < conditions->loss) {
        count++;
    }
    return count * (2 * conditions->delay + conditions->jitter + resend_margin_seconds);
}

static double roll_due_time(Wrapper *wrapper, Schedule *schedule, const CirTransportEvent *event)
{
    const double delay = wrapper->conditions.delay + roll(wrapper) * wrapper->conditions.jitter;
    double due = fmax(wrapper->now + delay, schedule->connection);

    if (event->kind != CIR_TRANSPORT_PACKET) {
        for (CirLane lane = 0; lane < CIR_LANE_COUNT; lane++) {
            due = fmax(due, schedule->lanes[lane]);
        }
        schedule->connection = due;
        return due;
    }

    double *last = &schedule->lanes[event->lane];
    if (event->lane != CIR_LANE_UNRELIABLE) {
        due = fmax(due + roll_resending_time(wrapper), *last);
    }
    *last = fmax(*last, due);
    return due;
}

static uint32_t roll_copy_count(Wrapper *wrapper, const CirTransportEvent *event)
{
    if (event->kind != CIR_TRANSPORT_PACKET || event->lane != CIR_LANE_UNRELIABLE) {
        return 1;
    }
    if (roll(wrapper) < wrapper->conditions.loss) {
        return 0;
    }
    return roll(wrapper) < wrapper->conditions.duplicates ? 2 : 1;
}

static bool hold(Wrapper *wrapper, Direction *direction, const CirTransportEvent *event,
                 uint32_t connection)
{
    bool is_held = true;
    for (uint32_t left = roll_copy_count(wrapper, event); is_held && left > 0; left--) {
        const double due = roll_due_time(wrapper, &direction->schedules[event->peer], event);
        is_held = cir_event_queue_add(&direction->queue, event, due, connection);
    }
    return is_held;
}

static size_t bulk_bytes_of(const CirTransportEvent *event)
{
    return event->lane == CIR_LANE_BULK ? event->size : 0;
}

static bool pass_out(Wrapper *wrapper, const CirTransportEvent *event, uint32_t connection)
{
    if (connection != wrapper->peers[event->peer].inner) {
        return true;
    }
    if (event->kind == CIR_TRANSPORT_PACKET) {
        return cir_transport_send(&wrapper->inner, event->peer, event->lane, event->bytes,
                                  event->size);
    }

    cir_transport_disconnect(&wrapper->inner, event->peer);
    return true;
}

static void release_outgoing(Wrapper *wrapper, double now)
{
    const CirQueuedEvent *item;
    while ((item = cir_event_queue_take(&wrapper->outgoing.queue, now)) != NULL) {
        wrapper->peers[item->event.peer].held_bulk_bytes -= bulk_bytes_of(&item->event);

        // It is too late to tell the sender, who will find the peer silent.
        if (!pass_out(wrapper, &item->event, item->connection)) {
            cir_transport_disconnect(&wrapper->inner, item->event.peer);
        }
    }
}

// False if the event is of a connection that the caller has ended.
static bool pass_in(Wrapper *wrapper, const CirTransportEvent *event, uint32_t connection)
{
    Connections *peer = &wrapper->peers[event->peer];
    if (event->kind == CIR_TRANSPORT_CONNECTED) {
        peer->outer = connection;
    }
    if (peer->outer != connection) {
        return false;
    }
    if (event->kind == CIR_TRANSPORT_DISCONNECTED) {
        peer->outer = 0;
    }
    return true;
}

static bool release_incoming(Wrapper *wrapper, CirTransportEvent *event)
{
    const CirQueuedEvent *item;
    while ((item = cir_event_queue_take(&wrapper->incoming.queue, wrapper->now)) != NULL) {
        if (pass_in(wrapper, &item->event, item->connection)) {
            *event = item->event;
            return true;
        }
    }
    return false;
}

static bool poll_wrapper(void *data, double now, CirTransportEvent *event)
{
    Wrapper *wrapper = data;
    wrapper->now = now;
    release_outgoing(wrapper, now);

    for (uint32_t i = 0; i < MAX_TAKEN_AT_ONCE; i++) {
        if (!cir_transport_poll(&wrapper->inner, now, event)) {
            break;
        }

        Connections *peer = &wrapper->peers[event->peer];
        peer->inner += event->kind == CIR_TRANSPORT_CONNECTED;
        if (is_passing_through(wrapper, &wrapper->incoming)) {
            if (pass_in(wrapper, event, peer->inner)) {
                return true;
            }
        } else if (!hold(wrapper, &wrapper->incoming, event, peer->inner)) {
            cir_transport_disconnect(&wrapper->inner, event->peer);
        }
    }
    return release_incoming(wrapper, event);
}

static bool send_event(Wrapper *wrapper, const CirTransportEvent *event)
{
    Connections *peer = &wrapper->peers[event->peer];
    if (is_passing_through(wrapper, &wrapper->outgoing)) {
        return pass_out(wrapper, event, peer->outer);
    }

    if (!hold(wrapper, &wrapper->outgoing, event, peer->outer)) {
        return false;
    }
    peer->held_bulk_bytes += bulk_bytes_of(event);
    return true;
}

static bool send_packet(void *data, CirPeer peer, CirLane lane, const void *bytes, size_t size)
{
    return send_event(data, &(CirTransportEvent){CIR_TRANSPORT_PACKET, peer, lane, bytes, size});
}

static void disconnect(void *data, CirPeer peer)
{
    Wrapper *wrapper = data;
    const CirTransportEvent end = {.kind = CIR_TRANSPORT_DISCONNECTED, .peer = peer};
    if (!send_event(wrapper, &end)) {
        (void)pass_out(wrapper, &end, wrapper->peers[peer].outer);
    }
    wrapper->peers[peer].outer = 0;
}

static void flush(void *data, double now)
{
    Wrapper *wrapper = data;
    wrapper->now = now;
    release_outgoing(wrapper, now);
    cir_transport_flush(&wrapper->inner, now);
}

static size_t measure_backlog(const void *data, CirPeer peer)
{
    const Wrapper *wrapper = data;
    return wrapper->peers[peer].held_bulk_bytes + cir_transport_backlog(&wrapper->inner, peer);
}

static CirTransportStatus give_status(const void *data)
{
    const Wrapper *wrapper = data;
    return cir_transport_status(&wrapper->inner);
}

static bool open_wrapper(void *data, const CirTransportDesc *desc, CirError *error)
{
    Wrapper *wrapper = data;
    const WrapperDesc *own = desc->context;
    wrapper->random.state = own->seed;
    wrapper->incoming.queue.heap = own->heap;
    wrapper->outgoing.queue.heap = own->heap;
    return cir_transport_open(&wrapper->inner, own->heap, own->type, own->desc, error);
}

static void close_wrapper(void *data)
{
    Wrapper *wrapper = data;
    release_outgoing(wrapper, INFINITY);
    cir_transport_close(&wrapper->inner);
    cir_event_queue_free(&wrapper->incoming.queue);
    cir_event_queue_free(&wrapper->outgoing.queue);
}

static const CirTransportType wrapper_type = {
    .name = "conditions",
    .size = sizeof(Wrapper),
    .open = open_wrapper,
    .close = close_wrapper,
    .poll = poll_wrapper,
    .send = send_packet,
    .disconnect = disconnect,
    .flush = flush,
    .backlog = measure_backlog,
    .status = give_status,
};

bool cir_conditions_open(CirTransport *transport, CirHeap *heap, const CirTransportType *type,
                         const CirTransportDesc *desc, uint64_t seed, CirError *error)
{
    WrapperDesc own = {.heap = heap, .type = type, .desc = desc, .seed = seed};
    const CirTransportDesc outer = {.address = desc->address, .context = &own};
    return cir_transport_open(transport, heap, &wrapper_type, &outer, error);
}

void cir_conditions_set(CirTransport *transport, const CirConditions *conditions)
{
    Wrapper *wrapper = transport->data;
    wrapper->conditions = *conditions;
}
