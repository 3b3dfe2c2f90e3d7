// What the compiler makes a mesh of, what it refuses, and what an edit does.
#include "ground.h"

#include "cirrate/level.h"
#include "cirrate/worlds.h"

CIR_TEST(a_mesh_lies_on_the_floor_and_keeps_a_radius_from_its_edge)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(NAV_MESH FLOOR));

    const CirNavPoint *below = cir_nav_nearest(game->context, AT(1, 30, 2), NULL);
    assert_near(below->position.x, 1, 1e-4);
    assert_near(below->position.y, 0, 0.005);
    assert_near(below->distance, 30, 0.005);

    // The radius, and one cell for the ledge.
    assert_near(cir_nav_nearest(game->context, AT(500, 0, 0), NULL)->position.x, 9.5, 0.11);
    assert_near(cir_nav_nearest(game->context, AT(-3e38f, 0, 0), NULL)->position.x, -9.5, 0.11);
    assert_null(cir_nav_nearest(game->context, AT(12, 0, 0), &(CirNavOptions){.reach = 2}));
    cir_test_game_destroy(game);
}

CIR_TEST(each_size_of_agent_has_a_mesh_of_its_own)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        LEVEL_OF(FLOOR WALL_WITH_GAP "{ position = [0 2.75 5.5] scale = [1 0.5 3] collider = {} }\n"
                                     "{ nav_mesh = { radius = 1.6 cell_size = 0.4 } }\n" NAV_MESH
                                     "{ nav_mesh = { radius = 0.6 height = 3 } }\n"));

    // The gap is 3 m wide and 2.5 m high.
    assert_false(checked_path(game, WEST, EAST, NULL)->is_partial);
    assert_false(checked_path(game, WEST, EAST, &(CirNavOptions){.radius = 0.4f})->is_partial);
    assert_true(checked_path(game, WEST, EAST, &(CirNavOptions){.height = 2})->is_partial);
    assert_true(checked_path(game, WEST, EAST, &(CirNavOptions){.radius = 1})->is_partial);
    assert_true(checked_path(game, WEST, EAST, &(CirNavOptions){.radius = 50})->is_partial);
    cir_test_game_destroy(game);
}

CIR_TEST(steps_and_slopes_are_climbed_up_to_their_limits)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        LEVEL_OF(NAV_MESH FLOOR
                 "{ position = [-6 0 -6] scale = [4 0.6 4] collider = {} }\n"
                 "{ position = [6 0 -6] scale = [4 1 4] collider = {} }\n"
                 "{ position = [-6 0 5] rotation = [-30 0 0] scale = [4 0.1 8] collider = {} }\n"
                 "{ position = [6 0 5] rotation = [-55 0 0] scale = [4 0.1 8] collider = {} }\n"));

    const CirVec3 start = AT(0, 0, 0);
    assert_false(checked_path(game, start, AT(-6, 0.3f, -6), NULL)->is_partial);
    assert_true(checked_path(game, start, AT(6, 0.5f, -6), NULL)->is_partial);

    // 2.5 m along the ramp it is 2.5 * tan(30) high.
    const CirNavPath *ramp = checked_path(game, start, AT(-6, 1.5f, 7.5f), NULL);
    assert_false(ramp->is_partial);
    assert_near(CIR_ITEMS(ramp->points)[ramp->points.count - 1].y, 1.5, 0.2);
    assert_false(is_walkable(game, AT(6, 2.2f, 6.5f)));
    cir_test_game_destroy(game);
}

CIR_TEST(only_what_stays_put_and_stops_a_walker_is_built_in)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(
        NAV_MESH FLOOR
        "{ position = [-6 2 -6] scale = 4 collider = {} }\n"
        "{ position = [0 2 -6] scale = 4 collider = { shape = \"cylinder\" }\n"
        "  body = { type = \"static\" } }\n"
        "{ position = [6 0 -6] scale = 2 children = [{ position = [0 1 0] scale = 2\n"
        "  collider = { groups = \"player\" } }] }\n"
        "{ position = [-6 1 6] body = {} children = [{ scale = 2 collider = {} }] }\n"
        "{ position = [0 1 6] scale = 2 collider = { groups = \"ballistics decals\" } }\n"
        "{ position = [6 1 6] scale = 2 collider = {} nav_obstacle = { disabled = true } }\n"));

    // Those at z = -6 have room for an agent inside them.
    for (int x = -6; x <= 6; x += 6) {
        assert_false(is_walkable(game, AT((float)x, 0, -6)));
        assert_true(is_walkable(game, AT((float)x, 4, -6)));
        assert_true(is_walkable(game, AT((float)x, 0, 6)));
    }
    cir_test_game_destroy(game);
}

