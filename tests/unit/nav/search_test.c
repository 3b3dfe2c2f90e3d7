// Paths, rays, random points, areas and links.
#include "ground.h"

#include "base/text.h"

#include <cglm/struct.h>

static CirVec3 end_of(const CirNavPath *path)
{
    return CIR_ITEMS(path->points)[path->points.count - 1];
}

CIR_TEST(a_path_over_open_ground_is_one_straight_line)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        LEVEL_OF(NAV_MESH "{ position = [0 -0.5 0] scale = [60 1 60] collider = {} }"));

    for (int i = 0; i < 24; i++) {
        const CirVec3 from = AT(27 * cosf((float)i), 0, 27 * sinf((float)i));
        const CirVec3 to = AT(25 * cosf(2.3f * (float)i + 2), 0, 25 * sinf(2.3f * (float)i + 2));
        const CirNavPath *path = cir_nav_path(game->context, from, to, NULL);
        assert_false(path->is_partial);
        assert_int_equal(path->points.count, 2);
        assert_near(path->length, glms_vec3_distance(from, to), 0.001);
    }

    const CirNavPath *still = checked_path(game, WEST, WEST, NULL);
    assert_false(still->is_partial);
    assert_near(still->length, 0, 0);
    cir_test_game_destroy(game);
}

CIR_TEST(a_path_goes_round_a_wall)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(NAV_MESH FLOOR WALL_WITH_GAP));
    const CirNavPath *path = checked_path(game, WEST, EAST, NULL);
    assert_false(path->is_partial);
    assert_near(path->length, THROUGH_THE_GAP, 0.4);
    assert_near(glms_vec3_distance(CIR_ITEMS(path->points)[0], WEST), 0, 0.005);
    assert_near(glms_vec3_distance(end_of(path), EAST), 0, 0.005);
    cir_test_game_destroy(game);
}

CIR_TEST(a_path_follows_the_ground_over_a_hill)
{
    // A ridge 1.5 m high between x = -3 and x = 3, which one polygon can span.
    CirTestGame *game = CIR_TEST_LEVEL(
        LEVEL_OF("{ nav_mesh = { tile_cells = 100 } }\n"
                 "{ collider = { shape = \"mesh\" model = \"ridge.obj\" } }"),
        "ridge.obj",
        "v -6 0 -2\nv -6 0 2\nv -3 0 -2\nv -3 0 2\nv 0 1.5 -2\nv 0 1.5 2\n"
        "v 3 0 -2\nv 3 0 2\nv 6 0 -2\nv 6 0 2\nf 1 2 4 3\nf 3 4 6 5\nf 5 6 8 7\nf 7 8 10 9\n");

    // 4 + 2 * sqrt(3^2 + 1.5^2).
    const CirNavPath *path = checked_path(game, WEST, EAST, NULL);
    assert_near(path->length, 10.71, 0.1);
    assert_in_range(path->points.count, 5, 8);
    cir_test_game_destroy(game);
}

CIR_TEST(an_unreachable_goal_gives_a_partial_path_to_the_nearest_place)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(NAV_MESH FLOOR WALL_WITH_GAP DOOR));

    const CirNavPath *walled = checked_path(game, AT(-8, 0, -8), AT(2, 0, -2), NULL);
    assert_true(walled->is_partial);
    assert_near(end_of(walled).x, -1, 0.21);
    assert_near(end_of(walled).z, -2, 0.21);

    const CirNavPath *off_the_edge = checked_path(game, WEST, AT(-30, 0, 0), NULL);
    assert_true(off_the_edge->is_partial);
    assert_near(end_of(off_the_edge).x, -9.5, 0.11);

    assert_true(checked_path(game, WEST, AT(-8, 10, 0), NULL)->is_partial);
    assert_true(checked_path(game, WEST, AT(3e38f, -3e38f, 3e38f), NULL)->is_partial);

    // One who stands against the wall is off the mesh, but can be reached.
    assert_false(checked_path(game, WEST, AT(-0.55f, 1, 0), NULL)->is_partial);
    cir_test_game_destroy(game);
}

