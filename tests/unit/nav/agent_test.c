// One agent at a time: its orders, its paths, and what changes under its feet.
#include "cirrate/character.h"
#include "cirrate/nav.h"
#include "cirrate/worlds.h"
#include "yard.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define DOOR(name, z, open)                                                                        \
    "{ name = \"" name "\" position = [0 1 " #z "]"                                                \
    "  nav_obstacle = { size = [0.4 2 2.4] disabled = " #open " } }"

// A wall with no gap, and a link through it.
#define LINKED_WALL                                                                                \
    WALL(0, 24)                                                                                    \
    "{ name = \"hop\" position = [-1 0 0] nav_link = { to = [2 0 0] one_way = true } "             \
    "}"

#define assert_status(game, entity, status)                                                        \
    assert_string_equal(cir_agent_status((game)->context, entity), status)

static void set_closed(CirTestGame *game, const char *door, bool is_closed)
{
    const CirAny value = {&cir_type_bool, {.boolean = !is_closed}};
    cir_entity_set(game->context, cir_test_entity(game, door), "nav_obstacle.disabled", value);
}

// Gives the z at which an agent passes x = 0.
static float run_to_middle(CirTestGame *game, CirEntity agent)
{
    for (uint32_t tick = 0; tick < 600 && yard_position(game, agent).x < 0; tick++) {
        cir_test_game_step(game, 1);
    }
    assert_true(yard_position(game, agent).x >= 0);
    return yard_position(game, agent).z;
}

// At 2 m/s and 4 m/s², speeding up and braking take 0.5 s and 0.5 m each, and the 9 m between take
// 4.5 s. It counts as there 2 cm early, which is sqrt(2 * 0.02 / 4) = 0.1 s before it stands.
CIR_TEST(an_agent_arrives_when_its_speed_and_acceleration_say)
{
    CirTestGame *game = YARD("{ name = \"a\" position = [-5 0 0] agent = {"
                             "  speed = 2 acceleration = 4 order = \"go\" goal = [5 0 0] } }");
    const CirEntity agent = cir_test_entity(game, "a");
    cir_test_game_step(game, 120);
    assert_near(yard_position(game, agent).x, -5 + 0.5 + 1.5 * 2, 0.03);
    assert_near(cir_agent_remaining(game->context, agent), 6.5, 0.03);
    assert_near(cir_agent_velocity(game->context, agent).x, 2, 1e-3);
    assert_near(cir_entity_forward(game->context, agent).x, 1, 1e-3);

    assert_near(2 + yard_run(game, 10), 5.5 - 0.1, 0.04);
    cir_test_game_step(game, 30);
    assert_status(game, agent, "arrived");
    assert_near(yard_distance(game, agent, 5, 0), 0, 0.01);
    assert_near(yard_position(game, agent).y, 0, 0.06);
    assert_int_equal(yard_event_count("arrive"), 1);
    assert_true(cir_entity_equals(yard_last_event("arrive").entity, agent));
    cir_test_game_destroy(game);
}

CIR_TEST(an_agent_walks_straight_across_many_tiles)
{
    CirTestGame *game = YARD("{ nav_mesh = { radius = 0.2 tile_cells = 16 } }");
    const CirEntity agent = yard_send(game, -11, -6, 11, 5);
    yard_agent(game, agent)->radius = 0.2f;
    for (uint32_t tick = 0; tick < 480; tick++) {
        cir_test_game_step(game, 1);
        const CirVec3 position = yard_position(game, agent);
        assert_near(position.z, -6 + (position.x + 11) / 2, 0.05);
    }
    assert_status(game, agent, "arrived");
    cir_test_game_destroy(game);
}

// From 3.5 m/s at 10 m/s², it slides for 3.5² / 20 = 0.61 m.
CIR_TEST(an_agent_turns_at_its_rate_and_brakes_when_stopped)
{
    CirTestGame *game = YARD("");
    const CirEntity agent = yard_send(game, -5, 0, 5, 0);
    yard_agent(game, agent)->turn_speed = 60;
    yard_agent(game, agent)->offset = 1;
    cir_test_game_step(game, 30);
    assert_near(cir_entity_forward(game->context, agent).x, sin(30 * 3.14159 / 180), 0.01);
    assert_near(yard_position(game, agent).y, 1, 0.06);

    const float x = yard_position(game, agent).x;
    cir_agent_stop(game->context, agent);
    cir_test_game_step(game, 60);
    assert_status(game, agent, "idle");
    assert_near(yard_position(game, agent).x - x, 0.61, 0.04);
    assert_int_equal(yard_event_count("arrive"), 0);
    cir_test_game_destroy(game);
}

