// A match whose speed, or whose way, changes greatly while it is played.
#include "support/test.h"
#include "toy_match.h"

CIR_TEST(a_change_of_speed_leaves_the_round_trip_as_it_was)
{
    static const double speeds[] = {1.0 / 16, 1, 8, 1};

    ToyMatch *match = toy_match_create(&(ToyMatchDesc){.weather = {.delay = 0.06}});
    const ToyClient *client = toy_enter(match, &(CirMatchClientDesc){0});
    toy_play(match, 2);
    const double round_trip = toy_status(client).round_trip;

    for (uint32_t i = 0; i < CIR_COUNT(speeds); i++) {
        cir_match_server_set_speed(match->server, speeds[i]);
        toy_play(match, 0.3);
        const double ratio = toy_status(client).round_trip / round_trip;
        assert_true(ratio > 0.5 && ratio < 2);

        // Input is soon in time again.
        toy_play(match, 3);
        const uint64_t late_inputs = toy_status(client).late_inputs;
        toy_play(match, 2);
        assert_int_equal(toy_status(client).late_inputs, late_inputs);
    }
    toy_match_destroy(match);
}

CIR_TEST(input_delay_follows_a_great_change_within_seconds)
{
    ToyMatch *match = toy_match_create(&(ToyMatchDesc){.weather = {.delay = 0.02}});
    const ToyClient *client = toy_enter(match, &(CirMatchClientDesc){0});

    toy_set_weather(match, (CirConditions){.delay = 0.6});
    toy_play(match, 10);
    assert_true(toy_status(client).input_delay > 50);

    toy_set_weather(match, (CirConditions){.delay = 0.02});
    toy_play(match, 8);
    assert_true(toy_status(client).input_delay < 10);
    toy_match_destroy(match);
}

int match_speed_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_of_speed_leaves_the_round_trip_as_it_was),
        cmocka_unit_test(input_delay_follows_a_great_change_within_seconds),
    };
    return cmocka_run_group_tests_name("match speed", tests, NULL, NULL);
}
