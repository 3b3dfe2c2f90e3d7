// A project with C+ in its level, looked at through Lua.
#pragma once

#include "support/game.h"

// Takes each file's path and then its text. Loads "a.level".
#define START_GAME(...) cir_test_cplus_game_start(NULL, (const char *const[]){__VA_ARGS__, NULL})

// `extra` is a module to register after the engine's, or NULL.
CirTestGame *cir_test_cplus_game_start(const CirModule *extra, const char *const *files);

// In this Lua, `a`, `b` and `c` are the entities of those names.
void run_lua(CirTestGame *game, const char *code);
void expect_lua(CirTestGame *game, const char *condition);
void expect_lua_error(CirTestGame *game, const char *code, const char *part);

void expect_quiet(const CirTestGame *game);
void expect_one_error(const CirTestGame *game, const char *path, uint32_t line, const char *part);
