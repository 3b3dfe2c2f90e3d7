// In each test one client misbehaves, and a bystander must not notice.

#include <stdlib.h>
#include <string.h>

#include "lan.h"
#include "net/link/connection.h"
#include "support/test.h"
#include "world/random.h"

typedef struct Scene {
    Lan lan;
    LanStation *server;
    LanStation *bystander;
    LanStation *culprit;
} Scene;

enum {
    CULPRIT = 1
}; // Its number at the server.

static void open_scene(Scene *scene)
{
    lan_open(&scene->lan);
    scene->server = lan_host(&scene->lan, (CirLinkDesc){0});
    scene->bystander = lan_connect(&scene->lan, scene->server);
    scene->culprit = lan_connect(&scene->lan, scene->server);
}

static void close_scene(Scene *scene)
{
    lan_check_heard(&scene->lan, scene->bystander, scene->server);
    lan_close(&scene->lan);
}

static void check_dropped(Scene *scene, const char *offence)
{
    lan_run(&scene->lan, 0.05);
    assert_int_equal(scene->server->gone_count, 1);
    assert_int_equal(scene->server->last_peer, CULPRIT);
    assert_contains(scene->server->reason, offence);
    assert_contains(scene->culprit->reason, offence);
}

typedef struct Packet {
    uint8_t bytes[CIR_SEAL_OVERHEAD + 1];
} Packet;

// A message of one character, as the station would send it to its first peer.
static Packet seal(const LanStation *station, CirLane lane, char character)
{
    Packet packet;
    CirLink *link = station->link;
    const CirLetter letter = {lane, CIR_WIRE_MESSAGE, (const uint8_t *)&character, 1};
    cir_seal_close(&link->connections[0].seal, &link->sodium, &letter, packet.bytes);
    return packet;
}

static void send_raw(const LanStation *station, CirLane lane, const void *bytes, size_t size)
{
    assert_true(cir_transport_send(&station->link->transport, 0, lane, bytes, size));
}

static void send_unreliably(Scene *scene, Packet packet)
{
    send_raw(scene->culprit, CIR_LANE_UNRELIABLE, &packet, sizeof packet);
}

static void check_heard_unreliably(Scene *scene, const char *text)
{
    lan_run(&scene->lan, LAN_STEP_SECONDS);
    assert_string_equal(cir_buffer_text(&scene->server->heard[CIR_LANE_UNRELIABLE]), text);
    assert_int_equal(scene->server->gone_count, 0);
}

CIR_TEST(an_unreliable_packet_opens_once_however_late_it_is_replayed)
{
    Scene scene;
    open_scene(&scene);
    const Packet first = seal(scene.culprit, CIR_LANE_UNRELIABLE, 'a');
    const Packet too_late = seal(scene.culprit, CIR_LANE_UNRELIABLE, 'b');
    const Packet just_in_time = seal(scene.culprit, CIR_LANE_UNRELIABLE, 'c');
    for (uint32_t i = 0; i < CIR_SEAL_WINDOW - 2; i++) {
        (void)seal(scene.culprit, CIR_LANE_UNRELIABLE, '-');
    }
    const Packet last = seal(scene.culprit, CIR_LANE_UNRELIABLE, 'd');

    const Packet order[] = {first, first, last, just_in_time, too_late, first, last, just_in_time};
    for (size_t i = 0; i < sizeof order / sizeof *order; i++) {
        send_unreliably(&scene, order[i]);
    }
    check_heard_unreliably(&scene, "adc");
    close_scene(&scene);
}

CIR_TEST(a_packet_opens_only_unaltered_and_where_it_was_sent)
{
    Scene scene;
    open_scene(&scene);
    const Packet good = seal(scene.culprit, CIR_LANE_UNRELIABLE, 'a');

    for (size_t bit = 0; bit < 8 * sizeof good; bit++) {
        Packet altered = good;
        altered.bytes[bit / 8] ^= 1U << bit % 8;
        send_unreliably(&scene, altered);
    }
    for (size_t size = 0; size < sizeof good; size++) {
        send_raw(scene.culprit, CIR_LANE_UNRELIABLE, &good, size);
    }
    send_unreliably(&scene, seal(scene.bystander, CIR_LANE_UNRELIABLE, 'b'));
    send_unreliably(&scene, seal(scene.culprit, CIR_LANE_BULK, 'l'));

    // The server's own, sent back to it.
    const Packet echo = seal(scene.server, CIR_LANE_UNRELIABLE, 's');
    send_raw(scene.bystander, CIR_LANE_UNRELIABLE, &echo, sizeof echo);
    check_heard_unreliably(&scene, "");

    // None of those, with their wild numbers, has moved the window.
    send_unreliably(&scene, good);
    check_heard_unreliably(&scene, "a");
    close_scene(&scene);
}

