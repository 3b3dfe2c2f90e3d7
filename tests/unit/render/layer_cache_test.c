// Which pictures get a layer, and in which frames their steps are taken.
#include "support/test.h"

#include "render/surroundings/layer_cache.h"

enum {
    STEP_COUNT = 10,
    STEPS_PER_FRAME = 3,
    PICTURE_COUNT = 3,
};

static CirLayerWork draw_frame(CirLayerCache *cache, uint32_t frame, uint64_t signature,
                               bool is_urgent)
{
    CirLayerBudget budget = {0, frame, STEP_COUNT, STEPS_PER_FRAME, is_urgent};
    for (uint64_t key = 0; key < PICTURE_COUNT; key++) {
        budget.claimed |= 1u << cir_layer_cache_claim(cache, key, signature, frame);
    }
    return cir_layer_cache_plan(cache, &budget);
}

static uint32_t steps_in(CirLayerWork work)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < CIR_MAX_CACHED_LAYERS; i++) {
        count += work.end[i] - work.first[i];
    }
    return count;
}

static void new_pictures_are_made_one_a_frame_and_then_cost_nothing(void **state)
{
    (void)state;
    CirLayerCache cache = {.layer_count = 4};
    for (uint32_t frame = 0; frame < 10; frame++) {
        const uint32_t expected = frame < PICTURE_COUNT ? STEP_COUNT : 0;
        assert_int_equal(steps_in(draw_frame(&cache, frame, 7, false)), expected);
    }
}

static void pictures_that_always_change_take_turns_within_the_budget(void **state)
{
    (void)state;
    CirLayerCache cache = {.layer_count = 4};
    draw_frame(&cache, 0, 0, true);

    // Each takes four frames, so these are two rounds.
    uint32_t taken[PICTURE_COUNT] = {0};
    for (uint32_t frame = 1; frame <= 2 * 4 * PICTURE_COUNT; frame++) {
        const CirLayerWork work = draw_frame(&cache, frame, frame, false);
        assert_in_range(steps_in(work), 1, STEPS_PER_FRAME);
        for (uint32_t i = 0; i < PICTURE_COUNT; i++) {
            assert_true(work.end[i] == 0 || work.first[i] == taken[i] % STEP_COUNT);
            taken[i] += work.end[i] - work.first[i];
        }
    }
    for (uint32_t i = 0; i < PICTURE_COUNT; i++) {
        assert_int_equal(taken[i], 2 * STEP_COUNT);
    }
}

static void an_urgent_frame_finishes_all_that_is_out_of_date(void **state)
{
    (void)state;
    CirLayerCache cache = {.layer_count = 4};
    draw_frame(&cache, 0, 1, true);
    assert_int_equal(steps_in(draw_frame(&cache, 1, 2, false)), STEPS_PER_FRAME);
    assert_int_equal(steps_in(draw_frame(&cache, 2, 2, true)), PICTURE_COUNT * STEP_COUNT);
    assert_int_equal(steps_in(draw_frame(&cache, 3, 2, true)), 0);
}

static void the_layer_unused_for_longest_is_given_up_but_none_of_this_frame(void **state)
{
    (void)state;
    CirLayerCache cache = {.layer_count = 2};
    const uint32_t first = cir_layer_cache_claim(&cache, 10, 0, 0);
    const uint32_t second = cir_layer_cache_claim(&cache, 20, 0, 0);
    assert_int_equal(cir_layer_cache_claim(&cache, 30, 0, 0), CIR_NO_LAYER);

    assert_int_equal(cir_layer_cache_claim(&cache, 10, 0, 1), first);
    assert_int_equal(cir_layer_cache_claim(&cache, 30, 0, 2), second);
}

int layer_cache_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_pictures_are_made_one_a_frame_and_then_cost_nothing),
        cmocka_unit_test(pictures_that_always_change_take_turns_within_the_budget),
        cmocka_unit_test(an_urgent_frame_finishes_all_that_is_out_of_date),
        cmocka_unit_test(the_layer_unused_for_longest_is_given_up_but_none_of_this_frame),
    };
    return cmocka_run_group_tests_name("layer_cache", tests, NULL, NULL);
}
