// Characters among platforms, bodies and each other; and as scripts, levels and saves see them.
#include "cirrate/physics.h"
#include "cirrate/physics_query.h"
#include "cirrate/worlds.h"
#include "course.h"

#include <cglm/struct.h>
#include <math.h>

#define PLATFORM(rest)                                                                             \
    "{ name = \"platform\" position = [0 0.75 0] scale = [6 0.5 6] collider = {} " rest " }"
#define CRATE(mass)                                                                                \
    "{ name = \"crate\" position = [2 0.5 0] collider = {} body = { mass = " mass " } }"

static CirVec3 place_on(const Course *course, const char *name)
{
    return glms_vec3_sub(course_feet(course), cir_test_position(course->game, name));
}

COURSE_TEST(character_rides_a_body_with_no_lag)
{
    course_start(course, HERO_AT("[1 1 0]") PLATFORM("body = { type = \"kinematic\" }"));
    const CirEntity platform = cir_test_entity(course->game, "platform");
    const CirVec3 velocities[] = {{{3, 0, 1}}, {{0, 25, 0}}, {{-2, -25, 0}}};

    for (uint32_t tick = 0; tick < 90; tick++) {
        cir_body_set_velocity(course->context, platform, velocities[tick / 30]);
        assert_int_equal(course_wait(course, 1).air_ticks, 0);
        assert_true(glms_vec3_distance(place_on(course, "platform"), VEC(1, 0.25f, 0)) < 0.002f);
    }
}

COURSE_TEST(character_rides_and_turns_with_what_a_script_moves)
{
    course_start(course, HERO_AT("[2 1 0]") PLATFORM(""));
    const CirEntity platform = cir_test_entity(course->game, "platform");

    for (int tick = 1; tick <= 60; tick++) {
        const float share = (float)tick / 60;
        cir_entity_set_position(course->context, platform, VEC(5 * share, 0.75f + 3 * share, 0));
        cir_entity_set_rotation(course->context, platform,
                                glms_quatv(share * GLM_PI_2f, VEC(0, 1, 0)));
        assert_int_equal(course_wait(course, 1).air_ticks, 0);
    }

    // A quarter turn to the left takes +X to -Z, and -Z to -X.
    assert_true(glms_vec3_distance(course_feet(course), VEC(5, 4, -2)) < 0.002f);
    assert_near(cir_entity_forward(course->context, course->hero).x, -1, 1e-4);
}

COURSE_TEST(character_jumping_on_a_platform_comes_down_where_it_was)
{
    course_start(course,
                 HERO_AT("[0 1 0]") PLATFORM("body = { type = \"kinematic\" velocity = [5 0 0] }"));
    course_wait(course, 30);
    const CirVec3 before = place_on(course, "platform");

    cir_character_jump(course->context, course->hero);
    assert_int_equal(course_wait(course, 90).air_ticks, 56);
    assert_true(glms_vec3_distance(place_on(course, "platform"), before) < 0.1f);
}

COURSE_TEST(character_is_wiped_off_a_platform_by_a_beam)
{
    course_add_floor(course);
    course_add_box(course, VEC(2, 2, -4), VEC(2.1f, 3, 4));
    course_start(course,
                 HERO_AT("[0 1 0]") PLATFORM("body = { type = \"kinematic\" velocity = [3 0 0] }"));

    course_wait(course, 180);
    assert_near(course_feet(course).y, 0, 0.001);
}

COURSE_TEST(character_is_shoved_by_a_wall_and_not_crushed_through_the_floor)
{
    course_add_floor(course);
    course_start(course, HERO("") "{ name = \"ram\" position = [-1.5 1 0] scale = [2 2 2] "
                                  "collider = {} body = { type = \"kinematic\" } }");
    const CirEntity ram = cir_test_entity(course->game, "ram");

    cir_body_set_velocity(course->context, ram, VEC(2, 0, 0));
    course_wait(course, 60);
    assert_near(course_feet(course).x, 1.5 + 0.35, 0.04);

    cir_body_teleport(course->context, ram, VEC(course_feet(course).x, 3.2f, 0));
    cir_body_set_velocity(course->context, ram, VEC(0, -2, 0));
    assert_near(course_wait(course, 60).lowest, 0, 0.002);
}

