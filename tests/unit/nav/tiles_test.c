// Obstacles, the tiles that they rebuild, and what a restore does to those.
#include "digest.h"
#include "ground.h"

#include <math.h>

static uint64_t digest(CirTestGame *game)
{
    return digest_of(mesh_of(game)->info.detour);
}

static bool is_open(CirTestGame *game)
{
    return !checked_path(game, WEST, EAST, NULL)->is_partial;
}

static void move(CirTestGame *game, const char *name, CirVec3 position)
{
    cir_entity_set_position(game->context, cir_test_entity(game, name), position);
}

static CirEntity add_obstacle(CirTestGame *game, CirVec3 position)
{
    const CirEntity entity = cir_entity_create(game->context, "", CIR_NO_ENTITY);
    cir_entity_set_position(game->context, entity, position);
    cir_component_set(game->context, &cir_nav_obstacle_component, entity, NULL);
    return entity;
}

CIR_TEST(a_door_blocks_from_the_start_and_opens_in_the_next_tick)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(NAV_MESH FLOOR WALL_WITH_GAP DOOR));
    assert_false(is_open(game));
    cir_test_game_step(game, 1);

    set_field(game, "door", "nav_obstacle.disabled", BOOLEAN(true));
    assert_false(is_open(game));
    cir_test_game_step(game, 1);
    assert_near(checked_path(game, WEST, EAST, NULL)->length, THROUGH_THE_GAP, 0.4);

    // It is 3 m high. Raised, it must clear 1.8 m; lowered, it must be level with the floor.
    set_field(game, "door", "nav_obstacle.disabled", BOOLEAN(false));
    const float bottoms[] = {0, 1.6f, 2, -2.8f, -3};
    const bool opens[] = {false, false, true, false, true};
    for (uint32_t i = 0; i < CIR_COUNT(bottoms); i++) {
        move(game, "door", AT(0, bottoms[i] + 1.5f, 5.5f));
        cir_test_game_step(game, 1);
        assert_int_equal(is_open(game), opens[i]);
    }

    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH,
                       LEVEL_OF(NAV_MESH FLOOR WALL_WITH_GAP
                                "{ position = [0 1 5.5] nav_obstacle = { size = 3 } }"));
    cir_test_game_step(game, 1);
    assert_false(is_open(game));
    cir_test_game_destroy(game);
}

CIR_TEST(a_hole_has_the_obstacles_outline_and_a_radius_round_it)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        LEVEL_OF(NAV_MESH FLOOR
                 "{ position = [-5 1 0] nav_obstacle = { shape = \"cylinder\" size = [4 2 4] } }\n"
                 "{ position = [5 1 0] rotation = [0 45 0] nav_obstacle = { size = [6 2 0.2] } }\n"
                 "{ position = [0 1 7] rotation = [0 0 90] nav_obstacle = { size = [2 6 1] } }\n"
                 "{ position = [0 0 -7] scale = 1e30 nav_obstacle = {} }\n"));

    // An edge may stray by 1.3 cells.
    assert_near(cir_nav_nearest(game->context, AT(-5, 0, 0), NULL)->distance, 2.4, 0.27);
    assert_true(is_walkable(game, AT(-7, 0, 2)));

    assert_near(cir_nav_nearest(game->context, AT(5, 0, 0), NULL)->distance, 0.5, 0.27);
    assert_false(is_walkable(game, AT(7, 0, -2)));
    assert_true(is_walkable(game, AT(7, 0, 2)));

    assert_false(is_walkable(game, AT(3, 0, 7)));
    assert_true(is_walkable(game, AT(3.8f, 0, 7)));
    cir_test_game_destroy(game);
}

// Tiles are 9.6 m wide from x = -48, so these places are the middles of ten of them.
#define STRIP                                                                                      \
    "{ nav_mesh = { tiles_per_tick = 3 } }\n"                                                      \
    "{ position = [0 -0.5 0] scale = [96 1 9] collider = {} }\n"
#define MIDDLE_OF_TILE(index) AT(-43.2f + 9.6f * (float)(index), 0, 0)

