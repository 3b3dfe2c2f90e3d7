// The car here has the defaults, a mass of 1200, a wheelbase of 2.6 and a track of 1.7.
#include "base/math.h"
#include "cirrate/physics.h"
#include "cirrate/vehicle.h"
#include "cirrate/worlds.h"
#include "support/level.h"
#include "support/test.h"

#include <cglm/struct.h>

#define GRAVITY 9.81
#define TICK (1.0 / 60)

#define WHEELS(front_left)                                                                         \
    "children = ["                                                                                 \
    "{ name = \"front_left\" " front_left " rotation = [0 0 90] wheel = { steers = true } }"       \
    "{ name = \"front_right\" position = [0.85 -0.25 -1.3] wheel = { steers = true } }"            \
    "{ name = \"rear_left\" position = [-0.85 -0.25 1.3] wheel = {} }"                             \
    "{ name = \"rear_right\" position = [0.85 -0.25 1.3] wheel = {} } ]"
#define CAR_WITH(pose, vehicle, front_left)                                                        \
    "{ name = \"car\" " pose " collider = { size = [1.7 0.6 4] } vehicle = { " vehicle " }"        \
    "  body = { mass = 1200 damping = 0 angular_damping = 0 } " WHEELS(front_left) " }"
#define CAR(pose, vehicle) CAR_WITH(pose, vehicle, "position = [-0.85 -0.25 -1.3]")
#define AT_REST "position = [0 0.6 0]"
#define FLOOR_OF(material)                                                                         \
    "{ name = \"floor\" collider = { size = [2000 2 2000] offset = [0 -1 0] " material " } }"
#define FLOOR FLOOR_OF("")
#define LEVEL(entities) "entities = [" entities "]"

// A slope of 20 degrees that rises towards -Z, and a car 0.6 above it.
#define SLOPE "{ rotation = [20 0 0] collider = { size = [200 2 200] offset = [0 -1 0] } }"
#define ON_SLOPE "position = [0 0.56382 0.20521] rotation = [20 0 0]"

typedef struct Drive {
    CirTestGame *game;
    CirContext *context;
    CirEntity car;
} Drive;

static Drive start(const char *level)
{
    CirTestGame *game = CIR_TEST_LEVEL(level, "ice.physics_material", "friction = 0.05");
    return (Drive){game, game->context, cir_test_entity(game, "car")};
}

static void finish(const Drive *drive)
{
    cir_test_assert_quiet(drive->game);
    cir_test_game_destroy(drive->game);
}

static void run(const Drive *drive, float throttle, float steer, uint32_t ticks)
{
    cir_vehicle_drive(drive->context, drive->car, throttle, steer, 0, false);
    cir_test_game_step(drive->game, ticks);
}

static CirVec3 position(const Drive *drive)
{
    return cir_entity_position(drive->context, drive->car);
}

static float speed(const Drive *drive)
{
    return cir_vehicle_speed(drive->context, drive->car);
}

static const CirWheel *wheel(const Drive *drive, const char *name)
{
    const CirEntity entity = cir_test_entity(drive->game, name);
    return cir_component_get(drive->context, &cir_wheel_component, entity);
}

// Leaves it rolling straight ahead.
static void launch(const Drive *drive, float metres_a_second)
{
    run(drive, 0.001f, 0, 1);
    cir_body_set_velocity(drive->context, drive->car, (CirVec3){{0, 0, -metres_a_second}});
}

// In degrees, between where it points and where it goes.
static float slide_angle(const Drive *drive)
{
    const CirVec3 velocity = cir_body_velocity(drive->context, drive->car);
    const float sideways = glms_vec3_dot(velocity, cir_entity_right(drive->context, drive->car));
    return fabsf(atan2f(sideways, speed(drive))) / CIR_DEGREES;
}

static float distance_to_stop(const Drive *drive, float from_speed)
{
    launch(drive, from_speed);
    const float start_z = position(drive).z;
    cir_vehicle_drive(drive->context, drive->car, 0, 0, 1, false);
    for (int tick = 0; tick < 600 && speed(drive) > 0.01f; tick++) {
        cir_test_game_step(drive->game, 1);
    }
    return start_z - position(drive).z;
}

