// An obstacle course for a character named "hero", which is built twice over: of box colliders,
// and as one triangle mesh that is full of seams.
#pragma once

#include "cirrate/character.h"
#include "support/level.h"
#include "support/test.h"

enum {
    COURSE_MOST_BLOCKS = 64
};

typedef struct Block {
    CirVec3 position;
    CirVec3 size;
    CirVec3 degrees; // Pitch, yaw and roll.
} Block;

typedef struct Course {
    bool is_mesh;
    float most_depth; // How far into a block the hero may be. At first, no more than rounding.
    CirTestGame *game;
    CirContext *context;
    CirEntity hero;
    Block blocks[COURSE_MOST_BLOCKS];
    uint32_t block_count;
} Course;

// What happened over some ticks.
typedef struct Trip {
    uint32_t air_ticks;
    float highest;
    float lowest;
    float path_length;
} Trip;

#define VEC(x, y, z) ((CirVec3){{x, y, z}})

// Declares a test that gets an empty `course`.
#define COURSE_TEST(name)                                                                          \
    static void name##_on(Course *course);                                                         \
    static void name(void **state)                                                                 \
    {                                                                                              \
        name##_on(*state);                                                                         \
    }                                                                                              \
    static void name##_on(Course *course)

// clang-format off
#define ON_BOXES(name) {#name "_on_boxes", name, course_set_up_boxes, course_tear_down, NULL}
#define ON_A_MESH(name) {#name "_on_a_mesh", name, course_set_up_mesh, course_tear_down, NULL}
#define ON_BOTH(name) ON_BOXES(name), ON_A_MESH(name)
// clang-format on

int course_set_up_boxes(void **state);
int course_set_up_mesh(void **state);
int course_tear_down(void **state);

void course_add(Course *course, Block block);
void course_add_box(Course *course, CirVec3 low, CirVec3 high);

// From -12 to 12, with its top at 0.
void course_add_floor(Course *course);

// A slab 6 wide whose top starts at `foot` and rises along X. Gives where that ends.
CirVec3 course_add_ramp(Course *course, CirVec3 foot, float degrees, float length);

// Starts the game, with these entities beside the blocks. `script` may be NULL.
void course_load(Course *course, const char *entities, const char *script);

// The same, and runs two ticks, in which the hero finds the ground.
void course_start(Course *course, const char *entities);

// Each checks at every tick that the hero is in no block.
Trip course_walk(Course *course, CirVec3 velocity, uint32_t ticks);
Trip course_wait(Course *course, uint32_t ticks);

// Puts the hero somewhere, at rest.
void course_place(Course *course, CirVec3 feet);

CirVec3 course_feet(const Course *course);

// Its component, which may be written.
CirCharacter *course_hero(const Course *course);

// How far it is inside a block, worked out without the physics.
float course_depth(const Course *course);

#define HERO(settings) "{ name = \"hero\" character = { " settings " } }"
#define HERO_AT(position) "{ name = \"hero\" position = " position " character = {} }"