CIR_TEST(a_ray_stops_a_radius_short_of_a_wall)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(NAV_MESH FLOOR WALL_WITH_GAP));

    const CirNavRay *ray = cir_nav_raycast(game->context, WEST, EAST, NULL);
    assert_true(ray->is_blocked);
    assert_near(ray->position.x, -1, 0.21);
    assert_near(ray->position.z, 0, 0.001);
    assert_near(ray->normal.x, -1, 0.01);

    ray = cir_nav_raycast(game->context, AT(-5, 0, 5.5f), AT(5, 9, 5.5f), NULL);
    assert_false(ray->is_blocked);
    assert_near(glms_vec3_distance(ray->position, AT(5, 0, 5.5f)), 0, 0.005);

    assert_false(cir_nav_raycast(game->context, WEST, WEST, NULL)->is_blocked);
    assert_near(cir_nav_raycast(game->context, WEST, AT(-3e38f, 0, 0), NULL)->position.x, -9.5,
                0.11);
    cir_test_game_destroy(game);
}

CIR_TEST(random_points_are_even_reachable_and_follow_the_seed)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(NAV_MESH FLOOR WALL_WITH_GAP DOOR));
    CirContext *context = game->context;
    cir_test_game_step(game, 1);

    // Half of a disc is within 1 / sqrt(2) of its radius. 60 is nearly four standard deviations.
    int inner_count = 0;
    int north_count = 0;
    for (int i = 0; i < 1000; i++) {
        const float distance = cir_nav_random_point(context, WEST, 2, NULL)->distance;
        assert_true(distance <= 2.001f);
        inner_count += distance < 1.4142f;

        const CirVec3 anywhere = cir_nav_random_point(context, WEST, 0, NULL)->position;
        assert_true(anywhere.x < 0 && is_walkable(game, anywhere));
        north_count += anywhere.z < 0;
    }
    assert_in_range(inner_count, 440, 560);
    assert_in_range(north_count, 440, 560);

    float xs[3];
    for (uint32_t i = 0; i < 3; i++) {
        cir_random_seed(context, i % 2);
        xs[i] = cir_nav_random_point(context, WEST, 3, NULL)->position.x;
    }
    assert_true(xs[0] == xs[2] && xs[0] != xs[1]);

    assert_null(cir_nav_random_point(context, WEST, -1, NULL));
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    cir_test_game_destroy(game);
}

// 4 m square about the origin. The way round is 2 * sqrt(3^2 + 2^2) + 4 = 11.21 m.
#define MUD "{ name = \"mud\" scale = [4 1 4] nav_area = { kind = \"mud\" cost = 5 } }\n"

static float length_with(CirTestGame *game, const char *filter)
{
    return checked_path(game, WEST, EAST, &(CirNavOptions){.filter = cir_text_borrow(filter)})
        ->length;
}

CIR_TEST(a_dear_area_is_walked_round_unless_a_filter_says_otherwise)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(NAV_MESH FLOOR MUD), "pig.nav_filter",
                                       "costs = { mud = 1 }", "cat.nav_filter", "avoid = \"mud\"");
    assert_near(length_with(game, ""), 11.21, 0.3);
    assert_near(length_with(game, "pig.nav_filter"), 10, 0.001);
    assert_near(cir_nav_nearest(game->context, AT(0, 0, 0), NULL)->cost, 5, 0);
    assert_near(cir_nav_nearest(game->context, WEST, NULL)->cost, 1, 0);

    set_field(game, "mud", "nav_area.cost", NUMBER(1));
    cir_test_game_step(game, 1);
    assert_near(length_with(game, ""), 10, 0.001);
    assert_near(length_with(game, "cat.nav_filter"), 11.21, 0.3);

    const CirNavOptions cat = {.filter = cir_text_borrow("cat.nav_filter")};
    assert_true(checked_path(game, WEST, AT(0, 0, 0), &cat)->is_partial);
    assert_near(cir_nav_raycast(game->context, WEST, EAST, &cat)->position.x, -2, 0.21);

    cir_test_game_edit(game, "cat.nav_filter", "costs = { ground = 3 }");
    assert_near(length_with(game, "cat.nav_filter"), 10, 0.001);

    cir_test_game_edit(game, "cat.nav_filter", "\ncosts = { mud = 0 }");
    assert_int_equal(game->diagnostics->kept[0].place.line, 2);

    assert_null(cir_nav_path(game->context, WEST, EAST,
                             &(CirNavOptions){.filter = cir_text_borrow("dog.nav_filter")}));
    cir_test_game_take_error(game, CIR_ERROR_NOT_FOUND);
    cir_test_game_destroy(game);
}