CIR_TEST(it_settles_as_it_was_modelled_and_sinks_under_a_load)
{
    const Drive drive = start(LEVEL(FLOOR CAR("position = [0 1.5 0]", "")));
    run(&drive, 0, 0, 300);
    assert_near(position(&drive).y, 0.35 + 0.25, 0.001);
    assert_near(wheel(&drive, "rear_left")->force.y, 1200 * GRAVITY / 4, 10);
    assert_int_equal(cir_vehicle_wheels_on_ground(drive.context, drive.car), 4);
    assert_true(cir_body_is_asleep(drive.context, drive.car));

    // The springs together have 1200 * (2 pi 1.5)^2 = 106592 newtons a metre.
    for (int tick = 0; tick < 150; tick++) {
        cir_body_add_force(drive.context, drive.car, (CirVec3){{0, -5000, 0}});
        cir_test_game_step(drive.game, 1);
    }
    assert_near(position(&drive).y, 0.6 - 5000 / 106592.0, 0.001);
    assert_near(cir_test_position(drive.game, "rear_left").y, 0.35, 0.002);
    finish(&drive);
}

CIR_TEST(a_hard_landing_ends_at_the_springs_stops)
{
    const Drive drive = start(LEVEL(FLOOR CAR("position = [0 4 0]", "")));
    float lowest = 4;
    for (int tick = 0; tick < 90; tick++) {
        cir_test_game_step(drive.game, 1);
        lowest = fminf(lowest, position(&drive).y);
    }
    assert_near(lowest, 0.6 - 0.15, 0.005);
    finish(&drive);
}

CIR_TEST(its_speed_follows_the_engines_curve)
{
    // dv/dt = 6 (1 - (v / 40)^2), so v = 40 tanh(0.15 t).
    const Drive drive = start(LEVEL(FLOOR CAR(AT_REST, "")));
    run(&drive, 1, 0, 60);
    assert_near(speed(&drive), 5.955, 0.03);
    run(&drive, 1, 0, 240);
    assert_near(speed(&drive), 25.406, 0.1);
    run(&drive, 1, 0, 900);
    assert_near(speed(&drive), 39.802, 0.1);
    assert_near(position(&drive).x, 0, 0.5);

    // Let go, it loses 1 metre a second each second.
    run(&drive, 0, 0, 120);
    assert_near(speed(&drive), 37.802, 0.1);
    finish(&drive);
}

CIR_TEST(it_stops_in_the_distance_of_its_brakes_or_of_the_ground)
{
    // v^2 / 2a, less the half of a tick's way that stepping takes off.
    const Drive dry = start(LEVEL(FLOOR CAR(AT_REST, "")));
    assert_near(distance_to_stop(&dry, 20), 400 / (2 * 9.0) - 20 * TICK / 2, 0.1);
    assert_near(position(&dry).x, 0, 0.02);
    finish(&dry);

    // A tenth of the usual friction leaves a grip of 0.12.
    const Drive ice =
        start(LEVEL(FLOOR_OF("material = \"ice.physics_material\"") CAR(AT_REST, "")));
    assert_near(distance_to_stop(&ice, 8), 64 / (2 * 0.12 * GRAVITY) - 8 * TICK / 2, 0.3);
    finish(&ice);
}

CIR_TEST(pulling_back_brakes_and_then_reverses)
{
    const Drive drive = start(LEVEL(FLOOR CAR(AT_REST, "")));
    launch(&drive, 18);
    run(&drive, -1, 0, 60);
    assert_near(speed(&drive), 9, 0.05);
    run(&drive, -1, 0, 420);
    assert_near(speed(&drive), -10, 0.05);
    finish(&drive);
}

