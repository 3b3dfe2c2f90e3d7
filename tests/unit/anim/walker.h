// anim/walker.h: a game around tests/scene/parts/walker.animation, which describes its clips.
#pragma once

#include "cirrate/animation.h"
#include "support/level.h"

#define WALKER_FILE "parts/walker.animation"

// The keys of an entity named "hero", for a level. The argument has more keys for its animator.
#define WALKER(keys)                                                                               \
    "name = \"hero\" mesh = { model = \"parts/walker.gltf\" } "                                    \
    "animator = { file = \"" WALKER_FILE "\" " keys " } "

// The text of a file of tests/scene. It lasts until the same file is asked for again.
const char *walker_text(const char *path);

// As CIR_TEST_LEVEL, with the walker's files too.
#define WALKER_LEVEL(...)                                                                          \
    CIR_TEST_LEVEL(__VA_ARGS__, "parts/walker.gltf", walker_text("parts/walker.gltf"),             \
                   WALKER_FILE, walker_text(WALKER_FILE))

// A joint of "hero", in the world.
CirVec3 walker_joint(CirTestGame *game, const char *joint);

#define assert_joint_at(game, joint, at_x, at_y, at_z)                                             \
    do {                                                                                           \
        const CirVec3 found = walker_joint(game, joint);                                           \
        assert_near(found.x, at_x, 0.01);                                                          \
        assert_near(found.y, at_y, 0.01);                                                          \
        assert_near(found.z, at_z, 0.01);                                                          \
    } while (0)
