#include "app/pacer.h"

#include "support/test.h"

CIR_TEST(the_tick_rate_does_not_depend_on_the_frame_rate)
{
    const int frame_rates[] = {7, 30, 59, 60, 144, 1000};
    for (uint32_t i = 0; i < CIR_COUNT(frame_rates); i++) {
        CirPacer pacer = {.tick_seconds = 1.0 / 60, .now = 1000};
        uint32_t ticks = 0;
        for (int frame = 1; frame <= 10 * frame_rates[i]; frame++) {
            ticks += cir_pacer_advance(&pacer, 1000.001 + (double)frame / frame_rates[i]);
        }
        assert_int_equal(ticks, 600);
    }
}

CIR_TEST(what_is_left_over_blends_the_picture_and_sets_the_wait)
{
    CirPacer pacer = {.tick_seconds = 0.5};

    assert_int_equal(cir_pacer_advance(&pacer, 1.125), 2);
    assert_float_equal(cir_pacer_fraction(&pacer), 0.25f, 0);
    assert_float_equal(cir_pacer_time_left(&pacer, 1.25), 0.25f, 0);
    assert_float_equal(cir_pacer_time_left(&pacer, 2), 0, 0);
}

CIR_TEST(a_long_stall_is_not_caught_up_with)
{
    CirPacer pacer = {.tick_seconds = 0.5};

    assert_int_equal(cir_pacer_advance(&pacer, 3600), CIR_PACER_MAX_TICKS);
    assert_int_equal(cir_pacer_advance(&pacer, 3600.5), 1);
}

int pacer_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tick_rate_does_not_depend_on_the_frame_rate),
        cmocka_unit_test(what_is_left_over_blends_the_picture_and_sets_the_wait),
        cmocka_unit_test(a_long_stall_is_not_caught_up_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