CIR_TEST(its_turning_circle_is_that_of_its_geometry)
{
    const Drive drive = start(LEVEL(FLOOR CAR(AT_REST, "top_speed = 2")));
    run(&drive, 1, 1, 120);

    float left = INFINITY;
    float right = -INFINITY;
    for (int tick = 0; tick < 900; tick++) {
        cir_test_game_step(drive.game, 1);
        left = fminf(left, position(&drive).x);
        right = fmaxf(right, position(&drive).x);
    }

    // The rear axle's circle has a radius of 2.6 / tan 32 = 4.161, and the origin is 1.3 ahead.
    assert_near((right - left) / 2, sqrt(4.161 * 4.161 + 1.3 * 1.3), 0.06);
    assert_true(left > -1);

    // atan(2.6 / (4.161 -+ 0.85))
    assert_near(wheel(&drive, "front_right")->angle, 38.14, 0.05);
    assert_near(wheel(&drive, "front_left")->angle, 27.42, 0.05);
    finish(&drive);
}

CIR_TEST(at_speed_it_neither_rolls_over_nor_spins_whatever_the_keys)
{
    const float keys[][3] = {{1, 1, 1}, {0, 1, 1}, {-1, 1, 1}, {1, 1, -1}, {0, 1, -1}, {-1, 1, -1}};
    for (uint32_t i = 0; i < CIR_COUNT(keys); i++) {
        const Drive drive = start(LEVEL(FLOOR CAR(AT_REST, "")));
        launch(&drive, 35);
        for (int tick = 0; tick < 180; tick++) {
            run(&drive, keys[i][0], keys[i][1 + tick / 45 % 2], 1);
            assert_true(cir_entity_up(drive.context, drive.car).y > cosf(5 * CIR_DEGREES));
            assert_int_equal(cir_vehicle_wheels_on_ground(drive.context, drive.car), 4);
            assert_true(slide_angle(&drive) < 15);
        }
        finish(&drive);
    }
}

// The sideways acceleration in a steady turn at about 20 metres a second, and the roll in radians.
static float corner(const char *level, float *roll)
{
    const Drive drive = start(level);
    launch(&drive, 20);
    run(&drive, 0.45f, 1, 240);

    const float turning = -cir_body_angular_velocity(drive.context, drive.car).y;
    const float acceleration = turning * speed(&drive);
    *roll = asinf(cir_entity_right(drive.context, drive.car).y);
    finish(&drive);
    return acceleration;
}

CIR_TEST(it_corners_near_its_grip_and_leans_as_its_springs_say)
{
    // The tyres push 0.3 below the centre. Against roll the springs have 88.83 * 0.85^2 = 64.18
    // for each kilogram, less the 9.81 * 0.6 with which a body that leans falls over.
    float roll = 0;
    float acceleration = corner(LEVEL(FLOOR CAR(AT_REST, "anti_roll = 0")), &roll);
    assert_true(acceleration > 0.85 * 1.2 * GRAVITY && acceleration < 1.2 * GRAVITY);
    assert_near(roll, acceleration * 0.3 / (64.18 - 5.89), 0.005);

    acceleration = corner(LEVEL(FLOOR CAR(AT_REST, "anti_roll = 1")), &roll);
    assert_near(roll, acceleration * 0.3 / (2 * 64.18 - 5.89), 0.003);
}

CIR_TEST(the_handbrake_swings_the_tail_out_and_letting_go_recovers)
{
    const Drive drive = start(LEVEL(FLOOR CAR(AT_REST, "")));
    launch(&drive, 20);
    cir_vehicle_drive(drive.context, drive.car, 0, 1, 0, true);
    cir_test_game_step(drive.game, 35);
    assert_true(slide_angle(&drive) > 15);
    assert_true(wheel(&drive, "rear_left")->slip > 10);
    assert_near(wheel(&drive, "rear_left")->spin_speed, 0, 0);
    assert_true(wheel(&drive, "front_left")->spin_speed > 1000);

    run(&drive, 1, 0, 150);
    assert_true(slide_angle(&drive) < 1);
    assert_true(speed(&drive) > 10);
    finish(&drive);
}

CIR_TEST(it_drives_over_a_kerb_and_up_a_ramp_of_triangles)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        LEVEL(FLOOR "{ position = [0 0 -8] collider = { size = [20 0.3 2] } }"
                    "{ collider = { shape = \"mesh\" model = \"ramp.obj\" } }" CAR(AT_REST, "")),
        "ramp.obj", "v -9 0 -20\nv 9 0 -20\nv 9 40 -220\nv -9 40 -220\nf 1 2 3\nf 1 3 4\n");
    const Drive drive = {game, game->context, cir_test_entity(game, "car")};
    run(&drive, 1, 0, 360);

    // It rises 1 in 5, and the origin is 0.6 from it.
    assert_true(position(&drive).z < -60);
    assert_near(position(&drive).y, (-position(&drive).z - 20) / 5 + 0.6 * sqrt(1.04), 0.02);
    assert_near(position(&drive).x, 0, 0.5);
    finish(&drive);
}

