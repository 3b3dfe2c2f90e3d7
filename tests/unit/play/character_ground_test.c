// Walking: floors, ramps, steps, walls and corners.
//
// From rest, a default character reaches 4 m/s in six ticks, gaining 2/3 in each. So by tick n it
// has gone 4 * (n - 2.5) / 60 metres.
#include "course.h"

#include <cglm/struct.h>
#include <math.h>

COURSE_TEST(character_walks_a_floor_at_an_even_pace)
{
    course_add_floor(course);
    course_start(course, HERO(""));

    const Trip trip = course_walk(course, VEC(2.4f, 0, 3.2f), 120);
    const float distance = 4 * 117.5f / 60;
    assert_near(course_feet(course).x, 0.6 * distance, 0.001);
    assert_near(course_feet(course).z, 0.8 * distance, 0.001);
    assert_int_equal(trip.air_ticks, 0);
    assert_near(trip.highest, 0, 0.001);
    assert_near(trip.lowest, 0, 0.001);

    const CirVec3 forward = cir_entity_forward(course->context, course->hero);
    assert_near(forward.x, 0.6, 0.001);
    assert_near(forward.z, 0.8, 0.001);

    // It stops in five more ticks: (10/3 + 8/3 + 2 + 4/3 + 2/3) / 60.
    assert_near(course_wait(course, 30).path_length, 10.0 / 60, 0.001);
}

COURSE_TEST(character_crosses_tiles_without_catching)
{
    for (int i = 0; i < 20; i++) {
        const float x = 0.5f * (float)i - 1;
        course_add_box(course, VEC(x, -1, -2), VEC(x + 0.5f, 0, 2));
        course_add_box(course, VEC(x, 0, -2), VEC(x + 0.5f, 3, -0.35f));
    }
    course_start(course, HERO("acceleration = 1000"));

    const Trip trip = course_walk(course, VEC(4, 0, -2), 120);
    assert_near(course_feet(course).x, 8, 0.005);
    assert_near(trip.path_length, 8, 0.005);
    assert_int_equal(trip.air_ticks, 0);
}

COURSE_TEST(character_keeps_to_a_ramp_up_over_and_down)
{
    course_add_floor(course);
    const CirVec3 top = course_add_ramp(course, VEC(-7, 0, 0), 40, 4);
    const CirVec3 brow = {{top.x + 2, top.y, 0}};
    course_add_box(course, VEC(top.x, top.y - 0.3f, -3), VEC(brow.x, top.y, 3));
    course_add_ramp(course, brow, -45, top.y * sqrtf(2));
    course_start(course, HERO_AT("[-9 0 0]"));

    // At 7 m/s it takes 10.5 ticks to get going, which costs five ticks' way.
    Trip trip = course_walk(course, VEC(7, 0, 0), 120);
    assert_int_equal(trip.air_ticks, 0);
    assert_near(trip.highest, 4 * sin(40 * GLM_PI / 180), 0.002);
    assert_near(course_feet(course).x, -9 + 7 * (120 - 4.76) / 60, 0.02);
    assert_near(course_feet(course).y, 0, 0.001);

    trip = course_walk(course, VEC(-7, 0, 0), 140);
    assert_int_equal(trip.air_ticks, 0);
    assert_true(course_feet(course).x < -8);
}

COURSE_TEST(character_stands_still_on_a_gentle_slope)
{
    course_add_ramp(course, VEC(-3, -3, 0), 45, 8);
    course_start(course, HERO_AT("[0 1 0]"));
    course_wait(course, 40);

    // A ball on a slope rides r / cos - r above the point under its middle.
    assert_near(course_feet(course).x, 0, 0.001);
    assert_near(course_feet(course).y, 0.35 * (sqrt(2) - 1), 0.002);
    assert_near(course_hero(course)->ground_normal.x, -sqrt(0.5), 0.002);

    const Trip trip = course_wait(course, 120);
    assert_int_equal(trip.air_ticks, 0);
    assert_true(trip.path_length == 0);
}