CIR_TEST(a_mesh_ends_at_its_size)
{
    CirTestGame *game =
        CIR_TEST_LEVEL(LEVEL_OF("{ position = [100 0 0] nav_mesh = { size = [12 4 12] } }\n"
                                "{ position = [0 -0.5 0] scale = [90000 1 90000] collider = {} }\n"
                                "{ position = [100 4 0] scale = [4 8 4] collider = {} }\n"));

    assert_near(cir_nav_nearest(game->context, AT(0, 0, 0), NULL)->position.x, 94, 0.21);
    assert_near(cir_nav_nearest(game->context, AT(200, 0, 0), NULL)->position.x, 106, 0.21);
    assert_near(cir_nav_nearest(game->context, AT(100, 8, 0), NULL)->position.y, 0, 0.05);
    cir_test_game_destroy(game);
}

#define BLOCK_OBJ(half)                                                                            \
    "v -" half " 0 -1\nv " half " 0 -1\nv " half " 0 1\nv -" half " 0 1\n"                         \
    "v -" half " 1 -1\nv " half " 1 -1\nv " half " 1 1\nv -" half " 1 1\n"                         \
    "f 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\nf 1 2 3 4\n"

#define BLOCK_UNIT(shape) "mesh = \"block.obj\" collider = { shape = \"" shape "\" }\n"

CIR_TEST(editing_the_level_a_unit_or_a_model_rebuilds_the_mesh)
{
    CirTestGame *game =
        CIR_TEST_LEVEL(LEVEL_OF(NAV_MESH FLOOR "{ unit = \"block.unit\" }\n"), "block.unit",
                       BLOCK_UNIT("mesh"), "block.obj", BLOCK_OBJ("1"));
    cir_test_game_step(game, 1);
    assert_false(is_walkable(game, AT(0, 0, 0)));
    assert_true(is_walkable(game, AT(4, 0, 0)));

    cir_test_game_edit(game, "block.obj", BLOCK_OBJ("5"));
    assert_false(is_walkable(game, AT(4, 0, 0)));
    assert_true(is_walkable(game, AT(0, 0, 4)));

    cir_test_game_edit(game, "block.unit", BLOCK_UNIT("convex") "rotation = [0 90 0]");
    assert_true(is_walkable(game, AT(4, 0, 0)));
    assert_false(is_walkable(game, AT(0, 0, 4)));

    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH, LEVEL_OF(NAV_MESH FLOOR WALL_WITH_GAP));
    assert_near(checked_path(game, WEST, EAST, NULL)->length, THROUGH_THE_GAP, 0.4);

    cir_test_game_edit(
        game, CIR_TEST_LEVEL_PATH,
        LEVEL_OF("{ name = \"nav\" nav_mesh = { radius = 2 } }" FLOOR WALL_WITH_GAP));
    assert_true(checked_path(game, WEST, EAST, NULL)->is_partial);

    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH, LEVEL_OF(FLOOR));
    cir_test_game_step(game, 1);
    cir_test_assert_quiet(game);
    assert_null(cir_nav_path(game->context, WEST, EAST, NULL));
    assert_contains(cir_test_game_take_error(game, CIR_ERROR_NOT_FOUND).message, "nav_mesh");
    cir_test_game_destroy(game);
}

CIR_TEST(a_broken_edit_is_reported_once_and_leaves_the_last_good_mesh)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(NAV_MESH FLOOR));
    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH, LEVEL_OF(NAV_MESH FLOOR "{ colider = {} }"));
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_int_equal(game->diagnostics->kept[0].place.line, 4);
    assert_near(checked_path(game, WEST, EAST, NULL)->length, 10, 0.001);

    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH,
                       LEVEL_OF(FLOOR NAV_MESH "{ scale = [9000 1 9000] collider = {} }"));
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_int_equal(game->diagnostics->kept[0].code, CIR_ERROR_LIMIT);
    assert_int_equal(game->diagnostics->kept[0].place.line, 3);
    assert_near(checked_path(game, WEST, EAST, NULL)->length, 10, 0.001);
    cir_test_game_destroy(game);
}