CIR_TEST(a_reliable_packet_that_is_replayed_or_skipped_drops_its_sender)
{
    for (int is_replayed = 0; is_replayed < 2; is_replayed++) {
        Scene scene;
        open_scene(&scene);
        const Packet first = seal(scene.culprit, CIR_LANE_RELIABLE, 'a');
        (void)seal(scene.culprit, CIR_LANE_RELIABLE, 'b');
        const Packet third = seal(scene.culprit, CIR_LANE_RELIABLE, 'c');

        send_raw(scene.culprit, CIR_LANE_RELIABLE, &first, sizeof first);
        send_raw(scene.culprit, CIR_LANE_RELIABLE, is_replayed ? &first : &third, sizeof first);
        check_dropped(&scene, "altered or repeated");
        assert_string_equal(cir_buffer_text(&scene.server->heard[CIR_LANE_RELIABLE]), "a");
        close_scene(&scene);
    }
}

CIR_TEST(replays_do_not_keep_a_dead_client_alive)
{
    Scene scene;
    open_scene(&scene);
    const Packet packet = seal(scene.culprit, CIR_LANE_UNRELIABLE, 'a');
    scene.culprit->is_frozen = true;

    for (int second = 0; second < 11; second++) {
        send_unreliably(&scene, packet);
        lan_run(&scene.lan, 1);
    }
    assert_string_equal(scene.server->reason, "the client stopped answering");
    close_scene(&scene);
}

CIR_TEST(a_client_with_the_keys_still_cannot_send_what_it_may_not)
{
    static const uint8_t zeros[CIR_LINK_MAX_BULK_BYTES];
    static const struct {
        CirLetter letter;
        const char *offence;
    } cases[] = {
        {{CIR_LANE_RELIABLE, CIR_WIRE_MESSAGE, zeros, CIR_LINK_MAX_MESSAGE_BYTES + 1}, "too large"},
        {{CIR_LANE_UNRELIABLE, CIR_WIRE_MESSAGE, zeros, sizeof zeros}, "too large"},
        {{CIR_LANE_BULK, CIR_WIRE_MESSAGE, zeros, 1}, "too large"},
        {{CIR_LANE_RELIABLE, CIR_WIRE_CLAIM, zeros, sizeof(CirWireClaim)}, "wrong kind"},
        {{CIR_LANE_RELIABLE, CIR_WIRE_READY, zeros, 0}, "wrong kind"},
        {{CIR_LANE_UNRELIABLE, 200, zeros, 0}, "wrong kind"},
    };

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Scene scene;
        open_scene(&scene);
        CirLink *link = scene.culprit->link;
        cir_connection_send(link, &link->connections[0], &cases[i].letter);

        check_dropped(&scene, cases[i].offence);
        assert_int_equal(scene.server->message_counts[cases[i].letter.lane], 0);
        close_scene(&scene);
    }
}

CIR_TEST(a_server_cannot_overfill_a_clients_buffer)
{
    static const uint8_t zeros[4 * CIR_TRANSPORT_MAX_PACKET_BYTES];
    Scene scene;
    open_scene(&scene);
    CirTransport *transport = &scene.server->link->transport;
    assert_true(cir_transport_send(transport, CULPRIT, CIR_LANE_BULK, zeros, sizeof zeros));
    lan_run(&scene.lan, 0.05);

    assert_string_equal(scene.culprit->reason, "the server sent a packet that is too large");
    close_scene(&scene);
}

static void chatter(Scene *scene, uint32_t packets_per_step, uint32_t step_count)
{
    for (uint32_t step = 0; step < step_count; step++) {
        for (uint32_t i = 0; i < packets_per_step; i++) {
            cir_link_send(scene->culprit->link, 0, CIR_LANE_UNRELIABLE, NULL, 0);
        }
        lan_run(&scene->lan, LAN_STEP_SECONDS);
    }
}

CIR_TEST(a_flood_drops_its_sender_but_a_burst_does_not)
{
    Scene scene;
    open_scene(&scene);
    cir_link_set_packet_limit(scene.server->link, 100);

    chatter(&scene, 1, 1000);
    chatter(&scene, 350, 1);
    assert_int_equal(scene.server->gone_count, 0);

    chatter(&scene, 2, 60);
    check_dropped(&scene, "too many packets");
    close_scene(&scene);
}