CIR_TEST(no_setting_is_too_stiff_for_a_tick)
{
    const Drive drive = start(LEVEL(
        FLOOR CAR("position = [0 1 0] rotation = [3 0 5]",
                  "spring_frequency = 10 spring_damping = 0 anti_roll = 4 acceleration = 1000")));
    run(&drive, 1, 1, 120);
    cir_vehicle_drive(drive.context, drive.car, 0, 0, 1, false);
    cir_test_game_step(drive.game, 400);
    assert_near(position(&drive).y, 0.6, 0.001);
    assert_true(cir_body_is_asleep(drive.context, drive.car));
    finish(&drive);
}

CIR_TEST(parked_on_a_slope_it_stands_still_whichever_way_it_faces)
{
    const char *const levels[] = {
        LEVEL(SLOPE CAR(ON_SLOPE, "")),
        LEVEL(SLOPE CAR("position = [0 0.56382 0.20521] rotation = [0 90 20]", "")),
        LEVEL(SLOPE CAR(ON_SLOPE, "parks = false handbrake = true")),
    };
    for (uint32_t i = 0; i < CIR_COUNT(levels); i++) {
        const Drive drive = start(levels[i]);
        cir_test_game_step(drive.game, 120);
        const CirVec3 settled = position(&drive);

        // It is the tyres that hold it, and not sleep.
        for (int tick = 0; tick < 300; tick++) {
            cir_body_wake(drive.context, drive.car);
            cir_test_game_step(drive.game, 1);
        }
        assert_near(glms_vec3_distance(position(&drive), settled), 0, 0.001);
        assert_near(settled.z, 0.20521, 0.05);
        finish(&drive);
    }
}

CIR_TEST(parked_it_does_not_creep_while_something_leans_on_it)
{
    // An icy block of 300 kilograms, just uphill of the car's nose.
    const Drive drive = start(
        LEVEL(SLOPE "{ position = [0 1.3317 -2.1875] rotation = [20 0 0] body = { mass = 300 "
                    "can_sleep = false }"
                    "  collider = { material = \"ice.physics_material\" } }" CAR(ON_SLOPE, "")));
    run(&drive, 0, 0, 120);
    const CirVec3 settled = position(&drive);
    run(&drive, 0, 0, 300);
    assert_int_equal(cir_body_touching(drive.context, drive.car).count, 1);
    assert_near(glms_vec3_distance(position(&drive), settled), 0, 0.002);
    finish(&drive);
}

CIR_TEST(with_the_handbrake_let_off_it_wakes_and_rolls_downhill)
{
    const Drive drive = start(LEVEL(SLOPE CAR(ON_SLOPE, "parks = false handbrake = true")));
    cir_test_game_step(drive.game, 300);
    assert_true(cir_body_is_asleep(drive.context, drive.car));

    // 9.81 sin 20 = 3.355, less 1 of coasting.
    run(&drive, 0, 0, 120);
    assert_near(speed(&drive), -2 * 2.355, 0.05);
    finish(&drive);
}

CIR_TEST(asleep_it_falls_when_the_ground_goes)
{
    const Drive drive = start(LEVEL(FLOOR CAR(AT_REST, "")));
    run(&drive, 0, 0, 200);
    assert_true(cir_body_is_asleep(drive.context, drive.car));

    cir_entity_destroy(drive.context, cir_test_entity(drive.game, "floor"));
    run(&drive, 0, 0, 30);
    assert_near(cir_body_velocity(drive.context, drive.car).y, -GRAVITY / 2, 0.01);
    assert_int_equal(cir_vehicle_wheels_on_ground(drive.context, drive.car), 0);
    finish(&drive);
}

