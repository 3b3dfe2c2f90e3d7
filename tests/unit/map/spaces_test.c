// Seals, as a scene has them between ticks.
#include "draw/scene.h"
#include "map/spaces.h"
#include "support/level.h"

#define HOUSE                                                                                      \
    "entities = [ { room = 4 } { position = [0 0 2] portal = [2 2] }\n"                            \
    "  { name = \"left\" position = [-0.5 0 2] seal = {} }\n"                                      \
    "  { name = \"right\" position = [0.5 0 2] seal = {} }\n"                                      \
    "  { name = \"elsewhere\" position = [0 0 4] seal = false } ]"

static bool is_shut(CirTestGame *game, float fraction)
{
    CirScene scene = {.heap = &game->heap};
    assert_true(cir_scene_extract(&scene, game->world, fraction, NULL));
    assert_true(cir_spaces_extract(game->context, &scene, fraction, NULL));
    const bool result = scene.spaces.portals.items[0].is_shut;
    cir_scene_free(&scene);
    return result;
}

// A write just after a step counts as that tick's.
static void step_and_set(CirTestGame *game, const char *name, bool closed)
{
    cir_test_game_step(game, 1);
    const CirEntity entity = cir_test_entity(game, name);
    CirSeal seal = *(const CirSeal *)cir_component_get(game->context, &cir_seal_component, entity);
    seal.closed = closed;
    assert_true(cir_component_set(game->context, &cir_seal_component, entity, &seal));
}

CIR_TEST(a_portal_is_open_for_all_of_the_ticks_in_which_its_door_moves)
{
    CirTestGame *game = CIR_TEST_LEVEL(HOUSE);
    assert_true(is_shut(game, 0.5f));

    step_and_set(game, "left", false);
    assert_false(is_shut(game, 0.01f));

    step_and_set(game, "left", true);
    assert_false(is_shut(game, 0.99f));
    assert_true(is_shut(game, 1));

    cir_test_game_step(game, 1);
    assert_true(is_shut(game, 0.01f));
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(a_portal_with_no_seal_is_open)
{
    CirTestGame *game = CIR_TEST_LEVEL(HOUSE);
    cir_entity_destroy(game->context, cir_test_entity(game, "left"));
    assert_true(is_shut(game, 1));
    cir_entity_destroy(game->context, cir_test_entity(game, "right"));
    assert_false(is_shut(game, 1));
    cir_test_game_destroy(game);
}

CIR_TEST(extracting_spaces_reports_each_failed_allocation)
{
    CirTestGame *game = CIR_TEST_LEVEL(HOUSE);
    bool has_succeeded = false;
    size_t nth = 0;
    while (!has_succeeded) {
        CirHeap heap = {0};
        CirScene scene = {.heap = &heap};
        assert_true(cir_scene_extract(&scene, game->world, 1, NULL));

        CirError error = {0};
        heap.fail_at = heap.allocation_count + ++nth;
        has_succeeded = cir_spaces_extract(game->context, &scene, 1, &error);
        assert_int_equal(error.code, has_succeeded ? CIR_OK : CIR_ERROR_MEMORY);
        assert_int_equal(scene.spaces.rooms.count, has_succeeded);
        cir_scene_free(&scene);
        assert_int_equal(heap.live_bytes, 0);
    }
    assert_true(nth > 5);
    cir_test_game_destroy(game);
}

int spaces_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_portal_is_open_for_all_of_the_ticks_in_which_its_door_moves),
        cmocka_unit_test(a_portal_with_no_seal_is_open),
        cmocka_unit_test(extracting_spaces_reports_each_failed_allocation),
    };
    return cmocka_run_group_tests_name("spaces", tests, NULL, NULL);
}