COURSE_TEST(character_cannot_walk_or_jump_up_a_steep_slope)
{
    course_add_floor(course);
    course_add_ramp(course, VEC(1, 0, 0), 48, 8);
    course_start(course, HERO("air_acceleration = 100"));

    Trip trip = course_walk(course, VEC(7, 0, 0), 60);
    assert_int_equal(trip.air_ticks, 0);
    assert_near(trip.highest, 0, 0.002);
    assert_near(course_feet(course).x, 1 - 0.35 * tan(24 * GLM_PI / 180), 0.003);

    float highest = 0;
    uint32_t ground_ticks = 0;
    for (int tick = 0; tick < 300; tick++) {
        cir_character_jump(course->context, course->hero);
        trip = course_walk(course, VEC(7, 0, 0.2f), 1);
        highest = CIR_MAX(highest, trip.highest);
        ground_ticks += trip.air_ticks == 0;
    }
    assert_near(highest, 1.1, 0.01);
    assert_true(ground_ticks >= 3);
}

COURSE_TEST(character_slides_down_a_steep_slope)
{
    course_add_floor(course);
    course_add_ramp(course, VEC(0, 0, 0), 60, 8);
    course_start(course, HERO_AT("[2 3.82 0]"));

    // Without friction it falls g sin^2(60) t^2 / 2.
    course_wait(course, 43);
    assert_near(3.82 - course_feet(course).y, 9.81 * 0.75 * 0.75 * 0.75 / 2, 0.06);

    course_wait(course, 60);
    assert_true(cir_character_is_on_ground(course->context, course->hero));
    assert_near(course_feet(course).y, 0, 0.001);
}

COURSE_TEST(character_stands_and_jumps_between_steep_slopes)
{
    course_add_ramp(course, VEC(0, 0, 0), 60, 4);
    course_add_ramp(course, VEC(-2, 2 * sqrtf(3), 0), -60, 4);
    course_start(course, HERO_AT("[0.3 2 0]"));
    course_wait(course, 90);

    // The ball's middle is r / cos(60) above the crease.
    assert_true(cir_character_is_on_ground(course->context, course->hero));
    assert_near(course_feet(course).y, 0.35, 0.005);
    assert_int_equal(course_walk(course, VEC(0.5f, 0, 2), 30).air_ticks, 0);
    assert_true(course_feet(course).z > 0.8f);

    course_wait(course, 10);
    cir_character_jump(course->context, course->hero);
    assert_near(course_wait(course, 40).highest, 1.45, 0.01);
}

static void add_stairs(Course *course, float rise, float run)
{
    for (int i = 0; i < 8; i++) {
        const float step = (float)i;
        course_add_box(course, VEC(1 + run * step, rise * step, -3), VEC(8, rise * (step + 1), 3));
    }
}

static void climb_and_descend(Course *course, CirVec3 velocity, float top)
{
    course_place(course, VEC(0.4f, 0, -2));
    const uint32_t ticks = (uint32_t)(60 * 3.8f / velocity.x) + 10;

    assert_int_equal(course_walk(course, velocity, ticks).air_ticks, 0);
    assert_near(course_feet(course).y, top, 0.001);
    assert_true(course_feet(course).x > 4.1f);

    assert_int_equal(course_walk(course, glms_vec3_negate(velocity), ticks + 20).air_ticks, 0);
    assert_near(course_feet(course).y, 0, 0.001);
}

COURSE_TEST(character_keeps_to_stairs_at_any_pace)
{
    course_add_floor(course);
    add_stairs(course, 0.18f, 0.28f);
    course_start(course, HERO(""));

    climb_and_descend(course, VEC(0.8f, 0, 0), 1.44f);
    climb_and_descend(course, VEC(3, 0, 2), 1.44f);
    climb_and_descend(course, VEC(7, 0, 0), 1.44f);
}