CIR_TEST(callers_who_never_finish_the_handshake_give_up_their_places)
{
    Lan lan;
    lan_open(&lan);
    const LanStation *server = lan_host(&lan, (CirLinkDesc){.timeout_seconds = 1});

    CirTransport idlers[CIR_LINK_MAX_PEERS];
    for (CirPeer i = 0; i < CIR_LINK_MAX_PEERS; i++) {
        const CirTransportDesc desc = {.address = "", .context = &lan.network};
        CirTransportEvent event;
        assert_true(cir_transport_open(&idlers[i], &lan.heap, &cir_memory_transport, &desc, NULL));
        assert_true(cir_transport_poll(&idlers[i], 0, &event));
    }

    const LanStation *client = lan_call(&lan, (CirLinkDesc){0});
    lan_run(&lan, 0.9);
    assert_int_equal(client->connected_count, 0);
    lan_run(&lan, 0.3);
    assert_int_equal(client->connected_count, 1);
    assert_int_equal(server->connected_count, 1);
    assert_int_equal(server->gone_count, 0);

    for (CirPeer i = 0; i < CIR_LINK_MAX_PEERS; i++) {
        cir_transport_close(&idlers[i]);
    }
    lan_close(&lan);
}

// Rubbish, which may start like a greeting or be properly sealed, so as to get further.
static void send_rubbish(CirLink *link, CirPeer peer, CirRandom *random)
{
    static const size_t sizes[] = {0, 1, 12, 32, 44, 61, 72, 300, 1100, 1101, 1126, 2000};
    uint8_t bytes[2000];
    for (size_t i = 0; i < sizeof bytes; i += sizeof(uint64_t)) {
        cir_wire_write(bytes + i, sizeof(uint64_t), cir_random_next(random));
    }

    const size_t size = sizes[cir_random_up_to(random, sizeof sizes / sizeof *sizes - 1)];
    const CirLane lane = (CirLane)cir_random_up_to(random, CIR_LANE_COUNT - 1);
    const uint8_t kind = (uint8_t)cir_random_up_to(random, CIR_WIRE_GOODBYE + 1);
    const uint64_t manner = cir_random_up_to(random, 3);
    if (manner >= 2) {
        cir_connection_send(link, &link->connections[peer], &(CirLetter){lane, kind, bytes, size});
        return;
    }

    const CirWireGreeting greeting = {{'C', 'I', 'R', 'R'}, {CIR_WIRE_VERSION}, {0}};
    memcpy(bytes, &greeting, manner == 1 ? sizeof greeting : 0);
    assert_true(cir_transport_send(&link->transport, peer, lane, bytes, size));
}

CIR_TEST(rubbish_from_either_end_at_any_stage_harms_nobody_else)
{
    const uint64_t seed_count = getenv("CIRRATE_TEST_LONG") != NULL ? 20000 : 300;
    Lan lan;
    lan_open(&lan);
    LanStation *server = lan_host(&lan, (CirLinkDesc){0});
    LanStation *bystander = lan_connect(&lan, server);

    uint64_t let_in_count = 0;
    for (uint64_t seed = 0; seed < seed_count; seed++) {
        CirRandom random = {seed};
        LanStation *culprit = lan_call(&lan, (CirLinkDesc){0});
        lan_run(&lan, LAN_STEP_SECONDS * (double)cir_random_up_to(&random, 5));
        for (int i = 0; i < 4; i++) {
            const bool is_from_server = cir_random_up_to(&random, 1) == 1;
            send_rubbish(is_from_server ? server->link : culprit->link,
                         is_from_server ? CULPRIT : CIR_LINK_SERVER, &random);
            lan_run(&lan, LAN_STEP_SECONDS);
        }

        assert_true(culprit->connected_count <= 1 && culprit->gone_count <= 1);
        let_in_count += culprit->connected_count;
        lan_remove_last(&lan);
        lan_run(&lan, LAN_STEP_SECONDS);
        assert_int_equal(server->connected_count, server->gone_count + 1);
        lan_check_heard(&lan, bystander, server);
    }

    // Both sides of the handshake were reached.
    assert_in_range(let_in_count, seed_count / 5, seed_count * 4 / 5);
    lan_close(&lan);
}

int bad_packets_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unreliable_packet_opens_once_however_late_it_is_replayed),
        cmocka_unit_test(a_packet_opens_only_unaltered_and_where_it_was_sent),
        cmocka_unit_test(a_reliable_packet_that_is_replayed_or_skipped_drops_its_sender),
        cmocka_unit_test(replays_do_not_keep_a_dead_client_alive),
        cmocka_unit_test(a_client_with_the_keys_still_cannot_send_what_it_may_not),
        cmocka_unit_test(a_server_cannot_overfill_a_clients_buffer),
        cmocka_unit_test(a_flood_drops_its_sender_but_a_burst_does_not),
        cmocka_unit_test(callers_who_never_finish_the_handshake_give_up_their_places),
        cmocka_unit_test(rubbish_from_either_end_at_any_stage_harms_nobody_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