CIR_TEST(an_unreachable_goal_gives_a_partial_path_until_the_door_opens)
{
    CirTestGame *game = YARD(DOORWAY DOOR("door", 0, false));
    const CirEntity agent = yard_send(game, -5, 0, 5, 0);
    yard_run(game, 10);
    cir_test_game_step(game, 30);
    assert_status(game, agent, "blocked");
    assert_true(yard_agent(game, agent)->is_partial);
    assert_near(yard_position(game, agent).x, -0.2 - 0.4, 0.25);
    assert_int_equal(yard_event_count("unreachable"), 1);
    assert_near(yard_last_event("unreachable").amount, yard_distance(game, agent, 5, 0), 0.05);
    assert_int_equal(yard_event_count("arrive"), 0);

    set_closed(game, "door", false);
    yard_run(game, 10);
    assert_false(yard_agent(game, agent)->is_partial);
    assert_near(yard_distance(game, agent, 5, 0), 0, 0.03);
    assert_int_equal(yard_event_count("arrive"), 1);

    cir_agent_go_to(game->context, agent, (CirVec3){{500, 0, 0}});
    yard_run(game, 10);
    assert_status(game, agent, "blocked");
    assert_near(yard_position(game, agent).x, 12 - 0.4, 0.25);
    assert_int_equal(yard_event_count("unreachable"), 2);
    cir_test_game_destroy(game);
}

CIR_TEST(an_agent_goes_round_by_the_other_door_when_one_closes)
{
    CirTestGame *game = YARD(WALL(-6.5, 11) WALL(4, 6) WALL(10.5, 3) DOOR("door", 0, true));
    const CirEntity agent = yard_send(game, -6, 0, 6, 0);
    cir_test_game_step(game, 60);
    assert_near(yard_position(game, agent).z, 0, 0.05);

    set_closed(game, "door", true);
    assert_near(run_to_middle(game, agent), 8, 0.65);
    yard_run(game, 10);
    assert_near(yard_distance(game, agent, 6, 0), 0, 0.03);
    assert_int_equal(yard_event_count("unreachable"), 0);
    cir_test_game_destroy(game);
}

CIR_TEST(a_door_that_closes_on_an_agent_puts_it_back_on_the_mesh)
{
    CirTestGame *game = YARD(DOORWAY DOOR("door", 0, true));
    const CirEntity agent = yard_add(game, 0.1f, 0);
    cir_test_game_step(game, 2);
    set_closed(game, "door", true);
    cir_test_game_step(game, 2);
    assert_near(yard_position(game, agent).x, 0.2 + 0.4, 0.25);
    assert_status(game, agent, "idle");
    cir_test_game_destroy(game);
}

CIR_TEST(each_agent_weighs_an_area_by_its_own_filter)
{
    CirTestGame *game = YARD("{ nav_area = { kind = \"mud\" cost = 10 size = [4 2 6] } }"
                             "{ name = \"cat\" position = [-6 0 0] agent = { avoids = false } }"
                             "{ name = \"pig\" position = [-6 0 0] agent = {"
                             "  avoids = false filter = \"pig.nav_filter\" } }",
                             "pig.nav_filter", "costs = { mud = 1 }");
    const CirEntity cat = cir_test_entity(game, "cat");
    const CirEntity pig = cir_test_entity(game, "pig");
    cir_agent_go_to(game->context, cat, (CirVec3){{6, 0, 0}});
    cir_agent_go_to(game->context, pig, (CirVec3){{6, 0, 0}});

    assert_near(run_to_middle(game, pig), 0, 0.05);
    assert_true(fabsf(run_to_middle(game, cat)) > 2.8f);
    cir_test_game_destroy(game);
}

CIR_TEST(a_wide_agent_takes_the_gap_that_it_fits_through)
{
    CirTestGame *game =
        YARD(WALL(-6.5, 11) WALL(3, 4) WALL(10.5, 3) "{ nav_mesh = { radius = 1.2 } }");
    const CirEntity narrow = yard_send(game, -4, 0, 6, 0);
    const CirEntity wide = yard_send(game, -8, 0, 9, 0);
    yard_agent(game, wide)->radius = 1.2f;

    assert_near(run_to_middle(game, narrow), 0, 0.6);
    assert_near(run_to_middle(game, wide), 7, 0.85);
    cir_test_game_destroy(game);
}