COURSE_TEST(character_keeps_to_steep_stairs_along_a_wall)
{
    course_add_floor(course);
    add_stairs(course, 0.35f, 0.3f);
    course_add_box(course, VEC(-2, 0, -3), VEC(8, 6, -2.35f));
    course_start(course, HERO(""));

    climb_and_descend(course, VEC(1, 0, 0), 2.8f);
    climb_and_descend(course, VEC(4, 0, -1), 2.8f);
}

COURSE_TEST(character_takes_a_step_up_to_its_height_and_no_higher)
{
    course_add_floor(course);
    course_add_box(course, VEC(1, 0, -1), VEC(4, 0.35f, 1));
    course_add_box(course, VEC(-4, 0, -1), VEC(-1, 0.37f, 1));
    course_start(course, HERO(""));

    const Trip blocked = course_walk(course, VEC(-7, 0, 0), 40);
    assert_near(course_feet(course).x, -0.65, 0.002);
    assert_near(blocked.highest, 0, 0.001);

    course_place(course, VEC(0.6f, 0, 0));
    assert_int_equal(course_walk(course, VEC(0.2f, 0, 0), 150).air_ticks, 0);
    assert_near(course_feet(course).y, 0.35, 0.001);
}

COURSE_TEST(character_stands_still_half_way_up_a_step)
{
    course_add_floor(course);
    course_add_box(course, VEC(1, 0, -1), VEC(4, 0.3f, 1));
    course_start(course, HERO("acceleration = 1000"));

    course_walk(course, VEC(1, 0, 0), 43);
    course_wait(course, 5);
    assert_true(course_feet(course).y > 0.1f && course_feet(course).y < 0.2f);

    const Trip trip = course_wait(course, 60);
    assert_int_equal(trip.air_ticks, 0);
    assert_true(trip.path_length == 0);
}

COURSE_TEST(character_takes_no_step_that_leaves_no_headroom)
{
    course_add_floor(course);
    course_add_box(course, VEC(1, 0, -1), VEC(4, 0.3f, 1));
    course_add_box(course, VEC(-2, 1.9f, -1), VEC(4, 2.2f, 1));
    course_start(course, HERO(""));

    assert_true(course_walk(course, VEC(4, 0, 0), 60).highest < 0.102f);
    assert_true(course_feet(course).x < 0.8f);
    assert_near(course_walk(course, VEC(4, 0, 0), 60).path_length, 0, 0.001);
}

COURSE_TEST(character_falls_from_a_ledge_higher_than_a_step)
{
    course_add_floor(course);
    course_add_box(course, VEC(-2, 0, -1), VEC(1, 0.6f, 1));
    course_start(course, HERO_AT("[0 0.6 0]"));

    const Trip trip = course_walk(course, VEC(4, 0, 0), 60);
    assert_in_range(trip.air_ticks, 17, 22); // A fall of 0.5 to 0.6 takes 19 to 21 ticks.
    assert_near(course_feet(course).y, 0, 0.001);
}

COURSE_TEST(character_slides_along_a_wall)
{
    // Its face runs through the origin, at 30 degrees to X.
    const CirVec3 normal = {{0.5f, 0, sqrtf(0.75f)}};
    course_add_floor(course);
    course_add(course, (Block){glms_vec3_scale(normal, -0.5f), VEC(20, 6, 1), VEC(0, 30, 0)});
    course_start(course, HERO_AT("[0.5 0 1]"));

    course_walk(course, VEC(0, 0, -4), 60);
    const Trip trip = course_walk(course, VEC(0, 0, -4), 60);
    assert_near(trip.path_length, 4 * 0.5, 0.01);
    assert_near(glms_vec3_dot(course_feet(course), normal), 0.35, 0.002);
    assert_near(course_hero(course)->wall_normal.x, 0.5, 0.002);
    assert_near(trip.highest, 0, 0.001);
}

