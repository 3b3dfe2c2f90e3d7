// Clocks, delays, loss and traffic, over whole matches.
#include <math.h>
#include <stdlib.h>

#include "support/test.h"
#include "toy_match.h"

// With the frames at both ends, these take about 150 ms there and back.
static const CirConditions far = {.delay = 0.06};
static const CirConditions foul = {.delay = 0.05, .jitter = 0.02, .loss = 0.1, .duplicates = 0.1};

static const CirConditions near = {.delay = 0.01};
static const CirMatchClientDesc anybody = {0};

static bool is_long(void)
{
    return getenv("CIRRATE_TEST_LONG") != NULL;
}

// Forgets what went wrong while the client found its pace.
static uint64_t settle(ToyMatch *match, ToyClient *client, double seconds)
{
    toy_play(match, seconds);
    client->wrong_guesses = 0;
    client->deepest_guess = 0;
    client->longest_step = 0;
    return toy_status(client).late_inputs;
}

static void assert_deeds_arrived(const ToyMatch *match, const ToyClient *client)
{
    const ToyDeeds *done = &client->hands[0].deeds;
    const ToyDeeds *seen = &toy_tally(match, client)->deeds;
    assert_true(done->taps > 0 && done->choices > 0);
    assert_int_equal(seen->taps, done->taps);
    assert_int_equal(seen->letters, done->letters);
    assert_int_equal(seen->choices, done->choices);
    assert_true(seen->motion == done->motion);
}

CIR_TEST(on_a_steady_network_a_player_is_never_corrected_and_nothing_is_allocated)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){near, .server.seat_count = 1});
    ToyClient *client = toy_enter(match, &anybody);
    client->hands[0].style = TOY_FIDGETING;
    const uint64_t late_before = settle(match, client, 1);
    const size_t allocations = match->heap.allocation_count;

    toy_play(match, 5);
    assert_int_equal(client->wrong_guesses, 0);
    assert_int_equal(toy_status(client).late_inputs, late_before);
    assert_int_equal(toy_status(client).input_delay, 0);
    assert_in_range(client->deepest_guess, 1, 8);
    assert_int_equal(match->heap.allocation_count, allocations);
    toy_match_destroy(match);
}

CIR_TEST(a_clock_that_drifts_is_followed_without_a_jump)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){near});
    ToyClient *clients[] = {toy_enter(match, &anybody), toy_enter(match, &anybody)};
    clients[0]->clock_rate = 0.98;
    clients[1]->clock_rate = 1.02;
    settle(match, clients[0], 1);
    settle(match, clients[1], 1);

    toy_play(match, is_long() ? 600 : 15);
    for (uint32_t i = 0; i < CIR_COUNT(clients); i++) {
        assert_in_range(clients[i]->plan.target, match->game.tick + 1, match->game.tick + 7);
        assert_in_range(clients[i]->longest_step, 1, 2);
        assert_int_equal(clients[i]->wrong_guesses, 0);
    }
    toy_match_destroy(match);
}

CIR_TEST(input_is_delayed_while_a_rollback_would_cost_too_much)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){far});
    ToyClient *client = toy_enter(match, &anybody);
    client->tick_cost = 0.0005;
    settle(match, client, 2);
    const uint32_t light_delay = toy_status(client).input_delay;
    assert_in_range(light_delay, 0, 2);

    // Four of these fit, and ticks are confirmed two at a time.
    client->tick_cost = 0.002;
    toy_play(match, 4);
    assert_in_range(client->longest_step, 1, 2);
    assert_int_equal(client->wrong_guesses, 0);
    settle(match, client, 0);
    toy_play(match, 1);
    assert_true(toy_status(client).input_delay >= light_delay + 7);
    assert_in_range(client->deepest_guess, 1, 5);

    client->tick_cost = 0.0005;
    toy_play(match, 5);
    assert_in_range(toy_status(client).input_delay, 0, light_delay + 1);
    toy_match_destroy(match);
}

