// What a faulty peer sends costs no more than its own place in the match.
#include <stdlib.h>

#include "net/match/client_parts.h"
#include "net/match/server_parts.h"
#include "support/test.h"
#include "toy_match.h"

static const CirMatchClientDesc anybody = {0};

static uint32_t round_count(void)
{
    return getenv("CIRRATE_TEST_LONG") != NULL ? 100 : 1;
}

static size_t make_noise(CirRandom *random, uint8_t *bytes, size_t most)
{
    const size_t size = 1 + cir_random_up_to(random, most - 1);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)cir_random_next(random);
    }
    return size;
}

static CirGuest *guest_of(const ToyMatch *match, const ToyClient *client)
{
    const CirMatchTicket ticket = toy_status(client).ticket;
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        CirGuest *guest = match->server->callers[peer].guest;
        if (guest != NULL && cir_tickets_match(&guest->ticket, &ticket)) {
            return guest;
        }
    }
    return NULL;
}

// As a message, a packet or a record by turns. The last gets as far as the input codec.
static void send_noise(CirChannel *channel, CirRandom *random, uint32_t turn)
{
    uint8_t bytes[48] = {0};
    const size_t size = make_noise(random, bytes, sizeof bytes);
    if (turn % 3 == 0) {
        bytes[0] %= CIR_MESSAGE_KIND_COUNT;
        cir_link_send(channel->link, channel->peer, CIR_LANE_RELIABLE, bytes, size);
    } else if (turn % 3 == 1) {
        cir_link_send(channel->link, channel->peer, CIR_LANE_UNRELIABLE, bytes, size);
    } else {
        assert_true(cir_outflow_add(&channel->out, bytes, size));
    }
}

static void assert_undisturbed(const ToyMatch *match, const ToyClient *client)
{
    assert_int_equal(toy_status(client).phase, CIR_CLIENT_PLAYING);
    assert_int_equal(toy_tally(match, client)->leaves, 0);
    assert_true(client->game.tick + 8 > match->game.tick);
}

CIR_TEST(noise_either_way_ends_one_connection_at_most)
{
    for (uint32_t seed = 0; seed < round_count(); seed++) {
        ToyMatch *match = toy_match_create(&(ToyMatchDesc){.seed = seed});
        const ToyClient *bystander = toy_enter(match, &anybody);
        CirRandom random = {seed};
        uint32_t end_count = 0;

        for (uint32_t turn = 0; turn < 24; turn++) {
            ToyClient *client = toy_enter(match, &anybody);
            client->has_diverged = true;
            CirChannel *channel =
                turn % 2 == 0 ? &client->client->channel : &guest_of(match, client)->channel;
            send_noise(channel, &random, turn);

            toy_play(match, 0.2);
            end_count += client->end_count;
            toy_leave(client);
        }

        assert_true(end_count >= 16);
        assert_undisturbed(match, bystander);
        toy_match_destroy(match);
    }
}

CIR_TEST(a_client_can_speak_for_nobody_else_and_give_no_orders)
{
    static const CirMessage messages[] = {
        {CIR_MESSAGE_CHAT, .chat = {0, "I give up"}},
        {CIR_MESSAGE_CHAT, .chat = {CIR_MATCH_NOBODY, "closing down"}},
        {CIR_MESSAGE_HELLO, .hello.seat_count = 1},
        {CIR_MESSAGE_MISMATCH, .mismatch_tick = 1000000},
        {CIR_MESSAGE_SPEED, .speed = 2},
        {CIR_MESSAGE_PLAYERS},
    };
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){0});
    const ToyClient *bystander = toy_enter(match, &anybody);

    for (uint32_t i = 0; i < CIR_COUNT(messages); i++) {
        ToyClient *client = toy_enter(match, &anybody);
        cir_message_send(client->link, CIR_LINK_SERVER, &messages[i]);
        toy_play_until(match, client, CIR_CLIENT_ENDED);
        assert_contains(client->reason, "makes no sense");
    }
    assert_int_equal(bystander->chat_count, 0);
    assert_undisturbed(match, bystander);
    toy_match_destroy(match);
}