COURSE_TEST(character_comes_to_rest_in_corners)
{
    static const float half_angles[] = {8, 20, 45, 70};

    course_add_floor(course);
    for (uint32_t i = 0; i < 2 * CIR_COUNT(half_angles); i++) {
        const float side = i % 2 == 0 ? 1.0f : -1.0f;
        const float angle = half_angles[i / 2] * GLM_PIf / 180;
        const uint32_t corner = i / 2;
        const CirVec3 tip = {{0, 1.5f, 6.0f * (float)corner - 9}};
        const CirVec3 along = {{-cosf(angle), 0, side * sinf(angle)}};
        const CirVec3 behind = {{sinf(angle), 0, side * cosf(angle)}};
        const float length = corner == 0 ? 4.0f : 2.0f;
        const CirVec3 middle = glms_vec3_muladds(along, length / 2, tip);
        course_add(course, (Block){glms_vec3_muladds(behind, 0.1f, middle), VEC(length, 3, 0.2f),
                                   VEC(0, side * half_angles[corner], 0)});
    }
    course_start(course, HERO_AT("[-8 0 0]"));

    for (uint32_t i = 0; i < CIR_COUNT(half_angles); i++) {
        course_place(course, VEC(-5, 0, 6.0f * (float)i - 9.2f));
        course_walk(course, VEC(7, 0, 0.3f), 80);
        assert_near(course_feet(course).x, -0.35 / sin(half_angles[i] * GLM_PI / 180), 0.01);
        assert_true(course_walk(course, VEC(7, 0, 0.3f), 30).path_length == 0);
    }
}

COURSE_TEST(character_comes_to_rest_under_a_sloping_roof)
{
    course_add_floor(course);
    course_add(course, (Block){VEC(3, 1.5f, 0), VEC(8, 0.2f, 4), VEC(0, 0, -15)});
    course_start(course, HERO(""));

    assert_int_equal(course_walk(course, VEC(7, 0, 0), 60).air_ticks, 0);
    assert_true(course_walk(course, VEC(7, 0, 0), 30).path_length == 0);
    assert_near(course_feet(course).y, 0, 0.001);
}

COURSE_TEST(character_is_as_steady_two_kilometres_out)
{
    course_add_box(course, VEC(1995, -1, -3), VEC(2001, 0, 3));
    course_add_box(course, VEC(2001, -1, -3), VEC(2003, 0.3f, 3));
    course_add_ramp(course, VEC(2003, 0.3f, 0), 30, 8);
    course_start(course, HERO_AT("[2000 0 0]"));

    assert_int_equal(course_walk(course, VEC(4, 0, 0), 90).air_ticks, 0);
    assert_near(course_feet(course).x, 2000 + 4 * 87.5 / 60, 0.03);
    course_wait(course, 10);
    assert_true(course_wait(course, 60).path_length == 0);
}

int character_ground_tests(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(character_walks_a_floor_at_an_even_pace),
        ON_BOTH(character_crosses_tiles_without_catching),
        ON_BOTH(character_keeps_to_a_ramp_up_over_and_down),
        ON_BOTH(character_stands_still_on_a_gentle_slope),
        ON_BOTH(character_cannot_walk_or_jump_up_a_steep_slope),
        ON_BOTH(character_slides_down_a_steep_slope),
        ON_BOTH(character_stands_and_jumps_between_steep_slopes),
        ON_BOTH(character_keeps_to_stairs_at_any_pace),
        ON_BOTH(character_keeps_to_steep_stairs_along_a_wall),
        ON_BOTH(character_takes_a_step_up_to_its_height_and_no_higher),
        ON_BOTH(character_stands_still_half_way_up_a_step),
        ON_BOTH(character_takes_no_step_that_leaves_no_headroom),
        ON_BOTH(character_falls_from_a_ledge_higher_than_a_step),
        ON_BOTH(character_slides_along_a_wall),
        ON_BOTH(character_comes_to_rest_in_corners),
        ON_BOTH(character_comes_to_rest_under_a_sloping_roof),
        ON_BOTH(character_is_as_steady_two_kilometres_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
