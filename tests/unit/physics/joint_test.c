// Joints against mechanics worked out by hand. A unit cube of mass m has the inertia m / 6.
#include "joint_fixture.h"

#include <stdio.h>

typedef struct Swing {
    double period;
    double last_peak; // The furthest that it got in the last whole period.
} Swing;

// Times the crossings of `middle`, upwards, by one coordinate of the entity "a".
static Swing time_swing(CirTestGame *game, int axis, float middle, uint32_t ticks)
{
    double first = 0;
    double last = 0;
    double peak = 0;
    Swing swing = {0};
    uint32_t crossings = 0;

    double before = cir_test_position(game, "a").raw[axis] - middle;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        cir_test_game_step(game, 1);
        const double now = cir_test_position(game, "a").raw[axis] - middle;
        peak = fmax(peak, fabs(now));
        if (before < 0 && now >= 0) {
            last = (tick + before / (before - now)) / 60;
            first = crossings++ == 0 ? last : first;
            swing.last_peak = peak;
            peak = 0;
        }
        before = now;
    }

    assert_true(crossings >= 2);
    swing.period = (last - first) / (crossings - 1);
    return swing;
}

// A ball of radius 0.05 on an arm of 2 m, from 10 degrees: 2 pi sqrt((L + 0.4 r^2 / L) / g) is
// 2.8374 s, and the size of the swing adds (pi / 18)^2 / 16 of that.
CIR_TEST(a_pendulum_has_its_period_and_keeps_its_height)
{
    static const char *const joints[] = {
        "type = \"hinge\" axis = [0 0 1] anchor = [0 2 0]",
        "type = \"ball\" anchor = [0 2 0]",
        "type = \"spring\" max = 2",
    };

    for (uint32_t i = 0; i < CIR_COUNT(joints); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 LEVEL_OF("{ name = \"a\" position = [0.347296 -1.969616 0] rotation = [0 0 10]"
                          "  collider = { shape = \"sphere\" size = [0.1 0.1 0.1] }" FREE_BODY(
                              "") "  joint = { %s } }"),
                 joints[i]);
        CirTestGame *game = CIR_TEST_LEVEL(text);

        const Swing swing = time_swing(game, 0, 0, 600);
        assert_near(swing.period, 2.8428, 0.004);
        assert_near(swing.last_peak, 0.3473, 0.007);
        assert_near(glms_vec3_norm(cir_test_position(game, "a")), 2, 0.001);
        finish(game);
    }
}

// 2 kg on 200 N/m: it sags by m g / k = 0.0981 m, with a period of 2 pi sqrt(m / k) = 0.6283 s.
CIR_TEST(a_spring_has_its_period_and_its_sag)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(
        JOINED_CUBE("mass = 2", "type = \"spring\" other_anchor = [0 3 0] stiffness = 200")));
    const CirEntity joint = cir_test_entity(game, "a");

    const Swing swing = time_swing(game, 1, -0.0981f, 150);
    assert_near(swing.period, 0.6283, 0.002);
    assert_near(swing.last_peak, 0.0981, 0.005);

    // Critical damping is 2 sqrt(k m).
    set_joint_field(game, joint, "joint.damping", (CirAny){&cir_type_float, {.number = 40}});
    cir_test_game_step(game, 60);
    assert_near(cir_joint_position(game->context, joint), 3.0981, 0.0005);
    assert_near(cir_joint_force(game->context, joint).y, 2 * GRAVITY, 0.1);
    finish(game);
}

CIR_TEST(a_spring_far_too_stiff_for_the_step_stays_calm)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(
        JOINED_CUBE("", "type = \"spring\" other_anchor = [0 3 0] length = 2.9 stiffness = 1e8")));
    cir_test_game_step(game, 30);
    assert_point_near(cir_test_position(game, "a"), 0, 0.1, 0, 0.001);
    finish(game);
}