// Small tiles make the way through this maze longer than a corridor's 256 polygons.
CIR_TEST(a_way_too_long_for_one_search_is_found_in_parts)
{
    char maze[2048] = "{ nav_mesh = { radius = 0.1 cell_size = 0.07 tile_cells = 16 } }";
    for (int i = 0; i < 11; i++) {
        const size_t length = strlen(maze);
        snprintf(maze + length, sizeof maze - length,
                 "{ position = [%d 1.5 %d] scale = [0.2 3 22] collider = {} }", 2 * i - 10,
                 i % 2 == 0 ? -1 : 1);
    }

    CirTestGame *game = YARD(maze);
    const CirEntity agent = yard_send(game, -11, -11, 11, -11);
    yard_agent(game, agent)->radius = 0.1f;
    yard_agent(game, agent)->speed = 20;
    yard_agent(game, agent)->acceleration = 1000;
    cir_test_game_step(game, 1);
    assert_true(cir_agent_remaining(game->context, agent) < 12 * 20);

    yard_run(game, 20);
    assert_near(yard_distance(game, agent, 11, -11), 0, 0.03);
    assert_int_equal(yard_event_count("arrive"), 1);
    assert_int_equal(yard_event_count("unreachable"), 0);
    cir_test_game_destroy(game);
}

// It sets out over the link a radius and a step before its start: 2.4 m or so at 1 m/s.
CIR_TEST(an_agent_crosses_a_link_at_its_link_speed_and_only_the_right_way)
{
    CirTestGame *game = YARD(LINKED_WALL);
    const CirEntity agent = yard_send(game, -5, 0, 5, 0);
    yard_agent(game, agent)->link_speed = 1;

    uint32_t crossing_ticks = 0;
    for (uint32_t tick = 0; tick < 420; tick++) {
        cir_test_game_step(game, 1);
        crossing_ticks += yard_agent(game, agent)->status == CIR_AGENT_CROSSING;
    }
    assert_near(crossing_ticks / 60.0, 2.43, 0.05);
    assert_status(game, agent, "arrived");
    assert_int_equal(yard_event_count("link"), 1);
    assert_true(cir_entity_equals(yard_last_event("link").other, cir_test_entity(game, "hop")));
    assert_near(yard_last_event("link").point.x, 1, 0.01);

    cir_agent_go_to(game->context, agent, (CirVec3){{-5, 0, 0}});
    yard_run(game, 10);
    assert_status(game, agent, "blocked");
    cir_test_game_destroy(game);
}

CIR_TEST(an_agent_that_stands_on_the_start_of_a_link_takes_it)
{
    CirTestGame *game = YARD(LINKED_WALL);
    const CirEntity agent = yard_send(game, -1, 0, 5, 0);
    yard_run(game, 5);
    assert_int_equal(yard_event_count("link"), 1);
    assert_near(yard_distance(game, agent, 5, 0), 0, 0.03);
    cir_test_game_destroy(game);
}

CIR_TEST(an_agent_with_manual_links_waits_for_the_game)
{
    CirTestGame *game = YARD(LINKED_WALL);
    const CirEntity agent = yard_send(game, -5, 0, 5, 0);
    yard_agent(game, agent)->manual_links = true;
    cir_test_game_step(game, 180);
    assert_status(game, agent, "crossing");
    assert_near(yard_position(game, agent).x, -1.4, 0.1);

    cir_entity_set_position(game->context, agent, (CirVec3){{0, 4, 0}});
    cir_agent_go_to(game->context, agent, (CirVec3){{5, 0, 5}});
    cir_test_game_step(game, 10);
    assert_vec3_near(yard_position(game, agent), 0, 4, 0);

    cir_agent_finish_link(game->context, agent);
    assert_near(yard_distance(game, agent, 1, 0), 0, 0.01);
    yard_run(game, 10);
    assert_near(yard_distance(game, agent, 5, 5), 0, 0.03);
    cir_test_game_destroy(game);
}