CIR_TEST(its_wheels_are_seen_to_roll_and_steer)
{
    const Drive drive = start(LEVEL(FLOOR CAR(AT_REST, "coasting = 0 steer_time = 0")));
    launch(&drive, 0.35f * CIR_PI);
    run(&drive, 0, 0, 30);

    // A quarter of a turn has brought the top of the wheel to the front.
    const CirVec3 top = cir_entity_up(drive.context, cir_test_entity(drive.game, "rear_left"));
    assert_near(top.z, -1, 0.001);

    // This one's model lies on its side, so its axle is its Y. Steered right, that end leads.
    run(&drive, 0, 1, 1);
    const CirVec3 axle = cir_entity_up(drive.context, cir_test_entity(drive.game, "front_left"));
    assert_near(axle.x, -cos(27.42 * CIR_DEGREES), 0.01);
    assert_near(axle.z, -sin(27.42 * CIR_DEGREES), 0.01);
    finish(&drive);
}

CIR_TEST(it_pushes_a_raft_back_with_the_momentum_that_it_gains)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        LEVEL(FLOOR_OF(
            "material = \"oil.physics_material\"") "{ name = \"raft\" position = [0 0.25 0] "
                                                   "collider = { size = [8 0.5 40] }"
                                                   "  body = { mass = 2400 damping = 0 } }" CAR(
                                                       "position = [0 1.1 0]", "")),
        "oil.physics_material", "friction = 0");
    const Drive drive = {game, game->context, cir_test_entity(game, "car")};
    run(&drive, 0, 0, 30);
    run(&drive, 1, 0, 60);

    const CirVec3 raft = cir_body_velocity(drive.context, cir_test_entity(game, "raft"));
    assert_near(speed(&drive), 5.9, 0.1);
    assert_near(raft.z, speed(&drive) / 2, 0.03);
    finish(&drive);
}

CIR_TEST(its_weight_tips_a_seesaw)
{
    const Drive drive = start(
        LEVEL(FLOOR "{ name = \"plank\" position = [0 1.1 0] collider = { size = [4 0.2 12] }"
                    "  body = { mass = 300 lock_position = \"xyz\" lock_rotation = \"yz\" } }" CAR(
                        "position = [0 1.8 3]", "")));
    run(&drive, 0, 0, 240);

    // Its end comes down by 1 in 6.
    const CirVec3 ahead = cir_entity_forward(drive.context, cir_test_entity(drive.game, "plank"));
    assert_near(ahead.y, 1 / 6.0, 0.005);
    assert_near(glms_vec3_norm(cir_body_velocity(drive.context, drive.car)), 0, 0.02);
    finish(&drive);
}

CIR_TEST(it_stands_on_a_light_board_without_sinking_or_shooting_it_away)
{
    const Drive drive =
        start(LEVEL(FLOOR "{ name = \"board\" position = [0 0.05 0] collider = { size = [3 0.1 5] }"
                          "  body = { mass = 2 } }" CAR("position = [0 0.8 0]", "")));
    run(&drive, 0, 0, 240);
    assert_near(position(&drive).y, 0.7, 0.01);
    assert_near(glms_vec3_norm(cir_test_position(drive.game, "board")), 0.05, 0.02);
    finish(&drive);
}

CIR_TEST(parked_it_rides_a_moving_platform)
{
    const Drive drive =
        start(LEVEL("{ name = \"ferry\" collider = { size = [10 2 10] offset = [0 -1 0] }"
                    "  body = { type = \"kinematic\" velocity = [2 0.5 1] } }" CAR(AT_REST, "")));
    run(&drive, 0, 0, 120);
    const CirVec3 before = position(&drive);
    run(&drive, 0, 0, 120);
    assert_near(position(&drive).x - before.x, 4, 0.005);
    assert_near(position(&drive).y - before.y, 1, 0.005);
    assert_near(position(&drive).z - before.z, 2, 0.005);
    finish(&drive);
}

CIR_TEST(a_script_steers_it_to_a_point_behind_it)
{
    const Drive drive = start(LEVEL(FLOOR CAR(AT_REST, "")));
    const CirVec3 goal = {{-30, 0.6f, 25}};
    float nearest = INFINITY;
    for (int tick = 0; tick < 420; tick++) {
        run(&drive, 0.5f, cir_vehicle_steer_toward(drive.context, drive.car, goal), 1);
        nearest = fminf(nearest, glms_vec3_distance(position(&drive), goal));
    }
    assert_near(nearest, 0, 0.3);
    finish(&drive);
}

