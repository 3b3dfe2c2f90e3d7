#include <stdio.h>
#include <string.h>

#include "lan.h"
#include "net/link/connection.h"
#include "support/test.h"

// Checks that the client is told `part`, and that the server's caller hears nothing.
static void check_refused(CirLinkDesc server_desc, CirLinkDesc client_desc, const char *part)
{
    Lan lan;
    lan_open(&lan);
    const LanStation *server = lan_host(&lan, server_desc);
    const LanStation *client = lan_call(&lan, client_desc);
    lan_run(&lan, 0.1);

    assert_contains(client->reason, part);
    assert_int_equal(client->parting, CIR_PARTING_REFUSED);
    assert_int_equal(client->gone_count, 1);
    assert_int_equal(client->connected_count + server->connected_count + server->gone_count, 0);
    lan_close(&lan);
}

CIR_TEST(each_difference_gets_a_refusal_that_names_it)
{
    check_refused((CirLinkDesc){.protocol = 7}, (CirLinkDesc){.protocol = 8},
                  "the server speaks protocol 1.7 and this game 1.8");
    check_refused((CirLinkDesc){.engine = "3.1.0"}, (CirLinkDesc){.engine = "3.0.9"},
                  "the server runs Cirrate 3.1.0 and this game 3.0.9");
    check_refused((CirLinkDesc){.content = 1ULL << 63}, (CirLinkDesc){0}, "different content");
    check_refused((CirLinkDesc){.password = "swordfish"}, (CirLinkDesc){.password = ""},
                  "needs a password");
    check_refused((CirLinkDesc){0}, (CirLinkDesc){.password = "swordfish"}, "has no password");
}

static void quote_end_of_notes(void *context, const uint8_t *notes, size_t size, char *reason)
{
    const size_t *length = context;
    snprintf(reason, CIR_LINK_REASON_BYTES, "%.*s differs", (int)*length,
             (const char *)notes + size - *length);
}

CIR_TEST(a_client_words_a_difference_of_content_from_the_servers_notes)
{
    static char notes[CIR_LINK_MAX_BULK_BYTES + 1];
    static const char name[] = "yard\x1b.level";
    size_t length = strlen(name);
    memcpy(notes + sizeof notes - sizeof name, name, sizeof name);

    check_refused((CirLinkDesc){.content = 1, .notes = notes, .notes_size = sizeof notes - 1},
                  (CirLinkDesc){.explain = quote_end_of_notes, .explain_context = &length},
                  "yard .level differs");
}

static bool record(Lan *lan, bool is_from_server, CirLane lane, CirBuffer *packet)
{
    (void)is_from_server;
    (void)lane;
    cir_buffer_write(lan->tap_context, packet->bytes, packet->size);
    return true;
}

static bool holds(const CirBuffer *buffer, const char *text)
{
    const size_t length = strlen(text);
    for (size_t i = 0; i + length <= buffer->size; i++) {
        if (memcmp(buffer->bytes + i, text, length) == 0) {
            return true;
        }
    }
    return false;
}

CIR_TEST(only_the_right_password_lets_in_and_no_secret_is_on_the_wire)
{
    Lan lan;
    lan_open(&lan);
    CirBuffer wire = {.heap = &lan.heap};
    lan.tap = record;
    lan.tap_context = &wire;

    LanStation *server = lan_host(&lan, (CirLinkDesc){.password = "swordfish", .engine = "9.8.7"});
    const LanStation *stranger = lan_call(&lan, (CirLinkDesc){.password = "swordfisH"});
    LanStation *member = lan_call(&lan, (CirLinkDesc){.password = "swordfish", .engine = "9.8.7"});

    // The stranger learns nothing of the engine, and holds up the next guess, whoever makes it.
    lan_run(&lan, 0.2);
    assert_string_equal(stranger->reason, "the password is wrong");
    assert_int_equal(stranger->parting, CIR_PARTING_REFUSED);
    assert_int_equal(member->connected_count, 0);

    lan_run(&lan, 0.2);
    assert_int_equal(server->connected_count, 1);
    lan_check_heard(&lan, member, server);

    assert_true(holds(&wire, "CIRR"));
    assert_false(holds(&wire, "swordfish") || holds(&wire, "9.8.7") || holds(&wire, "still here"));
    cir_buffer_free(&wire);
    lan_close(&lan);
}

// Runs until the server has the client's claim, which it is kept from judging.
static CirConnection *await_claim(Lan *lan, LanStation *server)
{
    server->link->next_verdict_at = 1000;
    lan_run(lan, 0.05);

    CirConnection *connection = &server->link->connections[0];
    assert_int_equal(connection->stage, CIR_STAGE_AWAITS_VERDICT);
    return connection;
}

CIR_TEST(a_server_cannot_pass_off_the_clients_proof_as_its_own)
{
    Lan lan;
    lan_open(&lan);
    LanStation *server = lan_host(&lan, (CirLinkDesc){0});
    const LanStation *client = lan_call(&lan, (CirLinkDesc){0});
    CirConnection *connection = await_claim(&lan, server);

    const CirLetter welcome = {CIR_LANE_RELIABLE, CIR_WIRE_WELCOME, connection->claim.proof,
                               sizeof connection->claim.proof};
    cir_connection_send(server->link, connection, &welcome);
    lan_run(&lan, 0.05);

    assert_int_equal(client->connected_count, 0);
    assert_contains(client->reason, "could not prove");
    lan_close(&lan);
}

