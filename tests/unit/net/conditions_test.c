#include "base/name.h"
#include "net/transport/conditions.h"
#include "net/transport/memory.h"
#include "net/transport/transport.h"
#include "support/test.h"

// A server behind the conditions, and a client with none.
typedef struct Route {
    CirHeap heap;
    CirMemoryNetwork network;
    CirTransport server;
    CirTransport client;
} Route;

static void check_next(CirTransport *transport, double now, CirTransportEventKind kind)
{
    CirTransportEvent event;
    assert_true(cir_transport_poll(transport, now, &event));
    assert_int_equal(event.kind, kind);
    assert_int_equal(event.peer, 0);
}

static void check_quiet(CirTransport *transport, double now)
{
    CirTransportEvent event;
    assert_false(cir_transport_poll(transport, now, &event));
}

static void call(Route *route)
{
    const CirTransportDesc desc = {.address = "", .context = &route->network};
    assert_true(
        cir_transport_open(&route->client, &route->heap, &cir_memory_transport, &desc, NULL));
    check_next(&route->client, 0, CIR_TRANSPORT_CONNECTED);
}

static void open_route(Route *route, CirConditions conditions, uint64_t seed)
{
    *route = (Route){.network = {.heap = &route->heap}};
    const CirTransportDesc desc = {.is_server = true, .address = "", .context = &route->network};
    assert_true(cir_conditions_open(&route->server, &route->heap, &cir_memory_transport, &desc,
                                    seed, NULL));

    call(route);
    check_next(&route->server, 0, CIR_TRANSPORT_CONNECTED);
    cir_conditions_set(&route->server, &conditions);
}

static void close_route(Route *route)
{
    cir_transport_close(&route->server);
    cir_transport_close(&route->client);
    assert_int_equal(route->heap.live_bytes, 0);
}

typedef struct Arrivals {
    uint32_t count;
    uint32_t overtaken_count;
    uint32_t quickest_ms;
    uint32_t slowest_ms;
    uint64_t hash;
} Arrivals;

enum {
    SENT_COUNT = 4000
};

// One end sends the time, every millisecond.
static Arrivals measure(CirConditions conditions, uint64_t seed, CirLane lane, bool is_outgoing)
{
    Route route;
    open_route(&route, conditions, seed);
    CirTransport *sender = is_outgoing ? &route.server : &route.client;
    CirTransport *receiver = is_outgoing ? &route.client : &route.server;

    Arrivals arrivals = {.quickest_ms = UINT32_MAX};
    uint32_t newest = 0;
    for (uint32_t now = 0; now < 2 * SENT_COUNT; now++) {
        cir_transport_flush(sender, now / 1000.0);
        assert_true(now >= SENT_COUNT || cir_transport_send(sender, 0, lane, &now, sizeof now));

        CirTransportEvent event;
        while (cir_transport_poll(receiver, now / 1000.0, &event)) {
            const uint32_t sent = *(const uint32_t *)(const void *)event.bytes;
            const uint32_t taken = now - sent;
            arrivals.count++;
            arrivals.overtaken_count += sent < newest;
            arrivals.quickest_ms = taken < arrivals.quickest_ms ? taken : arrivals.quickest_ms;
            arrivals.slowest_ms = taken > arrivals.slowest_ms ? taken : arrivals.slowest_ms;
            arrivals.hash = cir_hash_more(arrivals.hash, &taken, sizeof taken);
            newest = sent > newest ? sent : newest;
        }
    }

    close_route(&route);
    return arrivals;
}

CIR_TEST(each_condition_acts_in_both_directions)
{
    const CirLane lane = CIR_LANE_UNRELIABLE;
    for (int is_outgoing = 0; is_outgoing < 2; is_outgoing++) {
        const Arrivals clear = measure((CirConditions){0}, 1, lane, is_outgoing);
        assert_int_equal(clear.count, SENT_COUNT);
        assert_int_equal(clear.slowest_ms, 0);

        const CirConditions uneven = {.delay = 0.05, .jitter = 0.02};
        const Arrivals late = measure(uneven, 1, lane, is_outgoing);
        assert_int_equal(late.count, SENT_COUNT);
        assert_in_range(late.quickest_ms, 50, 51);
        assert_in_range(late.slowest_ms, 69, 71);
        assert_true(late.overtaken_count > SENT_COUNT / 2);

        // Within four standard deviations, of 19 packets.
        const Arrivals lost = measure((CirConditions){.loss = 0.1}, 1, lane, is_outgoing);
        const Arrivals twice = measure((CirConditions){.duplicates = 0.1}, 1, lane, is_outgoing);
        assert_in_range(lost.count, 3600 - 76, 3600 + 76);
        assert_in_range(twice.count, 4400 - 76, 4400 + 76);
    }
}

CIR_TEST(a_lost_reliable_packet_comes_late_but_in_order_and_the_seed_decides_which)
{
    const CirConditions conditions = {.delay = 0.05, .loss = 0.1, .duplicates = 0.5};
    const Arrivals arrivals = measure(conditions, 1, CIR_LANE_RELIABLE, true);

    assert_int_equal(arrivals.count, SENT_COUNT);
    assert_int_equal(arrivals.overtaken_count, 0);
    assert_true(arrivals.slowest_ms >= 150);
    assert_int_equal(measure(conditions, 1, CIR_LANE_RELIABLE, true).hash, arrivals.hash);
    assert_int_not_equal(measure(conditions, 2, CIR_LANE_RELIABLE, true).hash, arrivals.hash);
}

CIR_TEST(lifting_the_conditions_lets_no_reliable_packet_overtake)
{
    Route route;
    open_route(&route, (CirConditions){.delay = 1}, 0);
    assert_true(cir_transport_send(&route.server, 0, CIR_LANE_BULK, "a", 1));
    cir_conditions_set(&route.server, &(CirConditions){0});
    assert_true(cir_transport_send(&route.server, 0, CIR_LANE_BULK, "bc", 2));
    cir_transport_disconnect(&route.server, 0);

    cir_transport_flush(&route.server, 0.9);
    check_quiet(&route.client, 0.9);
    assert_int_equal(cir_transport_backlog(&route.server, 0), 3);

    cir_transport_flush(&route.server, 1);
    for (size_t size = 1; size <= 2; size++) {
        CirTransportEvent event;
        assert_true(cir_transport_poll(&route.client, 1, &event));
        assert_int_equal(event.size, size);
    }
    check_next(&route.client, 1, CIR_TRANSPORT_DISCONNECTED);
    close_route(&route);
}

CIR_TEST(what_is_held_for_one_peer_never_reaches_the_next_to_have_its_number)
{
    Route route;
    open_route(&route, (CirConditions){.delay = 1}, 0);
    cir_transport_close(&route.client);
    check_quiet(&route.server, 0);
    call(&route);
    check_quiet(&route.server, 0.1);

    // The server's caller has heard of neither yet.
    assert_true(cir_transport_send(&route.server, 0, CIR_LANE_RELIABLE, "old", 3));
    cir_transport_disconnect(&route.server, 0);

    check_next(&route.server, 5, CIR_TRANSPORT_CONNECTED);
    check_quiet(&route.server, 5);
    check_quiet(&route.client, 5);
    close_route(&route);
}

int conditions_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_condition_acts_in_both_directions),
        cmocka_unit_test(a_lost_reliable_packet_comes_late_but_in_order_and_the_seed_decides_which),
        cmocka_unit_test(lifting_the_conditions_lets_no_reliable_packet_overtake),
        cmocka_unit_test(what_is_held_for_one_peer_never_reaches_the_next_to_have_its_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
