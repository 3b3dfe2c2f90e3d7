// Bodies against mechanics worked out by hand.
#include "cirrate/physics.h"
#include "support/level.h"

#include <math.h>
#include <stdio.h>

#define FLOOR "{ name = \"floor\" position = [0 -0.5 0] scale = [100 1 100] collider = {} }\n"

static CirVec3 velocity_of(CirTestGame *game, const char *name)
{
    return cir_body_velocity(game->context, cir_test_entity(game, name));
}

static CirVec3 spin_of(CirTestGame *game, const char *name)
{
    return cir_body_angular_velocity(game->context, cir_test_entity(game, name));
}

// Each step takes the new velocity, so n steps fall g h^2 n (n + 1) / 2.
CIR_TEST(free_fall_follows_gravity_whatever_the_mass)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ name = \"stone\" collider = {} body = { mass = 50 } }\n"
        "{ name = \"dot\" position = [5 0 0] body = { mass = 0.01 velocity = [2 0 0] } }\n"
        "{ name = \"balloon\" position = [-5 0 0] body = { gravity_scale = -0.5 } }]");
    cir_test_game_step(game, 60);

    const double drop = 9.81 * 60 * 61 / 2 / 3600;
    assert_near(cir_test_position(game, "stone").y, -drop, 1e-3);
    assert_near(velocity_of(game, "stone").y, -9.81, 1e-3);
    assert_vec3_near(cir_test_position(game, "dot"), 7, (float)-drop, 0);
    assert_near(cir_test_position(game, "balloon").y, drop / 2, 1e-3);
    cir_test_game_destroy(game);
}

CIR_TEST(every_simple_shape_comes_to_rest_on_the_floor_and_sleeps)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [" FLOOR
        "{ name = \"box\" position = [0 2 0] scale = [1 0.4 2] collider = {} body = {} }\n"
        "{ name = \"ball\" position = [4 2 0] collider = { shape = \"sphere\" size = 3 } body = {} "
        "}"
        "{ name = \"pill\" position = [8 2 0] rotation = [0 0 90] body = {}\n"
        "  collider = { shape = \"capsule\" size = [0.5 2 0.5] } }\n"
        "{ name = \"drum\" position = [12 2 0] body = {}\n"
        "  collider = { shape = \"cylinder\" size = [1 0.8 1] offset = [0 1 0] } }]");
    cir_test_game_step(game, 240);

    const char *const names[] = {"box", "ball", "pill", "drum"};
    const float heights[] = {0.2f, 1.5f, 0.25f, -0.6f};
    for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
        assert_near(cir_test_position(game, names[i]).y, heights[i], 0.005);
        assert_true(cir_body_is_asleep(game->context, cir_test_entity(game, names[i])));
    }
    cir_test_game_destroy(game);
}

// Gives the speed after two seconds on a slope.
static float slide(float degrees, const char *shape, float friction, float *distance)
{
    char level[512];
    char material[32];
    snprintf(material, sizeof material, "friction = %g", friction);
    snprintf(level, sizeof level,
             "entities = [{ rotation = [0 0 %g] children = [\n"
             "{ position = [0 -0.5 0] scale = [100 1 100]\n"
             "  collider = { material = \"a.physics_material\" } }\n"
             "{ name = \"it\" position = [0 0.5 0] body = { angular_damping = 0 }\n"
             "  collider = { shape = \"%s\" material = \"a.physics_material\" } }] }]",
             degrees, shape);

    CirTestGame *game = CIR_TEST_LEVEL(level, "a.physics_material", material);
    cir_test_game_step(game, 120);
    const CirVec3 velocity = velocity_of(game, "it");
    *distance = -cir_entity_local_position(game->context, cir_test_entity(game, "it")).x;
    cir_test_game_destroy(game);
    return sqrtf(velocity.x * velocity.x + velocity.y * velocity.y);
}

// It holds while tan(angle) < friction, and otherwise gains g (sin - friction cos).
CIR_TEST(friction_holds_a_box_on_a_slope_up_to_its_angle)
{
    float distance = 0;
    assert_near(slide(24, "box", 0.5f, &distance), 0, 0.005);
    assert_near(distance, 0, 0.02);
    assert_near(slide(30, "box", 0.5f, &distance), 2 * 9.81 * (0.5 - 0.5 * 0.866025), 0.05);
    assert_near(slide(30, "box", 0.2f, &distance), 2 * 9.81 * (0.5 - 0.2 * 0.866025), 0.05);
    assert_near(slide(30, "box", 0, &distance), 2 * 9.81 * 0.5, 0.05);
}

