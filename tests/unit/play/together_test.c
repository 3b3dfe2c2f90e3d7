// Characters, agents, vehicles, triggers and props in each other's company.
#include "cirrate/agent.h"
#include "cirrate/character.h"
#include "cirrate/draw.h"
#include "cirrate/level.h"
#include "cirrate/physics.h"
#include "cirrate/prop.h"
#include "cirrate/trigger.h"
#include "cirrate/vehicle.h"
#include "cirrate/worlds.h"
#include "support/level.h"
#include "support/test.h"

#include <cglm/struct.h>

#define AT(x, y, z) ((CirVec3){{x, y, z}})
#define FLOOR "{ name = \"floor\" position = [0 -0.5 0] scale = [24 1 24] collider = {} }"
#define YARD(entities) "entities = [{ nav_mesh = {} }" FLOOR entities "]"
#define GUARD(position, goal)                                                                      \
    "{ name = \"guard\" position = " position " character = {}"                                    \
    "  agent = { order = \"go\" goal = " goal " } }"

static void finish(CirTestGame *game)
{
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}

static const char *status_of(CirTestGame *game, const char *name)
{
    return cir_agent_status(game->context, cir_test_entity(game, name));
}

static void put(CirTestGame *game, const char *name, CirVec3 position)
{
    cir_entity_set_position(game->context, cir_test_entity(game, name), position);
}

CIR_TEST(a_link_takes_a_character_through_a_thick_wall)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        YARD("{ position = [0 3 0] scale = [4 6 24] collider = {} }"
             "{ position = [-3 0 0] nav_link = { to = [6 0 0] } }" GUARD("[-5 0 0]", "[5 0 0]")));

    // 10 m at 3.5 m/s, and 0.35 s to start and stop.
    for (int tick = 0; tick < 200; tick++) {
        cir_test_game_step(game, 1);
        assert_near(cir_test_position(game, "guard").y, 0, 0.06);
    }
    assert_string_equal(status_of(game, "guard"), "arrived");
    assert_near(cir_test_position(game, "guard").x, 5, 0.1);
    finish(game);
}

CIR_TEST(a_teleport_leaves_an_agents_character_at_rest)
{
    CirTestGame *game = CIR_TEST_LEVEL(YARD(GUARD("[-5 0 0]", "[5 0 0]")));
    const CirEntity guard = cir_test_entity(game, "guard");
    cir_test_game_step(game, 60);

    cir_agent_stop(game->context, guard);
    cir_agent_teleport(game->context, guard, AT(0, 0, 5));
    cir_test_game_step(game, 30);
    assert_near(cir_test_position(game, "guard").x, 0, 0.001);
    finish(game);
}

CIR_TEST(an_agent_with_a_dynamic_body_is_an_error)
{
    CirTestGame *game =
        CIR_TEST_LEVEL(YARD("{ name = \"dog\" agent = {} collider = {} body = {} }"));
    cir_test_game_step(game, 1);
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_contains(game->diagnostics->kept[0].message, "dynamic");
    cir_test_game_destroy(game);
}

CIR_TEST(characters_that_agents_steer_pass_each_other_in_a_doorway)
{
    CirTestGame *game =
        CIR_TEST_LEVEL(YARD("{ position = [0 1.5 6.5] scale = [0.4 3 11] collider = {} }"
                            "{ position = [0 1.5 -6.5] scale = [0.4 3 11] collider = {} }"
                            "{ name = \"a\" position = [-4 0 1] character = {} agent = { order = "
                            "\"go\" goal = [5 0 2] } }"
                            "{ name = \"b\" position = [-4 0 -1] character = {} agent = { order = "
                            "\"go\" goal = [5 0 -2] } }"
                            "{ name = \"c\" position = [4 0 1] character = {} agent = { order = "
                            "\"go\" goal = [-5 0 2] } }"
                            "{ name = \"d\" position = [4 0 -1] character = {} agent = { order = "
                            "\"go\" goal = [-5 0 -2] } }"));

    cir_test_game_step(game, 50);
    cir_test_assert_rewinds(game, 30);
    cir_test_game_step(game, 520);
    for (const char *letter = "abcd"; *letter != '\0'; letter++) {
        assert_string_equal(status_of(game, (char[]){*letter, '\0'}), "arrived");
    }
    finish(game);
}

