#include "course.h"

#include "base/buffer.h"
#include "base/math.h"

#include <cglm/struct.h>
#include <math.h>
#include <stdio.h>

// Of the mesh's squares. It fits no block and no stride evenly.
#define CELL 1.3f

static int set_up(void **state, bool is_mesh)
{
    Course *course = test_calloc(1, sizeof *course);
    course->is_mesh = is_mesh;
    course->most_depth = 0.002f;
    *state = course;
    return 0;
}

int course_set_up_boxes(void **state)
{
    return set_up(state, false);
}

int course_set_up_mesh(void **state)
{
    return set_up(state, true);
}

int course_tear_down(void **state)
{
    Course *course = *state;
    if (course->game != NULL) {
        cir_test_game_destroy(course->game);
    }
    test_free(course);
    return 0;
}

void course_add(Course *course, Block block)
{
    assert_true(course->block_count < COURSE_MOST_BLOCKS);
    course->blocks[course->block_count++] = block;
}

void course_add_box(Course *course, CirVec3 low, CirVec3 high)
{
    course_add(course, (Block){glms_vec3_center(low, high), glms_vec3_sub(high, low)});
}

void course_add_floor(Course *course)
{
    course_add_box(course, VEC(-12, -1, -12), VEC(12, 0, 12));
}

CirVec3 course_add_ramp(Course *course, CirVec3 foot, float degrees, float length)
{
    const CirVec3 along = {{cosf(degrees * CIR_DEGREES), sinf(degrees * CIR_DEGREES), 0}};
    const CirVec3 down = {{along.y, -along.x, 0}};
    const CirVec3 top_middle = glms_vec3_muladds(along, length / 2, foot);
    course_add(course, (Block){glms_vec3_muladds(down, 0.25f, top_middle), VEC(length, 0.5f, 6),
                               VEC(0, 0, degrees)});
    return glms_vec3_muladds(along, length, foot);
}

static CirQuat rotation_of(const Block *block)
{
    return cir_quat_from_angles(glms_vec3_scale(block->degrees, CIR_DEGREES));
}

static void write_face(CirBuffer *text, const Block *block, int axis, float side)
{
    const CirAffine matrix = cir_affine_compose(block->position, rotation_of(block), block->size);
    const int across = (axis + 1) % 3;
    const int along = (axis + 2) % 3;
    const int columns = (int)ceilf(block->size.raw[across] / CELL);
    const int rows = (int)ceilf(block->size.raw[along] / CELL);

    for (int cell = 0; cell < columns * rows; cell++) {
        for (int corner = 0; corner < 4; corner++) {
            const int column = cell % columns + (corner == 1 || corner == 2);
            const int row = cell / columns + (corner >= 2);

            CirVec3 local;
            local.raw[axis] = side / 2;
            local.raw[across] = side * ((float)column / (float)columns - 0.5f);
            local.raw[along] = (float)row / (float)rows - 0.5f;
            const CirVec3 point = cir_affine_point(&matrix, local);
            cir_buffer_format(text, "v %.6f %.6f %.6f\n", point.x, point.y, point.z);
        }
        cir_buffer_format(text, "f -4 -3 -2\nf -4 -2 -1\n");
    }
}

static void write_box(CirBuffer *text, const Block *block)
{
    cir_buffer_format(text,
                      "{ position = [%.6f %.6f %.6f] scale = [%.6f %.6f %.6f] "
                      "rotation = [%.6f %.6f %.6f] collider = {} }\n",
                      block->position.x, block->position.y, block->position.z, block->size.x,
                      block->size.y, block->size.z, block->degrees.x, block->degrees.y,
                      block->degrees.z);
}

