// A game whose script is main.lua, in a level with a "crate" at (1, 2, 3) that has a light.
#pragma once

#include "cirrate/entity.h"
#include "script/lua/game.h"
#include "support/game.h"

// The script may have failed: see the diagnostics.
CirTestGame *start_script(const char *source);

// Runs `body` as the whole of `init`, where Lua's `assert` does the checking.
void expect_init_to_pass(const char *body);

// Fails the test with the first diagnostic, if there is one.
void expect_no_errors(const CirTestGame *game);

// Checks that there is exactly one diagnostic, and gives it.
const CirError *expect_one_error(const CirTestGame *game, const char *file, uint32_t line,
                                 const char *part);

float crate_x(CirTestGame *game);