CIR_TEST(an_agents_character_keeps_its_worlds_time)
{
    CirTestGame *game = CIR_TEST_LEVEL(YARD(GUARD("[-5 0 0]", "[5 0 0]")));
    CirContext *context = game->context;

    // 3.2 seconds, at five times the pace.
    cir_world_set_time_scale(context, cir_world_main(context), 5);
    cir_test_game_step(game, 42);
    assert_string_equal(status_of(game, "guard"), "arrived");
    cir_test_game_step(game, 10);
    assert_near(cir_test_position(game, "guard").x, 5, 0.1);
    finish(game);
}

CIR_TEST(a_character_turns_once_with_a_parent_that_it_stands_on)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ name = \"disc\" collider = { size = [6 1 6] offset = [0 -0.5 0] }"
        "  children = [{ name = \"middle\" character = {} }"
        "              { name = \"rim\" position = [2 0 0] character = {} }] }]");
    cir_test_game_step(game, 2);

    for (int tick = 1; tick <= 60; tick++) {
        const CirQuat turn = glms_quatv((float)tick / 60 * GLM_PI_2f, AT(0, 1, 0));
        cir_entity_set_rotation(game->context, cir_test_entity(game, "disc"), turn);
        cir_test_game_step(game, 1);
    }

    // A quarter turn to the left takes +X to -Z, and -Z to -X.
    assert_near(cir_test_position(game, "rim").z, -2, 0.002);
    assert_near(cir_entity_forward(game->context, cir_test_entity(game, "rim")).x, -1, 1e-4);
    assert_near(cir_entity_forward(game->context, cir_test_entity(game, "middle")).x, -1, 1e-4);
    finish(game);
}

CIR_TEST(a_character_under_a_parent_that_creeps_is_carried_once)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ name = \"barge\" collider = { size = [6 1 6] offset = [0 -0.5 0] }"
        "  children = [{ name = \"hero\" character = {} }] }]");
    cir_test_game_step(game, 2);

    for (int tick = 1; tick <= 200; tick++) {
        put(game, "barge", AT((float)tick * 0.0005f, 0, 0));
        cir_test_game_step(game, 1);
    }
    assert_near(cir_test_position(game, "hero").x, 0.1, 0.001);
    finish(game);
}

CIR_TEST(a_character_under_a_moving_parent_rides_its_lift_and_jumps_on_the_spot)
{
    CirTestGame *game =
        CIR_TEST_LEVEL("entities = [{ name = \"ship\" rotation = [0 30 0]"
                       "  body = { type = \"kinematic\" velocity = [5 0 0] } children = ["
                       "  { name = \"lift\" position = [0 -0.5 0] collider = { size = [2 1 2] } }"
                       "  { name = \"hero\" character = {} }] }]");
    CirContext *context = game->context;
    const CirEntity hero = cir_test_entity(game, "hero");
    cir_test_game_step(game, 30);

    cir_character_jump(context, hero);
    cir_test_game_step(game, 90);
    assert_near(glms_vec3_norm(cir_entity_local_position(context, hero)), 0, 0.01);

    for (int tick = 1; tick <= 60; tick++) {
        const CirVec3 place = {{(float)tick * 0.05f, -0.5f, 0}};
        cir_entity_set_local_position(context, cir_test_entity(game, "lift"), place);
        cir_test_game_step(game, 1);
    }
    assert_near(glms_vec3_distance(cir_entity_local_position(context, hero), AT(3, 0, 0)), 0, 0.01);
    finish(game);
}

// A corner of a cube of 4: its slanted face is x + y + z = 4.
#define PEAK "v 0 0 0\nv 4 0 0\nv 0 4 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"

static const CirCharacter *hero_at(CirTestGame *game, CirVec3 feet)
{
    put(game, "hero", feet);
    cir_test_game_step(game, 1);
    return cir_component_get(game->context, &cir_character_component,
                             cir_test_entity(game, "hero"));
}

CIR_TEST(water_may_be_a_hull_or_a_sphere)
{
    CirTestGame *game =
        CIR_TEST_LEVEL("entities = [{ name = \"hero\" character = { height = 2 } }"
                       "{ water = { shape = \"convex\" model = \"peak.obj\" } }"
                       "{ water = { shape = \"sphere\" size = 10 offset = [20 0 0] } }]",
                       "peak.obj", PEAK);

    assert_near(hero_at(game, AT(0.5f, 0, 0.5f))->immersion, 1, 1e-5);
    assert_near(hero_at(game, AT(1.5f, 0, 1.5f))->immersion, 0.5, 1e-5);
    assert_near(hero_at(game, AT(3, 0, 3))->immersion, 0, 1e-5);
    assert_near(hero_at(game, AT(23, 3.5f, 0))->immersion, 0.25, 1e-5);
    finish(game);

    const CirError error =
        CIR_TEST_LEVEL_ERROR("entities = [\n{ water = { shape = \"convex\" } }]");
    assert_int_equal(error.place.line, 2);
}