CIR_TEST(where_areas_overlap_the_dearest_holds)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(
        NAV_MESH FLOOR "{ nav_area = { shape = \"cylinder\" size = [12 1 12] cost = 2 } }\n" MUD
                       "{ nav_area = { size = [6 1 1] offset = [0 0 1] cost = 3 } }\n"
                       "{ position = [-8 3 0] nav_area = { cost = 9 } }\n"));

    const float expected[][3] = {{0, 1, 5}, {2.6f, 1, 3}, {5.5f, 0, 2}, {5, 5, 1}, {-8, 0, 1}};
    for (uint32_t i = 0; i < CIR_COUNT(expected); i++) {
        const CirVec3 point = AT(expected[i][0], 0, expected[i][1]);
        assert_near(cir_nav_nearest(game->context, point, NULL)->cost, expected[i][2], 0);
    }
    cir_test_game_destroy(game);
}

CIR_TEST(too_many_kinds_are_reported_and_count_as_ground)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(NAV_MESH FLOOR));
    for (int i = 0; i < CIR_NAV_KIND_COUNT; i++) {
        const CirNavArea area = {cir_name(cir_path_format("kind%d", i).text), 2, CIR_NAV_BOX,
                                 AT(1, 1, 4), AT((float)i - 8, 0, 0)};
        const CirEntity entity = cir_entity_create(game->context, "", CIR_NO_ENTITY);
        cir_component_set(game->context, &cir_nav_area_component, entity, &area);
    }

    cir_test_game_step(game, 1);
    assert_int_equal(game->diagnostics->kept[0].code, CIR_ERROR_LIMIT);
    assert_near(cir_nav_nearest(game->context, AT(6, 0, 0), NULL)->cost, 2, 0);
    assert_near(cir_nav_nearest(game->context, AT(7, 0, 0), NULL)->cost, 1, 0);
    cir_test_game_destroy(game);
}

// Ten tiles apart.
#define ISLANDS                                                                                    \
    "{ position = [0 -0.5 0] scale = [10 1 10] collider = {} }\n"                                  \
    "{ position = [100 -5.5 0] scale = [10 1 10] collider = {} }\n"                                \
    "{ name = \"zip\" position = [4 0 0] nav_link = { to = [92 -5 0] kind = \"zip\" } }\n"

CIR_TEST(a_link_joins_places_at_any_distance)
{
    CirTestGame *game =
        CIR_TEST_LEVEL(LEVEL_OF(NAV_MESH ISLANDS), "walker.nav_filter", "avoid = [\"zip\"]");
    const CirVec3 high = AT(0, 0, 0);
    const CirVec3 low = AT(100, -5, 0);

    // 4 + sqrt(92^2 + 5^2) + 4.
    const CirNavPath *back = checked_path(game, low, high, NULL);
    assert_false(back->is_partial);
    assert_near(back->length, 100.136, 0.01);
    assert_int_equal(back->points.count, 4);
    assert_int_equal(back->crossings.count, 1);
    const CirNavCrossing crossing = CIR_ITEMS(back->crossings)[0];
    assert_true(cir_entity_equals(crossing.link, cir_test_entity(game, "zip")));
    assert_near(crossing.from.x, 96, 0.001);
    assert_near(crossing.to.x, 4, 0.001);

    // From one end to the other, with no walk at all.
    assert_int_equal(checked_path(game, crossing.to, crossing.from, NULL)->crossings.count, 1);

    const CirNavOptions walker = {.filter = cir_text_borrow("walker.nav_filter")};
    assert_true(checked_path(game, high, low, &walker)->is_partial);

    set_field(game, "zip", "nav_link.one_way", BOOLEAN(true));
    cir_test_game_step(game, 1);
    assert_false(checked_path(game, high, low, NULL)->is_partial);
    assert_true(checked_path(game, low, high, NULL)->is_partial);

    set_field(game, "zip", "nav_link.max_radius", NUMBER(0.3f));
    cir_test_game_step(game, 1);
    assert_true(checked_path(game, high, low, NULL)->is_partial);
    assert_int_equal(nav_of(game)->workshop.built_count, 0);
    cir_test_game_destroy(game);
}