CIR_TEST(a_chaser_follows_its_target_until_that_is_destroyed)
{
    CirTestGame *game =
        YARD(DOORWAY "{ name = \"prey\" position = [-5 0 5] agent = { speed = 3 } }"
                     "{ name = \"dog\" position = [-9 0 5] agent = {"
                     "  speed = 2.5 stop_distance = 1.5 order = \"chase\" target = \"prey\" } }");
    const CirEntity prey = cir_test_entity(game, "prey");
    const CirEntity dog = cir_test_entity(game, "dog");
    yard_run(game, 10);
    assert_near(yard_distance(game, dog, -5, 5), 1.5, 0.03);
    assert_true(cir_entity_equals(yard_last_event("arrive").other, prey));

    cir_agent_go_to(game->context, prey, (CirVec3){{6, 0, 8}});
    yard_run(game, 15);
    cir_test_game_step(game, 30);
    assert_near(yard_distance(game, dog, 6, 8), 1.5, 0.03);
    assert_int_equal(yard_event_count("arrive"), 3);
    assert_int_equal(yard_event_count("unreachable"), 0);

    cir_entity_destroy(game->context, prey);
    cir_test_game_step(game, 1);
    assert_status(game, dog, "idle");
    cir_test_game_destroy(game);
}

CIR_TEST(an_agent_finds_its_way_again_wherever_it_is_put)
{
    CirTestGame *game = YARD(DOORWAY);
    const CirEntity agent = yard_send(game, -8, 8, 8, 8);
    cir_test_game_step(game, 30);

    cir_agent_teleport(game->context, agent, (CirVec3){{4, 1, 8}});
    cir_test_game_step(game, 1);
    assert_near(yard_position(game, agent).y, 0, 0.06);
    assert_near(cir_agent_remaining(game->context, agent), 4, 0.02);

    cir_entity_set_position(game->context, agent, (CirVec3){{4, 50, 8}});
    cir_test_game_step(game, 5);
    assert_status(game, agent, "off_mesh");
    assert_vec3_near(yard_position(game, agent), 4, 50, 8);

    cir_entity_set_position(game->context, agent, (CirVec3){{-2, 0, 8}});
    assert_near(run_to_middle(game, agent), 0, 0.65);
    yard_run(game, 10);
    assert_near(yard_distance(game, agent, 8, 8), 0, 0.03);
    cir_test_game_destroy(game);
}

CIR_TEST(an_agent_follows_an_edit_of_its_level)
{
    CirTestGame *game =
        YARD("{ name = \"a\" position = [-6 0 8] agent = { order = \"go\" goal = [6 0 8] } }");
    const CirEntity agent = cir_test_entity(game, "a");
    cir_test_game_step(game, 30);
    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH,
                       YARD_LEVEL("{ name = \"a\" position = [-6 0 8] agent = { order = \"go\" "
                                  "goal = [6 0 7] } }" DOORWAY));

    assert_near(run_to_middle(game, agent), 0, 0.65);
    yard_run(game, 10);
    assert_near(yard_distance(game, agent, 6, 7), 0, 0.03);
    cir_test_game_destroy(game);
}

CIR_TEST(an_agent_keeps_its_worlds_time)
{
    CirTestGame *game = YARD("");
    const CirWorldId world = cir_world_main(game->context);
    const CirEntity agent = yard_send(game, -10, 0, 10, 0);
    cir_test_game_step(game, 30);
    const float x = yard_position(game, agent).x;

    cir_world_set_paused(game->context, world, true);
    cir_test_game_step(game, 30);
    assert_near(yard_position(game, agent).x, x, 0);

    cir_world_set_paused(game->context, world, false);
    cir_world_set_time_scale(game->context, world, 0.5f);
    cir_test_game_step(game, 60);
    assert_near(yard_position(game, agent).x, x + 3.5 * 0.5, 1e-3);

    cir_world_set_time_scale(game->context, world, 100);
    yard_run(game, 1);
    cir_test_game_step(game, 5);
    assert_near(yard_distance(game, agent, 10, 0), 0, 0.03);
    cir_test_game_destroy(game);
}

// The link leads onto a block 2 metres high.
CIR_TEST(an_agent_steers_its_character_through_a_doorway_and_over_a_link)
{
    CirTestGame *game =
        YARD(DOORWAY "{ position = [8 1 0] scale = [4 2 4] collider = {} }"
                     "{ position = [5 0 0] nav_link = { to = [2 2 0] } }"
                     "{ name = \"a\" position = [-5 0.5 5] character = {} agent = {} }");
    const CirEntity agent = cir_test_entity(game, "a");
    cir_agent_go_to(game->context, agent, (CirVec3){{8.5f, 2, 0}});
    cir_test_game_step(game, 60);
    assert_true(cir_character_is_on_ground(game->context, agent));

    assert_near(run_to_middle(game, agent), 0, 0.66);
    yard_run(game, 10);
    cir_test_game_step(game, 30);
    assert_status(game, agent, "arrived");
    assert_near(yard_distance(game, agent, 8.5f, 0), 0, 0.1);
    assert_near(yard_position(game, agent).y, 2, 0.03);
    assert_true(cir_character_is_on_ground(game->context, agent));
    assert_int_equal(yard_event_count("link"), 1);
    cir_test_game_destroy(game);
}