// 3 kg, 2 m out on a fixed joint: it bears 29.43 N and 58.86 N m.
CIR_TEST(a_fixed_joint_holds_a_small_weight_on_a_long_arm)
{
    CirTestGame *game =
        CIR_TEST_LEVEL(LEVEL_OF("{ name = \"a\" collider = { size = [0.1 0.1 0.1] }" FREE_BODY(
            "mass = 3") "joint = { anchor = [-2 0 0] } }"));
    const CirEntity joint = cir_test_entity(game, "a");

    cir_test_game_step(game, 120);
    assert_point_near(cir_test_position(game, "a"), 0, 0, 0, 1e-4);
    assert_point_near(cir_joint_force(game->context, joint), 0, 29.43, 0, 0.01);
    assert_point_near(cir_joint_torque(game->context, joint), 0, 0, 58.86, 0.02);
    assert_true(is_asleep(game, "a"));
    finish(game);
}

CIR_TEST(a_hinge_stops_at_each_limit_and_bears_the_torque_there)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(
        JOINED_CUBE("", "type = \"hinge\" anchor = [-1 0 0] axis = [0 0 1] min = -60 max = 30")));
    const CirEntity joint = cir_test_entity(game, "a");

    for (uint32_t tick = 0; tick < 90; tick++) {
        cir_test_game_step(game, 1);
        assert_true(cir_joint_angle(game->context, joint) > -60.1f);
    }
    assert_near(cir_joint_angle(game->context, joint), -60, 0.05);
    assert_point_near(cir_test_position(game, "a"), -0.5, -0.866, 0, 0.002);
    assert_near(cir_joint_torque(game->context, joint).z, GRAVITY / 2, 0.02);

    cir_physics_set_gravity(game->context, (CirVec3){{0, GRAVITY, 0}});
    cir_test_game_step(game, 90);
    assert_near(cir_joint_angle(game->context, joint), 30, 0.05);
    finish(game);
}

// Down a rail at 30 degrees it gains g / 2, so n steps take it g / 2 * n (n + 1) / 2 / 3600.
CIR_TEST(a_slider_runs_down_its_rail_to_its_limit)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        LEVEL_OF(JOINED_CUBE("angular_velocity = [1 2 3]",
                             "type = \"slider\" axis = [1.7320508 -1 0] min = -1 max = 2")));
    const CirEntity joint = cir_test_entity(game, "a");

    cir_test_game_step(game, 30);
    assert_near(cir_joint_position(game->context, joint), 0.63356, 0.001);
    cir_test_game_step(game, 60);
    assert_point_near(cir_test_position(game, "a"), 1.73205, -1, 0, 0.001);
    assert_point_near(cir_entity_forward(game->context, joint), 0, 0, -1, 1e-4);
    finish(game);
}

CIR_TEST(a_cone_limits_its_swing_and_its_twist)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(JOINED_CUBE(
        "", "type = \"cone\" anchor = [-1 0 0] axis = [1 0 0] swing = 30 min = -20 max = 40"
            " damping = 0.5")));
    const CirEntity joint = cir_test_entity(game, "a");

    for (uint32_t tick = 0; tick < 240; tick++) {
        const CirVec3 axis = cir_entity_right(game->context, joint);
        cir_body_add_torque(game->context, joint, glms_vec3_scale(axis, 0.5f));
        cir_test_game_step(game, 1);
        assert_true(cir_joint_swing(game->context, joint) < 30.2f);
        assert_true(cir_joint_angle(game->context, joint) < 40.2f);
    }
    assert_near(cir_joint_swing(game->context, joint), 30, 0.05);
    assert_near(cir_joint_angle(game->context, joint), 40, 0.05);
    assert_near(cir_test_position(game, "a").y, -0.5, 0.005);
    finish(game);
}