CIR_TEST(a_way_that_gets_longer_and_shorter_again_is_followed)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){near});
    ToyClient *client = toy_enter(match, &anybody);
    toy_play(match, 1);

    toy_set_weather(match, (CirConditions){.delay = 0.2});
    const uint64_t late_before = settle(match, client, 10);
    toy_play(match, 2);
    assert_int_equal(toy_status(client).late_inputs, late_before);
    assert_true(fabs(toy_status(client).round_trip - 0.43) < 0.04);
    assert_true(toy_status(client).input_delay >= 12);
    assert_in_range(client->deepest_guess, 8, 15);

    toy_set_weather(match, near);
    toy_play(match, 12);
    assert_in_range(toy_status(client).input_delay, 0, 2);
    assert_true(toy_status(client).round_trip < 0.07);
    toy_match_destroy(match);
}

CIR_TEST(with_a_tenth_of_packets_lost_little_is_late_and_nothing_is_lost)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){foul, .seed = 5});
    ToyClient *client = toy_enter(match, &anybody);
    client->hands[0].style = TOY_FIDGETING;
    settle(match, client, 5);

    toy_play(match, 20);
    assert_in_range(client->wrong_guesses, 0, 20 * 60 / 20);

    // Input that comes a second late is merged into few ticks.
    toy_set_weather(match, (CirConditions){.loss = 1});
    toy_play(match, 0.9);
    toy_set_weather(match, foul);
    toy_play(match, 1);
    client->hands[0].style = TOY_RESTING;
    toy_play(match, 2);
    assert_true(toy_status(client).late_inputs > 40);
    assert_deeds_arrived(match, client);
    toy_match_destroy(match);
}

CIR_TEST(a_silent_client_stalls_nobody_and_lets_go_after_a_second)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){near});
    ToyClient *silent = toy_enter(match, &anybody);
    ToyClient *other = toy_enter(match, &anybody);
    silent->hands[0] = (ToyHands){TOY_RESTING};
    cir_input_set_key(&silent->hands[0].input, CIR_KEY_W, true);
    settle(match, other, 1);

    const CirInput *seen = &toy_tally(match, silent)->latest;
    const uint64_t start = other->game.tick;
    silent->is_frozen = true;
    toy_play(match, 0.8);
    assert_true(cir_buttons_have_key(&seen->held, CIR_KEY_W) && seen->axes[1] == 1);
    toy_play(match, 2.2);
    assert_false(cir_buttons_have_key(&seen->held, CIR_KEY_W) || seen->axes[1] != 0);
    assert_in_range(other->game.tick - start, 178, 182);
    assert_int_equal(other->wrong_guesses, 0);

    silent->is_frozen = false;
    toy_play(match, 0.5);
    assert_true(cir_buttons_have_key(&seen->held, CIR_KEY_W));
    assert_true(silent->plan.target > match->game.tick);
    assert_int_equal(toy_tally(match, silent)->leaves, 0);
    toy_match_destroy(match);
}

CIR_TEST(clients_find_their_place_again_after_the_server_has_paused)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){near});
    ToyClient *client = toy_enter(match, &anybody);
    client->hands[0].style = TOY_FIDGETING;
    toy_play(match, 1);

    match->is_server_frozen = true;
    toy_play(match, 2);
    match->is_server_frozen = false;
    toy_play(match, 8);
    assert_in_range(cir_match_client_input_end(client->client), match->game.tick + 1,
                    match->game.tick + 10);
    assert_in_range(toy_status(client).input_delay, 0, 2);

    client->hands[0].style = TOY_RESTING;
    toy_play(match, 0.5);
    assert_deeds_arrived(match, client);
    toy_match_destroy(match);
}

CIR_TEST(slow_frames_other_tick_rates_and_other_speeds_all_keep_up)
{
    static const struct {
        double tick_rate;
        double speed;
        double frame_seconds;
    } cases[] = {{60, 1, 0.2}, {10, 1, 0.004}, {240, 1, 0.016}, {60, 20, 0.016}, {60, 0.25, 0.016}};

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        ToyMatch *match = toy_match_create(
            &(ToyMatchDesc){foul, i, .server.tick_seconds = 1 / cases[i].tick_rate});
        cir_match_server_set_speed(match->server, cases[i].speed);
        ToyClient *client = toy_join(match, &anybody);
        client->frame_seconds = cases[i].frame_seconds;
        toy_play_until(match, client, CIR_CLIENT_PLAYING);
        toy_play(match, 2);

        const double rate = cases[i].tick_rate * cases[i].speed;

        // The server's clock starts at its first frame, and was last read up to a frame ago.
        assert_true(fabs((double)match->game.tick - match->now * rate) < 1 + rate * 2 / 60);
        assert_true((double)(match->game.tick - client->game.tick) < rate);
        assert_true((double)toy_tally(match, client)->present_ticks > rate);
        toy_match_destroy(match);
    }
}