COURSE_TEST(character_falls_when_its_ground_goes_and_is_not_dragged_after_a_teleport)
{
    course_add_floor(course);
    course_start(course,
                 HERO_AT("[0 1 0]") PLATFORM("body = { type = \"kinematic\" velocity = [0 0 1] }"));
    course_wait(course, 10);

    course_place(course, VEC(8, 0, 0));
    assert_near(course_wait(course, 10).path_length, 0, 0.001);

    course_place(course, VEC(0, 1, 0));
    course_wait(course, 10);
    cir_entity_destroy(course->context, cir_test_entity(course->game, "platform"));
    assert_in_range(course_wait(course, 40).air_ticks, 25, 27); // A fall of 1 takes 27.1.
}

COURSE_TEST(character_pushes_a_crate_smoothly)
{
    course_add_floor(course);
    course_start(course, HERO("") CRATE("20"));
    course_walk(course, VEC(2, 0, 0), 90);

    for (int tick = 0; tick < 60; tick++) {
        assert_near(course_walk(course, VEC(2, 0, 0), 1).path_length * 60, 2, 0.25);
    }

    // The crate moves last, and so is a tick's way ahead.
    assert_near(place_on(course, "crate").x, -0.85 - 2.0 / 60, 0.01);
    assert_near(cir_test_position(course->game, "crate").y, 0.5, 0.02);
}

COURSE_TEST(character_cannot_push_a_crate_that_friction_holds)
{
    course_add_floor(course);
    course_start(course, HERO("") CRATE("1000"));

    course_walk(course, VEC(7, 0, 0), 120);
    assert_near(cir_test_position(course->game, "crate").x, 2, 0.01);
    assert_near(course_feet(course).x, 1.15, 0.01);
}

COURSE_TEST(character_pushes_no_harder_than_its_force)
{
    // Afloat in the air, 500 N gives 1000 kg half a metre a second in each second.
    course_add_floor(course);
    course_start(
        course,
        HERO_AT(
            "[1.15 0 0]") "{ name = \"crate\" position = [2 0.6 0] "
                          "collider = {} body = { mass = 1000 gravity_scale = 0 damping = 0 } }");

    course_walk(course, VEC(4, 0, 0), 60);
    const CirEntity crate = cir_test_entity(course->game, "crate");
    assert_near(cir_body_velocity(course->context, crate).x, 0.5, 0.02);
}

COURSE_TEST(character_kicks_a_light_box_and_steps_on_a_heavy_one)
{
    course_add_floor(course);
    course_start(course, HERO("") "{ name = \"box\" position = [2 0.15 0] scale = [1 0.3 1] "
                                  "collider = {} body = { mass = 2 } }");
    const CirEntity box = cir_test_entity(course->game, "box");

    assert_near(course_walk(course, VEC(2, 0, 0), 90).highest, 0, 0.001);
    assert_true(cir_test_position(course->game, "box").x > 3.5f);

    cir_entity_set(course->context, box, "body.mass", (CirAny){&cir_type_float, {.number = 50}});
    course_wait(course, 60);
    assert_near(course_walk(course, VEC(2, 0, 0), 90).highest, 0.3, 0.01);
}

COURSE_TEST(character_stands_on_a_light_crate)
{
    course_add_floor(course);
    course_start(course, HERO_AT("[2.2 1.2 0.1]") CRATE("1"));

    course_wait(course, 60);
    const Trip trip = course_wait(course, 120);
    assert_int_equal(trip.air_ticks, 0);
    assert_near(trip.lowest, 1, 0.02);
    assert_near(trip.path_length, 0, 0.03);
    assert_true(cir_body_is_asleep(course->context, cir_test_entity(course->game, "crate")));
}

COURSE_TEST(character_weighs_down_a_seesaw)
{
    course_add_floor(course);
    course_start(
        course,
        HERO_AT("[1.5 0.55 0]") "{ position = [0 0.5 0] scale = [4 0.1 1] "
                                "collider = {} body = { mass = 30 lock_position = \"xyz\" } }");

    course_wait(course, 90);
    assert_near(course_feet(course).y, 0.22, 0.04); // The plank's end is down, at 13 degrees.
}

COURSE_TEST(character_stops_bodies_and_rays)
{
    course_add_floor(course);
    course_start(
        course,
        HERO("") "{ name = \"ball\" position = [-3 1 0] scale = 0.4 collider = "
                 "{ shape = \"sphere\" } body = { velocity = [4 0 0] gravity_scale = 0 } }");

    CirHit hit;
    assert_true(cir_query_ray(course->context, VEC(3, 1.3f, 0), VEC(-1, 1.3f, 0), NULL, &hit));
    assert_true(cir_entity_equals(hit.entity, course->hero));
    assert_near(hit.position.x, 0.35, 0.001);

    course_wait(course, 90);
    assert_true(place_on(course, "ball").x > 0.54f);
    assert_near(course_feet(course).x, 0, 0.07);

    course_hero(course)->crouch = true;
    course_wait(course, 1);
    assert_false(cir_query_ray(course->context, VEC(3, 1.3f, 0), VEC(-1, 1.3f, 0), NULL, &hit));
}