// A solid ball that rolls gains 5/7 of g sin.
CIR_TEST(a_ball_rolls_down_a_slope)
{
    float distance = 0;
    assert_near(slide(30, "sphere", 1, &distance), 2 * 9.81 * 0.5 * 5 / 7, 0.1);
}

// It rises to the square of the bounce times the height that it fell.
CIR_TEST(a_ball_bounces_to_the_height_of_its_material)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [" FLOOR "{ name = \"ball\" position = [0 5.5 0] body = {}\n"
        "  collider = { shape = \"sphere\" material = \"rubber.physics_material\" } }]",
        "rubber.physics_material", "bounce = 0.8");
    cir_test_game_step(game, 70);

    float highest = 0;
    for (uint32_t tick = 0; tick < 80; tick++) {
        cir_test_game_step(game, 1);
        highest = fmaxf(highest, cir_test_position(game, "ball").y - 0.5f);
    }
    assert_near(highest, 0.64 * 5, 0.15);
    cir_test_game_destroy(game);
}

// Elastic, with masses 1 and 3: the first goes back at half its speed, and the second on at half.
CIR_TEST(a_collision_keeps_momentum)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ name = \"a\" body = { velocity = [4 0 0] gravity_scale = 0 }\n"
        "  collider = { shape = \"sphere\" material = \"steel.physics_material\" } }\n"
        "{ name = \"b\" position = [3.03 0 0] body = { mass = 3 gravity_scale = 0 }\n"
        "  collider = \"sphere\" }]",
        "steel.physics_material", "bounce = 1");
    cir_test_game_step(game, 60);
    assert_near(velocity_of(game, "a").x, -2, 0.02);
    assert_near(velocity_of(game, "b").x, 2, 0.02);
    cir_test_game_destroy(game);
}

// At 900 m/s it covers 15 metres in a tick, and the wall is a centimetre thick.
static CirTestGame *shoot(const char *shape, const char *continuous, const char *wall_body)
{
    char level[512];
    snprintf(level, sizeof level,
             "entities = [{ name = \"wall\" position = [20 0 0] scale = [0.01 4 4] collider = {}\n"
             "  %s }\n"
             "{ name = \"bullet\" collider = { shape = \"%s\" size = [0.01 0.02 0.01] } body = {\n"
             "  mass = 0.01 velocity = [900 0 0] gravity_scale = 0 continuous = %s } }]",
             wall_body, shape, continuous);
    CirTestGame *game = CIR_TEST_LEVEL(level);
    cir_test_game_step(game, 10);
    return game;
}

CIR_TEST(a_bullet_stops_at_a_thin_wall)
{
    const char *const shapes[] = {"sphere", "box", "capsule", "cylinder"};
    for (uint32_t i = 0; i < CIR_COUNT(shapes); i++) {
        CirTestGame *game = shoot(shapes[i], "true", "");
        assert_true(cir_test_position(game, "bullet").x < 19.995f);
        assert_true(velocity_of(game, "bullet").x < 1);
        cir_test_game_destroy(game);
    }

    CirTestGame *game = shoot("sphere", "false", "");
    assert_near(cir_test_position(game, "bullet").x, 150, 0.01);
    cir_test_game_destroy(game);
}

// The two go on together at 0.01 * 900 / (0.01 + 29.99).
CIR_TEST(a_bullet_gives_its_momentum_to_what_it_hits)
{
    CirTestGame *game = shoot("sphere", "true", "body = { mass = 29.99 gravity_scale = 0 }");
    assert_near(velocity_of(game, "wall").x, 0.3, 0.01);
    assert_true(cir_test_position(game, "bullet").x < cir_test_position(game, "wall").x);
    cir_test_game_destroy(game);
}

