// Jumping, crouching, swimming, climbing, and getting out of things.
#include "course.h"

#include <cglm/struct.h>
#include <math.h>
#include <stdio.h>

COURSE_TEST(character_jumps_to_its_height_once)
{
    course_add_floor(course);
    course_start(course, HERO(""));

    // It is up for 2 sqrt(2 h / g) = 56.8 ticks, and a second wish on the way adds nothing.
    cir_character_jump(course->context, course->hero);
    const Trip first = course_wait(course, 3);
    cir_character_jump(course->context, course->hero);
    const Trip rest = course_wait(course, 90);

    assert_near(rest.highest, 1.1, 0.001);
    assert_int_equal(first.air_ticks + rest.air_ticks, 56);
    assert_near(course_feet(course).y, 0, 0.001);
}

COURSE_TEST(character_jumps_a_little_late_or_early)
{
    course_add_floor(course);
    course_add_box(course, VEC(-2, 0, -1), VEC(1, 2, 1));
    course_start(course, HERO_AT("[0 2 0]"));

    for (uint32_t late = 3; late <= 9; late += 6) {
        course_place(course, VEC(0, 2, 0));
        course_wait(course, 2);
        for (int tick = 0; tick < 60 && course_hero(course)->mode != CIR_CHARACTER_AIR; tick++) {
            course_walk(course, VEC(4, 0, 0), 1);
        }
        course_wait(course, late);
        cir_character_jump(course->context, course->hero);
        assert_int_equal(course_wait(course, 30).highest > 2.5f, late == 3);
    }

    course_place(course, VEC(4, 0.3f, 0)); // It lands in 15 ticks.
    course_wait(course, 12);
    cir_character_jump(course->context, course->hero);
    assert_near(course_wait(course, 40).highest, 1.1, 0.002);
}

COURSE_TEST(character_jumps_onto_a_ledge)
{
    course_add_floor(course);
    course_add_box(course, VEC(1, 0, -1), VEC(6, 1, 1));
    course_start(course, HERO(""));

    course_walk(course, VEC(4, 0, 0), 30);
    cir_character_jump(course->context, course->hero);
    course_walk(course, VEC(4, 0, 0), 70);
    assert_near(course_feet(course).y, 1, 0.001);
}

COURSE_TEST(character_bumps_its_head_and_falls_at_once)
{
    course_add_floor(course);
    course_add_box(course, VEC(-3, 2.2f, -3), VEC(3, 3, 3));
    course_start(course, HERO(""));

    // It has risen 0.4 in the sixth tick, and falls that far in 17.1.
    cir_character_jump(course->context, course->hero);
    assert_near(course_wait(course, 6).highest, 0.4, 0.001);
    assert_true(course_hero(course)->hit_ceiling);
    assert_in_range(course_wait(course, 40).air_ticks, 15, 17);
    assert_false(course_hero(course)->hit_ceiling);
}

COURSE_TEST(character_falling_fast_stops_at_a_thin_floor)
{
    course_add_box(course, VEC(-3, -0.01f, -3), VEC(3, 0, 3));
    course_load(course, "{ name = \"hero\" position = [0 30 0] character = { manual = true } }",
                NULL);

    cir_character_move_and_slide(course->context, course->hero, VEC(0, -1e30f, 0));
    cir_character_move_and_slide(course->context, course->hero, VEC(0, -1e30f, 0));
    assert_near(course_feet(course).y, 0, 0.001);
}

COURSE_TEST(character_crouches_and_stays_down_under_a_low_roof)
{
    course_add_floor(course);
    course_add_box(course, VEC(1, 1.2f, -3), VEC(3, 2, 3));
    course_start(course, HERO(""));

    course_walk(course, VEC(2, 0, 0), 40);
    assert_near(course_feet(course).x, 0.65, 0.002);

    course_hero(course)->crouch = true;
    course_walk(course, VEC(2, 0, 0), 40);
    course_hero(course)->crouch = false;
    course_wait(course, 10);
    assert_near(course_feet(course).x, 2, 0.1);
    assert_true(course_hero(course)->is_crouching);

    course_walk(course, VEC(2, 0, 0), 50);
    assert_false(course_hero(course)->is_crouching);
    assert_near(course_feet(course).y, 0, 0.001);
}