CIR_TEST(it_can_be_put_back_on_its_wheels)
{
    const Drive drive = start(LEVEL(FLOOR CAR("position = [0 0.3 0] rotation = [0 90 180]", "")));
    run(&drive, 1, 0, 30);
    assert_int_equal(cir_vehicle_wheels_on_ground(drive.context, drive.car), 0);

    cir_vehicle_set_upright(drive.context, drive.car);
    run(&drive, 0, 0, 120);
    assert_near(position(&drive).y, 0.6, 0.005);
    assert_near(cir_entity_forward(drive.context, drive.car).x, -1, 0.001);
    finish(&drive);
}

CIR_TEST(an_edit_moves_a_wheels_mount_while_it_drives)
{
    const Drive drive = start(LEVEL(FLOOR CAR(AT_REST, "")));
    run(&drive, 1, 1, 40);
    assert_vec3_near(wheel(&drive, "front_left")->mount_position, -0.85f, -0.25f, -1.3f);

    cir_test_game_edit(drive.game, CIR_TEST_LEVEL_PATH,
                       LEVEL(FLOOR CAR_WITH(AT_REST, "", "position = [-1 -0.3 -1.5]")));
    run(&drive, 1, 1, 40);
    assert_vec3_near(wheel(&drive, "front_left")->mount_position, -1, -0.3f, -1.5f);
    assert_near(wheel(&drive, "front_left")->mount_rotation.z, sqrt(0.5), 1e-5);
    assert_true(speed(&drive) > 6);
    finish(&drive);
}

CIR_TEST(it_keeps_the_time_of_its_world)
{
    const Drive drive = start(LEVEL(FLOOR CAR(AT_REST, "")));
    const CirWorldId world = cir_world_main(drive.context);
    cir_world_set_time_scale(drive.context, world, 0.5f);
    run(&drive, 1, 0, 120);
    assert_near(speed(&drive), 5.955, 0.03);

    const float spin = wheel(&drive, "rear_left")->spin;
    cir_world_set_paused(drive.context, world, true);
    run(&drive, 1, 0, 30);
    assert_near(wheel(&drive, "rear_left")->spin, spin, 0);

    cir_world_set_paused(drive.context, world, false);
    cir_world_set_time_scale(drive.context, world, 4);
    run(&drive, 1, 0, 60);
    assert_near(speed(&drive), 25.406, 0.3);
    assert_near(position(&drive).y, 0.6, 0.02);
    finish(&drive);
}

CIR_TEST(odd_vehicles_and_a_very_fast_clock_raise_no_error)
{
    const Drive drive = start(LEVEL(FLOOR CAR(
        AT_REST,
        "") "{ position = [10 0.3 0] body = { mass = 0.001 } vehicle = { throttle = 1 steer = 1 }"
            "  children = [{ wheel = { steers = true } }] }"
            "{ position = [20 0.3 0] body = { mass = 1e9 lock_rotation = \"xyz\" } collider = { "
            "size = 0.1 }"
            "  vehicle = { throttle = -1 steer_angle = 0 steer_time = 0 lean = 1 }"
            "  children = [{ wheel = { grip = 0 } } { wheel = { drives = false } }] }"));
    run(&drive, 1, 1, 60);
    cir_world_set_time_scale(drive.context, cir_world_main(drive.context), 100);
    run(&drive, 1, 1, 10);
    assert_true(isfinite(glms_vec3_norm(position(&drive))));
    finish(&drive);
}

