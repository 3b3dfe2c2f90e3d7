#include <string.h>

#include "lan.h"
#include "support/test.h"

static const CirConditions dreadful = {
    .delay = 0.075, .jitter = 0.05, .loss = 0.2, .duplicates = 0.2};

static const uint32_t *numbers_heard(const LanStation *station, CirLane lane)
{
    return (const uint32_t *)(const void *)station->heard[lane].bytes;
}

CIR_TEST(each_lane_keeps_its_promise_on_a_dreadful_network)
{
    enum {
        COUNT = 1000
    };
    Lan lan;
    lan_open(&lan);
    const LanStation *server = lan_host(&lan, (CirLinkDesc){0});
    const LanStation *client = lan_call(&lan, (CirLinkDesc){.seed = 3});
    cir_link_set_conditions(client->link, &dreadful);

    // Sending starts the moment that the server may, to race the end of the handshake.
    while (server->connected_count == 0 && lan.now < 5) {
        lan_run(&lan, LAN_STEP_SECONDS);
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        for (CirLane lane = 0; lane < CIR_LANE_COUNT; lane++) {
            cir_link_send(server->link, 0, lane, &i, sizeof i);
        }
        lan_run(&lan, LAN_STEP_SECONDS);
    }
    lan_run(&lan, 3);

    assert_int_equal(client->message_counts[CIR_LANE_RELIABLE], COUNT);
    assert_int_equal(client->message_counts[CIR_LANE_BULK], COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_int_equal(numbers_heard(client, CIR_LANE_RELIABLE)[i], i);
        assert_int_equal(numbers_heard(client, CIR_LANE_BULK)[i], i);
    }

    bool is_seen[COUNT] = {0};
    assert_in_range(client->message_counts[CIR_LANE_UNRELIABLE], 750, 850);
    for (uint32_t i = 0; i < client->message_counts[CIR_LANE_UNRELIABLE]; i++) {
        const uint32_t number = numbers_heard(client, CIR_LANE_UNRELIABLE)[i];
        assert_false(is_seen[number]);
        is_seen[number] = true;
    }
    lan_close(&lan);
}

CIR_TEST(the_smallest_and_largest_messages_arrive_and_bulk_is_counted_until_then)
{
    static uint8_t bytes[CIR_LINK_MAX_BULK_BYTES];
    Lan lan;
    lan_open(&lan);
    const LanStation *server = lan_host(&lan, (CirLinkDesc){0});
    const LanStation *client = lan_connect(&lan, server);
    cir_link_random(server->link, bytes, sizeof bytes);

    cir_link_send(client->link, 0, CIR_LANE_UNRELIABLE, NULL, 0);
    cir_link_send(client->link, 0, CIR_LANE_UNRELIABLE, bytes, CIR_LINK_MAX_MESSAGE_BYTES);
    cir_link_send(server->link, 0, CIR_LANE_BULK, bytes, sizeof bytes);
    assert_in_range(cir_link_backlog(server->link, 0), sizeof bytes, sizeof bytes + 64);
    lan_run(&lan, LAN_STEP_SECONDS);

    assert_int_equal(cir_link_backlog(server->link, 0), 0);
    assert_int_equal(server->message_counts[CIR_LANE_UNRELIABLE], 2);
    assert_int_equal(server->heard[CIR_LANE_UNRELIABLE].size, CIR_LINK_MAX_MESSAGE_BYTES);
    assert_int_equal(client->heard[CIR_LANE_BULK].size, sizeof bytes);
    assert_memory_equal(client->heard[CIR_LANE_BULK].bytes, bytes, sizeof bytes);
    lan_close(&lan);
}

