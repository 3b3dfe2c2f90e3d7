// support/puppet.h: a game with the stick figure of tests/scene/parts/limbs.animation in it.
//
// At rest its hips are 1 high, its shoulders at (0.2, 1.5, 0) and its head at 1.6. An arm is 0.3
// and 0.25 long. Its ankles are 0.1 to each side, and 0.07 above the ground.
#pragma once

#include "support/level.h"

#define CIR_TEST_PUPPET_FILE "parts/limbs.animation"
#define CIR_TEST_PUPPET "animator = \"" CIR_TEST_PUPPET_FILE "\""

// `rig` replaces the transform of the model's top node, in JSON, unless it is NULL. It runs the
// first tick.
CirTestGame *cir_test_puppet_level(const char *level, const char *rig);

// Checks that nothing has been reported, and destroys the game.
void cir_test_puppet_finish(CirTestGame *game);