CIR_TEST(changes_past_the_budget_wait_for_later_ticks_in_order)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(STRIP));
    cir_test_game_step(game, 1);
    for (int i = 0; i < 10; i++) {
        add_obstacle(game, MIDDLE_OF_TILE(i));
    }

    for (int tick = 1; tick <= 4; tick++) {
        cir_test_game_step(game, 1);
        const int taken = CIR_MIN(3 * tick, 10);
        assert_int_equal(cir_nav_pending(game->context), 10 - taken);
        assert_int_equal(nav_of(game)->workshop.built_count, taken);
        for (int i = 0; i < 10; i++) {
            assert_int_equal(is_walkable(game, MIDDLE_OF_TILE(i)), i >= taken);
        }
    }
    cir_test_game_destroy(game);
}

CIR_TEST(obstacles_that_never_rest_starve_no_other)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(STRIP));
    cir_test_game_step(game, 1);

    CirEntity restless[6];
    for (int i = 0; i < 6; i++) {
        restless[i] = add_obstacle(game, MIDDLE_OF_TILE(i));
    }
    add_obstacle(game, MIDDLE_OF_TILE(9));

    for (int tick = 0; tick < 3; tick++) {
        for (int i = 0; i < 6; i++) {
            CirVec3 position = MIDDLE_OF_TILE(i);
            position.z = (float)tick;
            cir_entity_set_position(game->context, restless[i], position);
        }
        cir_test_game_step(game, 1);
    }
    assert_false(is_walkable(game, MIDDLE_OF_TILE(9)));
    cir_test_game_destroy(game);
}

CIR_TEST(a_tremor_rebuilds_nothing_and_a_steady_mover_allocates_nothing)
{
    CirTestGame *game =
        CIR_TEST_LEVEL(LEVEL_OF(NAV_MESH FLOOR "{ name = \"crate\" nav_obstacle = {} }"));
    cir_test_game_step(game, 1);

    const uint64_t built_count = nav_of(game)->workshop.built_count;
    move(game, "crate", AT(0.05f, 0, 0));
    cir_test_game_step(game, 1);
    assert_int_equal(nav_of(game)->workshop.built_count, built_count);

    size_t allocation_count = 0;
    for (int tick = 0; tick < 80; tick++) {
        allocation_count = tick == 50 ? game->heap.allocation_count : allocation_count;
        move(game, "crate", AT(3 * cosf((float)tick * 0.3f), 0, 3 * sinf((float)tick * 0.3f)));
        cir_test_game_step(game, 1);
        assert_non_null(cir_nav_path(game->context, WEST, EAST, NULL));
    }
    assert_true(nav_of(game)->workshop.built_count >= built_count + 80);
    assert_int_equal(game->heap.allocation_count, allocation_count);
    cir_test_game_destroy(game);
}

#define BUSY_LEVEL                                                                                 \
    LEVEL_OF("{ nav_mesh = { tile_cells = 24 tiles_per_tick = 2 } }\n" FLOOR WALL_WITH_GAP DOOR    \
             "{ name = \"a\" position = [-4 0 4] nav_obstacle = { size = 2 } }\n"                  \
             "{ name = \"b\" position = [4 0 4] nav_obstacle = { shape = \"cylinder\" } }\n"       \
             "{ name = \"c\" position = [4 0 -4] nav_area = { size = 3 cost = 4 } }\n"             \
             "{ name = \"d\" position = [-2 0 -2] nav_link = { to = [4 0 0] } }\n"                 \
             "{ position = [-2 0 -3] nav_link = { to = [9 0 9] one_way = true } }\n")

static const char *const movers[] = {"a", "b", "c", "d"};

static void stir(CirTestGame *game)
{
    CirContext *context = game->context;
    const float x = cir_random_range(context, -9, 9);
    const float z = cir_random_range(context, -9, 9);
    move(game, movers[cir_random_integer(context, 0, 3)], AT(x, 0, z));
    set_field(game, "door", "nav_obstacle.disabled", BOOLEAN(cir_random_number(context) >= 0.5f));
    cir_test_game_step(game, 1);
}