void course_load(Course *course, const char *entities, const char *script)
{
    CirHeap heap = {0};
    CirBuffer level = {.heap = &heap};
    CirBuffer model = {.heap = &heap};

    cir_buffer_format(&model, "o course\n");
    cir_buffer_format(&level, "entities = [\n%s\n", entities);
    if (course->is_mesh) {
        cir_buffer_format(&level, "{ collider = { shape = \"mesh\" model = \"course.obj\" } }\n");
    }
    for (uint32_t i = 0; i < course->block_count; i++) {
        for (int face = 0; course->is_mesh && face < 6; face++) {
            write_face(&model, &course->blocks[i], face / 2, face % 2 == 0 ? -1.0f : 1.0f);
        }
        if (!course->is_mesh) {
            write_box(&level, &course->blocks[i]);
        }
    }
    cir_buffer_format(&level, "]\n");

    course->game = CIR_TEST_LEVEL(cir_buffer_text(&level), "course.obj", cir_buffer_text(&model),
                                  script != NULL ? "main.lua" : NULL, script);
    course->context = course->game->context;
    course->hero = cir_test_entity(course->game, "hero");
    cir_buffer_free(&level);
    cir_buffer_free(&model);
}

void course_start(Course *course, const char *entities)
{
    course_load(course, entities, NULL);
    course_wait(course, 2);
}

CirVec3 course_feet(const Course *course)
{
    return cir_entity_position(course->context, course->hero);
}

CirCharacter *course_hero(const Course *course)
{
    return (CirCharacter *)cir_component_get(course->context, &cir_character_component,
                                             course->hero);
}

void course_place(Course *course, CirVec3 feet)
{
    cir_entity_set_position(course->context, course->hero, feet);
    course_hero(course)->velocity = (CirVec3){0};
}

static float distance_to_box(CirVec3 point, CirVec3 size)
{
    const CirVec3 outside = glms_vec3_sub(glms_vec3_abs(point), glms_vec3_scale(size, 0.5f));
    return glms_vec3_norm(glms_vec3_maxv(outside, (CirVec3){0}));
}

float course_depth(const Course *course)
{
    const CirCharacter *hero = course_hero(course);
    const CirVec3 low = glms_vec3_add(course_feet(course), VEC(0, hero->radius, 0));
    const CirVec3 axis = {{0, cir_character_height(hero) - 2 * hero->radius, 0}};

    float depth = 0;
    for (uint32_t i = 0; i < course->block_count; i++) {
        const Block *block = &course->blocks[i];
        if (glms_vec3_distance(low, block->position) > glms_vec3_norm(block->size) / 2 + 2) {
            continue;
        }

        const CirQuat undo = glms_quat_conjugate(rotation_of(block));
        const CirVec3 from = glms_quat_rotatev(undo, glms_vec3_sub(low, block->position));
        const CirVec3 line = glms_quat_rotatev(undo, axis);
        for (int sample = 0; sample <= 16; sample++) {
            const CirVec3 point = glms_vec3_muladds(line, (float)sample / 16, from);
            depth = CIR_MAX(depth, hero->radius - distance_to_box(point, block->size));
        }
    }
    return depth;
}

static Trip travel(Course *course, const CirVec3 *velocity, uint32_t ticks)
{
    Trip trip = {.highest = -1e9f, .lowest = 1e9f};
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const CirVec3 before = course_feet(course);
        if (velocity != NULL) {
            cir_character_walk(course->context, course->hero, *velocity);
        }
        cir_test_game_step(course->game, 1);

        const CirVec3 feet = course_feet(course);
        trip.air_ticks += course_hero(course)->mode == CIR_CHARACTER_AIR;
        trip.highest = CIR_MAX(trip.highest, feet.y);
        trip.lowest = CIR_MIN(trip.lowest, feet.y);
        trip.path_length += glms_vec3_distance(before, feet);

        const float depth = course_depth(course);
        if (depth > course->most_depth) {
            fail_msg("at tick %u the hero is %g deep in a block, at [%g %g %g]",
                     cir_time_tick(course->context), depth, feet.x, feet.y, feet.z);
        }
    }
    cir_test_assert_quiet(course->game);
    return trip;
}

Trip course_walk(Course *course, CirVec3 velocity, uint32_t ticks)
{
    return travel(course, &velocity, ticks);
}

Trip course_wait(Course *course, uint32_t ticks)
{
    return travel(course, NULL, ticks);
}