CIR_TEST(bad_values_are_errors_with_their_line)
{
    static const char *const bad[] = {
        "nav_mesh = { radius = 0 }",
        "nav_mesh = { height = -1 }",
        "nav_mesh = { cell_size = 0 }",
        "nav_mesh = { size = [10 0 10] }",
        "nav_mesh = { step_height = 2 }",
        "nav_mesh = { cell_height = 1 }",
        "nav_mesh = { radius = 50 cell_size = 0.1 }",
        "nav_mesh = { baked = \"test.level\" }",
        "nav_obstacle = { size = [1 -1 1] }",
        "nav_obstacle = { offset = [0 1e99 0] }",
        "nav_area = { cost = 0.5 }",
        "nav_area = { size = 0 }",
        "nav_link = { reach = 0 }",
        "nav_link = { to = [0 nan 0] }",
    };

    CirTestProject *project = cir_test_project_create(NULL);
    for (uint32_t i = 0; i < CIR_COUNT(bad); i++) {
        const CirPath level = cir_path_format(LEVEL_OF(FLOOR "{ %s }\n"), bad[i]);
        cir_test_project_write(project, CIR_TEST_LEVEL_PATH, level.text);
        assert_null(cir_test_project_compile(project, CIR_TEST_LEVEL_PATH));
        assert_int_equal(project->diagnostics.kept[0].place.line, 3);
    }
    cir_test_project_destroy(project);
}

CIR_TEST(a_build_makes_the_meshes_and_warns_of_an_empty_one_in_its_unit)
{
    CirTestProject *project = cir_test_project_create(NULL);
    cir_test_project_write(project, "nav.unit", "name = \"nav\"\nnav_mesh = {}\n");
    cir_test_project_write(project, "bare.level", LEVEL_OF("{ unit = \"nav.unit\" }"));

    assert_int_equal(cir_test_project_build(project).errors, 0);
    assert_int_equal(project->diagnostics.kept_count, 1);
    const CirError *warning = &project->diagnostics.kept[0];
    assert_true(warning->is_warning);
    assert_string_equal(warning->path, "nav.unit");
    assert_int_equal(warning->place.line, 2);
    cir_test_project_destroy(project);
}

CIR_TEST(a_mesh_that_the_game_adds_is_an_error)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(FLOOR));
    cir_entity_add(game->context, cir_test_entity(game, "floor"), "nav_mesh");
    cir_test_game_step(game, 3);
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_contains(game->diagnostics->kept[0].message, "put it in a level");
    cir_test_game_destroy(game);
}

CIR_TEST(each_world_and_each_level_has_its_own_mesh)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        LEVEL_OF(NAV_MESH FLOOR WALL_WITH_GAP DOOR), "far.level",
        LEVEL_OF(NAV_MESH "{ position = [100 -0.5 0] scale = [8 1 8] collider = {} }"));
    CirContext *context = game->context;

    const CirWorldId other = cir_world_create(context);
    const CirWorldId first = cir_world_use(context, other);
    cir_level_load(context, CIR_TEST_LEVEL_PATH);
    cir_level_load(context, "far.level");
    cir_entity_destroy(context, cir_test_entity(game, "door"));
    cir_test_game_step(game, 1);

    assert_false(checked_path(game, WEST, EAST, NULL)->is_partial);
    assert_true(is_walkable(game, AT(100, 0, 0)));
    assert_true(checked_path(game, WEST, EAST, &(CirNavOptions){.world = first})->is_partial);

    cir_world_destroy(context, other);
    cir_test_game_step(game, 1);
    assert_int_equal(nav_of(game)->meshes.count, 1);
    assert_false(is_walkable(game, AT(100, 0, 0)));
    assert_null(cir_nav_nearest(context, WEST, &(CirNavOptions){.world = other}));
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    cir_test_game_destroy(game);
}

int baking_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_lies_on_the_floor_and_keeps_a_radius_from_its_edge),
        cmocka_unit_test(each_size_of_agent_has_a_mesh_of_its_own),
        cmocka_unit_test(steps_and_slopes_are_climbed_up_to_their_limits),
        cmocka_unit_test(only_what_stays_put_and_stops_a_walker_is_built_in),
        cmocka_unit_test(a_mesh_ends_at_its_size),
        cmocka_unit_test(editing_the_level_a_unit_or_a_model_rebuilds_the_mesh),
        cmocka_unit_test(a_broken_edit_is_reported_once_and_leaves_the_last_good_mesh),
        cmocka_unit_test(bad_values_are_errors_with_their_line),
        cmocka_unit_test(a_build_makes_the_meshes_and_warns_of_an_empty_one_in_its_unit),
        cmocka_unit_test(a_mesh_that_the_game_adds_is_an_error),
        cmocka_unit_test(each_world_and_each_level_has_its_own_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