// 1 N m on an inertia of 1 gains a radian a second each second, until it has its speed.
CIR_TEST(a_motor_gains_speed_by_its_strength_and_a_hinge_counts_its_turns)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(JOINED_CUBE(
        "mass = 6", "type = \"hinge\" motor = \"speed\" motor_speed = 180 motor_strength = 1")));
    CirContext *context = game->context;
    const CirEntity joint = cir_test_entity(game, "a");

    cir_test_game_step(game, 60);
    assert_near(cir_body_angular_velocity(context, joint).y, 1, 0.001);
    cir_test_game_step(game, 180);
    const float before = cir_joint_angle(context, joint);
    cir_test_game_step(game, 300);
    assert_near(cir_joint_angle(context, joint) - before, 900, 0.1);

    // This is far slower than what counts as rest.
    cir_joint_set_speed(context, joint, 1);
    cir_test_game_step(game, 200);
    const float slow = cir_joint_angle(context, joint);
    cir_test_game_step(game, 120);
    assert_near(cir_joint_angle(context, joint) - slow, 2, 0.01);
    finish(game);
}

CIR_TEST(a_motor_lifts_to_its_target_at_its_speed_unless_it_is_too_weak)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(
        JOINED_CUBE("mass = 10", "type = \"slider\" motor = \"position\" motor_strength = 5000")));
    CirContext *context = game->context;
    const CirEntity joint = cir_test_entity(game, "a");
    cir_test_game_step(game, 60);
    assert_true(is_asleep(game, "a"));

    cir_joint_set_target(context, joint, 2, 1);
    cir_test_game_step(game, 60);
    assert_near(cir_joint_position(context, joint), 1, 0.001);
    for (uint32_t tick = 0; tick < 150; tick++) {
        cir_test_game_step(game, 1);
        assert_true(cir_joint_position(context, joint) < 2.001f);
    }
    assert_near(cir_joint_position(context, joint), 2, 0.001);
    assert_true(is_asleep(game, "a"));

    // 88.1 N leaves 10 of its weight, so it sinks at 1 m/s^2.
    set_joint_field(game, joint, "joint.motor_strength",
                    (CirAny){&cir_type_float, {.number = 88.1f}});
    cir_test_game_step(game, 60);
    assert_near(cir_body_velocity(context, joint).y, -1, 0.001);
    finish(game);
}

CIR_TEST(a_ball_motor_holds_a_rotation_against_gravity)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(JOINED_CUBE(
        "", "type = \"ball\" anchor = [0 0 1] motor = \"position\" motor_rotation = [30 90 0]")));

    // Its -Z is raised by 30 degrees and then turned to -X.
    cir_test_game_step(game, 90);
    assert_point_near(cir_test_position(game, "a"), -0.866, 0.5, 1, 0.002);
    finish(game);
}

// An inertia of 1 on 4 pi^2 N m for each radian has a period of a second.
CIR_TEST(a_sprung_hinge_has_its_period)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(JOINED_CUBE(
        "mass = 6 angular_velocity = [0 3.1415927 0]", "type = \"hinge\" stiffness = 39.478418")));
    const CirEntity joint = cir_test_entity(game, "a");

    cir_test_game_step(game, 15);
    assert_near(cir_joint_angle(game->context, joint), 0.5 / CIR_DEGREES, 0.1);
    cir_test_game_step(game, 45);
    assert_near(cir_joint_angle(game->context, joint), 0, 0.2);
    finish(game);
}

// 1 kg at 4 m/s and 3 kg at rest, 2 m apart, whirl about a centre that goes on at 1 m/s.
CIR_TEST(two_joined_bodies_keep_their_momentum_and_their_distance)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(JOINED_CUBE(
        "gravity_scale = 0 velocity = [0 0 4]",
        "other = \"b\" anchor = [1 0 0]") "{ name = \"b\" position = [2 0 0] collider = "
                                          "{}" FREE_BODY("mass = 3 gravity_scale = 0") "}"));

    cir_test_game_step(game, 120);
    const CirVec3 light = cir_test_position(game, "a");
    const CirVec3 heavy = cir_test_position(game, "b");
    assert_point_near(glms_vec3_lerp(light, heavy, 0.75f), 1.5, 0, 2, 0.001);
    assert_near(glms_vec3_distance(light, heavy), 2, 0.001);

    // The angular momentum is 1 * 4 * 1.5, and the inertia 2.25 + 0.75 + 4 / 6.
    const CirVec3 spin = cir_body_angular_velocity(game->context, cir_test_entity(game, "b"));
    assert_near(spin.y, 6 / (3 + 4.0 / 6), 0.01);
    finish(game);
}