CIR_TEST(a_ladder_may_be_a_hull)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [{ name = \"hero\" character = {} }"
                                       "{ ladder = { shape = \"convex\" model = \"peak.obj\" } }]",
                                       "peak.obj", PEAK);

    // At a height of 2 it ends at x + z = 2, which these are 0.42 and 0.28 from.
    assert_int_equal(hero_at(game, AT(1.3f, 2, 1.3f))->mode, CIR_CHARACTER_AIR);
    assert_int_equal(hero_at(game, AT(1.2f, 2, 1.2f))->mode, CIR_CHARACTER_CLIMB);
    finish(game);
}

static void slide_platform(CirTestGame *game, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        put(game, "platform", glms_vec3_add(cir_test_position(game, "platform"), AT(0.1f, 0, 0)));
        cir_test_game_step(game, 1);
    }
}

CIR_TEST(a_character_keeps_the_velocity_of_a_platform_with_no_body)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ name = \"platform\" position = [0 -0.5 0] scale = [4 1 4] collider = {} }"
        "            { name = \"hero\" character = {} }]");
    const CirEntity hero = cir_test_entity(game, "hero");
    cir_test_game_step(game, 2);
    slide_platform(game, 30);

    cir_character_jump(game->context, hero);
    slide_platform(game, 90);
    assert_true(cir_character_is_on_ground(game->context, hero));
    assert_near(cir_test_position(game, "hero").x, cir_test_position(game, "platform").x, 0.11);

    // A teleport is no velocity.
    cir_test_game_step(game, 2);
    put(game, "platform", AT(100, -0.5f, 0));
    cir_character_jump(game->context, hero);
    cir_test_game_step(game, 30);
    assert_near(cir_test_position(game, "hero").x, 100, 0.11);
    finish(game);
}

static bool is_hidden(CirTestGame *game, CirEntity entity)
{
    return ((const CirMesh *)cir_component_get(game->context, &cir_mesh_component, entity))->hidden;
}

CIR_TEST(a_prop_below_another_is_no_part_of_its_stand_in)
{
    const char *level = "entities = [{ name = \"player\" player = {} }"
                        "{ name = \"tree\" prop = \"near.prop\" children = ["
                        "  { name = \"nest\" prop = \"far.prop\" mesh = \"core/models/cube\" }] }]";
    CirTestGame *game = CIR_TEST_LEVEL(level, "near.prop", "unit = \"thing.unit\" range = 10",
                                       "far.prop", "unit = \"thing.unit\" range = 100",
                                       "thing.unit", "mesh = \"core/models/cube\"");
    const CirEntity nest = cir_test_entity(game, "nest");

    cir_test_game_step(game, 2);
    assert_true(is_hidden(game, nest));
    assert_false(is_hidden(game, cir_prop_instance(game->context, nest)));

    put(game, "player", AT(50, 0, 0));
    cir_test_game_step(game, 1);
    assert_true(is_hidden(game, nest));
    finish(game);
}

CIR_TEST(a_prop_whose_unit_is_that_prop_stops_at_its_pools_size)
{
    CirTestGame *game =
        CIR_TEST_LEVEL("entities = [{ player = {} } { prop = \"loop.prop\" }]", "loop.prop",
                       "unit = \"loop.unit\" live = 5", "loop.unit", "prop = \"loop.prop\"");
    cir_test_game_step(game, 20);
    assert_int_equal(cir_component_array(game->context, &cir_prop_component).count, 6);
    finish(game);
}

#define WHEEL(x, z) "{ position = [" #x " -0.25 " #z "] wheel = {} }"

#define PEDESTRIAN "{ name = \"hero\" character = { mass = 100 push_force = 0 } }"

