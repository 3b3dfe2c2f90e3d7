// support/level.h: a game that runs a level given as text.
//
//     CirTestGame *game = CIR_TEST_LEVEL("entities = [{ name = \"crate\" body = {} }]",
//                                        "ice.physics_material", "friction = 0");
//     cir_test_game_step(game, 60);
//     assert_near(cir_test_position(game, "crate").y, -4.99, 0.01);
//     cir_test_game_destroy(game);
#pragma once

#include "cirrate/transform.h"
#include "support/game.h"

#define CIR_TEST_LEVEL_PATH "test.level"

// The level's text, then any other files: each path and its text. One named "main.lua" is run as
// the game's script. It is a failure if anything is reported while they load.
#define CIR_TEST_LEVEL(...) cir_test_level((const char *const[]){__VA_ARGS__, NULL})
CirTestGame *cir_test_level(const char *const *texts);

// Gives the first error in compiling such a level, and fails if there is none.
#define CIR_TEST_LEVEL_ERROR(...) cir_test_level_error((const char *const[]){__VA_ARGS__, NULL})
CirError cir_test_level_error(const char *const *texts);

// Each fails if no entity has the name.
CirEntity cir_test_entity(CirTestGame *game, const char *name);
CirVec3 cir_test_position(CirTestGame *game, const char *name);

// Fails with the first thing that has been reported, if there is one.
void cir_test_assert_quiet(const CirTestGame *game);

// Runs `ticks` ticks twice from a snapshot, and checks that the hashes of each tick are the same.
void cir_test_assert_rewinds(CirTestGame *game, uint32_t ticks);

// Carries the state to a game of the same files as a save file does, and checks its hash.
void cir_test_carry_state(CirTestGame *from, CirTestGame *to);

#define assert_near(actual, expected, tolerance)                                                   \
    cir_test_assert_near(actual, expected, tolerance, __FILE__, __LINE__)

void cir_test_assert_near(double actual, double expected, double tolerance, const char *file,
                          int line);