CIR_TEST(a_link_follows_its_cost_and_the_ground_under_its_ends)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(
        NAV_MESH FLOOR WALL_WITH_GAP
        "{ name = \"vault\" position = [-2 0 0] nav_link = { to = [4 0 0] } }\n"
        "{ name = \"crate\" position = [2 1 0] scale = 2 nav_obstacle = { disabled = true } }\n"));
    assert_near(checked_path(game, WEST, EAST, NULL)->length, 10, 0.001);

    set_field(game, "crate", "nav_obstacle.disabled", BOOLEAN(false));
    cir_test_game_step(game, 1);
    assert_int_equal(checked_path(game, WEST, EAST, NULL)->crossings.count, 0);

    set_field(game, "crate", "nav_obstacle.disabled", BOOLEAN(true));
    cir_test_game_step(game, 1);
    assert_int_equal(checked_path(game, WEST, EAST, NULL)->crossings.count, 1);

    set_field(game, "vault", "nav_link.cost", NUMBER(5));
    cir_test_game_step(game, 1);
    assert_near(checked_path(game, WEST, EAST, NULL)->length, THROUGH_THE_GAP, 0.4);
    cir_test_game_destroy(game);
}

CIR_TEST(a_script_gets_results_as_tables)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        LEVEL_OF(NAV_MESH ISLANDS), "walker.nav_filter", "avoid = \"zip\"", "main.lua",
        "return { init = function(state)\n"
        "  local path = cir.nav.path({ 0, 0, 0 }, { 100, -5, 0 })\n"
        "  assert(#path.points == 4 and path.points[4].x == 100 and not path.is_partial)\n"
        "  assert(path.crossings[1].link == cir.entity.find('zip'))\n"
        "  local options = { filter = 'walker.nav_filter', radius = 0.3 }\n"
        "  assert(cir.nav.path({ 0, 0, 0 }, { 100, -5, 0 }, options).is_partial)\n"
        "  assert(cir.nav.nearest({ 50, 0, 0 }, { reach = 1 }) == nil)\n"
        "  assert(cir.nav.raycast({ 0, 0, 0 }, { 0, 0, 9 }).is_blocked)\n"
        "  assert(not pcall(cir.nav.path, { 0, 0 / 0, 0 }, { 0, 0, 0 }))\n"
        "  assert(not pcall(cir.nav.nearest, { 0, 0, 0 }, { radius = -1 }))\n"
        "  cir.spawn(nil, { name = 'done', position = cir.nav.random_point({ 0, 0, 0 }).position "
        "})\n"
        "end }\n");
    cir_test_game_step(game, 1);
    cir_test_assert_quiet(game);
    assert_true(is_walkable(game, cir_test_position(game, "done")));
    cir_test_game_destroy(game);
}

int search_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_over_open_ground_is_one_straight_line),
        cmocka_unit_test(a_path_goes_round_a_wall),
        cmocka_unit_test(a_path_follows_the_ground_over_a_hill),
        cmocka_unit_test(an_unreachable_goal_gives_a_partial_path_to_the_nearest_place),
        cmocka_unit_test(a_ray_stops_a_radius_short_of_a_wall),
        cmocka_unit_test(random_points_are_even_reachable_and_follow_the_seed),
        cmocka_unit_test(a_dear_area_is_walked_round_unless_a_filter_says_otherwise),
        cmocka_unit_test(where_areas_overlap_the_dearest_holds),
        cmocka_unit_test(too_many_kinds_are_reported_and_count_as_ground),
        cmocka_unit_test(a_link_joins_places_at_any_distance),
        cmocka_unit_test(a_link_follows_its_cost_and_the_ground_under_its_ends),
        cmocka_unit_test(a_script_gets_results_as_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