CIR_TEST(a_joint_that_repeats_its_bodys_locks_leaves_it_free_to_turn)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(
        JOINED_CUBE("lock_position = \"z\" lock_rotation = \"xy\"",
                    "type = \"hinge\" anchor = [-1 0 0] axis = [0.001 0 1] min = -90 max = 0")));
    cir_test_game_step(game, 90);
    assert_point_near(cir_test_position(game, "a"), -1, -1, 0, 0.003);
    finish(game);
}

// 2 kg, half a metre out: 19.62 N and 9.81 N m.
CIR_TEST(a_joint_breaks_at_its_load_and_not_below)
{
    static const struct {
        const char *keys;
        bool breaks;
    } cases[] = {
        {"break_force = 19.7", false},
        {"break_force = 19.5", true},
        {"break_torque = 9.9", false},
        {"break_torque = 9.7", true},
    };

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, LEVEL_OF(JOINED_CUBE("mass = 2", "anchor = [0.3 0 0.4] %s")),
                 cases[i].keys);
        CirTestGame *game = CIR_TEST_LEVEL(text);

        cir_test_game_step(game, 60);
        assert_int_equal(joint_of(game, "a")->broken, cases[i].breaks);
        assert_int_equal(cir_test_position(game, "a").y < -4, cases[i].breaks);
        finish(game);
    }
}

// 600 N for one step takes 10 N s of the 100 that the two have between them.
CIR_TEST(what_smashes_a_joint_loses_only_what_the_joint_could_bear)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(
        JOINED_CUBE("gravity_scale = 0",
                    "break_force = 600") "{ name = \"b\" position = [-2.05 0 0] collider = { shape "
                                         "= \"sphere\" }" FREE_BODY("mass = 20 gravity_scale = 0 "
                                                                    "velocity = [5 0 0]") "}"));

    cir_test_game_step(game, 30);
    const CirVec3 light = cir_body_velocity(game->context, cir_test_entity(game, "a"));
    const CirVec3 heavy = cir_body_velocity(game->context, cir_test_entity(game, "b"));
    assert_true(joint_of(game, "a")->broken);
    assert_near(light.x + 20 * heavy.x, 90, 0.1);
    finish(game);
}

int joint_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_has_its_period_and_keeps_its_height),
        cmocka_unit_test(a_spring_has_its_period_and_its_sag),
        cmocka_unit_test(a_spring_far_too_stiff_for_the_step_stays_calm),
        cmocka_unit_test(a_fixed_joint_holds_a_small_weight_on_a_long_arm),
        cmocka_unit_test(a_hinge_stops_at_each_limit_and_bears_the_torque_there),
        cmocka_unit_test(a_slider_runs_down_its_rail_to_its_limit),
        cmocka_unit_test(a_cone_limits_its_swing_and_its_twist),
        cmocka_unit_test(a_motor_gains_speed_by_its_strength_and_a_hinge_counts_its_turns),
        cmocka_unit_test(a_motor_lifts_to_its_target_at_its_speed_unless_it_is_too_weak),
        cmocka_unit_test(a_ball_motor_holds_a_rotation_against_gravity),
        cmocka_unit_test(a_sprung_hinge_has_its_period),
        cmocka_unit_test(two_joined_bodies_keep_their_momentum_and_their_distance),
        cmocka_unit_test(a_joint_that_repeats_its_bodys_locks_leaves_it_free_to_turn),
        cmocka_unit_test(a_joint_breaks_at_its_load_and_not_below),
        cmocka_unit_test(what_smashes_a_joint_loses_only_what_the_joint_could_bear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
