// A start gives each player who joins a unit, and takes it away when they leave.
#include "cirrate/entity.h"
#include "cirrate/player.h"
#include "map/gameplay.h"
#include "support/level.h"
#include "support/test.h"

#define FLOOR "{ position = [0 -0.5 0] scale = [40 1 40] collider = {} }"
#define START(more) "{ player_start = { unit = \"body.unit\" " more " }"
#define BODY "body.unit", "character = {} player = { look_speed = 90 }"

// `present` has a bit for each player.
static void tick(CirTestGame *game, uint32_t present)
{
    CirInput players[CIR_MAX_PLAYERS] = {0};
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        players[i].flags = present >> i & 1 ? CIR_INPUT_IS_PRESENT : 0;
    }
    cir_world_step(game->world, players, CIR_MAX_PLAYERS);
    cir_test_assert_quiet(game);
}

static CirVec3 place_of(CirTestGame *game, uint32_t player)
{
    return cir_entity_position(game->context, cir_player_entity(game->context, player));
}

static uint32_t count_guests(CirTestGame *game)
{
    return cir_component_array(game->context, &cir_guest_component).count;
}

CIR_TEST(guests_take_free_starts_and_then_stand_clear_of_walls)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [" FLOOR "{ position = [1.2 1 0] scale = [1 2 9] collider = {} }" START(
            "priority = 1") "}" START("") " position = [-9 0 0] }]",
        BODY);
    tick(game, 1);
    assert_int_equal(count_guests(game), 0);

    tick(game, 1 | 1 << 2 | 1 << 15);
    assert_near(place_of(game, 0).x, 0, 1e-3);
    assert_vec3_near(place_of(game, 2), -9, 0, 0);
    assert_vec3_near(place_of(game, 15), -0.6f, 0, 1.03923f);

    const CirEntity last = cir_player_entity(game->context, 15);
    const CirPlayer *player = cir_component_get(game->context, &cir_player_component, last);
    assert_true(player->look_speed == 90);

    // The first player's unit is the game's own, and stays.
    tick(game, 1 << 2);
    assert_false(cir_entity_exists(game->context, last));
    assert_int_equal(count_guests(game), 1);
    assert_true(cir_entity_exists(game->context, cir_player_entity(game->context, 0)));
    cir_test_game_destroy(game);
}

CIR_TEST(a_guest_comes_once_for_each_join_and_leaves_its_vehicle_behind)
{
    CirTestGame *game =
        CIR_TEST_LEVEL("entities = [" FLOOR "{ name = \"cart\" }" START("") "}]", BODY);
    CirContext *context = game->context;
    tick(game, 3);
    cir_entity_destroy(context, cir_player_entity(context, 1));
    tick(game, 3);
    assert_int_equal(count_guests(game), 0);

    tick(game, 1);
    tick(game, 3);
    cir_player_enter(context, cir_test_entity(game, "cart"), 1);
    tick(game, 1);
    assert_int_equal(count_guests(game), 0);
    assert_false(cir_entity_has(context, cir_test_entity(game, "cart"), "player"));
    cir_test_game_destroy(game);
}

CIR_TEST(a_player_to_whom_the_game_gives_an_entity_is_no_guest)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ player = 0 } { name = \"own\" player = 1 position = [5 0 0] }" START(
            "") "}]",
        BODY);
    tick(game, 3);
    assert_int_equal(count_guests(game), 0);
    tick(game, 1);
    assert_vec3_near(place_of(game, 1), 5, 0, 0);
    cir_test_game_destroy(game);
}

int guests_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guests_take_free_starts_and_then_stand_clear_of_walls),
        cmocka_unit_test(a_guest_comes_once_for_each_join_and_leaves_its_vehicle_behind),
        cmocka_unit_test(a_player_to_whom_the_game_gives_an_entity_is_no_guest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