CIR_TEST(whoever_leaves_is_heard_out_first)
{
    Lan lan;
    lan_open(&lan);
    LanStation *server = lan_host(&lan, (CirLinkDesc){0});
    LanStation *first = lan_connect(&lan, server);
    const LanStation *second = lan_connect(&lan, server);
    cir_link_set_conditions(first->link, &dreadful);
    cir_link_set_conditions(server->link, &dreadful);

    cir_link_send(first->link, 0, CIR_LANE_RELIABLE, "last words", 10);
    lan_leave(first);
    lan_run(&lan, 3);
    assert_string_equal(cir_buffer_text(&server->heard[CIR_LANE_RELIABLE]), "last words");
    assert_int_equal(server->gone_count, 1);
    assert_int_equal(server->parting, CIR_PARTING_LEFT);

    lan_leave(server);
    lan_run(&lan, 0.1);
    assert_int_equal(second->parting, CIR_PARTING_LEFT);
    assert_string_equal(second->reason, "the server closed");
    lan_close(&lan);
}

CIR_TEST(a_dropped_peer_is_told_why_in_clean_text_and_heard_no_more)
{
    Lan lan;
    lan_open(&lan);
    const LanStation *server = lan_host(&lan, (CirLinkDesc){0});
    const LanStation *client = lan_connect(&lan, server);

    char reason[1000] = "pełny\n\x1b[2J\xff";
    for (size_t at = strlen(reason); at + 3 < sizeof reason; at += 2) {
        memcpy(reason + at, "ż", 3);
    }
    cir_link_send(client->link, 0, CIR_LANE_RELIABLE, "unheard", 7);
    cir_link_drop(server->link, 0, reason);
    cir_link_send(server->link, 0, CIR_LANE_RELIABLE, "unsent", 6);
    lan_run(&lan, 0.1);

    assert_int_equal(client->parting, CIR_PARTING_REFUSED);
    assert_contains(client->reason, "pełny  [2J?żż");
    assert_string_equal(client->reason + CIR_LINK_REASON_BYTES - 4, "ż");
    assert_int_equal(client->message_counts[CIR_LANE_RELIABLE], 0);
    assert_int_equal(server->message_counts[CIR_LANE_RELIABLE] + server->gone_count, 0);
    lan_close(&lan);
}

CIR_TEST(silence_ends_a_peer_but_having_nothing_to_say_does_not)
{
    Lan lan;
    lan_open(&lan);
    LanStation *server = lan_host(&lan, (CirLinkDesc){0});
    LanStation *quiet = lan_connect(&lan, server);
    LanStation *dead = lan_connect(&lan, server);

    dead->is_frozen = true;
    lan_run(&lan, 9.5);
    assert_int_equal(server->gone_count, 0);
    lan_run(&lan, 20);
    assert_int_equal(server->gone_count, 1);
    assert_int_equal(server->last_peer, 1);
    assert_int_equal(server->parting, CIR_PARTING_LOST);
    lan_check_heard(&lan, quiet, server);

    server->is_frozen = true;
    lan_run(&lan, 10.5);
    assert_int_equal(quiet->parting, CIR_PARTING_LOST);
    assert_string_equal(quiet->reason, "the server stopped answering");
    lan_close(&lan);
}

CIR_TEST(no_timeout_is_so_short_that_an_idle_peer_is_lost)
{
    Lan lan;
    lan_open(&lan);
    LanStation *server = lan_host(&lan, (CirLinkDesc){.timeout_seconds = 0.1});
    LanStation *client = lan_connect(&lan, server);

    lan_run(&lan, 3);
    lan_check_heard(&lan, client, server);
    lan_close(&lan);
}

CIR_TEST(a_client_cannot_word_its_own_parting)
{
    Lan lan;
    lan_open(&lan);
    const LanStation *server = lan_host(&lan, (CirLinkDesc){0});
    const LanStation *client = lan_connect(&lan, server);

    cir_link_drop(client->link, CIR_LINK_SERVER, "the server is out of memory");
    lan_run(&lan, 0.1);
    assert_string_equal(server->reason, "the client sent a packet of the wrong kind");
    lan_close(&lan);
}

CIR_TEST(a_pause_of_ones_own_is_not_held_against_the_peer)
{
    Lan lan;
    lan_open(&lan);
    LanStation *server = lan_host(&lan, (CirLinkDesc){0});
    LanStation *client = lan_connect(&lan, server);

    lan.now += 3600;
    lan_run(&lan, 0.1);
    lan_check_heard(&lan, client, server);
    lan_close(&lan);
}

