// A character that runs, jumps and crouches at random through a room of random blocks.
#include "course.h"
#include "world/random.h"

#include <cglm/struct.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static float between(CirRandom *random, float low, float high)
{
    return low + (high - low) * (float)cir_random_up_to(random, 100000) / 100000;
}

static CirVec3 vector_between(CirRandom *random, CirVec3 low, CirVec3 high)
{
    CirVec3 vector;
    for (int axis = 0; axis < 3; axis++) {
        vector.raw[axis] = between(random, low.raw[axis], high.raw[axis]);
    }
    return vector;
}

// It is closed by walls and a roof as thin as its floor.
static void add_room(Course *course, CirRandom *random)
{
    course_add_box(course, VEC(-5, -0.05f, -5), VEC(5, 0, 5));
    course_add_box(course, VEC(-5, 6, -5), VEC(5, 6.05f, 5));
    course_add_box(course, VEC(-5.05f, 0, -5), VEC(-5, 6, 5));
    course_add_box(course, VEC(5, 0, -5), VEC(5.05f, 6, 5));
    course_add_box(course, VEC(-5, 0, -5.05f), VEC(5, 6, -5));
    course_add_box(course, VEC(-5, 0, 5), VEC(5, 6, 5.05f));

    // Slabs and steps on the floor, boulders, and things overhead.
    for (int i = 0; i < 30; i++) {
        const float height = i % 5 == 4 ? 2.0f : 0.3f;
        const float tilt = i % 3 == 0 ? 0.0f : 60.0f;
        Block block;
        block.position = vector_between(random, VEC(-5, height - 0.5f, -5), VEC(5, height, 5));
        block.size = vector_between(random, VEC(0.1f, 0.1f, 0.5f), VEC(2.5f, 0.9f, 2.5f));
        block.degrees = vector_between(random, VEC(-tilt, 0, -tilt), VEC(tilt, 360, tilt));
        course_add(course, block);
    }
}

static uint64_t seed(void)
{
    const char *text = getenv("CIRRATE_TEST_SEED");
    return text != NULL ? strtoull(text, NULL, 10) : 11;
}

static void wander(Course *course, const char *settings)
{
    CirRandom random = {seed() * 2 + course->is_mesh};
    add_room(course, &random);
    course->most_depth = 0.01f; // A tight wedge may take up its skin.

    char hero[256];
    snprintf(hero, sizeof hero, "{ name = \"hero\" position = [0 4 0] character = { %s } }",
             settings);
    course_start(course, hero);

    float distance = 0;
    for (int leg = 0; leg < 80; leg++) {
        const float speed = leg % 8 == 7 ? 40.0f : 7.0f;
        const CirVec3 velocity =
            vector_between(&random, VEC(-speed, 0, -speed), VEC(speed, 0, speed));
        course_hero(course)->crouch = cir_random_up_to(&random, 3) == 0;
        if (cir_random_up_to(&random, 2) == 0) {
            cir_character_jump(course->context, course->hero);
        }
        if (leg % 16 == 15) {
            course_hero(course)->velocity =
                vector_between(&random, VEC(-60, -60, -60), VEC(60, 60, 60));
        }

        const Trip trip = course_walk(course, velocity, 25);
        const CirVec3 feet = course_feet(course);
        assert_true(trip.lowest > -0.003f && trip.highest < 6);
        assert_true(fabsf(feet.x) < 5 && fabsf(feet.z) < 5);
        distance += trip.path_length;

        // Wherever it is left, it finds its feet and then keeps still.
        if (leg % 20 == 19) {
            course_hero(course)->crouch = course_hero(course)->is_crouching;
            course_wait(course, 240);
            assert_true(cir_character_is_on_ground(course->context, course->hero));
            assert_near(course_wait(course, 10).path_length, 0, 0.001);
        }
    }
    assert_true(distance > 30); // It was not stuck.
}

COURSE_TEST(character_walking_at_random_never_ends_inside_or_under_the_level)
{
    wander(course, "");
}

COURSE_TEST(character_of_another_build_walks_at_random_as_safely)
{
    wander(course,
           "radius = 0.12 height = 0.9 crouch_height = 0.2 step_height = 0.3 max_slope = 30");
}

int character_random_tests(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(character_walking_at_random_never_ends_inside_or_under_the_level),
        ON_BOTH(character_of_another_build_walks_at_random_as_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