COURSE_TEST(character_blocks_another_until_it_is_disabled_or_removed)
{
    course_add_floor(course);
    course_start(course, HERO("") "{ name = \"guard\" position = [2 0 0] scale = 3 character = {} }"
                                  "{ name = \"post\" position = [5 0 0] character = {} }");

    assert_near(course_walk(course, VEC(4, 0, 0), 40).highest, 0, 0.001);
    assert_near(course_feet(course).x, 1.3, 0.002);
    assert_near(cir_test_position(course->game, "guard").x, 2, 0.002);

    const CirAny yes = {&cir_type_bool, {.boolean = true}};
    cir_entity_set(course->context, cir_test_entity(course->game, "guard"), "character.disabled",
                   yes);
    course_walk(course, VEC(4, 0, 0), 60);
    assert_near(course_feet(course).x, 4.3, 0.002);

    cir_entity_remove(course->context, cir_test_entity(course->game, "post"), "character");
    course_walk(course, VEC(4, 0, 0), 30);
    assert_true(course_feet(course).x > 6);
}

COURSE_TEST(characters_placed_together_come_apart)
{
    course_add_floor(course);
    course_start(course, HERO("") "{ name = \"twin\" character = {} }");

    course_wait(course, 30);
    assert_near(glms_vec3_norm(place_on(course, "twin")), 0.7, 0.01);
    assert_near(course_feet(course).y, 0, 0.001);
}

COURSE_TEST(character_is_stopped_only_by_its_groups)
{
    course_add_floor(course);
    course_start(course, HERO("") "{ position = [2 1 0] collider = { groups = \"dynamics\" } }"
                                  "{ position = [4 1 0] collider = { groups = \"player\" } }");

    course_walk(course, VEC(4, 0, 0), 90);
    assert_near(course_feet(course).x, 3.15, 0.002);
}

COURSE_TEST(character_goes_by_its_own_worlds_clock_and_colliders)
{
    course_add_floor(course);
    course_start(course, HERO("") "{ water = { size = 50 } }");
    const CirWorldId world = cir_world_create(course->context);
    cir_entity_set_world(course->context, course->hero, world);
    course_place(course, VEC(0, 0, 0));

    cir_world_set_paused(course->context, world, true);
    assert_true(course_wait(course, 10).path_length == 0);

    cir_world_set_paused(course->context, world, false);
    cir_world_set_time_scale(course->context, world, 0.5f);
    cir_test_game_step(course->game, 120);
    assert_near(course_feet(course).y, -9.81 / 2, 0.001);
}

COURSE_TEST(character_is_moved_by_a_scripts_own_controller)
{
    course_add_floor(course);
    course_add_box(course, VEC(1, 0, -3), VEC(6, 0.3f, 3));
    course_add_box(course, VEC(3, 0, -3), VEC(4, 3, 3));
    course_load(course, "{ name = \"hero\" position = [0 1 0] character = { manual = true } }",
                "local game = {}\n"
                "function game.update(state, dt)\n"
                "    local fall = (state.velocity and state.velocity.y or 0) - 10 * dt\n"
                "    local hero = cir.entity.find('hero')\n"
                "    state.velocity = cir.character.move_and_slide(hero, { 2, fall, 1 })\n"
                "end\n"
                "return game");

    course_wait(course, 120);
    assert_true(glms_vec3_distance(course_feet(course), VEC(2.65f, 0.3f, 2)) < 0.02f);
    assert_true(glms_vec3_distance(course_hero(course)->velocity, VEC(0, 0, 1)) < 0.005f);
}

COURSE_TEST(character_follows_an_edit_and_keeps_its_place)
{
    course->game = CIR_TEST_LEVEL("entities = [{ name = \"hero\" character = {} } "
                                  "{ position = [0 -10 0] scale = 20 collider = {} }]");
    course->context = course->game->context;
    course->hero = cir_test_entity(course->game, "hero");
    course_wait(course, 2);
    course_walk(course, VEC(4, 0, 0), 30);

    cir_test_game_edit(course->game, CIR_TEST_LEVEL_PATH,
                       "entities = [{ name = \"hero\" character = { radius = 0.5 } } "
                       "{ position = [0 -10 0] scale = 20 collider = {} }]");
    assert_int_equal(course_walk(course, VEC(4, 0, 0), 30).air_ticks, 0);
    assert_near(course_feet(course).x, 4 * 57.5 / 60, 0.001);

    CirHit hit;
    assert_true(cir_query_ray(course->context, VEC(0, 1, 0), VEC(9, 1, 0), NULL, &hit));
    assert_near(hit.position.x, course_feet(course).x - 0.5, 0.001);
}