CIR_TEST(a_heavy_body_shoves_a_character_and_loses_what_that_mass_takes)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [" FLOOR PEDESTRIAN "{ name = \"ram\" position = [-2 1 0] collider = {}"
        "  body = { mass = 900 velocity = [10 0 0] gravity_scale = 0 damping = 0 } }"
        "{ position = [9.5 1 0] scale = [1 2 4] collider = {} }]");
    const CirEntity ram = cir_test_entity(game, "ram");

    cir_test_assert_rewinds(game, 30);
    assert_near(cir_body_velocity(game->context, ram).x, 9, 0.02);
    assert_near(cir_test_position(game, "hero").x - cir_test_position(game, "ram").x, 0.85, 0.03);
    assert_true(cir_character_is_on_ground(game->context, cir_test_entity(game, "hero")));

    // It is not pushed through the wall.
    cir_test_game_step(game, 90);
    assert_near(cir_test_position(game, "hero").x, 8.65, 0.02);
    finish(game);
}

CIR_TEST(a_car_moves_off_with_a_character_against_its_nose)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [" FLOOR "{ name = \"hero\" character = {} script = { class = \"hero.lua\" } }"
        "{ name = \"car\" position = [0 0.6 2.35] collider = { size = [1.7 0.6 4] }"
        "  body = { mass = 1200 } vehicle = {} children = [" WHEEL(-1, -1) WHEEL(1, -1) WHEEL(-1, 1)
            WHEEL(1, 1) "] }]",
        "main.lua", "return {}", "hero.lua",
        "local Hero = cir.class('Hero')\n"
        "function Hero:on_shove(body) body:set('vehicle.throttle', 0) end\n"
        "return Hero");
    const CirEntity hero = cir_test_entity(game, "hero");
    const CirEntity car = cir_test_entity(game, "car");
    cir_test_game_step(game, 30);
    assert_near(cir_entity_position(game->context, hero).z, 0, 0.002);

    // 7,200 N less 500, on 1,280 kg.
    cir_vehicle_drive(game->context, car, 1, 0, 0, false);
    cir_test_game_step(game, 60);
    assert_near(cir_vehicle_speed(game->context, car), 5.2, 0.4);

    // Only a blow raises the event.
    assert_near(cir_entity_get(game->context, car, "vehicle.throttle").as.number, 1, 0);
    cir_entity_set_position(game->context, hero, AT(0, 0, -7));
    cir_entity_set(game->context, hero, "character.velocity", (CirAny){&cir_type_vec3});
    cir_test_game_step(game, 60);
    assert_near(cir_entity_get(game->context, car, "vehicle.throttle").as.number, 0, 0);
    finish(game);
}

CIR_TEST(a_prop_with_no_kind_and_an_order_with_no_mesh_are_errors)
{
    const CirError error = CIR_TEST_LEVEL_ERROR("entities = [\n{ prop = { unit = \"a.unit\" } }]");
    assert_int_equal(error.place.line, 2);
    assert_contains(error.message, "kind");

    CirTestGame *game = CIR_TEST_LEVEL("entities = [{ name = \"dog\" agent = {} }]");
    cir_test_game_step(game, 2);
    cir_test_assert_quiet(game);

    cir_agent_go_to(game->context, cir_test_entity(game, "dog"), AT(1, 0, 0));
    cir_test_game_step(game, 2);
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_contains(game->diagnostics->kept[0].message, "nav_mesh");
    cir_test_game_destroy(game);
}

// clang-format off
static CirTestGame *open_fair(void)
{
    return CIR_TEST_LEVEL(
        YARD("{ name = \"player\" position = [0 0 11] player = {} }"
             "{ name = \"zone\" position = [0 1 0] trigger = { size = [24 2 2] } }"
             "{ name = \"guard\" position = [-6 0 6] rotation = [0 70 0] prop = \"guard.prop\" }"
             "{ name = \"car\" position = [6 0.6 8] prop = \"car.prop\" }"),
        "guard.prop", "unit = \"guard.unit\" range = 50",
        "guard.unit", "character = {} agent = { order = \"go\" goal = [-6 0 0] }",
        "car.prop", "unit = \"car.unit\" range = 50",
        "car.unit", "collider = { size = [1.7 0.6 4] } body = { mass = 1200 }"
                    "vehicle = { throttle = 1 top_speed = 3 } children = ["
                    WHEEL(-1, -1) WHEEL(1, -1) WHEEL(-1, 1) WHEEL(1, 1) "]");
}
// clang-format on