COURSE_TEST(character_gets_out_of_what_it_is_placed_in)
{
    course_add_floor(course);
    course_add_box(course, VEC(2, 0, -3), VEC(2.5f, 4, 3));
    course_add_box(course, VEC(-1, 0, 3), VEC(2.5f, 4, 3.5f));
    course_add_box(course, VEC(-6, 0, -1), VEC(-5.5f, 4, 1));
    course_add_box(course, VEC(-5.1f, 0, -1), VEC(-4.6f, 4, 1));
    course_start(course, HERO(""));

    // Knee deep in the floor; in a wall; and in both walls of a corner and the floor.
    course_place(course, VEC(0, -0.5f, 0));
    course_wait(course, 1);
    assert_true(glms_vec3_distance(course_feet(course), VEC(0, 0, 0)) < 0.003f);

    course_place(course, VEC(1.9f, 0, 0));
    course_wait(course, 1);
    assert_true(glms_vec3_distance(course_feet(course), VEC(1.65f, 0, 0)) < 0.003f);

    course_place(course, VEC(1.8f, -0.1f, 2.9f));
    course_wait(course, 1);
    assert_true(glms_vec3_distance(course_feet(course), VEC(1.65f, 0, 2.65f)) < 0.003f);

    // In a gap that is narrower than it is, no push will do.
    course_place(course, VEC(-5.3f, 0, 0.2f));
    course_wait(course, 30);
    assert_true(fabsf(course_feet(course).z) > 1.2f);
    assert_near(course_feet(course).y, 0, 0.001);
}

COURSE_TEST(character_leaves_a_thin_floor_upwards)
{
    course_add_box(course, VEC(-4, -0.1f, -4), VEC(4, 0, 4));
    course_load(course, HERO_AT("[0 -1.3 0]"), NULL);

    course_wait(course, 60);
    assert_near(course_feet(course).y, 0, 0.001);
}

COURSE_TEST(character_gets_out_of_a_pile_that_buries_it)
{
    course_add_floor(course);
    course_add_box(course, VEC(-9, 0, -9), VEC(9, 2, 9));
    course_add_box(course, VEC(-9, 2, -9), VEC(9, 4, 9));
    course_load(course, HERO_AT("[0 -0.5 0]"), NULL);

    course_wait(course, 60);
    assert_near(course_feet(course).y, 4, 0.001);
}

// The water is 4 deep, up to 0.3 below the floor at X < 0. At X = 6 a beach rises out of it.
static void start_pool(Course *course, const char *hero)
{
    char entities[512];
    snprintf(entities, sizeof entities,
             "%s { name = \"pool\" position = [10 -2.3 0] scale = [20 4 6] water = {} }", hero);

    course_add_box(course, VEC(-4, -5, -3), VEC(0, 0, 3));
    course_add_box(course, VEC(0, -5, -3), VEC(6, -4.3f, 3));
    const CirVec3 top = course_add_ramp(course, VEC(6, -4.3f, 0), 30, 8.6f);
    course_add_box(course, VEC(top.x, -1, -3), VEC(30, 0, 3));
    course_start(course, entities);
}

// With three quarters of its 1.8 under water.
#define FLOATING (-0.3 - 1.35)

COURSE_TEST(character_floats_dives_and_swims)
{
    start_pool(course, HERO_AT("[2 2 0]"));

    assert_true(course_wait(course, 300).lowest > -4);
    assert_int_equal(course_hero(course)->mode, CIR_CHARACTER_SWIM);
    assert_near(course_feet(course).y, FLOATING, 0.005);
    assert_near(course_hero(course)->immersion, 0.75, 0.003);

    course_walk(course, VEC(0, -9, 0), 120);
    assert_near(course_feet(course).y, -4.3, 0.001);
    assert_true(course_hero(course)->immersion == 1);

    // Swimming up does not fly.
    assert_true(course_walk(course, VEC(0, 9, 0), 180).highest < FLOATING + 0.2);

    course_walk(course, VEC(9, 0, 0), 60);
    assert_near(course_hero(course)->velocity.x, 2.5, 0.02);
}