CIR_TEST(a_call_that_nobody_answers_ends_once)
{
    Lan lan;
    lan_open(&lan);
    const LanStation *client = lan_call(&lan, (CirLinkDesc){.timeout_seconds = 2});

    lan_run(&lan, 1.9);
    assert_int_equal(client->gone_count, 0);
    lan_run(&lan, 5);
    assert_int_equal(client->gone_count, 1);
    assert_contains(client->reason, "did not answer");
    lan_close(&lan);
}

CIR_TEST(steady_traffic_allocates_nothing)
{
    Lan lan;
    lan_open(&lan);
    const LanStation *server = lan_host(&lan, (CirLinkDesc){0});
    const LanStation *client = lan_connect(&lan, server);
    cir_link_set_conditions(client->link, &(CirConditions){.delay = 0.055});

    size_t count_when_warm = 0;
    for (uint32_t i = 0; i < 300; i++) {
        count_when_warm = i == 100 ? lan.heap.allocation_count : count_when_warm;
        cir_link_send(client->link, 0, CIR_LANE_UNRELIABLE, NULL, 0);
        cir_link_send(server->link, 0, CIR_LANE_UNRELIABLE, NULL, 0);
        lan_run(&lan, LAN_STEP_SECONDS);
    }

    assert_in_range(server->message_counts[CIR_LANE_UNRELIABLE], 290, 300);
    assert_int_equal(lan.heap.allocation_count, count_when_warm);
    lan_close(&lan);
}

// Gives the number of ends that got through the handshake.
static uint32_t try_to_connect(CirHeap *heap)
{
    CirMemoryNetwork network = {.heap = heap};
    CirLink *links[2];
    for (int i = 0; i < 2; i++) {
        const CirLinkDesc desc = {
            .is_server = i == 0,
            .transport = &cir_memory_transport,
            .transport_context = &network,
            .notes = "notes",
            .notes_size = 5,
        };
        CirError error = {0};
        links[i] = cir_link_create(heap, &desc, &error);
        assert_int_equal(error.code, links[i] != NULL ? CIR_OK : CIR_ERROR_MEMORY);
    }

    uint32_t count = 0;
    for (int step = 0; step < 60 && links[0] != NULL && links[1] != NULL; step++) {
        CirLink *link = links[step % 2];
        CirLinkEvent event;
        cir_link_set_conditions(link, &(CirConditions){.delay = 0.01});
        while (cir_link_poll(link, step * 0.01, &event)) {
            count += event.kind == CIR_LINK_CONNECTED;
        }
    }

    cir_link_destroy(links[0]);
    cir_link_destroy(links[1]);
    return count;
}

CIR_TEST(any_allocation_may_fail)
{
    CirHeap counter = {0};
    assert_int_equal(try_to_connect(&counter), 2);

    for (size_t nth = 1; nth <= counter.allocation_count; nth++) {
        CirHeap heap = {.fail_at = nth};
        (void)try_to_connect(&heap);
        assert_int_equal(heap.live_bytes, 0);
    }
}

int link_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lane_keeps_its_promise_on_a_dreadful_network),
        cmocka_unit_test(the_smallest_and_largest_messages_arrive_and_bulk_is_counted_until_then),
        cmocka_unit_test(whoever_leaves_is_heard_out_first),
        cmocka_unit_test(a_dropped_peer_is_told_why_in_clean_text_and_heard_no_more),
        cmocka_unit_test(silence_ends_a_peer_but_having_nothing_to_say_does_not),
        cmocka_unit_test(no_timeout_is_so_short_that_an_idle_peer_is_lost),
        cmocka_unit_test(a_client_cannot_word_its_own_parting),
        cmocka_unit_test(a_pause_of_ones_own_is_not_held_against_the_peer),
        cmocka_unit_test(a_call_that_nobody_answers_ends_once),
        cmocka_unit_test(steady_traffic_allocates_nothing),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