CIR_TEST(a_restore_in_mid_corner_goes_on_exactly_and_a_tick_allocates_nothing)
{
    const Drive drive = start(LEVEL(FLOOR CAR(AT_REST, "")));
    launch(&drive, 25);
    cir_vehicle_drive(drive.context, drive.car, 1, 1, 0, true);
    cir_test_game_step(drive.game, 10);
    cir_test_assert_rewinds(drive.game, 20);

    const Drive loaded = start(LEVEL(FLOOR CAR(AT_REST, "")));
    cir_test_carry_state(drive.game, loaded.game);

    const size_t allocation_count = drive.game->heap.allocation_count;
    run(&drive, 1, -1, 60);
    assert_int_equal(drive.game->heap.allocation_count, allocation_count);

    run(&loaded, 1, -1, 60);
    cir_vehicle_steer_toward(loaded.context, loaded.car, (CirVec3){{5, 0, 5}});
    assert_int_equal(cir_test_game_hash(drive.game), cir_test_game_hash(loaded.game));
    finish(&loaded);
    finish(&drive);
}

CIR_TEST(bad_settings_and_a_missing_body_are_errors)
{
    const char *const levels[] = {
        "entities = [\n{ wheel = { radius = 0 } }]",
        "entities = [\n{ wheel = { travel = -1 } }]",
        "entities = [\n{ vehicle = { spring_frequency = 0 } }]",
        "entities = [\n{ vehicle = { top_speed = 0 } }]",
    };
    for (uint32_t i = 0; i < CIR_COUNT(levels); i++) {
        const CirError error = CIR_TEST_LEVEL_ERROR(levels[i]);
        assert_int_equal(error.code, CIR_ERROR_VALUE);
        assert_int_equal(error.place.line, 2);
    }

    const Drive drive = start(LEVEL("{ name = \"car\" vehicle = {} body = {} }"));
    cir_entity_remove(drive.game->context, cir_test_entity(drive.game, "car"), "body");
    run(&drive, 1, 0, 3);
    assert_int_equal(drive.game->diagnostics->kept_count, 1);
    assert_contains(drive.game->diagnostics->kept[0].message, "\"car\" has no body");
    cir_test_game_destroy(drive.game);
}

int vehicle_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_settles_as_it_was_modelled_and_sinks_under_a_load),
        cmocka_unit_test(a_hard_landing_ends_at_the_springs_stops),
        cmocka_unit_test(its_speed_follows_the_engines_curve),
        cmocka_unit_test(it_stops_in_the_distance_of_its_brakes_or_of_the_ground),
        cmocka_unit_test(pulling_back_brakes_and_then_reverses),
        cmocka_unit_test(its_turning_circle_is_that_of_its_geometry),
        cmocka_unit_test(at_speed_it_neither_rolls_over_nor_spins_whatever_the_keys),
        cmocka_unit_test(it_corners_near_its_grip_and_leans_as_its_springs_say),
        cmocka_unit_test(the_handbrake_swings_the_tail_out_and_letting_go_recovers),
        cmocka_unit_test(it_drives_over_a_kerb_and_up_a_ramp_of_triangles),
        cmocka_unit_test(no_setting_is_too_stiff_for_a_tick),
        cmocka_unit_test(parked_on_a_slope_it_stands_still_whichever_way_it_faces),
        cmocka_unit_test(parked_it_does_not_creep_while_something_leans_on_it),
        cmocka_unit_test(with_the_handbrake_let_off_it_wakes_and_rolls_downhill),
        cmocka_unit_test(asleep_it_falls_when_the_ground_goes),
        cmocka_unit_test(its_wheels_are_seen_to_roll_and_steer),
        cmocka_unit_test(it_pushes_a_raft_back_with_the_momentum_that_it_gains),
        cmocka_unit_test(its_weight_tips_a_seesaw),
        cmocka_unit_test(it_stands_on_a_light_board_without_sinking_or_shooting_it_away),
        cmocka_unit_test(parked_it_rides_a_moving_platform),
        cmocka_unit_test(a_script_steers_it_to_a_point_behind_it),
        cmocka_unit_test(it_can_be_put_back_on_its_wheels),
        cmocka_unit_test(an_edit_moves_a_wheels_mount_while_it_drives),
        cmocka_unit_test(it_keeps_the_time_of_its_world),
        cmocka_unit_test(odd_vehicles_and_a_very_fast_clock_raise_no_error),
        cmocka_unit_test(a_restore_in_mid_corner_goes_on_exactly_and_a_tick_allocates_nothing),
        cmocka_unit_test(bad_settings_and_a_missing_body_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