CIR_TEST(references_and_link_order_do_not_depend_on_history)
{
    CirTestGame *game = CIR_TEST_LEVEL(BUSY_LEVEL);
    cir_test_game_step(game, 1);
    const uint64_t first = digest(game);
    const CirNavSpot by_door =
        cir_nav_mesh_locate(mesh_of(game), &(CirNavCosts){0}, AT(-1, 0, 5), 2);

    CirVec3 places[CIR_COUNT(movers)];
    for (uint32_t i = 0; i < CIR_COUNT(movers); i++) {
        places[i] = cir_test_position(game, movers[i]);
    }
    for (int tick = 0; tick < 20; tick++) {
        stir(game);
    }
    assert_int_not_equal(digest(game), first);

    for (uint32_t i = 0; i < CIR_COUNT(movers); i++) {
        move(game, movers[i], places[i]);
    }
    set_field(game, "door", "nav_obstacle.disabled", BOOLEAN(false));
    cir_test_game_step(game, 6);
    assert_int_equal(digest(game), first);

    // A tile of another shape has other references.
    set_field(game, "door", "nav_obstacle.disabled", BOOLEAN(true));
    cir_test_game_step(game, 1);
    assert_false(is_valid_polygon(mesh_of(game)->info.detour, by_door.polygon));
    cir_test_game_destroy(game);
}

CIR_TEST(a_restore_gives_each_ticks_mesh_again_and_builds_no_tile)
{
    enum {
        TICKS = 15
    };
    CirTestGame *game = CIR_TEST_LEVEL(BUSY_LEVEL);
    stir(game);
    move(game, "a", AT(-7, 0, -7));
    move(game, "b", AT(7, 0, -7));
    stir(game);
    assert_true(cir_nav_pending(game->context) > 0);

    CirError error;
    CirSnapshot snapshot = {0};
    assert_true(cir_world_snapshot(game->world, &snapshot, &error));
    uint64_t digests[TICKS];
    uint64_t hashes[TICKS];
    for (int tick = 0; tick < TICKS; tick++) {
        digests[tick] = digest(game);
        hashes[tick] = cir_test_game_hash(game);
        stir(game);
    }

    const uint64_t built_count = nav_of(game)->workshop.built_count;
    assert_true(cir_world_restore(game->world, &snapshot, &error));
    for (int tick = 0; tick < TICKS; tick++) {
        assert_int_equal(cir_test_game_hash(game), hashes[tick]);
        assert_int_equal(digest(game), digests[tick]);
        stir(game);
    }
    assert_int_equal(nav_of(game)->workshop.built_count, built_count);
    cir_snapshot_free(&snapshot);
    cir_test_game_destroy(game);
}

CIR_TEST(a_save_gives_another_game_the_same_mesh)
{
    CirTestGame *game = CIR_TEST_LEVEL(BUSY_LEVEL);
    CirTestGame *other = CIR_TEST_LEVEL(BUSY_LEVEL);
    for (int tick = 0; tick < 12; tick++) {
        stir(game);
    }

    cir_test_carry_state(game, other);
    for (int tick = 0; tick < 5; tick++) {
        assert_int_equal(digest(other), digest(game));
        stir(game);
        stir(other);
    }
    assert_int_equal(cir_test_game_hash(other), cir_test_game_hash(game));
    cir_test_game_destroy(game);
    cir_test_game_destroy(other);
}

CIR_TEST(a_query_changes_no_state)
{
    CirTestGame *asked = CIR_TEST_LEVEL(BUSY_LEVEL);
    CirTestGame *unasked = CIR_TEST_LEVEL(BUSY_LEVEL);
    for (int tick = 0; tick < 4; tick++) {
        assert_non_null(cir_nav_path(asked->context, WEST, EAST, NULL));
        assert_int_equal(cir_test_game_hash(asked), cir_test_game_hash(unasked));
        stir(asked);
        stir(unasked);
    }
    assert_int_equal(digest(asked), digest(unasked));
    cir_test_game_destroy(asked);
    cir_test_game_destroy(unasked);
}

int tiles_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_blocks_from_the_start_and_opens_in_the_next_tick),
        cmocka_unit_test(a_hole_has_the_obstacles_outline_and_a_radius_round_it),
        cmocka_unit_test(changes_past_the_budget_wait_for_later_ticks_in_order),
        cmocka_unit_test(obstacles_that_never_rest_starve_no_other),
        cmocka_unit_test(a_tremor_rebuilds_nothing_and_a_steady_mover_allocates_nothing),
        cmocka_unit_test(references_and_link_order_do_not_depend_on_history),
        cmocka_unit_test(a_restore_gives_each_ticks_mesh_again_and_builds_no_tile),
        cmocka_unit_test(a_save_gives_another_game_the_same_mesh),
        cmocka_unit_test(a_query_changes_no_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