static uint64_t traffic_of(const ToyClient *client)
{
    const CirLinkTraffic traffic = cir_link_traffic(client->link);
    return traffic.bytes_sent + traffic.bytes_received;
}

CIR_TEST(eight_players_who_move_mice_take_under_16_kilobytes_a_second)
{
    enum {
        SECONDS = 5
    };
    const CirConditions weathers[] = {far, foul};

    for (uint32_t i = 0; i < CIR_COUNT(weathers); i++) {
        ToyMatch *match = toy_match_create(&(ToyMatchDesc){weathers[i], .server.seat_count = 7});
        ToyClient *client = toy_enter(match, &anybody);
        toy_play(match, 1);

        const uint64_t before = traffic_of(client);
        toy_play(match, SECONDS);
        assert_in_range((traffic_of(client) - before) / SECONDS, 4000, 16000);
        toy_match_destroy(match);
    }
}

static void do_something_to(ToyMatch *match, ToyClient **seat, CirRandom *random)
{
    ToyClient *client = *seat;
    CirMatchClientDesc next = {.seat_count = 1 + (uint32_t)cir_random_up_to(random, 1)};
    const uint64_t deed = cir_random_up_to(random, 3);

    if (deed == 0 || match->client_count == TOY_MAX_CLIENTS) {
        client->is_frozen = true;
        toy_play(match, 1);
        client->is_frozen = false;
    } else if (deed == 1 && toy_status(client).phase == CIR_CLIENT_PLAYING) {
        client->game.hash++;
        client->has_diverged = true;
    } else if (deed == 2) {
        toy_leave(client);
        *seat = toy_join(match, &next);
    } else {
        client->is_frozen = true;
        next.ticket = toy_status(client).ticket;
        *seat = toy_join(match, &next);
    }
    (*seat)->hands[0].style = TOY_FIDGETING;
}

static void soak(uint64_t seed, uint64_t last_tick)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){
        foul, seed, {.seat_count = 1, .has_last_tick = true, .last_tick = last_tick}, 100000});
    ToyClient *clients[3];
    for (uint32_t i = 0; i < CIR_COUNT(clients); i++) {
        clients[i] = toy_join(match, &anybody);
    }

    CirRandom random = {seed};
    for (toy_play(match, 3); match->game.tick + 300 < last_tick; toy_play(match, 3)) {
        do_something_to(match, &clients[cir_random_up_to(&random, 2)], &random);
    }

    for (uint32_t i = 0; i < CIR_COUNT(clients); i++) {
        toy_play_until(match, clients[i], CIR_CLIENT_FINISHED);
        assert_int_equal(clients[i]->game.tick, last_tick);
        assert_int_equal(clients[i]->game.hash, match->game.hash);
    }
    toy_match_destroy(match);
}

CIR_TEST(a_match_of_joins_kills_and_faults_ends_the_same_for_all)
{
    for (uint64_t seed = 1; seed <= (is_long() ? 10 : 1); seed++) {
        soak(seed, is_long() ? 10000 : 1800);
    }
}

int match_timing_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_steady_network_a_player_is_never_corrected_and_nothing_is_allocated),
        cmocka_unit_test(a_clock_that_drifts_is_followed_without_a_jump),
        cmocka_unit_test(input_is_delayed_while_a_rollback_would_cost_too_much),
        cmocka_unit_test(a_way_that_gets_longer_and_shorter_again_is_followed),
        cmocka_unit_test(with_a_tenth_of_packets_lost_little_is_late_and_nothing_is_lost),
        cmocka_unit_test(a_silent_client_stalls_nobody_and_lets_go_after_a_second),
        cmocka_unit_test(clients_find_their_place_again_after_the_server_has_paused),
        cmocka_unit_test(slow_frames_other_tick_rates_and_other_speeds_all_keep_up),
        cmocka_unit_test(eight_players_who_move_mice_take_under_16_kilobytes_a_second),
        cmocka_unit_test(a_match_of_joins_kills_and_faults_ends_the_same_for_all),
    };
    return cmocka_run_group_tests_name("match timing", tests, NULL, NULL);
}