CIR_TEST(a_client_that_sends_all_the_input_it_can_takes_a_bounded_share_of_the_traffic)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){.server.relative_axes = 0xFFFF});
    const ToyClient *bystander = toy_enter(match, &anybody);
    ToyClient *busy = toy_enter(match, &anybody);
    busy->hands[0].style = TOY_THRASHING;
    toy_play(match, 2);

    // It makes over 120 bytes a tick, of which 64 are passed on. Headers are most of the rest.
    const uint64_t before = cir_link_traffic(bystander->link).bytes_received;
    toy_play(match, 1);
    assert_in_range(cir_link_traffic(bystander->link).bytes_received - before, 6000, 7500);
    assert_undisturbed(match, bystander);
    toy_match_destroy(match);
}

CIR_TEST(a_client_that_keeps_joining_costs_five_saves_a_second)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){0});
    const ToyClient *bystander = toy_enter(match, &anybody);

    match->save_count = 0;
    for (uint32_t i = 0; i < 10; i++) {
        ToyClient *client = toy_join(match, &anybody);
        toy_play(match, 0.1);
        assert_true(toy_status(client).phase > CIR_CLIENT_CONNECTING);
        toy_leave(client);
    }
    assert_in_range(match->save_count, 1, 5);
    assert_undisturbed(match, bystander);
    toy_match_destroy(match);
}

CIR_TEST(clients_that_differ_at_once_share_their_saves)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){.server.awaited_players = 6});
    for (uint32_t i = 0; i < 5; i++) {
        toy_join(match, &anybody);
    }
    toy_enter(match, &anybody);
    toy_play(match, 0.5);

    // As when the game loads a slot, which only the server has.
    match->save_count = 0;
    for (uint32_t i = 0; i < match->client_count; i++) {
        match->clients[i]->game.hash++;
        match->clients[i]->has_diverged = true;
    }
    toy_play(match, 0.6);

    // One for the first to ask, and one for the rest.
    assert_in_range(match->save_count, 1, 2);
    for (uint32_t i = 0; i < match->client_count; i++) {
        assert_int_equal(toy_status(match->clients[i]).repair_count, 1);
    }
    toy_match_destroy(match);
}

CIR_TEST(only_the_mouse_moves_an_axis_further_than_a_stick_can)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){0});
    ToyClient *client = toy_enter(match, &anybody);
    toy_play(match, 0.3);

    // A client's own rules would not let it send this, so it is written straight to the flow.
    CirMatchClient *altered = client->client;
    const CirInput input = {.axes = {500, -500, 500, -500, 0.5f}};
    CirBitWriter record = {altered->room, sizeof altered->room};
    cir_record_write_seats(&altered->own.codec, &record, altered->own.end, &input, 1);
    assert_true(cir_outflow_add(&altered->channel.out, record.bytes, cir_bits_size(&record)));
    altered->own.end = UINT64_MAX;
    toy_play(match, 0.3);

    const float expected[] = {1, -1, 500, -500, 0.5f};
    assert_memory_equal(toy_tally(match, client)->latest.axes, expected, sizeof expected);
    toy_match_destroy(match);
}

CIR_TEST(a_damaged_state_is_refused)
{
    static const struct {
        const char *bytes;
        size_t size;
    } slices[] = {
        {"\x01\0", 2},
        {"\x08\0\0\0not zstd", 12},
        {"\xff\xff\xff\xff", 4},
        {"\x08\0\0\0", 4},
    };

    CirHeap heap = {0};
    for (uint32_t i = 0; i < CIR_COUNT(slices); i++) {
        CirDownload download = {.state.heap = &heap};
        CirError error = {0};
        const CirLinkEvent slice = {.bytes = (const uint8_t *)slices[i].bytes,
                                    .size = slices[i].size};
        assert_false(cir_download_add(&download, &slice, &error));
        assert_int_equal(error.code, CIR_ERROR_FORMAT);
        cir_download_clear(&download);
    }
    assert_int_equal(heap.live_bytes, 0);
}

int match_nonsense_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_either_way_ends_one_connection_at_most),
        cmocka_unit_test(a_client_can_speak_for_nobody_else_and_give_no_orders),
        cmocka_unit_test(
            a_client_that_sends_all_the_input_it_can_takes_a_bounded_share_of_the_traffic),
        cmocka_unit_test(a_client_that_keeps_joining_costs_five_saves_a_second),
        cmocka_unit_test(clients_that_differ_at_once_share_their_saves),
        cmocka_unit_test(only_the_mouse_moves_an_axis_further_than_a_stick_can),
        cmocka_unit_test(a_damaged_state_is_refused),
    };
    return cmocka_run_group_tests_name("match nonsense", tests, NULL, NULL);
}
