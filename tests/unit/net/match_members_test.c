// Joining, leaving, coming back, talking and stopping.
#include <string.h>

#include "support/test.h"
#include "toy_match.h"

static const CirConditions fair = {.delay = 0.02};
static const CirConditions foul = {.delay = 0.06, .jitter = 0.03, .loss = 0.1, .duplicates = 0.1};
static const CirMatchClientDesc anybody = {0};

static CirMatchServerPhase server_phase(const ToyMatch *match)
{
    return cir_match_server_status(match->server).phase;
}

static uint32_t first_player(const ToyClient *client)
{
    return toy_status(client).seats.players[0];
}

CIR_TEST(the_awaited_players_are_all_present_from_the_first_tick)
{
    ToyMatch *match = toy_match_create(
        &(ToyMatchDesc){foul, .server = {.seat_count = 1, .name = "Ann", .awaited_players = 4}});
    ToyClient *single = toy_join(match, &(CirMatchClientDesc){.name = "Bob"});
    toy_play_until(match, single, CIR_CLIENT_WAITING);
    toy_play(match, 1);
    assert_int_equal(server_phase(match), CIR_SERVER_WAITING);
    assert_int_equal(match->game.tick, 0);
    assert_int_equal(toy_status(single).awaited_players, 4);

    ToyClient *pair = toy_enter(match, &(CirMatchClientDesc){.seat_count = 2, .name = "Cy"});
    toy_play(match, 1);
    assert_int_equal(toy_status(pair).seats.players[1], 3);
    assert_true(match->game.tick > 30);
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        assert_int_equal(match->game.players[i].present_ticks, i < 4 ? match->game.tick : 0);
        assert_int_equal(cir_match_client_players(single->client)[i].is_connected, i < 4);
    }
    assert_string_equal(cir_match_client_players(pair->client)[0].name, "Ann");
    assert_string_equal(cir_match_server_players(match->server)[1].name, "Bob");
    toy_match_destroy(match);
}

CIR_TEST(a_late_client_plays_within_a_second_at_a_long_round_trip)
{
    ToyMatch *match = toy_match_create(
        &(ToyMatchDesc){{.delay = 0.06}, .server.seat_count = 7, .ballast_bytes = 300000});
    toy_play(match, 1);

    ToyClient *client = toy_join(match, &anybody);
    assert_true(toy_play_until(match, client, CIR_CLIENT_PLAYING) < 1);
    assert_true(cir_link_traffic(client->link).bytes_received < 200000);

    toy_play(match, 1);
    assert_true(toy_status(client).round_trip > 0.12);
    assert_int_equal(toy_tally(match, client)->joins, 1);
    assert_int_equal(client->game.players[7].joins, 1);
    toy_match_destroy(match);
}

CIR_TEST(a_full_server_says_so_and_a_leaver_makes_room)
{
    ToyMatch *match =
        toy_match_create(&(ToyMatchDesc){fair, .server = {.seat_count = 1, .max_players = 2}});
    ToyClient *pair = toy_join(match, &(CirMatchClientDesc){.seat_count = 2});
    toy_play_until(match, pair, CIR_CLIENT_ENDED);
    assert_contains(pair->reason, "too full for 2 more");

    ToyClient *first = toy_enter(match, &anybody);
    ToyClient *second = toy_join(match, &anybody);
    toy_play_until(match, second, CIR_CLIENT_ENDED);
    assert_int_equal(second->parting, CIR_PARTING_REFUSED);
    assert_contains(second->reason, "the server is full");

    toy_play(match, 0.3);
    toy_leave(first);
    toy_play(match, 0.3);
    assert_int_equal(match->game.players[1].leaves, 1);
    assert_int_equal(first_player(toy_enter(match, &anybody)), 1);
    assert_int_equal(second->end_count, 1);
    toy_match_destroy(match);
}

CIR_TEST(a_ticket_takes_over_from_a_connection_that_still_seems_alive)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){fair});
    ToyClient *lower = toy_enter(match, &anybody);
    ToyClient *former = toy_enter(match, &anybody);
    toy_play(match, 0.3);
    toy_leave(lower);
    former->is_frozen = true;

    ToyClient *again = toy_enter(match, &(CirMatchClientDesc){.ticket = toy_status(former).ticket});
    toy_play(match, 0.3);
    assert_int_equal(first_player(again), 1);
    assert_int_equal(match->game.players[1].leaves, 1);
    assert_int_equal(match->game.players[1].joins, 2);
    assert_int_equal(cir_match_server_status(match->server).player_count, 1);
    toy_match_destroy(match);
}

