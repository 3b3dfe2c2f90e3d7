// Real sockets, all on the loopback address.

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app/plugins/check.h"
#include "lan.h"
#include "net/transport/address.h"
#include "net/transport/enet.h"
#include "net/transport/transport.h"
#include "platform/clock.h"
#include "platform/thread.h"
#include "support/test.h"
#include "world/random.h"

// Only a test that has failed waits this long.
static const double patience_seconds = 60;

static void wait_for(Lan *lan, const uint32_t *count, uint32_t wanted)
{
    const double deadline = cir_clock_seconds() + patience_seconds;
    while (*count < wanted && cir_clock_seconds() < deadline) {
        for (uint32_t i = 0; i < lan->station_count; i++) {
            lan_serve(&lan->stations[i], cir_clock_seconds());
        }
        cir_clock_sleep(0.001);
    }
    assert_int_equal(*count, wanted);
}

static LanStation *call(Lan *lan, const char *host, const LanStation *server, uint64_t content)
{
    char address[64];
    snprintf(address, sizeof address, "%s:%u", host, cir_link_port(server->link));
    return lan_call(lan, (CirLinkDesc){.address = address, .content = content});
}

static void destroy_link(void *link)
{
    cir_link_destroy(link);
}

// Serves the other end while this one waits for it to answer.
static void check_leaving(Lan *lan, LanStation *leaver, const LanStation *other)
{
    CirThread thread;
    assert_true(cir_thread_start(&thread, destroy_link, leaver->link, NULL));
    leaver->link = NULL;
    wait_for(lan, &other->gone_count, 1);
    cir_thread_join(&thread);
    assert_int_equal(other->parting, CIR_PARTING_LEFT);
}

CIR_TEST(every_lane_and_a_goodbye_cross_a_real_socket)
{
    enum {
        BULK_COUNT = 8
    };
    static uint8_t bytes[CIR_LINK_MAX_BULK_BYTES];
    Lan lan;
    lan_open(&lan);
    LanStation *server = lan_host(&lan, (CirLinkDesc){.address = "127.0.0.1:0"});
    const LanStation *client = call(&lan, "localhost", server, 0);
    wait_for(&lan, &server->connected_count, 1);

    cir_link_random(server->link, bytes, sizeof bytes);
    for (uint32_t i = 0; i < BULK_COUNT; i++) {
        cir_link_send(server->link, 0, CIR_LANE_BULK, bytes, sizeof bytes);
    }
    assert_true(cir_link_backlog(server->link, 0) >= BULK_COUNT * sizeof bytes);
    wait_for(&lan, &client->message_counts[CIR_LANE_BULK], BULK_COUNT);
    assert_memory_equal(client->heard[CIR_LANE_BULK].bytes + sizeof bytes, bytes, sizeof bytes);

    // These follow the last acknowledgements.
    cir_link_send(client->link, 0, CIR_LANE_UNRELIABLE, bytes, CIR_LINK_MAX_MESSAGE_BYTES);
    cir_link_send(client->link, 0, CIR_LANE_RELIABLE, "thanks", 6);
    wait_for(&lan, &server->message_counts[CIR_LANE_RELIABLE], 1);
    wait_for(&lan, &server->message_counts[CIR_LANE_UNRELIABLE], 1);
    assert_int_equal(cir_link_backlog(server->link, 0), 0);
    assert_true(cir_link_traffic(server->link).bytes_sent > BULK_COUNT * sizeof bytes);
    assert_true(cir_link_traffic(client->link).bytes_received > BULK_COUNT * sizeof bytes);

    // The client is not served while the server closes, as if it were in a long frame.
    cir_link_send(server->link, 0, CIR_LANE_RELIABLE, "last words", 10);
    lan_leave(server);
    wait_for(&lan, &client->gone_count, 1);
    assert_int_equal(client->parting, CIR_PARTING_LEFT);
    assert_string_equal(cir_buffer_text(&client->heard[CIR_LANE_RELIABLE]), "last words");
    lan_close(&lan);
}

// Some are longer than ENet's buffer, and some are addressed to no peer, as a call is.
static void send_stray_datagrams(LanStation *server)
{
    const int stray = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    assert_int_equal(bind(stray, (struct sockaddr *)&address, sizeof address), 0);
    address.sin_port = htons((uint16_t)cir_link_port(server->link));

    CirRandom random = {1};
    uint8_t bytes[9000] = {0};
    for (uint32_t i = 0; i < 1000; i++) {
        for (size_t at = 0; at < 64; at++) {
            bytes[at] = (uint8_t)cir_random_next(&random);
        }
        bytes[0] = i % 2 == 0 ? 0x8f : 0x80;
        bytes[1] = i % 2 == 0 ? 0xff : 0x00;

        const size_t size = i % 50 == 0 ? sizeof bytes : cir_random_up_to(&random, 64);
        assert_int_equal(sendto(stray, bytes, size, 0, (struct sockaddr *)&address, sizeof address),
                         size);
        lan_serve(server, cir_clock_seconds());
    }
    close(stray);
}