CIR_TEST(a_script_may_destroy_an_agent_as_it_arrives)
{
    CirTestGame *game = YARD("{ name = \"a\" agent = {} script = { class = \"a.lua\" } }"
                             "{ name = \"b\" position = [0 0 3] agent = {"
                             "  order = \"go\" goal = [5 0 3] } }",
                             "main.lua", "return {}", "a.lua",
                             "local A = cir.class('A')\n"
                             "function A:init() cir.agent.go_to(self.entity, { 2, 0, 0 }) end\n"
                             "function A:on_arrive() cir.entity.destroy(self.entity) end\n"
                             "return A");
    yard_run(game, 5);
    assert_true(cir_entity_is_null(cir_entity_find(game->context, "a")));
    assert_near(yard_distance(game, cir_test_entity(game, "b"), 5, 3), 0, 0.03);
    cir_test_game_destroy(game);
}

CIR_TEST(bad_settings_and_orders_are_errors)
{
    const CirError error = CIR_TEST_LEVEL_ERROR("entities = [\n{ agent = {\nradius = 0 } }]");
    assert_int_equal(error.place.line, 3);
    assert_contains(error.message, "radius");

    CirTestGame *game = YARD("");
    const CirEntity agent = yard_add(game, 0, 0);
    cir_agent_go_to(game->context, cir_test_entity(game, "floor"), (CirVec3){{1, 0, 0}});
    assert_contains(cir_test_game_take_error(game, CIR_ERROR_VALUE).message, "\"floor\" has no");
    cir_agent_go_to(game->context, agent, (CirVec3){{NAN, 0, 0}});
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    cir_agent_chase(game->context, agent, agent);
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    assert_status(game, agent, "idle");

    cir_entity_set_position(game->context, yard_send(game, 0, 0, 1, 1), (CirVec3){{3e38f, 0, 0}});
    const CirEntity floor = cir_test_entity(game, "floor");
    cir_agent_chase(game->context, agent, floor);
    cir_entity_set_position(game->context, floor, (CirVec3){{-3e30f, 0, 3e30f}});
    cir_test_game_step(game, 30);
    cir_test_game_destroy(game);
}

int agent_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_arrives_when_its_speed_and_acceleration_say),
        cmocka_unit_test(an_agent_walks_straight_across_many_tiles),
        cmocka_unit_test(an_agent_turns_at_its_rate_and_brakes_when_stopped),
        cmocka_unit_test(an_unreachable_goal_gives_a_partial_path_until_the_door_opens),
        cmocka_unit_test(an_agent_goes_round_by_the_other_door_when_one_closes),
        cmocka_unit_test(a_door_that_closes_on_an_agent_puts_it_back_on_the_mesh),
        cmocka_unit_test(each_agent_weighs_an_area_by_its_own_filter),
        cmocka_unit_test(a_wide_agent_takes_the_gap_that_it_fits_through),
        cmocka_unit_test(a_way_too_long_for_one_search_is_found_in_parts),
        cmocka_unit_test(an_agent_crosses_a_link_at_its_link_speed_and_only_the_right_way),
        cmocka_unit_test(an_agent_that_stands_on_the_start_of_a_link_takes_it),
        cmocka_unit_test(an_agent_with_manual_links_waits_for_the_game),
        cmocka_unit_test(a_chaser_follows_its_target_until_that_is_destroyed),
        cmocka_unit_test(an_agent_finds_its_way_again_wherever_it_is_put),
        cmocka_unit_test(an_agent_follows_an_edit_of_its_level),
        cmocka_unit_test(an_agent_keeps_its_worlds_time),
        cmocka_unit_test(an_agent_steers_its_character_through_a_doorway_and_over_a_link),
        cmocka_unit_test(a_script_may_destroy_an_agent_as_it_arrives),
        cmocka_unit_test(bad_settings_and_orders_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