CIR_TEST(the_number_of_a_killed_client_is_kept_for_its_name)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){fair});
    ToyClient *killed = toy_enter(match, &(CirMatchClientDesc){.name = "Ann"});
    toy_play(match, 0.3);
    killed->is_frozen = true;
    for (int i = 0; i < 60 && match->game.players[0].leaves == 0; i++) {
        toy_play(match, 1);
    }
    assert_int_equal(match->event_counts[CIR_SERVER_DISCONNECTED], 1);

    assert_int_equal(first_player(toy_enter(match, &(CirMatchClientDesc){.name = "Bob"})), 1);
    assert_int_equal(first_player(toy_enter(match, &(CirMatchClientDesc){.name = "Ann"})), 0);
    toy_match_destroy(match);
}

CIR_TEST(a_client_is_told_of_a_kick_a_failed_save_and_a_lost_server)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){fair});
    ToyClient *kicked = toy_enter(match, &anybody);
    ToyClient *abandoned = toy_enter(match, &anybody);
    assert_false(cir_match_server_kick(match->server, 5, "nobody"));
    assert_true(cir_match_server_kick(match->server, 0, "be kind"));
    toy_play_until(match, kicked, CIR_CLIENT_ENDED);
    assert_contains(kicked->reason, "be kind");

    match->fails_to_save = true;
    ToyClient *unlucky = toy_join(match, &anybody);
    toy_play_until(match, unlucky, CIR_CLIENT_ENDED);
    assert_contains(unlucky->reason, "the toy is broken");

    match->is_server_frozen = true;
    toy_play_until(match, abandoned, CIR_CLIENT_ENDED);
    assert_int_equal(abandoned->parting, CIR_PARTING_LOST);
    assert_int_equal(abandoned->end_count, 1);
    toy_match_destroy(match);
}

CIR_TEST(chat_reaches_everybody_clean_and_a_flood_of_it_does_not)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){fair});
    ToyClient *listener = toy_enter(match, &anybody);
    ToyClient *speaker = toy_enter(match, &(CirMatchClientDesc){.seat_count = 2});

    cir_match_client_say(speaker->client, 1, "süß\n\x1b[2J\xff");
    toy_play(match, 0.3);
    assert_int_equal(listener->chat.player, 2);
    assert_string_equal(listener->chat.text, "süß  [2J?");
    assert_string_equal(speaker->chat.text, listener->chat.text);
    assert_string_equal(match->events[CIR_SERVER_CHAT].text, listener->chat.text);

    // A line separator and an override go. The joiner, which Persian and emoji need, stays.
    cir_match_client_say(speaker->client, 0, "a\u2028x\xe2\x80\xaey\xe2\x80\xac\u200dz");
    toy_play(match, 0.3);
    assert_string_equal(listener->chat.text, "a   x   y   \u200dz");

    char too_long[2 * CIR_MATCH_CHAT_BYTES + 1] = "";
    for (size_t i = 0; i < CIR_MATCH_CHAT_BYTES; i++) {
        memcpy(&too_long[2 * i], "ü", sizeof "ü");
    }
    cir_match_server_say(match->server, CIR_MATCH_NOBODY, too_long);
    toy_play(match, 2);
    assert_int_equal(listener->chat.player, CIR_MATCH_NOBODY);
    assert_int_equal(strlen(listener->chat.text), CIR_MATCH_CHAT_BYTES - 2);

    listener->chat_count = 0;
    for (int i = 0; i < 30; i++) {
        cir_match_client_say(speaker->client, 0, "again");
    }
    toy_play(match, 0.3);
    assert_int_equal(listener->chat_count, 8);
    toy_match_destroy(match);
}

CIR_TEST(a_state_that_differs_is_found_and_repaired_each_time)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){foul, .server.seat_count = 1});
    ToyClient *client = toy_enter(match, &anybody);

    for (uint32_t count = 1; count <= 2; count++) {
        const uint64_t tick = client->game.tick;
        client->game.hash++;
        client->has_diverged = true;
        toy_play(match, 3);

        assert_false(client->has_diverged);
        assert_int_equal(client->mismatches, count);
        assert_int_equal(toy_status(client).repair_count, count);
        assert_in_range(client->repair.mismatch_tick, tick + 1, tick + 8);
        assert_int_equal(match->events[CIR_SERVER_MISMATCH].tick, client->repair.mismatch_tick);
        assert_int_equal(match->events[CIR_SERVER_MISMATCH].player, 1);
    }
    assert_int_equal(toy_tally(match, client)->leaves, 0);
    toy_match_destroy(match);
}

CIR_TEST(all_stop_at_the_last_tick_even_one_who_differs_only_there)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){
        foul, .server = {.awaited_players = 2, .has_last_tick = true, .last_tick = 101}});
    ToyClient *sound = toy_join(match, &anybody);
    ToyClient *faulty = toy_enter(match, &anybody);
    while (faulty->game.tick < 80) {
        toy_play(match, 0.005);
    }

    faulty->is_frozen = true;
    toy_play_until(match, sound, CIR_CLIENT_FINISHED);
    assert_int_equal(server_phase(match), CIR_SERVER_FINISHING);

    faulty->game.hash++;
    faulty->has_diverged = true;
    faulty->is_frozen = false;
    toy_play_until(match, faulty, CIR_CLIENT_FINISHED);
    toy_play(match, 1);
    assert_int_equal(server_phase(match), CIR_SERVER_FINISHED);
    assert_int_equal(match->game.tick, 101);
    assert_int_equal(faulty->plan.target, 101);
    assert_int_equal(faulty->game.hash, match->game.hash);
    assert_int_equal(sound->game.hash, match->game.hash);
    toy_match_destroy(match);
}