COURSE_TEST(character_rewinds_exactly_and_allocates_nothing)
{
    course_add_floor(course);
    course_start(course, HERO_AT("[1 2 0]") PLATFORM(
                             "body = { type = \"kinematic\" angular_velocity = [0 1 0] }"));
    course_walk(course, VEC(2, 0, 0), 10);
    cir_test_assert_rewinds(course->game, 40);

    course_walk(course, VEC(-1, 0, 0), 20);
    const uint64_t count = course->game->heap.allocation_count;
    course_walk(course, VEC(1, 0, 0), 20);
    assert_int_equal(course->game->heap.allocation_count, count);
}

CIR_TEST(character_with_a_bad_size_is_an_error_with_its_line)
{
    static const char *const cases[][2] = {
        {"entities = [\n{ character = { radius = 0 } }]", "radius"},
        {"entities = [\n{ character = { mass = -1 } }]", "mass"},
        {"entities = [\n{ character = { radius = 1 height = 1.5 } }]", "twice"},
        {"entities = [\n{ water = { size = [1 0 1] } }]", "size"},
        {"entities = [\n{ ladder = { size = -1 } }]", "size"},
    };
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        const CirError error = CIR_TEST_LEVEL_ERROR(cases[i][0]);
        assert_int_equal(error.place.line, 2);
        assert_contains(error.message, cases[i][1]);
    }
}

COURSE_TEST(character_calls_that_make_no_sense_fail)
{
    course_load(course, HERO("") "{ name = \"rock\" }", NULL);
    CirTestGame *game = course->game;

    cir_character_walk(course->context, cir_test_entity(game, "rock"), VEC(1, 0, 0));
    assert_contains(cir_test_game_take_error(game, CIR_ERROR_VALUE).message, "\"rock\"");

    cir_character_move_and_slide(course->context, course->hero, VEC(NAN, 0, 0));
    assert_contains(cir_test_game_take_error(game, CIR_ERROR_VALUE).message, "velocity");

    cir_entity_add(course->context, course->hero, "body");
    cir_character_move_and_slide(course->context, course->hero, VEC(1, 0, 0));
    assert_contains(cir_test_game_take_error(game, CIR_ERROR_VALUE).message, "dynamic");
    assert_true(course_feet(course).x == 0);
}

int character_world_tests(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOXES(character_rides_a_body_with_no_lag),
        ON_BOXES(character_rides_and_turns_with_what_a_script_moves),
        ON_BOXES(character_jumping_on_a_platform_comes_down_where_it_was),
        ON_BOTH(character_is_wiped_off_a_platform_by_a_beam),
        ON_BOTH(character_is_shoved_by_a_wall_and_not_crushed_through_the_floor),
        ON_BOXES(character_falls_when_its_ground_goes_and_is_not_dragged_after_a_teleport),
        ON_BOTH(character_pushes_a_crate_smoothly),
        ON_BOTH(character_cannot_push_a_crate_that_friction_holds),
        ON_BOXES(character_pushes_no_harder_than_its_force),
        ON_BOXES(character_kicks_a_light_box_and_steps_on_a_heavy_one),
        ON_BOTH(character_stands_on_a_light_crate),
        ON_BOXES(character_weighs_down_a_seesaw),
        ON_BOXES(character_stops_bodies_and_rays),
        ON_BOTH(character_blocks_another_until_it_is_disabled_or_removed),
        ON_BOXES(characters_placed_together_come_apart),
        ON_BOXES(character_is_stopped_only_by_its_groups),
        ON_BOXES(character_goes_by_its_own_worlds_clock_and_colliders),
        ON_BOTH(character_is_moved_by_a_scripts_own_controller),
        ON_BOXES(character_follows_an_edit_and_keeps_its_place),
        ON_BOTH(character_rewinds_exactly_and_allocates_nothing),
        cmocka_unit_test(character_with_a_bad_size_is_an_error_with_its_line),
        ON_BOXES(character_calls_that_make_no_sense_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