CIR_TEST(a_fast_box_slides_over_the_joins_of_a_floor)
{
    CirTestGame *game =
        CIR_TEST_LEVEL("entities = [{ position = [0 -0.5 0] scale = [21 1 10] collider = {} }\n"
                       "{ position = [60.5 -0.5 0] scale = [100 1 10] collider = {} }\n"
                       "{ name = \"puck\" position = [0 0.5 0] body = { velocity = [60 0 0] }\n"
                       "  collider = { material = \"ice.physics_material\" } }]",
                       "ice.physics_material", "friction = 0");
    cir_test_game_step(game, 60);
    assert_near(cir_test_position(game, "puck").x, 60, 0.1);
    cir_test_game_destroy(game);
}

#define PLANK "name = \"plank\" collider = { size = [2 1 1] } "

// Its inertia about Z is 6 * (4 + 1) / 12 = 2.5, and about X is 6 * (1 + 1) / 12 = 1.
CIR_TEST(forces_and_impulses_follow_mass_and_inertia)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ " PLANK "body = { mass = 6 gravity_scale = 0 angular_damping = 0 } }]");
    CirContext *context = game->context;
    const CirEntity plank = cir_test_entity(game, "plank");
    const CirVec3 end = {{1, 0, 0}};
    const CirVec3 zero = {{0, 0, 0}};
    assert_near(cir_body_response_at(context, plank, end, (CirVec3){{0, 1, 0}}), 1 / 6.0 + 0.4,
                1e-5);

    cir_body_add_impulse_at(context, plank, (CirVec3){{0, 3, 0}}, end);
    assert_vec3_near(velocity_of(game, "plank"), 0, 0.5f, 0);
    assert_vec3_near(spin_of(game, "plank"), 0, 0, 1.2f);
    assert_vec3_near(cir_body_velocity_at(context, plank, end), 0, 1.7f, 0);
    cir_body_add_impulse(context, plank, (CirVec3){{0, -3, 0}});
    cir_body_add_angular_impulse(context, plank, (CirVec3){{0, 0, -3}});
    assert_vec3_near(cir_body_velocity_at(context, plank, end), 0, 0, 0);

    // A force lasts for one tick.
    cir_body_add_force(context, plank, (CirVec3){{360, 0, 0}});
    cir_body_add_torque(context, plank, (CirVec3){{30, 0, 0}});
    cir_test_game_step(game, 5);
    assert_vec3_near(velocity_of(game, "plank"), 1, 0, 0);
    assert_vec3_near(spin_of(game, "plank"), 0.5f, 0, 0);

    cir_body_set_velocity(context, plank, zero);
    cir_body_set_angular_velocity(context, plank, zero);
    cir_body_teleport(context, plank, zero);
    cir_body_add_force_at(context, plank, (CirVec3){{0, 180, 0}}, end);
    cir_test_game_step(game, 1);
    assert_vec3_near(velocity_of(game, "plank"), 0, 0.5f, 0);
    assert_vec3_near(spin_of(game, "plank"), 0, 0, 1.2f);
    cir_test_game_destroy(game);
}

CIR_TEST(locked_axes_neither_move_nor_turn)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [{ " PLANK "body = { velocity = [1 1 1]\n"
                                       "lock_position = \"yz\" lock_rotation = \"xz\" } }]");
    const CirEntity plank = cir_test_entity(game, "plank");
    cir_body_add_angular_impulse(game->context, plank, (CirVec3){{1, 1, 1}});
    cir_body_add_torque(game->context, plank, (CirVec3){{9, 0, 9}});
    cir_test_game_step(game, 60);

    assert_vec3_near(cir_test_position(game, "plank"), 1, 0, 0);
    assert_vec3_near(cir_entity_up(game->context, plank), 0, 1, 0);
    assert_near(spin_of(game, "plank").y, 12.0 / 5 * exp(-0.05), 1e-3);
    cir_test_game_destroy(game);
}

CIR_TEST(damping_is_a_rate_of_decay)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [{ name = \"it\" body = { gravity_scale = 0\n"
                                       "velocity = [10 0 0] damping = 2 } }]");
    cir_test_game_step(game, 60);
    assert_near(velocity_of(game, "it").x, 10 * exp(-2), 1e-3);
    cir_test_game_destroy(game);
}

// Cubes of volume 1 at x = 0 and 8 at x = 4.5 balance at x = 4. With a mass of 9, the inertia about
// Y is (1/6 + 16) + 8 (4/6 + 1/4) = 23.5.
CIR_TEST(a_compound_has_the_mass_of_its_parts)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ name = \"it\" collider = {}\n"
        "  body = { mass = 9 gravity_scale = 0 angular_damping = 0 }\n"
        "  children = [{ name = \"head\" position = [4.5 0 0] scale = 2 collider = {} }] }]");
    CirContext *context = game->context;
    const CirEntity it = cir_test_entity(game, "it");
    assert_true(cir_entity_equals(cir_body_of(context, cir_test_entity(game, "head")), it));
    assert_vec3_near(cir_body_center_of_mass(context, it), 4, 0, 0);

    // Half a turn in a second, about the centre of mass.
    cir_body_add_angular_impulse(context, it, (CirVec3){{0, 23.5f * 3.14159265f, 0}});
    cir_test_game_step(game, 60);
    assert_near(cir_test_position(game, "it").x, 8, 1e-3);
    assert_near(cir_test_position(game, "head").x, 3.5, 1e-3);

    cir_entity_destroy(context, cir_test_entity(game, "head"));
    assert_near(cir_body_center_of_mass(context, it).x, 8, 1e-3);
    cir_entity_set(context, it, "body.mass_offset", (CirAny){&cir_type_vec3, {.vec3 = {{0, -1}}}});
    assert_near(cir_body_center_of_mass(context, it).y, -1, 1e-3);
    cir_test_game_destroy(game);
}