CIR_TEST(a_client_with_a_last_tick_of_its_own_stops_there_or_says_why_not)
{
    ToyMatch *match = toy_match_create(
        &(ToyMatchDesc){fair, .server = {.has_last_tick = true, .last_tick = 150}});
    const CirMatchClientDesc brief = {.has_last_tick = true, .last_tick = 64};
    ToyClient *early = toy_join(match, &brief);
    ToyClient *faulty = toy_join(match, &brief);
    ToyClient *eager =
        toy_join(match, &(CirMatchClientDesc){.has_last_tick = true, .last_tick = 200});

    while (faulty->game.tick <= 56) {
        toy_play(match, 0.005);
    }
    faulty->game.hash++;
    faulty->has_diverged = true;
    toy_play_until(match, faulty, CIR_CLIENT_ENDED);
    assert_contains(faulty->reason, "too near the last tick");

    ToyClient *late = toy_join(match, &brief);
    toy_play_until(match, eager, CIR_CLIENT_ENDED);
    toy_play(match, 0.1);
    assert_int_equal(toy_status(early).phase, CIR_CLIENT_FINISHED);
    assert_int_equal(early->game.tick, 64);
    assert_contains(late->reason, "past tick 64");
    assert_contains(eager->reason, "ended the match at tick 150");
    toy_match_destroy(match);
}

CIR_TEST(counts_that_do_not_fit_are_refused)
{
    static const CirMatchServerDesc descs[] = {
        {.tick_seconds = 0.1, .max_players = 17},
        {.tick_seconds = 0.1, .awaited_players = 17},
        {.tick_seconds = 0.1, .max_players = 2, .seat_count = 3},
        {.tick_seconds = 0},
    };
    CirHeap heap = {0};
    for (uint32_t i = 0; i < CIR_COUNT(descs); i++) {
        CirError error = {0};
        assert_null(cir_match_server_create(&heap, &descs[i], &error));
        assert_int_not_equal(error.code, CIR_OK);
    }
    assert_null(cir_match_client_create(&heap, &(CirMatchClientDesc){.seat_count = 17}, NULL));
}

CIR_TEST(each_failed_allocation_of_a_join_ends_only_that_join)
{
    for (size_t nth = 1; nth <= 3; nth++) {
        CirHeap heap = {.fail_at = nth + 1};
        CirError error = {0};
        assert_null(cir_match_client_create(&heap, &anybody, &error));
        assert_int_equal(error.code, CIR_ERROR_MEMORY);
        assert_int_equal(heap.live_bytes, 0);
    }

    ToyMatch *match = toy_match_create(&(ToyMatchDesc){fair});
    size_t failure_count = 0;
    for (bool has_failed = true; has_failed; failure_count += has_failed) {
        ToyClient *client = toy_join(match, &anybody);
        match->heap.fail_at = match->heap.allocation_count + failure_count + 1;
        toy_play(match, 0.6);

        has_failed = match->heap.allocation_count >= match->heap.fail_at;
        assert_int_equal(toy_status(client).phase,
                         has_failed ? CIR_CLIENT_ENDED : CIR_CLIENT_PLAYING);
        assert_contains(client->reason, has_failed ? "out of memory" : "");
        toy_leave(client);
    }
    assert_true(failure_count >= 5);
    toy_match_destroy(match);
}

int match_members_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_awaited_players_are_all_present_from_the_first_tick),
        cmocka_unit_test(a_late_client_plays_within_a_second_at_a_long_round_trip),
        cmocka_unit_test(a_full_server_says_so_and_a_leaver_makes_room),
        cmocka_unit_test(a_ticket_takes_over_from_a_connection_that_still_seems_alive),
        cmocka_unit_test(the_number_of_a_killed_client_is_kept_for_its_name),
        cmocka_unit_test(a_client_is_told_of_a_kick_a_failed_save_and_a_lost_server),
        cmocka_unit_test(chat_reaches_everybody_clean_and_a_flood_of_it_does_not),
        cmocka_unit_test(a_state_that_differs_is_found_and_repaired_each_time),
        cmocka_unit_test(all_stop_at_the_last_tick_even_one_who_differs_only_there),
        cmocka_unit_test(a_client_with_a_last_tick_of_its_own_stops_there_or_says_why_not),
        cmocka_unit_test(counts_that_do_not_fit_are_refused),
        cmocka_unit_test(each_failed_allocation_of_a_join_ends_only_that_join),
    };
    return cmocka_run_group_tests_name("match members", tests, NULL, NULL);
}