// This is all that someone between the two ends could do, having agreed keys with each.
CIR_TEST(a_proof_is_worthless_on_another_connection)
{
    Lan lan;
    lan_open(&lan);
    LanStation *server = lan_host(&lan, (CirLinkDesc){0});
    const LanStation *honest = lan_call(&lan, (CirLinkDesc){0});
    const LanStation *copier = lan_call(&lan, (CirLinkDesc){0});

    const CirConnection *first = await_claim(&lan, server);
    server->link->connections[1].claim = first->claim;
    server->link->next_verdict_at = 0;
    lan_run(&lan, 0.05);

    assert_int_equal(honest->connected_count, 1);
    assert_int_equal(copier->connected_count, 0);
    assert_int_equal(copier->parting, CIR_PARTING_REFUSED);
    lan_close(&lan);
}

static bool zero_public_key(Lan *lan, bool is_from_server, CirLane lane, CirBuffer *packet)
{
    (void)lane;
    const bool *is_servers = lan->tap_context;
    if (is_from_server == *is_servers && packet->size >= sizeof(CirWireHello)) {
        memset(packet->bytes + sizeof(CirWireGreeting), 0, crypto_kx_PUBLICKEYBYTES);
    }
    return true;
}

CIR_TEST(a_public_key_that_hides_nothing_is_rejected)
{
    for (int side = 0; side < 2; side++) {
        Lan lan;
        lan_open(&lan);
        bool is_servers = side == 1;
        lan.tap = zero_public_key;
        lan.tap_context = &is_servers;

        const LanStation *server = lan_host(&lan, (CirLinkDesc){0});
        const LanStation *client = lan_call(&lan, (CirLinkDesc){0});
        lan_run(&lan, 0.05);

        // The end that was given it says no more.
        const CirLink *given = is_servers ? client->link : server->link;
        const uint64_t hello_bytes = sizeof(CirWireHello) + CIR_MEMORY_HEADER_BYTES;
        assert_int_equal(cir_link_traffic(given).bytes_sent, is_servers ? hello_bytes : 0);
        assert_int_equal(client->gone_count, 1);
        lan_close(&lan);
    }
}

typedef struct Damage {
    size_t offset; // Within all that both ends send, end to end.
    bool is_cut;   // The packet ends there. Otherwise a bit is flipped.
    bool is_done;
} Damage;

static bool do_damage(Lan *lan, bool is_from_server, CirLane lane, CirBuffer *packet)
{
    (void)is_from_server;
    Damage *damage = lan->tap_context;
    if (damage->is_done || lane != CIR_LANE_RELIABLE) {
        return true;
    }
    if (damage->offset >= packet->size) {
        damage->offset -= packet->size;
        return true;
    }

    damage->is_done = true;
    if (damage->is_cut) {
        packet->size = damage->offset;
    } else {
        packet->bytes[damage->offset] ^= 1U << damage->offset % 8;
    }
    return true;
}

// False once the offset is past the end of the handshake.
static bool check_damage(Lan *lan, const LanStation *server, Damage damage)
{
    lan->tap = do_damage;
    lan->tap_context = &damage;
    const uint32_t count_before = server->connected_count;
    const LanStation *client = lan_call(lan, (CirLinkDesc){0});
    lan_run(lan, 0.06);
    lan->tap = NULL;

    assert_int_equal(server->connected_count - count_before, !damage.is_done);
    assert_int_equal(client->gone_count, damage.is_done);

    lan_remove_last(lan);
    return damage.is_done;
}

CIR_TEST(a_handshake_that_is_altered_or_cut_at_any_byte_lets_nobody_in)
{
    Lan lan;
    lan_open(&lan);
    const LanStation *server = lan_host(&lan, (CirLinkDesc){0});

    for (int is_cut = 0; is_cut < 2; is_cut++) {
        size_t offset = 0;
        while (check_damage(&lan, server, (Damage){.offset = offset, .is_cut = is_cut})) {
            offset++;
        }

        const size_t sealed = sizeof(CirWireClaim) + crypto_auth_BYTES + 3UL * CIR_SEAL_OVERHEAD;
        assert_int_equal(offset, sizeof(CirWireHello) + sizeof(CirWireAnswer) + sealed);
    }
    lan_close(&lan);
}

int handshake_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_difference_gets_a_refusal_that_names_it),
        cmocka_unit_test(a_client_words_a_difference_of_content_from_the_servers_notes),
        cmocka_unit_test(only_the_right_password_lets_in_and_no_secret_is_on_the_wire),
        cmocka_unit_test(a_server_cannot_pass_off_the_clients_proof_as_its_own),
        cmocka_unit_test(a_proof_is_worthless_on_another_connection),
        cmocka_unit_test(a_public_key_that_hides_nothing_is_rejected),
        cmocka_unit_test(a_handshake_that_is_altered_or_cut_at_any_byte_lets_nobody_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
