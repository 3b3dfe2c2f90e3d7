// A game whose script is main.lua, in a level with a "crate" at (1, 2, 3) that has a light.
#pragma once

#include "cirrate/entity.h"
#include "cirrate/node.h"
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

// Starts a game from pairs of a path and a text, ended by NULL. It needs an a.level, and has a
// script of its own if there is a main.lua.
CirTestGame *start_project(const char *const *files);
#define START_PROJECT(...) start_project((const char *const[]){__VA_ARGS__, NULL})

// Fails the test unless this Lua expression is true between ticks.
#define expect_lua(game, expression) expect_lua_at(game, expression, __LINE__)
void expect_lua_at(CirTestGame *game, const char *expression, int line);

// Runs Lua between ticks, and fails the test if it fails.
const CirNode *run_lua(CirTestGame *game, const char *code);

// Checks that `ticks` ticks give the same state again after a restore, both in this game and in a
// fresh machine that has run only the top level of `script`, which may be NULL.
void expect_to_repeat(CirTestGame *game, const char *script, uint32_t ticks);