CIR_TEST(a_refusal_arrives_and_stray_datagrams_disturb_nobody)
{
    Lan lan;
    lan_open(&lan);
    LanStation *server = lan_host(&lan, (CirLinkDesc){.address = "127.0.0.1:0"});
    LanStation *client = call(&lan, "127.0.0.1", server, 0);
    wait_for(&lan, &server->connected_count, 1);

    send_stray_datagrams(server);
    const LanStation *stranger = call(&lan, "127.0.0.1", server, 99);
    wait_for(&lan, &stranger->gone_count, 1);
    assert_contains(stranger->reason, "different content");

    cir_link_send(client->link, 0, CIR_LANE_RELIABLE, "still here", 10);
    wait_for(&lan, &server->message_counts[CIR_LANE_RELIABLE], 1);
    check_leaving(&lan, client, server);
    lan_close(&lan);
}

CIR_TEST(a_port_that_is_taken_is_an_error)
{
    Lan lan;
    lan_open(&lan);
    const LanStation *server = lan_host(&lan, (CirLinkDesc){.address = "127.0.0.1:0"});

    char address[64];
    snprintf(address, sizeof address, "127.0.0.1:%u", cir_link_port(server->link));
    CirError error = {0};
    const CirLinkDesc desc = {.is_server = true, .address = address};
    assert_null(cir_link_create(&lan.heap, &desc, &error));
    assert_contains(error.message, address);
    assert_contains(error.message, "choose another port");
    lan_close(&lan);
}

CIR_TEST(addresses_are_read_as_people_type_them)
{
    static const struct {
        const char *text;
        const char *host;
        CirErrorCode code;
        uint16_t port;
        bool is_server;
    } cases[] = {
        {"7777", "", .port = 7777, .is_server = true},
        {":0", "", .port = 0, .is_server = true},
        {"127.0.0.1:0", "127.0.0.1", .port = 0, .is_server = true},
        {" \tLocalHost:65535\r\n", "LocalHost", .port = 65535},
        {"localhost:0080", "localhost", .port = 80},
        {"", .code = CIR_ERROR_SYNTAX, .is_server = true},
        {"-1", .code = CIR_ERROR_SYNTAX, .is_server = true},
        {"7777", .code = CIR_ERROR_SYNTAX},
        {"localhost", .code = CIR_ERROR_SYNTAX},
        {"localhost:", .code = CIR_ERROR_SYNTAX},
        {"localhost:77x", .code = CIR_ERROR_SYNTAX},
        {"local host:77", .code = CIR_ERROR_SYNTAX},
        {"udp://localhost:77", .code = CIR_ERROR_SYNTAX},
        {"localhost:0", .code = CIR_ERROR_VALUE},
        {"localhost:65536", .code = CIR_ERROR_VALUE},
        {"localhost:18446744073709551617", .code = CIR_ERROR_VALUE},
        {"[::1]:7777", .code = CIR_ERROR_UNSUPPORTED},
    };

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CirAddress address = {0};
        CirError error = {0};
        const bool is_read = cir_address_parse(cases[i].text, cases[i].is_server, &address, &error);

        assert_int_equal(error.code, cases[i].code);
        assert_int_equal(is_read, cases[i].code == CIR_OK);
        assert_string_equal(address.host, is_read ? cases[i].host : "");
        assert_int_equal(address.port, cases[i].port);
    }
}

CIR_TEST(a_modules_transport_replaces_enet_unless_that_is_named)
{
    CirTransportType own = cir_memory_transport;
    const CirModule module = {.name = "own", .transports = CIR_ALL(CirTransportType, &own)};
    const CirRegistry without = {(const CirModule *const[]){NULL}};
    const CirRegistry with = {CIR_ALL(CirModule, &module)};
    CirError error = {0};

    assert_ptr_equal(cir_transport_find(&without, "", &error), &cir_enet_transport);
    assert_ptr_equal(cir_transport_find(&with, "", &error), &own);
    assert_ptr_equal(cir_transport_find(&with, "enet", &error), &cir_enet_transport);
    assert_null(cir_transport_find(&without, "memory", &error));
    assert_int_equal(error.code, CIR_ERROR_UNKNOWN);

    CirHeap heap = {0};
    assert_true(cir_module_check(&heap, &without, &module, &error));
    own.poll = NULL;
    assert_false(cir_module_check(&heap, &without, &module, &error));
    assert_contains(error.message, "needs a `poll`");
}

int enet_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lane_and_a_goodbye_cross_a_real_socket),
        cmocka_unit_test(a_refusal_arrives_and_stray_datagrams_disturb_nobody),
        cmocka_unit_test(a_port_that_is_taken_is_an_error),
        cmocka_unit_test(addresses_are_read_as_people_type_them),
        cmocka_unit_test(a_modules_transport_replaces_enet_unless_that_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