CIR_TEST(a_stack_of_ten_stands_and_sleeps)
{
    char level[2048] = "entities = [" FLOOR;
    size_t length = sizeof "entities = [" FLOOR - 1;
    for (uint32_t i = 0; i < 10; i++) {
        length += (size_t)snprintf(level + length, sizeof level - length,
                                   "{ name = \"%u\" position = [0 %u.5 0] collider = {} body = {} }"
                                   "%s\n",
                                   i, i, i == 9 ? "]" : "");
    }

    CirTestGame *game = CIR_TEST_LEVEL(level);
    cir_test_game_step(game, 400);
    const CirVec3 top = cir_test_position(game, "9");
    assert_near(top.y, 9.5, 0.05);
    assert_near(top.x, 0, 0.1);
    assert_near(top.z, 0, 0.1);
    assert_true(cir_body_is_asleep(game->context, cir_test_entity(game, "9")));
    cir_test_game_destroy(game);
}

// A ramp with a car on it: nearly all of the load goes through the friction of two edges.
CIR_TEST(a_loaded_plank_does_not_creep)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [" FLOOR "{ position = [0 0.5 0] collider = { size = [6 1 0.4] } }\n"
        "{ name = \"plank\" position = [0 1.1 0.5] collider = { size = [4 0.2 12] }\n"
        "  body = { mass = 300 } }]");
    const CirEntity plank = cir_test_entity(game, "plank");
    float settled = 0;
    for (uint32_t tick = 0; tick < 480; tick++) {
        settled = tick == 180 ? cir_test_position(game, "plank").z : settled;
        cir_body_add_force_at(game->context, plank, (CirVec3){{0, -11772, 0}},
                              (CirVec3){{0, 0.75f, 3}});
        cir_test_game_step(game, 1);
    }
    assert_near(cir_test_position(game, "plank").z, settled, 0.005);
    cir_test_game_destroy(game);
}

int mechanics_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_fall_follows_gravity_whatever_the_mass),
        cmocka_unit_test(every_simple_shape_comes_to_rest_on_the_floor_and_sleeps),
        cmocka_unit_test(friction_holds_a_box_on_a_slope_up_to_its_angle),
        cmocka_unit_test(a_ball_rolls_down_a_slope),
        cmocka_unit_test(a_ball_bounces_to_the_height_of_its_material),
        cmocka_unit_test(a_collision_keeps_momentum),
        cmocka_unit_test(a_bullet_stops_at_a_thin_wall),
        cmocka_unit_test(a_bullet_gives_its_momentum_to_what_it_hits),
        cmocka_unit_test(a_fast_box_slides_over_the_joins_of_a_floor),
        cmocka_unit_test(forces_and_impulses_follow_mass_and_inertia),
        cmocka_unit_test(locked_axes_neither_move_nor_turn),
        cmocka_unit_test(damping_is_a_rate_of_decay),
        cmocka_unit_test(a_compound_has_the_mass_of_its_parts),
        cmocka_unit_test(a_loaded_plank_does_not_creep),
        cmocka_unit_test(a_stack_of_ten_stands_and_sleeps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
