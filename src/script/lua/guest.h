// script/lua/guest.h: a Lua machine beside the game's, which drives the game from outside: a test.
//
//     CirLua *guest = cir_lua_guest_create(context, &error);
//     cir_lua_run(guest, &(CirLuaCall){add_my_globals}, &error);
//     cir_lua_run(guest, &(CirLuaCall){run_test_file, &name, "the test"}, &error);
//     cir_lua_destroy(guest);
//
// A guest has the sandbox, `cir` and `require`, and nothing of it is saved or hashed. It calls the
// API in the context's own phase, so between ticks it may step, load or restart the game in the
// middle of a function. Its `math.random` leaves the game's numbers alone.
//
// Its global `state` stands for the game's. Reading gives plain values as copies, and tables and
// functions as proxies, which can be indexed, assigned to, measured with `#`, gone through with
// `pairs` or `ipairs`, and called. A table of the guest's own is copied on its way in. As in the
// game, a load or a rewind replaces every table below `state`, so reach them through it afresh.
#pragma once

#include "script/lua/machine.h"

CirLua *cir_lua_guest_create(CirContext *context, CirError *error);

// Inside cir_lua_run: waits for a Lua file of the project, runs it, and pushes what it returns.
// Unlike a game's, its top level may change the game. Errors without a line name the first file.
void cir_lua_guest_run_file(lua_State *state, CirName file);