CIR_TEST(props_that_walk_and_drive_set_off_triggers_and_go_on_from_where_they_slept)
{
    CirTestGame *game = open_fair();
    CirContext *context = game->context;
    const CirEntity zone = cir_test_entity(game, "zone");
    cir_test_game_step(game, 160);
    assert_int_equal(cir_trigger_actors(context, zone).count, 2);

    put(game, "player", AT(0, 0, 100));
    cir_test_assert_rewinds(game, 3);
    assert_int_equal(cir_trigger_actors(context, zone).count, 0);
    assert_true(glms_vec3_distance(cir_test_position(game, "guard"), AT(-6, 0, 0)) < 0.1f);
    assert_near(cir_test_position(game, "car").y, 0.6, 0.02);

    // A game that has never run goes on just as this one does.
    CirTestGame *other = open_fair();
    put(game, "player", AT(0, 0, 11));
    cir_test_carry_state(game, other);
    cir_test_game_step(game, 10);
    cir_test_game_step(other, 10);
    assert_int_equal(cir_trigger_actors(context, zone).count, 2);
    assert_int_equal(cir_test_game_hash(other), cir_test_game_hash(game));
    finish(other);
    finish(game);
}

// clang-format off
#define REPLACER(event)                                                                            \
    "local Replacer = cir.class('Replacer')\n"                                                     \
    "function Replacer:on_" event "() cir.level.replace('next.level', true) end\n"                 \
    "return Replacer"
#define SCRIPT "script = { class = \"replacer.lua\" }"

static void replace_level_from(const char *script)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        YARD("{ name = \"player\" position = [0 0.2 5] player = {} character = {} " SCRIPT " }"
             "{ position = [0 1 0] trigger = {} " SCRIPT " }"
             "{ position = [0 0 2] character = {} agent = { order = \"go\" } " SCRIPT " }"
             "{ position = [1 0 2] agent = { order = \"go\" goal = [1 0 0] } " SCRIPT " }"
             "{ position = [5 0 5] prop = \"tree.prop\" }"),
        "main.lua", "return {}", "replacer.lua", script,
        "tree.prop", "unit = \"tree.unit\" range = 8", "tree.unit", SCRIPT,
        "next.level", YARD(GUARD("[-1 0 0]", "[1 0 0]") "{ trigger = {} }"));

    cir_test_game_step(game, 60);
    if (!cir_level_is_loaded(game->context, "next.level")) {
        put(game, "player", AT(-10, 0, -10));
    }
    cir_test_game_step(game, 70);
    assert_string_equal(status_of(game, "guard"), "arrived");
    finish(game);
}
// clang-format on

CIR_TEST(any_event_may_replace_the_level)
{
    replace_level_from(REPLACER("land"));
    replace_level_from(REPLACER("enter"));
    replace_level_from(REPLACER("arrive"));
    replace_level_from(REPLACER("dormant"));
}

int together_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_takes_a_character_through_a_thick_wall),
        cmocka_unit_test(a_teleport_leaves_an_agents_character_at_rest),
        cmocka_unit_test(an_agent_with_a_dynamic_body_is_an_error),
        cmocka_unit_test(characters_that_agents_steer_pass_each_other_in_a_doorway),
        cmocka_unit_test(an_agents_character_keeps_its_worlds_time),
        cmocka_unit_test(a_character_turns_once_with_a_parent_that_it_stands_on),
        cmocka_unit_test(a_character_under_a_parent_that_creeps_is_carried_once),
        cmocka_unit_test(a_character_under_a_moving_parent_rides_its_lift_and_jumps_on_the_spot),
        cmocka_unit_test(water_may_be_a_hull_or_a_sphere),
        cmocka_unit_test(a_ladder_may_be_a_hull),
        cmocka_unit_test(a_character_keeps_the_velocity_of_a_platform_with_no_body),
        cmocka_unit_test(a_prop_below_another_is_no_part_of_its_stand_in),
        cmocka_unit_test(a_prop_whose_unit_is_that_prop_stops_at_its_pools_size),
        cmocka_unit_test(a_heavy_body_shoves_a_character_and_loses_what_that_mass_takes),
        cmocka_unit_test(a_car_moves_off_with_a_character_against_its_nose),
        cmocka_unit_test(a_prop_with_no_kind_and_an_order_with_no_mesh_are_errors),
        cmocka_unit_test(
            props_that_walk_and_drive_set_off_triggers_and_go_on_from_where_they_slept),
        cmocka_unit_test(any_event_may_replace_the_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