COURSE_TEST(character_leaves_water_by_a_beach_or_over_the_side)
{
    start_pool(course, HERO_AT("[8 -1.65 0]"));

    course_walk(course, VEC(3, 0, 0), 180);
    assert_true(cir_character_is_on_ground(course->context, course->hero));
    assert_near(course_feet(course).y, 0, 0.001);

    course_place(course, VEC(1, -1.65f, 0));
    cir_character_jump(course->context, course->hero);
    assert_true(course_walk(course, VEC(-2, 0, 0), 60).highest < FLOATING + 0.1);
    assert_near(course_feet(course).x, 0.35, 0.002);

    cir_character_jump(course->context, course->hero);
    course_walk(course, VEC(-2, 0, 0), 90);
    assert_near(course_feet(course).y, 0, 0.001);
}

COURSE_TEST(character_drifts_with_a_current)
{
    course_start(course, HERO("") "{ position = [0 -3.65 0] water = { size = [40 10 40] "
                                  "current = [0 0 1.5] } }");
    course_wait(course, 120);
    assert_near(course_wait(course, 60).path_length, 1.5, 0.002);
}

// It is on the face at X = 2 of a block 4 high.
static void start_ladder(Course *course)
{
    course_add_floor(course);
    course_add_box(course, VEC(2, 0, -3), VEC(8, 4, 3));
    course_start(course, HERO("") "{ position = [1.9 2 0] rotation = [0 -90 0] "
                                  "scale = [0.6 4 0.2] ladder = {} }");
}

COURSE_TEST(character_climbs_a_ladder_and_comes_back_down)
{
    start_ladder(course);

    course_walk(course, VEC(4, 0, 0), 40);
    assert_int_equal(course_hero(course)->mode, CIR_CHARACTER_CLIMB);
    const float height = course_feet(course).y;
    course_walk(course, VEC(4, 0, 0), 30);
    assert_near(course_feet(course).y - height, 2.5 / 2, 0.001);
    assert_true(course_wait(course, 30).path_length == 0);

    course_walk(course, VEC(2, 0, 0), 120);
    assert_true(cir_character_is_on_ground(course->context, course->hero));
    assert_near(course_feet(course).y, 4, 0.001);

    // A fall of 4 would pass 8 m/s.
    for (int tick = 0; tick < 240; tick++) {
        course_walk(course, VEC(-2.5f, 0, 0), 1);
        assert_true(course_hero(course)->velocity.y > -2.6f);
    }
    assert_near(course_feet(course).y, 0, 0.001);
    assert_true(course_feet(course).x < 1);
}

COURSE_TEST(character_jumps_off_a_ladder_and_passes_its_foot)
{
    start_ladder(course);

    course_walk(course, VEC(4, 0, 0), 60);
    cir_character_jump(course->context, course->hero);
    course_wait(course, 90);
    assert_near(course_feet(course).y, 0, 0.001);
    assert_true(course_feet(course).x < -1);

    course_place(course, VEC(1.6f, 0, -2));
    assert_near(course_walk(course, VEC(0.5f, 0, 4), 60).highest, 0, 0.001);
}

int character_moves_tests(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(character_jumps_to_its_height_once),
        ON_BOTH(character_jumps_a_little_late_or_early),
        ON_BOTH(character_jumps_onto_a_ledge),
        ON_BOTH(character_bumps_its_head_and_falls_at_once),
        ON_BOTH(character_falling_fast_stops_at_a_thin_floor),
        ON_BOTH(character_crouches_and_stays_down_under_a_low_roof),
        ON_BOTH(character_gets_out_of_what_it_is_placed_in),
        ON_BOTH(character_leaves_a_thin_floor_upwards),
        ON_BOXES(character_gets_out_of_a_pile_that_buries_it), // A mesh has no inside.
        ON_BOTH(character_floats_dives_and_swims),
        ON_BOTH(character_leaves_water_by_a_beach_or_over_the_side),
        ON_BOXES(character_drifts_with_a_current),
        ON_BOTH(character_climbs_a_ladder_and_comes_back_down),
        ON_BOTH(character_jumps_off_a_ladder_and_passes_its_foot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
